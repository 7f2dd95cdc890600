#!/usr/bin/env python3
"""Counts the instructions in the inner loop of a tiled product, ported and written with AMD's builtins.

Each warp multiplies 64 by 16 and 16 by 64 halves from shared memory into floats, in every round. A
wavefront of 64 lanes does the work of two warps. Only the path through the matrix cores is counted.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

LOOPS = Path(__file__).with_name("matrix_loops")
# A column's title, its kernel and its macro.
FORMS = [
    ("builtins", "builtins", ""),
    ("wmma, opaque", "fragments", "HIPSHIFT_OPAQUE_FRAGMENTS"),
    ("wmma", "fragments", ""),
    ("mma.sync", "statements", ""),
    ("wmma, no cores", "fragments", "HIPSHIFT_NO_MATRIX_CORES"),
]


def round_length(assembly: str) -> int:
    """The compiler's comments give each block's depth in loops. The fallback's loops lie deeper."""
    blocks = re.split(r"^(?:\.LBB\w+|; %bb\.\d+):", assembly, flags=re.MULTILINE)
    own = [block for block in blocks if re.search(r"(Header=\w+|Loop Header:) Depth=1", block)]
    return sum(len(re.findall(r"^\t[a-z]", block, re.MULTILINE)) for block in own)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gpus", nargs="+", metavar="GPU")
    parser.add_argument("--rocm", required=True, type=Path)
    parser.add_argument("--hipshift", default="hipshift")
    parser.add_argument("--clang", default=os.environ.get("HIPSHIFT_CLANG", "clang++-22"))
    arguments = parser.parse_args()
    hip = [arguments.clang, "-xhip", f"--rocm-path={arguments.rocm}", "--offload-device-only", "-O3", "-S", "-o-"]

    print("| GPU |", " | ".join(title for title, _, _ in FORMS), "|")
    print("| --- " * (len(FORMS) + 1) + "|")
    with tempfile.TemporaryDirectory() as work:
        subprocess.run([arguments.hipshift, "port", "-q", LOOPS, "-o", work], check=True, capture_output=True)
        for gpu in arguments.gpus:
            counts = []
            for _, kernel, macro in FORMS:
                source = next(Path(work).glob(f"{kernel}.*"))
                command = [*hip, f"--offload-arch={gpu}", *([f"-D{macro}"] if macro else []), source]
                counts.append(round_length(subprocess.check_output(command, text=True)))
            ratios = [f"{count} ({count / counts[0]:.1f})" for count in counts[1:]]
            print(f"| {gpu} | {counts[0]} |", " | ".join(ratios), "|")


if __name__ == "__main__":
    main()
