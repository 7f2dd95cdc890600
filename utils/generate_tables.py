#!/usr/bin/python3
"""Derives lib/Mappings/*.tsv from the real CUDA and ROCm headers.

It needs Clang's Python bindings (python3-clang-22) and the OpenGL headers (libgl-dev):

  utils/generate_tables.py --cuda CUDA_13/include --cuda CUDA_12/include --rocm 7.2=PREFIX --rocm 6.4=PREFIX
"""

import argparse
import subprocess
from pathlib import Path

from tables import rows
from tables.derive import Deriver, Sources
from tables.libraries import LIBRARIES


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
        help="a ROCm release and where it is; repeat it, newest first",
    )
    parser.add_argument("--clang", default="clang-22", help="the compiler whose builtin headers are used")
    parser.add_argument("--misfits", action="store_true", help="say why each call that does not fit is rejected")
    parser.add_argument("-o", dest="output", type=Path, default=rows.TABLES, metavar="DIR")
    args = parser.parse_args()

    resource_dir = subprocess.check_output([args.clang, "-print-resource-dir"], text=True).strip()
    rocm = {release: Path(prefix) for release, _, prefix in (each.partition("=") for each in args.rocm)}
    deriver = Deriver(Sources(args.cuda, rocm, resource_dir))
    tables = [deriver.table(library) for library in LIBRARIES]
    for table in tables:
        deriver.finish(table)
        rows.write(table, args.output)
        print(f"{table.name}: {sum(bool(row.hip) for row in table.rows)} of {len(table.rows)} names have a counterpart")
    for name, fit in deriver.misfits.items() if args.misfits else ():
        for count, reason in sorted(fit.misfits.items()):
            print(f"{name} -> {deriver.pairs[name]}, {count} arguments: {reason}")


if __name__ == "__main__":
    main()
