// Ports the words of a Makefile: the compiler, its flags, libraries and the toolkit's folders.

#include "Make/MakePort.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift::make {
namespace {

constexpr unsigned MaxCallDepth = 16;
constexpr StringRef Runtimes = "-lcuda -lcudart -lcudart_static";

/// Wraps the host's \p Flags so that those which change arithmetic do not reach device code.
std::string restrictToHost(std::string Flags, const FlagPort &Port) {
  for (const std::string &Flag : Port.HostOnly)
    Flags = fmt::format("$(patsubst {},{},{})", Flag, forHostOnly(Flag), Flags);
  return Flags;
}

} // namespace

void Porter::portWords(ArrayRef<StringRef> Words, FlagConsumer Consumer, unsigned Depth) {
  if (Depth > MaxCallDepth)
    return;
  const auto Expand = [&](StringRef Text) { return Context.expand(Text); };
  FlagList List{Words, Consumer, Expand, Job.Options.Roc};
  if (Consumer == FlagConsumer::Unknown && hasNvccFlag(List))
    List.Consumer = FlagConsumer::NvccOrHost;

  for (size_t Index = 0; Index < Words.size(); ++Index) {
    const std::optional<FlagPort> Port = portFlag(List, Index);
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
      std::string Ported = Flag;
      if (const auto Path = Context.toolkitPath(Flag);
          Path && Path->What != ToolkitPath::Kind::Unknown)
        Ported.replace(Path->Text.begin() - Flag.data(), Path->Text.size(),
                       (rocm() + Path->Below).str());
      if (const unsigned Year = standardOf(Flag); Year && Year < allNeeds().Standard)
        Ported = fmt::format("-std=c++{}", allNeeds().Standard);
      if (Flag.starts_with("$"))
        Ported = restrictToHost(std::move(Ported), *Port);
      Text += (Text.empty() ? "" : " ") + Ported;
    }
    Job.applyFlag(Option, *Port, std::move(Text));
    if (Port->IsArchitecture)
      for (const StringRef Name : variablesIn(Option.back()))
        MaybeUnused.insert(Name);
  }
}

void Porter::portWord(StringRef Word, FlagConsumer Consumer, unsigned Depth) {
  const std::vector<Reference> Uses = references(Word);
  if (const StringRef Inner = unquoted(Word); Inner != Word && Inner.starts_with("-"))
    return portWords(words(Inner), Consumer, Depth + 1);
  if (llvm::any_of(Uses, std::mem_fn(&Reference::isCall)) && !isNvcc(Word)) {
    for (const Reference &Use : Uses)
      if (Use.isCall())
        portCall(Use, Consumer, Depth + 1);
    return;
  }
  if (isNvcc(Word)) {
    for (const Reference &Use : Uses)
      MaybeUnused.insert(Use.Name);
    return Edits.replace(Word, hipcc().str());
  }
  if (Word.ends_with(")nvcc") && Uses.size() == 1) // after `$(Q)`, or a folder with its slash
    return Edits.replace(
        StringRef(Context.expand(Uses.front().Text)).contains('/') ? Word : Word.take_back(4),
        hipcc().str());
  if (const unsigned Year = standardOf(Word)) {
    if (Consumer != FlagConsumer::Unknown && Year < allNeeds().Standard)
      Edits.replace(Word.take_back(2), std::to_string(allNeeds().Standard));
    return;
  }
  if (portLibraries(Word, linkedName(Word), "-l"))
    return;
  if (portPath(Word))
    return;
  if (const std::string Message = whyNoTool(Word); !Message.empty())
    Job.warn(Word, Message);
  // The compiler is now several words, which cannot be part of a name.
  if (Uses.size() == 1 && Uses.front().Text.begin() != Word.begin() && !Word.contains('"') &&
      !Word.starts_with("@") && Context.compilersOf(Uses.front().Text).Gpu)
    Edits.replace(Uses.front().Text, fmt::format("$(notdir $(firstword {}))", Uses.front().Text));
}

/// Puts \p Names, which may be a list with commas, in the place of \p Word, if any is NVIDIA's.
bool Porter::portLibraries(StringRef Word, StringRef Names, StringRef Prefix) {
  std::vector<std::string> Ported;
  bool IsAny = false;
  for (const StringRef Name : llvm::split(Names, ',')) {
    const std::optional<LibraryPort> Port = portLibrary(Name, Job.Options.Roc);
    IsAny |= Port.has_value();
    if (Port && !Port->Message.empty())
      Job.error(Word, Port->Message);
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

bool Porter::portPath(StringRef Word) {
  bool IsAny = false;
  StringRef Rest = Word;
  while (const std::optional<ToolkitPath> Path = Context.toolkitPath(Rest)) {
    Rest = spanning(Path->Text, Rest).drop_front(Path->Text.size());
    IsAny = true;
    if (Path->What == ToolkitPath::Kind::Unknown) {
      Job.warn(Path->Text, whyNoPath(*Path));
      continue;
    }
    Edits.replace(Path->Text, (rocm() + Path->Below).str());
    // The host's compiler needs the macro wherever it is given the headers.
    if (Path->What == ToolkitPath::Kind::Headers && Word.starts_with("-I"))
      Edits.insertAfter(Word, " -D__HIP_PLATFORM_AMD__");
  }
  return IsAny;
}

void Porter::portCall(const Reference &Call, FlagConsumer Consumer, unsigned Depth) {
  if (Depth > MaxCallDepth || isOneOf(Call.Name, "info warning error") ||
      portPrefixing(Call, Depth))
    return;
  if (Call.Name == "shell") {
    for (const std::vector<StringRef> &Command : shellCommands(Call.Arguments.front())) {
      if (Context.compilersOf(Command.front()).Gpu)
        Job.warn(Command.front(),
                 "this now reads hipcc's output, which is not like nvcc's; check what uses it");
      if (isNvcc(Command.front()))
        Edits.replace(Command.front(), hipcc().str());
      else
        portOtherCommand(Command, Depth);
    }
    return;
  }
  for (const StringRef Argument : Call.Arguments) {
    if (isOneOf(Call.Name, "wildcard dir notdir realpath abspath"))
      portAsPath(Argument, Depth);
    else
      portWords(words(Argument), Consumer, Depth);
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
    Edits.replace(Call.Text, restrictToHost(Edits.result(Values.trim()), *Port));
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
      Edits.replace(Word, rocm().str() + "/bin/hipcc");
    else if (Use && Use->Text == Word && Context.compilersOf(Word).Gpu)
      Edits.replace(Word, fmt::format("$(firstword {})", Word));
    else
      portPath(Word);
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
      Edits.replace(Word, rocm().str() + "/bin/hipcc");
    else if (!Value.empty() && !Name.contains('$') && Context.compilersOf(Value).Gpu)
      Edits.replace(Value, fmt::format("\"{}\"", isNvcc(Value) ? hipcc() : unquoted(Value)));
    else if (Value.starts_with("\"-") || Value.starts_with("'-"))
      portWords(words(unquoted(Value)), FlagConsumer::Unknown, Depth + 1);
    else if (isNvcc(Word))
      Job.warn(Word, "this use of nvcc is not followed; hipcc takes its place, with other flags");
    else if (LooksUp || Word.contains('/') || Word.contains(' '))
      portAsPath(Word, Depth);
  }
}

} // namespace hipshift::make
