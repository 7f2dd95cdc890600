#include "Results/FindingFilter.h"

#include <set>

namespace hipshift {
namespace {

Severities severitiesOf(const InputFile &File) {
  const SettingsFile *Config = File.Folder->File;
  if (!Config)
    return {};
  Severities Levels = Config->Levels;
  for (const SettingsFile::Override &Override : Config->Overrides)
    if (Override.Paths.match(File.Path, Config->Folder))
      for (const auto &[Rule, Level] : Override.Levels)
        Levels[Rule] = Level;
  return Levels;
}

} // namespace

size_t filterFindings(const Setup &Settings, InputFile &File, bool ReportsEdits) {
  if (File.Diagnostics.empty() && File.Suppressions.empty())
    return 0;
  // The same comment serves every command, so it counts as unused only if its rule has run.
  const auto HasRun = [&](StringRef Rule) {
    if (Rule == "not-ported" || Rule == "compile-error")
      return Rule == "not-ported" ? ReportsEdits : File.WasCompiled;
    if (Rule == "target-feature")
      return !Settings.targets(*File.Folder).empty();
    return File.Failure.empty();
  };
  const size_t Suppressed =
      suppress(File.Diagnostics, std::exchange(File.Suppressions, {}), HasRun);

  const Severities Levels = severitiesOf(File);
  std::erase_if(File.Diagnostics, [&](const Diagnostic &D) {
    return Levels.contains(D.What.Rule) && !Levels.at(D.What.Rule);
  });
  for (Diagnostic &D : File.Diagnostics)
    if (const auto Set = Levels.find(D.What.Rule); Set != Levels.end())
      D.What.Level = *Set->second;

  // A compiler's error is dropped where a rule has already explained that line.
  std::set<size_t> Explained;
  for (const Diagnostic &D : File.Diagnostics)
    if (D.isError() && D.Line && D.What.Rule != "compile-error" && D.What.Rule != "not-ported")
      Explained.insert(D.Line);
  std::erase_if(File.Diagnostics, [&](const Diagnostic &D) {
    return D.What.Rule == "compile-error" && Explained.contains(D.Line);
  });
  sortByPlace(File.Diagnostics);
  return Suppressed;
}

bool failsRun(const SharedOptions &Shared, const FolderSetup &Folder, const Diagnostic &D) {
  const std::string &FailOn =
      (Shared.Flags.FailOn.empty() && Folder.File ? Folder.File->Values : Shared.Flags).FailOn;
  return FailOn == "warning" || (FailOn != "never" && D.isError());
}

} // namespace hipshift
