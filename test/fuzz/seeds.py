"""Writes a fuzz target's first inputs and its dictionary: seeds.py TARGET FOLDER [TREE...]"""

import hashlib
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
LONGEST = 4096
MOST_FROM_TREES = 300


class Target(NamedTuple):
    names: str  # of the files that are its inputs
    marks: bytes  # what tells its inputs among the strings of the tests
    code: str  # globs under lib/ for the sources whose strings make the dictionary
    options: str = ""


SOURCES = r"\.(cu|cuh|h|hpp|c|cpp)$"
TOOLCHAIN = "Toolchain/*.cpp ../include/hipshift/Toolchain/*.def"
TARGETS = {
    "ptx": Target("^$", rb"%\d.*;", "Rewrite/Ptx/*", "w"),
    "cmake": Target(r"CMakeLists\.txt$|\.cmake$", rb"(?m)^\w+\(.*\)$", f"BuildFiles/CMake/* {TOOLCHAIN}", "eri"),
    "make": Target(r"[Mm]akefile|\.mk$", rb"\n\t|(?m:^\w+ *[:+?]?= )", f"BuildFiles/Make/* {TOOLCHAIN}", "eri"),
    "commands": Target(r"compile_commands|\.rsp$", rb"nvcc .*-", TOOLCHAIN),
    "mappings": Target(r"\.yaml$", rb"(?m)^[a-z-]+: ", "Project/[MS][ae][pt]*File.cpp"),
    "baseline": Target(r"(baseline|manifest).*\.json$", rb'"version"', "Report/Baseline.cpp"),
    "tokens": Target(SOURCES, rb"cuda[A-Z]|__\w+__", "Rewrite/**/*.cpp", "UXCHchyDsewtlr"),
}
# The tests have hipshift write these.
EXAMPLES = {
    "baseline": [
        b'{"version": 1, "findings": [{"path": "a", "rule": "r", "count": 2, "code": "f();", "message": "\'f\'"}]}',
        b'{"version": 1, "files": {"a/b.cu": "00"}}',
    ],
    "commands": [b"nvcc -Ia,b -DA=1 --options-file RSP -x cu a.cu\f-isystem=c -Xcompiler -DB,-fPIC @RSP"],
}


def strings_in(text: bytes) -> Iterator[bytes]:
    """Those of a C++ source, with neighbours joined."""
    for raw, plain in re.findall(rb'(?s)R"\w*\((.*?)\)\w*"|((?<!\')(?:"(?:[^"\\\n]|\\.)*"\s*)+)', text):
        joined = b"".join(re.findall(rb'"((?:[^"\\]|\\.)*)"', plain))
        yield raw or re.sub(rb"\\(.)", lambda found: {b"n": b"\n", b"t": b"\t"}.get(found[1], found[1]), joined)


def inputs_in(path: Path, target: Target) -> Iterator[bytes]:
    if re.search(target.names, path.name) and not path.is_relative_to(ROOT / "test/lit/rules"):
        yield path.read_bytes()
    elif path.is_relative_to(ROOT) or (target is TARGETS["ptx"] and re.search(SOURCES, path.name)):
        text = path.read_bytes()
        # lit's tests hold several files each.
        first, *rest = re.split(rb"(?m)^(?:#|//)--- (.*)\n", re.sub(rb"(?m)// (RUN|CHECK|EXPECT).*$", b"", text))
        for name, part in zip([path.name.encode(), *rest[::2]], [first, *rest[1::2]]):
            if re.search(target.names.encode(), name):
                yield part
        yield from (each for each in strings_in(text) if re.search(target.marks, each))


def gather(folders: list[Path], target: Target) -> list[bytes]:
    paths = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return sorted({text[:LONGEST] for path in paths for text in inputs_in(path, target)})


def main() -> None:
    name, folder, *trees = sys.argv[1:]
    target = TARGETS[name]
    chance = random.Random(0)
    foreign = gather([Path(tree) for tree in trees], target)
    texts = gather([ROOT / "test/unit", ROOT / "test/lit", ROOT / "examples"], target) + EXAMPLES.get(name, [])
    texts += chance.sample(foreign, min(len(foreign), MOST_FROM_TREES))
    short = [text for text in texts if len(text) < LONGEST // 4]
    for text in short if target.options else []:
        other = b"" if name == "ptx" else chance.choice(short)
        texts.append(b"\f".join([text, other, "".join(chance.choices(target.options, k=2)).encode()]))

    seeds = Path(folder, "seeds")
    seeds.mkdir(parents=True, exist_ok=True)
    for text in texts:
        (seeds / hashlib.sha1(text).hexdigest()).write_bytes(text)
    words = {
        word
        for pattern in target.code.split()
        for path in (ROOT / "lib").glob(pattern)
        for text in strings_in(path.read_bytes())
        for word in text.split()
        if len(word) <= 64
    }
    Path(folder, "words").write_text("".join('"\\x' + word.hex(" ").replace(" ", "\\x") + '"\n' for word in words))


if __name__ == "__main__":
    main()
