"""Stands in for the `torch` module of a build for ROCm, as far as cpp_extension and setup scripts ask it.

It claims one GPU, so that a script which asks for one builds its kernels.
"""

import importlib
from types import SimpleNamespace

version = importlib.import_module("torch.version")
__version__ = importlib.import_module("torch.torch_version").__version__
__config__ = SimpleNamespace(parallel_info=lambda: "ATen parallel backend: OpenMP")

_C = SimpleNamespace(
    _GLIBCXX_USE_CXX11_ABI=True,
    _PYBIND11_COMPILER_TYPE=None,
    _PYBIND11_STDLIB=None,
    _PYBIND11_BUILD_ABI=None,
    _cuda_getArchFlags=lambda: "gfx90a",
)
cuda = SimpleNamespace(
    _is_compiled=lambda: True,
    is_available=lambda: True,
    device_count=lambda: 1,
    current_device=lambda: 0,
    get_arch_list=lambda: ["gfx90a"],
    get_device_capability=lambda device=None: (9, 0),
    get_device_properties=lambda device=None: SimpleNamespace(gcnArchName="gfx90a", major=9, minor=0),
)
xpu = SimpleNamespace(_is_compiled=lambda: False, is_available=lambda: False)
backends = SimpleNamespace(mps=SimpleNamespace(is_built=lambda: False), cuda=SimpleNamespace(is_built=lambda: True))
distributed = SimpleNamespace(is_available=lambda: False)
