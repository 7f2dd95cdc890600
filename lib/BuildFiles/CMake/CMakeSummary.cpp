#include "CMake/CMakeSummary.h"

#include "BuildJob.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift::cmake {

bool enables(const Command &C, StringRef Language) {
  return C.is("project enable_language") &&
         llvm::any_of(C.from(C.is("project") ? 1 : 0),
                      [&](const Argument &Each) { return Each.Value == Language; });
}

bool findsToolkit(const Command &C) {
  return (C.is("find_package find_dependency") && isOneOf(C.at(0), "CUDAToolkit CUDA")) ||
         (C.is("include") && isOneOf(C.at(0), "FindCUDAToolkit FindCUDA"));
}

bool findsTorch(const Command &C) { return C.is("find_package") && C.at(0) == "Torch"; }

const Argument *writtenVariable(const Command &C) {
  size_t Position = SIZE_MAX;
  if (C.is("set unset option foreach find_library find_path find_program find_file"))
    Position = 0;
  else if (C.is("aux_source_directory") ||
           (C.is("list string file") &&
            isOneOf(C.at(0), "APPEND PREPEND INSERT CONCAT GLOB GLOB_RECURSE REMOVE_ITEM FILTER "
                             "REMOVE_DUPLICATES SORT") &&
            !(C.is("file") && C.at(0) == "APPEND")))
    Position = 1;
  return Position < C.Arguments.size() ? &C.Arguments[Position] : nullptr;
}

unsigned parseStandard(StringRef Value) {
  unsigned Year = 0;
  return Value.getAsInteger(10, Year) ? 0 : Year % 98;
}

namespace {

bool usesBuildStep(const Command &C) {
  return C.is("hipshift_target hipshift_sources") ||
         (C.is("find_package") && C.at(0).equals_insensitive("hipshift"));
}

bool choosesVendor(const Command &C) {
  return C.is("if elseif") && llvm::any_of(identifiersIn(C.Text), [](StringRef Name) {
           return selectsHandPort(Name) && !Name.starts_with("CMAKE_");
         });
}

bool buildsForAmd(const Command &C) {
  if (C.is("message option project") && !enables(C, "HIP"))
    return false;
  return C.Name.starts_with("hip_add_") || llvm::any_of(C.Arguments, [&](const Argument &Each) {
           return Each.Value == "HIP" ||
                  (C.is("find_package find_dependency") && Each.Value == "hip") ||
                  containsOneOf(Each.Value, "hip:: roc:: hiprtc:: LANGUAGE:HIP CMAKE_HIP_ hipcc "
                                            "__HIP_PLATFORM_AMD__ ROCM_PATH hip_INCLUDE_DIR");
         });
}

} // namespace

Summary::Summary(const Syntax &File) {
  for (const Command &C : File.Commands) {
    addFeatures(C);
    addNames(C);
    addFlags(C);
  }
}

void Summary::addFeatures(const Command &C) {
  const bool IsCuda = enables(C, "CUDA"), IsHip = enables(C, "HIP");
  const bool Finds = findsToolkit(C) || (C.is("find_package") && C.at(0) == "hip");
  UsesBuildStep |= usesBuildStep(C);
  ChoosesVendor |= choosesVendor(C);
  BuildsForAmd |= buildsForAmd(C);
  UsesCuda |= IsCuda || findsToolkit(C) || findsTorch(C);
  SetsUpGpu |= UsesCuda || IsHip || C.Text == SearchPath.rtrim();
  EnablesLanguage |= IsCuda || (IsHip && C.is("project"));
  FindsPackage |= Finds;
  RequiresGpu |= C.Block == Command::TopLevel && (IsCuda || IsHip || (Finds && C.has("REQUIRED")));
  HasLiteralProject |= C.is("project") && !C.mentions("$");
  MayAddLanguages |= C.is("enable_language include");
}

void Summary::addNames(const Command &C) {
  if (C.is("function macro"))
    Commands.insert(C.at(0).lower());
  if (C.is("add_library cuda_add_library add_subdirectory"))
    Targets.insert(baseName(C.at(0)));
  if (C.is("option"))
    Options[C.at(0)] = C.at(2);
  if (C.is("include") && !findsToolkit(C))
    Includes.push_back(C.at(0));
  if (C.is("project enable_language"))
    for (const Argument &Each : C.from(C.is("project") ? 1 : 0))
      Languages.push_back(Each.Value);

  const Argument *Name = writtenVariable(C);
  if (!Name) {
    if (!C.is("if elseif else endif while project add_executable add_library") &&
        !C.Name.starts_with("target_"))
      for (const Argument &Each : C.Arguments)
        MayBeSet.insert(Each.Value);
    return;
  }
  std::vector<StringRef> &Known = Values[Name->Value];
  if (C.is("option find_library find_path find_program find_file aux_source_directory") ||
      (C.is("foreach") && C.has("LISTS"))) {
    Known.emplace_back("*");
    return;
  }
  if (C.is("list") && !isOneOf(C.at(0), "APPEND PREPEND INSERT"))
    return;
  for (const Argument &Each : C.from(Name - C.Arguments.data() + 1)) {
    if (isOneOf(Each.Text, "CACHE PARENT_SCOPE"))
      break;
    Known.push_back(Each.Value);
    for (const StringRef Used : variablesIn(Each.Value))
      if (std::vector<StringRef> &Users = UsedBy[Used];
          Users.empty() || Users.back() != Name->Value)
        Users.push_back(Name->Value);
  }
}

void Summary::addFlags(const Command &C) {
  for (size_t Index = 0; Index + 1 < C.Arguments.size() && !C.is("if elseif"); ++Index) {
    StringRef Name = C.at(Index);
    Name.consume_front("CMAKE_");
    if (isOneOf(Name, "CUDA_STANDARD HIP_STANDARD CXX_STANDARD"))
      (Name == "CXX_STANDARD" ? HostStandards : DeviceStandards).push_back(C.at(Index + 1));
  }
  if (C.is("set") && C.Block == Command::TopLevel) {
    if (isOneOf(C.at(0), "CMAKE_CUDA_STANDARD CMAKE_HIP_STANDARD"))
      DeviceStandard = parseStandard(C.at(1));
    else if (C.at(0) == "CMAKE_CXX_STANDARD")
      HostStandard = parseStandard(C.at(1));
  }
  const bool TakesOptions = C.is("target_compile_options add_compile_options");
  const Argument *Last = nullptr;
  bool IsShell = false;
  for (const Word &Each : words(C.Arguments)) {
    if (Each.Text.ltrim('-').starts_with("std=") && !C.has("COMMAND") &&
        !C.Name.starts_with("check_"))
      (C.mentions("CUDA NVCC HIP") ? NvccStandardFlags : SharedStandardFlags).push_back(Each.Text);
    if (std::exchange(Last, Each.In) != Each.In)
      IsShell = Each.In->Value.contains("SHELL:");
    for (const StringRef Name : variablesIn(Each.Text)) {
      if (Each.Enclosing.NamesCuda)
        UsedForCuda.insert(Name);
      if (containsOneOf(Each.Text, "CUDA::${ {CUDA_${"))
        UsedInNames.insert(Name);
      else if (Each.Text.starts_with("-l${"))
        UsedAsLibraryFiles.insert(Name);
      else if (C.is("target_link_libraries link_libraries") &&
               Each.Text.size() == Name.size() + 3 &&
               (C.is("link_libraries") || Each.In != C.Arguments.data()))
        UsedAsLibraries.insert(Name);
      if (TakesOptions && !IsShell)
        UsedAsOptions.insert(Name);
    }
  }
}

} // namespace hipshift::cmake
