"""Which headers make up each library, and how HIP spells its names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .pairing import Stems


@dataclass(frozen=True)
class Library:
    name: str
    title: str
    cuda_includes: Sequence[str]
    hip_includes: Sequence[str]
    files: str  # the CUDA headers whose declarations belong here, as a regular expression
    names: str  # and the public names among them
    stems: Stems = ()
    device: bool = False  # read as nvcc's device pass sees it


RUNTIME = ["hip/hip_runtime.h", "hip/hip_gl_interop.h"]

LIBRARIES = [
    Library("compiler", "Compiler macros", [], RUNTIME, files="", names=""),
    Library(
        "runtime",
        "Runtime API",
        ["cuda_runtime.h", "cuda_profiler_api.h", "cuda_gl_interop.h"],
        RUNTIME,
        files=r"(cuda_runtime(_api)?|cuda_device_runtime_api|cuda_profiler_api|cuda_gl_interop|channel_descriptor"
        r"|(driver|device|library|surface|texture)_types|driver_functions|host_defines)\.h",
        names=r"(make_)?cuda[A-Z]\w*|CUDA(RT)?_[A-Z]\w*|CUDARTAPI|libraryPropertyType\w*|CU[a-z]\w*",
        stems=[
            ("cudaDevAttr", "hipDeviceAttribute"),
            ("make_cuda", "make_hip"),
            ("cuda", "hip"),
            ("CUDA_", "HIP_"),
            ("library", "hipLibrary"),
            ("CU", "hip"),
        ],
    ),
    Library(
        "driver",
        "Driver API",
        ["cuda.h", "cudaGL.h", "cudaProfiler.h", "cudaTypedefs.h"],
        RUNTIME,
        files=r"cuda(GL|Profiler)?\.h",
        names=r"cu[A-Zu]\w*|CU[a-z_]\w*|CUDA_\w+|CUDAAPI|CUGL\w+|cudaError_enum",
        stems=[
            (r"cu(\w+?)(_v\d)?$", r"hipDrv\1"),
            (r"cu(\w+?)(_v\d)?$", r"hipModule\1"),
            (r"cu(\w+?)(_v\d)?$", r"hip\1"),
            ("CUDA_", "HIP_"),
            ("CU_", "HIP_"),
            ("CU", "HIP"),
            ("CU_CTX_SCHED_", "hipDeviceSchedule"),
            ("CU_MEMHOST", "hipHost"),
            ("CU_JIT_", "hipJitOption"),
            ("CUDA_ARRAY3D_", "hipArray"),
        ],
    ),
    Library(
        "device",
        "Device functions that HIP lacks",
        ["cuda_runtime.h"],
        RUNTIME,
        files=r"((device|math|vector)_(\w+_)?functions|sm_\w+|(texture|surface)_indirect_functions|vector_types)\.h",
        names=r"__(?!cuda|nv_(?!atomic_(?!enable|triv))|itex|isurf|[a-z0-9]+Atomic|pm\d|\w*_impl)[a-z]\w+"
        r"|__NV_(ATOMIC_(ACQ|CONSUME|REL|SEQ)|THREAD_SCOPE)\w*|atomic\w+|u(ll)?m(in|ax)|llm(in|ax)|\w+_(16|32)a"
        r"|(tex|surf)\w+",
        stems=[("", "")],
        device=True,
    ),
    Library(
        "half",
        "Half and bfloat16",
        ["cuda_runtime.h", "cuda_fp16.h", "cuda_bf16.h"],
        [*RUNTIME, "hip/hip_fp16.h", "hip/hip_bf16.h"],
        files=r"cuda_(fp|bf)16\.h(pp)?",
        names=r"(?!__(internal|nv_(?!bfloat16)|[A-Z_]|local_|float_simpl|\w+_internal))(__\w+|nv_\w+|h2?(?!alf)[a-z]\w+|make_\w+|CUDART_\w+)",
        stems=[("(__)?nv_bfloat16", "__hip_bfloat16"), ("CUDART_", "HIPRT_"), ("", "")],
        device=True,
    ),
    Library(
        "complex",
        "Complex numbers",
        ["cuComplex.h"],
        [*RUNTIME, "hip/hip_complex.h"],
        files=r"cuComplex\.h",
        names=r"(make_)?cu[A-Z]\w+",
        stems=[("make_cu", "make_hip"), ("cu", "hip")],
    ),
    Library(
        "constants",
        "Math constants",
        ["math_constants.h"],
        [*RUNTIME, "hip/hip_math_constants.h"],
        files=r"math_constants\.h",
        names=r"CUDART_\w+",
        stems=[("CUDART_", "HIP_")],
    ),
]
