"""Turns Debian's unpacked PyTorch into the part of a build for ROCm that compiles extensions.

    derive.py USR TORCH

The headers pass through PyTorch's own hipify, as in its own build. cpp_extension and hipify are PyTorch's too, and
the rest of the Python package is the stand-in beside this file.
"""

import importlib
import re
import shutil
import sys
from pathlib import Path

KEPT = (
    "torch_version.py _appdirs.py _vendor utils/hipify utils/cpp_extension.py utils/_cpp_extension_versioner.py "
    "utils/file_baton.py"
)
# What CMake writes into the two headers that it makes for a GPU.
CONFIGURED = {
    "ATen/hip/HIPConfig.h": "".join(
        f"#define AT_{name}_ENABLED() {int(name == 'ROCM')}\n"
        for name in ("CUDNN", "CUSPARSELT", "HIPSPARSELT", "MAGMA", "ROCM")
    ),
    "c10/hip/impl/hip_cmake_macros.h": "#define C10_HIP_BUILD_SHARED_LIBS\n",
}


def copy_package(source: Path, torch: Path) -> None:
    (torch / "utils").mkdir(parents=True)
    for name in KEPT.split():
        if (source / name).exists():
            shutil.move(source / name, torch / name)
    shutil.copy(Path(__file__).with_name("stand_in.py"), torch / "__init__.py")
    (torch / "utils/__init__.py").touch()
    (torch / "utils/_filelock.py").write_text("from filelock import FileLock\n")
    (torch / "_utils_internal.py").write_text("import torch\nget_file_path = lambda _: torch.__path__[0]\n")
    (torch / "version.py").write_text((source / "version.py").read_text() + "\ncuda = None\nhip = '7.2.0'\n")


def is_for_gpu(name: Path, text: str) -> bool:
    """Whether PyTorch's build gives the header to hipify, and that may change it."""
    if name.parts[0] == "torch":
        return re.search(r"cuda|cublas|cudnn|nccl", text, re.IGNORECASE) is not None
    return name.parts[0] == "THC" or ("cuda" in name.parts and "hip" not in name.parts)


def hipify_headers(include: Path, torch: Path) -> None:
    """hipify goes by a file's place in PyTorch's repository, so the headers are laid out as they are there."""
    tree = include.with_name("repository")
    places = {"ATen": "aten/src/ATen", "THC": "aten/src/THC", "THH": "aten/src/THH", "c10": "c10", "torch": "torch"}
    chosen = []
    for folder, place in places.items():
        if (include / folder).exists():
            shutil.move(include / folder, tree / place)
            chosen += [
                str(path)
                for path in (tree / place).rglob("*")
                if path.suffix in (".h", ".cuh", ".hpp")
                and is_for_gpu(folder / path.relative_to(tree / place), path.read_text(errors="replace"))
            ]
    sys.path.insert(0, str(torch / "utils"))
    importlib.import_module("hipify.hipify_python").hipify(
        project_directory=str(tree),
        output_directory=str(tree),
        includes=(),
        extra_files=chosen,
        hip_clang_launch=True,
        show_progress=False,
    )
    for folder, place in places.items():
        if (tree / place).exists():
            shutil.move(tree / place, include / folder)
    for name, text in CONFIGURED.items():
        (include / name).write_text("#pragma once\n" + text)


def main(usr: Path, torch: Path) -> None:
    copy_package(usr / "lib/python3/dist-packages/torch", torch)
    hipify_headers(usr / "include", torch)
    shutil.move(usr / "include", torch / "include")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
