#!/usr/bin/env python3
"""Counts how many of the names that `hipify-perl -roc` sends to a roc library or to MIOpen have a port with --roc.

utils/compare_roc.py PATH/hipify-perl [--missing]
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

from tables import rows
from tables.roc import overlay

DIRECT = re.compile("_?roc|miopen", re.IGNORECASE)


def renamed(tool: Path, names: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "names.cu")
        source.write_text("".join(f"{name}\n" for name in names), encoding="utf-8")
        done = subprocess.run(["perl", tool, "-roc", "-quiet-warnings", source], check=True, capture_output=True)
    return done.stdout.decode().splitlines()[-len(names) :]  # it may put an include first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tool", type=Path, metavar="HIPIFY_PERL")
    parser.add_argument("--missing", action="store_true", help="list the names that have no port")
    args = parser.parse_args()
    tables = [each for each in overlay.read_in_force() if each.name not in ("runtime", "blaslt")]
    for table in [*tables, rows.read(rows.TABLES / "dnn.tsv")]:
        named = [row for row in table.for_release(rows.RELEASES[0]) if row.kind != "header"]
        theirs = renamed(args.tool, [row.cuda for row in named])
        shared = [row for row, name in zip(named, theirs) if DIRECT.match(name)]
        missing = [row.cuda for row in shared if not row.is_ported()]
        more = sum(
            row.is_ported() and row.kind != "guard" and not DIRECT.match(name) for row, name in zip(named, theirs)
        )
        print(f"{table.title}: {len(shared) - len(missing)} of {len(shared)}, and {more} more")
        if args.missing:
            print(" ", *missing)


if __name__ == "__main__":
    main()
