"""The enums, constants and types that HIP lacks, and the support headers that declare them.

The generator marks the rows that can be declared, and the build writes the headers from them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from .api import Api
from .libraries import LIBRARIES
from .rows import RELEASES, Row, Table

PREFIX = "hipshift_"
TABLES = (
    "runtime",
    "driver",
    "blas",
    "blaslt",
    "fft",
    "rand",
    "sparse",
    "solver",
    "rtc",
    "nccl",
    "nvtx",
    "dnn",
    "nvml",
)
STANDARD = re.compile(r"void|char|short|int|long|unsigned|float|double|const|size_t|u?int\d+_t")
VERSION = re.compile(r"\w*(_VER_\w+|VERSION\w*|_MAJOR|_MINOR|_PATCH\w*)")
STATUS = re.compile(r"error|status|result", re.IGNORECASE)
NAME = re.compile(r"(?:(struct|union|enum) )?([A-Za-z_]\w*)")
TAGS = ("struct", "union", "enum")


def header_of(table: Table) -> str:
    return f"declared_{table.name}.h"


def _spare_value(wanted: int, taken: set[int], end: int, is_flag: bool) -> int | None:
    """CUDA's value if HIP's enum does not use it and reaches it, else the highest such, else one beyond its end."""
    within = [wanted] * (wanted < end) + list(range(end - 1, max(end - 4096, 0), -1))
    choices = [wanted] if is_flag else [*within, wanted, *range(end + 1000, end + 2000)]
    return next((value for value in choices if value >= 0 and value not in taken), None)


def mark(tables: Sequence[Table], cuda: Api, hip: Api) -> None:
    """Gives the trait `declared`, and what its declaration needs, to each row that can have one."""
    by_name = {row.cuda: row for table in tables for row in table.rows}
    taken: dict[str, set[int]] = {}
    for each in hip.values():
        if each.enum and each.value is not None:
            taken.setdefault(each.enum, set()).add(each.value)
    # C++ gives an enum the values that fit the bits of its largest constant.
    ends = {enum: 1 << max(values).bit_length() for enum, values in taken.items()}
    given: dict[tuple[str, int], int | None] = {}
    # HIP's function lacks the overload for such a type, so the type's own finding must stay.
    overloads = (each for row in by_name.values() if row.is_ported() for each in row.signatures() if not each.is_c)
    in_overloads = {word for each in overloads for word in re.findall(r"\w+", str(each))}

    def can_declare(row: Row) -> bool:
        if row.cuda in in_overloads:
            return False
        if row.kind in ("macro", "enumerator"):
            return bool(row.cuda_form) and not VERSION.fullmatch(row.cuda)
        if row.kind not in ("type", "tag") or not re.fullmatch(r"[\w *]+(\(\*\)\([^()]*\))?", row.cuda_form):
            return False
        return row.cuda_form in TAGS or all(
            bool(other.hip) or (not other.is_ported() and other is not row and can_declare(other))
            if (other := by_name.get(name))
            else bool(keyword == "struct" or STANDARD.fullmatch(name))
            for keyword, name in NAME.findall(row.cuda_form)
        )

    for row in (row for table in tables if table.name in TABLES for row in table.rows):
        if row.is_ported() or row.trait("shared") is not None or not can_declare(row):
            continue
        ours = cuda[row.cuda]
        owner = by_name.get(ours.enum)
        theirs = hip.get(owner.hip) if owner else None
        if theirs and theirs.canonical in taken and ours.value is not None:
            # Constants that share a value in CUDA share one here.
            values, key = taken[theirs.canonical], (theirs.canonical, ours.value)
            if key not in given:
                given[key] = _spare_value(ours.value, values, ends[theirs.canonical], "flag" in ours.enum.lower())
            if (value := given[key]) is None:
                continue
            values.add(value)
            row.add_trait(f"value={value}" + " out-of-range" * (value >= ends[theirs.canonical]))
        if STATUS.search(ours.enum):
            row.add_trait("harmless")
        if ours.layout:
            row.add_trait(f"size={ours.layout[0]} align={ours.layout[1]}")
        if ours.members:
            row.add_trait("lacks=" + ",".join(sorted(filter(str.isidentifier, ours.members))))
        row.add_trait("declared")


class _Header:
    """One table's declarations, with each type after those that it names."""

    def __init__(self, table: Table, homes: Mapping[str, tuple[Row, Table]]) -> None:
        self.table, self.homes = table, homes
        self.rows = table.for_release(RELEASES[0])
        self.declared = [row for row in self.rows if row.trait("declared") is not None]
        self.includes: dict[str, None] = {}
        self.lines: list[str] = []
        self.done: set[str] = set()
        for row in self.declared:
            self._declare(row)

    def _declare(self, row: Row) -> None:
        if row.cuda in self.done:
            return
        self.done.add(row.cuda)
        name = PREFIX + row.cuda
        if row.kind in ("macro", "enumerator"):
            self.lines.append(f"#define {name} {self._constant(row)}")
        elif row.cuda_form == "enum":
            self._enum(row)
        elif row.cuda_form in TAGS:
            size, align = row.trait("size"), row.trait("align")
            body = f" {{ unsigned char bytes[{size}] __attribute__((aligned({align}))); }}" if size else ""
            self.lines.append(f"typedef {row.cuda_form} {name}{body} {name};")
        else:
            form = NAME.sub(lambda word: self._spelling(word[1], word[2]), row.cuda_form)
            self.lines.append(f"typedef {form.replace('(*)', f'(*{name})') if '(' in form else f'{form} {name}'};")

    def _constant(self, row: Row) -> str:
        enum, _, number = row.cuda_form.rpartition(" ")
        if value := row.trait("value"):
            owner = self.homes[enum][0]
            return f"(({'enum ' * (owner.trait('tag-only') is not None)}{owner.hip}){value})"
        return f"({number})" if int(number) < 0 else number

    def _enum(self, row: Row) -> None:
        name = PREFIX + row.cuda
        constants = [
            each for each in self.rows if each.kind == "enumerator" and each.cuda_form.startswith(f"{row.cuda} ")
        ]
        if not constants or any(each.trait("declared") is None for each in constants):
            self.lines.append(f"typedef int {name};")  # it must take the constants that HIP has
            return
        constants.sort(key=lambda each: int(each.cuda_form.split()[1]))
        self.done |= {each.cuda for each in constants}
        self.lines.append(f"typedef enum {name} {{")
        self.lines += [f"  {PREFIX}{each.cuda} = {each.cuda_form.split()[1]}," for each in constants]
        self.lines.append(f"}} {name};")

    def _spelling(self, keyword: str | None, name: str) -> str:
        if name not in self.homes:
            return f"{keyword} {PREFIX}{name}" if keyword else name
        row, table = self.homes[name]
        if row.hip:
            library = next(each for each in LIBRARIES if each.name == table.name)
            own = (each for each in library.hip_includes if not each.startswith("hip/"))
            self.includes[f"<{next(own, 'hip/hip_runtime_api.h')}>"] = None
            return f"{row.trait('keyword')} {row.hip}" if row.trait("tag-only") is not None else row.hip
        if table is self.table:
            self._declare(row)
        else:
            self.includes[f'"{header_of(table)}"'] = None
        return PREFIX + name

    def text(self) -> str:
        guard = f"HIPSHIFT_DECLARED_{self.table.name.upper()}_H"
        lines = [
            f"/* {self.table.title}: the enums, constants and types that HIP lacks, for code that only names them.",
            " * A struct has CUDA's size and none of its members. */",
            f"#ifndef {guard}\n#define {guard}\n",
            "#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)",
            *(f"#define {PREFIX}{row.cuda} {row.cuda}" for row in self.declared),
            "#else\n#include <stddef.h>\n#include <stdint.h>",
            *(f"#include {each}" for each in self.includes),
            "",
            *self.lines,
            "#endif\n\n#endif\n",
        ]
        return "\n".join(lines)


def headers(tables: Sequence[Table]) -> Iterator[tuple[str, str]]:
    """The name and the text of each table's header."""
    homes = {row.cuda: (row, table) for table in tables for row in table.for_release(RELEASES[0])}
    for table in tables:
        if (header := _Header(table, homes)).declared:
            yield header_of(table), header.text()
