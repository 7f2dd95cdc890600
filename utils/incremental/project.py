"""A small project that changes at random, and what a correct build makes of it.

Each version of each file has a number. It leaves that number in the objects that include it, beside
the name that the file's settings map `ownName` to. So an object shows what it was compiled from.
"""

import errno
import os
import random
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Marks = set[tuple[int, str]]

HEADERS = ["w.h", "x.h", "y.cuh", "sub/z.h"]
PUBLIC = ["lib/pub1", "lib/pub2"]
PRIVATE = ["app/inc1", "app/inc2"]
OUTSIDE = ["store/s1", "store/s2"]
SETTINGS_FOLDERS = [".", "app", "lib", "lib/pub2"]
MAPPING_FILES = ["store/names1.yaml", "store/names2.yaml"]


@dataclass(frozen=True)
class Source:
    path: str
    include_folders: list[str]
    working_folder: str


SOURCES = [
    Source("app/a.cpp", PRIVATE + PUBLIC, "."),
    Source("app/b.cpp", PRIVATE + PUBLIC, "."),
    Source("app/extra.cpp", PRIVATE + PUBLIC, "."),
    Source("lib/lib.cpp", PUBLIC, "lib"),
    Source("loose/loose.cpp", PRIVATE + PUBLIC, "."),
    Source("user/user.cpp", PUBLIC, "lib"),  # not ported itself
]


class MissingHeader(Exception):
    pass


def marks_in(data: bytes) -> Marks:
    return {(int(number), name.decode()) for number, name in re.findall(rb"<(\d+) (\w+)>", data)}


