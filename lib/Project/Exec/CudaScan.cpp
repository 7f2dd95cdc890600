#include "Exec/CudaScan.h"

#include "Exec/Process.h"
#include "Inputs/HeaderFinder.h"

#include "hipshift/Core/Paths.h"
#include "hipshift/Mappings/Torch.h"
#include "hipshift/Mappings/Unported.h"
#include "hipshift/Toolchain/Toolkit.h"
#include "hipshift/Toolchain/Words.h"

#include "llvm/ADT/SetVector.h"

namespace hipshift {
namespace {

using Option = CompilerJob::PreprocessorOption;

/// The options, and then what the environment adds to them.
std::vector<Option> withEnvironment(ArrayRef<Option> Options) {
  std::vector<Option> All = Options;
  for (const StringRef Variable : {"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"}) {
    const std::string Folders = environmentValue(Variable);
    for (const StringRef Folder : llvm::split(Folders, ':'))
      if (!Folder.empty())
        All.push_back({"-idirafter", Folder.str()});
  }
  return All;
}

/// The distribution's own headers are never ported, nor are PyTorch's.
bool isDistributionFolder(StringRef Folder) {
  return isWithin(Folder, "/usr/include") || isTorchFolder(Folder);
}

CompileFlags flagsOf(ArrayRef<Option> Options) {
  CompileFlags Flags{.IsComplete = false};
  for (const Option &Each : Options) {
    if (Each.Name == "-D") {
      addDefinition(Flags.Macros, Each.Value);
    } else if (Each.Name == "-U") {
      Flags.Macros[Each.Value] = std::nullopt;
    } else if (!namesFolder(Each)) {
      Flags.ForcedIncludes.push_back(forcedInclude(Each.Value));
    } else if (std::string Folder = resolve(Each.Value); !isDistributionFolder(Folder)) {
      (isOneOf(Each.Name, "-I -iquote") ? Flags.Include : Flags.SystemInclude)
          .push_back(std::move(Folder));
    }
  }
  // The compiler ignores an -I for a folder that is also given as the system's.
  std::erase_if(Flags.Include, [&](const std::string &Folder) {
    return llvm::is_contained(Flags.SystemInclude, Folder);
  });
  return Flags;
}

/// The `"name"` or `<name>` with which \p Text starts, or nothing.
StringRef headerNameAt(StringRef Text) {
  if (!Text.starts_with("\"") && !Text.starts_with("<"))
    return "";
  const size_t End = Text.find(Text.front() == '<' ? '>' : '"', 1);
  return End == StringRef::npos || End == 1 ? "" : Text.take_front(End + 1);
}

class Scanner {
public:
  Scanner(const FileSetup &Settings, CudaScan &Result) : Settings(Settings), Result(Result) {}

  void run(const std::string &Source) {
    Files.insert(Source);
    for (const std::string &Forced : Result.Command.ForcedIncludes)
      include('"' + Forced + '"', Source);
    for (const auto &[Name, Value] : Result.Command.Macros) {
      const StringRef Body = Value ? StringRef(*Value) : "";
      define(Name, Body);
      scanWords(Body, Source);
    }
    for (size_t Next = 0; Next < Files.size(); ++Next) {
      scanFile(std::string(Files[Next]));
      if (Next + 1 == Files.size())
        for (const auto &[Macro, From] : ComputedIncludes)
          for (const std::string &Spelling : Definitions[Macro])
            include(Spelling, From);
    }
  }

  /// Whether a header under \p Folder has or reaches something of CUDA's.
  bool hasCudaUnder(StringRef Folder) const {
    std::set<std::string> Reaching;
    for (std::vector<std::string> Next(WithCuda.begin(), WithCuda.end()); !Next.empty();) {
      const std::string Path = std::move(Next.back());
      Next.pop_back();
      if (isWithin(Path, Folder))
        return true;
      if (const auto Found = Includers.find(Path);
          Found != Includers.end() && Reaching.insert(Path).second)
        llvm::append_range(Next, Found->second);
    }
    return false;
  }

  void undefineBackEndMacros() {
    for (const std::string &Name : BackEndMacros)
      if (!Definitions.contains(Name))
        Result.Command.Macros[Name] = std::nullopt;
  }

private:
  void scanFile(const std::string &Path) {
    // The compiler reports a file that cannot be read.
    const auto Bytes = llvm::expectedToOptional(readFile(Path));
    const StringRef Text = Bytes ? (*Bytes)->getBuffer() : "";
    scanWords(Text, Path);
    Result.IncludesCuda |= Text.contains("C10_WARP_SIZE");
    for (size_t At = 0; (At = Text.find('#', At)) != StringRef::npos;) {
      const StringRef Line =
          Text.drop_front(++At).take_until([](char C) { return C == '\n' || C == '\r'; });
      scanDirective(Line.ltrim(), Path);
      At += Line.size();
    }
  }

