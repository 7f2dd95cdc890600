"""What the headers cannot tell the generator: one short file a library, under exceptions/.

A line is NAME, HIP, TRAITS and ADVICE, with tabs between. NAME is a regular expression that must
match a whole CUDA name, and HIP may use its groups. HIP is `-` for no counterpart and `=` for the
derived one. `KIND:NAME` adds a name that no header at hand declares. For each name the first
matching line decides HIP and ADVICE, and the traits of all matching lines add up. HIP may give
choices, as `A|B`: the first that a ROCm release has is taken. The trait `twin=ENUM` takes
the traits of the constant with the same value in ENUM, and `requires=NAME` drops the adapter for a
release without NAME.

The files under exceptions/roc/ are for --roc. There the case and the underscores of HIP do not
count, `usual` keeps the usual row, and `add=+ARG@POSITION...` is `shapeN` for CUDA's own N, where
a negative position counts from the end.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from .rows import KINDS, records

FOLDER = Path(__file__).parent / "exceptions"


@dataclass
class Line:
    pattern: re.Pattern[str]
    hip: str
    traits: str
    advice: str
    used: bool = False


@dataclass
class Override:
    hip: str | None = None  # None leaves the choice to the generator
    traits: str = ""
    advice: str = ""


class Exceptions:
    def __init__(self, library: str) -> None:
        self.path = FOLDER / f"{library}.tsv"
        self.lines: list[Line] = []
        self.added: dict[str, str] = {}
        for name, hip, traits, advice in records(self.path, 4):
            kind, _, names = name.partition(":")
            if kind in KINDS:
                self.added |= dict.fromkeys(names.split("|"), kind)
                name = "|".join(map(re.escape, names.split("|")))
            self.lines.append(Line(re.compile(name), hip or "=", traits.removeprefix("="), advice))

    def override(self, name: str) -> Override:
        override = Override()
        for line in self.lines:
            if match := line.pattern.fullmatch(name):
                line.used = True
                if override.hip is None and line.hip != "=":
                    override.hip = "" if line.hip == "-" else match.expand(line.hip)
                override.traits = f"{override.traits} {match.expand(line.traits)}".strip()
                override.advice = override.advice or line.advice
        return override

    def check_all_used(self) -> None:
        if unused := [line.pattern.pattern for line in self.lines if not line.used]:
            raise SystemExit(f"{self.path}: no CUDA name matches {', '.join(unused)}")
