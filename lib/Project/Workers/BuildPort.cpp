#include "Workers/BuildPort.h"

#include "Python/PythonScripts.h"
#include "Workers/ParseQueue.h"

#include "hipshift/Mappings/Torch.h"
#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ThreadPool.h"

namespace hipshift {
namespace {

/// Its own includes do not count, as it uses most of them only for the sources that have them too.
void addSupportHeader(StringRef Name, SourceNeeds &Needs) {
  Needs.UsesRoctx |= Name == "nvtx.h";
  Needs.NeedsLegacyStream &= Name != "per_thread.h";
  Needs.Standard = std::max(Needs.Standard, 14U); // of its device code
}

/// \p Path may be CUDA's header or its port. The needs are the same for both, so that it does not
/// matter whether the sources are ported before their build files.
void addInclude(StringRef Path, const Tables &Rows, SourceNeeds &Needs) {
  if (const StringRef Name = supportHeaderOfPath(Path); !Name.empty())
    return addSupportHeader(Name, Needs);
  if (Path.starts_with("/") && Path.contains("/include/"))
    Path = Path.rsplit("/include/").second;
  const Mapping *Row = Rows.header(Path);
  const StringRef Hip = Row ? Row->Hip : Path;
  const StringRef Library = Hip.split('/').first;
  const bool HasTemplates = llvm::is_contained({"thrust", "cub", "hipcub", "rocprim"}, Library);
  Needs.IsCuda |= Row && isHipHeader(Hip) && Hip != Path;
  Needs.UsesGpu |= isHipHeader(Hip) || HasTemplates;
  Needs.IncludesTorch |= isTorchHeader(Path);
  Needs.UsesRoctx |= Hip == "roctracer/roctx.h";
  Needs.UsesBfloat16 |= Hip == "hip/hip_bf16.h" || Hip == "hip/hip_fp8.h";
  if (HasTemplates)
    Needs.Standard = std::max(Needs.Standard, 17U);
}

/// The sources are ported as if these macros were defined.
void addSwitches(const SourceOutline &Source, const Options &Settings, SourceNeeds &Needs) {
  Needs.DefinedSwitches = Source.DefinedSwitches;
  for (const std::string &Name : Source.TestedMacros) {
    const auto Given = Settings.Macros.find(Name);
    if ((Given == Settings.Macros.end() || Given->second) &&
        llvm::any_of(Settings.HandPortMacros, [&](StringRef Pattern) {
          return Pattern.consume_front("*") ? Name.ends_with(Pattern) : Name == Pattern;
        }))
      Needs.TestedSwitches.insert(Name);
  }
}

void addContents(const SourceOutline &Source, const Tables &Rows, SourceNeeds &Needs) {
  Needs.CopiesStaticSymbol |= Source.CopiesStaticSymbol;
  Needs.NeedsLegacyStream = Source.CallsStreamTemplate;
  for (const SourceOutline::Header &I : Source.Includes)
    addInclude(I.Path, Rows, Needs);
}

void addChanges(const Changes &Change, const Tables &Rows, SourceNeeds &Needs) {
  for (const StringRef Name : Change.SupportHeaders)
    addSupportHeader(Name, Needs);
  // The includes that the port adds.
  for (const Edit &Each : Change.Edits)
    for (const StringRef Rest : llvm::drop_begin(llvm::split(Each.Text, "#include <")))
      addInclude(Rest.split('>').first, Rows, Needs);
  for (const Requirement &Need : Change.Requirements) {
    if (Need.What == Requirement::Kind::MissingLibrary)
      Needs.UnportedLibraries.insert(Need.Name);
    // Too much shared memory fails only at the launch.
    if (Need.What == Requirement::Kind::OtherGpu && !StringRef(Need.Detail).contains("shared"))
      Needs.UnfitGpus.insert(Need.Name);
    if (Need.What != Requirement::Kind::Flag)
      continue;
    unsigned Year = 0;
    if (StringRef Flag = Need.Name; Flag.consume_front("-std=c++") && !Flag.getAsInteger(10, Year))
      Needs.Standard = std::max(Needs.Standard, Year);
    else
      Needs.Flags.insert(Need.Name);
  }
}

} // namespace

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

SourceNeeds needsOf(const InputFile &File) {
  SourceNeeds Needs;
  addContents(File.Outline, *File.Folder->Rows, Needs);
  addChanges(File.Change, *File.Folder->Rows, Needs);
  return Needs;
}

bool asksForFlag(const InputFile &File, const Diagnostic &Found) {
  return llvm::any_of(File.Change.Requirements, [&](const Requirement &Need) {
    return Need.What == Requirement::Kind::Flag && Need.Detail == Found.What.Message;
  });
}

/// The disk as one build file sees it. Files that are not part of the run are read too.
class BuildPort::Tree : public BuildTree {
public:
  Tree(BuildPort &Owner, const InputFile &File)
      : Owner(Owner), Folder(*File.Folder), Root(visibleRoot(File)), BuildFile(File.Path) {}

  bool has(StringRef Path) override { return isWithin(Path, Root) && fs::is_regular_file(Path); }

  bool isExcluded(StringRef Source) override { return Owner.Settings.isExcluded(Source, Folder); }

  std::optional<StringRef> read(StringRef Path) override {
    if (!has(Path))
      return std::nullopt;
    const auto &Bytes = Owner.Texts({Folder.File, Path.str()}, [&] {
      return llvm::expectedToOptional(readFile(Path)).value_or(nullptr);
    });
    return Bytes ? std::optional(Bytes->getBuffer()) : std::nullopt;
  }

