// Gives CMake's targets what their ported sources need, and replaces FindCUDA's commands.

#include "CMakePort.h"
#include "Sources.h"
#include "Words.h"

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
    const StringRef Text = Each.Condition.empty() ? Each.In->Text : Each.Text;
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
    const bool IsMadeHere = llvm::any_of(ByTarget[C.at(0)], [](const Command *Other) {
      return Other->is("add_executable add_library cuda_add_executable cuda_add_library");
    });
    markAsHip(C, C.from(1), IsMadeHere ? "" : C.Arguments.front().Text);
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
             (IsOpen && (IsCudaProject || HasLanguage) &&
              !findSources(Job.Tree, Around.topFolder(), "*.cu").empty()))
      Lists.push_back(Edits.result(Text));
  }
  if (Files.empty() && Lists.empty())
    return;
  if (C.is("add_executable add_library") && !IsCudaProject && !HasLanguage && !HasToolkit &&
      Around.anyCommand(
          [](const Command &Each) { return Each.is("project") && !Each.Text.contains('$'); }) &&
      !Around.anyCommand([](const Command &Each) { return Each.is("enable_language include"); }))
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
  if (const auto Uses = ByTarget.find(unquoted(Target)); Uses != ByTarget.end())
    for (const Command *C : Uses->second)
      if (C->is("target_link_libraries"))
        return fmt::format("target_link_libraries({} {}{})\n", Target,
                           containsOneOf(C->at(1), "PRIVATE PUBLIC INTERFACE") ? "PRIVATE " : "",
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

void Porter::serveSources(const Command &C, ArrayRef<Argument> Sources, bool HasRuntime) {
  std::vector<std::string> ForHip, ForHost;
  for (const StringRef Text : sourceWords(Sources)) {
    const std::string Values = Around.expand(unquoted(Text));
    const bool IsMarked = HaveLanguage.contains(unquoted(Text));
    for (const StringRef Pattern : llvm::split(Values, ';'))
      for (std::string &Path : findSources(Job.Tree, Around.sourceFolder(), Pattern))
        (isCudaName(Path) || IsMarked ? ForHip : ForHost).push_back(std::move(Path));
  }
  const SourceNeeds Device = needsOf(Job.Tree, ForHip);
  const SourceNeeds Host = needsOf(Job.Tree, ForHost);
  if (!IsCudaProject && !Host.IsCuda && !Device.IsCuda && After.empty())
    return;

  const StringRef Target = C.Arguments.front().Text;
  const auto Add = [&](const std::string &Line) {
    if (!isProvided(C, Line))
      After += Line;
    Provided[Line].push_back(&C);
  };
  // What the names in a variable stand for is a guess, which must not make CUDA a requirement.
  const bool IsSure = llvm::none_of(Sources, [&](const Argument &Each) {
    return llvm::is_contained(llvm::split(Around.expand(Each.Value), ';'), "*");
  });
  if (Host.UsesGpu && !HasRuntime && !givesHostHeaders(C.at(0)) && !IsToolkitOptional &&
      (IsSure || HasLanguage) && (HasLanguage || HasToolkit) &&
      !isProvided(C, "add_compile_definitions(__HIP_PLATFORM_AMD__)\n")) {
    needHip(C, /*ToolkitWasNeeded=*/false);
    Add(link(Target, HipRuntime.Target));
  }
  // NVTX 3 is headers alone, while its counterpart is a library.
  if ((Host.UsesRoctx || Device.UsesRoctx) && IsSure &&
      !containsOneOf(Edits.text(), "nvToolsExt ::nvtx")) {
    needLibrary(C, Roctx, /*ToolkitWasNeeded=*/false);
    Add(link(Target, Roctx.Target));
  }
  if (Device.Standard > LowestStandard)
    Add(HasRuntime ? fmt::format("target_compile_options({} PRIVATE {})\n", Target,
                                 forHip(fmt::format("-std=c++{}", Device.Standard)))
                   : fmt::format("target_compile_features({} PRIVATE hip_std_{})\n", Target,
                                 Device.Standard));
  if (Host.Standard > 17)
    Add(fmt::format("target_compile_features({} PRIVATE cxx_std_{})\n", Target, Host.Standard));
  for (const std::string &Flag : Device.Flags)
    Add(fmt::format("target_compile_options({} PRIVATE {})\n", Target, forHip(Flag)));
  Job.Served.insert(ForHip.begin(), ForHip.end());
  if (Host.Flags.empty())
    Job.Served.insert(ForHost.begin(), ForHost.end());
}

/// CMake has no property for it. Without a \p Target, it holds for the folder.
void Porter::makeRelocatable(StringRef Target, StringRef Value) {
  if (Value.empty() || isOneOf(StringRef(Value.upper()), "OFF FALSE NO N 0"))
    return;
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

void Porter::portFindCudaCommand(const Command &C) {
  if (C.Arguments.empty())
    return;
  const StringRef First = C.Arguments.front().Text;
  if (C.is("cuda_add_executable cuda_add_library cuda_compile")) {
    portFindCudaTarget(C);
  } else if (C.is("cuda_include_directories")) {
    Edits.replace(C.spelling(), C.spelling().drop_front(5).str());
  } else if (C.is("cuda_add_cublas_to_target cuda_add_cufft_to_target")) {
    Edits.replace(C.spelling(), "target_link_libraries");
    Edits.insertAfter(First, Around.isSet("CUDA_LINK_LIBRARIES_KEYWORD")
                                 ? " ${CUDA_LINK_LIBRARIES_KEYWORD}"
                                 : "");
    const LibraryPort Port = *hipshift::portLibrary(
        C.Name.find("cufft") == std::string::npos ? "cublas" : "cufft", Job.Options.Roc);
    for (const RocmLibrary &Library : Port.Libraries) {
      needLibrary(C, Library);
      Edits.insertAfter(First, " " + Library.Target.str());
    }
  } else if (C.is("cuda_select_nvcc_arch_flags")) {
    Edits.replace(C.Text, fmt::format("set({} \"\")", First));
  } else if (C.is("cuda_build_clean_target")) {
    remove(C);
  } else if (C.is("cuda_compile_ptx cuda_compile_cubin cuda_compile_fatbin cuda_wrap_srcs "
                  "cuda_link_separable_compilation_objects cuda_detect_installed_gpus")) {
    Job.fail(C.spelling(), "this command of FindCUDA has no counterpart; give the sources the "
                           "property LANGUAGE HIP, or make a code object with a custom command");
  }
}

/// FindCUDA gave nvcc its own flags and the host's, and linked the runtime.
void Porter::portFindCudaTarget(const Command &C) {
  const StringRef Target = C.Arguments.front().Text;
  const size_t Options = C.find("OPTIONS");
  const ArrayRef<Argument> Sources = C.from(1).take_front(std::max<size_t>(Options, 1) - 1);
  const bool MakesObjects = C.is("cuda_compile");
  Edits.replace(C.spelling(), MakesObjects ? "set" : C.spelling().drop_front(5).str());
  markAsHip(C, Sources, "");

  const bool Propagates =
      !Around.isSet("CUDA_PROPAGATE_HOST_FLAGS") ||
      containsOneOf(StringRef(Around.expand("${CUDA_PROPAGATE_HOST_FLAGS}")).upper(), "ON TRUE");
  std::string Flags = Propagates ? "${CMAKE_CXX_FLAGS}" : "";
  for (const std::string &Flag : arithmeticFlags(Around.expand(Flags)))
    After += fmt::format("string(REPLACE {} \"{}\" hip_options \"{}\")\n", Flag, forHostAlone(Flag),
                         std::exchange(Flags, "${hip_options}"));
  Flags += Flags.empty() ? "${HIP_HIPCC_FLAGS}" : " ${HIP_HIPCC_FLAGS}";
  for (const StringRef Type : {"DEBUG", "RELEASE", "RELWITHDEBINFO", "MINSIZEREL"})
    if (Around.isSet("CUDA_NVCC_FLAGS_" + Type.str()))
      Flags += fmt::format(" $<$<CONFIG:{0}>:${{HIP_HIPCC_FLAGS_{0}}}>", Type);
  for (const Argument &Each : C.from(Options + 1)) {
    if (isOneOf(Each.Text, "DEBUG RELEASE RELWITHDEBINFO MINSIZEREL"))
      Job.fail(Each.Text, "options for one build type are not ported; use $<CONFIG:...>");
    else if (const std::string Text = Edits.result(Each.Text); !Text.empty())
      Flags += " " + unquoted(Text).str();
  }
  for (const Argument &Each : C.from(std::max<size_t>(Options, 1)))
    Edits.removeWord(Each.Text);

  After += fmt::format("string(REPLACE \";\" \" \" hip_options \"{}\")\n", Flags);
  if (MakesObjects) {
    for (const Argument &Each : Sources)
      if (isKeyword(Each.Text))
        Edits.removeWord(Each.Text);
    After += fmt::format(
        "set_property(SOURCE ${{{}}} PROPERTY COMPILE_FLAGS \"${{hip_options}}\")\n", Target);
    return;
  }
  After += fmt::format(
      "target_compile_options({0} PRIVATE {1})\ntarget_link_libraries({0} {2}{3})\n", Target,
      forHip("${hip_options}"),
      Around.isSet("CUDA_LINK_LIBRARIES_KEYWORD") ? "${CUDA_LINK_LIBRARIES_KEYWORD} " : "",
      HipRuntime.Target);
  serveSources(C, Sources, /*HasRuntime=*/true);
}

} // namespace hipshift::cmake
