"""Compiles as hipRTC does, but with the IR that the emulator needs: hiprtc.py FOLDER GPU

FOLDER has `source.hip`, its headers, and `options` with one on each line. It gets `code`.
"""

import ctypes
import os
import subprocess
import sys
from pathlib import Path

folder, rocm = Path(sys.argv[1]), Path(os.environ["ROCM_PATH"])
# The library in lib/ may be a stand-in, so the largest is the one that holds hipRTC's header.
builtins = ctypes.CDLL(str(max(rocm.glob("lib/**/libhiprtc-builtins.so"), key=lambda path: path.stat().st_size)))
size = ctypes.c_uint.in_dll(builtins, "__hipRTC_header_size").value
(folder / "hiprtc_runtime.h").write_bytes(bytes((ctypes.c_char * size).in_dll(builtins, "__hipRTC_header")))

target = ["-xhip", f"--rocm-path={rocm}", f"--offload-arch={sys.argv[2]}", "--offload-device-only"]
own = ["-O3", "-std=c++14", "-D__HIPCC_RTC__", "-nogpuinc", "-nostdinc", "-I.", "-include", "hiprtc_runtime.h"]
options = (folder / "options").read_text(encoding="utf-8").splitlines()
output = ["-fembed-bitcode=all", "-c", "source.hip", "-o", "code"]
subprocess.run([os.environ["HIPSHIFT_CLANG"], *target, *own, *options, *output], cwd=folder, check=True)
