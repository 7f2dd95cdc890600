// Source text in, edits and findings out. Nothing here touches a file.

#ifndef HIPSHIFT_REWRITE_REWRITE_H
#define HIPSHIFT_REWRITE_REWRITE_H

#include "hipshift/Core/Finding.h"
#include "hipshift/Mappings/ClaimedCuda.h"
#include "hipshift/Rewrite/SourceFile.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hipshift {

enum class Language : uint8_t {
  Cuda,       ///< nvcc compiles it, and supplies the runtime header unasked
  CudaHeader, ///< only CUDA files include it
  Cxx,
  C,
  Header, ///< C or C++ may include it
};

enum class Dialect : uint8_t {
  Auto,
  Cuda,
  Hip,
  /// HIP, but written to pass through HIPIFY: it counts on the runtime header being added, on
  /// `__CUDACC__` being renamed, and on CUDA's other macros staying undefined.
  Hipify,
};

std::vector<std::string> defaultHandPortMacros();

struct Options {
  Language Lang = Language::Cuda;
  Dialect Written = Dialect::Auto;
  /// -D gives a value and -U none.
  std::map<std::string, std::optional<std::string>> Macros;
  /// Whether Macros is all that the file's compile command defines.
  bool MacrosAreComplete = false;
  /// The macros that select a project's own AMD code. A leading `*` stands for any text.
  std::vector<std::string> HandPortMacros = defaultHandPortMacros();
  bool InlineSupport = false;
  /// The way from the file's folder to the support headers.
  std::string SupportPrefix = "hipshift/";
  /// What replaces the suffix of `.cu` files, such as "hip", or nothing.
  std::string Extension;
  bool ParseAlways = false;
  /// Whether warps have the hardware's width, and not 32 lanes.
  bool HasNativeWarps = false;
  /// The GPUs that the port is for, such as "gfx942".
  std::vector<std::string> Targets;
  /// Whether launches become calls of hipLaunchKernelGGL.
  bool LaunchesByMacro = false;
  ClaimedCuda Claim;
};

/// A file and the project headers that it reaches: all that its port may depend on.
struct Unit {
  static constexpr int32_t Unresolved = -1;

  struct File {
    std::shared_ptr<const SourceFile> Source;
    /// For each of Source's includes, the index of the file that it finds.
    std::vector<int32_t> Targets;
    bool IsExcluded = false;
    /// For each include, its path as the file system spells it, or nothing if it does so already.
    std::vector<std::string> Spellings;

    StringRef spellingOf(const Include &I) const {
      const size_t Index = &I - Source->includes().data();
      return Index < Spellings.size() && !Spellings[Index].empty() ? StringRef(Spellings[Index])
                                                                   : I.path();
    }
  };

  std::vector<File> Files; ///< the file to port comes first
};

/// Whether `#include SPELLING` names a header of the language or the operating system.
bool isSystemHeader(StringRef Spelling);

/// Ports by tokens alone, unless a rule asks for the AST: then it returns nothing.
Expected<std::optional<Changes>> rewriteIfTokensSuffice(const Unit &Files, const Options &Settings);

/// Parses the file where a rule asks for it. Clang can crash or run away on broken input, so call
/// this in a process that may die.
Expected<Changes> rewriteWithParser(const Unit &Files, const Options &Settings);

/// What is left when that process died: the port by tokens, and a finding that gives \p Cause.
Expected<Changes> rewriteAfterParserDied(const Unit &Files, const Options &Settings,
                                         StringRef Cause);

} // namespace hipshift

#endif
