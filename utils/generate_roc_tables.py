#!/usr/bin/python3
"""Derives lib/Mappings/Roc/*.tsv, the rows for --roc, from the usual tables and the real ROCm headers.

The usual tables hold CUDA's declarations, so this needs no toolkit. Run it after generate_tables.py:

  utils/generate_roc_tables.py --rocm 7.2=PREFIX --rocm 6.4=PREFIX
"""

import argparse
import subprocess
from pathlib import Path

from tables import rows
from tables.releases import joined
from tables.roc import overlay
from tables.roc.derive import Deriver
from tables.roc.libraries import LIBRARIES
from tables.sources import Sources


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--rocm",
        action="append",
        required=True,
        metavar="RELEASE=PREFIX",
        help="a ROCm release and where it is; repeat it",
    )
    parser.add_argument("--clang", default="clang-22", help="the compiler whose builtin headers are used")
    parser.add_argument(
        "--rejections", action="store_true", help="say why each candidate that does not fit is rejected"
    )
    args = parser.parse_args()

    resource_dir = subprocess.check_output([args.clang, "-print-resource-dir"], text=True).strip()
    prefixes = {release: Path(prefix) for release, _, prefix in (each.partition("=") for each in args.rocm)}
    if set(prefixes) != set(rows.RELEASES):
        parser.error(f"--rocm is needed for each of {', '.join(rows.RELEASES)}")
    usual = {table.name: table for table in rows.read_all()}
    tables: dict[str, list[rows.Table]] = {}
    for release, prefix in prefixes.items():
        deriver = Deriver(Sources([], prefix, resource_dir), [*usual.values()], release, release == rows.RELEASES[0])
        tables[release] = [deriver.table(library) for library in LIBRARIES]
        for name, reason in deriver.refusals.items() if args.rejections else ():
            print(f"{release}: {name} -> {reason}")
    for versions in zip(*tables.values()):
        changes = joined(dict(zip(tables, versions)))
        overlay.write(changes, usual[changes.name])


if __name__ == "__main__":
    main()
