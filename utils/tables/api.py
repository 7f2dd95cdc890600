"""What a set of headers declares, apart from the parser that found it."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Signature:
    result: str
    parameters: tuple[str, ...]
    required: int  # parameters without a default

    def __str__(self) -> str:
        return f"{self.result} ({', '.join(self.parameters)})"


@dataclass
class Declaration:
    name: str
    kind: str
    file: str
    keyword: str = ""  # struct, union or enum, where the name is a tag
    underlying: str = ""  # of a typedef, as written
    canonical: str = ""  # of a type
    members: frozenset[str] = frozenset()  # of a struct or union
    enum: str = ""  # of an enumerator: the canonical type
    value: int | None = None
    signatures: list[Signature] = field(default_factory=list)
    alias_of: str = ""  # of a macro that only spells another name


Api = dict[str, Declaration]
