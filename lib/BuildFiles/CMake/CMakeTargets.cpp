// Gives CMake's targets what their ported sources need.

#include "CMake/CMakePort.h"
#include "SourceNames.h"
#include "Sources.h"

#include "hipshift/Toolchain/Words.h"

#include <filesystem>

namespace hipshift::cmake {
namespace {

bool isKeyword(StringRef Word) {
  return isOneOf(Word, "STATIC SHARED MODULE OBJECT INTERFACE PUBLIC PRIVATE WIN32 MACOSX_BUNDLE "
                       "EXCLUDE_FROM_ALL");
}

/// The names and lists among \p Sources, without keywords and generator expressions.
std::vector<StringRef> sourceWords(ArrayRef<Argument> Sources) {
  std::vector<StringRef> Found;
  for (const Word &Each : words(Sources)) {
    // A name in quotes may have spaces in it.
    const StringRef Text = Each.Enclosing.Exists ? Each.Text : Each.In->Text;
    if (!isKeyword(Text) && !Text.starts_with("$<") &&
        (Found.empty() || Found.back().data() != Text.data()))
      Found.push_back(Text);
  }
  return Found;
}

std::string asArgument(StringRef Text) {
  std::string Escaped;
  for (const char C : Text)
    Escaped += StringRef(" \"#$();\\").contains(C) ? std::string{'\\', C} : std::string(1, C);
  return Escaped;
}

} // namespace

void Porter::portSources(const Command &C) {
  if (C.Arguments.size() < 2 || C.has("IMPORTED") || C.has("ALIAS"))
    return;
  if (C.is("add_executable add_library target_sources")) {
    const bool IsOwn = IsDefinedHere(C.at(0), [&] {
      return llvm::any_of(ByTarget[C.at(0)], [](const Command *Other) {
        return Other->is("add_executable add_library cuda_add_executable cuda_add_library");
      });
    });
    markAsHip(C, C.from(1), IsOwn ? "" : C.Arguments.front().Text);
    if (C.at(1) != "INTERFACE")
      addSourceRequirements(C, C.from(1), /*HasRuntime=*/false);
    else if (C.Text.contains(".cu") && Job.Options.Extension != "hip" && !LinesAfter.empty())
      Job.warn(C.spelling(),
               "CMake sets a source's language for one folder only; where a target in another "
               "folder links this one, give these .cu files the property LANGUAGE HIP there too");
  } else if (containsOneOf(C.Name, "_add_ _library _executable") &&
             !Context.definesCommand(C.Name) && !C.is("find_library") &&
             containsOneOf(Context.expand(C.Text), ".cu")) {
    // Another package's way to make a target, such as pybind11_add_module.
    markAsHip(C, C.from(1), "");
  }
}

bool Porter::fileMentions(StringRef Parts) const {
  return Mentions(Parts, [&] { return containsOneOf(Edits.text(), Parts); });
}

bool Porter::hasCudaSources() const {
  return HasCudaSources(
      "", [&] { return !findSources(Job, Context.topFolder(), "*.cu", /*Limit=*/1).empty(); });
}

/// CMake takes only `.hip` for HIP, and silently leaves out a `.cu` file. \p Target is given if it
/// may be another folder's.
void Porter::markAsHip(const Command &C, ArrayRef<Argument> Sources, StringRef Target) {
  if (Job.Options.Extension == "hip")
    return;
  std::vector<std::string> Files, Lists, Hidden;
  bool HasCapitals = false;
  for (const StringRef Text : sourceWords(Sources)) {
    const StringRef Name = unquoted(Text);
    if (HaveLanguage.contains(Name))
      continue;
    const std::string Values = Context.expand(Name);
    // A subdirectory may append sources to a list of this folder.
    const bool MayHoldMore = StringRef(Values).ends_with("*") || StringRef(Values).contains("*;") ||
                             StringRef(Values).find_first_of("?[") != StringRef::npos ||
                             (AddsFolders && Name.ends_with("}"));
    // The names that a filter of the list would miss: in a generator expression, or without a
    // suffix.
    const Argument List{Values, Values};
    for (const Word &Each : words(List)) {
      if (Each.Enclosing.Exists && isCudaName(Each.Text) && !Each.Text.contains('*'))
        Hidden.push_back(Job.Options.Extension.empty()
                             ? Each.Text.str()
                             : Each.Text.drop_back(2).str() + Job.Options.Extension);
      else if (!baseName(Each.Text).contains('.') &&
               Job.Tree.has(pathFrom(Context.sourceFolder(), Each.Text.str() + ".cu")))
        Hidden.push_back(Each.Text.str() + ".cu");
    }
    HasCapitals |= StringRef(Values).contains(".CU");
    if (isCudaName(Name) && !Name.contains(';'))
      Files.push_back(Edits.result(Text));
    else if (llvm::any_of(llvm::split(Values, ';'), isCudaName) ||
             (MayHoldMore && (IsCudaProject || HasLanguage) && hasCudaSources()))
      Lists.push_back(Edits.result(Text));
  }
  if (Files.empty() && Lists.empty() && Hidden.empty())
    return;
  if (C.is("add_executable add_library") && !IsCudaProject && !HasLanguage && !HasToolkit &&
      HasFixedLanguages)
    return; // CUDA was not enabled, so these files were not compiled.

  if (!Lists.empty()) {
    llvm::append_range(Lists, std::exchange(Files, {"${hip_sources}"}));
    LinesAfter +=
        fmt::format("set(hip_sources {})\nlist(FILTER hip_sources INCLUDE REGEX \"\\\\.{}$\")\n",
                    llvm::join(Lists, " "),
                    !Job.Options.Extension.empty() ? Job.Options.Extension
                    : HasCapitals                  ? "[cC][uU]"
                                                   : "cu");
  }
  llvm::append_range(Files, Hidden);
  LinesAfter += fmt::format("set_source_files_properties({}{} PROPERTIES LANGUAGE HIP)\n",
                            llvm::join(Files, " "),
                            Target.empty() ? "" : " TARGET_DIRECTORY " + Target.str());
}

/// CMake refuses a target whose libraries are given both with keywords and without.
std::string Porter::link(StringRef Target, StringRef Library) const {
  const std::optional<bool> HasKeyword = LinksWithKeyword(Target, [&]() -> std::optional<bool> {
    for (const Command *C : ByTarget.lookup(unquoted(Target)))
      if (C->is("target_link_libraries"))
        return containsOneOf(C->at(1), "PRIVATE PUBLIC INTERFACE");
    return std::nullopt;
  });
  if (HasKeyword)
    return fmt::format("target_link_libraries({} {}{})\n", Target, *HasKeyword ? "PRIVATE " : "",
                       Library);
  return fmt::format("set_property(TARGET {} APPEND PROPERTY LINK_LIBRARIES {})\n", Target,
                     Library);
}

/// Whether a command gives the target the toolkit's headers. Its port defines the platform macro.
bool Porter::getsToolkitHeaders(StringRef Target) const {
  const auto Uses = ByTarget.find(Target);
  return Uses != ByTarget.end() && llvm::any_of(Uses->second, [&](const Command *C) {
           return !C->has("INTERFACE") &&
                  containsOneOf(C->Text,
                                C->is("target_link_libraries")
                                    ? "CUDA::cud CUDA::cublas CUDA::cuf CUDA::cus CUDA::cur"
                                    : "{CUDAToolkit_INCLUDE_DIRS} {CUDA_INCLUDE_DIRS} "
                                      "{CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}");
         });
}

std::vector<Source> Porter::sourcesIn(StringRef Text) {
  std::vector<Source> Paths;
  const std::string Values = Context.expand(Text);
  for (const StringRef Item : llvm::split(Values, ';'))
    llvm::append_range(
        Paths, findSources(Job, Context.sourceFolder(),
                           Item.ends_with(">") ? Item.rtrim('>').rsplit(':').second : Item));
  return Paths;
}

/// The commands that give \p Language the standard \p Needed, if the project may give it an older
/// one.
std::string Porter::raiseStandard(StringRef Target, StringRef Language, unsigned Needed) const {
  std::string Lines;
  if (Needed > (Language == "HIP" ? Context.deviceStandard() : Context.hostStandard()))
    Lines = fmt::format("target_compile_features({} PRIVATE {}_std_{})\n", Target, Language.lower(),
                        Needed);
  if (!SharedStandards.empty() && Needed > *SharedStandards.begin())
    Lines +=
        fmt::format("target_compile_options({} PRIVATE $<$<COMPILE_LANGUAGE:{}>:-std=c++{}>)\n",
                    Target, Language, std::max(Needed, *SharedStandards.rbegin()));
  return Lines;
}

void Porter::addSourceRequirements(const Command &C, ArrayRef<Argument> Sources, bool HasRuntime) {
  std::vector<Source> ForHip, ForHost;
  std::set<std::string> BecomeHip;
  for (const StringRef Text : sourceWords(Sources)) {
    const bool IsMarked = HaveLanguage.contains(unquoted(Text));
    for (Source &Each : sourcesIn(unquoted(Text))) {
      const bool Moves = !IsMarked && needsHipCompiler(Job.Tree, Each);
      if (Moves)
        BecomeHip.insert(asArgument(std::filesystem::path(Each.Path)
                                        .lexically_relative(Context.sourceFolder().str())
                                        .generic_string()));
      (Each.IsCuda || IsMarked || Moves ? ForHip : ForHost).push_back(std::move(Each));
    }
  }
  SourceNeeds Device = needsOf(Job.Tree, ForHip);
  const SourceNeeds Host = needsOf(Job.Tree, ForHost);
  // A host program may use NVTX from the toolkit's folder, and its source may be ported already.
  if (!IsCudaProject && !Host.IsCuda && !Device.IsCuda && LinesAfter.empty() &&
      !(Host.UsesRoctx && fileMentions("cuda CUDA")))
    return;

  const StringRef Target = C.Arguments.front().Text;
  // In a project that also builds without the GPU, nothing may come to need ROCm.
  const bool IsGuarded =
      !GpuCondition.empty() && !HasRuntime &&
      llvm::none_of(Sources, [](const Argument &Each) { return isCudaName(Each.Value); });
  std::string Lines;
  if (!BecomeHip.empty()) {
    if (!HasLanguage && !HasRuntime && !hasRunBefore(C, enableLanguage(C)))
      runBefore(C, IsGuarded ? insideIf(GpuCondition, enableLanguage(C)) : enableLanguage(C));
    Lines = fmt::format("set_source_files_properties({}{} PROPERTIES LANGUAGE HIP)\n",
                        llvm::join(BecomeHip, " "),
                        C.is("target_sources") ? " TARGET_DIRECTORY " + Target.str() : "");
    Device.Standard = std::max(Device.Standard, Context.hostStandard());
  }
  const auto Link = [&](const RocmLibrary &Library) {
    if (IsGuarded)
      Lines += SearchPath.str() + findLibrary(Library, /*IsOptional=*/false);
    else
      needLibrary(C, Library, /*ToolkitWasNeeded=*/false);
    Lines +=
        link(Target, Library.Package.empty() ? fmt::format("$<$<BOOL:{0}>:{0}>", Library.Target)
                                             : Library.Target.str());
  };
  // The sources of an unknown list are a guess, which must not add a dependency.
  const bool SourcesAreKnown = llvm::none_of(Sources, [&](const Argument &Each) {
    const std::string Values = Context.expand(Each.Value);
    return llvm::is_contained(llvm::split(Values, ';'), "*");
  });
  if (Host.UsesGpu && !HasRuntime &&
      !GetsToolkitHeaders(C.at(0), [&] { return getsToolkitHeaders(C.at(0)); }) &&
      (HasLanguage || (HasToolkit && SourcesAreKnown)) && !hasRunBefore(C, PlatformMacro))
    Link(HipRuntime);
  // NVTX 3 is header-only, but ROCTX is a library. Its use is often optional, so it is linked only
  // if it is installed.
  if ((Host.UsesRoctx || Device.UsesRoctx) && SourcesAreKnown && !fileMentions("nvToolsExt ::nvtx"))
    Link(Roctx);
  // CMake puts the flag of a property last, where it would override the -std that FindCUDA gave
  // nvcc.
  if (!ForHip.empty())
    Lines += raiseStandard(Target, "HIP",
                           std::max(Device.Standard, HasRuntime && !NvccStandards.empty() &&
                                                             Context.deviceStandard() < 17
                                                         ? *NvccStandards.rbegin()
                                                         : 0));
  // The support headers need C++14 only in device code.
  if (Host.Standard >= 17)
    Lines += raiseStandard(Target, "CXX", Host.Standard);
  SourceNeeds All = Device;
  All.add(Host);
  for (const std::string &Macro :
       All.UsesGpu || !ForHip.empty() ? All.macros() : std::vector<std::string>())
    if (!fileMentions(Macro))
      Lines += fmt::format("target_compile_definitions({} PUBLIC {})\n", Target, Macro);
  for (const std::string &Flag : Device.Flags)
    Lines += fmt::format("target_compile_options({} PRIVATE {})\n", Target, forHip(Flag));
  LinesAfter += IsGuarded ? insideIf(GpuCondition, Lines) : Lines;
  Job.markSatisfied(ForHip);
  if (Host.Flags.empty())
    Job.markSatisfied(ForHost);
}

/// Whether the target is a program whose device code is all in one file, and so has none to link.
bool Porter::hasOneDeviceSource(StringRef Target) const {
  const auto Uses = ByTarget.find(unquoted(Target));
  if (Uses == ByTarget.end())
    return false;
  const auto IsExternalLibrary = [&](const Argument &Each) {
    const std::vector<StringRef> Variables = variablesIn(Each.Value);
    return isKeyword(Each.Value) || Each.Value.starts_with("CUDA::") ||
           Each.Value.ends_with(".lib") ||
           (Each.Value.ends_with("_LIBRARIES}") && Variables.size() == 1 &&
            !Context.isSet(Variables.front()));
  };
  size_t Programs = 0;
  size_t Units = 0;
  for (const Command *C : Uses->second) {
    Programs += C->is("add_executable");
    if (C->is("add_executable target_sources"))
      for (const Argument &Each : C->from(1))
        Units += Each.Value.contains('$')
                     ? 2
                     : isCudaName(Each.Value) || HaveLanguage.contains(Each.Value);
    else if (C->is("target_link_libraries") ? !llvm::all_of(C->from(1), IsExternalLibrary)
                                            : Context.definesCommand(C->Name))
      return false;
  }
  return Programs == 1 && Units <= 1 && !fileMentions("add_subdirectory");
}

/// Without a \p Target, the folder's CUDA sources.
std::vector<Source> Porter::sourcesOfTarget(StringRef Target) {
  std::vector<Source> Sources;
  if (Target.empty())
    Sources = findSources(Job, Context.sourceFolder(), "*.cu");
  for (const Command *C : ByTarget.lookup(unquoted(Target)))
    if (C->is("add_executable add_library target_sources cuda_add_executable cuda_add_library"))
      for (const Argument &Each : C->from(1))
        llvm::append_range(Sources, sourcesIn(Each.Value));
  return Sources;
}

/// CMake has no HIP_SEPARABLE_COMPILATION. Without a \p Target, the flags are the folder's.
void Porter::makeRelocatable(StringRef Target, StringRef Value) {
  if (Value.empty() || isOneOf(StringRef(Value.upper()), "OFF FALSE NO N 0") ||
      HasOneDeviceSource(Target, [&] { return hasOneDeviceSource(Target); }))
    return;
  if (const std::string &Message =
          RelocationWarning(Target, [&] { return Job.whyNotRelocatable(sourcesOfTarget(Target)); });
      !Message.empty())
    Job.warn(Value, Message);
  const auto When = [&](StringRef Step, StringRef Flag) {
    const std::string Language = fmt::format("$<{}_LANGUAGE:HIP>", Step);
    return fmt::format("$<{}:{}>",
                       Value.contains('$') ? fmt::format("$<AND:$<BOOL:{}>,{}>", Value, Language)
                                           : Language,
                       Flag);
  };
  // A static library's device code is linked with the program that uses it. CMake adds --hip-link
  // only if that program has HIP sources of its own.
  const std::string Compile = When("COMPILE", "-fgpu-rdc");
  const std::string Link = When("LINK", "-fgpu-rdc") + " " + When("LINK", "--hip-link");
  LinesAfter += Target.empty()
                    ? fmt::format("add_compile_options({})\nadd_link_options({})\n", Compile, Link)
                    : fmt::format("target_compile_options({0} PRIVATE {1})\n"
                                  "target_link_options({0} PUBLIC {2})\n",
                                  Target, Compile, Link);
}

} // namespace hipshift::cmake
