#include "CompileDatabase.h"

#include "Build/MirrorPaths.h"
#include "Files.h"

#include "hipshift/Core/Json.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

namespace hipshift {
namespace {

std::vector<std::string> splitCommand(StringRef Text) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

class CommandParser {
public:
  CommandParser(StringRef Folder, bool IsNvcc) : Folder(Folder), IsNvcc(IsNvcc) {}

  void parse(ArrayRef<std::string> Words, unsigned Depth) {
    constexpr unsigned Deepest = 8;
    if (Depth > Deepest) {
      Flags.IsComplete = false;
      return;
    }
    for (; !Words.empty(); Words = Words.drop_front()) {
      // Takes the option's value, whether joined, after `=`, or in the next word.
      std::vector<StringRef> Values;
      const auto Is = [&](StringRef Short, StringRef Long) {
        StringRef Rest = Words.front();
        const bool MayJoin = Short.size() <= 2 || Short == "-isystem" || Short == "-iquote" ||
                             Rest.starts_with("-include/");
        if (!(Rest.consume_front(Long) || Rest.consume_front(Short)) ||
            !(Rest.empty() || Rest.consume_front("=") || MayJoin))
          return false;
        if (Rest.empty() && Words.size() > 1)
          Rest = (Words = Words.drop_front()).front();
        Values = listIn(Rest);
        return true;
      };
      if (Is("-I", "--include-path") || Is("-iquote", "--include-directory"))
        addFolders(Values, Flags.Include);
      else if (Is("-isystem", "--system-include"))
        addFolders(Values, Flags.SystemInclude);
      else if (Is("-D", "--define-macro"))
        llvm::for_each(Values, [&](StringRef Text) { addDefinition(Flags.Macros, Text); });
      else if (Is("-U", "--undefine-macro"))
        llvm::for_each(Values, [&](StringRef Name) { Flags.Macros[Name.str()] = std::nullopt; });
      else if (Is("-x", "--x"))
        Flags.IsCuda = Values.front() == "cu" || Values.front() == "cuda";
      else if (Is("-Xcompiler", "--compiler-options"))
        parse(splitCommand(llvm::join(Values, " ")), Depth + 1);
      else if (Is("@", "--options-file") || Is("-optf", "-optf"))
        llvm::for_each(Values, [&](StringRef File) { parseResponseFile(File, Depth); });
      else if (Is("-include", "--pre-include"))
        llvm::for_each(Values, [&](StringRef File) { addForcedInclude(File); });
      else if (Is("-std", "--std"))
        Flags.Others.push_back("-std=" + Values.front().str());
      else if (Is("-rdc", "--relocatable-device-code"))
        addOther(Values.front() == "true" ? "-fgpu-rdc" : "");
      else
        addOther(Words.front());
    }
  }

  CompileFlags Flags;

private:
  /// nvcc takes a list with commas wherever GCC takes one value.
  std::vector<StringRef> listIn(StringRef Text) const {
    if (!IsNvcc || Text.find_first_of("\\\"(") != StringRef::npos)
      return {Text};
    const auto Parts = llvm::to_vector(llvm::split(Text, ','));
    return Parts.empty() ? std::vector{Text} : std::vector(Parts.begin(), Parts.end());
  }

  void addFolders(ArrayRef<StringRef> Values, std::vector<std::string> &To) const {
    for (const StringRef Value : Values)
      To.push_back(resolve(Value, Folder));
  }

  void addForcedInclude(StringRef File) {
    Flags.IsComplete = false;
    Flags.ForcedIncludes.push_back(fs::exists(joinPath(Folder, File)) ? resolve(File, Folder)
                                                                      : File.str());
  }

  void addOther(StringRef Word) {
    if (Word == "-dc" || Word == "--device-c")
      Word = "-fgpu-rdc";
    if (llvm::is_contained({"-fgpu-rdc", "-fopenmp", "-pthread", "-funsigned-char",
                            "-fms-extensions", "-fno-strict-return", "-fno-exceptions",
                            "-fno-rtti"},
                           Word) ||
        Word.starts_with("-march=") || Word.starts_with("-mavx") || Word.starts_with("-msse") ||
        Word == "-mfma" || Word == "-mf16c")
      Flags.Others.push_back(Word.str());
  }

  /// CMake writes these when it builds, so a folder that is only configured may not have them.
  void parseResponseFile(StringRef Name, unsigned Depth) {
    // Each is read once, as files that name each other could multiply without end.
    const std::string Path = resolve(Name, Folder);
    if (fs::is_regular_file(Path) && ResponseFiles.insert(Path).second)
      if (const auto File = llvm::expectedToOptional(readFile(Path)))
        return parse(splitCommand((*File)->getBuffer()), Depth + 1);
    Flags.IsComplete = false;
  }

