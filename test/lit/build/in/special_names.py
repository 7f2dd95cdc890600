"""Make and Ninja must read a depfile rightly, whatever its paths hold."""

import os
import string
import subprocess
from pathlib import Path

NAMES = [f"a{c}b" for c in string.punctuation.replace("/", "") + " \t\né\udce9"]
NAMES += ["~root", "lib(member)", "end ", "end\\", "back\\ slash", "a[bc]", "$(error)", "a: b"]


def run(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=False)


def port(*arguments):
    done = run("hipshift", *arguments)
    assert done.returncode == 0, done.stdout


def expect(is_current, why, makefile, manifest=None):
    done = run("make", "-q", "-f", makefile)
    assert (done.returncode, done.stdout) == (0 if is_current else 1, ""), (why, done)
    if manifest:
        done = run("ninja", "-n", "-f", manifest)
        assert done.returncode == 0 and ("no work" in done.stdout) == is_current, (why, done)


def check_prerequisites(command, paths):
    Path("Makefile").write_text("out:\n\t@:\n-include out.d\n")
    Path("build.ninja").write_text("rule port\n  command = :\n  generator = 1\n  depfile = out.d\nbuild out: port\n")
    port(*command, "-o", "out", "--depfile", "out.d")
    for path in paths:
        expect(True, path, "Makefile", "build.ninja")
        time = path.stat().st_mtime_ns
        os.utime(path, ns=(time, Path("out").stat().st_mtime_ns + 1))
        expect(False, path, "Makefile", "build.ninja")
        os.utime(path, ns=(time, time))
        path.rename("away")
        expect(False, path, "Makefile", "build.ninja")
        Path("away").rename(path)


# Each name is that of an include folder, and of a file of mappings.
headers, mappings = [], []
for index, name in enumerate(NAMES):
    headers.append(Path("include", name, f"{index}.h"))
    headers[-1].parent.mkdir(parents=True)
    headers[-1].write_text("")
    mappings.append(Path(name))
    mappings[-1].write_text("version: 1\n")
Path("a.cu").write_text("".join(f"#include <{header.name}>\n" for header in headers))
options = [*(f"-I{header.parent}" for header in headers), *(f"--mappings={path}" for path in mappings)]
check_prerequisites(["build", "a.cu", *options], headers + mappings)
check_prerequisites(["translate", "a.cu", *options], headers[-3:])
Path("a.cu").write_text("")
port("build", "a.cu", "-o", "out", "--depfile", "out.d")
assert not list(Path("out.d.links").iterdir())

# The output's own folder is spelled by the user's build file, so the depfile must spell it alike.
for index, (name, for_make) in enumerate(
    [("a b", r"a\ b"), ("a:b", r"a\:b"), ("a;b", r"a\\\;b"), ("a|b", "a|b"), ("a=b", "a$(strip =)b"), ("a%b", r"a\%b")]
):
    source = Path(f"{index}.cu")
    source.write_text("")
    goal = for_make.replace("|", r"\|").replace(r"\%", "%")
    Path("Makefile").write_text(f"all: {goal}.dir/out\n{for_make}.dir/out:\n\t@:\n-include current.d\n")
    escaped = name.replace(" ", "$ ").replace(":", "$:")
    Path("build.ninja").write_text(
        f"rule port\n  command = :\n  generator = 1\n  depfile = ninja.d\nbuild {escaped}.dir/out: port\n"
    )
    for copy, tool in [("ninja.d", "ninja"), ("current.d", "make")]:
        port("build", source, "-o", f"{name}.dir/out", "--depfile", f"{name}.dir/out.d", "--depfile-format", tool)
        Path(copy).write_bytes(Path(f"{name}.dir/out.d").read_bytes())
    manifest = None if name in ("a;b", "a|b") else "build.ninja"  # Ninja has no spelling for these
    expect(True, name, "Makefile", manifest)
    os.utime(source, ns=(0, Path(f"{name}.dir/out").stat().st_mtime_ns + 1))
    expect(False, name, "Makefile", manifest)
