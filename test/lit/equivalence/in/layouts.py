"""Writes a CUDA file that holds the size and alignment of each type, or compares them in its compiled forms.

  layouts.py write TYPES.txt           the CUDA file, whose `main` prints TYPES.txt as nvcc has it
  layouts.py compare TYPES.txt IR...   each type whose layout in the LLVM IR is another

TYPES.txt has a line for each layout: the size, the alignment, and the names.
"""

import re
import sys
from pathlib import Path

HEADERS = """cstdio map string cuda.h cuda_runtime.h cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_fp4.h cuComplex.h
cublas_v2.h cufft.h curand.h curand_kernel.h cusparse.h cusolverDn.h nvrtc.h"""

MAIN = """
int main() {
  std::map<std::pair<int, int>, std::string> lines;
  for (unsigned i = 0; i < sizeof names / sizeof *names; ++i)
    lines[{on_host[i] / 256, on_host[i] % 256}] += std::string(" ") + names[i];
  for (const auto &line : lines)
    printf("%d %d%s\\n", line.first.first, line.first.second, line.second.c_str());
}"""


def write(names: list[str]) -> None:
    print("\n".join(f"#include <{header}>" for header in HEADERS.split()))
    layouts = ",\n".join(f"sizeof({name}) * 256 + alignof({name})" for name in names)
    print(f"int on_host[] = {{{layouts}}};\n__device__ int on_device[] = {{{layouts}}};")
    print("const char *names[] = {" + ", ".join(f'"{name}"' for name in names) + "};" + MAIN)


def compare(expected: dict[str, tuple[int, int]], paths: list[str]) -> None:
    sides = []
    for path in paths:
        table = re.findall(r"^@on_\w+ = .*\[(i32 \d.*)\]", Path(path).read_text(), re.M)[0]
        sides.append([divmod(int(number), 256) for number in re.findall(r"i32 (\d+)", table)])
    moved = []
    for (name, cuda), *found in zip(expected.items(), *sides, strict=True):
        if len(set(found)) > 1:
            print(f"{name} has the layouts {found} in one program")
        if found[0] != cuda:
            moved.append(name)
    print(*sorted(moved), sep="\n")
    print(f"{len(expected) - len(moved)} of {len(expected)} types keep their layout")


def main() -> None:
    command, recorded, *paths = sys.argv[1:]
    lines = map(str.split, Path(recorded).read_text().splitlines())
    expected = {name: (int(size), int(alignment)) for size, alignment, *names in lines for name in names}
    if command == "write":
        write(list(expected))
    else:
        compare(expected, paths)


main()
