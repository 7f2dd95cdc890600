"""Turns the headers of both vendors, and the exceptions, into rows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .api import Api, Declaration
from .calls import Fit, try_calls
from .exceptions import Exceptions
from .headers import Headers
from .libraries import Library
from .pairing import TYPES, Pairing
from .rows import Row, Table

SUPPORT_HEADERS = Path(__file__).resolve().parents[2] / "lib" / "Headers"
GUARD = re.compile(
    r"^\s*#\s*(?:ifndef\s+|if\s*!\s*defined\s*\(?\s*)(\w+)\s*\)?.*\n\s*#\s*define\s+\1\s*$", re.MULTILINE
)
DEVICE_PASS = [
    "-D__CUDACC__",
    "-D__CUDA_ARCH__=1000",
    "-D__CUDACC_VER_MAJOR__=13",
    "-D__CUDACC_DEVICE_ATOMIC_BUILTINS__",
]


@dataclass(frozen=True)
class Sources:
    """Include folders of CUDA and prefixes of ROCm, newest first."""

    cuda: Sequence[Path]
    rocm: dict[str, Path]
    resource_dir: str

    def cuda_headers(self, library: Library) -> list[Headers]:
        return [
            Headers(
                library.cuda_includes,
                [
                    "-xc++",
                    f"-resource-dir={self.resource_dir}",
                    f"-I{folder}",
                    f"-I{folder / 'cccl'}",
                    *(DEVICE_PASS if library.device else []),
                ],
            )
            for folder in self.cuda
        ]

    def hip_headers(self, includes: Sequence[str], release: str = "") -> Headers:
        prefix = self.rocm[release or next(iter(self.rocm))]
        return Headers(
            includes,
            [
                "-xhip",
                "--cuda-host-only",
                "--offload-arch=gfx90a",
                f"--rocm-path={prefix}",
                f"-resource-dir={self.resource_dir}",
                f"-I{SUPPORT_HEADERS}",
                "-D__AMDGCN_WAVEFRONT_SIZE=64",
            ],
        )


def _merged(apis: Sequence[Api]) -> Api:
    """Every name that any release had, and every shape that each function had."""
    merged: Api = {}
    for api in apis:
        for name, each in api.items():
            known = merged.setdefault(name, replace(each, signatures=[]))
            known.signatures += [shape for shape in each.signatures if shape not in known.signatures]
    return merged


def _include_guard(header: Path) -> str:
    match = GUARD.search(header.read_text(errors="replace")) if header.is_file() else None
    return match[1] if match and "UNDEF" not in match[1] and "INTERNAL" not in match[1] else ""


def _cuda_form(each: Declaration) -> str:
    if each.kind == "function":
        return str(each.signatures[0]) if each.signatures else ""
    if each.kind == "enumerator":
        return f"{each.enum if each.enum.isidentifier() else 'int'} {each.value}"
    if each.kind == "macro":
        return "" if each.value is None else str(each.value)
    if each.keyword and not each.alias_of:
        return each.keyword
    if each.canonical == each.name:
        return each.underlying.split()[0]
    return each.alias_of or each.underlying


class Deriver:
    """Libraries are derived in order, as later ones use the types of earlier ones."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.pairs: dict[str, str] = {}
        self.cuda: Api = {}
        self.hip: Api = {}
        self.taken: set[str] = set()
        self.misfits: dict[str, Fit] = {}

    def table(self, library: Library) -> Table:
        exceptions = Exceptions(library.name)
        declared = _merged([headers.read() for headers in self.sources.cuda_headers(library)])
        names = [
            name
            for name, each in declared.items()
            if name not in self.taken
            and re.fullmatch(library.files, Path(each.file).name)
            and re.fullmatch(library.names, name)
        ]
        for name, kind in exceptions.added.items():
            if name not in names:
                declared[name] = Declaration(name, kind, "")
                names.append(name)
        self.cuda |= {name: declared[name] for name in names}
        releases = {
            release: self.sources.hip_headers(library.hip_includes, release).read() for release in self.sources.rocm
        }
        self.hip |= next(iter(releases.values()))

        verdicts = {name: exceptions.verdict(name) for name in names}
        exceptions.check_all_used()
        self.pairs |= {name: each.hip for name, each in verdicts.items() if each.hip is not None}
        self._pair(names, library)

        rows = [
            Row(
                name,
                self.cuda[name].kind,
                self.pairs.get(name, ""),
                cuda_form=_cuda_form(self.cuda[name]),
                traits=verdicts[name].traits,
                advice=verdicts[name].advice,
            )
            for name in names
        ]
        if library.device:  # what HIP has under the same name needs no row
            rows = [row for row in rows if row.traits or row.hip != row.cuda and (row.hip or row.cuda not in self.hip)]
        for row in rows:
            self._describe(row, releases)
        rows += self._guards(rows)
        self.taken |= {row.cuda for row in rows}
        return Table(library.name, library.title, rows)

    def _pair(self, names: list[str], library: Library) -> None:
        pairing = Pairing(self.cuda, self.hip, self.pairs)
        pairing.pair_types(names, library.stems)
        pairing.pair_constants(names, library.stems)
        pairing.pair_by_value([*self.cuda])
        if library.device:
            return
        choices = {
            name: [self.pairs[name]]
            if name in self.pairs
            else [each.name for each in pairing.candidates(self.cuda[name], library.stems)]
            for name in names
            if self.cuda[name].kind == "function" and self.pairs.get(name) != ""
        }
        fits = try_calls(
            [(name, target) for name, targets in choices.items() for target in targets],
            self.cuda,
            self.pairs,
            self.sources.hip_headers(library.hip_includes),
        )
        for name, targets in choices.items():
            if targets:
                self.pairs[name] = min(targets, key=lambda target: len(fits[name, target].misfits))
                if fits[name, self.pairs[name]].misfits:
                    self.misfits[name] = fits[name, self.pairs[name]]

    def finish(self, table: Table) -> None:
        """Takes in the pairs that a later library revealed."""
        for row in table.rows:
            if not row.hip and self.pairs.get(row.cuda):
                row.hip = self.pairs[row.cuda]
                self._describe(row, self.releases)

    def _describe(self, row: Row, releases: dict[str, Api]) -> None:
        self.releases = releases
        if not row.hip:
            return
        if row.kind == "header":
            having = [
                release
                for release, prefix in self.sources.rocm.items()
                if (prefix / "include" / row.hip).is_file() or row.trait("not-rocm") is not None
            ]
        else:
            having = [
                release for release, api in releases.items() if row.hip in api or row.trait("not-rocm") is not None
            ]
        if next(iter(releases)) not in having:
            raise SystemExit(f"'{row.cuda}' is mapped to '{row.hip}', which ROCm does not have")
        row.rocm = having[-1]
        cuda, hip = self.cuda[row.cuda], self.hip.get(row.hip)
        if hip is None:
            return
        if row.kind in TYPES:
            self._describe_type(row, cuda, hip)
        elif hip.value is not None:
            row.hip_form = str(hip.value)
        if fit := self.misfits.get(row.cuda):
            counts = {count for count in fit.misfits if row.trait(f"shape{count}") is None}
            for trait, chosen in (("misfit", counts - fit.fitting), ("mixed", counts & fit.fitting)):
                if chosen:
                    row.add_trait(f"{trait}={','.join(map(str, sorted(chosen)))}")

    @staticmethod
    def _describe_type(row: Row, cuda: Declaration, hip: Declaration) -> None:
        row.hip_form = hip.canonical
        if hip.keyword:
            row.add_trait(f"keyword={hip.keyword}")
        if hip.kind == "tag":
            row.add_trait("tag-only")
        if hip.alias_of:
            row.add_trait("macro-alias")
        lacking = sorted(
            name
            for name in cuda.members - hip.members
            if "reserved" not in name.lower() and not name.startswith(("pad", "_"))
        )
        if lacking and hip.members:  # libclang shows no members of a template's instance
            row.add_trait("lacks=" + ",".join(lacking))

    def _guards(self, rows: list[Row]) -> list[Row]:
        """Code tests a toolkit header's include guard to learn whether that header was included."""
        guards: dict[str, Row] = {}
        include = next(iter(self.sources.rocm.values())) / "include"
        for row in (row for row in rows if row.kind == "header"):
            guard = next(filter(None, (_include_guard(folder / row.cuda) for folder in self.sources.cuda)), "")
            if guard and guard not in self.taken and all(guard != other.cuda for other in rows):
                target = _include_guard(include / row.hip) if row.hip else ""
                guards.setdefault(guard, Row(guard, "guard", target, row.rocm if target else "", traits="include"))
        return list(guards.values())
