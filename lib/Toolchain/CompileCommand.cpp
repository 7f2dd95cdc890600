#include "hipshift/Toolchain/CompileCommand.h"

#include "hipshift/Core/Paths.h"
#include "hipshift/Core/Text.h"
#include "hipshift/Toolchain/ClangFlags.h"
#include "hipshift/Toolchain/Toolkit.h"
#include "hipshift/Toolchain/Words.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

namespace hipshift {
namespace {

using Id = NvccOptionId;
using Form = NvccArgument::ValueForm;

/// Whether a file may compile with Clang's \p Flag and not without it, or the reverse.
bool affectsCompiling(StringRef Flag) {
  return isOneOf(Flag, "-fgpu-rdc -fopenmp -pthread -funsigned-char -fms-extensions "
                       "-fno-strict-return -fno-exceptions -fno-rtti -mfma -mf16c") ||
         llvm::any_of(
             llvm::split("-std= -ftemplate-depth= -fgpu-default-stream= -march= -mavx -msse", ' '),
             [&](StringRef Prefix) { return Flag.starts_with(Prefix); });
}

/// The spellings of GCC that nvcc lacks, and the options of nvcc that do the same.
constexpr std::pair<StringRef, Id> GccSpellings[] = {
    {"-iquote", Id::IncludePath},
    {"--include-directory", Id::IncludePath},
    {"-isystem", Id::SystemInclude},
    {"-include", Id::PreInclude},
    {"-x", Id::Language},
    {"@", Id::OptionsFile},
};

std::optional<NvccArgument> parseArgument(ArrayRef<StringRef> Words) {
  if (const std::optional<NvccArgument> Found = parseNvccArgument(Words))
    return Found;
  for (const auto &[Spelling, Same] : GccSpellings) {
    StringRef Value = Words.front();
    // `-include-pch` is another option.
    if (!Value.consume_front(Spelling) || Value.starts_with("-"))
      continue;
    Form How = Value.consume_front("=") ? Form::Equals : Form::Joined;
    if (How == Form::Joined && Value.empty()) {
      How = Words.size() > 1 ? Form::Separate : Form::Missing;
      Value = Words.size() > 1 ? Words[1] : "";
    }
    return NvccArgument{&nvccOption(Same), Spelling, Value, How, /*IsGeneric=*/true};
  }
  return std::nullopt;
}

class CommandParser {
public:
  explicit CommandParser(StringRef Folder) : Folder(Folder) {}

  void parse(ArrayRef<std::string> Command, bool IsNvcc, unsigned Depth) {
    constexpr unsigned MaxDepth = 8;
    if (Depth > MaxDepth)
      return addProblem(fmt::format("options are nested over {} deep", MaxDepth));
    std::vector<StringRef> Words;
    // CMake writes `-Xclang -include -Xclang FILE`.
    llvm::copy_if(Command, std::back_inserter(Words), [](StringRef W) { return W != "-Xclang"; });
    const FlagList List{Words, IsNvcc ? FlagConsumer::NvccOnly : FlagConsumer::NvccOrHost};
    for (size_t Index = 0; Index < Words.size();) {
      const std::optional<NvccArgument> Argument = parseArgument(List.Words.drop_front(Index));
      if (Argument && apply(*Argument, IsNvcc, Depth)) {
        Index += Argument->wordCount();
      } else if (const std::optional<FlagPort> Port = portFlag(List, Index)) {
        llvm::copy_if(Port->Flags, std::back_inserter(Flags.Others), affectsCompiling);
        Index += Port->WordCount;
      } else if (const StringRef Word = Words[Index++]; affectsCompiling(Word)) {
        Flags.Others.push_back(Word.str());
      }
    }
  }

  void addProblem(std::string Message) {
    Flags.IsComplete = false;
    Flags.Problems.push_back(std::move(Message));
  }

