// Ports what CMake's commands name: variables, properties, targets, libraries and folders.

#include "CMake/CMakePort.h"

#include "hipshift/Mappings/Mappings.h"
#include "hipshift/Toolchain/Words.h"

namespace hipshift::cmake {
namespace {

constexpr StringRef HeaderVariables =
    "CUDAToolkit_INCLUDE_DIRS CUDAToolkit_INCLUDE_DIR CUDA_INCLUDE_DIRS CUDA_INCLUDE_DIR "
    "CUDAToolkit_INCLUDE_DIRECTORIES CUDA_TOOLKIT_INCLUDE CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES";
constexpr StringRef RootVariables = "CUDA_TOOLKIT_ROOT_DIR CUDAToolkit_ROOT CUDAToolkit_ROOT_DIR "
                                    "CUDAToolkit_LIBRARY_ROOT CUDAToolkit_TARGET_DIR "
                                    "CUDA_TOOLKIT_TARGET_DIR CMAKE_CUDA_COMPILER_TOOLKIT_ROOT";
/// The suffixes of the variables and properties that CMake has for every language.
constexpr StringRef LanguageSettings =
    "STANDARD STANDARD_REQUIRED EXTENSIONS ARCHITECTURES VISIBILITY_PRESET COMPILER_LAUNCHER";

/// How far from a name the rest of its generator expression may be.
constexpr size_t Candidates = 512;

/// The variable of ROCm's package that holds the same, or nothing.
StringRef packageVariable(StringRef Name) {
  if (isOneOf(Name, HeaderVariables))
    return "hip_INCLUDE_DIRS";
  if (isOneOf(Name, "CUDAToolkit_FOUND CUDATOOLKIT_FOUND CUDA_FOUND CUDA_HAS_FP16"))
    return "hip_FOUND";
  if (Name == "CUDAToolkit_LIBRARY_DIR")
    return "hip_LIB_INSTALL_DIR";
  return Name == "CUDAToolkit_BIN_DIR" ? "hip_BIN_INSTALL_DIR" : "";
}

/// The library in `CUDA_cublas_LIBRARY` or `CUDA_CUFFT_LIBRARIES`, or nothing.
StringRef libraryOfVariable(StringRef Name) {
  if (Name == "CUDA_LIBRARIES")
    return "cudart";
  return Name.consume_front("CUDA_") &&
                 (Name.consume_back("_LIBRARY") || Name.consume_back("_LIBRARIES"))
             ? Name
             : "";
}

/// The name with HIP for CUDA, if CMake has that too.
std::string forLanguageHip(StringRef Name) {
  if (isOneOf(Name, "CUDA_NVCC_EXECUTABLE CUDAToolkit_NVCC_EXECUTABLE"))
    return "CMAKE_HIP_COMPILER";
  if (Name.consume_front("CUDA_NVCC_FLAGS"))
    return "HIP_HIPCC_FLAGS" + Name.str();
  if (Name.consume_front("cuda_std_"))
    return "hip_std_" + (Name == "03" ? "98" : Name.str());
  if (Name.consume_front("CMAKE_CUDA_"))
    return isOneOf(Name, LanguageSettings) || Name.starts_with("FLAGS") ||
                   Name.starts_with("IMPLICIT_") ||
                   isOneOf(Name, "COMPILER COMPILER_ID COMPILER_LOADED")
               ? "CMAKE_HIP_" + Name.str()
               : "";
  return Name.consume_front("CUDA_") && isOneOf(Name, LanguageSettings) && Name != "ARCHITECTURES"
             ? "HIP_" + Name.str()
             : "";
}

bool isVersion(StringRef Name) {
  return (Name.consume_front("CUDA_") || Name.consume_front("CUDAToolkit_") ||
          Name.consume_front("CMAKE_CUDA_COMPILER_")) &&
         isOneOf(Name, "VERSION VERSION_MAJOR VERSION_MINOR VERSION_PATCH VERSION_STRING");
}

/// The length of the reference to the toolkit's root with which \p Text starts, or 0.
size_t rootReference(StringRef Text, const Project &Context) {
  const size_t Length = Text.take_front(64).find('}') + 1;
  StringRef Name = Text.take_front(Length).drop_back(Length > 0);
  if (Name.consume_front("$ENV{"))
    return isUsualRootName(Name) ? Length : 0;
  if (!Name.consume_front("${"))
    return 0;
  const std::string Value = Context.isSet(Name) ? Context.expand(Text.take_front(Length)) : "/";
  return isOneOf(Name, RootVariables) ||
                 (isUsualRootName(Name) && (Value == "/" || Value.starts_with("$ENV{") ||
                                            findToolkitPath(Value, [](StringRef) { return 0; })))
             ? Length
             : 0;
}

} // namespace

void Porter::portNames(const Command &C) {
  const Argument *Set = writtenVariable(C);
  SetsLanguages =
      Set && (Context.listsLanguages(Set->Value) || Set->Value.contains_insensitive("LANG"));
  TestsLanguage = C.is("if elseif list") && C.Text.contains_insensitive("LANG");
  for (const Argument &Each : C.Arguments)
    for (const StringRef Name : identifiersIn(Each.Value))
      if (Name.contains_insensitive("cuda"))
        portName(C, Each, Name);
}

void Porter::portName(const Command &C, const Argument &In, StringRef Name) {
  const StringRef Before = spanning(In.Value, Name.take_front(0));
  const StringRef Rest = spanning(Name, In.Value).drop_front(Name.size());
  const bool IsReference = Before.ends_with("${") && Rest.starts_with("}");
  if (!IsReference && C.is("message option"))
    return;

  if (Name == "CUDA") {
    const StringRef Head = Before.take_back(64).rsplit("$<").second;
    const bool FollowsKeyword = &In != C.Arguments.data() && In.Value == Name &&
                                isOneOf((&In)[-1].Value, "LANGUAGE LINKER_LANGUAGE");
    if (Rest.starts_with("::")) {
      const StringRef Library = Rest.drop_front(2).take_while(isIdentifierCharacter);
      const StringRef After = Rest.drop_front(2 + Library.size());
      if (After.starts_with("${")) {
        const StringRef Whole = spanning(Library, After.take_front(After.find('}') + 1));
        portComputedLibrary(C, spanning(Name, Whole), Whole);
      } else if (Library == "OpenCL")
        portOpenCl(C, spanning(Name, Library));
      else if (!portLibrary(C, spanning(Name, Library), Library, "CUDA::", /*AsFile=*/false))
        Job.error(spanning(Name, Library), "this CUDA:: target has no known counterpart in ROCm; "
                                           "remove it, or link a ROCm library by hand");
    } else if (Head.contains("LANG_AND_ID:") && Rest.starts_with(",")) {
      const size_t Length = Rest.take_front(Candidates).split('>').first.size();
      if (Rest.take_front(Length).contains("NVIDIA"))
        Edits.replace(spanning(Before.take_back(Head.size()), Rest.take_front(Length)),
                      Head.split('_').first.str() + "_LANGUAGE:HIP");
    } else if (C.is("check_ipo_supported") || (C.is("find_package") && C.at(0) == "OpenMP")) {
      Edits.replace(Name, "CXX");
    } else if (FollowsKeyword || (Head.contains("_LANGUAGE:") && !Head.contains('>')) ||
               (In.Value == Name && (SetsLanguages || TestsLanguage))) {
      Edits.replace(Name, "HIP");
    }
    return;
  }
  if (Name.starts_with("OpenMP_CUDA"))
    return portOpenMpName(C, Name);
  if (Name == "CUDA_" && Before.ends_with("${") && Rest.starts_with("${")) {
    const StringRef Inner = Rest.take_front(Rest.find('}') + 1);
    if (const StringRef End = "_LIBRARY}"; Rest.drop_front(Inner.size()).starts_with(End))
      portComputedLibrary(
          C, spanning(Before.take_back(2), Rest.take_front(Inner.size() + End.size())), Inner);
    return;
  }
  if (Name == CudaStreamMacro && !Before.ends_with("-D")) {
    if (Job.allowsStreamPerThread() || !In.Value.starts_with(Name))
      return Edits.replace(Name, HipStreamMacro.str());
    Job.warnOfLegacyStream(Name);
    return Edits.removeWord(In.Text);
  }
  if (Name == "CUDA_OpenCL_LIBRARY" && IsReference)
    return portOpenCl(C, spanning(Before.take_back(2), Rest.take_front(1)));
  if (Name == "CUDA_COMPILER_ID" && Before.ends_with("$<") && Rest.starts_with(":NVIDIA>"))
    return Edits.replace(spanning(Name, Rest.take_front(7)), "HIP_COMPILER_ID:Clang");
  if (!IsReference && In.Value != Name &&
      !(Rest.starts_with(">") && Before.take_back(Candidates).contains("TARGET_PROPERTY:")))
    return;

  // HIP's architectures are names, with which no arithmetic works.
  if (Name == "CMAKE_CUDA_ARCHITECTURES" && !C.is("message") &&
      (!C.is("if elseif") || (!C.has("DEFINED") && C.mentions("LESS GREATER MATCHES IN_LIST")))) {
    ReadArchitectures.push_back(&C);
    return Edits.replace(Name, Capability.str());
  }

  const bool IsWritten = writtenVariable(C) == &In && !IsReference;
  if (const std::string Hip = forLanguageHip(Name); !Hip.empty()) {
    Edits.replace(Name, Hip);
    if (Name.ends_with("_ID") && C.has("NVIDIA"))
      Edits.replace(C.at(C.find("NVIDIA")), "Clang");
    return;
  }
  if (isVersion(Name))
    return portVersion(C, Name);

  // A project may add to the package's variables, or have its own of those names.
  const StringRef Library = libraryOfVariable(Name);
  const StringRef Variable = packageVariable(Name);
  if (Context.isSet(Name) && Variable != "hip_FOUND") {
    const std::string Own = fmt::format("${{{}}}", Name);
    if (!IsWritten || (!C.is("list") && !C.Text.contains(Own)))
      return;
    if (Name == "CUDA_LIBRARIES")
      runBefore(C, fmt::format("list(APPEND {} {})\n", Name, HipRuntime.Target));
    else if (!Variable.empty())
      runBefore(C, fmt::format("list(APPEND {} ${{{}}})\n", Name, Variable));
    NamesHeaders |= isOneOf(Name, HeaderVariables);
  } else if (!Variable.empty()) {
    Edits.replace(Name, Variable.str());
    if (Rest.starts_with("}/") && Variable != "hip_LIB_INSTALL_DIR" &&
        !C.Name.ends_with("include_directories"))
      Job.warn(Name, "ROCm's folder holds other files than the CUDA toolkit's; check that this "
                     "path exists there");
    if (Variable != "hip_FOUND")
      needLibrary(C, HipRuntime, /*ToolkitWasNeeded=*/!Name.starts_with("CMAKE_"));
    NamesHeaders |= isOneOf(Name, HeaderVariables);
  } else if (!Library.empty() && hipshift::portLibrary(Library, /*Roc=*/false)) {
    const StringRef Whole = IsReference ? spanning(Before.take_back(2), Rest.take_front(1)) : Name;
    if (C.is("if elseif"))
      Edits.replace(Whole, "hip_FOUND");
    else if (IsReference)
      portLibrary(C, Whole, Library, "", /*AsFile=*/false);
  } else if ((Name.starts_with("CMAKE_CUDA_") || Name.starts_with("CUDAToolkit_") ||
              Name.starts_with("CUDA_SDK_")) &&
             !C.is("message") && !isOneOf(Name, RootVariables)) {
    Job.warn(Name, fmt::format("'{}' has no counterpart for HIP, and is now empty; set it "
                               "yourself, or remove this use",
                               Name));
  } else if (isOneOf(Name, RootVariables) && !IsReference && C.is("if elseif")) {
    needRoot(C);
    Edits.replace(Name, "ROCM_PATH");
  }
}

/// Puts ROCm's targets, or with \p AsFile the names of its libraries, in \p Place. Returns whether
/// \p Name is one of NVIDIA's.
bool Porter::portLibrary(const Command &C, StringRef Place, StringRef Name, StringRef Prefix,
                         bool AsFile) {
  std::optional<LibraryPort> Port = hipshift::portLibrary(Name, Job.Options.Roc);
  if (!Port)
    return false;
  if (Prefix == "CUDA::")
    for (const StringRef Other : Port->Transitive)
      if (!C.hasIdentifier(Other))
        Port->add(*hipshift::portLibrary(Other, Job.Options.Roc));
  const bool IsTest = C.is("if elseif");
  if (!Port->Message.empty()) {
    if (!IsTest && Job.dropOrReport(Place, *Port)) {
      if (C.is("find_library"))
        Edits.replace(Place, HipRuntime.File.str());
      else
        Edits.removeWord(Place);
    }
    return true;
  }
  std::vector<std::string> Ported;
  for (const RocmLibrary &Library : ArrayRef(Port->Libraries).take_front(IsTest ? 1 : SIZE_MAX)) {
    Ported.push_back((AsFile ? Prefix + Library.File : llvm::Twine(Library.Target)).str());
    if (C.is("find_library"))
      runBefore(C, SearchPath);
    else if (!AsFile)
      needLibrary(C, Library, /*ToolkitWasNeeded=*/C.mentions("CUDA"));
  }
  if (Ported.empty() && C.is("find_library")) {
    runBefore(C, SearchPath);
    Ported.push_back(HipRuntime.File.str());
  }
  if (Ported.empty() && !IsTest)
    Edits.removeWord(Place);
  else
    Edits.replace(Place, Ported.empty() ? HipRuntime.Target.str()
                                        : llvm::join(Ported, AsFile ? " " : ";"));
  return true;
}

/// For a library whose \p Name has a variable in it, as in `CUDA::${name}` or
/// `CUDA::cufft${suffix}`.
void Porter::portComputedLibrary(const Command &C, StringRef Place, StringRef Name) {
  if (const StringRef Stem = Name.take_front(Name.find('$'));
      portLibrary(C, Place, Stem, "CUDA::", /*AsFile=*/false))
    return;
  const std::string Values = Context.expand(Name);
  std::set<StringRef> Names;
  for (const StringRef Each : llvm::split(Values, ';'))
    if (!isOneOf(Each, "IN ITEMS LISTS") && !Each.empty())
      Names.insert(Each);
  // An unknown value comes with the known ones if a command that is not understood names the
  // variable.
  if (Names.size() > 1)
    Names.erase("*");
  for (const StringRef Each : Names) {
    const std::optional<LibraryPort> Port = hipshift::portLibrary(Each, Job.Options.Roc);
    if (!Port)
      return Job.error(Place, "hipshift cannot tell which of the CUDA toolkit's libraries this "
                              "names; write ROCm's targets in its place");
    if (!Port->Message.empty())
      Job.dropOrReport(Place, *Port);
    std::string Targets;
    for (const RocmLibrary &Library : Port->Libraries) {
      needLibrary(C, Library);
      Targets += " " + Library.Target.str();
    }
    runBefore(C, fmt::format("set(rocm_{}{})\n", Each, Targets));
  }
  Edits.replace(Place, fmt::format("${{rocm_{}}}", Name));
}

/// The toolkit has a copy of OpenCL's loader, and CMake has a module that finds any.
void Porter::portOpenCl(const Command &C, StringRef Place) {
  runBefore(C, SearchPath);
  runBefore(C, findLibrary({.Package = "OpenCL"}, C.is("if elseif")));
  Edits.replace(Place, "OpenCL::OpenCL");
}

/// Sets a version variable to the CUDA release that ported sources see in CUDART_VERSION.
void Porter::portVersion(const Command &C, StringRef Name) {
  if (Context.isSet(Name))
    return;
  const int64_t Major = Job.Options.Claim.majorVersion(), Minor = Job.Options.Claim.minorVersion();
  runBefore(C, fmt::format("set({} {}) # the CUDA release that the port stands in for\n", Name,
                           Name.ends_with("_MAJOR")   ? std::to_string(Major)
                           : Name.ends_with("_PATCH") ? "0"
                           : Name.ends_with("_MINOR") ? std::to_string(Minor)
                                                      : fmt::format("{}.{}", Major, Minor)));
}

/// A find module reads cuDNN's version from a header that MIOpen does not have. It gets the lines
/// of the release that ported sources see.
void Porter::portCudnnHeader(const Command &C) {
  const auto HeaderIn = [](StringRef Path) -> const Mapping * {
    const Mapping *Row = findHeader(Path.rsplit('/').second);
    return Row && Row->Library == "cuDNN" && Row->isPortable() ? Row : nullptr;
  };
  for (size_t At = 1; C.is("if elseif") && At < C.Arguments.size(); ++At)
    if (const Mapping *Row = C.at(At - 1) == "EXISTS" ? HeaderIn(C.at(At)) : nullptr)
      Edits.replace(C.at(At).take_back(Row->Cuda.size()), Row->Hip.str());
  if (!C.is("file") || !isOneOf(C.at(0), "READ STRINGS") || !HeaderIn(C.at(1)) || C.at(2).empty())
    return;
  std::string Lines;
  for (const StringRef Name : {"CUDNN_MAJOR", "CUDNN_MINOR", "CUDNN_PATCHLEVEL"})
    Lines +=
        fmt::format("{}#define {} {}{}", C.at(0) == "READ" || Lines.empty() ? "" : ";", Name,
                    findName(Name)->traits().Level.value_or(0), C.at(0) == "READ" ? "\\n" : "");
  Edits.replace(C.Text, fmt::format("set({} \"{}\")", C.Arguments[2].Text, Lines));
  if (const ArrayRef<Argument> Pattern = C.from(C.find("REGEX") + 1); !Pattern.empty())
    LinesAfter += fmt::format("list(FILTER {} INCLUDE REGEX {})\n", C.Arguments[2].Text,
                              Pattern.front().Text);
}

void Porter::portPathsAndLibraries(const Command &C) {
  const Argument *Set = writtenVariable(C);
  const bool IsFlags = Set ? Set->Value.contains("FLAGS") : C.Text.contains("_FLAGS");
  const bool Links = C.is("target_link_libraries link_libraries");
  const bool NamesFiles = C.is("find_library") || (Set && C.is("set list foreach") &&
                                                   Context.followsLinkOption(Set->Value));
  const bool ListsLibraries =
      Links || (Set && C.is("set list foreach") && !IsFlags && !Context.isPartOfName(Set->Value) &&
                ((Set->Value.contains_insensitive("LIB") && !C.is("foreach")) ||
                 Context.reachesLinkList(Set->Value)));
  for (const Word &Each : words(C.from(Set ? Set - C.Arguments.data() + 1
                                       : C.is("target_link_libraries") ? 1
                                                                       : 0))) {
    const StringRef Text = Each.Text;
    // `cuda` and `nccl` may be targets of the project's own.
    const bool IsBareLibrary =
        (ListsLibraries || NamesFiles) && Text != "toolkit" && Text == Each.In->Value &&
        (C.is("find_library") || !Context.definesTarget(Text)) &&
        !(C.is("find_library") && Text.starts_with("CUDA")) && Text != "CUDA";
    if (IsBareLibrary && portLibrary(C, Text, Text, "", /*AsFile=*/NamesFiles))
      continue;
    if (const Mapping *Header = C.is("find_path find_file") ? findHeader(Text) : nullptr;
        Header && isHipHeader(Header->Hip)) {
      runBefore(C, SearchPath);
      Edits.replace(Text, Header->Hip.str());
      NamesHeaders = true;
    }
    if (const StringRef Name = linkedName(Text);
        !Name.empty() && !C.is("if elseif install file") &&
        portLibrary(C, Text, Name, "-l",
                    /*AsFile=*/!ListsLibraries || Each.In->Value.contains(' ')))
      continue;

    const std::optional<ToolkitPath> Path =
        findToolkitPath(Text, [&](StringRef Rest) { return rootReference(Rest, Context); });
    if (Path && Path->What == ToolkitPath::Kind::Unknown) {
      Job.warn(Path->Text, whyNoPath(*Path));
    } else if (Path) {
      needRoot(C);
      Edits.replace(Path->Text, "${ROCM_PATH}" + Path->Below.str());
      NamesHeaders |= Path->What == ToolkitPath::Kind::Headers;
    }
    if (const std::string Message = whyNoTool(Text);
        !Message.empty() && (C.has("COMMAND") || C.is("find_program")))
      Job.warn(Text, Message);
  }
}

/// The host compiler needs __HIP_PLATFORM_AMD__ in every scope that gets HIP's headers.
void Porter::definePlatformMacro(const Command &C) {
  if (hasRunBefore(C, PlatformMacro) || C.has("COMMAND"))
    return;
  if (C.is("target_include_directories")) {
    const StringRef Scope = C.has("PUBLIC") ? "PUBLIC" : C.has("PRIVATE") ? "PRIVATE" : "INTERFACE";
    LinesAfter += fmt::format("target_compile_definitions({} {} __HIP_PLATFORM_AMD__)\n",
                              C.Arguments.front().Text,
                              C.has("INTERFACE") && Scope == "PRIVATE" ? "PUBLIC" : Scope);
  } else if (C.is("include_directories cuda_include_directories set list find_path add_definitions "
                  "add_compile_options")) {
    markAsRun(C, PlatformMacro);
    LinesAfter += PlatformMacro;
  }
}

} // namespace hipshift::cmake