  StringRef Folder;
  bool IsNvcc;
  llvm::StringSet<> ResponseFiles;
};

/// A file that is compiled twice keeps every folder, and the macros on which both commands agree.
void merge(CompileFlags &Into, const CompileFlags &Other) {
  llvm::append_range(Into.Include, Other.Include);
  llvm::append_range(Into.SystemInclude, Other.SystemInclude);
  Into.IsCuda |= Other.IsCuda;
  Into.IsComplete &= Other.IsComplete && Into.Macros == Other.Macros;
  std::erase_if(Into.Macros, [&](const auto &Macro) {
    const auto Twin = Other.Macros.find(Macro.first);
    return Twin == Other.Macros.end() || *Twin != Macro;
  });
}

struct Command {
  std::string Folder, File;
  std::optional<std::string> Line;
  std::optional<std::vector<std::string>> Words;
};

// NOLINTNEXTLINE(misc-use-internal-linkage): found by argument-dependent lookup
bool fromJSON(const llvm::json::Value &Value, Command &To, llvm::json::Path At) {
  llvm::json::ObjectMapper Fields(Value, At);
  if (!Fields || !Fields.map("directory", To.Folder) || !Fields.map("file", To.File) ||
      !Fields.map("command", To.Line) || !Fields.map("arguments", To.Words))
    return false;
  if (!To.Line && !To.Words)
    At.report("expected 'command' or 'arguments'");
  return To.Line || To.Words;
}

Expected<std::vector<Command>> readCommands(StringRef Text) {
  Expected<json::Value> Document = parseJson(Text);
  if (!Document)
    return Document.takeError();
  json::Path::Root Root("commands");
  std::vector<Command> Commands;
  if (!fromJSON(*Document, Commands, Root))
    return Root.getError();
  return Commands;
}

} // namespace

void addDefinition(MacroValues &Macros, StringRef Text) {
  const auto [Name, Value] = Text.split('=');
  Macros[Name.str()] = Text.contains('=') ? Value.str() : "1";
}

CompileFlags parseCompileCommand(ArrayRef<std::string> Words, StringRef Folder) {
  // A launcher such as ccache may come first.
  const bool IsNvcc =
      llvm::any_of(Words.take_front(2), [](StringRef Word) { return path::stem(Word) == "nvcc"; });
  CommandParser Parser(Folder, IsNvcc);
  Parser.parse(Words, 0);
  return std::move(Parser.Flags);
}

Expected<CompileFlags> readFlagFiles(ArrayRef<std::string> Paths) {
  std::vector<std::string> Words;
  for (const std::string &Path : Paths) {
    Expected<std::unique_ptr<llvm::MemoryBuffer>> File = readFile(Path);
    if (!File)
      return File.takeError();
    llvm::SmallVector<StringRef> Lines;
    llvm::SplitString((*File)->getBuffer(), Lines, "\r\n");
    for (StringRef Line : Lines)
      llvm::append_range(Words, Line.consume_front("SHELL:") ? splitCommand(Line)
                                                             : std::vector{Line.str()});
  }
  CompileFlags Flags = parseCompileCommand(Words, "");
  Flags.IsComplete = false;
  for (std::string &Path : llvm::concat<std::string>(Flags.Include, Flags.ForcedIncludes))
    Path = originalOf(Path);
  llvm::sort(Flags.SystemInclude);
  std::erase_if(Flags.Include, [&](const std::string &Dir) {
    return std::ranges::binary_search(Flags.SystemInclude, Dir);
  });
  Flags.SystemInclude.clear();
  return Flags;
}

Expected<CompileDatabase> CompileDatabase::load(StringRef Where) {
  const std::string Path =
      fs::is_regular_file(Where) ? Where.str() : joinPath(Where, "compile_commands.json");
  Expected<std::unique_ptr<llvm::MemoryBuffer>> File = readFile(Path);
  if (!File)
    return failure("{}; CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                   toString(File.takeError()));
  Expected<std::vector<Command>> Commands = readCommands((*File)->getBuffer());
  if (!Commands)
    return failure("{}: not a compile database: {}", displayPath(Path),
                   toString(Commands.takeError()));

  CompileDatabase Database;
  for (const Command &C : *Commands) {
    const std::string Folder = joinPath(path::parent_path(Path), C.Folder);
    const CompileFlags Flags =
        parseCompileCommand(C.Words.value_or(splitCommand(C.Line.value_or(""))), Folder);
    if (const auto [Known, IsNew] = Database.ByFile.try_emplace(resolve(C.File, Folder), Flags);
        !IsNew)
      merge(Known->second, Flags);
  }
  return Database;
}

std::vector<std::string> CompileDatabase::files() const {
  const auto Paths = llvm::make_first_range(ByFile);
  return {Paths.begin(), Paths.end()};
}

CompileFlags CompileDatabase::flagsFor(StringRef Path) const {
  if (const auto Own = ByFile.find(Path); Own != ByFile.end())
    return Own->second;
  for (StringRef Folder = path::parent_path(Path); !Folder.empty();
       Folder = path::parent_path(Folder))
    if (const auto Near = ByFile.lower_bound(Folder.rtrim('/').str() + "/");
        Near != ByFile.end() && isWithin(Near->first, Folder))
      return {Near->second.Include, Near->second.SystemInclude, {}, false, false, {},
              Near->second.Others};
  return {{}, {}, {}, false, false};
}

} // namespace hipshift
