"""lib/Mappings/Roc/ holds only the rows that differ, and leaves out a `cuda_form` that does not."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from .. import rows

FOLDER = rows.TABLES / "Roc"


def read_changes() -> list[rows.Table]:
    forms = {row.cuda: row.cuda_form for table in rows.read_all() for row in table.rows}
    return [
        replace(table, rows=[replace(row, cuda_form=row.cuda_form or forms[row.cuda]) for row in table.rows])
        for table in rows.read_all(FOLDER)
    ]


def read_in_force() -> list[rows.Table]:
    """The tables that --roc changes, whole."""
    tables = []
    for changes in read_changes():
        changed = {row.cuda for row in changes.rows}
        kept = [row for row in rows.read(rows.TABLES / f"{changes.name}.tsv").rows if row.cuda not in changed]
        tables.append(replace(changes, rows=kept + changes.rows))
    return tables


def write(changes: rows.Table, usual: rows.Table, folder: Path) -> None:
    newest = {row.cuda: replace(row, rocm="") for row in usual.for_release(rows.RELEASES[0])}
    kept = {row.cuda for row in changes.rows if replace(row, rocm="") != newest.get(row.cuda)}
    short = [
        replace(row, cuda_form="") if row.cuda in newest and row.cuda_form == newest[row.cuda].cuda_form else row
        for row in changes.rows
        if row.cuda in kept
    ]
    rows.write(replace(changes, rows=short), folder)
