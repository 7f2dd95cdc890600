"""Which headers make up each library, and how HIP spells its names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .pairing import Stems


@dataclass(frozen=True)
class Scope:
    """A namespace of a C++ library."""

    cuda: str
    hip: str
    names: str  # the public ones, as a regular expression
    folder: str = "-"  # a glob, and a regular expression, for the headers that get rows
    headers: str = ""
    cuda_includes: Sequence[str] = ()  # by default, all of those
    hip_includes: Sequence[str] = ()  # besides what those become
    home: tuple[str, ...] = ()  # from the file that declares a name to the header that a use needs
    home_is_hips: bool = False


@dataclass(frozen=True)
class Library:
    name: str
    title: str
    cuda_includes: Sequence[str]
    hip_includes: Sequence[str]
    files: str = ""  # the CUDA headers whose declarations belong here, as a regular expression
    names: str = ""  # and the public names among them
    stems: Stems = ()
    device: bool = False  # read as nvcc's device pass sees it; its calls are not tried
    shares_names: bool = False
    legacy_includes: Sequence[str] = ()  # the same functions again, without a handle
    dropped: Stems = ()  # from HIP's names to those that no toolkit at hand has any more
    scopes: Sequence[Scope] = ()


RUNTIME = ["hip/hip_runtime.h", "hip/hip_gl_interop.h"]
STANDARD_HEADERS = (
    "array bit bitset cassert cfloat climits cmath complex concepts cstddef cstdint cstdlib cstring functional "
    "initializer_list iterator limits memory numbers numeric optional ratio span tuple type_traits utility variant"
)

LIBRARIES = [
    Library("compiler", "Compiler macros", [], RUNTIME),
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
        names=r"__(?!cuda|\w+_sync$|syncwarp|activemask|nv_(?!atomic_(?!enable|triv))|itex|isurf|[a-z0-9]+Atomic|pm\d|\w*_impl)[a-z]\w+"
        r"|__NV_(ATOMIC_(ACQ|CONSUME|REL|SEQ)|THREAD_SCOPE)\w*|atomic\w+|u(ll)?m(in|ax)|llm(in|ax)|\w+_(16|32)a"
        r"|(tex|surf)\w+",
        stems=[("", "")],
        device=True,
        shares_names=True,
    ),
    Library(
        "half",
        "Half and bfloat16",
        ["cuda_runtime.h", "cuda_fp16.h", "cuda_bf16.h"],
        [*RUNTIME, "hip/hip_fp16.h", "hip/hip_bf16.h"],
        files=r"cuda_(fp|bf)16\.h(pp)?",
        names=r"(?!__(nv_(?!bfloat16)|[A-Z_]|local_|float_simpl|\w+_internal))(__\w+|nv_\w+|h2?(?!alf)[a-z]\w+|make_\w+|CUDART_\w+)",
        stems=[("(__)?nv_bfloat16", "__hip_bfloat16"), ("CUDART_", "HIPRT_"), ("", "")],
        device=True,
        shares_names=True,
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
    Library(
        "fp8",
        "8-, 6- and 4-bit floats",
        ["cuda_runtime.h", "cuda_fp8.h", "cuda_fp6.h", "cuda_fp4.h"],
        [*RUNTIME, "hip/hip_fp8.h", "hip/hip_fp6.h", "hip/hip_fp4.h"],
        files=r"cuda_fp[468]\.h(pp)?",
        names=r"__(nv|NV|internal)_\w+",
        stems=[("__nv_", "__hip_"), ("__NV_", "__HIP_")],
        device=True,
    ),
    Library(
        "groups",
        "Cooperative groups",
        [],
        RUNTIME,
        scopes=[
            Scope(
                "cooperative_groups",
                "cooperative_groups",
                names=r"(?!details|experimental|operator)[a-z]\w+",
                cuda_includes=[f"cooperative_groups{each}.h" for each in ("", "/reduce", "/scan", "/memcpy_async")],
                hip_includes=[*RUNTIME, "hip/hip_cooperative_groups.h"],
            )
        ],
    ),
    Library(
        "blas",
        "cuBLAS",
        ["cublas_v2.h", "cublasXt.h"],
        [*RUNTIME, "hip/hip_fp16.h", "hipblas/hipblas.h"],
        files=r"cublas(_v2|_api|Xt)?\.h",
        names=r"cublas[A-Z]\w*|CUBLAS\w+(?<!_H_)",
        stems=[
            (r"cublas(\w+?)(?:_v2)?(_64)?$", r"hipblas\1\2"),
            (r"cublas(\w+?)(?:_v2)?(_64)?$", r"hipblas\1_v2\2"),
            ("CUBLAS_", "HIPBLAS_"),
        ],
        legacy_includes=["cublas.h"],
    ),
    Library(
        "blaslt",
        "cuBLASLt",
        ["cublasLt.h"],
        [*RUNTIME, "hipblas/hipblas.h", "hipblaslt/hipblaslt.h"],
        files=r"cublasLt\.h",
        names=r"cublasLt[A-Z]\w*|CUBLASLT_\w+",
        stems=[("cublas", "hipblas"), ("CUBLAS", "HIPBLAS")],
    ),
    Library(
        "fft",
        "cuFFT",
        ["cufft.h", "cufftXt.h"],
        [*RUNTIME, "hipfft/hipfft.h", "hipfft/hipfftXt.h"],
        files=r"(cufft(Xt)?|cudalibxt)\.h",
        names=r"cufft[A-Z]\w*|CUFFT\w+|cuda(Lib)?Xt\w+|LIB_FORMAT_\w+",
        stems=[
            ("cufft", "hipfft"),
            ("CUFFT", "HIPFFT"),
            ("cuda", "hip"),
            ("LIB_FORMAT_CU", "HIPLIB_FORMAT_HIP"),
            ("LIB", "HIPLIB"),
        ],
    ),
    Library(
        "fftw",
        "cuFFTW",
        ["cufftw.h"],
        ["hipfft/hipfftw.h"],
        files=r"cufftw\.h",
        names=r"fftwf?_\w+|FFTW_\w+",
        stems=[("", "")],
        shares_names=True,
    ),
    Library(
        "rand",
        "cuRAND",
        ["cuda_runtime.h", "curand.h", "curand_kernel.h", "curand_mtgp32_host.h"],
        [*RUNTIME, "hiprand/hiprand.h", "hiprand/hiprand_kernel.h", "hiprand/hiprand_mtgp32_host.h"],
        files=r"curand\w*\.h",
        names=r"_*curand\w*|CURAND(?!\w+_(H_?|QUALIFIERS)$)\w+",
        stems=[("curand", "hiprand"), ("CURAND", "HIPRAND")],
    ),
    Library(
        "sparse",
        "cuSPARSE",
        ["cusparse.h"],
        [*RUNTIME, "hipsparse/hipsparse.h"],
        files=r"cusparse\.h",
        names=r"cusparse[A-Z]\w*|CUSPARSE(?!_CPP|_DEPRECATED)\w+",
        stems=[("cusparse", "hipsparse"), ("CUSPARSE", "HIPSPARSE")],
        dropped=[(r"hipsparse(?!Version)([A-Z]\w*)", r"cusparse\1"), (r"HIPSPARSE(_HYB_\w+)", r"CUSPARSE\1")],
    ),
    Library(
        "solver",
        "cuSOLVER",
        [f"cusolver{each}.h" for each in ("Dn", "Sp", "Sp_LOWLEVEL_PREVIEW", "Rf", "Mg")],
        [*RUNTIME, "hipsolver/hipsolver.h"],
        files=r"cusolver\w+\.h",
        names=r"cusolver[A-Z]\w*|CUSOLVER(?!\w*(_CPP|_DEPRECATED|_H_$))\w+|cusolver_int_t|(gesvdj|syevj)Info(_t)?|csr(qr|chol|lu)Info\w*",
        stems=[("cusolver", "hipsolver"), ("CUSOLVER", "HIPSOLVER"), ("(?=gesvdj|syevj)", "hipsolver")],
    ),
    Library(
        "rtc",
        "NVRTC",
        ["nvrtc.h"],
        [*RUNTIME, "hip/hiprtc.h"],
        files=r"nvrtc\.h",
        names=r"_?nvrtc[A-Z]\w*|NVRTC_[A-Z_]+[A-Z]",
        stems=[("nvrtc", "hiprtc"), ("NVRTC", "HIPRTC")],
    ),
    Library(
        "nccl",
        "NCCL",
        ["nccl.h"],
        [*RUNTIME, "rccl/rccl.h"],
        files=r"nccl\.h",
        names=r"nccl[A-Z]\w*|NCCL_\w+",
        stems=[("", "")],
        shares_names=True,
    ),
    Library(
        "nvtx",
        "NVTX",
        ["cuda_runtime.h", *(f"nvtx3/nvToolsExt{each}.h" for each in ("", "Cuda", "CudaRt"))],
        [*RUNTIME, "roctracer/roctx.h"],
        files=r"nvToolsExt\w*\.h",
        names=r"nvtx(?!Init|Global|Get|Export|Dl)[A-Z]\w*|NVTX_(VERSION|EVENT_\w+|(COLOR|MESSAGE|PAYLOAD|RESOURCE)_\w+)",
        stems=[("nvtx", "roctx")],
    ),
    Library(
        "dnn",
        "cuDNN",
        ["cudnn.h"],
        [*RUNTIME, "miopen/miopen.h"],
        files=r"cudnn\w*\.h",
        names=r"cudnn[A-Z]\w*|CUDNN_\w+",
    ),
    Library("nvml", "NVML", ["nvml.h"], ["amd_smi/amdsmi.h"], files=r"nvml\.h", names=r"nvml[A-Z]\w*|NVML_\w+"),
    Library(
        "cub",
        "CUB",
        [],
        [*RUNTIME, "hipcub/hipcub.hpp"],
        scopes=[
            Scope(
                "cub",
                "hipcub",
                names=r"(?!Agent|Dispatch|\w*(Policy|Kernel|Dispatch)$|CUB_)[A-Z]\w+",
                folder="cub/**/*",
                headers=r"cub/((block|device|grid|iterator|thread|warp)/)?\w+\.cuh",
                cuda_includes=["cub/cub.cuh"],
                hip_includes=[*RUNTIME, "hipcub/hipcub.hpp"],
                home=(r"hipcub/(?:backend/rocprim/)?((?:\w+/)?\w+\.hpp)$", r"hipcub/\1"),
                home_is_hips=True,
            )
        ],
    ),
    Library(
        "thrust",
        "Thrust",
        [],
        RUNTIME,
        scopes=[
            Scope(
                "thrust",
                "thrust",
                names=r"(?!detail|operator|cub$|errc|(in|de)crement|dereference|distance_to|get_iterator)[a-z]\w+",
                folder="thrust/**/*",
                headers=r"thrust/((iterator|mr|async|random|system/cuda|type_traits)/)?\w+\.h",
                hip_includes=RUNTIME,
            )
        ],
    ),
    Library(
        "std",
        "libcu++",
        [],
        RUNTIME,
        scopes=[
            Scope(
                "cuda::std",
                "std",
                names=r"(?!operator)[a-z]\w+",
                folder="cuda/**/*",
                headers=r"cuda/(std/)?[a-z]\w+",
                cuda_includes=[f"cuda/std/{each}" for each in [*STANDARD_HEADERS.split(), "atomic", "chrono"]],
                hip_includes=[*RUNTIME, "algorithm"],
                home=(r"cuda/std/(?:detail/libcxx/include/)?_*([a-z_]+?)(?:_dir)?(?:/|$)", r"\1"),
            )
        ],
    ),
]
