"""What the emulated tests share: writing CUDA kernels, porting them, and telling the outcome."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from check_port import File
from porting import port_strictly

PRELUDE = """\
using u64 = unsigned long long;
template <class T> __device__ T as(u64 x) { T t; memcpy(&t, &x, sizeof t); return t; }
template <class T> __device__ u64 bits(T t) { u64 x = 0; memcpy(&x, &t, sizeof t); return x; }
"""


def cuda_source(bodies: Iterable[str], head: str = "") -> str:
    """Kernel kN has the Nth body. There `t` is the thread's rank, and `own` points to its four words."""
    rank = "(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x"
    return (head + PRELUDE) + "".join(
        f'extern "C" __global__ void k{i}(u64 *all) {{\n'
        f"  const int t = {rank};\n  u64 *own = all + 4 * t;\n  {body}\n}}\n"
        for i, body in enumerate(bodies)
    )


def words_of(rows: Iterable[Sequence[int]]) -> list[int]:
    """Four words for each thread."""
    return [word for row in rows for word in (*row, 0, 0, 0, 0)[:4]]


def port(source: str, *flags: str) -> Path:
    """Ports it in the current folder. Its findings must be those of its EXPECT comments."""
    file = File("kernels.cu")
    for line in source.splitlines():
        file.add(line)
    Path("in").mkdir()
    Path("in/kernels.cu").write_text(file.text(), encoding="utf-8")
    return port_strictly(Path("in").resolve(), flags, file.findings) / file.name


def report(gpu: str, faults: Sequence[str], total: int, what: str) -> None:
    """Of the faults that start alike, up to a colon, only the first is shown."""
    firsts = {fault.partition(": ")[0]: fault for fault in reversed(faults)}
    for fault in sorted(firsts.values())[:30]:
        print(fault[:300], file=sys.stderr)
    print(f"{gpu}: {len(faults)} of {total} {what} are wrong")
