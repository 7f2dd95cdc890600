#!/usr/bin/env python3
"""Turns data files into C++ constants at build time: embed.py FORM OUTPUT INPUT..."""

import sys
from pathlib import Path

from tables import rows


def literal(text: str) -> str:
    """Octal escapes, as they end after three digits and cannot form a trigraph."""
    plain = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\?' else f"\\{byte:03o}" for byte in text.encode())
    return f'"{"".join(plain)}"'


def string_ref(text: str) -> str:
    """With its length, as compilers limit the steps that they will spend on counting."""
    return f"{{{literal(text)}, {len(text.encode())}}}"


def files(inputs: list[Path]) -> str:
    """One {name, text} initialiser a file."""
    return "".join(f"{{{string_ref(path.name)}, {string_ref(path.read_text(encoding='utf-8'))}}},\n" for path in inputs)


def records(inputs: list[Path]) -> str:
    """One initialiser a line of a four-column file."""
    return "".join(f"{{{', '.join(map(string_ref, cells))}}},\n" for path in inputs for cells in rows.records(path, 4))


def fnv1a(text: str) -> int:
    value = 2166136261
    for byte in text.encode():
        value = (value ^ byte) * 16777619 % 2**32
    return value


def mapping(row: rows.Row, title: str) -> str:
    """Of a function's shapes the parser needs only one, as plain C++."""
    form = next((f"{each.result} ({', '.join(each.parameters)})" for each in row.signatures()), row.cuda_form)
    cells = (row.hip, row.rocm, form, row.hip_form, row.traits, row.advice, title)
    return f"{{{string_ref(row.cuda)}, NameKind::{row.kind.title()}, {', '.join(map(string_ref, cells))}}},\n"


def tables(inputs: list[Path]) -> str:
    """The newest release's rows, and an open-addressed hash index that holds row numbers plus one."""
    entries = [(row, table.title) for table in map(rows.read, inputs) for row in table.for_release(rows.RELEASES[0])]
    slots = [0] * (1 << (3 * len(entries)).bit_length())
    for number, (row, _) in enumerate(entries, 1):
        slot = fnv1a(row.cuda) % len(slots)
        while slots[slot]:
            if entries[slots[slot] - 1][0].cuda == row.cuda:
                raise SystemExit(f"'{row.cuda}' is in two tables")
            slot = (slot + 1) % len(slots)
        slots[slot] = number
    return (
        f"constexpr Mapping Rows[] = {{\n{''.join(mapping(*entry) for entry in entries)}}};\n"
        f"constexpr uint16_t Slots[] = {{{','.join(map(str, slots))}}};\n"
    )


def older(inputs: list[Path]) -> str:
    """The releases, and the rows that a newer one has replaced."""
    lines = []
    for table in map(rows.read, inputs):
        newest = {id(row) for row in table.for_release(rows.RELEASES[0])}
        lines += [mapping(row, table.title) for row in table.rows if id(row) not in newest]
    return (
        f"constexpr StringRef Releases[] = {{{', '.join(map(string_ref, rows.RELEASES))}}};\n"
        f"constexpr Mapping OlderRows[] = {{\n{''.join(lines)}}};\n"
    )


def main() -> None:
    form, output, *inputs = sys.argv[1:]
    convert = {"files": files, "records": records, "tables": tables, "older": older}[form]
    Path(output).write_text(convert(sorted(map(Path, inputs))), encoding="ascii")


if __name__ == "__main__":
    main()
