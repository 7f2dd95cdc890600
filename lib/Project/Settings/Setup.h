// Joins the command line, the nearest .hipshift.yaml and the compile database into one file's
// setup.

#ifndef HIPSHIFT_LIB_PROJECT_SETTINGS_SETUP_H
#define HIPSHIFT_LIB_PROJECT_SETTINGS_SETUP_H

#include "Settings/InputPolicy.h"
#include "Settings/SettingsFile.h"

#include "hipshift/Toolchain/CompileDatabase.h"

namespace hipshift {

struct FileSetup {
  Options Rewriting;
  std::shared_ptr<const Tables> Rows;
  std::vector<std::string> IncludeDirs;
  std::string ProjectRoot;
  std::string SupportDir; ///< where it would be in the input tree, also with -o
  /// Whether headers are also looked for where projects keep them, as no compiler does.
  bool GuessesFolders = true;
};

/// The settings that apply to the files of one folder.
struct FolderSetup {
  const SettingsFile *File = nullptr;
  const CompileDatabase *Database = nullptr;
  std::shared_ptr<const Tables> Rows;
  std::string ProjectRoot;
  std::string SupportDir;
  ClaimedCuda Claim;
};

/// A template, or one of several variants, that the build turns into a source: `config.h.in` and
/// `solver.cpp.cuda` give `config.h` and `solver.cpp`.
StringRef withoutTemplateSuffix(StringRef Path);

/// The const functions are thread-safe. forFolder(), which loads files, is not.
class Setup {
public:
  /// \p Inputs are the resolved paths, and \p Root the folder that holds them all.
  static Expected<std::unique_ptr<Setup>> create(const SharedOptions &Shared, InputPolicy Policy,
                                                 std::vector<std::string> Inputs, std::string Root,
                                                 std::vector<std::string> &Notes);

  Expected<const FolderSetup *> forFolder(StringRef Folder);
  FileSetup forFile(StringRef Path, const FolderSetup &Folder) const;
  CompileFlags commandFor(StringRef Path, const FolderSetup &Folder) const;
  bool isExcluded(StringRef Path, const FolderSetup &Folder) const;
  bool isSource(StringRef Path, const FolderSetup &Folder) const;
  /// What replaces `cu` in file names, or nothing.
  std::string extension(const FolderSetup &Folder) const;

  /// The gfx names that the port is for; none if the settings do not say.
  std::vector<std::string> targets(const FolderSetup &Folder) const;

  /// The settings, mapping and flags files that have been read so far.
  std::vector<std::string> filesRead() const;
  /// The compile databases, and the files that commands name beside their sources.
  std::vector<std::string> compileCommandFiles() const;
  /// The folders of -I, resolved, and the patterns of --exclude.
  ArrayRef<std::string> includeFlags() const { return IncludeFlags; }
  const Globs &excludeFlags() const { return Excluded; }
  ArrayRef<std::string> inputs() const { return Inputs; }
  const InputPolicy &policy() const { return Policy; }
  StringRef root() const { return Root; }
  /// Whether \p Path is one of the inputs or under one.
  bool covers(StringRef Path) const;

private:
  Setup(const SharedOptions &Shared, InputPolicy Policy, std::vector<std::string> Inputs,
        std::string Root, std::vector<std::string> &Notes);
  Error readFlags();
  Expected<std::string> supportDir(const FolderSetup &Folder) const;

  const SharedOptions &Shared;
  InputPolicy Policy;
  std::vector<std::string> &Notes;
  std::vector<std::string> Inputs;
  std::string Root, WorkingDir;
  std::vector<std::string> IncludeFlags;
  CompileFlags GivenFlags;
  Globs Excluded;
  std::map<std::string, FolderSetup, std::less<>> Folders;
  std::map<std::string, std::unique_ptr<SettingsFile>> SettingsFiles;
  std::map<const SettingsFile *, std::shared_ptr<const Tables>> TablesByFile;
  std::map<std::string, CompileDatabase> Databases;
};

} // namespace hipshift

#endif
