"""The usual port of shuffles and votes, which widens the mask and calls HIP's own: widened.py TSV"""

import re
import sys
from pathlib import Path

from emulator import WAVEFRONT_SIZES
from kernels import cuda_source
from rows import check, read_calls

calls = [
    call
    for call in read_calls(Path(sys.argv[1]))
    if None not in call.results and re.match(r"__(shfl\w*|ballot|any|all)_sync", call.text)
]
bodies = (f"u64 mask = __activemask(); int v = (t * 37 + 11) % 101; own[0] = (unsigned){call.text};" for call in calls)
Path("widened.hip").write_text(cuda_source(bodies, "#include <hip/hip_runtime.h>\n"), encoding="utf-8")
check(Path("widened.hip"), calls, WAVEFRONT_SIZES, ["-DNDEBUG"])
