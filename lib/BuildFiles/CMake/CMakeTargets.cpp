// Gives CMake's targets what their ported sources need.

#include "CMake/CMakePort.h"
#include "Sources.h"

#include "hipshift/Toolchain/Words.h"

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
    const StringRef Text = Each.Under.Exists ? Each.Text : Each.In->Text;
    if (!isKeyword(Text) && !Text.starts_with("$<") &&
        (Found.empty() || Found.back().data() != Text.data()))
      Found.push_back(Text);
  }
  return Found;
}

} // namespace

void Porter::portSources(const Command &C) {
  if (C.Arguments.size() < 2 || C.has("IMPORTED") || C.has("ALIAS"))
    return;
  if (C.is("add_executable add_library target_sources")) {
    const bool IsOwn = IsMadeHere(C.at(0), [&] {
      return llvm::any_of(ByTarget[C.at(0)], [](const Command *Other) {
        return Other->is("add_executable add_library cuda_add_executable cuda_add_library");
      });
    });
    markAsHip(C, C.from(1), IsOwn ? "" : C.Arguments.front().Text);
    if (C.at(1) != "INTERFACE")
      serveSources(C, C.from(1), /*HasRuntime=*/false);
    else if (C.Text.contains(".cu") && Job.Options.Extension != "hip" && !After.empty())
      Job.warn(C.spelling(), "a target in another folder that links this one must also give "
                             "these .cu files the property LANGUAGE HIP");
  } else if (containsOneOf(C.Name, "_add_ _library _executable") &&
             !Around.definesCommand(C.Name) && !C.is("find_library") &&
             containsOneOf(Around.expand(C.Text), ".cu")) {
    // Another package's way to make a target, such as pybind11_add_module.
    markAsHip(C, C.from(1), "");
  }
}

bool Porter::fileMentions(StringRef Parts) const {
  return Mentions(Parts, [&] { return containsOneOf(Edits.text(), Parts); });
}

bool Porter::hasCudaSources() const {
  if (!HasCudaSources)
    HasCudaSources = !findSources(Job.Tree, Around.topFolder(), "*.cu").empty();
  return *HasCudaSources;
}

