// Ports the words of a Makefile: the compiler, its flags, libraries and the toolkit's folders.

#include "Make/MakePort.h"
#include "SourceNames.h"
#include "Sources.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift::make {
namespace {

constexpr unsigned MaxCallDepth = 16;
constexpr StringRef Runtimes = "-lcuda -lcudart -lcudart_static";

} // namespace

/// Wraps the host's \p Flags, so that those that they may hold reach Clang only in a form it takes.
std::string Porter::forClang(std::string Flags, const GccFlags &Held, StringRef At) {
  if (Flags.starts_with("$") &&
      llvm::all_of(Context.variablesUsedBy({Flags}), [&](const auto &Used) {
        return Uses.OnlyForwarded.contains(Used.getKey()) || !Context.defines(Used.getKey());
      }))
    return Flags;
  Job.reportDropped(At, Held);
  if (!Held.Dropped.empty())
    Flags = fmt::format("$(filter-out {},{})", llvm::join(Held.Dropped, " "), Flags);
  for (const std::string &Flag : Held.HostOnly)
    Flags = fmt::format("$(patsubst {},{},{})", Flag, forHostOnly(Flag), Flags);
  return Flags;
}

std::string Porter::withNeededStandard(StringRef Flag) {
  const unsigned Year = raisedStandard(
      Flag, [&](StringRef Text) { return Context.expand(Text); },
      [&] { return allNeeds().Standard; });
  return Year ? fmt::format("-std={}++{}", Flag.contains("gnu++") ? "gnu" : "c", Year) : Flag.str();
}

void Porter::portWords(ArrayRef<StringRef> Words, FlagConsumer Consumer, unsigned Depth) {
  if (Depth > MaxCallDepth)
    return;
  const auto Expand = [&](StringRef Text) { return Context.expand(Text); };
  FlagList List{Words, Consumer, Expand, Job.Options.Roc};
  if (Consumer == FlagConsumer::Unknown && hasNvccFlag(List))
    List.Consumer = FlagConsumer::NvccOrHost;

  for (size_t Index = 0; Index < Words.size(); ++Index) {
    std::optional<FlagPort> Port = portFlag(List, Index);
    if (!Port) {
      if (Words[Index] == "-l" && Index + 1 < Words.size() &&
          portLibraries(spanning(Words[Index], Words[Index + 1]), Words[Index + 1], "-l"))
        ++Index;
      else if (Index > 0 && isOneOf(Words[Index], Runtimes) && isOneOf(Words[Index - 1], Runtimes))
        Edits.removeWord(Words[Index]);
      else
        portWord(Words[Index], List.Consumer, Depth);
      continue;
    }
    const ArrayRef<StringRef> Option = Words.slice(Index, Port->WordCount);
    Index += Port->WordCount - 1;
    // The value of an option such as --include-path may itself be the toolkit's.
    std::string Text;
    for (const std::string &Flag : Port->Flags) {
      std::string Ported = withNeededStandard(Flag);
      if (const auto Path = Context.toolkitPath(Flag);
          Path && Path->What != ToolkitPath::Kind::Unknown)
        Ported.replace(Path->Text.begin() - Flag.data(), Path->Text.size(),
                       (Rocm + Path->Below).str());
      if (Flag.starts_with("$")) {
        GccFlags Held;
        Held.add(Context.expand(Flag));
        if (std::string Wrapped = forClang(Ported, Held, Option.back()); Wrapped != Ported)
          Ported = std::move(Wrapped);
        else if (usesOneOf(Flag, Uses.OnlyForwarded))
          Port->Message.clear(); // its commas are gone
      }
      if (Flag == "-lgomp")
        Ported = "-fopenmp";
      // The quotes kept the shell from expanding a word such as `$ORIGIN`.
      if (Option.back().contains('\'') && StringRef(Flag).contains("$$") &&
          Flag.find_first_of("\\'") == std::string::npos)
        Ported = fmt::format("'{}'", Ported);
      Text += (Text.empty() ? "" : " ") + Ported;
    }
    Job.applyFlag(Option, *Port, std::move(Text));
    if (Port->IsArchitecture)
      for (const StringRef Name : variablesIn(Option.back()))
        MaybeUnused.insert(Name);
  }
}

