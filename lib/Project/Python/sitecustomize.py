"""Makes PyTorch for ROCm build extensions with the toolkit around this file, which hipshift made.

Python imports this module when it starts, as `hipshift exec` puts its folder in PYTHONPATH. It waits until a program
imports torch.utils.cpp_extension. That module then gives the original sources to the stand-in for nvcc, in the place
of giving hipified copies to hipcc.
"""

from __future__ import annotations

import functools
import importlib
import importlib.machinery
import importlib.util
import os
import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

FOLDER = os.path.dirname(os.path.abspath(__file__))
TOOLKIT = os.path.dirname(FOLDER)
MODULE = "torch.utils.cpp_extension"
ASKS_FOR_ROCM = r"version\.hip|ROCM_HOME|HIP_HOME|IS_HIP_EXTENSION"


def text_of(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def toolkit_setting(name: str) -> Any:
    return importlib.import_module("json").loads(text_of(os.path.join(TOOLKIT, "hipshift-toolkit.json")))[name]


def adjusted(flags: Iterable[str] | None, splits_macros: bool = False) -> list[str]:
    """Without what PyTorch or the toolkit choose, and with HIP's macros for half in the place of CUDA's."""
    result = []
    for flag in map(str, flags or ()):
        half = re.fullmatch(r"-U__CUDA_NO_HALF2?_(OPERATORS|CONVERSIONS)__", flag)
        if half:
            result.append(f"-U__HIP_NO_HALF_{half[1]}__")
        elif splits_macros and re.match(r"-D\w*CUDA", flag):
            # PyTorch replaces CUDA with HIP in a flag, though not in the sources that test the macro.
            result += ["-D", flag[2:]]
        elif not re.fullmatch(r"--?std=(c|gnu)\+\+1[147]|--(offload-arch|amdgpu-target)=.*", flag):
            result.append(flag)
    return result


def importing_script() -> str:
    frame: Any = sys._getframe()
    while frame and (frame.f_globals is globals() or frame.f_code.co_filename.startswith("<frozen")):
        frame = frame.f_back
    return str(frame.f_globals.get("__file__", "")) if frame else ""


def claim_cuda(torch: Any, module: Any, is_setup: bool) -> None:
    """Gives a script that knows only CUDA the answers that ported sources get."""
    module.CUDA_HOME = TOOLKIT
    # Any other program goes on to run PyTorch, which must still know what it is built for.
    if is_setup:
        torch.version.cuda = ".".join(text_of(os.path.join(TOOLKIT, "version.txt")).split()[-1].split(".")[:2])
        capability = int(text_of(os.path.join(TOOLKIT, "bin", "__nvcc_device_query")).split()[-1])
        torch.cuda.get_device_capability = lambda *_, **__: divmod(capability, 10)
        torch.cuda.get_arch_list = lambda: [f"sm_{capability}"]


def use_stand_ins(module: Any, splits_macros: bool) -> None:
    join_rocm_home, make_extension, jit_compile = module._join_rocm_home, module.CUDAExtension, module._jit_compile

    def join_or_stand_in(*parts: str) -> Any:
        return os.path.join(TOOLKIT, "bin", "nvcc") if parts == ("bin", "hipcc") else join_rocm_home(*parts)

    @functools.wraps(make_extension)
    def extension(*args: Any, **kwargs: Any) -> Any:
        made = make_extension(*args, **kwargs)
        flags = made.extra_compile_args
        made.extra_compile_args = (
            {key: adjusted(each, splits_macros and key == "nvcc") for key, each in flags.items()}
            if isinstance(flags, dict)
            else adjusted(flags)
        )
        made.libraries = [re.sub(r"^(c10|torch)_cuda$", r"\1_hip", name) for name in made.libraries]
        return made

    def compile_now(name: str, sources: Any, cflags: Any, cuda_cflags: Any, *args: Any, **kwargs: Any) -> Any:
        return jit_compile(name, sources, adjusted(cflags), adjusted(cuda_cflags), *args, **kwargs)

    importlib.import_module("torch.utils.hipify.hipify_python").hipify = lambda *_, **__: {}  # type: ignore[attr-defined]
    module._join_rocm_home, module.CUDAExtension, module._jit_compile = join_or_stand_in, extension, compile_now
    # PyTorch's own flags, and those of a script's branches for ROCm, are Clang's.
    module._get_rocm_arch_flags = lambda *_: ["-forward-unknown-to-host-compiler"]
    module._get_cuda_arch_flags = lambda *_: []


def refuse(version: str) -> Callable[..., None]:
    def fail(*_: Any, **__: Any) -> None:
        raise RuntimeError(
            f"hipshift builds extensions for AMD GPUs, and this PyTorch ({version}) is not built for ROCm; "
            "install one that is, and give pip --no-build-isolation"
        )

    return fail


def adapt(module: Any) -> None:
    torch = sys.modules["torch"]
    if not torch.version.hip:
        module.CUDAExtension = module._join_cuda_home = refuse(torch.__version__)
        return
    script = importing_script()
    knows_rocm = re.search(ASKS_FOR_ROCM, text_of(script)) is not None
    use_stand_ins(module, splits_macros=not knows_rocm)
    if not knows_rocm:
        claim_cuda(torch, module, os.path.basename(script) == "setup.py")


class Finder:
    """Finds the module as the other finders would, and adapts it once it has run."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path, target) if name == MODULE else None
        if spec:
            run = spec.loader.exec_module

            def run_and_adapt(module: Any) -> None:
                os.environ["ROCM_HOME"] = toolkit_setting("rocm-path")
                run(module)
                adapt(module)

            spec.loader.exec_module = run_and_adapt
        return spec


def keep_pytorch_visible() -> None:
    """pip would build an extension in an environment of its own, without this module and without PyTorch for ROCm."""
    words = getattr(sys, "orig_argv", [])
    if any(re.fullmatch(r"pip[\d.]*", os.path.basename(word)) for word in words[:3]) and any(
        "cpp_extension" in text_of(os.path.join(word.split("[")[0], "setup.py")) for word in words[2:]
    ):
        # pip takes this variable's value for that of the isolation.
        os.environ.setdefault("PIP_NO_BUILD_ISOLATION", "0")


def run_hidden_module() -> None:
    """Runs the module of this name that Python would have found without this one."""
    others = [each for each in sys.path if not os.path.exists(os.path.join(each, "..", "hipshift-toolkit.json"))]
    spec = importlib.machinery.PathFinder.find_spec(__name__, others)
    if spec and spec.loader:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


sys.meta_path.insert(0, Finder())
keep_pytorch_visible()
run_hidden_module()
