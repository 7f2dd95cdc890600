// Ports nvcc's flags wherever CMake keeps them, and the properties that stand for flags.

#include "CMake/CMakePort.h"
#include "SourceNames.h"
#include "Sources.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift::cmake {
namespace {

bool isNvccWord(StringRef Word) {
  return isNvcc(Word) || isOneOf(Word, "${CMAKE_CUDA_COMPILER} ${CUDA_NVCC_EXECUTABLE} "
                                       "${CUDAToolkit_NVCC_EXECUTABLE}");
}

bool isNamedForNvccFlags(StringRef Variable) {
  const std::string Name = Variable.upper();
  return containsOneOf(Name, "CUDA NVCC") && containsOneOf(Name, "FLAG OPTS OPTIONS GENCODE");
}

/// Which compiler gets a flag under the condition of a generator expression.
FlagConsumer consumerUnder(Condition Enclosing, FlagConsumer Otherwise) {
  if (!Enclosing.NamesLanguage)
    return Otherwise;
  if (!Enclosing.NamesCuda || Enclosing.IsNegated)
    return FlagConsumer::Unknown;
  return Enclosing.NamesHost ? FlagConsumer::NvccOrHost : FlagConsumer::NvccOnly;
}

/// Whether nothing is left of a ported argument but conditions and separators.
bool hasNoWords(StringRef Value) {
  const Argument Whole{Value, Value};
  return words(Whole).empty() && Value.count("$<") == Value.count('>');
}

/// \p Flags, which replace \p Word, with the renames already made to the variables in \p Word.
std::string withPortedNames(StringRef Flags, StringRef Word, const Editor &Edits) {
  llvm::StringMap<std::string> Ported;
  for (const StringRef Name : variablesIn(Word))
    Ported.try_emplace(Name, Edits.result(Name));
  std::string Result;
  const char *Copied = Flags.begin();
  for (const StringRef Name : variablesIn(Flags)) {
    if (const auto Found = Ported.find(Name); Found != Ported.end()) {
      Result.append(Copied, Name.begin()).append(Found->second);
      Copied = Name.end();
    }
  }
  return Result.append(Copied, Flags.end());
}

} // namespace

unsigned Porter::folderStandard() {
  if (!Standard)
    Standard = needsOf(Job.Tree, findSources(Job, Context.sourceFolder(), "*")).Standard;
  return *Standard;
}

void Porter::portFlags(const Command &C) {
  if (const Argument *Name = writtenVariable(C); Name && C.is("set list string")) {
    if (!C.is("list") || isOneOf(C.at(0), "APPEND PREPEND INSERT"))
      portFlagVariable(C, *Name);
  } else if (C.is("set_target_properties set_source_files_properties set_property")) {
    portProperties(C);
  } else if (C.has("COMMAND")) {
    portCustomCommand(C);
  } else if (C.is("target_compile_options add_compile_options target_link_options "
                  "add_link_options")) {
    portFlagWords(C, C.Arguments, FlagConsumer::Unknown, Layout::Options);
  } else if (C.Name.starts_with("cuda_") && C.has("OPTIONS")) {
    portFlagWords(C, C.from(C.find("OPTIONS") + 1), FlagConsumer::NvccOnly, Layout::List);
  } else if (!C.is("if elseif while string list file add_test")) {
    portFlagWords(C, C.Arguments, FlagConsumer::Unknown, Layout::List);
  }
  if (!C.is("target_link_libraries link_libraries"))
    return;
  // The runtime and the driver are one library now.
  for (size_t At = C.Arguments.size(); At-- > 1;)
    if (Edits.result(C.at(At)) == HipRuntime.Target &&
        Edits.result(C.at(At - 1)) == HipRuntime.Target)
      Edits.removeWord(C.Arguments[At].Text);
}

