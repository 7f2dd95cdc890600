"""Joins the tables of several ROCm releases into one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from .rows import Row, Table, version


def joined(tables: Mapping[str, Table]) -> Table:
    """A name gets a row at each release where what it becomes changes. One that every
    release shares with CUDA needs none."""
    releases = sorted(tables, key=version)
    by_name = {release: {row.cuda: row for row in table.rows} for release, table in tables.items()}
    rows: list[Row] = []
    for name in dict.fromkeys(name for release in releases for name in by_name[release]):
        found = [by_name[release].get(name) for release in releases]
        known = next(filter(None, found))
        if all(row and row.trait("shared") is not None for row in found):
            continue
        history: list[Row] = []
        for release, row in zip(releases, found):
            row = row or Row(name, known.kind)
            row = replace(row, traits=row.traits.removeprefix("shared"))
            if not history or replace(history[-1], rocm="") != row:
                history.append(replace(row, rocm=release))
        if not history[0].is_ported():
            # The oldest row that has a counterpart tells that earlier releases lack it.
            history = history[1:] if history[-1].is_ported() else [replace(history[-1], rocm="")]
        rows += history
    newest = tables[releases[-1]]
    return Table(newest.name, newest.title, rows)
