// Ports nvcc's flags wherever CMake keeps them, and the properties that stand for flags.

#include "CMake/CMakePort.h"
#include "SourceNames.h"
#include "Sources.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift::cmake {
bool isNamedForNvccFlags(StringRef Variable) {
  const std::string Name = Variable.upper();
  return containsOneOf(Name, "CUDA NVCC") && containsOneOf(Name, "FLAG OPTS OPTIONS GENCODE");
}

FlagConsumer consumerUnder(Condition Enclosing, FlagConsumer Otherwise) {
  if (!Enclosing.NamesLanguage)
    return Otherwise;
  if (!Enclosing.NamesCuda || Enclosing.IsNegated)
    return FlagConsumer::Unknown;
  return Enclosing.NamesHost ? FlagConsumer::NvccOrHost : FlagConsumer::NvccOnly;
}

namespace {

bool isNvccWord(StringRef Word) {
  return isNvcc(Word) || isOneOf(Word, "${CMAKE_CUDA_COMPILER} ${CUDA_NVCC_EXECUTABLE} "
                                       "${CUDAToolkit_NVCC_EXECUTABLE}");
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
    if (const unsigned Year =
            Own == FlagConsumer::Unknown ? 0 : raisedStandard(Texts[Index], Expand, [&] {
              return folderStandard();
            }))
      Port = FlagPort{.Flags = {fmt::format("-std=c++{}", Year)}};
    if (!Port)
      continue;

    const Word &Last = Words[Index + Port->WordCount - 1];
    // A variable of the host's flags is a string, or a list with commas.
    const bool IsForwarded = Texts[Index].contains("compiler");
    for (std::string &Flag : Port->Flags) {
      if (const std::vector<StringRef> Names = variablesIn(Flag);
          IsForwarded && Names.size() == 1 && Flag.size() == Names.front().size() + 3) {
        const std::string Copy = "hip_" + Names.front().str();
        if (const std::string Lines = translateHostFlags(Flag, Copy, Last.Text); !Lines.empty()) {
          Edits.insertLinesBefore(C.Lines, Lines);
          Flag = fmt::format("${{{}}}", Copy);
          Port->Message.clear();
        }
      }
    }
    if (std::exchange(LastArgument, Last.In) != Last.In)
      SpacedFrom =
          How == Layout::String || Last.In->Value.contains(' ') ? 0 : Last.In->Value.find("SHELL:");
    const bool IsWhole = Last.Text == Last.In->Text;
    const bool IsSpaced = Last.In->isQuoted() &&
                          spanning(Last.In->Value, Last.Text.take_front(0)).size() >= SpacedFrom;
    std::string Text;
    for (std::string Flag : Port->Flags) {
      const bool HasWords =
          StringRef(Flag).contains(' ') || (IsForwarded && Flag.starts_with("${"));
      if (HasWords && !IsSpaced && How == Layout::Options)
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
    const bool IsOnlyValue = C.is("set") && C.at(2) == "CACHE";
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
    } else if (Name == "CUDA_OPTIX_COMPILATION") {
      Job.error(Name, "OptiX is not ported, and nothing in ROCm reads its programs; leave this "
                      "target out of the build for AMD");
    } else if (Name == "LINKER_LANGUAGE" && isOneOf(C.at(At + 1), "C CXX") &&
               llvm::any_of(sourcesOfTarget(C.at(IsSingle)), std::mem_fn(&Source::IsCuda))) {
      // Only Clang links relocatable device code, and its objects need not be position-independent.
      Edits.replace(C.at(At + 1), "HIP");
    } else if (Name == "CUDA_SOURCE_PROPERTY_FORMAT" && C.at(At + 1) == "OBJ") {
      Edits.replace(spanning(C.Arguments[At].Text, Values.front().Text), "LANGUAGE HIP");
    } else if (const bool IsLto =
                   Name.starts_with("INTERPROCEDURAL_OPTIMIZATION") && hasCudaSources(),
               MakesCode = isOneOf(
                   Name, "CUDA_PTX_COMPILATION CUDA_CUBIN_COMPILATION CUDA_FATBIN_COMPILATION");
               IsLto || MakesCode ||
               isOneOf(Name, "CUDA_SEPARABLE_COMPILATION CUDA_ARCHITECTURES "
                             "CUDA_RESOLVE_DEVICE_SYMBOLS CUDA_RUNTIME_LIBRARY")) {
      if (IsLto)
        Job.warnOfLto(Name);
      if (MakesCode)
        Job.warn(Name, "the target's objects are now AMD code objects, which hipModuleLoad takes, "
                       "but their names end in .o and they are not text; update whatever reads, "
                       "embeds or installs them");
      const bool Relocates =
          Name == "CUDA_SEPARABLE_COMPILATION" && !std::exchange(IsRelocatable, true);
      for (const Argument &Target : ArrayRef(C.Arguments).take_front(Start).drop_front(IsSingle)) {
        if (!IsTargets || isOneOf(Target.Text, "APPEND APPEND_STRING"))
          continue;
        if (Relocates)
          makeRelocatable(Target.Text, C.at(At + 1));
        if (MakesCode && !isOneOf(StringRef(C.at(At + 1).upper()), "OFF FALSE NO 0"))
          LinesAfter += fmt::format("target_compile_options({} PRIVATE {})\n", Target.Text,
                                    forHip("--offload-device-only"));
      }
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
    if (!Arguments.empty() && isOneOf(Arguments.front().Value, "--version -V")) {
      Edits.replace(
          spanning(Program.Text, Arguments.front().Text),
          fmt::format(
              "${{CMAKE_COMMAND}} -E echo \"Cuda compilation tools, release {0}.{1}, V{0}.{1}.0\"",
              Job.Options.Claim.majorVersion(), Job.Options.Claim.minorVersion()));
      continue;
    }
    portFlagWords(C, Arguments, FlagConsumer::NvccOnly, Layout::List);
    if (C.is("execute_process")) {
      Job.warn(Program.Text,
               "this runs nvcc while configuring, and hipshift cannot tell what the output is used "
               "for; check that the command still works with the HIP compiler");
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
      runBefore(C, enableLanguage(C));
    Edits.replace(Program.Text, compilerCommand(C) + (Compiles ? " -x hip" : ""));
  }
}

/// The HIP compiler with the build's flags and GPUs, for a custom command in the place of \p C.
std::string Porter::compilerCommand(const Command &C) {
  runBefore(C, "list(JOIN CMAKE_HIP_ARCHITECTURES \",\" hip_targets)\n"
               "separate_arguments(hip_flags NATIVE_COMMAND \"${CMAKE_HIP_FLAGS} -O3 "
               "--offload-arch=${hip_targets}\")\n");
  return "${CMAKE_HIP_COMPILER} ${hip_flags}";
}

} // namespace hipshift::cmake
