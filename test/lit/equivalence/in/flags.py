"""Builds a probe with each argument as nvcc's flags, by each way of porting, and says what the code for gfx90a does.

It prints one line for the flags if the ways agree, and else one for each way.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

PROBE = """
extern "C" {
__global__ void sum(float *p) { p[0] = p[1] * p[2] + p[3]; }
__global__ void quotient(float *p) { p[0] = p[1] / p[2]; }
__global__ void root(float *p) { p[0] = sqrtf(p[1]); }
__global__ void sine(float *p) { p[0] = sinf(p[1]); }
__global__ void unordered(float *p) { p[0] = p[1] != p[1]; }
}
void launch(float *p) {
  sum<<<1, 1>>>(p);
  cudaStreamSynchronize(0);
}
"""


def run(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def describe(path: Path) -> str:
    run("llvm-objcopy", "--dump-section=.hip_fatbin=bundle", str(path), "copy.o")
    target = "--targets=hipv4-amdgcn-amd-amdhsa--gfx90a"
    run("clang-offload-bundler", "--unbundle", "--type=o", target, "--input=bundle", "--output=device.o")
    code = dict(re.findall(r"<(\w+)>:\n((?:\t.*\n)*)", run("llvm-objdump", "-d", "device.o")))
    descriptor = run("llvm-objdump", "--disassemble-symbols=sum.kd", "-D", "device.o")
    host = run("llvm-nm", "--undefined-only", str(path))
    traits = {
        "fused": re.search(r"v_fmac?_f32", code["sum"]),
        "flushes": "denorm_mode_32 0" in descriptor,
        "rough-division": "v_div_fixup" not in code["quotient"],
        "rough-root": not re.search(r"v_fma|s_swappc", code["root"]),
        "rough-sine": "v_sin_f32" in code["sine"],
        "no-nan": "v_cmp" not in code["unordered"],
        "unoptimised": "buffer_store" in code["sum"] or "flat_store" in code["sum"],
        "thread-launch": "hipLaunchKernel_spt" in host,
        "thread-calls": "hipStreamSynchronize_spt" in host,
    }
    return " ".join(name for name, holds in traits.items() if holds) or "exact"


def main() -> None:
    choices = list(enumerate(sys.argv[1:]))
    Path("project").mkdir()
    Path("project/probe.cu").write_text(PROBE)
    rules = [f"all: {' '.join(f'{at}.o' for at, _ in choices)}\n"]
    rules += [f"{at}.o: probe.cu\n\tnvcc {flags} -c probe.cu -o $@\n" for at, flags in choices]
    Path("project/Makefile").write_text("".join(rules))
    run("hipshift", "port", "project", "-o", "port", "--arch", "gfx90a", "-q")
    run("make", "-C", "port")
    run("hipshift", "exec", "--arch", "gfx90a", "--", "make", "-C", "project")

    lines = [
        "cmake_minimum_required(VERSION 3.21)",
        "project(probe LANGUAGES CXX HIP)",
        "find_package(Hipshift REQUIRED)",
    ]
    for at, flags in choices:
        lines += [f"add_library(t{at} OBJECT probe.cu)", f"hipshift_target(t{at})"]
        lines += [f'target_compile_options(t{at} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:{flags.replace(" ", ";")}>")']
    Path("project/CMakeLists.txt").write_text("\n".join(lines) + "\n")
    toolchain = f"{os.environ['ROCM_PATH']}/toolchain.cmake"
    run("cmake", "--toolchain", toolchain, "-DCMAKE_HIP_ARCHITECTURES=gfx90a", "-S", "project", "-B", "build")
    run("cmake", "--build", "build")

    for at, flags in choices:
        ways = {
            "port": describe(Path(f"port/{at}.o")),
            "exec": describe(Path(f"project/{at}.o")),
            "hipshift_target": describe(next(Path(f"build/CMakeFiles/t{at}.dir").rglob("*.o"))),
        }
        if len(set(ways.values())) == 1:
            print(f"{flags}: {ways['port']}")
        else:
            print("\n".join(f"{flags}, by {way}: {traits}" for way, traits in ways.items()))


main()
