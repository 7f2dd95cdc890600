#include "hipshift/Toolchain/CompileDatabase.h"

#include "hipshift/Core/Json.h"
#include "hipshift/Core/Paths.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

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

Expected<CompileDatabase> CompileDatabase::load(StringRef Where, std::vector<std::string> &Notes) {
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
  std::string FirstProblem;
  size_t CommandsWithProblems = 0;
  for (const Command &C : *Commands) {
    const std::string Folder = joinPath(path::parent_path(Path), C.Folder);
    const std::vector<std::string> Words = C.Words ? *C.Words : splitCommand(C.Line.value_or(""));
    CompileFlags Flags = parseCompileCommand(Words, Folder);
    if (Words.empty()) {
      Flags.IsComplete = false;
      Flags.Problems.emplace_back("it is empty");
    }
    if (const std::vector<std::string> Problems = std::exchange(Flags.Problems, {});
        !Problems.empty() && CommandsWithProblems++ == 0)
      FirstProblem =
          fmt::format("{}: in the command for {}: {}", displayPath(Path), C.File, Problems.front());
    if (const auto [Known, IsNew] = Database.ByFile.try_emplace(resolve(C.File, Folder), Flags);
        !IsNew)
      merge(Known->second, Flags);
  }
  if (CommandsWithProblems > 1)
    FirstProblem += fmt::format(" ({} also could not be read in full)",
                                counted(CommandsWithProblems - 1, "other command"));
  if (CommandsWithProblems > 0)
    Notes.push_back(std::move(FirstProblem));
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
