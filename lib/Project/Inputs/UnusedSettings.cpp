#include "Inputs/UnusedSettings.h"

#include "hipshift/Mappings/Gpus.h"
#include "hipshift/Mappings/Unported.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

class UnusedSettings {
public:
  UnusedSettings(const SharedOptions &Shared, const Inputs &Input, std::vector<std::string> &Notes)
      : Shared(Shared), Input(Input), Policy(Input.Settings->policy()), Notes(Notes) {}

  void run() {
    llvm::SetVector<const SettingsFile *> SettingsFiles;
    llvm::SetVector<const Tables *> AllTables;
    for (const InputFile &File : Input.Files) {
      if (File.Folder->File)
        SettingsFiles.insert(File.Folder->File);
      AllTables.insert(File.Folder->Rows.get());
    }
    checkOptions();
    for (const SettingsFile *File : SettingsFiles)
      checkSettingsFile(*File);
    for (const Tables *Rows : AllTables)
      checkMappings(Rows->choice());
    checkMisnamedSettings();
    checkDatabases();
  }

private:
  template <class... Args> void note(fmt::format_string<Args...> Format, Args &&...Values) {
    if (std::string Text = fmt::format(Format, std::forward<Args>(Values)...);
        Noted.insert(Text).second)
      Notes.push_back(std::move(Text));
  }

  /// \p Place is an option, or a file and its key.
  void checkIncludeFolder(StringRef Place, StringRef Folder) {
    std::error_code Code;
    if (const fs::directory_iterator Listing(Folder, Code); !fs::is_directory(Folder))
      note("{}: there is no such folder", Place);
    else if (Code)
      note("{}: cannot read the folder: {}", Place, Code.message());
  }

  void checkTargetsAndMacros(const Settings &Values, StringRef ArchPlace, StringRef MacroPlace) {
    for (const std::string &Typed : Values.Arch)
      for (const std::string &Target : cantFail(targetsOf(Typed)))
        if (!familyOf(Target) && Target != "amdgcnspirv")
          note("{}: hipshift does not know the GPU {}, so it passes the name on, and reports "
               "nothing that this GPU lacks",
               ArchPlace, Target);
    for (const StringRef Definition : Values.Define)
      if (const StringRef Name = Definition.split('=').first;
          llvm::is_contained(Values.Undefine, Name))
        note("{}: {} is both defined and undefined, and counts as undefined", MacroPlace, Name);
  }

  void checkOptions() {
    const Settings &Flags = Shared.Flags;
    for (const auto &[Given, Folder] : llvm::zip(Flags.Include, Input.Settings->includeFlags()))
      checkIncludeFolder("-I " + Given, Folder);
    checkTargetsAndMacros(Flags, "--arch", "-D and -U");
    if (!Flags.BuildDir.empty() && !Shared.FlagFiles.empty())
      note("-p has no effect, as --flags-file takes its place");

    const auto IsInline = [&](const InputFile &File) {
      const SettingsFile *Config = File.Folder->File;
      return Flags.Support.empty()
                 ? Policy.IsSelfContained || (Config && Config->Values.Support == "inline")
                 : Flags.Support == "inline";
    };
    if (!Flags.SupportDir.empty() && Policy.IsBuildStep)
      note("--support-dir has no effect, as a build's support headers are in its mirror");
    else if (!Flags.SupportDir.empty() && llvm::all_of(Input.Files, IsInline))
      note("--support-dir has no effect, as the support code is inline; see --support");
    if (!Flags.Extension.empty() && Policy.IsBuildStep)
      note("--extension has no effect, as a build renames no file");

    // A hook that names the changed files passes the same patterns each time.
    if (!Policy.IsBuildStep && llvm::any_of(Input.Settings->inputs(),
                                            [](StringRef Path) { return fs::is_directory(Path); }))
      for (const StringRef Pattern : Input.Settings->excludeFlags().unmatched())
        note("--exclude {}: it matches no path", Pattern);
  }

  void checkSettingsFile(const SettingsFile &File) {
    const std::string Name = displayPath(File.Path);
    for (const std::string &Folder : File.Values.Include)
      checkIncludeFolder(fmt::format("{}: include {}", Name, relativeTo(Folder, File.Folder)),
                         Folder);
    checkTargetsAndMacros(File.Values, Name, Name);
    for (const StringRef Suffix : File.Suffixes)
      if (const StringRef Letters = Suffix.ltrim("*.");
          Letters.empty() || Letters.find_first_of("/\\*?, ") != StringRef::npos)
        note("{}: '{}' is not a suffix such as '.kernel', and matches no file", Name, Suffix);
    for (const StringRef Macro : File.HandPortMacros)
      if (!validateMacro(Macro).empty() || Macro.find_first_of("=(") != StringRef::npos)
        note("{}: '{}' in hand-port-macros is not a macro's name", Name, Macro);
    if (const std::string &Folder = File.Values.SupportDir;
        !Folder.empty() && !Policy.CopyDir.empty() && Shared.Flags.SupportDir.empty() &&
        !isWithin(Folder, Input.Settings->root()))
      note("{}: support-dir is outside the given paths, so the copy has its support headers at its "
           "top",
           Name);
    for (const SettingsFile::Override &Each : File.Overrides)
      if (Each.Paths.empty() || (!Each.Written && Each.Levels.empty()))
        note("{}: an override has no effect without 'paths', and 'dialect' or 'severity'", Name);
    checkPatterns(File, Name);
  }

