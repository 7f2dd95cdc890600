#!/usr/bin/env python3
"""Changes a project at random, and checks each incremental build.

After each round of changes, a parallel build must give the objects that the tree calls for, or fail if
a header is missing, and a second build must do nothing. At the end, the objects and the mirror must be
those of a clean build. The same seed gives the same changes.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from incremental.builds import Build, CMake, Makefile
from incremental.project import HEADERS, PUBLIC, MissingHeader, Project, marks_in

ROOT = Path(__file__).resolve().parents[1]
GENERATORS = {"make": "Unix Makefiles", "ninja": "Ninja", "multi": "Ninja Multi-Config"}


def install(package: Path, prefix: Path) -> None:
    shutil.copytree(package / "share/cmake", prefix / "share/cmake", copy_function=shutil.copy, dirs_exist_ok=True)
    (prefix / "bin").mkdir(exist_ok=True)
    shutil.copy(package / "bin/hipshift", prefix / "bin")


class Trial:
    def __init__(self, work: Path, seed: int, tool: str, cmake: list[str]) -> None:
        self.work, self.tool, self.cmake = work, tool, cmake
        self.chance = random.Random(seed)
        self.project = Project(work / "the project", self.chance)
        self.installs = seed % 3 == 0 and tool in ("make", "ninja")
        self.build = self.new_build("incremental")
        self.history: list[str] = []
        self.failed_builds = 0

    def new_build(self, name: str) -> Build:
        if self.tool == "makefile":
            return Makefile(self.project.root, self.work / name, self.chance)
        command = [*self.cmake, "-G", GENERATORS[self.tool], f"-DINSTALLS={self.installs}"]
        return CMake(self.project.root, self.work / name, self.chance, command)

    def missing_header(self) -> str | None:
        try:
            for source in self.build.sources():
                self.project.expected_marks(source)
        except MissingHeader as missing:
            return str(missing)
        return None

    def check_objects(self, build: Build) -> None:
        done = build.make()
        assert done.returncode == 0, f"the build failed:\n{done.stdout}"
        for source in build.sources():
            found, expected = marks_in(build.object_of(source).read_bytes()), self.project.expected_marks(source)
            assert found == expected, f"{source.path} has {sorted(found)}, not {sorted(expected)}:\n{done.stdout}"

    def check_nothing_to_do(self) -> None:
        def timestamps() -> dict[Path, int]:
            paths = [*self.build.folder.glob("hipshift-mirror/**/*"), *self.build.folder.rglob("*.cpp*")]
            return {path: path.lstat().st_mtime_ns for path in paths}

        before = timestamps()
        done = self.build.make()
        assert done.returncode == 0 and not re.search("Porting|Building|Linking|Configuring", done.stdout), (
            f"the second build did work:\n{done.stdout}"
        )
        assert timestamps() == before, "the second build wrote files"

    def check_installed_headers(self, build: CMake) -> None:
        prefix = self.work / "installed"
        shutil.rmtree(prefix, ignore_errors=True)
        build.install(prefix)
        for name in (name for name in HEADERS if "/" not in name):
            originals = [path for folder in PUBLIC if (path := self.project.root / folder / name).is_file()]
            installed = prefix / "include" / name
            assert installed.exists() == bool(originals), f"{name} is wrongly installed, or missing"
            if originals:
                versions = [re.findall(r"#define V\d+", path.read_text()) for path in [installed, *originals]]
                assert versions[0] in versions[1:], f"the installed {name} is stale"

    def check(self) -> None:
        while missing := self.missing_header():
            done = self.build.make()
            assert done.returncode != 0, f"the build passed, though {missing} is missing:\n{done.stdout}"
            self.failed_builds += 1
            self.history.append(f"(build fails) {self.project.supply(missing)}")
        self.check_objects(self.build)
        self.check_nothing_to_do()
        if self.installs and isinstance(self.build, CMake):
            self.check_installed_headers(self.build)

    def compare_with_clean_build(self) -> None:
        def mirrored(build: Build) -> list[str]:
            paths = [str(path).split("/hipshift-ported")[1] for path in build.copies()]
            return sorted(path.replace(str(build.folder), "") for path in paths)

        clean = self.new_build("clean")
        clean.options = self.build.options
        clean.configure()
        self.check_objects(clean)
        assert mirrored(self.build) == mirrored(clean), f"the mirrors differ: {mirrored(self.build)} {mirrored(clean)}"

    def change(self) -> str:
        description = self.chance.choice(self.project.changes() + self.build.changes())()
        self.project.remove_link_loops()
        return description

    def upgrade(self, old: Path, new: Path, installed: Path) -> None:
        """Builds with an older hipshift, and then installs this one over it."""
        install(old, installed)
        self.build.configure()
        self.build.make()
        install(new, installed)

    def run(self, rounds: int) -> None:
        if not self.build.folder.exists():
            self.build.configure()
        self.check()
        for _ in range(rounds):
            self.history.append("; ".join(self.change() for _ in range(self.chance.randint(1, 4))))
            self.check()
        self.compare_with_clean_build()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--package", type=Path, default=ROOT / "build", help="hipshift's build folder or prefix")
    parser.add_argument("--upgrade-from", type=Path, help="an older hipshift's prefix, for the first build")
    parser.add_argument("--cmake", default="cmake", help="the CMake to test with")
    parser.add_argument("--tools", nargs="+", choices=[*GENERATORS, "makefile"], default=[*GENERATORS, "makefile"])
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--seeds", type=int, default=20, help="how many for each tool")
    parser.add_argument("--rounds", type=int, default=30, help="of one to four changes, for each seed")
    arguments = parser.parse_args()

    scratch = tempfile.TemporaryDirectory()
    package = Path(scratch.name) if arguments.upgrade_from else arguments.package.resolve()
    rocm = subprocess.check_output([ROOT / "utils" / "find-rocm"], text=True).strip()
    cmake = [arguments.cmake, f"-DCMAKE_PREFIX_PATH={package};{rocm}", "-DCMAKE_CXX_COMPILER=g++"]
    os.environ["PATH"] = f"{package / 'bin'}{os.pathsep}{os.environ['PATH']}"
    failures = 0
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.seeds):
        for tool in arguments.tools:
            work = Path(tempfile.mkdtemp(prefix="hipshift-incremental-")).resolve()
            trial = Trial(work, seed, tool, cmake)
            try:
                if arguments.upgrade_from:
                    trial.upgrade(arguments.upgrade_from, arguments.package, package)
                trial.run(arguments.rounds)
            except AssertionError as error:
                failures += 1
                print(f"{tool}, seed {seed}: FAILED, and kept in {work}", *trial.history, error, sep="\n  ", flush=True)
            else:
                print(f"{tool}, seed {seed}: passed, with {trial.failed_builds} builds that had to fail", flush=True)
                shutil.rmtree(work)
    scratch.cleanup()
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
