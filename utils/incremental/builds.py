"""The ways to build the project: CMake with a generator, or its hand-written Makefile."""

import random
import shutil
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

from incremental.project import SOURCES, Source


def run(*command: str | Path) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)


def must_run(*command: str | Path) -> None:
    done = run(*command)
    assert done.returncode == 0, done.stdout


class Build(ABC):
    def __init__(self, root: Path, folder: Path, chance: random.Random) -> None:
        self.root, self.folder, self.chance = root, folder, chance
        self.options = {"EXTRA": False, "DEFINE": False}

    @abstractmethod
    def configure(self) -> None: ...

    @abstractmethod
    def make(self, target: str = "all") -> "subprocess.CompletedProcess[str]": ...

    def sources(self) -> list[Source]:
        return [source for source in SOURCES if source.path != "app/extra.cpp" or self.options["EXTRA"]]

    def object_of(self, source: Source) -> Path:
        (path,) = self.folder.rglob(Path(source.path).name + ".o")
        return path

    def copies(self) -> list[Path]:
        return sorted(path for path in self.folder.glob("hipshift-mirror/**/hipshift-ported/**/*") if path.is_file())

    def changes(self) -> list[Callable[[], str]]:
        return [self.delete_mirror, self.delete_ported_file, self.clean]

    def delete_mirror(self) -> str:
        shutil.rmtree(self.folder / "hipshift-mirror", ignore_errors=True)
        return "delete the mirror"

    def delete_ported_file(self) -> str:
        if paths := self.copies() + sorted(self.folder.rglob("[ab].cpp")):
            self.chance.choice(paths).unlink()
        return "delete a ported file"

    def clean(self) -> str:
        done = self.make("clean")
        assert done.returncode == 0, done.stdout
        return "clean"


class Makefile(Build):
    def configure(self) -> None:
        self.folder.mkdir(exist_ok=True)

    def make(self, target: str = "all") -> "subprocess.CompletedProcess[str]":
        return run("make", "-C", self.root, "-j3", target, f"OUT={self.folder}")

    def sources(self) -> list[Source]:
        return [source for source in SOURCES if source.path.startswith("app/")]


class CMake(Build):
    def __init__(self, root: Path, folder: Path, chance: random.Random, command: list[str]) -> None:
        """`command` is CMake with the arguments that choose the generator, and find hipshift and ROCm."""
        super().__init__(root, folder, chance)
        self.command = command

    def configure(self) -> None:
        options = [f"-D{name}={value}" for name, value in self.options.items()]
        must_run(*self.command, "-S", self.root, "-B", self.folder, *options)

    def make(self, target: str = "all") -> "subprocess.CompletedProcess[str]":
        return run(self.command[0], "--build", self.folder, "-j3", "--target", target)

    def install(self, prefix: Path) -> None:
        must_run(self.command[0], "--install", self.folder, "--prefix", prefix)

    def changes(self) -> list[Callable[[], str]]:
        return [*super().changes(), self.reconfigure, self.touch_lists, self.toggle_option]

    def reconfigure(self) -> str:
        self.configure()
        return "reconfigure"

    def touch_lists(self) -> str:
        (self.root / "CMakeLists.txt").touch()
        return "touch CMakeLists.txt"

    def toggle_option(self) -> str:
        name = self.chance.choice(["EXTRA", "DEFINE"])
        self.options[name] = not self.options[name]
        self.configure()
        return f"set {name} to {self.options[name]}"
