"""Prints CUDA source that uses each row that has a counterpart: name_every_row.py c|cu|roc [RELEASE]"""

import re
import sys

from tables import rows
from tables.roc import overlay

is_c = sys.argv[1] == "c"
release = (sys.argv[2:] or rows.RELEASES)[0]
tables = [table for table in rows.read_all() if not is_c or table.name in ("runtime", "driver", "nvtx", "dnn", "nvml")]
if sys.argv[1] == "roc":
    tables = overlay.read_changes()
ported = [row for table in tables for row in table.for_release(release) if row.hip or row.trait("adapter")]
if sys.argv[1] != "roc":
    ported += [row for table in tables for row in table.for_release(release) if row.trait("declared") is not None]
ported = [row for row in ported if not is_c or row.trait("cxx-only") is None]
if sys.argv[1] == "roc":
    ported = [row for row in ported if row.trait("fitted") is None]  # these must be called, as check_calls.py does
    print("#include <cublasLt.h>")
elif not is_c:
    print("#include <thrust/universal_vector.h>")
for index, row in sorted(enumerate(ported), key=lambda each: each[1].kind != "header"):
    if row.kind == "header":
        if row.cuda == "cuda_fp6.h":  # ROCm's fp4 and fp6 headers both define these
            for name in ("half_to_f16", "half2_to_f16x2", "hipbf16_to_bf16", "hipbf162_to_bf16x2"):
                print(f"#define {name} fp6_{name}")
        print(f"#include <{row.cuda}>")
    elif row.trait("out-of-range") is not None:
        print(f"int beyond{index}() {{ return {row.cuda}; }}")
    elif row.trait("declared") is not None and row.kind in ("macro", "enumerator"):
        print(f"typedef char value{index}[{row.cuda} == {row.trait('value') or row.cuda_form.split()[-1]} ? 1 : -1];")
    elif row.trait("as-argument") is not None:
        print(f"void argument{index}() {{ cudaSetDevice({row.cuda}); }}")
    elif row.kind == "namespace":
        print(f"namespace alias{index} = {row.cuda};")
    elif ":hipshift_" in row.traits and row.kind in ("macro", "function"):
        print(
            f"#ifndef {row.cuda}\n#error\n#endif"
            if row.kind == "macro"
            else f"void use{index}() {{ (void)&{row.cuda}; }}"
        )
    elif (
        re.search("adapter=.*:(?!hipshift_)", row.traits)
        and row.kind not in ("macro", "enumerator", "guard")
        and not is_c
        and not row.hip
    ):
        header, _, name = (row.trait("adapter") or "").partition(":")
        print(f'#include "{header}"\nnamespace adapted{index} {{ using hipshift::{name}; }}')
    elif "::" in row.cuda:
        print(f"namespace scoped{index} {{ using {row.cuda}; }}")
    elif row.kind in ("type", "tag"):
        print(f"typedef {row.cuda_form if row.kind == 'tag' else ''} {row.cuda} *type{index};")
    elif row.hip_form and not row.trait("level") and not row.trait("adapter"):
        print(f"typedef char value{index}[{row.cuda} == {row.hip_form} ? 1 : -1];")
    elif row.trait("level") and row.kind == "macro":
        print(f"typedef char level{index}[{row.cuda} == {row.trait('level')} ? 1 : -1];")
    elif row.kind == "macro" and re.match(r"(?i)cub(?!las)|.*(_INITIALIZER|API)$", row.cuda):
        print(f"#ifndef {row.cuda}\n#error\n#endif" * (row.trait("not-rocm") is None))
    elif row.kind in ("macro", "enumerator") or row.trait("c-adapter") is not None:
        print(
            f"{'' if is_c else '__device__ ' * row.cuda.startswith('CUDART_')}void use{index}() {{ (void){row.cuda}; }}"
        )
    elif row.kind == "function" and not is_c:
        print(f"namespace function{index} {{ using ::{row.cuda}; }}")
