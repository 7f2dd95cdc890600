"""Disturbs a command at seeded steps of its writing: disturb.py LIBRARY FOLDER COUNT COMMAND...

LIBRARY is lit/cli/in/steps.c, built. The command runs in a fresh copy of FOLDER, and is killed, finds
the disk full, or is joined by a second run, at COUNT steps each. No file may be lost or half-written,
and a rerun must leave just what an undisturbed run leaves.
"""

import contextlib
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

Files = dict[str, tuple[int, bytes]]


def files_in(folder: Path) -> Files:
    def content(path: Path) -> bytes:
        # A build step's record holds timestamps, which differ from run to run. It ends with a digest.
        if path.suffix == ".record":
            return path.read_bytes().split(b"\0")[-2]
        return os.fsencode(path.readlink()) if path.is_symlink() else path.read_bytes()

    paths = [path for path in folder.rglob("*") if path.is_symlink() or path.is_file()]
    return {str(path.relative_to(folder)): (path.lstat().st_mode, content(path)) for path in paths}


class Trial:
    def __init__(self, library: str, folder: str, command: list[str]) -> None:
        self.library, self.folder, self.command = Path(library).resolve(), Path(folder), command
        self.work = Path("work")
        self.reset()
        self.before = files_in(self.work)
        self.steps = int(self.start("count").communicate()[1].split()[-1])
        self.after = files_in(self.work)
        assert self.steps > 10 and self.after != self.before, "the command writes too little"

    def reset(self) -> None:
        shutil.rmtree(self.work, ignore_errors=True)
        shutil.rmtree("cache", ignore_errors=True)
        shutil.copytree(self.folder, self.work, symlinks=True)

    def start(self, fault: str = "", step: int = 0) -> "subprocess.Popen[str]":
        extra = {"LD_PRELOAD": f"../{os.path.relpath(self.library)}", "FAULT": fault, "STEP": str(step)}
        environment = os.environ | {"XDG_CACHE_HOME": os.path.abspath("cache")} | (extra if fault else {})
        return subprocess.Popen(self.command, cwd=self.work, env=environment, stderr=subprocess.PIPE, text=True)

    def expect_exit(self, run: "subprocess.Popen[str]", *codes: int) -> str:
        errors = run.communicate()[1]
        assert run.returncode in codes, f"exit {run.returncode}: {errors}"
        return errors

    def expect_whole_files(self) -> None:
        now = files_in(self.work)
        for name, file in now.items():
            if not Path(name).name.startswith(".hipshift-") and not name.endswith("CACHEDIR.TAG"):
                assert file in (self.before.get(name), self.after.get(name)), f"{name} is half-written"
        for name in self.before.keys() - now.keys():
            assert name not in self.after, f"{name} is lost"
            is_stale_output = name.startswith("out/")
            assert is_stale_output or str(Path(name).with_suffix(".hip")) in now, f"{name} is lost"

    def run(self, fault: str, step: int) -> None:
        self.reset()
        first = self.start(fault, step)
        if fault == "pause":
            os.waitid(os.P_PID, first.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
            second = self.start()
            with contextlib.suppress(subprocess.TimeoutExpired):
                second.wait(0.03)
            first.send_signal(signal.SIGCONT)
            self.expect_exit(first, 0)
        else:
            # The number of steps varies a little with how the threads interleave, so a run may end before a late one.
            killed = [-signal.SIGKILL] + [0] * (step >= self.steps - 6)
            errors = self.expect_exit(first, *(killed if fault == "kill" else [0, 2]))
            assert first.returncode != 2 or "No space left on device" in errors, errors
            self.expect_whole_files()
            second = self.start()
        self.expect_exit(second, 0)
        differing = sorted({name for name, _ in files_in(self.work).items() ^ self.after.items()})
        assert not differing, f"these differ from an undisturbed run's: {differing}"


def main() -> int:
    library, folder, count, *command = sys.argv[1:]
    trial = Trial(library, folder, command)
    chance = random.Random(8)
    failures = 0
    for fault in ("kill", "full", "pause"):
        for step in sorted(chance.sample(range(trial.steps), min(trial.steps, int(count)))):
            try:
                trial.run(fault, step)
            except AssertionError as error:
                print(f"{fault} at step {step} of {trial.steps}: {error}")
                failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
