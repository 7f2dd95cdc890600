// What each CUDA name and header becomes. docs/architecture.md describes the tables.

#ifndef HIPSHIFT_MAPPINGS_MAPPINGS_H
#define HIPSHIFT_MAPPINGS_MAPPINGS_H

#include "hipshift/Mappings/Traits.h"

#include <cstdint>
#include <optional>

namespace hipshift {

enum class NameKind : uint8_t {
  Header,
  Guard, ///< a macro that the compiler or a toolkit header defines for code to test
  Namespace,
  Type,
  Tag, ///< a struct, union or enum that has no typedef of the same name
  Enumerator,
  Macro,
  Function,
};

/// One row of a table.
struct Mapping {
  StringRef Cuda;
  NameKind Kind;
  StringRef Hip;      ///< empty if HIP has no such name
  StringRef Rocm;     ///< the oldest checked release that this row holds for
  StringRef CudaForm; ///< enough of the declaration to parse its uses
  StringRef HipForm;  ///< the canonical type or the value, which tells when two names become one
  const Traits *Facts = &NoTraits;
  StringRef Advice;
  StringRef Library;

  const Traits &traits() const { return *Facts; }
  const CallTraits &call() const { return *Facts->Call; }
  const std::optional<Adapter> &adapter() const { return Facts->Support; }
  /// The type of a function's parameter, from 0, or of an enumerator; as CUDA spells it.
  StringRef parameter(size_t Index) const;
  StringRef enumType() const {
    return Kind == NameKind::Enumerator ? CudaForm.split(' ').first : "";
  }
  bool isType() const { return Kind == NameKind::Type || Kind == NameKind::Tag; }
  /// A function of the runtime, the driver or a library, as opposed to a device intrinsic.
  bool isLibraryFunction() const;
  /// A macro that code tests, and does not need in order to compile.
  bool isOnlyTested() const { return Kind == NameKind::Guard || Facts->Level; }
  bool isPortable() const { return !Hip.empty() || adapter() || Facts->IsDropped; }
};

/// The built-in rows for the newest ROCm. A port asks its Tables instead.
ArrayRef<Mapping> allMappings();
const Mapping *findName(StringRef Identifier);
const Mapping *findHeader(StringRef Path);
const Mapping *findHeaderInAnyCase(StringRef Path);

StringRef kindName(NameKind Kind);

/// Whether \p Path, as an #include spells it, is one of ROCm's headers.
bool isHipHeader(StringRef Path);

/// Whether \p Identifier is spelt as HIP's API names are.
bool looksLikeHipName(StringRef Identifier);

} // namespace hipshift

#endif