void Porter::portWord(StringRef Word, FlagConsumer Consumer, unsigned Depth) {
  const std::vector<Reference> References = references(Word);
  if (const StringRef Inner = unquoted(Word); Inner != Word && Inner.starts_with("-"))
    return portWords(words(Inner), Consumer, Depth + 1);
  if (Word.ltrim('-').starts_with("std="))
    return Edits.replace(Word,
                         Consumer == FlagConsumer::Unknown ? Word.str() : withNeededStandard(Word));
  if (llvm::any_of(References, std::mem_fn(&Reference::isCall)) && !isNvcc(Word)) {
    for (const Reference &Use : References)
      if (Use.isCall())
        portCall(Use, Consumer, Depth + 1);
    return;
  }
  if (isNvcc(Word)) {
    for (const Reference &Use : References)
      MaybeUnused.insert(Use.Name);
    return Edits.replace(Word, Hipcc.str());
  }
  if (Word.ends_with(")nvcc") && References.size() == 1) // after `$(Q)`, or a folder with its slash
    return Edits.replace(
        StringRef(Context.expand(References.front().Text)).contains('/') ? Word : Word.take_back(4),
        Hipcc.str());
  if (portLibraries(Word, linkedName(Word), "-l") || portLibraryVariants(Word))
    return;
  if (isLtoFlag(Word) && ClangLinks) {
    Job.warnOfLto(Word);
    return Edits.removeWord(Word);
  }
  // This links the runtime of whichever compiler is given it.
  if (Word == "-lgomp" && Uses.UsesOpenMp)
    return Edits.replace(Word, "-fopenmp");
  if (portPath(Word, /*IsInWordList=*/Depth == 0))
    return;
  if (Word.starts_with("-I") && addsHeaders(Word))
    return Edits.insertAfter(Word, " -D__HIP_PLATFORM_AMD__");
  if (const std::string Message = whyNoTool(Word); !Message.empty())
    Job.warn(Word, Message);
  // The compiler is now several words, which cannot be part of a name.
  if (References.size() == 1 && References.front().Text.begin() != Word.begin() &&
      !Word.contains('"') && !Word.starts_with("@") &&
      Context.compilersOf(References.front().Text).Gpu)
    Edits.replace(References.front().Text,
                  fmt::format("$(notdir $(firstword {}))", References.front().Text));
}

/// Puts \p Names, which may be a list with commas, in the place of \p Word, if any is NVIDIA's.
bool Porter::portLibraries(StringRef Word, StringRef Names, StringRef Prefix) {
  std::vector<std::string> Ported;
  bool IsAny = false;
  for (const StringRef Name : llvm::split(Names, ',')) {
    const std::optional<LibraryPort> Port = portLibrary(Name, Job.Options.Roc);
    IsAny |= Port.has_value();
    if (Port && !Port->Message.empty() && Job.dropOrReport(Word, *Port))
      continue;
    if (!Port || !Port->Message.empty())
      Ported.push_back((Prefix + Name).str());
    else
      for (const RocmLibrary &Library : Port->Libraries)
        Ported.push_back((Prefix + Library.File).str());
  }
  if (IsAny && Ported.empty())
    Edits.removeWord(Word);
  else if (IsAny)
    Edits.replace(Word, llvm::join(Ported, " "));
  return IsAny;
}

/// `-lcudart$(SUFFIX)`, where the suffix chooses the static library.
bool Porter::portLibraryVariants(StringRef Word) {
  const StringRef Stem = Word.take_front(Word.find('$'));
  if (Stem == Word || !Stem.starts_with("-l") || !isToolkitLibrary(Stem))
    return false;
  const std::string Suffixes = Context.expand(Word.drop_front(Stem.size()));
  return llvm::all_of(words(Suffixes), [](StringRef Each) { return isOneOf(Each, "_static *"); }) &&
         portLibraries(Word, linkedName(Stem), "-l");
}

