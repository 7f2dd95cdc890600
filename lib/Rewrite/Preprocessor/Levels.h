// The values that a port gives to CUDA's macros for the architecture and for versions.

#ifndef HIPSHIFT_LIB_REWRITE_PREPROCESSOR_LEVELS_H
#define HIPSHIFT_LIB_REWRITE_PREPROCESSOR_LEVELS_H

#include "Preprocessor/Condition.h"

#include "hipshift/Rewrite/Rewrite.h"

namespace hipshift {

/// The row's level. The macros of cuda_version.h win over the settings, as they do in that header.
inline std::optional<int64_t> levelOf(const Mapping &Row, const Options &Settings) {
  if (!Row.traits().Level)
    return std::nullopt;
  const auto Given = [&](const std::string &Macro) {
    const auto Found = Settings.Macros.find(Macro);
    return integerValue(Found == Settings.Macros.end() ? "" : Found->second.value_or(""));
  };
  return ClaimedCuda{Given("HIPSHIFT_COMPUTE_CAPABILITY").value_or(Settings.Claim.Capability),
                     Given("HIPSHIFT_TOOLKIT_VERSION").value_or(Settings.Claim.Version)}
      .levelOf(Row);
}

} // namespace hipshift

#endif
