#include "Flags.h"

#include "FlagTable.h"
#include "Words.h"

namespace hipshift {
namespace {

using Kind = NvccOption::Kind;

/// An option as it is written.
struct Spelled {
  const NvccOption *Row = nullptr;
  StringRef Name, Value;
  bool IsShared = false;
  bool HasEquals = false;
  size_t Count = 1;
};

Spelled spelledAt(ArrayRef<StringRef> Words, size_t Index) {
  Spelled Option;
  StringRef Word = Words[Index];
  if (!Word.consume_front("--") && !Word.consume_front("-"))
    return Option;
  std::tie(Option.Name, Option.Value) = Word.split('=');
  Option.HasEquals = Option.Name.size() < Word.size();
  Option.Row = findNvccOption(Option.Name, Option.IsShared);
  if (Option.Row && !Option.Row->takesValue() && Option.HasEquals)
    Option.Row = nullptr;
  if (Option.Row && Option.Row->takesValue() && !Option.HasEquals && Index + 1 < Words.size()) {
    Option.Value = Words[Index + 1];
    Option.Count = 2;
  }
  Option.Value = unquoted(Option.Value);
  return Option;
}

std::optional<bool> truthOf(StringRef Value) {
  const std::string Lower = Value.lower();
  if (isOneOf(Lower, "true 1 on yes"))
    return true;
  return isOneOf(Lower, "false 0 off no") ? std::optional(false) : std::nullopt;
}

ArrayRef<StringRef> wordsNear(ArrayRef<StringRef> Words, size_t Index) {
  constexpr size_t Reach = 64;
  return Words.take_front(Index + Reach).drop_front(Index - std::min(Index, Reach));
}

/// What the words around \p Index say of a switch.
std::optional<bool> switchNear(ArrayRef<StringRef> Words, size_t Index, StringRef Name) {
  Words = wordsNear(Words, Index);
  for (size_t At = 0; At < Words.size(); ++At)
    if (const Spelled Option = spelledAt(Words, At); Option.Name == Name)
      return truthOf(Option.Value);
  return std::nullopt;
}

/// Whether a shared name means what it means to nvcc, and Clang would not take it as it is.
bool needsPort(const Spelled &Option, StringRef Word, const FlagList &List) {
  if (Option.Row->What == Kind::Architecture) {
    const std::string Value = List.Expand(Option.Value);
    return containsOneOf(Value, "sm_ compute_ lto_") ||
           (Option.HasEquals && isOneOf(Value, "native all all-major")) ||
           (List.For != Reader::Unknown && Option.HasEquals) || List.For == Reader::NvccAlone;
  }
  if (Option.Name == "x")
    return Option.Value == "cu" ||
           (List.For != Reader::Unknown && (Word != "-x" && !Option.Value.empty()));
  if (Option.Name == "Werror")
    return containsOneOf(Option.Value, "all-warnings cross-execution-space default-stream-launch "
                                       "ext-lambda-captures-this missing-launch-bounds") ||
           (Option.Count == 2 && isOneOf(Option.Value, "reorder deprecated-declarations"));
  if (List.For == Reader::Unknown)
    return false;
  if (Option.Name == "std")
    return !Option.HasEquals;
  if (Option.Name == "isystem")
    return Option.HasEquals;
  if (Option.Name == "Xlinker")
    return Option.HasEquals || Option.Value.find_first_of(", ") != StringRef::npos;
  return true;
}

bool changesArithmetic(StringRef Flag) {
  return Flag.starts_with("-ffp-contract=") ||
         isOneOf(Flag, "-ffast-math -Ofast -funsafe-math-optimizations -fassociative-math "
                       "-freciprocal-math -ffinite-math-only -fno-signed-zeros -fcx-limited-range");
}

/// Splits the value of -Xcompiler as nvcc and the shell do between them.
std::vector<std::string> splitForwarded(StringRef Value) {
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

void portHostFlags(StringRef Value, const FlagList &List, FlagPort &Port) {
  for (const std::string &Flag : splitForwarded(Value)) {
    if (changesArithmetic(Flag) || Flag == "-O0" || Flag == "-Og") {
      if (Flag.starts_with("-O")) // hipcc optimises unasked only if it sees no -O at all
        Port.Flags.emplace_back("-O3");
      Port.Flags.push_back("-Xarch_host " + Flag);
    } else if (Flag == "-Werror" || (Flag.starts_with("/") && Flag.rfind('/') == 0)) {
      Port.Fault = fmt::format("'{}' is dropped, as {}", Flag,
                               Flag == "-Werror" ? "Clang and HIP's headers give other warnings"
                                                 : "it is a flag of Microsoft's compiler");
    } else {
      Port.Flags.push_back(Flag);
    }
    if (!Flag.starts_with("$"))
      continue;
    const std::string Expanded = List.Expand(Flag);
    Port.HostOnly.merge(arithmeticFlags(Expanded));
    if (StringRef(Expanded).contains(",-") && !StringRef(Expanded).contains("-Wl,"))
      Port.Fault =
          fmt::format("'{}' may hold flags with commas between them; Clang needs spaces", Flag);
  }
}

void portAssemblerFlags(StringRef Value, FlagPort &Port) {
  for (const std::string &Flag : splitForwarded(Value)) {
    const auto [Name, Setting] = StringRef(Flag).ltrim('-').split('=');
    if (Name == "v" || Name == "verbose")
      Port.Flags.emplace_back("-Rpass-analysis=kernel-resource-usage");
    else if (Name == "fmad" && truthOf(Setting) == false)
      Port.Flags.emplace_back("-ffp-contract=off");
    else if (Name != "O3" && !Name.starts_with("warn"))
      Port.Fault = fmt::format("'{}' is dropped, as it is an option of ptxas", Flag);
  }
}

void portFastMath(ArrayRef<StringRef> Words, size_t Index, FlagPort &Port) {
  // To nvcc, an option for one part counts for more, wherever it stands.
  Port.Flags.emplace_back("-fgpu-approx-transcendentals");
  if (switchNear(Words, Index, "ftz") != false)
    Port.Flags.emplace_back("-fgpu-flush-denormals-to-zero");
  if (switchNear(Words, Index, "prec-div") != true && switchNear(Words, Index, "prec-sqrt") != true)
    Port.Flags.emplace_back("-fno-hip-fp32-correctly-rounded-divide-sqrt");
}

void refuse(FlagPort &Port, std::string Fault) {
  Port.IsKept = true;
  Port.Level = Severity::Error;
  Port.Fault = std::move(Fault);
}

void portSwitch(const Spelled &Option, ArrayRef<StringRef> Words, size_t Index, FlagPort &Port) {
  const NvccOption &Row = *Option.Row;
  const std::optional<bool> IsOn = truthOf(Option.Value);
  if (!IsOn)
    return refuse(Port, fmt::format("the value of '{}' is not known here; write {} to turn it {}",
                                    Option.Name, Row.Hip.empty() ? Row.Otherwise : Row.Hip,
                                    Row.Hip.empty() ? "off" : "on"));
  if (Option.Name.starts_with("prec-") && !*IsOn) {
    // Clang has one flag for both, and exact results are the safe side.
    const StringRef Twin = Option.Name == "prec-div" ? "prec-sqrt" : "prec-div";
    if (switchNear(Words, Index, Twin) != false) {
      Port.Fault = fmt::format("'{}=false' is dropped, as Clang's {} would also turn off '{}'",
                               Option.Name, Row.Otherwise, Twin);
      return;
    }
  }
  if (const StringRef Flag = *IsOn ? Row.Hip : Row.Otherwise; !Flag.empty())
    Port.Flags.push_back(Flag.str());
}

/// The words that are not in the table, as only part of them is an option's name.
std::optional<FlagPort> portOddFlag(const FlagList &List, size_t Index) {
  StringRef Word = List.Words[Index];
  // nvcc's -O is for the host alone.
  if (Word == "-O0" && List.For == Reader::NvccAlone &&
      (Index == 0 || !List.Words[Index - 1].starts_with("-X")) &&
      llvm::none_of(wordsNear(List.Words, Index),
                    [](StringRef Other) { return isOneOf(Other, "-G -Xarch_device"); }))
    return FlagPort{.Flags = {"-O0", "-Xarch_device -O3"}};
  if (Word.consume_front("-DCUDA_API_PER_THREAD_DEFAULT_STREAM"))
    return FlagPort{.Flags = {"-DHIP_API_PER_THREAD_DEFAULT_STREAM" + Word.str()}};
  if (List.For != Reader::Unknown && Word.consume_front("-t") && !Word.empty() &&
      llvm::all_of(Word, llvm::isDigit))
    return FlagPort{};
  return std::nullopt;
}

} // namespace

std::optional<FlagPort> portFlag(const FlagList &List, size_t Index) {
  const StringRef Word = List.Words[Index];
  const Spelled Option = spelledAt(List.Words, Index);
  if (!Option.Row)
    return portOddFlag(List, Index);
  if (Option.IsShared && !needsPort(Option, Word, List))
    return std::nullopt;

  const NvccOption &Row = *Option.Row;
  FlagPort Port{.Count = Option.Count};
  if (!Row.Warning.empty())
    Port.Fault = fmt::format("'{}' {}", Word.split('=').first, Row.Warning);
  if (Row.takesValue() && Option.Count == 1 && !Option.HasEquals) {
    refuse(Port, fmt::format("the value of '{}' is somewhere else, so it is not ported", Word));
    return Port;
  }
  switch (Row.What) {
  case Kind::Plain:
    // -gline-tables-only would take back part of -g.
    if (!Row.Hip.empty() &&
        !(Row.Hip.starts_with("-g") && llvm::is_contained(wordsNear(List.Words, Index), "-g")))
      for (const StringRef Flag : llvm::split(Row.Hip, ' '))
        Port.Flags.push_back(Flag.str());
    break;
  case Kind::FastMath:
    portFastMath(List.Words, Index, Port);
    break;
  case Kind::Unsupported:
  case Kind::UnsupportedValue:
    refuse(Port, Port.Fault);
    break;
  case Kind::Ignored:
    if (isOneOf(Option.Name, "ccbin compiler-bindir") &&
        StringRef(List.Expand(Option.Value)).contains_insensitive("mpi"))
      Port.Fault = fmt::format("'{}' is dropped, as Clang compiles the host's code itself; add "
                               "the folders and libraries that MPI's wrapper gave",
                               Word);
    break;
  case Kind::Joined:
    Port.Flags.push_back(
        (Row.Hip + (Option.Name == "x" && Option.Value == "cu" ? "hip" : Option.Value)).str());
    break;
  case Kind::Switch:
    portSwitch(Option, List.Words, Index, Port);
    break;
  case Kind::Choice:
    if (Option.Value.contains('$'))
      refuse(Port, fmt::format("the value of '{}' is not known here; write {} for '{}'",
                               Option.Name, Row.Hip, Row.Otherwise));
    else if (Option.Value == Row.Otherwise)
      Port.Flags.push_back(Row.Hip.str());
    break;
  case Kind::Architecture:
    Port.IsArchitecture = true;
    break;
  case Kind::Host:
    portHostFlags(Option.Value, List, Port);
    break;
  case Kind::Linker:
    if (!Option.Value.empty())
      Port.Flags.push_back("-Wl," + llvm::join(splitForwarded(Option.Value), ","));
    break;
  case Kind::Assembler:
    portAssemblerFlags(Option.Value, Port);
    break;
  }
  return Port;
}

bool hasNvccFlag(const FlagList &List) {
  const FlagList Unknown{List.Words, Reader::Unknown, List.Expand};
  for (size_t Index = 0; Index < List.Words.size(); ++Index)
    if (!List.Words[Index].starts_with("-D") && portFlag(Unknown, Index))
      return true;
  return false;
}

void applyFlag(BuildJob &Job, ArrayRef<StringRef> Words, const FlagPort &Port, std::string Text) {
  if (!Port.Fault.empty())
    Job.reportFlag(Port.Level, Words.front(), Port.Fault);
  if (Port.IsKept)
    return;
  for (const StringRef Word : Words.drop_back(Text.empty() ? 0 : 1))
    Job.Edits.removeWord(Word);
  if (!Text.empty())
    Job.Edits.replace(Words.back(), std::move(Text));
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

std::set<std::string> arithmeticFlags(StringRef Flags) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Flags, Words, " \t\r\n;,\"'");
  std::set<std::string> Found;
  for (const StringRef Word : Words)
    if (changesArithmetic(Word))
      Found.insert(Word.str());
  return Found;
}

} // namespace hipshift
