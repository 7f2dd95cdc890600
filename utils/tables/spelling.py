"""C types as text."""

from __future__ import annotations

import re
from collections.abc import Mapping

IDENTIFIER = re.compile(r"[A-Za-z_]\w*")


def ported(spelling: str, pairs: Mapping[str, str]) -> str:
    return IDENTIFIER.sub(lambda name: pairs.get(name[0]) or name[0], re.sub(r"\b(struct|union|enum) ", "", spelling))


def converts(given: str, wanted: str) -> bool:
    """Whether C++ converts one pointer to the other: `const` may be added, from the outside in."""
    ours, theirs = (each.split("*")[:-1] for each in (given, wanted))
    if ours[0].replace("const", "").split() != theirs[0].replace("const", "").split():
        return False
    is_const = [("const" in a.split(), "const" in b.split()) for a, b in zip(ours, theirs)]
    return all(
        was == now or (now and all(outer for _, outer in is_const[level + 1 :]))
        for level, (was, now) in enumerate(is_const)
    )
