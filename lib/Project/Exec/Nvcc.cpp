#include "Exec/Nvcc.h"

#include "Build/MirrorPaths.h"
#include "Exec/JobRunner.h"
#include "Exec/Process.h"
#include "Exec/StandInPrograms.h"
#include "Exec/ToolkitFiles.h"

#include "hipshift/Toolchain/NvccCommand.h"
#include "hipshift/Toolchain/NvccOptions.h"

namespace hipshift {
namespace {

using Question = NvccCommand::Question;

/// NVIDIA's, up to the one that ported sources see.
std::string architectures(const ClaimedCuda &Cuda, StringRef Prefix, StringRef Separator) {
  WordList Names;
  for (const int Each : {50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90, 100, 120})
    if (Each < Cuda.architecture())
      Names.push_back(fmt::format("{}{}", Prefix, Each));
  Names.push_back(fmt::format("{}{}", Prefix, Cuda.architecture()));
  return llvm::join(Names, Separator);
}

std::string helpText(const ClaimedCuda &Cuda) {
  std::string Text = fmt::format(
      "Usage  : nvcc [options] <inputfile>\n\n"
      "This is hipshift's stand-in for nvcc. It ports each source to HIP, and compiles it for the\n"
      "AMD GPUs that its toolkit was made for, whichever architecture a command names. Sources "
      "see\n"
      "the last of these:\n\n'{}',\n'{}'\n\nIt knows these options:\n\n",
      architectures(Cuda, "compute_", "','"), architectures(Cuda, "sm_", "','"));
  for (const NvccOption &Row : nvccOptions())
    Text += Row.ShortName.empty() ? fmt::format("--{}\n", Row.LongName)
                                  : fmt::format("--{:<48}(-{})\n", Row.LongName, Row.ShortName);
  return Text;
}

std::string answerTo(Question Asked, const StandInToolkit &Kit) {
  const ClaimedCuda Cuda = Kit.claim();
  if (Asked == Question::Help)
    return helpText(Cuda);
  if (Asked != Question::Version)
    return architectures(Cuda, Asked == Question::RealArchitectures ? "sm_" : "compute_", "\n") +
           "\n";
  // Builds know nvcc by the first line, and take its version from the fourth or from the last.
  return fmt::format("nvcc: NVIDIA (R) Cuda compiler driver\n"
                     "This is hipshift, which stands in for that driver\n"
                     "It builds for {3}\n"
                     "Cuda compilation tools, release {0}.{1}, V{2}\n"
                     "Build cuda_{0}.{1}.r{0}.{1}/hipshift\n",
                     Cuda.majorVersion(), Cuda.minorVersion(), Cuda.release(),
                     llvm::join(Kit.Shared.Flags.Arch, ", "));
}

std::string libraryFolders(const StandInToolkit &Kit) {
  return fmt::format(R"("-L{}" "-L{}")", Kit.path("lib64/stubs"), Kit.path("lib64"));
}

/// The start of nvcc's verbose output, from which CMake learns the toolkit's folders.
std::string profileText(const StandInToolkit &Kit) {
  return fmt::format("#$ _HERE_={0}/bin\n"
                     "#$ TOP={0}\n"
                     "#$ NVVMIR_LIBRARY_DIR={0}/nvvm/libdevice\n"
                     "#$ PATH={0}/bin:{1}\n"
                     "#$ INCLUDES=\"-I{0}/include\"\n"
                     "#$ LIBRARIES={2}\n"
                     "#$ ARCHITECTURE=-arch compute_{3}\n",
                     Kit.Folder, environmentValue("PATH"), libraryFolders(Kit),
                     Kit.claim().architecture());
}

/// The C++ compiler that goes with \p Named, which may be a C compiler, a folder, or empty.
Expected<std::string> hostCompilerFor(const std::string &Named) {
  if (Named.empty() || fs::is_directory(Named)) {
    for (const StringRef Name : {"g++", "c++", "clang++"})
      if (const auto Found = llvm::expectedToOptional(realCompiler(joinPath(Named, Name))))
        return *Found;
    return failure("nvcc needs a compiler for the host, and there is no g++ {}; install one, or "
                   "name it with -ccbin",
                   Named.empty() ? "on the PATH" : "in " + Named);
  }
  Expected<std::string> Real = realCompiler(Named);
  if (!Real || path::filename(*Real).contains("++"))
    return Real;
  static constexpr std::pair<StringRef, StringRef> Drivers[] = {
      {"mpicc", "mpicxx"}, {"gcc", "g++"}, {"clang", "clang++"}, {"cc", "c++"}};
  for (const auto &[C, Cxx] : Drivers)
    if (const size_t At = Real->rfind(C);
        At != std::string::npos && Real->find('/', At) == std::string::npos)
      if (std::string Twin = std::string(*Real).replace(At, C.size(), Cxx); fs::can_execute(Twin))
        return Twin;
  return Real;
}

/// The HIP compiler takes the place of MPI's wrapper, so it needs the flags that the wrapper adds.
Error addMpiFlags(StringRef Wrapper, JobRunner &Runner) {
  Expected<std::string> Shown = Runner.outputOf({Wrapper.str(), "-show"});
  if (!Shown)
    return Shown.takeError();
  CompilerJob Wrapped;
  addHostArguments(splitCommand(*Shown), Wrapped);
  for (CompilerJob::PreprocessorOption &Each : Wrapped.Preprocessor)
    Runner.job().Preprocessor.push_back({Each.Name == "-I" ? "-isystem" : Each.Name, Each.Value});
  return Error::success();
}

Error build(const StandInToolkit &Kit, const NvccCommand &Command, const StandInConsole &Console) {
  WordList Notes = Command.Notes;
  std::string Host;
  // Projects name an old GCC because their nvcc refused newer ones, which is no reason here.
  if (Error Missing = hostCompilerFor(Command.HostCompiler.empty() ? environmentValue("NVCC_CCBIN")
                                                                   : Command.HostCompiler)
                          .moveInto(Host)) {
    const std::string Cause = toString(std::move(Missing));
    if (Error Bad = hostCompilerFor("").moveInto(Host))
      return Bad;
    Notes.push_back(
        fmt::format("{}; {} is used in its place", StringRef(Cause).split(';').first, Host));
  }
  JobRunner Runner(Kit, Command.Job, Host, Console);
  Runner.IsDryRun = Command.IsDryRun;
  Runner.LinksRuntime = Command.Runtime != "none";
  Runner.ShowsSteps = Command.IsVerbose || Command.IsDryRun;
  if (Runner.ShowsSteps) {
    Runner.ShownLinker = llvm::expectedToOptional(standInFor(Kit, Host)).value_or(Host);
    Runner.ShownLibraries =
        libraryFolders(Kit) + (!Runner.LinksRuntime          ? ""
                               : Command.Runtime == "shared" ? " -lcudadevrt -lcudart"
                                                             : " -lcudadevrt -lcudart_static");
  }
  // Programs count on the libraries that come with CUDA's static runtime.
  if (Command.Runtime == "static" && !llvm::is_contained(Command.Job.Link, "-r"))
    llvm::append_range(Runner.job().Link, WordList{"-lrt", "-lpthread", "-ldl"});
  if (Command.Job.Goal != CompilerJob::Phase::Dependencies)
    Runner.note(std::move(Notes));
  if (path::filename(Host).starts_with("mpi") &&
      llvm::any_of(Command.Job.Sources, std::mem_fn(&CompilerJob::Source::isCuda)))
    if (Error Bad = addMpiFlags(Host, Runner))
      return Bad;
  if (Error Bad = Runner.scan().takeError())
    return Bad;
  return Runner.run();
}

} // namespace

Error runNvcc(const StandInToolkit &Kit, ArrayRef<std::string> Arguments,
              const StandInConsole &Console) {
  NvccCommand Command = parseNvccCommand(Arguments, environmentValue("NVCC_PREPEND_FLAGS"),
                                         environmentValue("NVCC_APPEND_FLAGS"));
  if (Command.IsVerbose || Command.IsDryRun)
    Console.Err << profileText(Kit);
  if (!Command.Fault.empty()) {
    Console.Err << "nvcc fatal   : " << Command.Fault << '\n';
    return llvm::make_error<StepFailure>(1);
  }
  if (Command.Asks != Question::None) {
    Console.Out << answerTo(Command.Asks, Kit);
    return Error::success();
  }

  std::erase_if(Command.Job.Preprocessor, [](const CompilerJob::PreprocessorOption &Each) {
    return Each.Value.ends_with(RealNvccStopper);
  });
  if (Command.BuiltProgram.empty())
    if (Error Bad = build(Kit, Command, Console))
      return Bad;
  if (!Command.Runs || Command.IsDryRun || Command.Job.Goal != CompilerJob::Phase::Link)
    return Error::success();
  WordList Program = {absolutePath(Command.BuiltProgram.empty() ? Command.Job.outputFor("")
                                                                : Command.BuiltProgram)};
  llvm::append_range(Program, Command.RunArguments);
  return failure("{}: cannot run: {}", Program.front(), replaceProcess(Program).message());
}

} // namespace hipshift
