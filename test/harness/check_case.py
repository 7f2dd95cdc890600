"""Runs a whole-program case: check_case.py TEST WORK_DIR

The input is the folder `in` beside the test, byte for byte. Each line of the test is one of

  has: FILE TEXT          lacks: FILE TEXT          same: FILE
  compiles: FILE FLAGS    finds: FILE:LINE LEVEL RULE[: TEXT]
"""

import shutil
import sys
from pathlib import Path

from porting import Finding, compile_for_amd, fail, port_strictly


def main() -> None:
    test, work = map(Path, sys.argv[1:])
    shutil.rmtree(work, ignore_errors=True)
    tree = shutil.copytree(test.with_name("in"), work / "in")
    lines = [line.split(" ", 2) + [""] for line in test.read_text(encoding="utf-8").splitlines() if line[:1] not in "#"]
    if not lines:
        fail("the case checks nothing")
    expected = [
        Finding.expected(place.split(":")[0], int(place.split(":")[1]), rest)
        for kind, place, rest, *_ in lines
        if kind == "finds:"
    ]
    out = port_strictly(tree, [], expected)

    for kind, file, rest, *_ in lines:
        if kind == "compiles:":
            compile_for_amd(out, file, f"-x hip {rest}" if file.endswith(".cpp") else rest)
        elif kind in ("has:", "lacks:"):
            if (rest.encode() in (out / file).read_bytes()) != (kind == "has:"):
                fail(f"{kind} {file} {rest}")
        elif kind == "same:":
            if (out / file).read_bytes() != (tree / file).read_bytes():
                fail(f"{file} changed")
        elif kind != "finds:":
            fail(f"unknown check '{kind}'")


if __name__ == "__main__":
    main()
