"""Compiles HIP for an AMD GPU, and runs that device code on the host. See docs/equivalence.md.

It needs ROCM_PATH and HIPSHIFT_CLANG in the environment, and hipshift-emulator on the PATH.
"""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from retarget import retarget

WAVEFRONT_SIZES = {"gfx90a": 64, "gfx1100": 32}


class EmulationError(Exception):
    pass


@dataclass(frozen=True)
class Launch:
    """The kernel is `extern "C"`, and its one argument points to the 64-bit words."""

    kernel: str
    words: Sequence[int]
    block: tuple[int, int, int]
    grid: tuple[int, int, int] = (1, 1, 1)


def _call(*command: str | Path, stdin: str = "") -> str:
    done = subprocess.run(command, input=stdin, check=False, capture_output=True, text=True, timeout=600)
    if unknown := re.search(r"undefined symbol: amdgcn_(\w+)", done.stderr):
        raise EmulationError(f"the emulator does not know the intrinsic amdgcn_{unknown[1]}")
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if "error" in line] or done.stderr.splitlines()
        raise EmulationError("\n".join([f"{command[0]} ended with {done.returncode}", *errors[:20]]))
    return done.stdout


class Program:
    """A file's kernels for one GPU. The files that it makes go beside the source."""

    def __init__(self, source: Path, gpu: str, flags: Sequence[str] = ()) -> None:
        clang = os.environ["HIPSHIFT_CLANG"]
        device, host = source.with_suffix(f".{gpu}.ll"), source.with_suffix(f".{gpu}.host.ll")
        self.library = source.with_suffix(f".{gpu}.so").resolve()
        self.lanes = WAVEFRONT_SIZES[gpu]
        hip = ["-xhip", "-std=c++17", f"--rocm-path={os.environ['ROCM_PATH']}", "--offload-device-only"]
        _call(clang, *hip, f"--offload-arch={gpu}", "-O3", *flags, "-S", "-emit-llvm", source, "-o", device)
        # Some faults show only when the GPU's own instructions are chosen.
        backend = ["--target=amdgcn-amd-amdhsa", f"-mcpu={gpu}", "-nogpulib", "-O1", "-Xclang", "-disable-llvm-passes"]
        _call(clang, *backend, "-c", device, "-o", os.devnull)
        host.write_text(retarget(device.read_text(encoding="utf-8")), encoding="utf-8")
        _call(clang, "-w", "-O0", "-shared", "-fPIC", host, "-o", self.library)

    def run(self, launches: Sequence[Launch]) -> list[list[int]]:
        """The words of each launch, after it."""
        lines = (
            " ".join([each.kernel, *(f"{n:x}" for n in (*each.grid, *each.block, *each.words))]) for each in launches
        )
        output = _call("hipshift-emulator", self.library, str(self.lanes), stdin="\n".join(lines))
        return [[int(word, 16) for word in line.split()] for line in output.splitlines()]
