#include "CMake/CMakePort.h"

#include "hipshift/Mappings/Mappings.h"
#include "hipshift/Toolchain/Words.h"

namespace hipshift::cmake {
namespace {

/// A file that already supports HIP is not edited, but what would stop its build is reported.
void reportRemainingCuda(BuildJob &Job, const Syntax &File) {
  for (const Command &C : File.Commands) {
    if (C.Block != Command::TopLevel)
      continue;
    if (enables(C, "CUDA") || (findsToolkit(C) && C.has("REQUIRED")))
      Job.warn(C.spelling(),
               "this build has its own branch for HIP and is left as it is, but this command needs "
               "CUDA in every branch; move it into the branch for CUDA");
    for (const Word &Each : words(C.Arguments))
      if (StringRef Name = Each.Text; Name.consume_front("CUDA::") && !Each.Enclosing.Exists)
        if (const auto Port = portLibrary(Name, /*Roc=*/false); Port && !Port->Message.empty())
          Job.error(Each.Text, Port->Message);
  }
}

/// A copy of one of CMake's own modules for CUDA, which nothing uses after the port.
bool isCudaModule(StringRef Path) {
  return baseName(Path).starts_with_insensitive("FindCUDA.") ||
         baseName(Path).starts_with("FindCUDAToolkit.") || Path.contains("/FindCUDA/");
}

} // namespace

void port(BuildJob &Job) {
  if (isCudaModule(Job.Options.Path))
    return;
  const Project Context(Job);
  const Syntax &File = Context.own();
  if (File.ErrorAt) {
    if (Job.Edits.text().contains_insensitive("cuda") || Job.Edits.text().contains(".cu"))
      Job.warn(*File.ErrorAt, File.IsTooDeep
                                  ? fmt::format("blocks are nested over {} deep here, so the file "
                                                "is not ported; port it by hand",
                                                MaxBlockDepth)
                                  : "this cannot be read as CMake, so the file is not ported; "
                                    "correct the syntax, or port the file by hand");
    return;
  }
  if (Context.any(&Summary::UsesBuildStep))
    return;
  const auto IsHandPort = [](const Summary &Each) { return Each.BuildsForAmd && Each.UsesCuda; };
  if (Context.ownSummary().BuildsForAmd || Context.any(&Summary::ChoosesVendor) ||
      Context.any(IsHandPort))
    return reportRemainingCuda(Job, File);
  // A project that compiles HIP in another way than as a language.
  if (Context.any(&Summary::BuildsForAmd) && !Context.any(&Summary::SetsUpGpu))
    return;
  Porter(Job, Context).run();
  Job.Edits.demoteErrors([&](const char *At) {
    const auto Found =
        llvm::partition_point(File.Commands, [&](const Command &C) { return C.Lines.end() <= At; });
    return Found != File.Commands.end() && Context.isOffByDefault(*Found);
  });
}

Porter::Porter(BuildJob &Job, const Project &Context)
    : Job(Job), Edits(Job.Edits), Context(Context), File(Context.own()),
      SharedStandards(Context.standardsOf(&Summary::SharedStandardFlags)),
      NvccStandards(Context.standardsOf(&Summary::NvccStandardFlags)),
      IsRemoved(File.Commands.size()),
      HasLanguage(Context.enablesCudaByVariable() || Context.any(&Summary::EnablesLanguage)),
      HasToolkit(Context.any(&Summary::FindsPackage)),
      IsCudaProject(Context.enablesCudaByVariable() || Context.any(&Summary::UsesCuda)),
      HasFixedLanguages(Context.any(&Summary::HasLiteralProject) &&
                        !Context.any(&Summary::MayAddLanguages)) {
  if (!Context.any(&Summary::RequiresGpu) && (HasLanguage || HasToolkit))
    GpuCondition = HasLanguage ? "CMAKE_HIP_COMPILER_LOADED" : "hip_FOUND";
  for (const Command &C : File.Commands) {
    if (!FirstProject && C.is("project"))
      FirstProject = &C;
    ByTarget[C.at(0)].push_back(&C);
    if (C.is("set_source_files_properties set_property") && C.has("LANGUAGE"))
      for (const Argument &Each : C.Arguments)
        HaveLanguage.insert(Each.Value);
  }
}

void Porter::run() {
  Job.Scope = Context.topFolder().str();
  for (const Command &C : File.Commands) {
    NamesHeaders = false;
    AddsFolders |= C.is("add_subdirectory");
    portCommand(C);
    Edits.insertLinesAfter(C.Lines, std::exchange(LinesAfter, ""));
  }
  removeEmptyBlocks();
  for (const Command *C : ReadArchitectures)
    if (!IsRemoved[C->Index] && StringRef(Edits.result(C->Text)).contains(Capability))
      runBefore(*C, fmt::format("set({} {}) # the one that the sources' tests are given\n",
                                Capability, Job.Options.Claim.architecture()));
}

void Porter::portCommand(const Command &C) {
  if (isObsolete(C))
    return remove(C);
  if (C.is("set") && C.at(0).starts_with("CMAKE_INTERPROCEDURAL_OPTIMIZATION") &&
      !isOneOf(StringRef(C.at(1).upper()), "OFF FALSE NO 0") && hasCudaSources()) {
    Job.warnOfLto(C.at(0));
    return remove(C);
  }
  if (findsToolkit(C))
    return portToolkitPackage(C);
  if (findsTorch(C))
    return portTorchPackage(C);
  if (const Argument *Name = writtenVariable(C);
      Name && C.is("set") &&
      isOneOf(Name->Value, "CMAKE_CUDA_SEPARABLE_COMPILATION CUDA_SEPARABLE_COMPILATION")) {
    makeRelocatable("", C.at(1));
    return remove(C);
  }

  // Edits of single names come first, as an edit that encloses them replaces them.
  portNames(C);
  if (!C.is("message option")) {
    portPathsAndLibraries(C);
    portCudnnHeader(C);
    portTorchLibraries(C);
    portFlags(C);
    portHostFlags(C);
  }
  if (C.is("project enable_language check_language"))
    portLanguages(C);
  else if (C.is("find_package find_dependency"))
    reportOtherPackage(C);
  else if ((C.Name.starts_with("cuda_") ||
            C.is("find_cuda_helper_libs find_library_local_first")) &&
           !Context.definesCommand(C.Name))
    portFindCudaCommand(C);
  else
    portSources(C);
  if (NamesHeaders)
    definePlatformMacro(C);
  if (Edits.isEdited(C.Text) && hasNoEffect(C))
    remove(C);
}

/// Whether the command only sets what has no meaning for HIP, or is now chosen in another place.
bool Porter::isObsolete(const Command &C) const {
  const Argument *Name = writtenVariable(C);
  if (C.is("include"))
    return C.at(0) == "FindCUDA/select_compute_arch" ||
           C.at(0).ends_with("/Modules/FindCUDA/select_compute_arch.cmake");
  if (!Name || C.is("foreach"))
    return false;
  return Name->Value.starts_with("CMAKE_CUDA_USE_RESPONSE_FILE") ||
         isOneOf(Name->Value,
                 "CMAKE_CUDA_ARCHITECTURES CMAKE_CUDA_COMPILER CMAKE_CUDA_HOST_COMPILER "
                 "CMAKE_CUDA_RUNTIME_LIBRARY CMAKE_CUDA_RESOLVE_DEVICE_SYMBOLS CUDA_HOST_COMPILER "
                 "CUDA_TOOLKIT_ROOT_DIR CUDAToolkit_ROOT CUDA_NVCC_EXECUTABLE CUDA_VERBOSE_BUILD "
                 "CUDA_USE_STATIC_CUDA_RUNTIME CUDA_ATTACH_VS_BUILD_RULE_TO_CUDA_FILE "
                 "CUDA_BUILD_CUBIN CUDA_BUILD_EMULATION CUDA_HOST_COMPILATION_CPP "
                 "CUDA_64_BIT_DEVICE_CODE ENV{CUDACXX} ENV{CUDAARCHS}");
}

/// Whether the edits so far have left the command nothing to do.
bool Porter::hasNoEffect(const Command &C) const {
  const std::string Text = Edits.result(C.Text);
  const Syntax Ported = parse(Text);
  if (Ported.Commands.size() != 1)
    return false;
  const Command &Left = Ported.Commands.front();
  const auto OnlyKeywords = [&](size_t From) {
    return llvm::all_of(Left.from(From), [](const Argument &Each) {
      return Each.Value.trim().empty() ||
             isOneOf(Each.Value, "PRIVATE PUBLIC INTERFACE BEFORE SYSTEM");
    });
  };
  if (Left.is("add_compile_options add_compile_definitions add_link_options add_definitions "
              "link_libraries"))
    return OnlyKeywords(0);
  if (Left.is("target_compile_options target_compile_definitions target_link_options "
              "target_link_libraries"))
    return OnlyKeywords(1);
  if (Left.is("list string"))
    return isOneOf(Left.at(0), "APPEND PREPEND") && OnlyKeywords(2);
  if (Left.is("set_target_properties set_source_files_properties"))
    return Left.find("PROPERTIES") + 1 == Left.Arguments.size();
  if (Left.is("set_property"))
    return Left.find("PROPERTY") + 1 == Left.Arguments.size();
  const std::vector<Word> Values = words(Left.from(1));
  return Left.is("set") && Values.size() == 1 &&
         Values.front().Text == fmt::format("${{{}}}", Left.at(0));
}

void Porter::remove(const Command &C) {
  IsRemoved[C.Index] = LinesAfter.empty();
  Edits.removeLines(C.Lines);
}

/// Removes each `if` and `foreach` that the port has emptied, and each emptied last branch.
void Porter::removeEmptyBlocks() {
  for (const Command &End : File.Commands) {
    if (!End.is("endif endforeach") || !File.Commands[End.Head].is("if foreach"))
      continue;
    const ArrayRef<Command> Whole =
        ArrayRef(File.Commands).slice(End.Head, End.Index - End.Head + 1);
    const auto WasRemoved = [&](const Command &C) { return IsRemoved[C.Index]; };
    // The first of the branches that have nothing left in them.
    size_t First = Whole.size() - 1;
    for (const Command &C : llvm::reverse(Whole.drop_back())) {
      if (C.Head == End.Head)
        First = C.Index - End.Head;
      else if (!WasRemoved(C))
        break;
    }
    const ArrayRef<Command> Empty = Whole.drop_front(First).drop_back(First == 0 ? 0 : 1);
    if (llvm::none_of(Empty, WasRemoved))
      continue;
    for (const Command &C : Empty)
      IsRemoved[C.Index] = true;
    Edits.removeLines(spanning(Empty.front().Lines, Empty.back().Lines));
  }
}

bool Porter::hasRunBefore(const Command &C, StringRef Lines) const {
  const auto Places = FirstRun.find(Lines);
  if (Places == FirstRun.end())
    return false;
  for (size_t Block = C.Block;; Block = File.Commands[Block].Block) {
    if (const auto Found = Places->second.find(Block);
        Found != Places->second.end() && Found->second <= C.Index)
      return true;
    if (Block == Command::TopLevel)
      return false;
  }
}

void Porter::markAsRun(const Command &C, StringRef Lines) {
  size_t &First = FirstRun[Lines].try_emplace(C.Block, C.Index).first->second;
  First = std::min(First, C.Index);
}

void Porter::runBefore(const Command &C, StringRef Lines) {
  // Nothing can stand directly before an `elseif`.
  const Command &Place = File.Commands[C.Head];
  if (hasRunBefore(Place, Lines))
    return;
  markAsRun(Place, Lines);
  Edits.insertLinesBefore(Place.Lines, Lines);
}

} // namespace hipshift::cmake
