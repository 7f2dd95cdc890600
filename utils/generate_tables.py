#!/usr/bin/python3
"""Derives lib/Mappings/*.tsv from the real CUDA and ROCm headers.

It needs Clang's Python bindings (python3-clang-22) and the OpenGL headers (libgl-dev):

  utils/generate_tables.py --cuda CUDA_13/include --cuda CUDA_12/include --cuda CUDA_11/include \\
      --rocm 7.2=PREFIX --rocm 6.4=PREFIX
"""

import argparse
import subprocess
from pathlib import Path

from tables import rows
from tables.derive import Deriver
from tables.libraries import LIBRARIES
from tables.releases import joined
from tables.sources import Sources


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--cuda",
        type=Path,
        action="append",
        required=True,
        metavar="DIR",
        help="a toolkit's include folder; repeat it, newest first",
    )
    parser.add_argument(
        "--rocm",
        action="append",
        required=True,
        metavar="RELEASE=PREFIX",
        help="a ROCm release and where it is; repeat it",
    )
    parser.add_argument("--clang", default="clang-22", help="the compiler whose builtin headers are used")
    parser.add_argument("--rejections", action="store_true", help="say why each call that does not fit is rejected")
    parser.add_argument("-o", dest="output", type=Path, default=rows.TABLES, metavar="DIR")
    args = parser.parse_args()

    resource_dir = subprocess.check_output([args.clang, "-print-resource-dir"], text=True).strip()
    prefixes = {release: Path(prefix) for release, _, prefix in (each.partition("=") for each in args.rocm)}
    if set(prefixes) != set(rows.RELEASES):
        parser.error(f"--rocm is needed for each of {', '.join(rows.RELEASES)}")
    tables: dict[str, list[rows.Table]] = {}
    for release, prefix in prefixes.items():
        deriver = Deriver(Sources(args.cuda, prefix, resource_dir), is_newest=release == rows.RELEASES[0])
        tables[release] = [deriver.table(library) for library in LIBRARIES]
        for table in tables[release]:
            deriver.finish(table)
        for name, call in deriver.calls.items() if args.rejections else ():
            for count, reason in sorted(call.rejected.items()):
                print(f"{release}: {name} -> {call.hip.name}, {count} arguments: {reason}")
    for versions in zip(*tables.values()):
        rows.write(joined(dict(zip(tables, versions))), args.output)


if __name__ == "__main__":
    main()
