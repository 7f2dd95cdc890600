// The functions and macros of a unit's headers that cannot be ported, but that only their users
// need.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_HELPERS_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_HELPERS_H

#include "Context.h"

namespace hipshift {

/// Starts the comment of the `#if 0` around a helper, by which a later port knows it.
inline constexpr StringRef HelperMark = "/* not ported: ";

struct Helper {
  enum class Form : uint8_t { Function, Member, Macro };

  const ReachedFile *File;
  const Token *Name, *First, *Last;
  Form What;
  StringRef Lacking;      ///< the CUDA name that it needs, itself or through other helpers
  bool IsOnly = true;     ///< nothing else in the unit has its name
  bool IsGuarded = false; ///< by an earlier port

  bool isUsedBy(const Token &T) const;
};

/// Whether \p T, which has the row of a device function as plainly named as `umin`, is not called
/// here, and so may be anything of that name.
bool mayBeUnrelated(const Token &T);

/// Whether the code fails to compile if \p T, which has a row, is not declared.
bool mustExist(const Token &T);

std::vector<Helper> findUnportableHelpers(const Context &Ctx);

} // namespace hipshift

#endif
