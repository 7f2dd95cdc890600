#include "Inputs/HeaderFinder.h"

#include "Files.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Toolchain/Toolkit.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// Whether the absolute \p Path is a header of the system, of CUDA or of ROCm.
bool isInstalledHeader(StringRef Path) {
  const std::string Folder = Path.split("/include/").first.str() + "/include";
  return Folder == "/usr/include" || isToolkitFolder(Folder) || isRocmFolder(Folder) ||
         isTorchFolder(Folder);
}

} // namespace

HeaderFinder::Found HeaderFinder::lookIn(StringRef Folder, StringRef Name, bool InAnyCase) {
  const std::scoped_lock Guard(Lock);
  if (Lookups)
    Lookups->insert(joinPath(Folder, Name));
  // By the folders' listings, which give the same answer whether or not the system minds case.
  std::string Path = Folder.str();
  std::vector<std::string> Steps;
  for (const StringRef Step : llvm::split(Name, '/')) {
    Steps.push_back(Step.str());
    if (!Step.empty() && Step != "." && Step != "..") {
      const auto [Listing, IsNew] = Listings.try_emplace(Path);
      std::error_code Code;
      if (IsNew)
        for (fs::directory_iterator It(Path, Code, false), End; !Code && It != End;
             It.increment(Code))
          Listing->second.emplace(path::filename(It->path()).lower(), path::filename(It->path()));
      const auto Alike =
          llvm::make_second_range(llvm::make_range(Listing->second.equal_range(Step.lower())));
      if (Alike.empty() || (!InAnyCase && !llvm::is_contained(Alike, Step)))
        return {};
      if (!llvm::is_contained(Alike, Step))
        Steps.back() = *std::min_element(Alike.begin(), Alike.end());
    }
    Path = joinPath(Path, Steps.back());
  }
  if (Lookups)
    Lookups->insert(Path);
  const auto [Real, IsNew] = Resolved.try_emplace(Path);
  if (IsNew && fs::is_regular_file(Path))
    Real->second = resolve(Path);
  return {Real->second, llvm::join(Steps, "/")};
}

/// The library's own tree has `nccl.h.in` where its users have the toolkit's `nccl.h`.
HeaderFinder::Found HeaderFinder::findTemplate(StringRef Name, StringRef From,
                                               const FileSetup &Settings) {
  std::vector<std::string> Folders = Settings.IncludeDirs;
  for (StringRef Folder = path::parent_path(From);
       Settings.GuessesFolders && !Folder.empty() && isWithin(Folder, Settings.ProjectRoot);
       Folder = path::parent_path(Folder))
    Folders.push_back(Folder.str());
  const StringRef Library = Settings.Rows->header(Name)->Library;
  for (const std::string &Folder : Folders) {
    const Found Template = lookIn(Folder, Name.str() + ".in", false);
    const auto Bytes = Template.Path.empty() || Template.Path == From
                           ? std::nullopt
                           : llvm::expectedToOptional(readFile(Template.Path));
    if (!Bytes)
      continue;
    const StringRef Guard =
        (*Bytes)->getBuffer().split("#define").second.ltrim().take_until(llvm::isSpace);
    if (const Mapping *Row = Settings.Rows->name(Guard);
        Row && Row->traits().IsIncludeGuard && Row->Library == Library)
      return {Template.Path, Name.str()};
  }
  return {};
}

HeaderFinder::Found HeaderFinder::find(StringRef Spelling, StringRef From,
                                       const FileSetup &Settings) {
  const std::string Name = withSlashes(Spelling.drop_front().drop_back());
  const bool IsAngled = Spelling.starts_with("<");
  if (isHipHeader(Name) && IsAngled)
    return {};
  if (path::is_absolute(Name)) {
    const auto Holds = [&](StringRef Folder) { return isWithin(Name, Folder); };
    const bool IsOwn = (Holds(Settings.ProjectRoot) || llvm::any_of(Settings.IncludeDirs, Holds)) &&
                       !isInstalledHeader(Name);
    if (const std::scoped_lock Guard(Lock); IsOwn && Lookups)
      Lookups->insert(Name);
    return IsOwn && fs::is_regular_file(Name) ? Found{resolve(Name), Name} : Found();
  }

  const StringRef Here = path::parent_path(From);
  std::vector<std::string> Folders = Settings.IncludeDirs;
  if (!IsAngled)
    Folders.insert(Folders.begin(), Here.str());
  for (StringRef Folder = Here;
       Settings.GuessesFolders && !Folder.empty() && isWithin(Folder, Settings.ProjectRoot);
       Folder = path::parent_path(Folder)) {
    Folders.push_back(joinPath(Folder, "include"));
    if (!IsAngled && Folder != Here)
      Folders.push_back(Folder.str());
  }

  // On Linux, <zlib.h> and "math.h" are never the project's Zlib.h and Math.h.
  const bool MayBeMiscased =
      !isSystemHeader(Spelling) && !Settings.Rows->header(Name) &&
      (!IsAngled || Spelling.contains('\\') || llvm::any_of(Name, llvm::isUpper));
  for (const bool InAnyCase : {false, true})
    for (const std::string &Folder : Folders)
      // A project's cuda.h may itself include the toolkit's.
      if (!InAnyCase || MayBeMiscased)
        if (Found Header = lookIn(Folder, Name, InAnyCase);
            !Header.Path.empty() && Header.Path != From)
          return Header;
  return Settings.Rows->header(Name) ? findTemplate(Name, From, Settings) : Found();
}

} // namespace hipshift