  void checkPatterns(const SettingsFile &File, StringRef Name) {
    const auto IsUnder = [&](const InputFile &Each) { return isWithin(Each.Path, File.Folder); };
    if (!Policy.IsBuildStep && llvm::none_of(Input.Files, IsUnder) &&
        !(File.Excluded.empty() && File.Overrides.empty()))
      note("{}: its patterns start at its own folder, which holds none of the inputs", Name);
    // Only a run over the whole project can tell.
    if (Policy.IsBuildStep || !Input.Settings->covers(File.Folder))
      return;
    for (const SettingsFile::Override &Each : File.Overrides) {
      for (const InputFile &Entry : Input.Files)
        Each.Paths.match(Entry.Path, File.Folder);
      for (const StringRef Pattern : Each.Paths.unmatched())
        note("{}: the override for '{}' matches no path", Name, Pattern);
    }
    for (const StringRef Pattern : File.Excluded.unmatched())
      note("{}: exclude '{}' matches no path", Name, Pattern);
  }

  void checkMappings(const TableChoice &Choice) {
    const auto Disables = [](const UserMapping &Entry) {
      return Entry.What == UserMapping::Effect::Disable;
    };
    if (llvm::none_of(Choice.Own, Disables))
      return;
    TableChoice Enabled = Choice;
    std::erase_if(Enabled.Own, Disables);
    const Tables Rows(std::move(Enabled));
    for (const UserMapping &Entry : llvm::make_filter_range(Choice.Own, Disables))
      if (const StringRef Name = Entry.Cuda; !Rows.name(Name) && !Rows.header(Name) &&
                                             !Rows.verbatim(Name) && !unportedLibraryOfName(Name) &&
                                             !unportedLibraryOfHeader(Name))
        note("{}: '{}' is in none of hipshift's tables, so there is no mapping to disable",
             Entry.Origin, Name);
  }

  void checkMisnamedSettings() {
    llvm::StringSet<> Visited, Read;
    for (const std::string &Path : Input.Settings->filesRead())
      Read.insert(resolve(Path));
    const auto Check = [&](const std::string &Path) {
      if (!Read.contains(resolve(Path)))
        note("{}: this file is not read; settings go in {}", displayPath(Path), SettingsFileName);
    };
    constexpr StringRef Names[] = {".hipshift.yml", "hipshift.yaml", "hipshift.yml",
                                   ".hipshift.yaml.txt"};
    if (!Shared.ConfigFile.empty())
      return;
    for (const InputFile &File : Input.Files)
      if (File.What == InputFile::Kind::Other &&
          llvm::is_contained(Names, path::filename(File.Path)))
        Check(File.Path);
    for (const StringRef Given : Input.Settings->inputs())
      for (StringRef Folder = path::parent_path(Given);
           !Folder.empty() && Visited.insert(Folder).second; Folder = path::parent_path(Folder))
        for (const StringRef Name : Names)
          if (fs::exists(joinPath(Folder, Name)))
            Check(joinPath(Folder, Name));
  }

  void checkDatabases() {
    llvm::MapVector<const CompileDatabase *, std::vector<std::string>> Sources;
    for (const InputFile &File : Input.Files)
      if (File.What == InputFile::Kind::Source && File.Folder->Database &&
          llvm::is_contained({".cu", ".c", ".cc", ".cpp", ".cxx"},
                             path::extension(File.Path).lower()))
        Sources[File.Folder->Database].push_back(File.Path);
    for (const auto &[Database, Paths] : Sources) {
      const std::vector<std::string> Known = Database->files();
      if (llvm::none_of(Paths, [&](const std::string &Path) {
            return std::ranges::binary_search(Known, Path);
          }))
        note("the compile database has no command for {}{}; {}", displayPath(Paths.front()),
             Paths.size() > 1 ? " or any other source" : "",
             Known.empty() ? "it is empty"
                           : "it names files such as " + displayPath(Known.front()));
    }
  }

  const SharedOptions &Shared;
  const Inputs &Input;
  const InputPolicy &Policy;
  std::vector<std::string> &Notes;
  llvm::StringSet<> Noted;
};

} // namespace

void noteUnusedSettings(const SharedOptions &Shared, const Inputs &Input,
                        std::vector<std::string> &Notes) {
  UnusedSettings(Shared, Input, Notes).run();
}

} // namespace hipshift
