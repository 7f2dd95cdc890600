// What the fuzzer does with an input. docs/robustness.md has the targets and the form of an input.

#ifndef HIPSHIFT_TEST_FUZZ_TARGETS_H
#define HIPSHIFT_TEST_FUZZ_TARGETS_H

#include "hipshift/Core/Support.h"

namespace hipshift::fuzz {

/// Refusing \p Input is no error. An error is a broken promise, such as two edits that overlap.
Error run(StringRef Target, StringRef Input);

} // namespace hipshift::fuzz

#endif