class Project:
    def __init__(self, root: Path, chance: random.Random) -> None:
        self.root, self.chance = root, chance
        self.version = 0
        shutil.copytree(Path(__file__).with_name("template"), root)
        for folder in PRIVATE + PUBLIC + OUTSIDE:
            (root / folder).mkdir(parents=True)
        for name in HEADERS:
            self.write_header(root / PUBLIC[-1] / name)
        for path in MAPPING_FILES:
            self.write_mapping(root / path)
        for source in SOURCES:
            self.write_source(source)
        self.edit_generator_input()
        self.relink_mapping()
        for change in (self.add_header, self.link_header, self.link_folder, self.write_settings) * 2:
            change()

    def changes(self) -> list[Callable[[], str]]:
        """Each makes one change, and describes it. The common ones are listed more than once."""
        return [
            *[self.edit_header, self.add_header, self.link_header] * 3,
            *[self.delete_header, self.move_header, self.link_folder, self.write_settings] * 2,
            self.edit_source,
            self.edit_generator_input,
            self.delete_folder,
            self.delete_settings,
            self.edit_mapping,
            self.relink_mapping,
        ]

    @staticmethod
    def make_parents(path: Path) -> None:
        for parent in path.parents:
            if parent.is_symlink() and not parent.exists():
                parent.unlink()
        path.parent.mkdir(parents=True, exist_ok=True)

    def write(self, path: Path, text: str) -> str:
        """In place, or as editors and archives do: by a rename, and perhaps with an old timestamp."""
        self.make_parents(path)
        how = self.chance.choice(["in place", "by rename", "backdated"]) if path.is_file() else "by rename"
        written = path if how == "in place" else self.root / "temporary"
        written.write_text(text)
        if how == "backdated":
            os.utime(written, (1e9 + self.version,) * 2)
        written.replace(path)
        return f"{path.relative_to(self.root)}, {how}"

    def text(self, includes: list[str]) -> str:
        self.version += 1
        lines = [f"#ifndef V{self.version}", f"#define V{self.version}", *(f"#include {each}" for each in includes)]
        return "\n".join([*lines, f'const char *v{self.version} = "<{self.version} " TEXT(ownName) ">";', "#endif\n"])

    def includes(self, count: int) -> list[str]:
        return [self.chance.choice(['"{}"', "<{}>"]).format(name) for name in self.chance.sample(HEADERS, count)]

    def write_header(self, path: Path) -> str:
        return self.write(path, self.text(self.includes(self.chance.choice([0, 0, 1, 2]))))

    def write_source(self, source: Source) -> str:
        includes = self.includes(self.chance.choice([1, 2, 3]))
        if source.path == "app/a.cpp":
            includes.append("<generated.h>")
        text = "#define QUOTE(x) #x\n#define TEXT(x) QUOTE(x)\n" + self.text(includes)
        path = self.root / source.path
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return source.path

    def write_mapping(self, path: Path) -> str:
        self.version += 1
        return self.write(path, f"version: 1\nnames: {{ownName: mapped{self.version}}}\n")

    def link(self, path: Path, target: Path) -> str:
        self.make_parents(path)
        self.remove(path)
        path.symlink_to(self.chance.choice([str(target), os.path.relpath(target, path.parent.resolve())]))
        return f"{path.relative_to(self.root)} -> {target.relative_to(self.root)}"

    @staticmethod
    def remove(path: Path) -> None:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)

    def remove_link_loops(self) -> None:
        """Ninja and the compilers refuse a tree that has one, with or without hipshift."""
        for path in sorted(self.root.rglob("*")):
            try:
                path.stat()
            except OSError as error:
                if error.errno == errno.ELOOP and path.is_symlink():
                    path.unlink()

    def places(self, folders: list[str]) -> list[Path]:
        return [self.root / folder / name for folder in folders for name in HEADERS]

    def any_place(self) -> Path:
        return self.chance.choice(self.places(["app", *PRIVATE, *PUBLIC, *OUTSIDE]))

    def any_header(self) -> Path:
        existing = [path for path in self.places(["app", *PRIVATE, *PUBLIC, *OUTSIDE]) if path.is_file()]
        if not existing:
            existing = [self.any_place()]
            self.write_header(existing[0])
        return self.chance.choice(existing)

    def free_place(self) -> Path:
        path = self.any_place()
        self.make_parents(path)
        path.unlink(missing_ok=True)
        return path

    def edit_header(self) -> str:
        return "edit " + self.write_header(self.any_header())

    def add_header(self) -> str:
        return "add " + self.write_header(self.any_place())

    def supply(self, name: str) -> str:
        return "supply " + self.write_header(self.root / self.chance.choice(PUBLIC) / name)

    def delete_header(self) -> str:
        path = self.any_header()
        path.unlink()
        return f"delete {path.relative_to(self.root)}"

    def move_header(self) -> str:
        to = self.free_place()
        path = self.any_header()
        if to.parent.is_dir():
            path.replace(to)
        return f"move {path.relative_to(self.root)} to {to.relative_to(self.root)}"

    def link_header(self) -> str:
        path = self.free_place()
        return "link " + self.link(path, self.any_header().resolve())

    def link_folder(self) -> str:
        path = self.root / self.chance.choice([PRIVATE[1], PUBLIC[0], f"{PUBLIC[1]}/sub"])
        target = self.root / self.chance.choice(OUTSIDE)
        return "link " + self.link(path, target / "sub" if path.name == "sub" else target)

    def delete_folder(self) -> str:
        folder = self.chance.choice([*PRIVATE, PUBLIC[0]])
        self.remove(self.root / folder)
        return f"delete {folder}"

    def edit_source(self) -> str:
        return "edit " + self.write_source(self.chance.choice(SOURCES))

    def edit_generator_input(self) -> str:
        (self.root / "generated.txt").write_text(self.text([]))
        return "edit generated.txt"

    def write_settings(self) -> str:
        folder = self.root / self.chance.choice(SETTINGS_FOLDERS)
        mapping = os.path.relpath(self.root / self.chance.choice([*MAPPING_FILES, "names.yaml"]), folder)
        return "write " + self.write(folder / ".hipshift.yaml", f"mappings: [{mapping}]\n")

    def delete_settings(self) -> str:
        folder = self.chance.choice(SETTINGS_FOLDERS)
        self.remove(self.root / folder / ".hipshift.yaml")
        return f"delete {folder}/.hipshift.yaml"

    def edit_mapping(self) -> str:
        return "edit " + self.write_mapping(self.root / self.chance.choice(MAPPING_FILES))

    def relink_mapping(self) -> str:
        return "link " + self.link(self.root / "names.yaml", self.root / self.chance.choice(MAPPING_FILES))

    def mapped_name(self, path: Path, working_folder: str) -> str:
        for folder in [*path.parents, self.root / working_folder, self.root]:
            if (settings := folder / ".hipshift.yaml").is_file():
                mapping = folder / re.findall(r"\[(.*)\]", settings.read_text())[0]
                return str(re.findall(r"mapped\d+", mapping.read_text())[0])
        return "ownName"

    def own_mark(self, path: Path, working_folder: str) -> tuple[int, str]:
        return int(re.findall(r"#define V(\d+)", path.read_text())[0]), self.mapped_name(path, working_folder)

    def expected_marks(self, source: Source) -> Marks:
        """Those of the source's object. Raises MissingHeader if it does not compile."""
        main = self.root / source.path
        is_ported = source.path != "user/user.cpp"
        reached, marks = [main], set()
        for path in reached:
            version, name = self.own_mark(path, source.working_folder)
            marks.add((version, name if is_ported or path != main else "ownName"))
            for quote, header in re.findall(r'#include (["<])(.*).', path.read_text()):
                folders = [path.parent] * (quote == '"') + [self.root / each for each in source.include_folders]
                found = [(folder / header).resolve() for folder in folders if (folder / header).is_file()]
                if header == "generated.h":
                    found = [self.root / "generated.txt"]
                if not found:
                    raise MissingHeader(header)
                # A header that names itself means the next one of that name.
                reached += [each for each in [each for each in found if each != path][:1] if each not in reached]
        return marks
