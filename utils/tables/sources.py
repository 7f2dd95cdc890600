"""Where both vendors' headers are, and the flags with which each is read."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .headers import Headers

SUPPORT_HEADERS = Path(__file__).resolve().parents[2] / "lib" / "Headers"
DEVICE_PASS = (
    "-D__CUDACC__",
    "-D__CUDA_ARCH__=1000",
    "-D__CUDACC_VER_MAJOR__=13",
    "-D__CUDACC_DEVICE_ATOMIC_BUILTINS__",
)


@dataclass(frozen=True)
class Sources:
    cuda: Sequence[Path]  # include folders, newest first
    rocm: Path
    resource_dir: str

    def cuda_folders(self) -> list[Path]:
        return [each for folder in self.cuda for each in (folder, folder / "cccl")]

    def cuda_headers(self, includes: Sequence[str], device: bool = False) -> list[Headers]:
        """One for each toolkit. `device` reads them as nvcc's device pass does."""
        common = ("-xc++", "-std=c++17", f"-resource-dir={self.resource_dir}", *(DEVICE_PASS if device else ()))
        return [Headers(tuple(includes), (*common, f"-I{folder}", f"-I{folder / 'cccl'}")) for folder in self.cuda]

    def hip_headers(self, includes: Sequence[str], standard: str = "c++17") -> Headers:
        language: tuple[str, ...] = ("-xhip", "--cuda-host-only", "--offload-arch=gfx90a", f"--rocm-path={self.rocm}")
        if "++" not in standard:
            language = ("-xc", "-D__HIP_PLATFORM_AMD__", f"-isystem{self.rocm / 'include'}")
        return Headers(
            tuple(includes),
            (
                *language,
                f"-std={standard}",
                f"-resource-dir={self.resource_dir}",
                f"-I{SUPPORT_HEADERS}",
                "-D__AMDGCN_WAVEFRONT_SIZE=64",
            ),
        )

    def has_header(self, name: str) -> bool:
        return (self.rocm / "include" / name).is_file()
