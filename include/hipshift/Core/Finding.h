// What a port leaves for a person to look at.

#ifndef HIPSHIFT_CORE_FINDING_H
#define HIPSHIFT_CORE_FINDING_H

#include "hipshift/Core/Edit.h"

#include <cstdint>
#include <string>
#include <vector>

namespace hipshift {

enum class Severity : uint8_t {
  Warning, ///< may differ, or sits in code that the build leaves out
  Error,   ///< will not compile, or computes something else
};

struct Finding {
  std::string Rule;
  Severity Level = Severity::Error;
  size_t Offset = 0;
  size_t Length = 0;
  std::string Message;
};

/// What a ported file asks of ROCm, of the GPU or of its build.
struct Requirement {
  enum class Kind : uint8_t {
    Library,        ///< one of ROCm's, and the CUDA library that it stands for
    MissingLibrary, ///< one of NVIDIA's that is not ported, and the advice
    Release,        ///< the oldest ROCm that will do, and a name that needs it
    OtherGpu,       ///< a gfx name that will not do, and what it lacks
    Flag,           ///< a compiler flag, and the message of the finding that asks for it
  };

  Kind What = Kind::Library;
  std::string Name, Detail;

  auto operator<=>(const Requirement &) const = default;
};

/// All that the rules have to say about one file.
struct Changes {
  std::vector<Edit> Edits; ///< sorted
  std::vector<Finding> Findings;
  std::vector<std::string> SupportHeaders; ///< those that the ported file includes
  std::vector<Requirement> Requirements;
};

} // namespace hipshift

#endif
