// Writes the result of a build step: its copies, its output, its depfile, its record and its
// stamps.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_STEPWRITER_H
#define HIPSHIFT_LIB_PROJECT_BUILD_STEPWRITER_H

#include "Build/MirrorUpdate.h"
#include "Build/StepInputs.h"

#include "hipshift/Project/Build.h"

namespace hipshift {

class StepWriter {
public:
  /// To be made before the step reads its first source.
  explicit StepWriter(const BuildStepOptions &Step);

  /// Whether the mirror shows that the output is this step's, whatever it holds now.
  bool ownsOutput() const;
  Error write();

  /// Resolved. The output is empty for folders of headers.
  const std::string Output, Folder;
  // What the step fills in.
  std::string OutputText;
  MirrorUpdate Update;
  StepRecord Record;
  StepInputs Read;
  std::vector<std::string> ListedFolders;

private:
  void observeInputs();
  void addForwardingHeaders(ArrayRef<std::string> Paths);
  bool mustWriteOutput(const StepRecord &Old) const;
  void addFolders(std::vector<std::string> &Prerequisites) const;
  Error writeRule(std::vector<std::string> Prerequisites, StringRef Sentinel) const;

  const BuildStepOptions &Step;
  const std::string GivenStamp;
  const llvm::sys::TimePoint<> Started = std::chrono::system_clock::now();
};

} // namespace hipshift

#endif
