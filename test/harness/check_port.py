"""Runs a rule's test: check_port.py TEST WORK_DIR [hipshift's flags]

The test is the input, with what is expected of it in comments that hipshift never sees:

  //--- NAME                   starts a file; a test without one is a single file
  // CHECK: LINE               FileCheck's directives, on whole lines of that file's output.
                               A file without any must come out byte for byte.
  code // EXPECT: LEVEL RULE[: TEXT]    a finding on this line; on a line of its own, on the next
  // COMPILE: FLAGS            compile the output with these flags; may be repeated
  // NO-COMPILE: REASON        do not. Nor is a file compiled that expects an error.

Every other .cu, .hip, .cpp and .c file is compiled without flags. See porting.py for the rest.
"""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from porting import Finding, compile_for_amd, fail, port_strictly

DIRECTIVE = re.compile(r"\s*// (RUN|CHECK[A-Z-]*|COMPILE|NO-COMPILE):\s?(.*)")


@dataclass
class File:
    name: str
    lines: list[str] = field(default_factory=list)
    checks: list[str] = field(default_factory=list)
    compiles: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    is_compiled: bool = True

    def add(self, line: str) -> None:
        directive = DIRECTIVE.fullmatch(line)
        if not directive:
            code, *expectations = line.split("// EXPECT:")
            self.findings += [Finding.expected(self.name, len(self.lines) + 1, each) for each in expectations]
            if code.strip() or not expectations:
                self.lines.append(code.rstrip() if expectations else code)
        elif directive[1].startswith("CHECK"):
            self.checks.append(line)
        elif directive[1] == "COMPILE":
            self.compiles.append(directive[2])
        elif directive[1] == "NO-COMPILE":
            self.is_compiled = False

    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)


def split(test: Path) -> list[File]:
    files = [File(test.name)]
    for line in test.read_text(encoding="utf-8").splitlines():
        if line.startswith("//--- "):
            files.append(File(line.removeprefix("//--- ")))
        else:
            files[-1].add(line)
    return files[1:] or files


def check_output(file: File, out: Path, name: str) -> None:
    if not file.checks:
        if (out / name).read_text(encoding="utf-8") != file.text():
            fail(f"{name} has no CHECK line, but it changed:\n{(out / name).read_text(encoding='utf-8')}")
        return
    checks = out.with_name("checks")
    checks.write_text("\n".join(file.checks) + "\n", encoding="utf-8")
    if subprocess.run(["FileCheck", "--match-full-lines", checks, "--input-file", out / name], check=False).returncode:
        fail(f"{name} is not as expected")


def main() -> None:
    test, work, flags = Path(sys.argv[1]), Path(sys.argv[2]).resolve(), sys.argv[3:]
    shutil.rmtree(work, ignore_errors=True)
    files = split(test)
    for file in files:
        (work / "in" / file.name).parent.mkdir(parents=True, exist_ok=True)
        (work / "in" / file.name).write_text(file.text(), encoding="utf-8")

    out = port_strictly(work / "in", flags, [each for file in files for each in file.findings])
    names = [file.name if (out / file.name).exists() else file.name.removesuffix(".cu") + ".hip" for file in files]
    for file, name in zip(files, names):
        check_output(file, out, name)
    for file, name in zip(files, names):
        by_default = (
            file.is_compiled
            and name.endswith((".cu", ".hip", ".cpp", ".c"))
            and all(each.level != "error" for each in file.findings)
        )
        for compile_flags in file.compiles or [""] * by_default:
            compile_for_amd(out, name, compile_flags)


if __name__ == "__main__":
    main()
