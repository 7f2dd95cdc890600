"""Compares ported warp calls with a plain model, on seeded cases: warp_model.py 32|native

A case has a block of any size and shape. Each warp is split into groups with masks of their own.
A group skips the call, or makes it in one of two branches, one of which is a loop.
"""

from __future__ import annotations

import operator
import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce

from emulator import WAVEFRONT_SIZES, Launch, Program
from kernels import cuda_source, port, report, words_of

CASES = 14
WORD = (1 << 32) - 1


@dataclass(frozen=True)
class Thread:
    lane: int
    group: dict[int, int]  # the value of each lane that calls with it
    mask: int
    rounds: int  # 0 skips the call, 1 is the plain branch, and more is the loop
    n: int
    width: int

    @property
    def value(self) -> int:
        return self.group[self.lane]

    @property
    def start(self) -> int:
        return self.lane - self.lane % self.width

    def read(self, lane: int, lowest: int) -> int | None:
        """CUDA does not say what a lane outside the group gives."""
        return self.group.get(lane) if lowest <= lane < self.start + self.width else self.value

    def lanes(self, test: Callable[[int], object]) -> int:
        return sum(1 << lane for lane, value in self.group.items() if test(value))

    def join(self, how: Callable[[int, int], int], read: Callable[[int], int] = lambda value: value & WORD) -> int:
        return reduce(how, map(read, self.group.values())) & WORD

    def in_tile(self, size: int, model: Callable[[list[int], int], int]) -> int:
        values = [value & WORD for lane, value in self.group.items() if lane // size == self.lane // size]
        return model(values, self.lane % size)


def signed(value: int) -> int:
    return (value + (1 << 31) & WORD) - (1 << 31)


def low(value: int | None) -> int | None:
    return value and value & WORD


Model = Callable[[Thread], "int | None"]
WARP_CALLS: dict[str, Model] = {
    "__shfl_sync(mask, v, n, width)": lambda t: t.read(t.start + t.n % t.width, 0),
    "__shfl_up_sync(mask, (unsigned)v, n, width)": lambda t: low(t.read(t.lane - t.n, t.start)),
    "bits(__shfl_down_sync(mask, as<double>(v), n, width))": lambda t: t.read(t.lane + t.n, 0),
    "bits(__shfl_xor_sync(mask, as<float>(v), n, width))": lambda t: low(t.read(t.lane ^ t.n, 0)),
    "__ballot_sync(mask, v & 1)": lambda t: t.lanes(lambda v: v & 1),
    "__any_sync(mask, v & 2)": lambda t: t.lanes(lambda v: v & 2) != 0,
    "__all_sync(mask, v & 2)": lambda t: t.lanes(lambda v: not v & 2) == 0,
    "__uni_sync(mask, v & 2)": lambda t: len({v & 2 for v in t.group.values()}) == 1,
    "__match_any_sync(mask, as<double>(v))": lambda t: t.lanes(lambda v: v == t.value),
    "__match_all_sync(mask, v, &same)": lambda t: t.lanes(lambda v: True) * (len({*t.group.values()}) == 1),
    "(unsigned)__reduce_add_sync(mask, (int)v)": lambda t: t.join(operator.add),
    "(unsigned)__reduce_min_sync(mask, (int)v)": lambda t: t.join(min, signed),
    "__reduce_max_sync(mask, (unsigned)v)": lambda t: t.join(max),
    "__reduce_and_sync(mask, (unsigned)v)": lambda t: t.join(operator.and_),
    "__reduce_or_sync(mask, (unsigned)v)": lambda t: t.join(operator.or_),
    "__reduce_xor_sync(mask, (unsigned)v)": lambda t: t.join(operator.xor),
}
# A tile calls as a whole, so in these a group is made of whole tiles.
TILE_CALLS: dict[str, Callable[[list[int], int], int]] = {
    "cg::reduce(tile, (unsigned)v, cg::plus<unsigned>())": lambda values, rank: sum(values) & WORD,
    "cg::reduce(tile, (u64)(unsigned)v, cg::greater<u64>())": lambda values, rank: max(values),
    "cg::inclusive_scan(tile, (unsigned)v)": lambda values, rank: sum(values[: rank + 1]) & WORD,
    "cg::exclusive_scan(tile, (unsigned)v)": lambda values, rank: sum(values[:rank]) & WORD,
    "cg::inclusive_scan(tile, (unsigned)v, cg::less<unsigned>())": lambda values, rank: min(values[: rank + 1]),
}
HEAD = """\
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
"""


@dataclass(frozen=True)
class Subject:
    call: str
    model: Model
    tile: int = 1

    def body(self, mask_type: str) -> str:
        tile = f"auto tile = cg::tiled_partition<{self.tile}>(cg::this_thread_block());" * (self.tile > 1)
        return f"""const u64 v = own[0]; const {mask_type} mask = own[1]; {tile}
  int n = own[2] & 255, width = own[2] >> 8, rounds = own[3], same;
  if (rounds == 1) own[0] = (unsigned long long){self.call};
  else for (int i = 0; i < rounds; ++i) own[0] = (unsigned long long){self.call};"""


def subjects(is_native: bool) -> Iterator[Subject]:
    yield from (Subject(call, model) for call, model in WARP_CALLS.items())
    for size in () if is_native else (4, 32):
        for call, whole in TILE_CALLS.items():
            yield Subject(call, partial(Thread.in_tile, size=size, model=whole), size)


def random_warp(rng: random.Random, size: int, lanes: int, tile: int) -> Iterator[Thread]:
    """It has `size` threads, which may be fewer than `lanes`."""
    groups = rng.choice([1, 1, 2, 3])
    owners = [owner for _ in range(size // tile) for owner in [rng.randrange(groups)] * tile]
    pool = [rng.choice([rng.getrandbits(64), (1 << 64) - 1]) for _ in range(rng.choice([1, 2, 5, 64]))]
    values = [rng.choice(pool) for _ in range(size)]
    rounds = [rng.choice([0, 1, 1, 1, 2, 3]) for _ in range(groups)]
    n, width = rng.randrange(rng.choice([4, lanes])), rng.choice([2, 8, 16, lanes, lanes])
    for lane, owner in enumerate(owners):
        group = {other: values[other] for other in range(size) if owners[other] == owner}
        mask = WORD if groups == 1 else sum(1 << each for each in group)
        yield Thread(lane, group, mask, rounds[owner], n, width)


def random_case(rng: random.Random, lanes: int, tile: int) -> tuple[tuple[int, int, int], list[Thread]]:
    y, z = rng.choice([(1, 1), (1, 1), (2, 1), (3, 2)])
    x = tile * rng.randint(1, max(1, 160 // (tile * y * z)))
    size = x * y * z
    warps = (random_warp(rng, min(lanes, size - first), lanes, tile) for first in range(0, size, lanes))
    return (x, y, z), [thread for warp in warps for thread in warp]


def main() -> None:
    is_native = sys.argv[1] == "native"
    tested = list(subjects(is_native))
    bodies = (each.body("u64" if is_native else "unsigned") for each in tested)
    source = port(cuda_source(bodies, "" if is_native else HEAD), "--warp", sys.argv[1])
    for gpu, wavefront in WAVEFRONT_SIZES.items():
        rng = random.Random(1)
        cases = [
            (i, *random_case(rng, wavefront if is_native else 32, each.tile))
            for i, each in enumerate(tested)
            for _ in range(CASES)
        ]
        launches = [
            Launch(f"k{i}", words_of((t.value, t.mask, t.n | t.width << 8, t.rounds) for t in threads), block)
            for i, block, threads in cases
        ]
        faults, total = [], 0
        for (i, block, threads), words in zip(cases, Program(source, gpu).run(launches)):
            for rank, thread in enumerate(threads):
                wanted = tested[i].model(thread) if thread.rounds else None
                total += wanted is not None
                if wanted not in (None, words[4 * rank]):
                    faults.append(f"{tested[i].call}: thread {rank} of {block} has {words[4 * rank]:x}, not {wanted:x}")
        report(gpu, faults, total, "results")


if __name__ == "__main__":
    main()
