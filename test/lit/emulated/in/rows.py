"""Ports the calls of the given tables, and compares the emulated result of each row: rows.py GPU,... TSV...

h100/README.md has the format.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from emulator import Launch, Program
from kernels import cuda_source, port, report, words_of

TYPES = {"u": "unsigned", "s": "unsigned", "l": "u64", "f": "float", "d": "double", "h": "__half", "b": "__nv_bfloat16"}
CONSTRAINTS = {"u": "r", "s": "r", "l": "l", "f": "f", "d": "d"}
# The second word of a result has the bits of its type's infinity, if there is one.
HEAD = """\
#include <cuda_bf16.h>
#include <cuda_fp16.h>
template <class T> __device__ unsigned long long infinity(T) { return 0; }
__device__ unsigned long long infinity(float) { return 0x7f800000; }
__device__ unsigned long long infinity(double) { return 0x7ff0000000000000; }
__device__ unsigned long long infinity(__half) { return 0x7c00; }
__device__ unsigned long long infinity(__nv_bfloat16) { return 0x7f80; }
"""
RESULT = "own[0] = bits(r), own[1] = infinity(r);"


@dataclass(frozen=True)
class Call:
    text: str
    body: str
    arguments: Sequence[Sequence[int]]  # for each thread
    results: Sequence[int | None]
    is_one_row: bool = False


def _numbers(field: str) -> list[int]:
    return [int(each, 16) for each in field.split()]


def _scalar_call(text: str, kinds: str, rows: Sequence[Sequence[str]]) -> Call:
    result, _, kinds = kinds.rpartition("=")
    loads = " ".join(f"auto {name} = as<{TYPES[kind]}>(own[{i}]);" for i, (name, kind) in enumerate(zip("abc", kinds)))
    inputs = ", ".join(f'"{CONSTRAINTS[kind]}"({name})' for name, kind in zip("abc", kinds)) if result else ""
    work = (
        f'{TYPES[result]} r; asm("{text}" : "={CONSTRAINTS[result]}"(r) : {inputs});' if result else f"auto r = {text};"
    )
    return Call(text, f"{loads} {work} {RESULT}", [_numbers(row[2]) for row in rows], [int(row[3], 16) for row in rows])


def _warp_call(text: str, first_mask: str, second_mask: str, results: str) -> Call:
    body = f"""unsigned mask = own[0], laneid, lanemask_lt; int v = (t * 37 + 11) % 101, flag;
  asm("mov.u32 %0, %%laneid;" : "=r"(laneid)); asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lanemask_lt));
  if (mask >> t % 32 & 1) own[0] = (unsigned){text};"""
    masks = [_numbers(first_mask)] * 32 + [_numbers(second_mask)] * 32
    return Call(text, body, masks, [None if each == "-" else int(each, 16) for each in results.split()], True)


def read_calls(table: Path) -> list[Call]:
    heading, *rows = (line.split("\t") for line in table.read_text(encoding="utf-8").splitlines())
    if heading[1] != "kinds":
        return [_warp_call(*row) for row in rows]
    return [_scalar_call(text, kinds, list(group)) for (text, kinds), group in groupby(rows, lambda row: row[:2])]


def _agree(got: int, wanted: int, infinity: int) -> bool:
    """Any NaN matches any NaN."""
    magnitude = (1 << infinity.bit_length()) - 1
    return got == wanted or min(got & magnitude, wanted & magnitude) > infinity


def _faults(call: Call, words: Sequence[int]) -> Iterator[str]:
    for t, wanted in enumerate(call.results):
        if wanted is not None and not _agree(words[4 * t], wanted, words[4 * t + 1]):
            arguments = " ".join(f"{each:x}" for each in call.arguments[t])
            yield f"{call.text}: thread {t} with {arguments} has {words[4 * t]:x}, not {wanted:x}"
            if call.is_one_row:
                return


def check(source: Path, calls: Sequence[Call], gpus: Iterable[str], flags: Sequence[str] = ()) -> None:
    launches = [Launch(f"k{i}", words_of(call.arguments), (len(call.results), 1, 1)) for i, call in enumerate(calls)]
    rows = sum(1 if call.is_one_row else len(call.results) for call in calls)
    for gpu in gpus:
        outputs = Program(source, gpu, flags).run(launches)
        report(gpu, [each for i, call in enumerate(calls) for each in _faults(call, outputs[i])], rows, "rows")


def main() -> None:
    calls = [call for table in sys.argv[2:] for call in read_calls(Path(table))]
    check(port(cuda_source((call.body for call in calls), HEAD)), calls, sys.argv[1].split(","))


if __name__ == "__main__":
    main()
