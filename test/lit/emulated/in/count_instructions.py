"""Compares the instructions of a five-step reduction, ported and with HIP's own shuffle."""

import os
import re
import subprocess
import sys

from kernels import port

KERNEL = """\
extern "C" __global__ void {}(float *p) {{
  float x = p[threadIdx.x];
  for (int step = 16; step; step /= 2)
    x += {};
  p[threadIdx.x] = x;
}}
"""

source = port(KERNEL.format("ported", "__shfl_down_sync(0xffffffff, x, step)"))
with source.open("a", encoding="utf-8") as file:
    file.write(KERNEL.format("own", "__shfl_down(x, step)"))
for gpu, allowed in {"gfx90a": 1.3, "gfx1100": 1.0}.items():
    hip = [os.environ["HIPSHIFT_CLANG"], "-xhip", f"--rocm-path={os.environ['ROCM_PATH']}", "--offload-device-only"]
    assembly = subprocess.check_output([*hip, f"--offload-arch={gpu}", "-O3", "-S", "-o", "-", str(source)], text=True)
    bodies = dict(re.findall(r"^(ported|own):(.*?s_endpgm)", assembly, re.MULTILINE | re.DOTALL))
    ported, own = (len(re.findall(r"^\t[a-z]", bodies[name], re.MULTILINE)) for name in ("ported", "own"))
    print(f"{gpu}: {ported} instructions ported, {own} with HIP's own")
    if ported > own * allowed:
        sys.exit(f"that is more than {allowed} times as many")
