#include "Preprocessor/Profile.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

bool Profile::supplies(const Mapping &Row) const {
  return llvm::is_contained(SuppliedLibraries, Row.Library);
}

Profile Profile::asCuda() const {
  Profile Changed = *this;
  Changed.IsHip = Truth::False;
  Changed.LeavesCudaMacrosUndefined = false;
  return Changed;
}

Profile profileOf(Dialect Written) {
  static constexpr StringRef NotPortedByHipify[] = {"NVTX", "NCCL"};
  switch (Written) {
  case Dialect::Auto:
    break;
  case Dialect::Cuda:
    return {.IsHip = Truth::False};
  case Dialect::Hip:
    return {.IsHip = Truth::True};
  case Dialect::Hipify:
    return {.IsHip = Truth::True,
            .LeavesCudaMacrosUndefined = true,
            .ExpectsHardwareWarps = true,
            .ExpectsRuntimeHeader = true,
            .ExpectsRenamedStrings = true,
            .SuppliedLibraries = NotPortedByHipify};
  }
  return {};
}

} // namespace hipshift
