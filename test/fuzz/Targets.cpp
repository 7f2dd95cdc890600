#include "Targets.h"

#include "Project/Files.h"
#include "Project/Output/Manifest.h"
#include "Project/Settings/FlagFiles.h"
#include "Project/Settings/MappingFile.h"
#include "Project/Settings/SettingsFile.h"
#include "Rewrite/Ptx/Translation.h"

#include "hipshift/BuildFiles/BuildFile.h"
#include "hipshift/Core/Json.h"
#include "hipshift/Core/Text.h"
#include "hipshift/Report/Baseline.h"
#include "hipshift/Rewrite/Limits.h"
#include "hipshift/Rewrite/Rewrite.h"
#include "hipshift/Toolchain/CompileDatabase.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <random>

namespace hipshift::fuzz {
namespace {

/// Form feeds divide an input. The parts are copies, so that a read past the end of one is seen.
class Input {
public:
  explicit Input(StringRef Bytes) {
    for (std::vector<char> &Part : Parts) {
      const auto [First, Rest] = Bytes.split('\f');
      Part.reserve(std::max<size_t>(First.size(), 1));
      Part.assign(First.begin(), First.end());
      Bytes = Rest;
    }
  }

  StringRef text() const { return part(0); }
  /// A file that the text may include.
  StringRef other() const { return part(1); }
  bool has(char Option) const { return part(2).contains(Option); }

private:
  StringRef part(size_t Index) const { return {Parts[Index].data(), Parts[Index].size()}; }

  std::array<std::vector<char>, 3> Parts;
};

/// For the readers that take a path.
StringRef onDisk(StringRef Text, size_t Slot = 0) {
  static const std::unique_ptr<ScratchFile> Files[] = {cantFail(ScratchFile::create()),
                                                       cantFail(ScratchFile::create())};
  std::error_code Code;
  llvm::raw_fd_ostream(Files[Slot]->path(), Code) << Text;
  return Files[Slot]->path();
}

Error checkPlaces(const Changes &Change, StringRef Text) {
  size_t Done = 0;
  for (const Edit &Each : Change.Edits) {
    if (Each.Offset < Done || Each.Offset > Text.size() || Each.Length > Text.size() - Each.Offset)
      return failure("the edit at byte {} is out of order or outside the file", Each.Offset);
    Done = Each.end();
  }
  for (const Finding &Each : Change.Findings)
    if (Each.Offset > Text.size() || Each.Length > Text.size() - Each.Offset)
      return failure("the finding \"{}\" is outside the file", Each.Message);
  return Error::success();
}

Error ptxStatement(const Input &In) {
  std::vector<std::string> Constraints;
  for (const StringRef Each : llvm::split(In.other().empty() ? "=r,r,r,l,f,+f" : In.other(), ','))
    Constraints.push_back(Each.str());
  consumeError(ptx::translate(In.text(), Constraints, In.has('w')).takeError());
  return Error::success();
}

/// A few sources, and one text for every other build file that is asked for.
class SmallTree : public BuildTree {
public:
  explicit SmallTree(StringRef Other) : Other(Other) {}

