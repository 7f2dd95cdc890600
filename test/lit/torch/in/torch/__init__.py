"""A stand-in for PyTorch for ROCm, with as much as the tests' extensions use."""

import os
from types import SimpleNamespace

__version__ = "2.99"
version = SimpleNamespace(cuda=None, hip=None if "TORCH_FOR_CPU" in os.environ else "7.2.0")
cuda = SimpleNamespace(get_device_capability=lambda: (11, 0))
