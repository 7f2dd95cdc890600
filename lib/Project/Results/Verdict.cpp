#include "Results/Verdict.h"

#include <set>

namespace hipshift {
namespace {

Severities severitiesOf(const Item &File) {
  const SettingsFile *Said = File.Folder->File;
  if (!Said)
    return {};
  Severities Levels = Said->Levels;
  for (const SettingsFile::Override &Override : Said->Overrides)
    if (Override.Paths.match(File.Path, Said->Folder))
      for (const auto &[Rule, Level] : Override.Levels)
        Levels[Rule] = Level;
  return Levels;
}

} // namespace

size_t judge(const Request &Job, const Setup &Settings, Item &File) {
  if (File.Diagnostics.empty() && File.Suppressions.empty())
    return 0;
  // One comment serves every way of running, so it is unused only where its rule was asked for.
  const auto HasRun = [&](StringRef Rule) {
    if (Rule == "not-ported" || Rule == "compile-error")
      return Rule == "not-ported" ? Job.Checks.IsPorted : File.WasCompiled;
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
    if (const auto Said = Levels.find(D.What.Rule); Said != Levels.end())
      D.What.Level = *Said->second;

  // The compiler need not repeat what a rule has said better.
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

bool blocks(const Request &Job, const FolderSetup &Folder, const Diagnostic &D) {
  const std::string &FailOn =
      (Job.Flags.FailOn.empty() && Folder.File ? Folder.File->Values : Job.Flags).FailOn;
  return FailOn == "warning" || (FailOn != "never" && D.isError());
}

} // namespace hipshift
