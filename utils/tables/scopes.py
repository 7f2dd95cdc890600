"""Rows for the C++ libraries, whose names stay as they are inside a namespace that changes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from .exceptions import Exceptions
from .headers import Headers, Kind
from .libraries import Scope
from .rows import Row
from .sources import Sources
from .spelling import IDENTIFIER

KINDS = {
    Kind.FUNCTION_DECL: "function",
    Kind.FUNCTION_TEMPLATE: "function",
    Kind.ENUM_CONSTANT_DECL: "enumerator",
    Kind.VAR_DECL: "enumerator",
    Kind.NAMESPACE: "namespace",
}
CLASSES = (Kind.STRUCT_DECL, Kind.CLASS_DECL)


def _is_inline(cursor: Any) -> bool:
    return cursor.kind == Kind.NAMESPACE and re.match(r"_|(CUB|THRUST|HIPCUB)_", cursor.spelling) is not None


def _members(parent: Any, path: Sequence[str]) -> Iterator[Any]:
    for cursor in parent.get_children():
        if _is_inline(cursor) or cursor.kind == Kind.LINKAGE_SPEC:
            if not re.fullmatch("_+[a-z_]{2,}", cursor.spelling):
                yield from _members(cursor, path)
        elif path:
            if cursor.kind == Kind.NAMESPACE and cursor.spelling == path[0]:
                yield from _members(cursor, path[1:])
        else:
            yield cursor
            if cursor.kind == Kind.ENUM_DECL and not cursor.is_scoped_enum():
                yield from cursor.get_children()


@cache
def _declared(headers: Headers, namespace: str) -> dict[str, tuple[str, str, frozenset[str]]]:
    """The kind, the file and the static functions of each name in the namespace."""
    found: dict[str, tuple[str, str, frozenset[str]]] = {}
    for cursor in _members(headers.outline().cursor, namespace.split("::")):
        if not cursor.kind.is_declaration() or not IDENTIFIER.fullmatch(cursor.spelling):
            continue
        functions = frozenset(
            member.spelling
            for member in (cursor.get_children() if cursor.kind in CLASSES else ())
            if member.kind in (Kind.CXX_METHOD, Kind.FUNCTION_TEMPLATE)
            and member.is_static_method()
            and member.access_specifier.name == "PUBLIC"
        )
        if cursor.spelling not in found or (cursor.is_definition() and cursor.kind != Kind.NAMESPACE):
            earlier = found.get(cursor.spelling, ("", "", frozenset()))[2]
            found[cursor.spelling] = (KINDS.get(cursor.kind, "type"), cursor.location.file.name, functions | earlier)
    return found


def _listed(scope: Scope, folders: Sequence[Path]) -> list[str]:
    """The public headers of the library, as an #include spells them."""
    paths = (path.relative_to(folder) for folder in folders for path in folder.glob(scope.folder) if path.is_file())
    return sorted({str(path) for path in paths if re.fullmatch(scope.headers, str(path))})


def _header_rows(scope: Scope, sources: Sources, exceptions: Exceptions, done: set[str]) -> Iterator[Row]:
    for name in _listed(scope, sources.cuda_folders()):
        if name in done:
            continue
        override = exceptions.override(name)
        choices = [name] if override.hip is None else override.hip.split("|")
        is_standard = "not-rocm" in override.traits.split()
        target = next((each for each in choices if each and (is_standard or sources.has_header(each))), "")
        yield Row(
            name, "header", target, traits="shared" if target == name else override.traits, advice=override.advice
        )


def _missing(headers: Headers, namespace: str, names: Sequence[str]) -> set[str]:
    lines = [
        f"namespace probe{index} {{ {'namespace n =' if name.endswith('::') else 'using'} "
        f"{namespace}::{name.rstrip(':')}; }}"
        for index, name in enumerate(names)
    ]
    return {names[index].rstrip(":") for index in headers.rejected(lines)}


def rows(scope: Scope, sources: Sources, exceptions: Exceptions, done: set[str]) -> list[Row]:
    """A name gets a row if ROCm lacks it or some of its functions, or if it needs a header of its own."""
    declared: dict[str, tuple[str, str, frozenset[str]]] = {}
    includes = scope.cuda_includes or _listed(scope, sources.cuda_folders())
    for headers in sources.cuda_headers(["cuda_runtime.h", *includes], device=True):
        for name, (kind, file, functions) in _declared(headers, scope.cuda).items():
            if re.fullmatch(scope.names, name):
                first = declared.get(name, (kind, file, frozenset()))
                declared[name] = (first[0], first[1], first[2] | functions)

    result = list(_header_rows(scope, sources, exceptions, done))
    ported = {row.cuda: row.hip for row in result}
    hip_includes = [*scope.hip_includes, *filter(None, (ported.get(each, each) for each in includes))]
    hip_includes = [each for each in dict.fromkeys(hip_includes) if each not in done]
    hip = sources.hip_headers(hip_includes)
    names = [name + "::" * (kind == "namespace") for name, (kind, _, _) in declared.items()]
    missing = _missing(hip, scope.hip, names)
    newer = missing - _missing(sources.hip_headers(hip_includes, "c++20"), scope.hip, names)
    members = [(name, each) for name, (_, _, all_) in declared.items() if name not in missing for each in sorted(all_)]
    lacking = hip.rejected(
        [
            f"struct probe{n} : {scope.hip}::{name} {{ using {scope.hip}::{name}::{each}; }};"
            for n, (name, each) in enumerate(members)
        ]
    )
    homes = _declared(hip, scope.hip) if scope.home_is_hips else declared

    for name, (kind, _, _) in declared.items():
        qualified = f"{scope.cuda}::{name}"
        if qualified in done:
            continue
        override = exceptions.override(qualified)
        derived = "" if name in missing - newer else f"{scope.hip}::{name}"
        row = Row(
            qualified,
            kind,
            derived if override.hip is None else override.hip,
            "",
            "",
            "",
            override.traits,
            override.advice,
        )
        if name in newer and override.hip is None:
            row.add_trait("c++20")
        if lacks := [each for index, (owner, each) in enumerate(members) if owner == name and index in lacking]:
            row.add_trait("lacks=" + ",".join(lacks))
        home = re.search(scope.home[0], homes[name][1]) if scope.home and name in homes else None
        header = home.expand(scope.home[1]) if home and row.hip == derived != "" else ""
        if header and (header in hip_includes or sources.has_header(header)):
            row.add_trait(f"needs={header}")
        if not row.traits and row.hip == f"{scope.hip}::{name}":
            row.traits = "shared"
        result.append(row)
    return result
