#include "Workers/BuildPort.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

void addContents(const SourceOutline &Source, const Tables &Rows, SourceNeeds &Needs) {
  Needs.CopiesStaticSymbol |= Source.CopiesStaticSymbol;
  for (const SourceOutline::Header &I : Source.Includes) {
    const Mapping *Row = Rows.header(I.Path);
    const StringRef Hip = Row ? Row->Hip : StringRef(I.Path);
    const StringRef Library = Hip.split('/').first;
    const bool HasTemplates = llvm::is_contained({"thrust", "cub", "hipcub", "rocprim"}, Library);
    Needs.IsCuda |= Row && isHipHeader(Hip) && Hip != I.Path;
    Needs.UsesGpu |= isHipHeader(Hip) || HasTemplates;
    Needs.UsesRoctx |= Hip.ends_with("roctx.h") && Row;
    Needs.UsesBfloat16 |= Hip == "hip/hip_bf16.h" || Hip == "hip/hip_fp8.h";
    if (HasTemplates)
      Needs.Standard = std::max(Needs.Standard, 17U);
  }
}

void addChanges(const Changes &Change, SourceNeeds &Needs) {
  // The support headers' device code is C++14.
  if (!Change.SupportHeaders.empty())
    Needs.Standard = std::max(Needs.Standard, 14U);
  for (const Requirement &Need : Change.Requirements) {
    if (Need.What != Requirement::Kind::Flag)
      continue;
    unsigned Year = 0;
    if (StringRef Flag = Need.Name; Flag.consume_front("-std=c++") && !Flag.getAsInteger(10, Year))
      Needs.Standard = std::max(Needs.Standard, Year);
    else
      Needs.Flags.insert(Need.Name);
  }
}

/// The highest folder whose files count. Where nothing marks a root, it is the top of the run of
/// folders that have a build file, so that a file's port does not depend on what else was named.
std::string visibleRoot(const InputFile &File) {
  StringRef Top = File.Folder->ProjectRoot;
  if (File.Folder->File || fs::exists(joinPath(Top, ".git")))
    return Top.str();
  const auto Builds = [](StringRef Folder) {
    return fs::exists(joinPath(Folder, "CMakeLists.txt")) ||
           fs::exists(joinPath(Folder, "Makefile"));
  };
  while (path::has_parent_path(Top) && Builds(path::parent_path(Top)))
    Top = path::parent_path(Top);
  return Top.str();
}

} // namespace

/// The disk as one build file sees it. Files that are not part of the run are read too.
class BuildPort::Tree : public BuildTree {
public:
  Tree(BuildPort &Owner, const InputFile &File)
      : Owner(Owner), Folder(*File.Folder), Root(visibleRoot(File)) {}

  bool has(StringRef Path) override { return isWithin(Path, Root) && fs::is_regular_file(Path); }

  bool isExcluded(StringRef Source) override { return Owner.Settings.isExcluded(Source, Folder); }

  std::optional<StringRef> read(StringRef Path) override {
    if (!has(Path))
      return std::nullopt;
    const auto &Bytes = memoize(&FolderCache::Texts, Path, [&] {
      return llvm::expectedToOptional(readFile(Path)).value_or(nullptr);
    });
    return Bytes ? std::optional(Bytes->getBuffer()) : std::nullopt;
  }

  ArrayRef<std::string> filesUnder(StringRef Top) override {
    if (!isWithin(Top, Root))
      return {};
    return memoize(&FolderCache::Listings, Top, [&] { return list(Top); });
  }

  SourceNeeds needs(StringRef Source) override {
    const Facts &Main = factsOf(Source);
    SourceNeeds All = Main.Own;
    for (const std::string *Header : Main.Headers)
      All.add(factsOf(*Header).Own);
    return All;
  }

private:
  /// Works a value out with the lock released. If two threads do, the first one's is kept.
  template <class Value, class Maker>
  const Value &memoize(std::map<std::string, Value> FolderCache::*Which, StringRef Key,
                       Maker Make) {
    std::unique_lock Guard(Owner.Lock);
    std::map<std::string, Value> &Known = Owner.Caches[Folder.File].*Which;
    if (const auto Found = Known.find(Key.str()); Found != Known.end())
      return Found->second;
    Guard.unlock();
    Value Made = Make();
    Guard.lock();
    return Known.try_emplace(Key.str(), std::move(Made)).first->second;
  }

