#!/usr/bin/env python3
"""Prints the options of an installed nvcc, in the form that the tests compare our table with:

utils/record_nvcc_options.py > test/unit/Inputs/nvcc-options.tsv
"""

import argparse
import re
import subprocess


def output(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("nvcc", nargs="?", default="nvcc")
    nvcc = parser.parse_args().nvcc

    (release,) = re.findall(r"release ([\d.]+)", output(nvcc, "--version"))
    print(f"# Recorded from nvcc {release} by utils/record_nvcc_options.py.")
    print("# long name\tshort name\tvalue")
    for long_name, rest in re.findall(r"^(--[\w-]+)(.*)$", output(nvcc, "--help"), re.MULTILINE):
        short_name = "".join(re.findall(r"\((-[\w-]+)\)", rest))
        if ",..." in rest:
            value = "list"
        elif "argument expected after" in output(nvcc, long_name):  # the help shows no value for a few
            value = "single"
        else:
            value = "optional" if re.match(r" [<{]", rest) else "none"
        print(long_name, short_name, value, sep="\t")


if __name__ == "__main__":
    main()
