"""Gives the compilers the flags that PyTorch does, and links a program in the place of a module."""

import os
import subprocess
from pathlib import Path
from types import SimpleNamespace

from .hipify import hipify_python

CUDA_HOME = None
ROCM_HOME = os.environ.get("ROCM_HOME") or os.environ["ROCM_PATH"]
FOR_ALL = ["-D__HIP_PLATFORM_AMD__=1", "-DUSE_ROCM=1", "-fPIC", f"-I{Path(__file__).parents[1] / 'include'}"]
FOR_DEVICE = ["-D__HIP_NO_HALF_OPERATORS__=1", "-D__HIP_NO_HALF_CONVERSIONS__=1"]


def _join_rocm_home(*parts):
    return os.path.join(ROCM_HOME, *parts)


def _get_rocm_arch_flags(_):
    return ["--offload-arch=gfx1100", "-fno-gpu-rdc"]


def CUDAExtension(name, sources, extra_compile_args=None, libraries=()):
    hipify_python.hipify(extra_files=sources)
    flags = {"cxx": [], "nvcc": [], **(extra_compile_args or {})}
    return SimpleNamespace(name=name, sources=sources, extra_compile_args=flags, libraries=list(libraries))


def _jit_compile(name, sources, cflags, cuda_cflags, libraries=()):
    for source in sources:
        if source.endswith(".cu"):
            command = [_join_rocm_home("bin", "hipcc"), *FOR_DEVICE, *cuda_cflags, *_get_rocm_arch_flags(cuda_cflags)]
        else:
            command = [os.environ.get("CXX", "c++"), *cflags]
        standard = [] if any(flag.startswith("-std=") for flag in command) else ["-std=c++20"]
        includes = [f"-I{_join_rocm_home('include')}"]
        subprocess.run([*command, *FOR_ALL, *includes, *standard, "-c", source, "-o", f"{source}.o"], check=True)
    linked = [f"-L{_join_rocm_home('lib')}", *(f"-l{each}" for each in ("amdhip64", *libraries))]
    subprocess.run(["c++", *(f"{source}.o" for source in sources), *linked, "-o", name], check=True)


def build(extension):
    flags = extension.extra_compile_args
    renamed = [flag.replace("CUDA", "HIP", 1) if flag.startswith("-") else flag for flag in flags["nvcc"]]
    _jit_compile(extension.name, extension.sources, flags["cxx"], renamed, extension.libraries)


def load(name, sources, extra_cflags=(), extra_cuda_cflags=()):
    _jit_compile(name, sources, extra_cflags, extra_cuda_cflags)


def load_inline(name, cpp_sources, cuda_sources, extra_cuda_cflags=()):
    for path, text in {"main.cpp": cpp_sources, "cuda.cu": cuda_sources}.items():
        Path(path).write_text("#include <torch/types.h>\n" + text)
    _jit_compile(name, ["main.cpp", "cuda.cu"], [], extra_cuda_cflags)