void Porter::portFlagWords(const Command &C, ArrayRef<Argument> Arguments, FlagConsumer Consumer,
                           Layout How) {
  const std::vector<Word> Words = words(Arguments);
  std::vector<StringRef> Texts;
  Texts.reserve(Words.size());
  for (const Word &Each : Words)
    Texts.push_back(Each.Text);
  const auto Expand = [&](StringRef Text) { return Context.expand(Text); };
  if (Consumer == FlagConsumer::Unknown && !C.mentions("_LANG") &&
      hasNvccFlag({Texts, Consumer, Expand}))
    Consumer = FlagConsumer::NvccOrHost;

  // The offset in a quoted argument from which spaces, and not semicolons, separate flags.
  const Argument *LastArgument = nullptr;
  size_t SpacedFrom = 0;
  for (size_t Index = 0; Index < Words.size(); ++Index) {
    const FlagConsumer Own = consumerUnder(Words[Index].Enclosing, Consumer);
    std::optional<FlagPort> Port = portFlag({Texts, Own, Expand, Job.Options.Roc}, Index);
    if (const unsigned Year = standardOf(Texts[Index]);
        Year && Own != FlagConsumer::Unknown && Year < folderStandard())
      Port = FlagPort{.Flags = {fmt::format("-std=c++{}", folderStandard())}};
    if (!Port)
      continue;

    const Word &Last = Words[Index + Port->WordCount - 1];
    for (const std::string &Flag : Port->HostOnly)
      Job.reportFlag(
          Severity::Error, Last.Text,
          fmt::format(
              "this may hold {}, which nvcc kept from device code; give Clang '{}' in its place",
              Flag, forHostOnly(Flag)));
    if (std::exchange(LastArgument, Last.In) != Last.In)
      SpacedFrom =
          How == Layout::String || Last.In->Value.contains(' ') ? 0 : Last.In->Value.find("SHELL:");
    const bool IsWhole = Last.Text == Last.In->Text;
    const bool IsSpaced = Last.In->isQuoted() &&
                          spanning(Last.In->Value, Last.Text.take_front(0)).size() >= SpacedFrom;
    std::string Text;
    for (std::string Flag : Port->Flags) {
      if (Flag.find(' ') != std::string::npos && !IsSpaced && How == Layout::Options)
        Flag = IsWhole               ? fmt::format("\"SHELL:{}\"", Flag)
               : Last.In->isQuoted() ? fmt::format("SHELL:{}", Flag)
                                     : "SHELL:" + llvm::join(llvm::split(Flag, ' '), "\\ ");
      else if (!IsSpaced && !IsWhole)
        std::ranges::replace(Flag, ' ', ';');
      Text += (Text.empty() ? "" : IsSpaced || IsWhole ? " " : ";") + Flag;
    }
    Text = withPortedNames(Text, Last.Text, Edits);
    if (IsWhole && How == Layout::String && Text.find(' ') != std::string::npos)
      Text = fmt::format("\"{}\"", Text);
    Job.applyFlag(ArrayRef(Texts).slice(Index, Port->WordCount), *Port, std::move(Text));
    Index += Port->WordCount - 1;
  }
  if (!C.is("set_target_properties set_source_files_properties"))
    removeEmptyArguments(C, Arguments);
}

void Porter::removeEmptyArguments(const Command &C, ArrayRef<Argument> Arguments) {
  for (size_t First = 0, Last = 0; First < Arguments.size(); First = ++Last) {
    // A generator expression without quotes runs over several arguments.
    for (size_t Open = 0, Closed = 0; Last < Arguments.size(); ++Last) {
      Open += Arguments[Last].Value.count("$<");
      Closed += Arguments[Last].Value.count('>');
      if (Open <= Closed || Last + 1 == Arguments.size())
        break;
    }
    const StringRef Values = spanning(Arguments[First].Value, Arguments[Last].Value);
    const bool IsOnlyValue = C.is("set") && C.find("CACHE") == 2;
    if (Edits.isEdited(Values) && hasNoWords(Edits.result(Values)) && !IsOnlyValue)
      Edits.removeWord(spanning(Arguments[First].Text, Arguments[Last].Text));
  }
}

void Porter::portFlagVariable(const Command &C, const Argument &Name) {
  const size_t Position = &Name - C.Arguments.data() + 1;
  const ArrayRef<Argument> Values =
      C.from(Position).take_until([](const Argument &Each) { return Each.Text == "CACHE"; });
  const bool IsLanguageFlags = Name.Value.starts_with("CMAKE_CUDA_FLAGS");
  portFlagWords(C, Values,
                isNamedForNvccFlags(Name.Value)   ? FlagConsumer::NvccOnly
                : Context.reachesNvcc(Name.Value) ? FlagConsumer::NvccOrHost
                                                  : FlagConsumer::Unknown,
                IsLanguageFlags || C.is("string") ||
                        (C.is("set") && Context.reachesFlagString(Name.Value))
                    ? Layout::String
                : Context.reachesOptionList(Name.Value) ? Layout::Options
                                                        : Layout::List);

  // A toolchain file may put --rocm-path into CMAKE_HIP_FLAGS, so the cached flags are kept.
  if (Name.Value == "CMAKE_CUDA_FLAGS" && C.is("set") && !C.has("CACHE") &&
      !C.Text.contains("${CMAKE_CUDA_FLAGS}")) {
    std::string Flags = "$CACHE{CMAKE_HIP_FLAGS}";
    const ArrayRef<Argument> Own = Values.drop_back(C.has("PARENT_SCOPE") && !Values.empty());
    for (const Argument &Each : Own)
      if (const std::string Text = Edits.result(Each.Text); !unquoted(Text).trim().empty())
        Flags += fmt::format(
            " {}", Each.isQuoted() || Text.starts_with("\"") ? unquoted(Text).trim() : Text);
    if (!Own.empty())
      Edits.replace(spanning(Own.front().Text, Own.back().Text), '"' + Flags + '"');
  }
}

