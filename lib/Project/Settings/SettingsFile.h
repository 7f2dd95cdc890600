// Reads .hipshift.yaml. docs/usage.md lists its keys.

#ifndef HIPSHIFT_LIB_PROJECT_SETTINGS_SETTINGSFILE_H
#define HIPSHIFT_LIB_PROJECT_SETTINGS_SETTINGSFILE_H

#include "Settings/Globs.h"

#include "hipshift/Project/SharedOptions.h"

namespace hipshift {

inline constexpr StringRef SettingsFileName = ".hipshift.yaml";

/// By rule name. An empty value turns the rule's findings off.
using Severities = std::map<std::string, std::optional<Severity>, std::less<>>;

struct SettingsFile {
  struct Override {
    Globs Paths;
    std::optional<Dialect> Written;
    Severities Levels;
  };

  std::string Path, Folder;
  Settings Values; ///< with its paths resolved
  /// Its include folders and mapping files, with no symbolic link resolved.
  std::vector<std::string> NamedPaths;
  Globs Excluded;
  std::vector<std::string> Suffixes, HandPortMacros;
  std::optional<Dialect> Written;
  Severities Levels;
  std::deque<Override> Overrides;
};

/// The path of the settings that hold in \p Folder, or nothing.
std::string settingsFileFor(const SharedOptions &Shared, StringRef Folder);

/// An error gives the file, the line and the cause.
Expected<std::unique_ptr<SettingsFile>> loadSettingsFile(StringRef Path,
                                                         std::vector<std::string> &Notes);

/// Each returns why \p Text is not a valid value of its setting, or an empty string if it is one.
std::string validateExtension(StringRef Text);
std::string validateArch(StringRef Text);
std::string validateCapability(StringRef Text);
std::string validateCudaVersion(StringRef Text);
std::string validateMacro(StringRef Text);

} // namespace hipshift

#endif