/// CMake takes only `.hip` for HIP, and silently leaves out a `.cu` file. \p Target is given if it
/// may be another folder's.
void Porter::markAsHip(const Command &C, ArrayRef<Argument> Sources, StringRef Target) {
  if (Job.Options.Extension == "hip")
    return;
  std::vector<std::string> Files, Lists;
  for (const StringRef Text : sourceWords(Sources)) {
    const StringRef Name = unquoted(Text);
    if (HaveLanguage.contains(Name))
      continue;
    const std::string Values = Around.expand(Name);
    // A folder that is added may put sources into a list of this one.
    const bool IsOpen = StringRef(Values).ends_with("*") || StringRef(Values).contains("*;") ||
                        (AddsFolders && Name.ends_with("}"));
    if (isCudaName(Name) && !Name.contains(';'))
      Files.push_back(Edits.result(Text));
    else if (llvm::any_of(llvm::split(Values, ';'), isCudaName) ||
             (IsOpen && (IsCudaProject || HasLanguage) && hasCudaSources()))
      Lists.push_back(Edits.result(Text));
  }
  if (Files.empty() && Lists.empty())
    return;
  if (C.is("add_executable add_library") && !IsCudaProject && !HasLanguage && !HasToolkit &&
      HasFixedLanguages)
    return; // CUDA was not enabled, so these files were not compiled.

  if (!Lists.empty()) {
    llvm::append_range(Lists, std::exchange(Files, {"${hip_sources}"}));
    After += fmt::format(
        "set(hip_sources {})\nlist(FILTER hip_sources INCLUDE REGEX \"\\\\.{}$\")\n",
        llvm::join(Lists, " "), Job.Options.Extension.empty() ? "cu" : Job.Options.Extension);
  }
  After += fmt::format("set_source_files_properties({}{} PROPERTIES LANGUAGE HIP)\n",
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

/// Whether the target is given the toolkit's headers, in a way whose port brings HIP's macro.
bool Porter::givesHostHeaders(StringRef Target) const {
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

std::vector<std::string> Porter::sourcesIn(StringRef Text) {
  std::vector<std::string> Paths;
  const std::string Values = Around.expand(Text);
  for (const StringRef Pattern : llvm::split(Values, ';'))
    llvm::append_range(Paths, findSources(Job.Tree, Around.sourceFolder(), Pattern));
  return Paths;
}

void Porter::serveSources(const Command &C, ArrayRef<Argument> Sources, bool HasRuntime) {
  std::vector<std::string> ForHip, ForHost;
  for (const StringRef Text : sourceWords(Sources)) {
    const bool IsMarked = HaveLanguage.contains(unquoted(Text));
    for (std::string &Path : sourcesIn(unquoted(Text)))
      (isCudaName(Path) || IsMarked ? ForHip : ForHost).push_back(std::move(Path));
  }
  const SourceNeeds Device = needsOf(Job.Tree, ForHip);
  const SourceNeeds Host = needsOf(Job.Tree, ForHost);
  if (!IsCudaProject && !Host.IsCuda && !Device.IsCuda && After.empty())
    return;

  const StringRef Target = C.Arguments.front().Text;
  // In a project that also builds without the GPU, nothing may come to need ROCm.
  const bool IsGuarded =
      !Guard.empty() && !HasRuntime &&
      llvm::none_of(Sources, [](const Argument &Each) { return isCudaName(Each.Value); });
  std::string Lines;
  const auto Link = [&](const RocmLibrary &Library) {
    if (IsGuarded)
      Lines += SearchPath.str() + findLibrary(Library, /*IsOptional=*/false);
    else
      needLibrary(C, Library, /*ToolkitWasNeeded=*/false);
    Lines +=
        link(Target, Library.Package.empty() ? fmt::format("$<$<BOOL:{0}>:{0}>", Library.Target)
                                             : Library.Target.str());
  };
  // What an unknown list holds is a guess, which is too little to add a dependency on.
  const bool IsSure = llvm::none_of(Sources, [&](const Argument &Each) {
    const std::string Values = Around.expand(Each.Value);
    return llvm::is_contained(llvm::split(Values, ';'), "*");
  });
  if (Host.UsesGpu && !HasRuntime &&
      !GivesHostHeaders(C.at(0), [&] { return givesHostHeaders(C.at(0)); }) &&
      (HasLanguage || (HasToolkit && IsSure)) && !isProvided(C, PlatformMacro))
    Link(HipRuntime);
  // NVTX 3 is headers alone, while its counterpart is a library. Its use is often optional, so that
  // is linked only if it is there.
  if ((Host.UsesRoctx || Device.UsesRoctx) && IsSure && !fileMentions("nvToolsExt ::nvtx"))
    Link(Roctx);
  if (Device.Standard > LowestStandard)
    Lines += HasRuntime ? fmt::format("target_compile_options({} PRIVATE {})\n", Target,
                                      forHip(fmt::format("-std=c++{}", Device.Standard)))
                        : fmt::format("target_compile_features({} PRIVATE hip_std_{})\n", Target,
                                      Device.Standard);
  if (Host.Standard > 17)
    Lines += fmt::format("target_compile_features({} PRIVATE cxx_std_{})\n", Target, Host.Standard);
  for (const std::string &Flag : Device.Flags)
    Lines += fmt::format("target_compile_options({} PRIVATE {})\n", Target, forHip(Flag));
  After += IsGuarded ? under(Guard, Lines) : Lines;
  Job.Served.insert(ForHip.begin(), ForHip.end());
  if (Host.Flags.empty())
    Job.Served.insert(ForHost.begin(), ForHost.end());
}

/// Whether the target is a program whose device code is all in one file, and so has none to link.
bool Porter::hasOneDeviceUnit(StringRef Target) const {
  const auto Uses = ByTarget.find(unquoted(Target));
  if (Uses == ByTarget.end())
    return false;
  const auto IsOutside = [&](const Argument &Each) {
    const std::vector<StringRef> Variables = variablesIn(Each.Value);
    return isKeyword(Each.Value) || Each.Value.starts_with("CUDA::") ||
           Each.Value.ends_with(".lib") ||
           (Each.Value.ends_with("_LIBRARIES}") && Variables.size() == 1 &&
            !Around.isSet(Variables.front()));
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
    else if (C->is("target_link_libraries") ? !llvm::all_of(C->from(1), IsOutside)
                                            : Around.definesCommand(C->Name))
      return false;
  }
  return Programs == 1 && Units <= 1 && !fileMentions("add_subdirectory");
}

/// Without a \p Target, the folder's CUDA sources.
std::vector<std::string> Porter::sourcesOfTarget(StringRef Target) {
  std::vector<std::string> Sources;
  if (Target.empty())
    Sources = findSources(Job.Tree, Around.sourceFolder(), "*.cu");
  for (const Command *C : ByTarget.lookup(unquoted(Target)))
    if (C->is("add_executable add_library target_sources"))
      for (const Argument &Each : C->from(1))
        llvm::append_range(Sources, sourcesIn(Each.Value));
  return Sources;
}

/// CMake has no property for it. Without a \p Target, it holds for the folder.
void Porter::makeRelocatable(StringRef Target, StringRef Value) {
  if (Value.empty() || isOneOf(StringRef(Value.upper()), "OFF FALSE NO N 0") ||
      HasOneDeviceUnit(Target, [&] { return hasOneDeviceUnit(Target); }))
    return;
  if (const std::string &Fault =
          RelocationFault(Target, [&] { return Job.whyNotRelocatable(sourcesOfTarget(Target)); });
      !Fault.empty())
    Job.warn(Value, Fault);
  const auto When = [&](StringRef Step) {
    const std::string Language = fmt::format("$<{}_LANGUAGE:HIP>", Step);
    return fmt::format("$<{}:-fgpu-rdc>", Value.contains('$')
                                              ? fmt::format("$<AND:$<BOOL:{}>,{}>", Value, Language)
                                              : Language);
  };
  // A static library's device code is linked with the program that uses it.
  After += Target.empty() ? fmt::format("add_compile_options({})\nadd_link_options({})\n",
                                        When("COMPILE"), When("LINK"))
                          : fmt::format("target_compile_options({0} PRIVATE {1})\n"
                                        "target_link_options({0} PUBLIC {2})\n",
                                        Target, When("COMPILE"), When("LINK"));
}

} // namespace hipshift::cmake
