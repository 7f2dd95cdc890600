#!/usr/bin/env python3
"""Proves the functions of the tables against real ROCm headers.

Each ported function is called with every list of argument types that it has had in CUDA, from C++
and, where CUDA allows it, from C. The calls are ported and compiled. A call must compile if and
only if it has no error finding.

  utils/check_calls.py --rocm 7.2=PREFIX [--roc] [--hipshift build/bin/hipshift]
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tables import rows
from tables.api import Signature
from tables.libraries import LIBRARIES
from tables.roc import overlay

ERROR = re.compile(r"^(?:.*/)?calls\.\w+:(\d+):\d+: (?:fatal )?error: (.*)", re.MULTILINE)
IN_HEADER = re.compile(r"^\S+\.h:\d+:\d+: error: ", re.MULTILINE)
STRICT_C = ("-Werror=incompatible-pointer-types", "-Werror=enum-conversion")
IN_C = ("runtime", "driver", "blas", "fft", "rand", "sparse", "solver", "rtc", "nvtx")
NOT_C = re.compile("_kernel|mtgp|fftXt")  # C++ only, in one vendor's release or in both


def calls(row: rows.Row, signature: Signature, is_c: bool) -> Iterator[str]:
    for count in signature.counts[-1:] if is_c else signature.counts:
        if count or signature.is_c:  # the others take a template argument
            types = signature.parameters[:count]
            if row.cuda.startswith("fftwf_"):  # cuFFTW, whose plans are all void *, mixes up their names
                types = tuple(each.replace("fftw_plan", "fftwf_plan") for each in types)
            parameters = ", ".join(f"__typeof__({each}) a{n}" for n, each in enumerate(types)) or "void"
            arguments = ", ".join(f"a{n}" for n in range(count))
            where = "" if signature.is_c else "__host__ __device__ "
            yield f"{where}inline {signature.result} NAME({parameters}) {{ return {row.cuda}({arguments}); }}"


def has_c_header(table: rows.Table, release: str) -> bool:
    headers = [row for row in table.for_release(release) if row.kind == "header" and row.hip]
    return any(row.trait("cxx-only") is None and not NOT_C.search(row.hip) for row in headers)


def source(tables: list[rows.Table], release: str, is_c: bool, shapes: slice) -> list[str]:
    wanted = {library.name for library in LIBRARIES if not library.device and (library.name in IN_C or not is_c)}
    wanted -= {table.name for table in tables if is_c and not has_c_header(table, release)}
    ported = [row for table in tables if table.name in wanted for row in table.for_release(release) if row.is_ported()]
    if is_c:
        ported = [row for row in ported if not NOT_C.search(row.hip)]
        ported = [row for row in ported if not re.search("__half|bfloat16", row.cuda_form)]
    lines = [f"#include <{row.cuda}>" for row in ported if row.kind == "header" and row.cuda.endswith(".h")]
    for row in ported:
        for signature in row.signatures()[shapes]:
            if signature.is_c or not is_c:
                lines += calls(row, signature, is_c)
    return [line.replace("NAME(", f"call{number}(", 1) for number, line in enumerate(lines)]


def faults(lines: list[str], suffix: str, args: argparse.Namespace) -> list[str]:
    release, _, prefix = args.rocm.partition("=")
    with tempfile.TemporaryDirectory() as folder:
        name = f"calls.{suffix}"
        Path(folder, name).write_text("\n".join(lines) + "\n", encoding="utf-8")

        def errors(*command: str | Path) -> dict[int, str]:
            done = subprocess.run(command, cwd=folder, check=False, capture_output=True, text=True)
            found = {int(line): text for line, text in ERROR.findall(done.stderr)}
            if done.returncode and (not found or "fatal error" in done.stderr or IN_HEADER.search(done.stderr)):
                sys.exit(done.stderr)
            return found

        reported = errors(args.hipshift, "port", name, "-o", "out", "--quiet", "--rocm", release, *["--roc"] * args.roc)
        language = (
            ["-xc", "-D__HIP_PLATFORM_AMD__", f"-isystem{prefix}/include", *STRICT_C]
            if suffix == "c"
            else ["-xhip", "-std=c++17", "--cuda-host-only", f"--rocm-path={prefix}", "-D__AMDGCN_WAVEFRONT_SIZE=64"]
        )
        failed = errors(args.clang, *language, "-fsyntax-only", "-ferror-limit=0", f"out/{name}")
        ported = Path(folder, "out", name).read_text(encoding="utf-8").splitlines()

    def by_call(text: list[str], found: dict[int, str]) -> dict[str, str]:
        return {(re.findall(r"\bcall\d+", text[line - 1]) or [text[line - 1]])[0]: why for line, why in found.items()}

    written = {name: line for line in lines for name in re.findall(r"\bcall\d+", line)}
    said, seen = by_call(lines, reported), by_call(ported, failed)
    print(f"{len(written)} calls in a .{suffix} file: {len(written) - len(seen)} compile, {len(said)} are reported")
    return [f"not reported: {written.get(name, name)}\n  {seen[name]}" for name in seen if name not in said] + [
        f"compiles: {written.get(name, name)}\n  {said[name]}" for name in said if name not in seen
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rocm", required=True, metavar="RELEASE=PREFIX")
    parser.add_argument("--roc", action="store_true", help="prove the libraries that --roc changes")
    parser.add_argument("--hipshift", type=Path, default=Path(__file__).parents[1] / "build/bin/hipshift")
    parser.add_argument("--clang", default="clang-22")
    args = parser.parse_args()
    args.hipshift = args.hipshift.resolve()
    tables = [each for each in overlay.read_in_force() if each.name != "runtime"] if args.roc else rows.read_all()
    # A program holds CUDA's newest shapes or older ones, and never both. No row for --roc depends on that.
    programs = [slice(None)] if args.roc else [slice(1), slice(1, None)]
    found = [
        fault
        for suffix in ("cu", "c")
        for shapes in programs
        for fault in faults(source(tables, args.rocm.partition("=")[0], suffix == "c", shapes), suffix, args)
    ]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
