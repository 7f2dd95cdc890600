"""Finds the HIP counterpart of each type and constant, from stems, identities and values."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from .api import Api, Declaration

Stems = Sequence[tuple[str, str]]
TYPES = ("type", "tag")
CONSTANTS = ("enumerator", "macro")


def spellings(name: str, stems: Stems) -> list[str]:
    """The names that HIP would give `name`, likeliest first."""
    return [re.sub(f"^{pattern}", replacement, name) for pattern, replacement in stems if re.match(pattern, name)]


def key(name: str, kind: str) -> str:
    if kind in TYPES:
        name = re.sub(r"(_(t|st|enum|union|e|v\d))+$", "", name)
    return name.replace("_", "").lower()


def family(kind: str) -> str:
    return "type" if kind in TYPES else "constant" if kind in CONSTANTS else kind


def _is_named_type(canonical: str, api: Api) -> bool:
    return canonical.removeprefix("const ").removesuffix(" *") in api


class Pairing:
    """`pairs` grows as each kind of evidence is tried; an entry of "" means no counterpart."""

    def __init__(self, cuda: Api, hip: Api, pairs: dict[str, str]) -> None:
        self.cuda, self.hip, self.pairs = cuda, hip, pairs
        self.by_key: dict[tuple[str, str], list[Declaration]] = defaultdict(list)
        for each in hip.values():
            self.by_key[family(each.kind), key(each.name, each.kind)].append(each)

    def candidates(self, each: Declaration, stems: Stems) -> list[Declaration]:
        found: list[Declaration] = []
        for spelling in spellings(each.name, stems):
            same = self.by_key[family(each.kind), key(spelling, each.kind)]
            found += sorted(same, key=lambda other: (other.name != spelling, other.kind != each.kind, other.name))
        return found

    def _open(self, names: Iterable[str], kinds: Sequence[str]) -> list[Declaration]:
        return [self.cuda[name] for name in names if name not in self.pairs and self.cuda[name].kind in kinds]

    def pair_types(self, names: Sequence[str], stems: Stems) -> None:
        by_exception = {name: target for name, target in self.pairs.items() if name in names}
        for each in self._open(names, TYPES):
            if self._twin(each, by_exception):
                continue
            for other in self.candidates(each, stems):
                handle_differs = each.canonical.endswith("*") != other.canonical.endswith("*")
                if not (handle_differs and _is_named_type(each.canonical, self.cuda)):
                    self.pairs[each.name] = other.name
                    break
        # A typedef, its versioned twin and the tag behind them all go the same way.
        for each in self._open(names, TYPES):
            if twin := self._twin(each, self.pairs):
                self.pairs[each.name] = twin

    def _twin(self, each: Declaration, pairs: dict[str, str]) -> str:
        if not _is_named_type(each.canonical, self.cuda):
            return ""
        for name, target in pairs.items():
            known, other = self.cuda.get(name), self.hip.get(target)
            if known is None or other is None or known.kind not in TYPES:
                continue
            if known.canonical == each.canonical:
                tag = self.hip.get(other.canonical)
                return tag.name if each.kind == "tag" and tag and tag.keyword and not other.alias_of else target
            pointee = other.canonical.removesuffix(" *")
            if known.canonical == f"{each.canonical} *" and (pointee in self.hip or other.canonical == "void *"):
                return pointee
        return ""

    def _hip_enum(self, cuda_enum: str) -> str:
        other = self.hip.get(self.pairs.get(cuda_enum, ""))
        return other.canonical if other else ""

    def pair_constants(self, names: Sequence[str], stems: Stems) -> None:
        for each in self._open(names, CONSTANTS):
            enum = self._hip_enum(each.enum) if each.enum else ""
            found = [other.name for other in self.candidates(each, stems) if not enum or other.enum == enum]
            if target := next(iter(found), "") or (enum and self._by_tail(each, enum)):
                self.pairs[each.name] = target

    def _by_tail(self, each: Declaration, enum: str) -> str:
        """Compares what is left once the prefix that an enum's constants share is cut off."""

        def tails(api: Api, owner: str) -> dict[str, str]:
            keys = {
                name: key(name, "enumerator")
                for name, member in api.items()
                if member.enum == owner and not member.alias_of
            }
            shared = len(os.path.commonprefix(list(keys.values()))) if len(keys) > 1 else 0
            return {name: each[shared:] for name, each in keys.items()}

        tail = tails(self.cuda, each.enum).get(each.alias_of or each.name)
        return next((name for name, other in tails(self.hip, enum).items() if other == tail), "")

    def pair_by_value(self, names: Sequence[str]) -> None:
        """NVIDIA numbers a driver enum and its runtime twin alike, so a pair in one serves the other."""
        known = {
            (self._hip_enum(self.cuda[name].enum), self.cuda[name].value): target
            for name, target in self.pairs.items()
            if target and name in self.cuda and self.cuda[name].enum
        }
        for each in self._open(names, ["enumerator"]):
            if (enum := self._hip_enum(each.enum)) and (target := known.get((enum, each.value))):
                self.pairs[each.name] = target
