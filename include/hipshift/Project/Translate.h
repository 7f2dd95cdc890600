// `hipshift translate`: ports one file into one self-contained text.

#ifndef HIPSHIFT_PROJECT_TRANSLATE_H
#define HIPSHIFT_PROJECT_TRANSLATE_H

#include "hipshift/Project/Outcome.h"
#include "hipshift/Project/SharedOptions.h"

namespace hipshift {

struct TranslateOptions {
  std::string StdinName = "stdin.cu"; ///< the path that the input "-" stands for
  std::string OutputFile, Depfile;
};

/// \p Shared has one path. \p Out takes the port, unless there is an output file.
Outcome translate(const SharedOptions &Shared, const TranslateOptions &Own, llvm::raw_ostream &Out);

} // namespace hipshift

#endif
