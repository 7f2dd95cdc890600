"""Ports a file, and runs each of its kernels in two blocks of 96 threads: claims.py FILE [GPU[,FLAG]...]

A kernel is written TEST(name) { ... }, and in it CLAIM(condition) must hold for every thread that
comes there. `t` is the thread's number, and `cells` is zeroed memory that all threads share.
"""

import re
import sys
from pathlib import Path

from emulator import WAVEFRONT_SIZES, Launch, Program
from kernels import PRELUDE, port, report

CELLS = 512
# The word for a claim's line gets 1 when it holds, and 2 when it does not.
HEAD = """\
#define TEST(name) \\
  __device__ void name##_body(u64 *lines, u64 *cells, int t); \\
  extern "C" __global__ void name(u64 *all) { name##_body(all + 512, all, threadIdx.x); } \\
  __device__ void name##_body(u64 *lines, u64 *cells, int t)
#define CLAIM(...) record(lines + __LINE__, (__VA_ARGS__))
__device__ void record(u64 *line, bool holds) { *line |= holds ? 1 : 2; }
template <class T> __device__ T hidden(T value) { volatile T copy = value; return copy; }
"""

text = Path(sys.argv[1]).read_text(encoding="utf-8")
source = port(PRELUDE + HEAD + text)
lines = source.read_text(encoding="utf-8").splitlines()
claims = {number: line.strip() for number, line in enumerate(lines, 1) if line.lstrip().startswith("CLAIM(")}
names = re.findall(r"^TEST\((\w+)\)", text, re.MULTILINE)
for target in sys.argv[2:] or WAVEFRONT_SIZES:
    gpu, *flags = target.split(",")
    outputs = Program(source, gpu, flags).run(
        [Launch(name, [0] * (CELLS + len(lines) + 1), (96, 1, 1), (2, 1, 1)) for name in names]
    )
    faults = [claim for number, claim in claims.items() if sum(words[CELLS + number] for words in outputs) != 1]
    report(target, faults, len(claims), "claims")
