"""Works out what each argument of a CUDA call needs for a roc function, and whether anything does."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..api import Signature
from ..spelling import converts, ported

SAME_BYTES = (
    (r"hip(Float)?Complex|roc\w+_float_complex", "float2"),
    (r"hipDoubleComplex|roc\w+_double_complex", "double2"),
    (r"rocblas_half", "__half"),
    (r"rocblas_bfloat16", "__hip_bfloat16"),
    (r"\bconst\b| ", ""),
)
INTEGERS = (
    (r"roc(blas|sparse)_int\b", "int"),
    (r"\bint32_t", "int"),
    (r"rocblas_stride|^long long( int)?$", "int64_t"),
)
WIDER = {"int": "int64_t", "float": "double"}
CONVERSIONS = {
    ("hipDataType", "rocblas_datatype"): "convert{}=roc_blas.h:rocblasType",
    ("hipDataType", "rocsparse_datatype"): "convert{}=roc_sparse_types.h:rocsparseType",
    ("rocblas_datatype", "hipblasComputeType_t"): "convert{}=roc_blaslt.h:blasLtCompute",
    ("hipDataType *", "rocsparse_datatype *"): "wrap{}=roc_sparse_types.h:RocTypeOutput",
}
SIZE_OUTPUT = "wrap{}=roc_sparse_types.h:RocSizeOutput"
LT_STATUS = "result=roc_blaslt.h:rocblasStatus"


def _rewritten(type_: str, rules: Sequence[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        type_ = re.sub(pattern, replacement, type_)
    return type_


def _plain(type_: str) -> str:
    """As a parameter: an array is a pointer, and its own `const` does not count."""
    type_ = re.sub(r" ?\[\w*\]", " *", type_).replace("* *", "**")
    return _rewritten(re.sub(r"\*const$|^const (?=\w+$)", lambda own: "*" * ("*" in own[0]), type_), INTEGERS)


def with_additions(arguments: Sequence[str], shape: str) -> list[str]:
    """`+A@2+B` puts A before the second argument, and B at the end."""
    added = [each.partition("@") for each in shape.split("+")[1:]]
    whole: list[str] = []
    for position, argument in enumerate(arguments, 1):
        whole += [value for value, _, at in added if at == str(position)] + [argument]
    return whole + [value for value, _, at in added if not at]


@dataclass
class Fit:
    traits: list[str] = field(default_factory=list)
    fault: str = ""


def fit(ours: Signature, theirs: Signature, shape: str, pairs: Mapping[str, str]) -> Fit:
    """The compiler judges the result. This refuses what it would convert without a word."""
    arguments = with_additions([f"#{n}" for n in range(1, len(ours.parameters) + 1)], shape)
    if len(arguments) != len(theirs.parameters):
        return Fit(fault=f"{len(arguments)} arguments for {len(theirs.parameters)} parameters")
    found = Fit([LT_STATUS] if theirs.result == "hipblasStatus_t" else [])
    for argument, wanted in zip(arguments, map(_plain, theirs.parameters)):
        position = argument.partition("#")[2]
        if not position:
            continue
        given = _plain(ported(ours.parameters[int(position) - 1], pairs))
        if conversion := CONVERSIONS.get((given, wanted)):
            found.traits.append(conversion.format(position))
        elif (given, wanted) == ("int *", "size_t *"):
            found.traits.append(SIZE_OUTPUT.format(position))
        elif "*" in given and _rewritten(given, SAME_BYTES) == _rewritten(wanted, SAME_BYTES):
            if not converts(given, wanted):
                found.traits.append(f"cast{position}={wanted.replace(' ', '~')}")
        elif re.fullmatch("int(64_t)?|size_t|float|double", wanted) and wanted not in (given, WIDER.get(given)):
            return Fit(fault=f"argument {position} would turn from {given} into {wanted}")
    return found


def _meaning(name: str) -> str:
    return re.sub("_|sorted|^p(?=buffer)", "", name.lower())


def crossing(ours: Signature, theirs: Signature, shape: str) -> str:
    """Two arrays of indices in the other order would compile, but their names show it."""
    given = [_meaning(each) for each in with_additions(ours.names, shape)]
    wanted = [_meaning(each) for each in theirs.names]
    for index, (name, other) in enumerate(zip(given, wanted)):
        if name and name != other and name in wanted and given[wanted.index(name)] == other:
            return f"'{theirs.names[index]}' and '{theirs.names[wanted.index(name)]}' are in the other order"
    return ""


def probe(label: str, ours: Signature, callee: str, traits: Sequence[str], pairs: Mapping[str, str]) -> str:
    """The call as a port writes it."""
    values = {key: value for key, _, value in (each.partition("=") for each in traits)}

    def through(key: str, text: str) -> str:
        return f"hipshift::{values[key].partition(':')[2]}({text})" if key in values else text

    def argument(n: int) -> str:
        cast = f"({values[f'cast{n}'].replace('~', ' ')})" if f"cast{n}" in values else ""
        return through(f"convert{n}", through(f"wrap{n}", f"{cast}a{n}"))

    count = len(ours.parameters)
    parameters = ", ".join(f"__decay({ported(each, pairs)}) a{n}" for n, each in enumerate(ours.parameters, 1))
    arguments = with_additions([argument(n) for n in range(1, count + 1)], values.get(f"shape{count}", ""))
    call = through("result", f"{callee}({', '.join(arguments)})")
    return f"inline __host__ __device__ {ported(ours.result, pairs)} {label}({parameters}) {{ return {call}; }}"
