"""The generator's choice of counterparts, on declarations made up for the purpose."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "utils"))

from tables.api import Declaration
from tables.pairing import Pairing

STEMS = [("cuda", "hip"), ("CUDA_", "HIP_"), ("CU", "hip")]


def tag(name):
    return Declaration(name, "tag", "", keyword="struct", canonical=name)


def typedef(name, canonical):
    return Declaration(name, "type", "", canonical=canonical)


def constant(name, enum, value):
    return Declaration(name, "enumerator", "", enum=enum, value=value)


def pair(cuda, hip, **given):
    pairing = Pairing({each.name: each for each in cuda}, {each.name: each for each in hip}, given)
    names = list(pairing.cuda)
    pairing.pair_types(names, STEMS)
    pairing.pair_constants(names, STEMS)
    pairing.pair_by_value(names)
    return pairing.pairs


class PairingTest(unittest.TestCase):
    def test_a_tag_follows_its_handle_and_not_its_stem(self):
        pairs = pair(
            [tag("CUstream_st"), typedef("CUstream", "CUstream_st *")],
            [tag("ihipStream_t"), typedef("hipStream_t", "ihipStream_t *")],
        )
        self.assertEqual(pairs, {"CUstream": "hipStream_t", "CUstream_st": "ihipStream_t"})

    def test_a_constant_stays_in_its_enum_and_may_follow_its_twin(self):
        pairs = pair(
            [
                tag("CUresult"),
                tag("cudaError"),
                constant("CUDA_SUCCESS", "CUresult", 0),
                constant("CUDA_ERROR_LAUNCH_FAILED", "CUresult", 719),
                constant("cudaSuccess", "cudaError", 0),
                constant("cudaErrorLaunchFailure", "cudaError", 719),
                constant("cudaErrorNew", "cudaError", 9),
            ],
            [
                tag("hipError_t"),
                constant("HIP_SUCCESS", "unnamed", 0),
                constant("hipSuccess", "hipError_t", 0),
                constant("hipErrorLaunchFailure", "hipError_t", 719),
                constant("hipErrorOld", "hipError_t", 9),
            ],
            CUresult="hipError_t",
        )
        self.assertEqual(pairs["CUDA_SUCCESS"], "hipSuccess")
        self.assertEqual(pairs["CUDA_ERROR_LAUNCH_FAILED"], "hipErrorLaunchFailure")
        self.assertNotIn("cudaErrorNew", pairs)
