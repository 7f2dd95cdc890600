"""A call of each ported host function, with every list of argument types that the tables record for it."""

import re
from collections.abc import Iterator

from tables import rows
from tables.api import Signature
from tables.libraries import LIBRARIES

IN_C = ("runtime", "driver", "blas", "fft", "rand", "sparse", "solver", "rtc", "nvtx", "dnn", "nvml")
OBJECTS = re.compile(r"(cublasLt\w+)Init")
NOT_C = re.compile("_kernel|mtgp|fftXt")  # C++ only, in one vendor's release or in both


def calls(row: rows.Row, signature: Signature, is_c: bool) -> Iterator[str]:
    for count in signature.counts[-1:] if is_c else signature.counts:
        if count or signature.is_c:  # the others take a template argument
            types = signature.parameters[:count]
            if row.cuda.startswith("fftwf_"):  # cuFFTW, whose plans are all void *, mixes up their names
                types = tuple(each.replace("fftw_plan", "fftwf_plan") for each in types)
            parameters = ", ".join(f"__typeof__({each}) a{n}" for n, each in enumerate(types)) or "void"
            arguments = ", ".join(f"a{n}" for n in range(count))
            if object_type := OBJECTS.fullmatch(row.cuda):  # it is initialised in place
                parameters += f", {object_type[1]}Opaque_t object"
                arguments = arguments.replace("a0", "&object", 1)
            where = "" if signature.is_c else "__host__ __device__ "
            yield f"{where}inline {signature.result} NAME({parameters}) {{ return {row.cuda}({arguments}); }}"


def has_c_header(table: rows.Table, release: str) -> bool:
    headers = [row for row in table.for_release(release) if row.kind == "header" and row.hip]
    return any(row.trait("cxx-only") is None and not NOT_C.search(row.hip) for row in headers)


def source(tables: list[rows.Table], release: str, is_c: bool, shapes: slice) -> list[str]:
    wanted = {library.name for library in LIBRARIES if not library.device and (library.name in IN_C or not is_c)}
    wanted -= {table.name for table in tables if is_c and not has_c_header(table, release)}
    ported = [row for table in tables if table.name in wanted for row in table.for_release(release) if row.is_ported()]
    if is_c:
        ported = [row for row in ported if not NOT_C.search(row.hip)]
        ported = [row for row in ported if not re.search("__half|bfloat16", row.cuda_form)]
    lines = [f"#include <{row.cuda}>" for row in ported if row.kind == "header" and row.cuda.endswith(".h")]
    for row in ported:
        for signature in row.signatures()[shapes]:
            if signature.is_c or not is_c:
                lines += calls(row, signature, is_c)
    return [line.replace("NAME(", f"call{number}(", 1) for number, line in enumerate(lines)]
