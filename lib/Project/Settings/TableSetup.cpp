#include "Settings/TableSetup.h"

#include "Files.h"
#include "Settings/MappingFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Regex.h"

namespace hipshift {
namespace {

/// HIP's header is in every layout: AMD's /opt/rocm, a distribution's /usr, and the Windows SDK.
Expected<std::string> installedVersion(StringRef Prefix) {
  const std::string Header = joinPath(Prefix, "include/hip/hip_version.h");
  if (!fs::exists(Header))
    return failure("{}: there is no ROCm here, as it has no include/hip/hip_version.h",
                   displayPath(Prefix));
  Expected<std::unique_ptr<llvm::MemoryBuffer>> Text = readFile(Header);
  if (!Text)
    return Text.takeError();
  llvm::SmallVector<StringRef> Parts;
  if (!llvm::Regex("define[ \t]+HIP_VERSION_MAJOR[ \t]+([0-9]+).*"
                   "define[ \t]+HIP_VERSION_MINOR[ \t]+([0-9]+)")
           .match((*Text)->getBuffer(), &Parts))
    return failure("{}: it does not define HIP_VERSION_MAJOR and HIP_VERSION_MINOR",
                   displayPath(Header));
  return fmt::format("{}.{}", Parts[1], Parts[2]);
}

Expected<std::string> wantedVersion(const Settings &Flags, const SettingsFile *File) {
  for (const Settings *Layer : {&Flags, File ? &File->Values : &Flags}) {
    if (!Layer->Rocm.empty())
      return Layer->Rocm;
    if (!Layer->RocmPath.empty())
      return installedVersion(resolve(Layer->RocmPath));
  }
  return checkedReleases().front().str();
}

} // namespace

Expected<std::shared_ptr<const Tables>>
chooseTables(const Settings &Flags, const SettingsFile *File, std::vector<std::string> &Notes) {
  std::string Version;
  if (Error Bad = wantedVersion(Flags, File).moveInto(Version))
    return Bad;
  StringRef Release;
  if (Error Bad = nearestRelease(Version).moveInto(Release))
    return Bad;
  const std::string Note = fmt::format(
      "hipshift was not checked against ROCm {}, and uses its tables for {}", Version, Release);
  if (!StringRef(Version + ".").starts_with(Release.str() + ".") &&
      !llvm::is_contained(Notes, Note))
    Notes.push_back(Note);

  std::vector<std::string> Paths = File ? File->Values.Mappings : std::vector<std::string>();
  for (const std::string &Path : Flags.Mappings)
    Paths.push_back(resolve(Path));
  TableChoice Choice{Release.str()};
  Choice.Roc = Flags.Roc || (File && File->Values.Roc);
  Choice.Miopen = Flags.Miopen || (File && File->Values.Miopen);
  if (Error Bad = loadMappingFiles(Paths, Notes).moveInto(Choice.Own))
    return Bad;
  return Choice == TableChoice() ? Tables::builtIn()
                                 : std::make_shared<const Tables>(std::move(Choice));
}

Expected<std::shared_ptr<const Tables>> tablesHere(const SharedOptions &Shared,
                                                   std::vector<std::string> &Notes) {
  std::unique_ptr<SettingsFile> File;
  if (const std::string Path = settingsFileFor(Shared, resolve(".")); !Path.empty())
    if (Error Bad = loadSettingsFile(Path, Notes).moveInto(File))
      return Bad;
  return chooseTables(Shared.Flags, File.get(), Notes);
}

} // namespace hipshift
