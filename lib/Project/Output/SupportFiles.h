// Which support headers a port has to write or refresh.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_SUPPORTFILES_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_SUPPORTFILES_H

#include "Inputs/InputFile.h"

namespace hipshift {

struct SupportFile {
  std::string Path; ///< in the input tree
  std::string Text;
  std::optional<std::string> OldText;

  bool isChanged() const { return OldText != Text; }
};

/// What should be at \p Path, given what is there. A newer copy stays, an unedited one that
/// is older or has another claim is refreshed, and an edited one is an error unless \p Force.
Expected<SupportFile> planSupportFile(std::string Path, bool Force, const ClaimedCuda &Claim = {});

/// The headers that \p Sources use.
Expected<std::vector<SupportFile>> planSupportFiles(ArrayRef<InputFile> Sources, bool Force);

} // namespace hipshift

#endif
