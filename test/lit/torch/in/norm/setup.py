import subprocess

import torch
from torch.utils.cpp_extension import CUDA_HOME, CUDAExtension, build

if CUDA_HOME is None:
    raise RuntimeError("this extension needs CUDA")
words = subprocess.check_output([CUDA_HOME + "/bin/nvcc", "-V"], text=True).split()
assert words[words.index("release") + 1] == torch.version.cuda + ","
major, minor = torch.cuda.get_device_capability()

flags = ["-O2", "-std=c++14", "--expt-relaxed-constexpr", "-DWITH_CUDA", f"-DCAPABILITY={major}{minor}"]
flags += ["-gencode", f"arch=compute_{major}{minor},code=sm_{major}{minor}"]
build(CUDAExtension("norm", ["main.cpp", "kernels.cu"], extra_compile_args={"nvcc": flags}, libraries=["cudart"]))
