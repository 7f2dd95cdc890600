#include "Build/HeaderListing.h"

#include "Inputs/Discovery.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

constexpr StringRef HeaderSuffixes[] = {"cuh", "h",   "hh",  "hpp", "hxx", "h++",
                                        "inl", "inc", "ipp", "tpp", "tcc"};

class Lister {
public:
  explicit Lister(ArrayRef<std::string> Suffixes) : Suffixes(Suffixes) {}

  /// A link such as `include/name -> .` leads to a folder that is being listed. One such link on a
  /// path is followed, as projects include through them.
  void list(const std::string &Folder, bool HasLooped) {
    const std::string Real = resolve(Folder);
    const bool Loops = llvm::is_contained(Ancestors, Real);
    if (Loops && HasLooped)
      return;
    Ancestors.push_back(Real);
    Result.Folders.push_back(Folder);
    std::error_code Code;
    for (fs::directory_iterator It(Folder, Code), End; !Code && It != End; It.increment(Code)) {
      const std::string &Path = It->path();
      const StringRef Name = path::filename(Path);
      if (Name == SettingsFileName)
        Result.SettingsFiles.push_back(Path);
      else if (isHeader(Name) && fs::is_regular_file(Path))
        Result.Headers.push_back(Path);
      else if (It->type() != fs::file_type::regular_file && fs::is_directory(Path) &&
               !isSkipped(Path))
        list(Path, HasLooped || Loops);
    }
    Ancestors.pop_back();
  }

  HeaderListing Result;

private:
  bool isHeader(StringRef Name) const {
    const auto Ends = [&](StringRef Suffix) {
      StringRef Stem = Name;
      return Stem.consume_back_insensitive(Suffix.ltrim("*.")) && Stem.ends_with(".");
    };
    return !Name.starts_with("._") &&
           (llvm::any_of(HeaderSuffixes, Ends) || llvm::any_of(Suffixes, Ends));
  }

  /// The build's own folder may be an include folder, and then holds what hipshift has written.
  static bool isSkipped(StringRef Folder) {
    const StringRef Name = path::filename(Folder);
    return isVersionControl(Name) || isBuildTree(Folder) || Name == "hipshift-mirror" ||
           Name.ends_with(".hipshift") || Name.starts_with("hipshift-sources-");
  }

  ArrayRef<std::string> Suffixes;
  std::vector<std::string> Ancestors;
};

} // namespace

HeaderListing listHeaders(StringRef Folder, ArrayRef<std::string> Suffixes) {
  Lister Walk(Suffixes);
  if (fs::is_directory(Folder))
    Walk.list(Folder.str(), /*HasLooped=*/false);
  for (auto *Paths : {&Walk.Result.Headers, &Walk.Result.SettingsFiles, &Walk.Result.Folders})
    llvm::sort(*Paths);
  return std::move(Walk.Result);
}

} // namespace hipshift
