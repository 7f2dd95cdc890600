// Named files in, and a self-contained text for each out, with the counts that HIPIFY's tools
// report. The stand-ins for those tools use it.

#ifndef HIPSHIFT_PROJECT_CONVERSION_H
#define HIPSHIFT_PROJECT_CONVERSION_H

#include "hipshift/Project/Outcome.h"
#include "hipshift/Project/SharedOptions.h"

namespace hipshift {

/// One use of a CUDA name or header.
struct Reference {
  size_t Offset = 0;
  std::string Cuda;
  std::string Hip; ///< empty if it has no port
  NameKind Kind = NameKind::Function;
  std::string Library; ///< the title of its table
};

/// A line with names such as `cudaThing` that the port neither changes nor leaves on purpose.
struct Leftover {
  size_t Line = 0;
  std::string PortedLine;
  std::vector<std::string> Names;
};

/// What a port did to a file, in numbers. Lines and bytes are those of the input.
struct PortStatistics {
  std::vector<Reference> References; ///< in file order
  std::vector<Leftover> Leftovers;
  size_t Launches = 0; ///< those that became hipLaunchKernelGGL
  size_t Lines = 0, ChangedLines = 0;
  size_t Bytes = 0, ReplacedBytes = 0;
  double Seconds = 0;
};

struct Conversion {
  std::string Path; ///< as it was given
  std::string Original, Ported;
  std::vector<Diagnostic> Diagnostics;
  PortStatistics Counts;
  /// Why there is no port, naming the file. The fields above, but for the path, are then empty.
  std::string Failure;
  std::optional<OutputFile> Output; ///< where its port goes, if the options name a file
};

/// The files that a stand-in is about to write, but for those that it replaces in place.
struct ConversionOutputs {
  /// The path for an input's port, or nothing.
  std::function<std::string(const std::string &Input)> PortOf;
  std::string Statistics;
  std::vector<std::string> ArgumentFiles; ///< those that the command line was read from
};

struct Conversions {
  std::vector<Conversion> Files;
  std::optional<OutputFile> Statistics;
};

/// Ports each of \p Shared's paths, whatever its suffix, and writes nothing. Support code goes
/// inline and no include of a project's file is renamed. It fails only if the settings are broken,
/// or if one of \p Outputs would destroy an input.
Expected<Conversions> convertFiles(SharedOptions Shared, const ConversionOutputs &Outputs,
                                   std::vector<std::string> &Notes);

/// Replaces the file with its port. The original is first saved as \p Backup, unless that is empty
/// or exists.
Error convertInPlace(const Conversion &File, StringRef Backup);

/// The files under \p Folder that end in one of \p Suffixes, in either case, leaving out what
/// `hipshift port` does. The paths start with \p Folder as it is spelt.
Expected<std::vector<std::string>> filesUnder(StringRef Folder, ArrayRef<StringRef> Suffixes,
                                              std::vector<std::string> &Notes);

Expected<std::vector<std::string>> filesOfCompileDatabase(StringRef BuildDir);

/// Takes the include folders and macros out of a compiler's \p Arguments.
void addCompilerArguments(Settings &Flags, ArrayRef<std::string> Arguments);

} // namespace hipshift

#endif
