#!/usr/bin/python3
"""Runs a C++ program that calls NVIDIA's device library, on the host, and prints its output.

  utils/record_libdevice.py CUDA/nvvm/libdevice/libdevice.10.bc test/lit/equivalence/in/maths.cu

The library is LLVM IR. Each instruction of the GPU in it becomes a function for the host, and one
that is approximate becomes the accurate function. So the edges are CUDA's, and the last bits may not be.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

TYPES = {"float": "float", "double": "double", "i32": "int", "i64": "long long", "ptr": "void *"}
MODES = {"rn": "FE_TONEAREST", "rz": "FE_TOWARDZERO", "rm": "FE_DOWNWARD", "rp": "FE_UPWARD"}

# By a pattern for the instruction's name. R is the result's type, and the operands are a to d.
INSTRUCTIONS = {
    r"reflect": "0",
    r"(floor|ceil|trunc|fabs|sqrt|sin|cos)\b": r"std::\1(a)",
    r"(fmin|fmax)\b": r"a == b ? (std::signbit(a) == (std::\1(0, 1) == 0) ? a : b) : std::\1(a, b)",
    r"round\b": "std::nearbyint(a)",
    r"saturate": "a > 0 ? std::fmin(a, 1) : 0",
    r"rcp": "1 / a",
    r"rsqrt": "1 / std::sqrt(a)",
    r"lg2": "std::log2(a)",
    r"ex2": "std::exp2(a)",
    r"fma": "std::fma(a, b, c)",
    r"add\.r": "a + b",
    r"sub\.r": "a - b",
    r"mul\.r": "a * b",
    r"div\.approx": "a * flushed(1 / b)",
    r"div": "a / b",
    r"d2i\.lo": "std::bit_cast<Long>(a)",
    r"d2i\.hi": "std::bit_cast<Long>(a) >> 32",
    r"lohi": "std::bit_cast<double>(join(a, b))",
    r"[fd]2(i|ll)\.": "saturated<R>(std::nearbyint(a))",
    r"[fd]2u": "saturated<std::make_unsigned_t<R>>(std::nearbyint(a))",
    r"(i|ll|d)2[fd]": "a",
    r"u(i|ll)2[fd]": "std::make_unsigned_t<decltype(a)>(a)",
    r"mulhi\.ui": "Long(unsigned(a)) * unsigned(b) >> 32",
    r"mulhi\.ull": "Wide(Long(a)) * Long(b) >> 64",
    r"bfind": "a ? __builtin_clz(a) : -1",
    r".*setp\.equ": "a < b || b < a ? d : c",
    r".*add\.cc": "split<R>(join(a, b) + join(c, d))",
    r".*sub\.cc": "split<R>(join(a, b) - join(c, d))",
    r".*clo, chi": "split<R>(Wide(Long(a)) * Long(b) + Long(c))",
    r".*alo, ahi": "split<R>(Wide(Long(a)) * Long(b))",
    r".*mad\.lo\.cc": "split<R>(Long(unsigned(a)) * unsigned(b) + unsigned(c))",
}

HELPERS = """
#include <bit>
#include <cfenv>
#include <cmath>
#include <limits>
using Long = unsigned long long;
using Wide = unsigned __int128;
template <class T> struct Pair { T low, high; };
Long join(int low, int high) { return Long(high) << 32 | unsigned(low); }
Wide join(long long low, long long high) { return Wide(high) << 64 | Long(low); }
template <class R> R split(Wide a) { using T = decltype(R::low); return {T(a), T(a >> 4 * sizeof(R))}; }
template <class T> T flushed(T a) { return std::fpclassify(a) == FP_SUBNORMAL ? a * 0 : a; }
template <class R, class T> R saturated(T a) {
  using Is = std::numeric_limits<R>;
  if (a != a) return sizeof(R) == 8 || sizeof(T) == 8 ? R(1) << (8 * sizeof(R) - 1) : 0;
  return a >= T(Is::max()) ? Is::max() : a <= T(Is::min()) ? Is::min() : R(a);
}
"""


def definition(symbol: str, name: str, result: str, operands: list[str]) -> str:
    """C++ for one instruction. One that the table lacks ends the program if it is reached."""
    found = (match.expand(body) for pattern, body in INSTRUCTIONS.items() if (match := re.match(pattern, name)))
    body = next(found, None)
    if body is None:
        return f'extern "C" void {symbol}() {{ __builtin_trap(); }}'
    # x86-64 returns a pair of 32 bits from IR in two registers, as C++ does only one of 64.
    kind = f"Pair<{TYPES[result.split()[-2]]}>" if result.startswith("{") else TYPES[result]
    returned = "Pair<long long>" if result.startswith("{") else kind
    mode = next((MODES[part] for part in name.split(".") if part in MODES), MODES["rn"])
    names = "abcd"[: len(operands)]
    flush = "".join(f"{each} = flushed({each});" for each in names) if ".ftz" in name else ""
    value = "{r.low, r.high}" if result.startswith("{") else "flushed(r)" if flush else "r"
    parameters = ", ".join(f"{TYPES[operand]} {each}" for operand, each in zip(operands, names))
    return (
        f'extern "C" {returned} {symbol}({parameters}) {{ using R = {kind}; {flush} fesetround({mode}); '
        f"const R r = {body}; fesetround(FE_TONEAREST); return {value}; }}"
    )


def for_host(module: str) -> tuple[str, str]:
    """The module with calls in the place of the GPU's instructions, and C++ that defines what they call."""
    symbols: dict[tuple[str, str, tuple[str, ...]], str] = {}

    def call(match: re.Match[str]) -> str:
        result, intrinsic, assembly, arguments = match.groups()
        operands = tuple(each.split()[0] for each in re.sub(r"\(.*\)", "", arguments).split(", "))
        symbol = symbols.setdefault((intrinsic or assembly, result, operands), f"instruction{len(symbols)}")
        return f"call {result} @{symbol}({arguments})"

    # The GPU's conversions saturate.
    module = re.sub(r"fptosi (\w+ \S+) to (\w+)", r"call \2 @llvm.nvvm.d2i.rz(\1)", module)
    callee = r'@(?:llvm\.nvvm\.|__nvvm_)([\w.]+)|asm [^"]*"([^"]*)", "[^"]*"'
    module = re.sub(rf"call (?:signext )?(\w+|\{{[^}}]*\}}) (?:{callee})\((.*)\).*", call, module)
    module = re.sub(r"^(target|declare .*nvvm).*| addrspace\(\d\)", "", module, flags=re.M)
    module = re.sub(r"addrspacecast", "bitcast", module)
    source = HELPERS
    for (name, result, operands), symbol in symbols.items():
        module += f"declare {result} @{symbol}({', '.join(operands)})\n"
        source += definition(symbol, name, result, list(operands)) + "\n"
    return module, source


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("program", type=Path, help="it is compiled with -DLIBDEVICE")
    parser.add_argument("--clang", default="clang++-22")
    args = parser.parse_args()

    clang = [args.clang, "-w"]
    text = [*clang, "--target=nvptx64-nvidia-gpulibs", "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-o-"]
    module, source = for_host(subprocess.check_output([*text, args.library], text=True))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "library.ll").write_text(re.sub(r'"target-(cpu|features)"="[^"]*"', "", module))
        (folder / "instructions.cpp").write_text(source)
        inputs = [folder / "library.ll", folder / "instructions.cpp", "-xc++", args.program]
        flags = ["-std=c++20", "-frounding-math", "-ffp-contract=off", "-DLIBDEVICE"]
        subprocess.run([*clang, *flags, *inputs, "-o", folder / "program"], check=True)
        subprocess.run([folder / "program"], check=True)


if __name__ == "__main__":
    main()
