#!/usr/bin/env python3
"""Builds PyTorch extensions for ROCm, and counts the sources that compile.

Each extension is copied and built by its own setup.py, in up to three ways: with PyTorch's hipify alone, after
`hipshift port`, and under `hipshift exec`. Nothing is installed or imported. This runs the setup scripts, so read them
first.
"""

from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

WAYS = ("hipify", "port", "exec")


def write_ninja(folder: Path) -> None:
    """A ninja that goes on after an error and then succeeds, and keeps each extension's list of sources."""
    folder.mkdir()
    script = folder / "ninja"
    script.write_text(
        f'#!/bin/sh\n[ "$1" = --version ] || cat build.ninja >>{shlex.quote(str(folder / "rules"))}\n'
        f'{shlex.quote(shutil.which("ninja") or "ninja")} -k0 "$@" || true\n'
    )
    script.chmod(0o755)


def build(extension: Path, way: str, work: Path, options: argparse.Namespace) -> str:
    work.mkdir(parents=True)
    write_ninja(work / "bin")
    environment = {
        **os.environ,
        "PATH": f"{work / 'bin'}:{os.environ['PATH']}",
        "PYTHONPATH": os.pathsep.join(filter(None, (str(options.torch), os.environ.get("PYTHONPATH")))),
        "ROCM_PATH": str(options.rocm),
        "PYTORCH_ROCM_ARCH": options.arch.replace(",", ";"),
    }
    command = [sys.executable, "setup.py", "build_ext"]
    with (work / "log").open("w") as log:

        def run(words: list[str], folder: Path) -> int:
            return subprocess.run(words, cwd=folder, env=environment, stdout=log, stderr=log, check=False).returncode

        has_errors = False
        if way == "port":
            has_errors = run([options.hipshift, "port", str(extension), "-o", "tree"], work) != 0
        else:
            shutil.copytree(extension, work / "tree", symlinks=True)
        if way == "exec":
            command[:0] = [options.hipshift, "exec", "--arch", options.arch, "--rocm-path", str(options.rocm), "--"]
        is_linked = run(command, work / "tree") == 0

    rules = work / "bin/rules"
    objects = re.findall(r"^build (.+?\.o): \w*compile ", rules.read_text() if rules.exists() else "", re.MULTILINE)
    if not objects:
        return "setup.py stops" if not is_linked else "builds nothing"
    compiled = sum(Path(name.replace("$ ", " ")).exists() for name in objects)
    return f"{compiled} of {len(objects)}" + (", with error findings" if has_errors else "")


def main() -> None:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extensions", nargs="+", type=path, help="folders that have a setup.py")
    parser.add_argument("--hipshift", type=lambda text: str(path(text)), required=True)
    parser.add_argument("--torch", type=path, required=True, help="a prefix that utils/torch-sdk made")
    parser.add_argument("--rocm", type=path, required=True)
    parser.add_argument("--work", type=path, required=True, help="a new folder, for the builds and their logs")
    parser.add_argument("--arch", default="gfx90a,gfx1100")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS)
    options = parser.parse_args()
    for extension in options.extensions:
        for way in options.ways:
            result = build(extension, way, options.work / f"{extension.name}-{way}", options)
            print(f"{extension.name}\t{way}\t{result}", flush=True)


if __name__ == "__main__":
    main()
