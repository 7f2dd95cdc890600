"""A wrong trait stops the build of the tables."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "utils"))

from tables.rows import Row
from tables.traits import Constants, Writer


def write(traits, kind="function"):
    writer = Writer(Constants("Part"), frozenset({"blas.h"}))
    pointer = writer.pointer(Row("cudaThing", kind, traits=traits))
    return pointer, writer.constants.text()


class Traits(unittest.TestCase):
    def test_none_share_one_constant(self):
        self.assertEqual(write(""), ("&NoTraits", ""))

    def test_values_become_members(self):
        _, text = write("legacy=1,3 cast2=const~void~* adapter=blas.h:thing corrects")
        self.assertIn(".Legacy = {0xa}", text)
        self.assertIn('{2, ArgumentConversion::Kind::Cast, {{}, {"const void *", 12}}}', text)
        self.assertIn('.Support = Adapter{{"blas.h", 6}, {"thing", 5}}, .CorrectsHip = true', text)

    def test_a_wrong_one_is_named_with_its_fault(self):
        for traits, fault in {
            "diferrs": "is unknown",
            "cast=int": "is unknown",
            "differs2": "is unknown",
            "differs=yes": "takes no value",
            "legacy=two": "needs a value",
            "legacy=64": "needs a value",
            "tag-only": "is not for a function",
            "cast1=int cast1=long": "is given twice",
            "adapter=lost.h:thing": "names no support header",
            "corrects": "needs the trait 'adapter'",
        }.items():
            with self.subTest(traits), self.assertRaisesRegex(ValueError, f"'cudaThing': the trait .* {fault}"):
                write(traits)
