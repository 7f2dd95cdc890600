"""Calls each HIP candidate with CUDA's argument types, to choose it and to see where it does not fit."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .api import Api, Signature
from .headers import IDENTIFIER, Headers


@dataclass
class Fit:
    fitting: set[int] = field(default_factory=set)
    misfits: dict[int, str] = field(default_factory=dict)  # the compiler's reason, by number of arguments


def _ported(spelling: str, pairs: Mapping[str, str]) -> str:
    return IDENTIFIER.sub(lambda name: pairs.get(name[0]) or name[0], re.sub(r"\b(struct|union|enum) ", "", spelling))


def _call(target: str, signature: Signature, count: int, pairs: Mapping[str, str]) -> str:
    arguments = ", ".join(f"value<{_ported(each, pairs)}>()" for each in signature.parameters[:count])
    return f"-> {_ported(signature.result, pairs)} {{ return {target}({arguments}); }}"


def try_calls(
    calls: Sequence[tuple[str, str]], cuda: Api, pairs: Mapping[str, str], headers: Headers
) -> dict[tuple[str, str], Fit]:
    """How each (CUDA name, callee) pair takes every shape that the CUDA function has had."""
    probes = [
        (name, target, signature, count)
        for name, target in calls
        for signature in cuda[name].signatures
        for count in range(signature.required, len(signature.parameters) + 1)
    ]
    lines = [
        f"auto probe{index}() {_call(target, signature, count, pairs)}"
        for index, (_, target, signature, count) in enumerate(probes)
    ]
    value = "template <class T> __decay(T) value();"
    errors = headers.rejected([value, *lines])
    fits: dict[tuple[str, str], Fit] = defaultdict(Fit)
    for index, (name, target, _, count) in enumerate(probes, 1):
        if index in errors:
            fits[name, target].misfits[count] = errors[index]
        else:
            fits[name, target].fitting.add(count)
    return fits
