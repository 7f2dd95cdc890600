"""Prints a CUDA program that checks each recorded warp call: warp_rows.py TSV"""

import sys
from pathlib import Path

print("#include <cstdio>\nint main() {\n  int rows = 0, wrong = 0;")
for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()[1:]:
    call, low, high, results = line.split("\t")
    expected = ", ".join("0" if each == "-" else f"0x{each}" for each in results.split())
    print(
        f"  ++rows, wrong += mismatches(0x{high}{low}, {{{expected}}},\n"
        f"      [](int t, unsigned mask, int v) -> unsigned {{ return {call}; }});"
    )
print('  std::printf("%d of %d rows are wrong\\n", wrong, rows);\n}')
