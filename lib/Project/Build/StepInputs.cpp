#include "Build/StepInputs.h"

#include "Build/MirrorPaths.h"

namespace hipshift {

void StepInputs::addAnalysed(const SharedOptions &Shared, const Inputs &Input,
                             const HeaderFinder &Finder) {
  // Only a file or a folder that exists shows which of the two was meant.
  const auto AddEither = [&](StringRef Path) {
    if (!fs::is_directory(Path))
      addFile(Path);
    if (!fs::is_regular_file(Path))
      addFolder(Path);
  };
  for (const std::string &Path : Shared.Paths) {
    AddEither(Path);
    addFolder(path::parent_path(absolutePath(Path)));
  }
  for (const std::string &Path : Finder.lookups())
    addFile(Path);
  for (const std::string &Path : Input.Settings->filesRead())
    addFile(Path);
  addFile(Shared.WorkerProgram);
  addSettings(Shared.Flags);
  if (Shared.ConfigFile.empty())
    addSettingsSearch(resolve("."));
  else
    addFile(Shared.ConfigFile);

  std::set<std::string> Named;
  std::set<const FolderSetup *> Seen;
  for (const InputFile &File : Input.Files) {
    addFile(File.Path);
    if (!Seen.insert(File.Folder).second)
      continue;
    if (Shared.ConfigFile.empty())
      addSettingsSearch(path::parent_path(File.Path));
    if (const SettingsFile *Own = File.Folder->File) {
      addSettings(Own->Values);
      Named.insert(Own->NamedPaths.begin(), Own->NamedPaths.end());
    }
    for (const std::string &Path : Input.Settings->commandFor(File.Path, *File.Folder).NamedPaths)
      Named.insert(unmirrored(Path));
  }
  llvm::for_each(Named, AddEither);
  addPathsThroughLinks();
}

/// Headers are looked up in resolved folders, but the compiler is given them as they were spelled.
void StepInputs::addPathsThroughLinks() {
  const StepInputs Before = *this;
  for (const std::string &Folder : Before.Folders) {
    const std::string Real = resolve(Folder), Prefix = Real + path::get_separator().str();
    if (Real == withoutDots(Folder) || !fs::is_directory(Real))
      continue;
    for (const auto Paths : {&StepInputs::Files, &StepInputs::Folders})
      for (auto It = (Before.*Paths).lower_bound(Prefix);
           It != (Before.*Paths).end() && It->starts_with(Prefix); ++It)
        (this->*Paths).insert(joinPath(Folder, It->substr(Prefix.size())));
  }
}

void StepInputs::addFile(StringRef Path) {
  const std::string Absolute = absolutePath(Path);
  if (fs::is_regular_file(Absolute)) {
    if (Files.insert(Absolute).second)
      Files.insert(resolve(Absolute));
    return;
  }
  StringRef Missing = Absolute;
  while (path::has_parent_path(Missing) && !fs::is_directory(path::parent_path(Missing)))
    Missing = path::parent_path(Missing);
  (Missing == Absolute ? Files : Folders).insert(Missing.str());
}

void StepInputs::addFolder(StringRef Path) { Folders.insert(absolutePath(Path)); }

void StepInputs::addSettings(const Settings &Values) {
  for (const std::string &Folder : Values.Include)
    addFolder(Folder);
  for (const std::string &File : Values.Mappings)
    addFile(File);
  if (!Values.RocmPath.empty())
    addFile(joinPath(Values.RocmPath, "include/hip/hip_version.h"));
  if (!Values.BuildDir.empty())
    addFile(fs::is_regular_file(Values.BuildDir)
                ? Values.BuildDir
                : joinPath(Values.BuildDir, "compile_commands.json"));
}

void StepInputs::addSettingsSearch(StringRef Folder) {
  for (; !Folder.empty(); Folder = path::parent_path(Folder)) {
    const std::string Path = joinPath(Folder, SettingsFileName);
    addFile(Path);
    if (fs::exists(Path))
      return;
  }
}

std::vector<std::string> StepInputs::existingFiles() const {
  std::vector<std::string> Paths;
  // Ninja drops `..` without a look at the file system.
  for (const std::string &Path : Files)
    if (std::string Normal = withoutDots(Path);
        fs::is_regular_file(Path) && fs::equivalent(Path, Normal))
      Paths.push_back(std::move(Normal));
  return Paths;
}

} // namespace hipshift
