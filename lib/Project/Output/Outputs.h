// The three places that a port can go. Each checks all that it can before it writes anything.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_OUTPUTS_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_OUTPUTS_H

#include "Inputs/Discovery.h"
#include "Output/Journal.h"
#include "Output/SupportFiles.h"

namespace hipshift {

/// Makes Job.OutputDir the ported copy, and keeps its manifest.
Error writeCopy(const Request &Job, const Inputs &Input, ArrayRef<SupportFile> Support,
                Outcome &Result);

Error writeInPlace(ArrayRef<Item> Items, ArrayRef<SupportFile> Support, Outcome &Result,
                   const Journal *Record = nullptr);
/// Writes what an interrupted port in place had left. Returns those files.
Expected<std::vector<Item>> finishInPlace(ArrayRef<Item> Items, const Journal &Record,
                                          Outcome &Result);

Error writeDiff(const Inputs &Input, ArrayRef<SupportFile> Support, llvm::raw_ostream &Out,
                Outcome &Result);

/// Fails if --extension would give a file the name of another, unless an interrupted run did.
Error checkNewNames(ArrayRef<Item> Items, bool MayBeResumed);

} // namespace hipshift

#endif
