#include "hipshift/Toolchain/ClangFlags.h"

#include "hipshift/Toolchain/Toolkit.h"
#include "hipshift/Toolchain/Words.h"

namespace hipshift {
namespace {

using Id = NvccOptionId;
using Treatment = NvccOption::TreatmentKind;
using Form = NvccArgument::ValueForm;

/// A final `*` in \p Pattern stands for any text.
bool matches(StringRef Text, StringRef Pattern) {
  return Pattern.consume_back("*") ? Text.starts_with(Pattern) : Text == Pattern;
}

/// One option may forward several flags, and has one finding for them all.
void addMessage(FlagPort &Port, const std::string &Message) {
  Port.Message += Port.Message.empty() ? Message : ". Also, " + Message;
}

/// Adds what Clang is given in the place of \p Flag, one of the host compiler's.
void addHostFlag(StringRef Flag, FlagPort &Port) {
  const std::optional<GccOptionKind> Kind = gccOptionKind(Flag);
  if (Kind == GccOptionKind::HostOnly || Flag == "-O0" || Flag == "-Og") {
    if (Flag.starts_with("-O")) // hipcc optimises by default only if it sees no -O at all
      Port.Flags.emplace_back("-O3");
    Port.Flags.push_back("-Xarch_host " + Flag.str());
  } else if (Flag == "-Werror" || (Flag.starts_with("/") && Flag.rfind('/') == 0)) {
    addMessage(Port, fmt::format("'{}' is dropped, as {}", Flag,
                                 Flag == "-Werror"
                                     ? "Clang and HIP's headers give other warnings than nvcc; "
                                       "add it again once the port compiles without warnings"
                                     : "it is a flag of Microsoft's compiler"));
  } else if (Kind == GccOptionKind::Meaningful) {
    addMessage(Port, whyDropped(Flag));
  } else if (!Kind) {
    Port.Flags.push_back(Flag.str());
  }
}

std::optional<bool> parseBoolean(StringRef Value) {
  const std::string Lower = unquoted(Value).lower();
  if (isOneOf(Lower, "true 1 on yes"))
    return true;
  return isOneOf(Lower, "false 0 off no") ? std::optional(false) : std::nullopt;
}

class Translator {
public:
  Translator(const FlagList &List, size_t Index, const NvccArgument &Argument)
      : List(List), Index(Index), Argument(Argument), Row(*Argument.Option),
        Value(unquoted(Argument.Value)) {}

  std::optional<FlagPort> run();

private:
  bool isMeantForNvcc() const;
  bool clangTakesAsItIs() const;
  ArrayRef<StringRef> nearbyWords() const;
  std::optional<NvccArgument> findNearby(Id Wanted) const;
  std::optional<bool> booleanNearby(Id Wanted) const;

  void add(StringRef Flags);
  void keep(Severity Level, std::string Message);
  void portMapped();
  void portLibraries();
  void portBoolean();
  void portFastMath();
  void portHostFlags();
  void portPtxasFlags();

