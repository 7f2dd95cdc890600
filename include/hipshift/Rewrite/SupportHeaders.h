// The headers of lib/Headers/, as they go into a user's tree.

#ifndef HIPSHIFT_REWRITE_SUPPORTHEADERS_H
#define HIPSHIFT_REWRITE_SUPPORTHEADERS_H

#include "hipshift/Mappings/ClaimedCuda.h"

#include <optional>
#include <string>
#include <vector>

namespace hipshift {

/// One version for all of them. Raise it with any change under lib/Headers/.
inline constexpr unsigned SupportVersion = 4;

/// The folder that holds them, under the support directory.
inline constexpr StringRef SupportFolder = "hipshift";

std::vector<StringRef> supportHeaderNames();

/// The text of a header, without its stamp. Only that of cuda_version.h depends on \p Claim.
std::string supportHeaderBody(StringRef Name, const ClaimedCuda &Claim = {});

/// The header after those that it includes, directly or not.
std::vector<StringRef> withDependencies(StringRef Name);

/// The text of a header without its includes of other support headers.
std::string inlinedSupportHeader(StringRef Name, const ClaimedCuda &Claim);

/// The header with a first line that gives its version and a checksum.
std::string stampedSupportHeader(StringRef Name, const ClaimedCuda &Claim = {});

struct Stamp {
  unsigned Version = 0;
  bool IsEdited = false; ///< by more than a change of line endings
};

/// Nothing if \p Text is not a support header of any version.
std::optional<Stamp> readStamp(StringRef Text);

/// The header's name if \p IncludePath leads to a support header of this version, else nothing.
StringRef supportHeaderOfPath(StringRef IncludePath);

/// The macro that guards a header, and so any copy of its text.
std::string supportGuardMacro(StringRef Name);

} // namespace hipshift

#endif
