// Replaces the steps and output options of nvcc that Clang does not have.

#include "Make/MakePort.h"
#include "SourceNames.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift::make {
namespace {

/// The word of the command that is one of \p Names, or null.
const StringRef *findOption(const Invocation &Command, StringRef Names) {
  const auto Found =
      llvm::find_if(Command.Words, [&](StringRef Word) { return isOneOf(Word, Names); });
  return Found == Command.Words.end() ? nullptr : &*Found;
}

/// The word after that one, or null.
const StringRef *findValue(const Invocation &Command, StringRef Names) {
  const StringRef *Option = findOption(Command, Names);
  return Option && Option != &Command.Words.back() ? Option + 1 : nullptr;
}

bool isObjectName(StringRef Word) { return Word.ends_with(".o"); }

bool gives(const Project &Context, const Invocation &Command, StringRef Word,
           bool (*Test)(StringRef)) {
  const std::string Values = Context.expand(Word, Command.Rule);
  return !Word.starts_with("-") && llvm::any_of(words(Values), Test);
}

} // namespace

/// Replaces `nvcc -dlink` or `nvcc -lib`, and returns whether it was one of them.
bool Porter::replaceStep(const Invocation &Command) {
  const StringRef *Output = findValue(Command, "-o --output-file");
  if (Output && findOption(Command, "-lib --lib")) {
    replaceArchive(Command, Output);
    return true;
  }
  if (!Output || !findOption(Command, "-dlink --device-link") ||
      llvm::any_of(Command.Expanded, isSourceName))
    return false;
  // Clang links device code in the final link, so this object has nothing to hold.
  const StringRef Arguments = spanning(Command.Words[1], Command.Words.back());
  portWord(Command.Words.front(), FlagConsumer::NvccOnly, 0);
  Edits.replace(Arguments, "-c -x c /dev/null -o " + Edits.result(*Output));
  if (Context.callers().empty() && llvm::none_of(Uses.Invocations, std::mem_fn(&Invocation::links)))
    Job.warn(Arguments, "HIP needs no separate device link, so this object is now empty; link the "
                        "program with hipcc and -fgpu-rdc");
  return true;
}

/// Compiles each source to an object beside the archive, and runs `ar`.
void Porter::replaceArchive(const Invocation &Command, const StringRef *Output) {
  portWords(Command.Words, FlagConsumer::NvccOnly);
  Edits.withdraw(*findOption(Command, "-lib --lib"));
  const std::string Archive = Edits.result(*Output);
  std::vector<std::string> Sources, Objects, Compile;
  for (const StringRef &Word : Command.Words) {
    const std::string Ported = Edits.result(Word);
    if (&Word == Output || &Word == Output - 1 || isOneOf(Word, "-lib --lib") || Ported.empty())
      continue;
    (gives(Context, Command, Word, isSourceName)   ? Sources
     : gives(Context, Command, Word, isObjectName) ? Objects
                                                   : Compile)
        .push_back(Ported);
  }
  std::string Steps;
  if (!Sources.empty()) {
    llvm::append_range(Compile, allNeeds().Flags);
    Steps = fmt::format("$(foreach source,{},{} -c $(source) -o {}.$(notdir $(source)).o &&) ",
                        llvm::join(Sources, " "), llvm::join(Compile, " "), Archive);
    Objects.push_back(
        fmt::format("$(patsubst %,{}.%.o,$(notdir {}))", Archive, llvm::join(Sources, " ")));
  }
  Edits.replace(spanning(Command.Words.front(), Command.Words.back()),
                fmt::format("{}$(AR) rcs {} {}", Steps, Archive, llvm::join(Objects, " ")));
}

/// -odir gives the folder of the object, which a list of dependencies names as its target.
void Porter::portOutputFolder(const Invocation &Command) {
  const StringRef *Folder = findValue(Command, "-odir --output-directory");
  const auto Source = llvm::find_if(Command.Words, [&](StringRef Word) {
    return Folder && gives(Context, Command, Word, isSourceName);
  });
  const bool ListsDependencies = Command.has("-M -MM --generate-dependencies");
  if (Source == Command.Words.end() ||
      (!ListsDependencies && (Command.links() || Command.has("-o") ||
                              llvm::count_if(Command.Expanded, isSourceName) > 1)))
    return;
  const StringRef Option = spanning(Folder[-1], *Folder);
  Edits.withdraw(Option);
  Edits.replace(Option, fmt::format("{} {}/$(basename $(notdir {})).o",
                                    ListsDependencies ? "-MT" : "-o", *Folder, *Source));
}

} // namespace hipshift::make