bool Porter::portPath(StringRef Word, bool IsInWordList) {
  bool IsAny = false;
  StringRef Rest = Word;
  while (const std::optional<ToolkitPath> Path = Context.toolkitPath(Rest)) {
    Rest = spanning(Path->Text, Rest).drop_front(Path->Text.size());
    IsAny = true;
    if (Path->What == ToolkitPath::Kind::Unknown) {
      Job.warn(Path->Text, whyNoPath(*Path));
      continue;
    }
    // `$(CUDA)/$(LIBDIR)` and `$(CUDA)/lib$(BITS)`
    const std::optional<Reference> Part = referenceAt(Rest.ltrim('/'));
    if (Part &&
        (Path->Below == "/lib"
             ? !Rest.starts_with("/")
             : Path->Below.empty() && StringRef(Context.expand(Part->Text)).contains("lib64"))) {
      Edits.replace(spanning(Path->Text, Part->Text), Rocm.str() + "/lib");
      MaybeUnused.insert(Part->Name);
      continue;
    }
    Edits.replace(Path->Text, (Rocm + Path->Below).str());
    // The host's compiler needs the macro wherever it is given the headers.
    if (Path->What == ToolkitPath::Kind::Headers && Word.starts_with("-I"))
      Edits.insertAfter(Word, " -D__HIP_PLATFORM_AMD__");
  }
  // ROCm has one folder for the toolkit's lib, lib64 and stubs.
  if (IsAny && IsInWordList && (Word.starts_with("-L") || Word.starts_with("-Wl,-rpath"))) {
    const std::string Ported = Edits.result(Word);
    if (!SearchPaths.emplace(Current->Name, Current->Block, Ported).second)
      Edits.removeWord(Word);
  }
  return IsAny;
}

void Porter::portCall(const Reference &Call, FlagConsumer Consumer, unsigned Depth) {
  if (Depth > MaxCallDepth || isOneOf(Call.Name, "info warning error") ||
      portPrefixing(Call, Depth))
    return;
  if (Call.Name == "shell")
    return portShellCommands(Call.Arguments.front(), Depth);
  std::vector<StringRef> Names;
  if (Call.Arguments.size() == 3 && Call.Name == "patsubst" && Call.Arguments[1].trim() == "-l%")
    Names = words(Call.Arguments[2]);
  else if (Call.Arguments.size() == 3 && Call.Name == "foreach" &&
           Call.Arguments[2].trim().starts_with("-l$"))
    Names = words(Call.Arguments[1]);
  for (const StringRef Name : Names)
    portLibraries(Name, Name, "");
  for (const StringRef Argument : Call.Arguments) {
    if (isOneOf(Call.Name, "wildcard dir notdir realpath abspath"))
      portAsPath(Argument, Depth);
    else
      portWords(words(Argument), Consumer, Depth);
  }
  // A loop that only made -gencode options.
  const std::string Body = Edits.result(Call.Arguments.back());
  if (Body != Call.Arguments.back() &&
      (Call.Name == "eval" ? StringRef(Body).rtrim().ends_with("+=")
                           : Call.Name == "foreach" && words(Body).empty())) {
    Edits.removeWord(Call.Text);
    for (const StringRef Name : variablesIn(Call.Text))
      MaybeUnused.insert(Name);
  }
}

void Porter::portShellCommands(StringRef Text, unsigned Depth) {
  for (const std::vector<StringRef> &Command : shellCommands(Text)) {
    const StringRef Program = Command.front();
    if (!Context.compilersOf(Program).Gpu) {
      portOtherCommand(Command, Depth);
      continue;
    }
    if (const StringRef Option = Command.size() > 1 ? Command[1].split('|').first : "";
        isOneOf(Option, "--version -V")) {
      Edits.replace(spanning(Program, Option), PrintVersion.str());
      continue;
    }
    Job.warn(Program,
             "this now reads hipcc's output, which is not like nvcc's; check what uses it");
    if (isNvcc(Program))
      Edits.replace(Program, Hipcc.str());
    else
      portOtherCommand(Command, Depth);
  }
}

