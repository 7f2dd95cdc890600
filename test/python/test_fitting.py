"""What the generator asks of a roc function's arguments, on signatures made up for the purpose."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "utils"))

from tables.api import Signature
from tables.roc.fitting import crossing, fit

PAIRS = {"cuComplex": "hipComplex", "cudaDataType": "hipDataType"}


def taking(*parameters, names=()):
    return Signature("int", parameters, len(parameters), names=names)


class Fitting(unittest.TestCase):
    def test_a_trait_counts_cudas_arguments_whatever_is_added(self):
        ours = taking("const cuComplex *const[]", "cudaDataType", "float *")
        theirs = taking("int", "const rocblas_float_complex *const[]", "rocblas_datatype", "const float *")
        self.assertEqual(
            fit(ours, theirs, "+0@1", PAIRS).traits,
            ["cast1=const~rocblas_float_complex~*const~*", "convert2=roc_blas.h:rocblasType"],
        )

    def test_a_pointer_to_other_bytes_is_never_cast(self):
        self.assertEqual(fit(taking("cuComplex *"), taking("rocblas_double_complex *"), "", PAIRS).traits, [])

    def test_a_number_may_widen_and_nothing_else(self):
        self.assertEqual(fit(taking("int"), taking("rocblas_stride"), "", PAIRS).fault, "")
        self.assertIn("argument 1", fit(taking("int64_t"), taking("rocblas_int"), "", PAIRS).fault)
        self.assertIn("argument 1", fit(taking("cudaDataType"), taking("int"), "", PAIRS).fault)

    def test_names_show_two_arrays_in_the_other_order(self):
        ours = taking("int *", "int *", names=("cscSortedRowInd", "cscColPtr"))
        self.assertIn("other order", crossing(ours, taking("int *", "int *", names=("csc_col_ptr", "csc_row_ind")), ""))
        self.assertEqual(crossing(ours, taking("int *", "int *", names=("csc_row_ind", "csc_col_ptr")), ""), "")