  std::optional<StringRef> read(StringRef Path) override {
    return !Other.empty() && !has(Path) ? std::optional(Other) : std::nullopt;
  }
  bool has(StringRef Path) override {
    return llvm::is_contained(ArrayRef(Files).drop_front(), Path);
  }
  ArrayRef<std::string> filesUnder(StringRef) override { return Files; }
  ArrayRef<BuildText> makefilesUnder(StringRef) override { return Makefiles; }
  SourceNeeds needs(StringRef Source) override {
    return Source.contains("main") ? SourceNeeds{true, true}
                                   : SourceNeeds{true, true, true, true, true, 20, {"-w"}};
  }
  bool isExcluded(StringRef Source) override { return Source.contains("old"); }

private:
  StringRef Other;
  std::vector<std::string> Files = {"/p/Makefile", "/p/a.cu", "/p/b.c", "/p/main.cpp",
                                    "/p/main.cu"};
  std::vector<BuildText> Makefiles = {{"/p/Makefile", Other}};
};

Error buildFile(const Input &In, StringRef Path) {
  SmallTree Tree(In.other());
  const BuildOptions Options{Path.str(), In.has('e') ? "hip" : "", {}, In.has('r')};
  for (const auto &[Begin, End] : buildFileComments(path::filename(Path), In.text()))
    if (Begin > End || End > In.text().size())
      return failure("a comment is outside the file");
  return checkPlaces(portBuildFile(In.text(), Options, Tree, *makeBuildFileCache()).Change,
                     In.text());
}

Error cmakeFile(const Input &In) {
  return buildFile(In, In.has('i') ? "/p/a.cmake" : "/p/CMakeLists.txt");
}

Error makefile(const Input &In) { return buildFile(In, In.has('i') ? "/p/a.mk" : "/p/Makefile"); }

/// A database, or a command to put in one. In both parts `RSP` names the other, as a response file.
Error compileCommands(const Input &In) {
  const auto WithPath = [Path = path::convert_to_slash(onDisk("", 1))](StringRef Text) {
    return llvm::join(llvm::split(Text, "RSP"), Path);
  };
  onDisk(WithPath(In.other()), 1);
  std::string Text = WithPath(In.text());
  consumeError(readFlagFiles(onDisk(Text).str()).takeError());
  if (!Text.starts_with("[")) {
    const json::Value Command =
        json::Object{{"directory", "/p"}, {"file", "a.cu"}, {"command", unicode(Text)}};
    Text.clear();
    llvm::raw_string_ostream(Text) << json::Value(json::Array{Command, Command});
  }
  std::vector<std::string> Notes;
  if (const auto Database = llvm::expectedToOptional(CompileDatabase::load(onDisk(Text), Notes)))
    Database->flagsFor("/p/include/a.h");
  return Error::success();
}

Error yamlFile(const Input &In) {
  const StringRef Path = onDisk(In.text());
  std::vector<std::string> Notes;
  consumeError(loadMappingFiles(Path.str(), Notes).takeError());
  consumeError(loadSettingsFile(Path, Notes).takeError());
  return Error::success();
}

Error jsonFile(const Input &In) {
  consumeError(readManifest(onDisk(In.text())).takeError());
  std::optional<Baseline> Entries = llvm::expectedToOptional(parseBaseline(In.text()));
  if (!Entries)
    return Error::success();
  if (llvm::expectedToOptional(parseBaseline(baselineText(*Entries))) != Entries)
    return failure("the baseline does not read back as it was written");
  const auto Found = llvm::to_vector(llvm::make_first_range(*Entries));
  if (llvm::is_contained(accept(Found, *Entries), false))
    return failure("the baseline does not accept its own entries");
  return Error::success();
}

Options optionsOf(const Input &In) {
  Options Settings;
  for (const auto &[Letter, Lang] : {std::pair('U', Language::CudaHeader),
                                     {'X', Language::Cxx},
                                     {'C', Language::C},
                                     {'H', Language::Header}})
    if (In.has(Letter))
      Settings.Lang = Lang;
  for (const auto &[Letter, Written] :
       {std::pair('c', Dialect::Cuda), {'h', Dialect::Hip}, {'y', Dialect::Hipify}})
    if (In.has(Letter))
      Settings.Written = Written;
  if (In.has('D'))
    Settings.Macros = {{"A", "1"}, {"USE_ROCM", std::nullopt}};
  Settings.MacrosAreComplete = In.has('D');
  Settings.InlineSupport = In.has('s');
  Settings.Extension = In.has('e') ? "hip" : "";
  Settings.HasNativeWarps = In.has('w');
  if (In.has('t'))
    Settings.Targets = {"gfx906", "gfx1100"};
  Settings.LaunchesByMacro = In.has('l');
  return Settings;
}

/// Every include in quotes finds the other part.
Error tokenRules(const Input &In) {
  if (errorToBool(checkEditable(In.text())) || errorToBool(checkEditable(In.other())))
    return Error::success();
  static const auto Roc = std::make_shared<const Tables>(TableChoice{.Roc = true});
  Unit Files;
  for (const StringRef Text : {In.text(), In.other()}) {
    if (Text.empty() && !Files.Files.empty())
      break;
    const auto Source =
        std::make_shared<const SourceFile>(Text.str(), In.has('r') ? Roc : Tables::builtIn());
    if (errorToBool(checkNesting(*Source)))
      return Error::success();
    Files.Files.push_back({Source});
    for (const Include &I : Source->includes())
      Files.Files.back().Targets.push_back(I.isAngled() || In.other().empty() ? Unit::Unresolved
                                                                              : 1);
  }
  const Options Settings = optionsOf(In);
  std::optional<Changes> Result;
  if (Error Bad = rewriteIfTokensSuffice(Files, Settings).moveInto(Result))
    return Bad;
  if (!Result)
    if (Error Bad = rewriteAfterParserDied(Files, Settings, "").moveInto(Result))
      return Bad;
  return checkPlaces(*Result, In.text());
}

/// Repeats two pieces of \p Bytes, which only those choose, so that time out of proportion shows.
std::string stretched(StringRef Bytes) {
  constexpr size_t Added = 100'000;
  std::mt19937_64 Random(llvm::xxh3_64bits(Bytes));
  std::string Result;
  for (int Round = 0; Round < 2 && !Bytes.empty(); ++Round) {
    const StringRef Breaks =
        std::array<StringRef, 3>{"\n", " \n(", " \n(){}<>[],;\""}[Random() % 3];
    const auto After = [&](size_t At) {
      return std::min(Bytes.find_first_of(Breaks, At), Bytes.size() - 1) + 1;
    };
    const size_t Begin = After(Random() % Bytes.size()) % Bytes.size();
    const size_t End = After(Begin + (Random() % 2 ? 0 : Random() % 64));
    Result += Bytes.take_front(End);
    if (const StringRef Piece = Bytes.slice(Begin, End); !Piece.contains('\f'))
      for (size_t Left = Added / Piece.size(); Left > 0; --Left)
        Result += Piece;
    Bytes = Bytes.drop_front(End);
  }
  return Result += Bytes;
}

} // namespace

Error run(StringRef Target, StringRef Bytes) {
  static constexpr std::pair<StringRef, Error (*)(const Input &)> Targets[] = {
      {"ptx", ptxStatement},         {"cmake", cmakeFile},   {"make", makefile},
      {"commands", compileCommands}, {"mappings", yamlFile}, {"baseline", jsonFile},
      {"tokens", tokenRules}};
  const bool Stretches = Target.consume_front("long-");
  for (const auto &[Name, Try] : Targets)
    if (Name == Target)
      return Try(Stretches ? Input(stretched(Bytes)) : Input(Bytes));
  return failure("there is no target '{}'", Target);
}

} // namespace hipshift::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  static const char *const Target = std::getenv("HIPSHIFT_FUZZ_TARGET");
  if (llvm::Error Fault = hipshift::fuzz::run(Target ? Target : "", {Data, Size}))
    llvm::report_fatal_error(std::move(Fault));
  return 0;
}