  const FlagList &List;
  size_t Index;
  const NvccArgument &Argument;
  const NvccOption &Row;
  StringRef Value; ///< without quotes
  FlagPort Port;
};

std::optional<FlagPort> Translator::run() {
  if (Argument.IsGeneric && !isMeantForNvcc())
    return std::nullopt;
  // Intel's compilers have -prec-div and -ftz, without a value.
  if (Row.Treatment == Treatment::Boolean &&
      (Argument.Form == Form::Missing || Value.starts_with("-")))
    return std::nullopt;
  Port.WordCount = Argument.wordCount();
  if (!Row.Message.empty())
    Port.Message = fmt::format("'{}' {}", Argument.Spelling, Row.Message);
  // Clang takes the host's flags without -Xcompiler, wherever they are.
  if (Argument.Form == Form::Missing && !Argument.is(Id::CompilerOptions)) {
    keep(Severity::Error,
         fmt::format("the value of '{}' does not follow it here, so the option is not ported; "
                     "write the two side by side, or write Clang's option by hand",
                     Argument.Spelling));
    return Port;
  }
  switch (Row.Treatment) {
  case Treatment::Map:
    portMapped();
    if (clangTakesAsItIs())
      return std::nullopt;
    if (Argument.is(Id::Library))
      portLibraries();
    break;
  case Treatment::Boolean:
    portBoolean();
    break;
  case Treatment::Choice:
    if (Value.contains('$'))
      keep(Severity::Error, fmt::format("the value of '{}' is not known here; write {} for '{}'",
                                        Row.LongName, Row.Clang, Row.Alternative));
    else if (Value == Row.Alternative)
      add(Row.Clang);
    break;
  case Treatment::FastMath:
    portFastMath();
    break;
  case Treatment::Drop:
    if (Argument.is(Id::CompilerBindir) &&
        StringRef(List.expanded(Value)).contains_insensitive("mpi"))
      Port.Message = fmt::format("'{}' is dropped, as Clang compiles the host code itself; add the "
                                 "include folders and libraries that the MPI wrapper supplied",
                                 List.Words[Index]);
    break;
  case Treatment::Architecture:
    Port.IsArchitecture = true;
    break;
  case Treatment::ForwardToHost:
    portHostFlags();
    break;
  case Treatment::ForwardToLinker:
    if (!Value.empty())
      Port.Flags.push_back(Row.Clang.str() + llvm::join(splitForwarded(Value), ","));
    break;
  case Treatment::ForwardToPtxas:
    portPtxasFlags();
    break;
  case Treatment::Query:
    keep(Severity::Warning, Port.Message);
    break;
  case Treatment::Unsupported:
    keep(Severity::Error, Port.Message);
    break;
  }
  return Port;
}

/// For a name that other programs take too.
bool Translator::isMeantForNvcc() const {
  // Some values show nvcc by themselves.
  if (Row.Treatment == Treatment::Architecture)
    return containsOneOf(List.expanded(Value), "sm_ compute_ lto_") ||
           List.Consumer == FlagConsumer::NvccOnly ||
           (List.Consumer == FlagConsumer::NvccOrHost
                ? Argument.Form == Form::Equals || isOneOf(Value, "native all all-major")
                : Argument.Form == Form::Equals && isOneOf(Value, "native all all-major"));
  if (Argument.is(Id::Language) && Value == "cu")
    return true;
  if (Argument.is(Id::Werror))
    return llvm::any_of(llvm::split(Row.Alternative, ';'),
                        [&](StringRef Kind) { return Value.contains(Kind); }) ||
           (Argument.Form == Form::Separate && isOneOf(Value, "reorder deprecated-declarations"));
  if (List.Consumer == FlagConsumer::Unknown)
    return false;

  if (Argument.is(Id::LinkerOptions))
    return Argument.Form == Form::Equals || Value.find_first_of(", ") != StringRef::npos;
  // To GCC, `-O` and `-time` are whole options.
  if (Argument.Spelling == "-O" && (Value.empty() || !llvm::all_of(Value, llvm::isDigit)))
    return false;
  if (Argument.Form == Form::Separate && Value.starts_with("-"))
    return false;
  // Make appends the value to such a prefix, as in `$(addprefix -I,$(FOLDERS))`.
  return Argument.Form != Form::Missing || Row.Clang.rtrim(" =") != Argument.Spelling;
}

bool Translator::clangTakesAsItIs() const {
  if (!Row.takesValue())
    return Row.Clang == Argument.Spelling;
  if (Argument.is(Id::Standard))
    return Argument.Form == Form::Equals;
  if (Row.Clang.rtrim(" =") != Argument.Spelling ||
      Row.Clang.ends_with("=") != (Argument.Form == Form::Equals) ||
      (Row.Value == NvccOption::ValueKind::Number && Argument.Form != Form::Joined))
    return false;
  // To the host compiler a comma is part of the value.
  if (Row.takesList() && List.Consumer != FlagConsumer::NvccOnly)
    return true;
  return Port.Flags == std::vector{(Row.Clang + Argument.Value).str()};
}

/// The window keeps the time linear in the length of a list.
ArrayRef<StringRef> Translator::nearbyWords() const {
  constexpr size_t Window = 64;
  return List.Words.take_front(Index + Window).drop_front(Index - std::min(Index, Window));
}

std::optional<NvccArgument> Translator::findNearby(Id Wanted) const {
  const NvccOption &Other = nvccOption(Wanted);
  for (ArrayRef<StringRef> Rest = nearbyWords(); !Rest.empty(); Rest = Rest.drop_front())
    if (const StringRef Name = Rest.front().ltrim('-').split('=').first;
        Name == Other.LongName || Name == Other.ShortName)
      if (const std::optional<NvccArgument> Found = parseNvccArgument(Rest))
        return Found;
  return std::nullopt;
}

std::optional<bool> Translator::booleanNearby(Id Wanted) const {
  const std::optional<NvccArgument> Found = findNearby(Wanted);
  return Found ? parseBoolean(Found->Value) : std::nullopt;
}

/// \p Flags is a cell of the table.
void Translator::add(StringRef Flags) {
  if (!Flags.empty())
    for (const StringRef Flag : llvm::split(Flags, ';'))
      Port.Flags.push_back(Flag.str());
}

void Translator::keep(Severity Level, std::string Message) {
  Port.IsKept = true;
  Port.Level = Level;
  Port.Message = std::move(Message);
}

void Translator::portMapped() {
  // -gline-tables-only would take back part of -g.
  if (Argument.is(Id::LineInfo) && (findNearby(Id::Debug) || findNearby(Id::DeviceDebug)))
    return;
  const bool DisablesOptimisation =
      Argument.is(Id::Optimize) && Value == "0" && List.Consumer == FlagConsumer::NvccOnly &&
      (Index == 0 || !List.Words[Index - 1].starts_with("-X")) && !findNearby(Id::DeviceDebug) &&
      !llvm::is_contained(nearbyWords(), "-Xarch_device");
  if (DisablesOptimisation || (Argument.is(Id::Language) && Value == "cu") ||
      (Argument.is(Id::DeviceDebug) && findNearby(Id::Dopt)))
    return add(Row.Alternative);
  if (!Row.takesValue())
    return add(Row.Clang);
  for (const StringRef Item :
       Row.takesList() ? splitValueList(Argument.Value) : std::vector{Argument.Value})
    Port.Flags.push_back((Row.Clang + Item).str());
}

void Translator::portLibraries() {
  for (std::string &Flag : std::exchange(Port.Flags, {})) {
    const std::optional<LibraryPort> Library = portLibrary(linkedName(Flag), List.Roc);
    if (Library && Library->Message.empty()) {
      for (const RocmLibrary &Each : Library->Libraries)
        Port.Flags.push_back((Row.Clang + Each.File).str());
      continue;
    }
    Port.Flags.push_back(std::move(Flag));
    if (Library) {
      Port.Level = Severity::Error;
      Port.Message = Library->Message;
    }
  }
}

void Translator::portBoolean() {
  const StringRef Name = Argument.Spelling.ltrim('-');
  const std::optional<bool> IsOn = parseBoolean(Value);
  if (!IsOn && Value.starts_with("$(")) {
    // Make can choose. Exact division and roots are right whatever the value.
    if (!Argument.is(Id::PrecDiv) && !Argument.is(Id::PrecSqrt))
      Port.Flags = {
          fmt::format("$(if $(filter true,{}),{},{})", Value, Row.Clang, Row.Alternative)};
    return;
  }
  if (!IsOn)
    return keep(Severity::Error,
                fmt::format("the value of '{}' is not known here; write {} to turn it {}", Name,
                            Row.Clang.empty() ? Row.Alternative : Row.Clang,
                            Row.Clang.empty() ? "off" : "on"));
  if ((Argument.is(Id::PrecDiv) || Argument.is(Id::PrecSqrt)) && !*IsOn) {
    // Clang has one flag for both, and exact results are the safe side.
    const Id Other = Argument.is(Id::PrecDiv) ? Id::PrecSqrt : Id::PrecDiv;
    if (booleanNearby(Other) != false) {
      Port.Message = fmt::format("'{}=false' is dropped, as Clang's {} would also turn off '{}'",
                                 Name, Row.Alternative, nvccOption(Other).LongName);
      return;
    }
  }
  add(*IsOn ? Row.Clang : Row.Alternative);
}

/// To nvcc, an explicit -ftz or -prec-div overrides fast math, wherever it stands.
void Translator::portFastMath() {
  add(Row.Clang);
  if (booleanNearby(Id::Ftz) != false)
    add(nvccOption(Id::Ftz).Clang);
  if (booleanNearby(Id::PrecDiv) != true && booleanNearby(Id::PrecSqrt) != true)
    add(nvccOption(Id::PrecDiv).Alternative);
}

void Translator::portHostFlags() {
  for (const std::string &Flag : splitForwarded(Value)) {
    addHostFlag(Flag, Port);
    if (!Flag.starts_with("$"))
      continue;
    const std::string Expanded = List.expanded(Flag);
    Port.InVariables.add(Expanded);
    if (StringRef(Expanded).contains(",-") && !StringRef(Expanded).contains("-Wl,"))
      addMessage(Port,
                 fmt::format("'{}' may hold comma-separated flags, which Clang does not split; "
                             "separate them with spaces",
                             Flag));
  }
}

void Translator::portPtxasFlags() {
  static constexpr std::pair<StringRef, StringRef> Known[] = {
#define PTXAS_OPTION(Pattern, Clang) {Pattern, Clang},
#include "hipshift/Toolchain/NvccOptions.def"
  };
  for (const std::string &Flag : splitForwarded(Value)) {
    const auto *Found = llvm::find_if(
        Known, [&](const auto &Each) { return matches(StringRef(Flag).ltrim('-'), Each.first); });
    if (Found != std::end(Known))
      add(Found->second);
    else
      addMessage(
          Port,
          fmt::format("'{}' is dropped, as it is an option of ptxas, which AMD's compiler does not "
                      "have; check that the program does not depend on it",
                      Flag));
  }
}

} // namespace

std::optional<FlagPort> portFlag(const FlagList &List, size_t Index) {
  const StringRef Word = List.Words[Index];
  const bool IsForNvcc = List.Consumer == FlagConsumer::NvccOnly;
  if (StringRef Rest = Word; Rest.consume_front("-D") && Rest.consume_front(CudaStreamMacro))
    return FlagPort{.Flags = {IsForNvcc ? nvccOption(Id::DefaultStream).Clang.str()
                                        : fmt::format("-D{}{}", HipStreamMacro, Rest)}};
  if (const std::optional<NvccArgument> Argument = parseNvccArgument(List.Words.drop_front(Index)))
    return Translator(List, Index, *Argument).run();

  // nvcc may pass what it does not know to the host's compiler. -ffp-contract=off is also the port
  // of --fmad=false, and a list may be translated twice.
  if (!IsForNvcc || !gccOptionKind(Word) || Word == nvccOption(Id::Fmad).Alternative ||
      (Index > 0 && isOneOf(List.Words[Index - 1], "-Xarch_host -Xarch_device -Xlinker -Xclang")))
    return std::nullopt;
  return portHostFlag(Word);
}

FlagPort portHostFlag(StringRef Flag) {
  FlagPort Port;
  addHostFlag(Flag, Port);
  return Port;
}

bool hasNvccFlag(const FlagList &List) {
  const FlagList Unknown{List.Words, FlagConsumer::Unknown, List.Expand};
  for (size_t Index = 0; Index < List.Words.size(); ++Index)
    if (!List.Words[Index].starts_with("-D") && portFlag(Unknown, Index))
      return true;
  return false;
}

std::vector<StringRef> splitValueList(StringRef Value) {
  if (!Value.contains(',') || Value.find_first_of("\\\"'($") != StringRef::npos)
    return {Value};
  llvm::SmallVector<StringRef> Items;
  llvm::SplitString(Value, Items, ",");
  return {Items.begin(), Items.end()};
}

std::vector<std::string> splitForwarded(StringRef Value) {
  Value = unquoted(Value);
  std::vector<std::string> Parts(1);
  size_t Depth = 0;
  for (size_t At = 0; At < Value.size(); ++At) {
    const char C = Value[At];
    Depth += C == '(' || C == '{';
    Depth -= Depth > 0 && (C == ')' || C == '}');
    const bool TakesCommas = isOneOf(StringRef(Parts.back()).take_front(3), "-Wl -Wp -Wa") &&
                             (Parts.back().size() == 3 || Parts.back()[3] == ',');
    const bool StartsEscape = C == '\\' && !Value.take_front(At).ends_with("\\");
    if (StartsEscape && Value.substr(At).ltrim('\\').starts_with(",")) {
      At = Value.find(',', At);
      Parts.back() += ',';
    } else if (Depth == 0 && (llvm::isSpace(C) || (C == ',' && !TakesCommas) ||
                              (C == '\\' && Value.substr(At + 1, 1).trim().empty()))) {
      Parts.emplace_back();
    } else {
      Parts.back() += C;
    }
  }
  for (std::string &Part : Parts)
    Part = unquoted(Part).str();
  std::erase(Parts, "");
  return Parts;
}

unsigned standardOf(StringRef Flag) {
  Flag = Flag.ltrim('-');
  if (!Flag.consume_front("std=c++") && !Flag.consume_front("std=gnu++"))
    return 0;
  static constexpr std::pair<unsigned, StringRef> Years[] = {
      {3, "98 03"},  {11, "11 0x"}, {14, "14 1y"}, {17, "17 1z"},
      {20, "20 2a"}, {23, "23 2b"}, {26, "26 2c"}};
  for (const auto &[Year, Names] : Years)
    if (isOneOf(Flag, Names))
      return Year;
  return 0;
}

} // namespace hipshift
