"""Runs AMD's matrix instructions in the emulator, and compares their sums with recorded checksums.

    matrix_instructions.py [--record CALCULATOR]

--record works the checksums out anew, from the layouts that CALCULATOR prints, which is the command
of AMD's Matrix Instruction Calculator (github.com/ROCm/amd_matrix_instruction_calculator).
"""

from __future__ import annotations

import argparse
import csv
import random
import re
import shlex
import struct
import subprocess
import zlib
from dataclasses import astuple, dataclass, replace
from itertools import groupby
from pathlib import Path

from emulator import Launch, Program
from kernels import report

TABLE = Path(__file__).with_suffix(".tsv")
ARCHITECTURES = {"gfx90a": "cdna2", "gfx942": "cdna3", "gfx1100": "rdna3", "gfx1201": "rdna4"}
# An element's type in C++, and its code for `struct`.
TYPES = {"f16": ("_Float16", "e"), "bf16": ("short", "f"), "f32": ("float", "f"), "f64": ("double", "d")}
TYPES |= {"i8": ("char", "b"), "i32": ("int", "i")}
# The bytes that a lane has for A, for B and for the sums.
SIZES = {"A": 32, "B": 32, "D": 128}
HEAD = """\
#include <hip/hip_runtime.h>
template <class T, int N> using Vector = T __attribute__((ext_vector_type(N), aligned(8)));
"""


@dataclass(frozen=True)
class Instruction:
    gpu: str
    name: str
    builtin: str
    factors: str
    """Their type and how many a lane has, as in f16x4. Likewise `sums`."""
    sums: str
    checksum: str

    @property
    def lanes(self) -> int:
        return 64 if self.gpu.startswith("gfx9") else 32

    def elements(self, matrix: str) -> tuple[str, int]:
        kind, count = (self.sums if matrix == "D" else self.factors).split("x")
        return kind, int(count)

    def start(self, matrix: str, lane: int) -> list[int]:
        """Small integers, whose sums are exact. RDNA 3 has each factor in two lanes."""
        holder = lane % 16 if self.gpu == "gfx1100" and matrix != "D" else lane
        numbers = random.Random(f"{matrix}{holder}")
        return [int(numbers.random() * 19) - 9 for _ in range(self.elements(matrix)[1])]

    def pack(self, matrix: str, values: list[int]) -> bytes:
        kind = self.elements(matrix)[0]
        items = [struct.pack(TYPES[kind][1], value) for value in values]
        return b"".join(item[2:] if kind == "bf16" else item for item in items).ljust(SIZES[matrix], b"\0")

    def cxx_type(self, matrix: str) -> str:
        kind, count = self.elements(matrix)
        if kind == "i8":
            return "long" if count == 8 and self.lanes == 64 else vector("int", count // 4)
        return vector(TYPES[kind][0], count)

    def kernel(self, name: str) -> str:
        a, b, c = (
            f"*({self.cxx_type(matrix)} *)(own + {offset})" for matrix, offset in zip("ABD", (0, 32, 64), strict=True)
        )
        arguments = f"{a}, {b}, {c}" + ", 0, 0, 0" * (self.lanes == 64)
        if "iu8" in self.name:
            arguments = f"true, {a}, true, {b}, {c}, false"
        return (
            f'extern "C" __global__ void {name}(char *all) {{\n  char *own = all + 192 * threadIdx.x;\n'
            f"  {c} = __builtin_amdgcn_{self.builtin}({arguments});\n}}\n"
        )


def vector(element: str, count: int) -> str:
    return element if count == 1 else f"Vector<{element}, {count}>"


def checksum(sums: list[bytes]) -> str:
    return f"{zlib.crc32(b''.join(sums)):08x}"


def layout(calculator: str, what: Instruction, matrix: str) -> list[list[tuple[int, int, int]]]:
    """The block, row and column of each lane's elements."""
    query = ["-a", ARCHITECTURES[what.gpu], "-i", what.name, f"-{matrix}", "--matrix-layout", "--csv"]
    lines = subprocess.check_output([*shlex.split(calculator), *query], text=True).splitlines()
    return [
        [
            (int(block or 0), int(row), int(column))
            for row, column, block in re.findall(r"\[(\d+)\]\[(\d+)\](?:\.B(\d+))?", line)
        ]
        for line in lines
        if line[:1].isdigit()
    ]


def calculated(calculator: str, what: Instruction) -> Instruction:
    places = {matrix: layout(calculator, what, matrix) for matrix in "ABD"}
    a, b, c = (
        {
            place: value
            for lane in range(what.lanes)
            for place, value in zip(places[matrix][lane], what.start(matrix, lane), strict=True)
        }
        for matrix in "ABD"
    )
    depth = range(max(k for _, _, k in a) + 1)
    d = {(n, i, j): start + sum(a[n, i, k] * b[n, k, j] for k in depth) for (n, i, j), start in c.items()}
    return replace(what, checksum=checksum([what.pack("D", [d[place] for place in lane]) for lane in places["D"]]))


def wrong_in_emulator(gpu: str, instructions: list[Instruction]) -> list[str]:
    source = Path(f"{gpu}.hip")
    source.write_text(HEAD + "".join(each.kernel(f"k{i}") for i, each in enumerate(instructions)), encoding="utf-8")
    launches = []
    for i, each in enumerate(instructions):
        data = b"".join(each.pack(matrix, each.start(matrix, lane)) for lane in range(each.lanes) for matrix in "ABD")
        launches.append(Launch(f"k{i}", [word for (word,) in struct.iter_unpack("Q", data)], (each.lanes, 1, 1)))
    return [
        each.name
        for each, words in zip(instructions, Program(source, gpu).run(launches), strict=True)
        if checksum([struct.pack("16Q", *words[at + 8 : at + 24]) for at in range(0, len(words), 24)]) != each.checksum
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", metavar="CALCULATOR")
    calculator = parser.parse_args().record
    heading, *rows = csv.reader(TABLE.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    instructions = [Instruction(*row) for row in rows]
    if calculator:
        table = [heading, *(astuple(calculated(calculator, each)) for each in instructions)]
        TABLE.write_text("".join("\t".join(row) + "\n" for row in table), encoding="utf-8")
        return
    for gpu, group in groupby(instructions, lambda each: each.gpu):
        own = list(group)
        report(gpu, wrong_in_emulator(gpu, own), len(own), "instructions")


if __name__ == "__main__":
    main()
