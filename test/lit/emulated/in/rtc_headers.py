"""Prints the support headers that the rule source-string accepts, as it inlines them: rtc_headers.py ROOT"""

import re
import sys
from pathlib import Path

lib = Path(sys.argv[1], "lib")
rule = (lib / "Rewrite/Rules/Api/SourceString.cpp").read_text(encoding="utf-8")
names = re.findall(r'"(\w+\.h)"', rule.partition("HeadersForHiprtc[] =")[2].partition(";")[0])
done = {"warp_native.h"}  # it takes the place of warp.h


def show(name: str) -> None:
    if name not in done:
        done.add(name)
        text = (lib / "Headers" / name).read_text(encoding="utf-8")
        for needed in re.findall(r'#include "(.*)"', text):
            assert needed in names, f"{name} needs {needed}"
            show(needed)
        print(re.sub(r"#include (?!<hip/hip_(bf16|fp8)).*", "", text))


assert names
for each in names:
    show(each)