void Porter::portProperties(const Command &C) {
  const bool IsSingle = C.is("set_property");
  const size_t Start = C.find(IsSingle ? "PROPERTY" : "PROPERTIES");
  const bool IsTargets = IsSingle ? C.at(0) == "TARGET" : C.is("set_target_properties");
  bool IsRelocatable = false;
  for (size_t At = Start + 1; At < C.Arguments.size(); At += IsSingle ? C.Arguments.size() : 2) {
    const StringRef Name = C.at(At);
    ArrayRef<Argument> Values = IsSingle ? C.from(At + 1) : C.from(At + 1).take_front();
    if (Name.ends_with("_FLAGS") || Name.ends_with("_OPTIONS")) {
      const bool IsForCuda = !IsTargets && isCudaName(C.at(IsSingle ? 1 : 0));
      portFlagWords(C, Values, IsForCuda ? FlagConsumer::NvccOnly : FlagConsumer::Unknown,
                    Name.ends_with("_FLAGS") ? Layout::String : Layout::Options);
      // A property keeps a value, if only an empty one.
      if (!IsSingle && !Values.empty() && Edits.result(Values.front().Text).empty())
        Edits.replace(Values.front().Text, "\"\"");
    } else if (isOneOf(Name, "CUDA_PTX_COMPILATION CUDA_CUBIN_COMPILATION CUDA_FATBIN_COMPILATION "
                             "CUDA_OPTIX_COMPILATION")) {
      Job.error(Name, "CMake cannot do this for HIP; make a code object with a custom command and "
                      "--offload-device-only");
    } else if (Name == "CUDA_SOURCE_PROPERTY_FORMAT" && C.at(At + 1) == "OBJ") {
      Edits.replace(spanning(C.Arguments[At].Text, Values.front().Text), "LANGUAGE HIP");
    } else if (isOneOf(Name, "CUDA_SEPARABLE_COMPILATION CUDA_ARCHITECTURES "
                             "CUDA_RESOLVE_DEVICE_SYMBOLS CUDA_RUNTIME_LIBRARY")) {
      if (Name == "CUDA_SEPARABLE_COMPILATION" && IsTargets && !std::exchange(IsRelocatable, true))
        for (const Argument &Target : ArrayRef(C.Arguments).take_front(Start).drop_front(IsSingle))
          if (!isOneOf(Target.Text, "APPEND APPEND_STRING"))
            makeRelocatable(Target.Text, C.at(At + 1));
      Edits.removeWord(C.Arguments[At].Text);
      for (const Argument &Value : Values)
        Edits.removeWord(Value.Text);
    }
  }
}

void Porter::portCustomCommand(const Command &C) {
  for (size_t At = 0; At + 1 < C.Arguments.size(); ++At) {
    if (C.at(At) != "COMMAND" || !isNvccWord(C.at(At + 1)))
      continue;
    const Argument &Program = C.Arguments[At + 1];
    const ArrayRef<Argument> Arguments = C.from(At + 2).take_until([](const Argument &Each) {
      return isOneOf(Each.Text,
                     "COMMAND DEPENDS MAIN_DEPENDENCY COMMENT VERBATIM BYPRODUCTS OUTPUT "
                     "WORKING_DIRECTORY OUTPUT_VARIABLE RESULT_VARIABLE");
    });
    At += Arguments.size();
    portFlagWords(C, Arguments, FlagConsumer::NvccOnly, Layout::List);
    if (C.is("execute_process")) {
      Job.warn(Program.Text, "this runs nvcc while configuring, which the port does not follow");
      continue;
    }
    const bool Compiles = llvm::any_of(Arguments, [&](const Argument &Each) {
      const std::string Values = Context.expand(Each.Value);
      return llvm::any_of(llvm::split(Values, ';'), [](StringRef Flag) {
        return Flag.starts_with("-") && isOneOf(Flag.ltrim('-'), "c dc ptx cubin fatbin");
      });
    });
    if (!Compiles)
      Job.warn(
          Program.Text,
          "this command now runs Clang; put '-x hip' before its sources, and link with --hip-link");
    if (!HasLanguage && !C.mentions("CUDA_NVCC_EXECUTABLE"))
      runBefore(C, enableLanguage());
    runBefore(C, "list(JOIN CMAKE_HIP_ARCHITECTURES \",\" hip_targets)\n"
                 "separate_arguments(hip_flags NATIVE_COMMAND \"${CMAKE_HIP_FLAGS} -O3 "
                 "--offload-arch=${hip_targets}\")\n");
    Edits.replace(Program.Text, fmt::format("${{CMAKE_HIP_COMPILER}} ${{hip_flags}}{}",
                                            Compiles ? " -x hip" : ""));
  }
}

} // namespace hipshift::cmake
