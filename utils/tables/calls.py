"""Calls each HIP candidate with CUDA's argument types, to choose it and to see where it does not fit."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .api import Declaration, Signature
from .headers import Headers
from .spelling import converts, ported


@dataclass
class Call:
    """A CUDA function, one candidate for it, and how its calls fit."""

    cuda: Declaration
    hip: Declaration
    casts: dict[int, str] = field(default_factory=dict)  # by position, from 1
    failures: int = 0  # of the calls tried
    fitting: set[int] = field(default_factory=set)
    rejected: dict[int, str] = field(default_factory=dict)  # the compiler's reason, by number of arguments


def _probe(index: int, call: Call, signature: Signature, count: int, pairs: Mapping[str, str]) -> str:
    parameters = ", ".join(
        f"__decay({ported(each, pairs)}) a{n}" for n, each in enumerate(signature.parameters[:count], 1)
    )
    arguments = ", ".join(f"({call.casts[n]})a{n}" if n in call.casts else f"a{n}" for n in range(1, count + 1))
    return (
        f"inline __host__ __device__ {ported(signature.result, pairs)} probe{index}"
        f"({parameters}) {{ return {call.hip.name}({arguments}); }}"
    )


def try_calls(calls: Sequence[Call], pairs: Mapping[str, str], headers: Headers) -> None:
    """Fills in how each call takes every shape that the CUDA function has had."""
    probes = [
        (call, signature, count) for call in calls for signature in call.cuda.signatures for count in signature.counts
    ]
    errors = headers.rejected([_probe(index, *probe, pairs) for index, probe in enumerate(probes)])
    for call in calls:
        call.failures, call.fitting, call.rejected = 0, set(), {}
    for index, (call, signature, count) in enumerate(probes):
        if not signature.is_c and errors.get(index, "").startswith("unknown type name"):
            continue  # an overload for a type that is a finding itself
        if index in errors:
            call.failures += 1
            call.rejected[count] = errors[index]
        else:
            call.fitting.add(count)


def _layout(type_: str) -> str:
    """The same for two pointers that lead to the same bytes."""
    plain = re.sub(r"\[\w*\]", "*", re.sub(r"\b(const|struct)\b| ", "", type_))
    return plain.replace("hipblasHalf", "__half").replace("unsignedlonglong", "uint64_t")


def find_casts(call: Call, pairs: Mapping[str, str]) -> dict[int, str]:
    """The pointer arguments that differ from HIP's in `const` alone, or in how their type is spelt."""
    casts: dict[int, str] = {}
    for ours in call.cuda.signatures:
        for theirs in call.hip.signatures:
            if len(ours.parameters) != len(theirs.parameters) or len(ours.parameters) not in call.rejected:
                continue
            for position, (given, wanted) in enumerate(zip(ours.parameters, theirs.parameters), 1):
                given, wanted = (re.sub(r" ?\[\w*\]", " *", ported(each, pairs)) for each in (given, wanted))
                wanted = re.sub(r"\*const$", "*", wanted.replace("* *", "**"))
                if "*" in given and _layout(given) == _layout(wanted) and not converts(given, wanted):
                    casts[position] = wanted
    return casts
