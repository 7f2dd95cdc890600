"""Inputs that grow in one direction, for the benchmark. Each function gives files for a size."""

from collections.abc import Callable

Files = dict[str, str]


def repeat(count: int, line: str) -> str:
    """`line` with each number in turn for {i}, and the one after it for {n}."""
    return "".join(line.replace("{i}", str(i)).replace("{n}", str(i + 1)) + "\n" for i in range(count))


def loops(size: int) -> Files:
    step = "float v{i} = p[t + {i}]; if (t < {i}) s[t] += min(v{i}, 1.f);"
    step += "__syncthreads(); while (p[{i}] < n) p[{i}] += v{i};"
    head = "__global__ void k(float *p, int n) {\n__shared__ float s[64]; int t = threadIdx.x;\n"
    return {"a.cu": head + repeat(4 * size, step) + "}\n"}


def include_chain(size: int) -> Files:
    text = '#pragma once\n#include "h{}.cuh"\ninline void f{}(void *p) {{ cudaFree(p); }}\n'
    return {f"h{i}.cuh": text.format(i + 1, i) for i in range(size)}


def elif_chain(size: int) -> Files:
    return {
        "a.cu": "#if V == -1\n"
        + repeat(10 * size, "#elif V == {i}\nvoid g() { cudaFree(0); CUtensorMap m; }")
        + "#endif\n"
    }


def pasting_macros(size: int) -> Files:
    return {"a.cu": repeat(5 * size, "#define CALL{i}(name) cuda##name\nvoid f{i}() { CALL{i}(Free)(0); }")}


def overloads(size: int) -> Files:
    pair = "struct S{i} {};\nvoid check(cudaError_t, S{i}) {}\nvoid check(CUresult, S{i}) { cuInit({i}); }"
    return {"a.cu": "#include <cuda.h>\n" + repeat(size, pair)}


def instantiations(size: int) -> Files:
    return {
        "a.cu": "template <int> void f(cudaStream_t) {}\n" + repeat(2 * size, "template void f<{i}>(cudaStream_t);")
    }


def one_statement(size: int) -> Files:
    return {"a.cu": "cudaStream_t all[] = {\n" + repeat(20 * size, "(cudaStream_t){i},") + "};\n"}


def macro_calls(size: int) -> Files:
    return {"a.cu": "#define ENTRY(type, n)\n" + repeat(20 * size, "ENTRY(cudaStream_t, {i})")}


def case_labels(size: int) -> Files:
    function = "int f{i}(int e) { switch (e) { case cudaSuccess: return 1; case CUDA_SUCCESS: return 2; } return 0; }"
    return {"a.cu": repeat(4 * size, function)}


def cmake_folders(size: int) -> Files:
    files = {"CMakeLists.txt": "project(all LANGUAGES CXX CUDA)\n" + repeat(size, "add_subdirectory(d{i})")}
    for i in range(size):
        files[f"d{i}/CMakeLists.txt"] = f"add_executable(a{i} a.cu)\ntarget_link_libraries(a{i} CUDA::cublas)\n"
        files[f"d{i}/a.cu"] = f"void f{i}() {{ cudaFree(0); }}\n"
    return files


def make_rules(size: int) -> Files:
    rule = "FLAGS{i} = -arch=sm_80 -DN={i}\na{i}: a.cu\n\tnvcc $(FLAGS{i}) $< -o $@ -lcublas"
    return {"a.cu": "void f() { cudaFree(0); }\n", "Makefile": repeat(4 * size, rule)}


SHAPES: list[Callable[[int], Files]] = [
    loops,
    include_chain,
    elif_chain,
    pasting_macros,
    overloads,
    instantiations,
    one_statement,
    macro_calls,
    case_labels,
    cmake_folders,
    make_rules,
]
