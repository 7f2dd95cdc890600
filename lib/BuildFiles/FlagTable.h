// Those of nvcc's options that Clang lacks, or spells otherwise.

#ifndef HIPSHIFT_LIB_BUILDFILES_FLAGTABLE_H
#define HIPSHIFT_LIB_BUILDFILES_FLAGTABLE_H

#include "hipshift/Core/Support.h"

#include <cstdint>

namespace hipshift {

struct NvccOption {
  enum class Kind : uint8_t {
    // Without a value.
    Plain,       ///< becomes Hip
    FastMath,    ///< likewise, but for the parts that have options of their own
    Unsupported, ///< an error
    // With one.
    Ignored,      ///< is dropped
    Joined,       ///< becomes Hip, with the value at its end
    Switch,       ///< becomes Hip if true, and Otherwise if false
    Choice,       ///< becomes Hip if the value is Otherwise
    Architecture, ///< is dropped, as the build names its GPUs in one place
    Host,
    Linker,
    Assembler,
    UnsupportedValue,
  };

  /// Without dashes, and with spaces between them. Other programs too take those with a `?`.
  StringRef Names;
  Kind What;
  StringRef Hip, Otherwise;
  StringRef Warning; ///< follows the option's name in a finding

  bool takesValue() const { return What >= Kind::Ignored; }
};

/// The row of \p Name, or null. \p IsShared tells whether other programs take that name.
const NvccOption *findNvccOption(StringRef Name, bool &IsShared);

} // namespace hipshift

#endif
