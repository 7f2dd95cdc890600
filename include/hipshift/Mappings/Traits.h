// What a table's row says beyond the two names. utils/tables/traits.py turns the `traits` column
// into these when the tables are built, and refuses what does not fit.

#ifndef HIPSHIFT_MAPPINGS_TRAITS_H
#define HIPSHIFT_MAPPINGS_TRAITS_H

#include "hipshift/Core/Support.h"

#include <cstdint>
#include <optional>

namespace hipshift {

/// A name that a support header defines.
struct Adapter {
  StringRef Header;
  StringRef Name;
};

/// A set of numbers of arguments.
struct Arities {
  uint64_t Bits = 0;

  bool empty() const { return Bits == 0; }
  bool contains(std::optional<size_t> Count) const {
    return Count && *Count < 64 && (Bits >> *Count & 1);
  }
};

/// What one argument of a call needs.
struct ArgumentConversion {
  enum class Kind : uint8_t {
    Cast,    ///< to the type `To.Name`
    Wrap,    ///< in the C++ class or function `To`, unless it is a constant of the right type
    Convert, ///< by the function `To`, which C has too; a constant becomes its result
  };

  uint8_t Position; ///< from 1
  Kind How;
  Adapter To;
};

/// What the function of a Convert returns for one constant.
struct ConvertedValue {
  StringRef Function, Value;
};

struct AddedArgument {
  StringRef Value;
  uint8_t Position; ///< from 1; 0 is the end
};

/// What a call with `Arity` arguments becomes.
struct CallForm {
  uint8_t Arity;
  bool IsOnlyForC;
  StringRef Callee; ///< empty for the row's own HIP name
  ArrayRef<AddedArgument> Added;
};

/// Of `Arity` arguments, the one at `Position` is dropped if it is null.
struct SpareArgument {
  uint8_t Arity, Position;
};

/// How calls of HIP's function differ from those of CUDA's. A position counts from 1; 0 is none.
struct CallTraits {
  Arities Rejected;    ///< by HIP's function: use the adapter, or report
  Arities RejectedInC; ///< likewise, for C alone
  /// Two CUDA releases take these, and HIP takes only the older one's. The newer one's is in use if
  /// the unit names `NewerType`.
  Arities Ambiguous;
  StringRef NewerType;
  Arities Legacy; ///< of the call in cublas.h, which takes no handle
  Arities Fitted; ///< the edits need a call with this many arguments written out
  ArrayRef<CallForm> Forms;
  ArrayRef<SpareArgument> Spares;
  ArrayRef<ArgumentConversion> Conversions;
  std::optional<Adapter> ResultConversion;
  uint8_t KernelPosition = 0;     ///< to cast to `const void *`
  uint8_t OutPointerPosition = 0; ///< to cast to `void **`
  /// HIP's function serves if this argument is a constant that HIP has; else the adapter does.
  uint8_t SelectorPosition = 0;
  bool SignatureDiffers = false; ///< so that taking the function's address is reported
};

inline constexpr CallTraits SameCall;

struct Traits {
  // When the name is CUDA's.
  StringRef OnlyWith; ///< a header that the unit must include
  StringRef NotWith;  ///< a header of HIP's that has the same name
  bool IsOnlyArgument = false;
  bool IsIncludeGuard = false;

  // What it becomes.
  std::optional<Adapter> Support;
  bool SupportServesC = false;
  /// HIP has the name with another result. CUDA code gets the adapter, and HIP code stays.
  bool CorrectsHip = false;
  bool IsDropped = false;
  bool IsSwitchedOff = false; ///< by a mapping file
  bool IsCxxOnly = false;
  bool IsFromCompiler = false;  ///< and not from ROCm's headers
  bool NeedsHipLayer = false;   ///< it has a counterpart only without --roc
  std::optional<int64_t> Level; ///< the value of a version macro
  const CallTraits *Call = &SameCall;
  ArrayRef<ConvertedValue> Converted;

  // What to warn of.
  bool Differs = false; ///< as the advice says
  bool IsRandom = false;
  bool LoadsCode = false;
  bool NeedsCxx20 = false;

  // Of a type.
  StringRef Keyword; ///< `struct`, `union` or `enum`, if HIP's name can follow it
  bool IsTagOnly = false;
  bool IsMacroAlias = false;
  StringRef RenumberedEnum; ///< the tag of a CUDA enum whose values differ in HIP
  uint8_t IntegerBits = 0;  ///< of a CUDA integer that is a pointer in HIP
  ArrayRef<StringRef> MissingMembers;

  // Headers.
  StringRef DeclaredIn;              ///< by HIP, where CUDA's usual header has the name
  ArrayRef<StringRef> Includes;      ///< what CUDA's header includes, and HIP's does not
  ArrayRef<StringRef> Prerequisites; ///< what must be included before HIP's header
};

inline constexpr Traits NoTraits;

} // namespace hipshift

#endif