  std::vector<std::string> list(StringRef Top) const {
    std::vector<std::string> Paths;
    std::error_code Code;
    for (fs::recursive_directory_iterator It(Top, Code, /*follow_symlinks=*/false), End;
         !Code && It != End; It.increment(Code)) {
      const StringRef Name = path::filename(It->path());
      if (Name.starts_with(".") || Name == "CMakeFiles")
        It.no_push();
      else if (isBuildFile(Name) || Owner.Settings.isSource(It->path(), Folder))
        Paths.push_back(It->path());
    }
    llvm::sort(Paths);
    return Paths;
  }

  const Facts &factsOf(StringRef Path) {
    return memoize(&FolderCache::Sources, Path, [&] {
      return computeFacts(Owner.Sources.contains(Path) ? Path.str() : resolve(Path));
    });
  }

  Facts computeFacts(const std::string &Path) {
    Facts Found;
    if (isExcluded(Path))
      return Found;
    if (const InputFile *Analysed = Owner.Sources.lookup(Path)) {
      addContents(Analysed->Outline, *Analysed->Folder->Rows, Found.Own);
      addChanges(Analysed->Change, Found.Own);
      Found.Headers = Analysed->Headers;
      return Found;
    }
    const auto Bytes =
        fs::is_regular_file(Path) ? llvm::expectedToOptional(readFile(Path)) : std::nullopt;
    const FileSetup Own = Owner.Settings.forFile(Path, Folder);
    auto Loaded =
        Bytes ? llvm::expectedToOptional(Owner.Loader.load(Path, (*Bytes)->getBuffer(), Own))
              : std::nullopt;
    if (!Loaded)
      return Found;
    addContents(Loaded->Main, *Own.Rows, Found.Own);
    Found.Headers = std::move(Loaded->Headers);
    // The rules that ask for flags read tokens alone, so the parser is not needed.
    if (const auto Change =
            llvm::expectedToOptional(rewriteAfterParserDied(Loaded->Files, Own.Rewriting, "")))
      addChanges(*Change, Found.Own);
    return Found;
  }

  BuildPort &Owner;
  const FolderSetup &Folder;
  std::string Root;
};

BuildPort::BuildPort(const Setup &Settings, UnitLoader &Loader, Cache &Disk,
                     std::vector<InputFile> &Files)
    : Settings(Settings), Loader(Loader), Disk(Disk) {
  for (InputFile &File : Files)
    if (File.What == InputFile::Kind::Source)
      Sources[File.Path] = &File;
}

PortedSource BuildPort::port(const InputFile &File, StringRef Text) {
  Tree Around(*this, File);
  BuildRecord Result =
      portThroughCache(Disk, Text,
                       {File.Path, Settings.extension(*File.Folder), Settings.targets(*File.Folder),
                        File.Folder->Rows->choice().Roc},
                       Around);
  const std::scoped_lock Guard(Lock);
  Served.merge(Result.Served);
  return std::move(Result.Port);
}

void BuildPort::dropResolvedFindings() {
  // A header is served if a build compiles it, and so does every source that reaches it.
  llvm::StringMap<bool> IsServed;
  for (const std::string &Path : Served)
    IsServed[Path] = true;
  for (const auto &Entry : Sources) {
    const InputFile &File = *Entry.second;
    const bool IsBuilt = Served.contains(File.Path);
    if (!IsBuilt && !llvm::is_contained({".cu", ".cpp", ".cc", ".cxx"}, path::extension(File.Path)))
      continue;
    for (const std::string *Header : File.Headers)
      IsServed.try_emplace(*Header, true).first->second &= IsBuilt;
  }
  for (const auto &Entry : Sources) {
    InputFile &File = *Entry.second;
    if (!IsServed.lookup(File.Path))
      continue;
    llvm::erase_if(File.Diagnostics, [&](const Diagnostic &Found) {
      return llvm::any_of(File.Change.Requirements, [&](const Requirement &Need) {
        return Need.What == Requirement::Kind::Flag && Need.Detail == Found.What.Message;
      });
    });
  }
}

} // namespace hipshift