  void scanDirective(StringRef Line, const std::string &Path) {
    const StringRef Keyword = Line.take_while(isIdentifierCharacter);
    const StringRef Rest = Line.drop_front(Keyword.size()).ltrim();
    const StringRef Name = Rest.take_while(isIdentifierCharacter);
    if (Keyword == "define") {
      define(Name, Rest.drop_front(Name.size()).ltrim());
    } else if (Keyword.starts_with("include") && !Name.empty()) {
      ComputedIncludes.emplace(Name, Path);
    } else if (Keyword.starts_with("include")) {
      include(headerNameAt(Rest), Path);
    } else if (Keyword.starts_with("if") || Keyword.starts_with("elif")) {
      for (const StringRef Tested : identifiersIn(Rest))
        if (isBackEndMacro(Tested))
          BackEndMacros.emplace(Tested);
    }
  }

  bool isBackEndMacro(StringRef Name) const {
    const StringRef Stem = Name.trim('_');
    return Stem.ends_with("_HIP") || Stem.ends_with("_ROCM") ||
           llvm::is_contained(Settings.Rewriting.HandPortMacros, Name);
  }

  void define(StringRef Name, StringRef Body) {
    if (const StringRef Header = headerNameAt(Body); !Header.empty())
      Definitions[Name.str()].emplace(Header);
    else if (isBackEndMacro(Name))
      Definitions.try_emplace(Name.str());
  }

  void include(StringRef Spelling, const std::string &From) {
    if (Spelling.empty())
      return;
    StringRef Name = Spelling.drop_front().drop_back();
    if (path::is_absolute(Name))
      Name = Name.split("/include/").second;
    if (const std::string Found = Finder.find(Spelling, From, Settings).Path; !Found.empty()) {
      Includers[Found].push_back(From);
      Files.insert(Found);
    } else if (Settings.Rows->header(Name) || findHeaderInAnyCase(Name) ||
               Name.starts_with("thrust/") || unportedLibraryOfHeader(Name) ||
               !torchHeaderForRocm(Name).empty()) {
      Result.IncludesCuda = true;
      WithCuda.insert(From);
    }
  }

  /// Looks only at the words that start as the names of CUDA's libraries and compiler do.
  void scanWords(StringRef Text, const std::string &Path) {
    for (size_t At = 0; At + 1 < Text.size(); ++At) {
      const char First = Text[At], Second = Text[At + 1];
      const bool MayBeCuda = (First == 'c' && Second == 'u') || (First == 'C' && Second == 'U') ||
                             (First == 'n' && (Second == 'v' || Second == 'c')) ||
                             (First == '_' && Second == '_');
      if (!MayBeCuda || (At && isIdentifierCharacter(Text[At - 1])))
        continue;
      const StringRef Word = Text.drop_front(At).take_while(isIdentifierCharacter);
      At += Word.size();
      const Mapping *Row = Settings.Rows->name(Word);
      if (Row && First != '_' && !Row->isOnlyTested() && Row->Kind != NameKind::Namespace)
        Result.Names.emplace(Word);
      else if (First != '_' || !isOneOf(Word, "__global__ __device__ __CUDACC__ __CUDA_ARCH__"))
        continue;
      WithCuda.insert(Path);
    }
  }

  const FileSetup &Settings;
  CudaScan &Result;
  HeaderFinder Finder;
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> Files;
  std::map<std::string, std::vector<std::string>> Includers;
  std::set<std::string> WithCuda, BackEndMacros;
  /// Each macro that an include names, with the file that does so.
  std::set<std::pair<std::string, std::string>> ComputedIncludes;
  /// The macros that may name a header or choose a back end, each with the headers that it names.
  std::map<std::string, std::set<std::string>> Definitions;
};

} // namespace

std::string forcedInclude(StringRef Given) {
  const StringRef Name = path::filename(Given);
  if (findHeader(Name) && isToolkitFolder(path::parent_path(Given)))
    return Name.str();
  return fs::exists(Given) ? resolve(Given) : Given.str();
}

bool namesFolder(const Option &Option) {
  return isOneOf(Option.Name, "-I -iquote -isystem -idirafter");
}

Expected<CudaScan> scanForCuda(const SharedOptions &Shared, StringRef Source,
                               ArrayRef<Option> Options) {
  CudaScan Result{.Command = flagsOf(withEnvironment(Options))};
  const std::string Folder = resolve(path::parent_path(Source));
  const std::string Path = joinPath(Folder, path::filename(Source));
  std::vector<std::string> Notes;
  std::unique_ptr<Setup> Settings;
  if (Error Bad = Setup::create(Shared, {.IsBuildStep = true, .Command = &Result.Command}, {Path},
                                Folder, Notes)
                      .moveInto(Settings))
    return Bad;
  const FolderSetup *Around = nullptr;
  if (Error Bad = Settings->forFolder(Folder).moveInto(Around))
    return Bad;

  const FileSetup Own = Settings->forFile(Path, *Around);
  Scanner Scan(Own, Result);
  Scan.run(Path);
  Scan.undefineBackEndMacros();
  // A library that was installed, and has nothing of CUDA's, is compiled from where it is.
  std::erase_if(Result.Command.SystemInclude,
                [&](StringRef System) { return !Scan.hasCudaUnder(System); });
  return Result;
}

} // namespace hipshift