  ArrayRef<std::string> filesUnder(StringRef Top) override {
    if (!isWithin(Top, Root))
      return {};
    return Owner.Listings({Folder.File, Top.str()}, [&] { return list(Top); });
  }

  ArrayRef<BuildText> makefilesUnder(StringRef Top) override {
    if (!isWithin(Top, Root))
      return {};
    return Owner.Makefiles({Folder.File, Top.str()}, [&] { return readMakefiles(*this, Top); });
  }

  SourceNeeds needs(StringRef Source) override {
    const Facts &Main = factsOf(Source);
    SourceNeeds All = Main.Own;
    for (const std::string *Header : Main.Headers)
      All.add(factsOf(*Header).Own);
    addTemplates(Main, All);
    for (const std::string *Header : Main.Headers)
      addTemplates(factsOf(*Header), All);
    return All;
  }

  Expected<std::string> listPythonSyntax(StringRef Script) override {
    return listSyntaxWithPython(Script);
  }

  Expected<Changes> portSource(StringRef Text, bool IsCuda) override {
    const std::string Path = (BuildFile + (IsCuda ? ".cu" : ".cpp")).str();
    FileSetup Own = Owner.Settings.forFile(Path, Folder);
    Own.Rewriting.InlineSupport = true;
    Expected<UnitLoader::Loaded> Loaded = Owner.Loader.load(Path, Text, Own);
    if (!Loaded)
      return Loaded.takeError();
    std::optional<Expected<Changes>> Result;
    ParseQueue Queue(Owner.Options);
    if (Error Bad = Queue.add(
            Loaded->Files, Loaded->Digests, Own.Rewriting,
            [&](StringRef, Expected<Changes> Port, bool) { Result.emplace(std::move(Port)); }))
      return Bad;
    llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(1));
    Queue.run(Pool);
    return Result ? std::move(*Result) : failure("the parser gave no answer");
  }

private:
  /// A header that the build makes is not there yet, and needs what its template does.
  void addTemplates(const Facts &Includer, SourceNeeds &All) {
    const llvm::StringMap<StringRef> &ByName = Owner.Templates({Folder.File, Root}, [&] {
      llvm::StringMap<StringRef> Found;
      for (const StringRef Path : filesUnder(Root))
        if (withoutTemplateSuffix(Path) != Path && !isBuildFile(path::filename(Path)))
          Found.try_emplace(path::filename(withoutTemplateSuffix(Path)), Path);
      return Found;
    });
    for (const std::string &Name : Includer.IncludedNames)
      if (const StringRef Template = ByName.lookup(Name); !Template.empty())
        All.add(factsOf(Template).Own);
  }

  static std::vector<std::string> namesIncludedBy(const SourceOutline &Source) {
    std::vector<std::string> Names;
    Names.reserve(Source.Includes.size());
    for (const SourceOutline::Header &Each : Source.Includes)
      Names.push_back(path::filename(Each.Path).str());
    return Names;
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
    return Owner.SourceFacts({Folder.File, Path.str()}, [&] {
      return computeFacts(Owner.Sources.contains(Path) ? Path.str() : resolve(Path));
    });
  }

  Facts computeFacts(const std::string &Path) {
    Facts Found;
    if (isExcluded(Path) || !supportHeaderOfPath(Path).empty())
      return Found;
    if (const InputFile *Analysed = Owner.Sources.lookup(Path)) {
      Found.Own = needsOf(*Analysed);
      addSwitches(Analysed->Outline, Owner.Settings.forFile(Path, *Analysed->Folder).Rewriting,
                  Found.Own);
      Found.Headers = Analysed->Headers;
      Found.IncludedNames = namesIncludedBy(Analysed->Outline);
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
    addSwitches(Loaded->Main, Own.Rewriting, Found.Own);
    Found.Headers = std::move(Loaded->Headers);
    Found.IncludedNames = namesIncludedBy(Loaded->Main);
    // The rules that ask for flags read tokens alone, so the parser is not needed.
    if (const auto Change =
            llvm::expectedToOptional(rewriteAfterParserDied(Loaded->Files, Own.Rewriting, "")))
      addChanges(*Change, *Own.Rows, Found.Own);
    return Found;
  }

  BuildPort &Owner;
  const FolderSetup &Folder;
  std::string Root;
  StringRef BuildFile;
};

BuildPort::BuildPort(const SharedOptions &Options, const Setup &Settings, UnitLoader &Loader,
                     Cache &Disk, std::vector<InputFile> &Files)
    : Options(Options), Settings(Settings), Loader(Loader), Disk(Disk) {
  for (InputFile &File : Files)
    if (File.What == InputFile::Kind::Source)
      Sources[File.Path] = &File;
}

PortedSource BuildPort::port(const InputFile &File, StringRef Text) {
  Tree Around(*this, File);
  const BuildOptions Own{File.Path, Settings.extension(*File.Folder),
                         Settings.targets(*File.Folder), File.Folder->Rows->choice().Roc,
                         File.Folder->Claim};
  // A script's port also depends on Python, which the cache knows nothing of.
  BuildRecord Result = isExtensionScript(File.Path, Text)
                           ? portWithoutCache(Text, Own, Around, Shared)
                           : portThroughCache(Disk, Text, Own, Around, Shared);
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
    llvm::erase_if(File.Diagnostics,
                   [&](const Diagnostic &Found) { return asksForFlag(File, Found); });
  }
}

} // namespace hipshift