/// The value of a variable that only follows -Xcompiler.
void Porter::portForwarded(ArrayRef<StringRef> Words) {
  for (const StringRef Word : Words) {
    const StringRef Option[] = {"-Xcompiler", Word};
    FlagPort Port = *portFlag({Option, FlagConsumer::NvccOnly}, 0);
    if (std::string Text = llvm::join(Port.Flags, " "); Text != Word && Word.starts_with("-"))
      Job.applyFlag(Word, Port, std::move(Text));
    else
      portWord(Word, FlagConsumer::NvccOrHost, 0);
  }
}

/// `$(addprefix -Xcompiler ,...)` and similar calls, which put an option before each value.
bool Porter::portPrefixing(const Reference &Call, unsigned Depth) {
  if (Call.Name != "addprefix" || Call.Arguments.size() != 2)
    return false;
  const StringRef Prefix = Call.Arguments.front().trim().rtrim('=');
  const StringRef Values = Call.Arguments.back();
  if (Prefix == "-l") {
    for (const StringRef Word : words(Values))
      portLibraries(Word, Word, "");
    return true;
  }
  const std::string Whole = fmt::format("$(strip {})", Values);
  const auto Expand = [&](StringRef Text) { return Context.expand(Text); };
  const StringRef Words[] = {Prefix, Whole};
  const std::optional<FlagPort> Port = portFlag({Words, FlagConsumer::Unknown, Expand}, 0);
  if (!Port || Port->IsKept)
    return false;
  if (!Port->Message.empty())
    Job.reportFlag(Port->Level, Prefix, Port->Message);
  if (Port->Flags.empty()) {
    Edits.removeWord(Call.Text);
  } else {
    portWords(words(Values), FlagConsumer::Unknown, Depth + 1);
    Edits.replace(Call.Text, forClang(Edits.result(Values.trim()), Port->InVariables, Call.Text));
  }
  return true;
}

/// Ports words that must each stay one path, where $(HIPCC) would be several words.
void Porter::portAsPath(StringRef Text, unsigned Depth) {
  for (const StringRef Word : words(Text)) {
    const std::optional<Reference> Use = referenceAt(Word);
    if (Use && Use->isCall())
      portCall(*Use, FlagConsumer::Unknown, Depth + 1);
    else if (Word.contains('/') && isNvcc(Word))
      Edits.replace(Word, Rocm.str() + "/bin/hipcc");
    else if (Use && Use->Text == Word && Context.compilersOf(Word).Gpu)
      Edits.replace(Word, fmt::format("$(firstword {})", Word));
    else
      portPath(Word, /*IsInWordList=*/false);
  }
}

/// A command that is not a compiler's, whose flags mean something else.
void Porter::portOtherCommand(ArrayRef<StringRef> Words, unsigned Depth) {
  if (Words.empty() || isOneOf(Words.front(), "echo printf"))
    return;
  if (const std::string Message = whyNoTool(Words.front()); !Message.empty())
    return Job.warn(Words.front(), Message);
  const bool LooksUp = isOneOf(Words.front(), "which where command type dirname test [");
  for (const StringRef Word : Words) {
    const auto [Name, Value] = Word.split('=');
    if (LooksUp && isNvcc(Word))
      Edits.replace(Word, Rocm.str() + "/bin/hipcc");
    else if (!Value.empty() && !Name.contains('$') && Context.compilersOf(Value).Gpu)
      Edits.replace(Value, fmt::format("\"{}\"", isNvcc(Value) ? Hipcc : unquoted(Value)));
    else if (Value.starts_with("\"-") || Value.starts_with("'-"))
      portWords(words(unquoted(Value)),
                Uses.ForGpu.contains(Name) && !Uses.ForHost.contains(Name) ? FlagConsumer::NvccOnly
                                                                           : FlagConsumer::Unknown,
                Depth + 1);
    else if (isNvcc(Word))
      Job.warn(Word, "hipshift cannot tell how nvcc is used here, so it only puts hipcc in its "
                     "place; check that the flags which reach it are Clang's");
    else if (LooksUp || Word.contains('/') || Word.contains(' '))
      portAsPath(Word, Depth);
  }
}

} // namespace hipshift::make
