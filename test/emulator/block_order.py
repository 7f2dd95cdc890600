"""The order in which a wavefront goes through the basic blocks of a function."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

Edges = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Loop:
    """Stands after the loop's blocks, where lanes wait for each other to start the next round."""

    head: str
    blocks: frozenset[str]


def _postorder(start: str, edges: Edges, within: set[str]) -> list[str]:
    done, seen, stack = [], {start}, [(start, iter(edges[start]))]
    while stack:
        following = next((each for each in stack[-1][1] if each in within and each not in seen), None)
        if following is None:
            done.append(stack.pop()[0])
        else:
            seen.add(following)
            stack.append((following, iter(edges[following])))
    return done


def block_order(entry: str, predecessors: Edges) -> Iterator[str | Loop]:
    """Each block comes after all that lead to it, back edges aside, and a loop's blocks stay together."""
    successors: dict[str, list[str]] = {block: [] for block in predecessors}
    for block, sources in predecessors.items():
        for source in sources:
            successors[source].append(block)

    def visit(head: str, blocks: set[str]) -> Iterator[str | Loop]:
        yield head
        ahead = _postorder(head, successors, blocks)[-2::-1]
        left = set(ahead)
        for block in ahead:
            if block not in left:
                continue
            cycle = set(_postorder(block, predecessors, left))
            left -= cycle
            if cycle.isdisjoint(predecessors[block]):
                yield block
            else:
                yield from visit(block, cycle)
                yield Loop(block, frozenset(cycle))

    return visit(entry, set(predecessors))
