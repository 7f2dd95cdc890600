"""Turns the usual tables, which hold what CUDA's headers declare, and the headers of one ROCm release into rows."""

from __future__ import annotations

import re
from dataclasses import replace

from ..api import Signature
from ..derive import include_guard
from ..exceptions import Exceptions
from ..libraries import RUNTIME
from ..pairing import TYPES, family, key
from ..rows import Row, Table
from ..sources import Sources
from ..spelling import ported
from . import fitting
from .libraries import LIBRARIES, Library

# What a name means in CUDA, and so holds for any target.
INHERITED = re.compile(r"(legacy|lacks|random|include|level|drop|with|as-argument)\b")


def _enum_of(row: Row) -> str:
    return row.cuda_form.partition(" ")[0] if row.kind == "enumerator" else ""


def _enum_named_by(row: Row, usual: dict[str, Row]) -> str:
    """The enum behind a type, as its constants' rows spell it."""
    target = row.cuda_form.removeprefix("enum ")
    return _enum_named_by(usual[target], usual) if target in usual and target != row.cuda else row.cuda


class Deriver:
    """Libraries are derived in order, as later ones use the types of earlier ones."""

    def __init__(self, sources: Sources, usual: list[Table], release: str, is_newest: bool) -> None:
        self.sources = sources
        self.is_newest = is_newest  # an exception may name what only the newest release has
        self.tables = {table.name: table.for_release(release) for table in usual}
        self.usual = {row.cuda: row for rows in self.tables.values() for row in rows}
        self.pairs = {row.cuda: row.hip for row in self.usual.values() if row.kind in TYPES}
        self.headers = sources.hip_headers([*RUNTIME, *(name for each in LIBRARIES for name in each.includes)])
        self.api = self.headers.read()
        self.by_key = {(family(each.kind), key(each.name, each.kind)): each for each in self.api.values()}
        self.refusals: dict[str, str] = {}

    def table(self, library: Library) -> Table:
        exceptions = Exceptions(f"roc/{library.name}")
        # A type that HIP's library spells as CUDA's does has no usual row.
        shared = [Row(name, kind, name, cuda_form=f"struct {name[:-2]} *") for name, kind in exceptions.added.items()]
        self.usual |= {row.cuda: row for row in shared}
        rows = [
            self._paired(row, library, exceptions)
            for row in self.tables[library.name] + shared
            if re.fullmatch(library.names, row.cuda)
        ]
        exceptions.check_all_used()
        self.pairs |= {row.cuda: row.hip or self._adapter(row) for row in rows if row.kind in TYPES}
        self._port_headers(rows)
        self._check_constants(rows)
        self._fit_calls([row for row in rows if row.kind == "function" and row.is_ported()])
        return Table(library.name, library.title, [self._described(row, rows, library) for row in rows])

    @staticmethod
    def _adapter(row: Row) -> str:
        adapter = row.trait("adapter")
        return f"hipshift::{adapter.partition(':')[2]}" if adapter else ""

    def _find(self, spelling: str, kind: str) -> str:
        if kind == "header":
            return spelling * self.sources.has_header(spelling)
        found = (
            self.api.get(spelling),
            self.api.get(spelling.lower()),
            self.by_key.get((family(kind), key(spelling, kind))),
        )
        return next((each.name for each in found if each and family(each.kind) == family(kind)), "")

    def _paired(self, usual: Row, library: Library, exceptions: Exceptions) -> Row:
        override = exceptions.override(usual.cuda)
        row = replace(usual, rocm="")
        if "usual" in override.traits.split():
            override.traits = override.traits.replace("usual", "")
        elif not library.is_layered and usual.trait("level") is None:
            row = Row(usual.cuda, usual.kind, cuda_form=usual.cuda_form)
            row.traits = " ".join(filter(INHERITED.match, usual.traits.split()))
            if override.hip is None and usual.kind not in ("header", "guard", "macro"):
                spelling = library.spelling(usual.cuda)
                row.hip = self._find(spelling, usual.kind) if spelling != usual.cuda else ""
        if override.hip is not None:
            found = (self._find(each, usual.kind) for each in override.hip.split("|") if each)
            row.hip = next(filter(None, found), "")
            if override.hip and not row.hip and self.is_newest:
                raise SystemExit(f"'{usual.cuda}' is mapped to '{override.hip}', which ROCm does not have")
            if library.is_layered:
                row.traits = ""
        # A constant that the release lacks cannot stand in for a conversion.
        for word in override.traits.split():
            if not re.fullmatch(r"\w+[A-Z]\w+=\w+", word) or word.partition("=")[2] in self.api:
                row.add_trait(word)
        row.advice = override.advice or row.advice
        return row

    def _port_headers(self, rows: list[Row]) -> None:
        """A guard, or a version that is only tested, stands for the header that defines it."""
        guards: dict[str, str] = {}
        for row in [row for row in rows if row.kind == "header" and row.hip]:
            if usual := self.usual[row.cuda].hip:
                guards[include_guard(self.sources.rocm / "include" / usual)] = include_guard(
                    self.sources.rocm / "include" / row.hip
                )
            is_for_device = re.search("_kernel|mtgp", row.hip)  # CUDA's is not C either
            if not is_for_device and not self._is_c(row.hip):
                row.add_trait("cxx-only")
        for row in rows:
            if row.trait("include") is not None or row.trait("level"):
                row.hip = guards.get(self.usual[row.cuda].hip, "")

    def _is_c(self, header: str) -> bool:
        unit = self.sources.hip_headers([header], "c17").parse()
        return all(each.severity < each.Error for each in unit.diagnostics)

    def _check_constants(self, rows: list[Row]) -> None:
        """A constant must belong to the enum that its own became."""
        for row in rows:
            enum = self.api.get(self.pairs.get(_enum_of(row), ""))
            if row.hip and enum and self.api[row.hip].enum != enum.canonical:
                raise SystemExit(f"'{row.cuda}' becomes '{row.hip}', which is not a '{enum.name}'")

    def _signatures(self, row: Row) -> list[Signature]:
        """With the names of their parameters, which HIP's function has in CUDA's order."""
        known = self.api[hip].signatures if (hip := self.usual[row.cuda].hip) else []
        legacy = row.trait("legacy") or ""
        if not row.cuda_form and known:  # no toolkit at hand has it any more
            back = {each.hip: each.cuda for each in self.usual.values() if each.kind == "type" and each.hip}
            shape = known[0]
            parameters = tuple(ported(each, back) for each in shape.parameters)
            row.cuda_form = str(replace(shape, result=ported(shape.result, back), parameters=parameters))
        names = {len(each.parameters): each.names for each in known}
        return [
            replace(each, names=names.get(len(each.parameters), ()))
            for each in row.signatures()
            if str(len(each.parameters)) not in legacy.split(",")
            and all(self.pairs.get(name, name) for name in re.findall(r"\w+", str(each)) if not each.is_c)
        ]

    def _fit(self, row: Row, ours: Signature) -> None:
        """Adds what the newest shape's arguments need."""
        count = len(ours.parameters)
        shape = re.sub(r"@(-\d+)", lambda at: f"@{count + 1 + int(at[1])}", row.trait("add") or "")
        row.traits = re.sub(r"\badd=\S+", f"shape{count}={shape}", row.traits)
        theirs = [each for each in self.api[row.hip].signatures if each.is_c]
        if not theirs:  # overloads and templates for the device
            return
        found = fitting.fit(ours, theirs[0], shape, self.pairs)
        if fault := found.fault or fitting.crossing(ours, theirs[0], shape):
            self._refuse(row, fault)
            return
        row.add_trait(" ".join(found.traits))
        if re.search(r"\b((cast|convert|wrap|shape)\d+|result)=", row.traits):
            row.add_trait(f"fitted={count}")

    def _refuse(self, row: Row, fault: str) -> None:
        if row.trait("adapter"):
            raise SystemExit(f"the adapter for '{row.cuda}' does not fit: {fault}")
        self.refusals[row.cuda] = f"{row.hip}: {fault}"
        row.hip, row.traits, row.advice = "", " ".join(filter(INHERITED.match, row.traits.split())), ""

    def _fit_calls(self, rows: list[Row]) -> None:
        shapes = {row.cuda: self._signatures(row) for row in rows}
        for row in rows:
            if not shapes[row.cuda] and not row.trait("adapter"):
                self._refuse(row, "no declaration of CUDA's is at hand")
            elif row.hip:
                self._fit(row, shapes[row.cuda][0])
        probes = [(row, each) for row in rows if row.is_ported() for each in shapes[row.cuda]]
        errors = self.headers.rejected(
            [
                fitting.probe(f"probe{index}", each, row.hip or self._adapter(row), row.traits.split(), self.pairs)
                for index, (row, each) in enumerate(probes)
            ]
        )
        for index, fault in errors.items():
            row, each = probes[index]
            if not row.is_ported():
                continue
            if len(each.parameters) == len(shapes[row.cuda][0].parameters) or not row.hip:
                self._refuse(row, fault)
            else:
                row.add_trait(f"bad-arity={len(each.parameters)}")

    def _described(self, row: Row, rows: list[Row], library: Library) -> Row:
        usual, target = self.usual[row.cuda], self.api.get(row.hip)
        if not row.is_ported():
            if not usual.is_ported():
                return replace(usual, rocm="")
            route = f"port without --roc to get '{usual.hip}'" if usual.hip else "port without --roc, which adapts it"
            traits = "include" if row.kind == "guard" else "hip-only"
            traits += f" unless={header}" if (header := row.trait("unless")) else ""
            advice = f"{row.advice or f'{library.target} has no such name or call'}; {route}"
            return Row(row.cuda, row.kind, cuda_form=usual.cuda_form, traits=traits, advice=advice)
        if target is None or row.hip_form or row.kind == "guard" or row.trait("level"):
            return row
        if row.kind in TYPES:
            if row.cuda_form == "struct" and target.canonical.endswith("*"):
                raise SystemExit(f"'{row.cuda}' is a struct, and '{row.hip}' is a pointer")
            row.hip_form = target.canonical
            row.add_trait(f"keyword={target.keyword}" * bool(target.keyword))
            row.add_trait("tag-only" * (target.kind == "tag"))
            enum = _enum_named_by(row, self.usual)
            if any(
                _enum_of(each) == enum and each.hip and str(self.api[each.hip].value) != each.cuda_form.split()[1]
                for each in rows
            ):
                row.add_trait(f"renumbered={enum}")
        elif target.value is not None:
            row.hip_form = str(target.value)
        return row
