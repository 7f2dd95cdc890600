// Ports the commands that turn CUDA on in CMake, and finds the packages that the port uses.

#include "CMake/CMakePort.h"
#include "Sources.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift::cmake {
namespace {

constexpr StringRef Optimisation =
    "# Device code is optimised in every build type, as it was by nvcc.\n"
    "add_compile_options(\"$<$<COMPILE_LANGUAGE:HIP>:SHELL:-Xarch_device -O3>\")\n";

} // namespace

std::string findLibrary(const RocmLibrary &Library, bool IsOptional) {
  if (Library.Package.empty())
    return fmt::format("find_library({} {})\n", variablesIn(Library.Target).front(), Library.File);
  return fmt::format("find_package({} {})\n", Library.Package, IsOptional ? "QUIET" : "REQUIRED");
}

std::string insideIf(StringRef Condition, StringRef Lines) {
  if (Lines.empty())
    return "";
  return fmt::format("if({})\n  {}\nendif()\n", Condition,
                     llvm::join(llvm::split(Lines.drop_back(), '\n'), "\n  "));
}

std::string Porter::defaultArchitectures(const Command &C) {
  if (Gpus.empty())
    Gpus = Job.targets(C.spelling(), [&] {
      return needsOf(Job.Tree, findSources(Job, Context.sourceFolder(), "*"));
    });
  // In the cache, and before the language, so that -D wins and CMake's own guess does not.
  return fmt::format("set(CMAKE_HIP_ARCHITECTURES {} CACHE STRING \"GPUs to build for\")\n", Gpus);
}

std::string Porter::enableLanguage(const Command &C) {
  return defaultArchitectures(C) + "enable_language(HIP)\n" + Optimisation.str();
}

void Porter::portLanguages(const Command &C) {
  const ArrayRef<Argument> Languages = C.from(C.is("project") ? 1 : 0);
  const auto *Cuda =
      llvm::find_if(Languages, [](const Argument &Each) { return Each.Value == "CUDA"; });
  if (Cuda == Languages.end()) {
    if (llvm::any_of(variablesIn(C.Text),
                     [&](StringRef Name) { return Context.listsLanguages(Name); })) {
      runBefore(C, defaultArchitectures(C));
      LinesAfter += Optimisation;
    }
    return;
  }
  // ROCm's packages look for threads, which CMake can do only with C or C++.
  const bool LacksHost = C.is("project") && !C.has("CXX") && !C.has("C");
  Edits.replace(Cuda->Text, LacksHost ? "CXX HIP" : "HIP");
  if (C.is("check_language"))
    return;
  runBefore(C, defaultArchitectures(C));
  if (!hasRunBefore(C, Optimisation)) {
    markAsRun(C, Optimisation);
    LinesAfter += Optimisation;
  }
}

void Porter::portToolkitPackage(const Command &C) {
  if (C.is("find_dependency")) {
    Edits.replace(spanning(C.Arguments.front().Text, C.Arguments.back().Text), "hip");
    return Job.warn(C.spelling(), "this now finds only HIP; add a find_dependency for each of "
                                  "ROCm's libraries that the exported targets link");
  }
  const bool IsRequired = C.has("REQUIRED");
  std::string Arguments = IsRequired ? "hip REQUIRED" : C.has("QUIET") ? "hip QUIET" : "hip";

  // FindCUDA ran nvcc without enabling a language, and HIP needs one.
  std::string Language;
  const bool IsInFunction = C.Block != Command::TopLevel && File.Commands[C.Block].is("function");
  if (!C.at(0).ends_with("Toolkit") && !HasLanguage && hasCudaSources() && !IsInFunction)
    Language = IsRequired ? enableLanguage(C) : insideIf("hip_FOUND", enableLanguage(C));

  // FindCUDA could also come before project(), which ROCm's package cannot.
  if (FirstProject && FirstProject->Index > C.Index && C.Block == FirstProject->Block) {
    Edits.insertLinesAfter(FirstProject->Lines,
                           fmt::format("{}find_package({})\n{}", SearchPath, Arguments, Language));
    return remove(C);
  }
  runBefore(C, SearchPath);
  markAsRun(C, findLibrary(HipRuntime, !IsRequired));
  if (C.is("include"))
    Edits.replace(C.spelling(), "find_package");
  Edits.replace(spanning(C.Arguments.front().Text, C.Arguments.back().Text), std::move(Arguments));
  LinesAfter += Language;
}

void Porter::reportOtherPackage(const Command &C) {
  const std::string Name = C.at(0).lower();
  if (isOneOf(Name, "thrust cub cccl libcudacxx"))
    return Job.warn(C.Arguments.front().Text,
                    "rocThrust and hipCUB are in ROCm's include folder, so HIP sources need no "
                    "package; remove this one and its targets");
  const std::optional<LibraryPort> Port = hipshift::portLibrary(Name, /*Roc=*/false);
  if (Port && !Port->Message.empty())
    Job.error(C.Arguments.front().Text, Port->Message);
  else if (Port && !Port->Libraries.empty() && Name != "toolkit")
    Job.warn(C.Arguments.front().Text,
             fmt::format("this looks for NVIDIA's library; find '{}' in its place, and link {}",
                         Port->Libraries.front().Package.empty() ? Port->Libraries.front().File
                                                                 : Port->Libraries.front().Package,
                         Port->Libraries.front().Target));
}

/// \p ToolkitWasNeeded says that the original command used the toolkit's package, so an earlier
/// find_package has found HIP.
void Porter::needLibrary(const Command &C, const RocmLibrary &Library, bool ToolkitWasNeeded) {
  const bool WasFound = ToolkitWasNeeded && HasToolkit;
  if (WasFound && Library.Package == HipRuntime.Package)
    return;
  if (!WasFound)
    runBefore(C, SearchPath);
  if (!hasRunBefore(C, findLibrary(Library, /*IsOptional=*/false)))
    runBefore(C, findLibrary(Library, !GpuCondition.empty() || C.is("if elseif")));
}

void Porter::needRoot(const Command &C) {
  runBefore(C, "find_path(ROCM_PATH include/hip/hip_runtime.h\n"
               "  HINTS ${CMAKE_HIP_COMPILER_ROCM_ROOT} ENV ROCM_PATH PATHS /opt/rocm)\n");
}

} // namespace hipshift::cmake
