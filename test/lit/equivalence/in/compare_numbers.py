"""Compares rows of numbers on standard input with those in a file, and prints each difference.

Numbers agree if they are within 0.1% or are both NaN. Infinities and the signs of zeros must be the same.
"""

import math
import sys
from pathlib import Path


def agree(first: float, second: float) -> bool:
    if math.isnan(first) or math.isnan(second):
        return math.isnan(first) and math.isnan(second)
    return math.copysign(1, first) == math.copysign(1, second) and math.isclose(first, second, rel_tol=1e-3)


def rows(text: str) -> dict[str, list[str]]:
    return {name: values for name, *values in map(str.split, text.splitlines())}


def main() -> None:
    expected, found = rows(Path(sys.argv[1]).read_text()), rows(sys.stdin.read())
    same = 0
    for name, values in expected.items():
        pairs = list(enumerate(zip(values, found[name], strict=True)))
        wrong = [f"[{at}] {ours} for {theirs}" for at, (theirs, ours) in pairs if not agree(float(theirs), float(ours))]
        same += len(pairs) - len(wrong)
        if wrong:
            print(f"{name}: {', '.join(wrong)}")
    print(f"{same} results of {len(expected)} functions agree")


main()
