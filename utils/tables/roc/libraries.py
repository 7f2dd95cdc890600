"""Which tables --roc changes, and how the libraries under HIP's spell their names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Library:
    name: str  # of the usual table
    title: str
    target: str
    includes: Sequence[str]  # with HIP's library, whose parameters have CUDA's order and tell it by name
    respellings: Sequence[tuple[str, str]] = ()  # applied in turn; case and underscores do not count
    names: str = ".*"  # the rows that may change
    is_layered: bool = False  # HIP's library stays, and only meets the others' types

    def spelling(self, name: str) -> str:
        for pattern, replacement in self.respellings:
            name = re.sub(pattern, replacement, name)
        return name


LIBRARIES = [
    Library("runtime", "Data types", "HIP", [], names=r"CUDA_[RC]_\w+", is_layered=True),
    Library(
        "blas",
        "cuBLAS on rocBLAS",
        "rocBLAS",
        ["hip/hip_fp16.h", "hip/hip_bf16.h", "hipblas/hipblas.h", "roc_blas.h", "roc_batched.h"],
        [("(?i)^cublas", "rocblas"), ("_v2", ""), ("gemm3m", "gemm"), ("(Create|Destroy)$", r"\1Handle")],
    ),
    Library(
        "blaslt",
        "cuBLASLt beside rocBLAS",
        "hipBLASLt",
        ["roc_blaslt.h"],
        names=r"cublasLt\w+",
        is_layered=True,
    ),
    Library(
        "rand",
        "cuRAND on rocRAND",
        "rocRAND",
        ["rocrand/rocrand_kernel.h", "roc_random.h", "philox.h", "hiprand/hiprand_mtgp32_host.h"],
        [
            ("(?i)^curand", "rocrand"),
            (r"(\d)_double$", r"_double\1"),
            ("Set(PseudoRandom)?Generator", "Set"),
            ("Philox4_", "Philox4x"),
        ],
    ),
    Library(
        "sparse",
        "cuSPARSE on rocSPARSE",
        "rocSPARSE",
        ["hipsparse/hipsparse.h", "roc_sparse.h", "roc_sparse_arguments.h"],
        [
            ("(?i)^cusparseX?", "rocsparse"),
            ("(ic|ilu)02", r"\g<1>0"),
            ("(srsv|srsm|gemm|csrmm|gtsv)2", r"\1"),
            ("bufferSizeExt", "bufferSize"),
            ("(Create|Destroy)$", r"\1Handle"),
            (r"(Create|Destroy)(Bsr|Color|Csr(?!u)|Prune)\w*Info", r"\1MatInfo"),
            ("BlockedEll|BLOCKED_ELL", "Bell"),
            (r"((Create|Destroy)(Const)?(Bell|Bsr|Coo(AoS)?|Cs[cr]|(Dn|Sp)(Mat|Vec)))$", r"\1Descr"),
        ],
    ),
    Library(
        "solver",
        "cuSOLVER on rocSOLVER",
        "rocSOLVER",
        ["hipsolver/hipsolver.h", "roc_solver.h"],
        # No rule for the routines: some have a namesake with the same types and another meaning.
        [
            ("^cusolver(Dn(?=[GS]etStream|Handle)|(?=Status))", "rocblas"),
            ("^cusolverDn(Create|Destroy)$", r"rocblas\1Handle"),
            ("^CUSOLVER(?=_STATUS)", "rocblas"),
        ],
    ),
]
