"""Prints the syntax tree of the script on standard input as JSON, for lib/BuildFiles/Python/PythonSyntax.h.

The script is parsed, and never run.
"""

from __future__ import annotations

import ast
import json
import re
import sys
import warnings

BOM = b"\xef\xbb\xbf"
NOT_NODES = (ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop)


class Item(ast.AST):
    """An entry of a dictionary."""

    _fields = ("key", "value")


def value_of(node: ast.AST) -> str:
    if isinstance(node, ast.Constant):
        # An escape may give half of a surrogate pair, which is no text.
        return str(node.value).encode(errors="replace").decode()
    if isinstance(node, ast.alias):
        return " ".join(filter(None, (node.name, node.asname)))
    if isinstance(node, (ast.Global, ast.Nonlocal)):
        return " ".join(node.names)
    if isinstance(node, ast.ImportFrom):
        return "." * node.level + (node.module or "")
    operator = node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None)
    names = (getattr(node, field, None) for field in ("id", "attr", "arg", "name"))
    return type(operator).__name__ if operator else next((name for name in names if isinstance(name, str)), "")


def children_of(node: ast.AST) -> list[tuple[str, ast.AST]]:
    if isinstance(node, ast.Dict):
        return [("items", Item(key=key, value=node.values[index])) for index, key in enumerate(node.keys)]
    return [
        (field, child)
        for field, value in ast.iter_fields(node)
        for child in (value if isinstance(value, list) else [value])
        if isinstance(child, ast.AST) and not isinstance(child, NOT_NODES)
    ]


def list_syntax(script: bytes) -> list[dict[str, object]]:
    start = len(BOM) if script.startswith(BOM) else 0
    # In ASCII a column is a byte, whatever the script's encoding.
    text = re.sub(rb"[\x80-\xff]", b"_", script[start:]).decode()
    lines = [start, *(start + ending.end() for ending in re.finditer(r"\r\n|\r|\n", text))]
    nodes: list[dict[str, object]] = []

    def add(kind: str, field: str, value: str, parent: int, span: tuple[int, int]) -> None:
        nodes.append({"kind": kind, "field": field, "value": value, "parent": parent, "begin": span[0], "end": span[1]})

    try:
        pending: list[tuple[str, ast.AST, int, bool]] = [("", ast.parse(text), 0, True)]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        place = lines[min(getattr(error, "lineno", None) or 1, len(lines)) - 1]
        add("Error", "", getattr(error, "msg", None) or str(error), 0, (place, place))
        return nodes
    while pending:
        field, node, parent, is_placed = pending.pop()
        place_of = vars(node)
        span = (0, 0)
        if is_placed and "lineno" in place_of:
            span = (
                lines[place_of["lineno"] - 1] + place_of["col_offset"],
                lines[place_of["end_lineno"] - 1] + place_of["end_col_offset"],
            )
        is_string = isinstance(node, ast.Constant) and isinstance(node.value, str)
        add("Str" if is_string else type(node).__name__, field, value_of(node), parent, span)
        # Before Python 3.12, the places of an f-string's parts are not exact.
        is_placed = is_placed and not isinstance(node, ast.JoinedStr)
        pending += [(name, child, len(nodes) - 1, is_placed) for name, child in reversed(children_of(node))]
    return nodes


if __name__ == "__main__":
    if sys.version_info[:2] < (3, 10):  # noqa: UP036
        sys.exit(1)
    warnings.simplefilter("ignore")
    sys.stdout.write(json.dumps(list_syntax(sys.stdin.buffer.read())))