  CompileFlags Flags;

private:
  /// Returns false for an option that is not about the preprocessor or the language.
  bool apply(const NvccArgument &Argument, bool IsNvcc, unsigned Depth) {
    const std::vector<std::string> Values = valuesOf(Argument, IsNvcc);
    switch (Argument.Option->Id) {
    case Id::IncludePath:
    case Id::SystemInclude:
      for (const std::string &Path : Values)
        (Argument.is(Id::IncludePath) ? Flags.Include : Flags.SystemInclude)
            .push_back(resolve(Flags.NamedPaths.emplace_back(joinPath(Folder, Path))));
      break;
    case Id::DefineMacro:
      for (const std::string &Definition : Values)
        addDefinition(Flags.Macros, Definition);
      break;
    case Id::UndefineMacro:
      for (const std::string &Name : Values)
        Flags.Macros[Name] = std::nullopt;
      break;
    case Id::PreInclude:
      Flags.IsComplete = false;
      for (const std::string &File : Values) {
        const std::string &Path = Flags.NamedPaths.emplace_back(joinPath(Folder, File));
        Flags.ForcedIncludes.push_back(fs::exists(Path) ? resolve(Path) : File);
      }
      break;
    case Id::Language:
      Flags.IsCuda = isOneOf(Argument.Value, "cu cuda");
      break;
    case Id::CompilerOptions:
      parse(splitForwarded(Argument.Value), /*IsNvcc=*/false, Depth + 1);
      break;
    case Id::OptionsFile:
      for (const std::string &File : Values)
        parseResponseFile(File, IsNvcc, Depth);
      break;
    case Id::LinkerOptions: // its value may look like a compiler's option
      break;
    default:
      return false;
    }
    if (Argument.Form == Form::Missing)
      addProblem(fmt::format("'{}' has no value", Argument.Spelling));
    return true;
  }

  /// nvcc takes a list with commas wherever GCC takes one value.
  static std::vector<std::string> valuesOf(const NvccArgument &Argument, bool IsNvcc) {
    if (Argument.Form == Form::Missing)
      return {};
    if (!IsNvcc && Argument.IsGeneric && Argument.Spelling.ltrim('-') != Argument.Option->LongName)
      return {Argument.Value.str()};
    std::vector<std::string> Values;
    for (const StringRef Item : splitValueList(Argument.Value))
      Values.push_back(llvm::join(llvm::split(Item, "\\,"), ","));
    return Values;
  }

  void parseResponseFile(StringRef Name, bool IsNvcc, unsigned Depth) {
    // Each is read once, as files that name each other could multiply without end.
    const std::string Path = resolve(Flags.NamedPaths.emplace_back(joinPath(Folder, Name)));
    if (!ResponseFiles.insert(Path).second) {
      Flags.IsComplete = false;
      return;
    }
    Flags.ResponseFiles.push_back(Path);
    if (!fs::is_regular_file(Path))
      return addProblem(fmt::format("there is no response file {}, so its flags are left out",
                                    displayPath(Path)));
    Expected<std::unique_ptr<llvm::MemoryBuffer>> File = readFile(Path);
    if (!File)
      return addProblem(toString(File.takeError()));
    const StringRef Text = (*File)->getBuffer();
    if (errorToBool(checkEditable(Text)))
      return addProblem(
          fmt::format("the response file {} is UTF-16 or binary, so its flags are left out",
                      displayPath(Path)));
    parse(splitCommand(Text.drop_front(textStart(Text))), IsNvcc, Depth + 1);
  }

  StringRef Folder;
  llvm::StringSet<> ResponseFiles;
};

} // namespace

void addDefinition(MacroValues &Macros, StringRef Text) {
  const auto [Name, Value] = Text.split('=');
  Macros[Name.str()] = Text.contains('=') ? Value.str() : "1";
}

std::vector<std::string> splitCommand(StringRef Text) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

CompileFlags parseCompileCommand(ArrayRef<std::string> Words, StringRef Folder) {
  // A launcher such as ccache may come first.
  const ArrayRef<std::string> Programs = Words.take_front(2);
  CommandParser Parser(Folder);
  Parser.parse(Words, llvm::any_of(Programs, isNvcc), 0);
  const auto IsMicrosofts = [](StringRef Program) {
    return isOneOf(StringRef(path::stem(Program).lower()), "cl clang-cl");
  };
  if (llvm::any_of(Programs, IsMicrosofts) && llvm::any_of(Words.drop_front(), [](StringRef Word) {
        return isOneOf(Word.take_front(2), "/I /D /U");
      }))
    Parser.addProblem("Microsoft's /I, /D and /U are not read; give them as -I, -D and -U");
  return std::move(Parser.Flags);
}

} // namespace hipshift
