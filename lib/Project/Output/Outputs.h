// The three places that a port can go. Each checks all that it can before it writes anything.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_OUTPUTS_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_OUTPUTS_H

#include "Inputs/Discovery.h"
#include "Output/Journal.h"
#include "Output/OutputGuard.h"
#include "Output/SupportFiles.h"

#include "hipshift/Project/Outcome.h"

namespace hipshift {

/// Makes the policy's CopyDir the ported copy, merging it with the hand edits there.
Error writeCopy(const SharedOptions &Shared, const Inputs &Input, ArrayRef<SupportFile> Support,
                OutputGuard &Guard, Outcome &Result);

Error writeInPlace(ArrayRef<InputFile> Files, ArrayRef<SupportFile> Support, Outcome &Result,
                   const Journal *Record = nullptr);
/// Writes what an interrupted port in place had left. Returns those files.
Expected<std::vector<InputFile>> finishInPlace(ArrayRef<InputFile> Files, const Journal &Record,
                                               Outcome &Result);

Error writeDiff(const Inputs &Input, ArrayRef<SupportFile> Support, llvm::raw_ostream &Out,
                Outcome &Result);

/// Fails if --extension would give a file the name of another, unless an interrupted run did.
Error checkNewNames(ArrayRef<InputFile> Files, bool MayBeResumed);

} // namespace hipshift

#endif
