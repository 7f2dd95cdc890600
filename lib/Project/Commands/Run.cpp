#include "hipshift/Project/Run.h"

#include "Exec/Process.h"

#include "hipshift/Core/Paths.h"
#include "hipshift/Mappings/Gpus.h"

#include "llvm/Support/Errno.h"

#include <csignal>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hipshift {
namespace {

constexpr StringRef Redirector = "libhipshift-redirect.so";
constexpr unsigned MostDevices = 64;

Expected<std::string> emulatorFolder(StringRef Program) {
  const std::string Folder = resolve("../lib/hipshift/emulator", path::parent_path(Program));
  for (const StringRef Library : {Redirector, StringRef("libamdhip64.so.7")})
    if (!fs::exists(joinPath(Folder, Library)))
      return failure("{}: this part of the emulator is missing; install hipshift's package, or "
                     "in a checkout on Linux run 'cmake --build build --target hipshift-product'",
                     joinPath(Folder, Library));
  if (StringRef(Folder).contains(':'))
    return failure("{}: the dynamic loader cannot use a folder with ':' in its path", Folder);
  return Folder;
}

Expected<std::string> targetNamedBy(StringRef Arch) {
  Expected<std::vector<std::string>> Targets = targetsOf(Arch);
  if (!Targets)
    return Targets.takeError();
  if (Targets->size() != 1)
    return failure("--arch: a run emulates one GPU, and '{}' names {}", Arch,
                   llvm::join(*Targets, ", "));
  return StringRef(Targets->front()).split(':').first.str();
}

/// AMD's hipBLAS, as distinct from a library that only has its symbols for the linker.
bool callsRocblas(StringRef Library) {
  const auto Bytes = llvm::MemoryBuffer::getFile(Library, false, /*RequiresNullTerminator=*/false);
  return Bytes && (*Bytes)->getBuffer().contains("rocblas_create_handle");
}

/// Nothing if there is none. The emulator then uses a hipBLAS of its own.
std::string installedHipblas() {
  const std::string Named = environmentValue("ROCM_PATH");
  for (const StringRef Rocm :
       Named.empty() ? std::vector<StringRef>{"/opt/rocm", "/usr"} : std::vector<StringRef>{Named})
    for (const StringRef Folder : {"lib", "lib64", "lib/x86_64-linux-gnu"})
      for (const StringRef Name : {"libhipblas.so.3", "libhipblas.so.2"})
        if (std::string Path = joinPath(resolve(Folder, Rocm), Name); callsRocblas(Path))
          return Path;
  return "";
}

Error enterEmulator(const RunOptions &Options) {
  if (Options.Devices > MostDevices)
    return failure("--devices: there can be {} at most", MostDevices);
  std::string Target, Folder;
  if (Error Bad =
          Options.Arch.empty() ? Error::success() : targetNamedBy(Options.Arch).moveInto(Target))
    return Bad;
  if (Error Bad = emulatorFolder(Options.Program).moveInto(Folder))
    return Bad;

  // All are set or removed, so that a run inside another takes nothing over from it.
  for (const auto &[Name, Value] : std::initializer_list<std::pair<const char *, std::string>>{
           {"HIPSHIFT_RUN_ARCH", Target},
           {"HIPSHIFT_RUN_DEVICES", std::to_string(Options.Devices)},
           {"HIPSHIFT_RUN_UNCHECKED", Options.SkipsBoundsChecks ? "1" : ""},
           {"HIPSHIFT_RUN_LIBRARIES", Folder},
           {"HIPSHIFT_RUN_HIPBLAS", installedHipblas()}})
    if (Value.empty())
      unsetenv(Name);
    else
      setEnvironmentValue(Name, Value);

  const std::string Inherited = environmentValue("LD_AUDIT");
  std::string Auditors = joinPath(Folder, Redirector);
  for (const StringRef Other : llvm::split(Inherited, ':'))
    if (!Other.empty() && path::filename(Other) != Redirector)
      Auditors += ':' + Other.str();
  setEnvironmentValue("LD_AUDIT", Auditors);
  // With an auditor, glibc sizes the static thread-local storage before it has seen a program's
  // libraries. Its reserve is too small for jemalloc's, and a larger one costs each thread's stack.
  constexpr StringRef Reserve = "glibc.rtld.optional_static_tls=";
  if (const std::string Tunables = environmentValue("GLIBC_TUNABLES");
      !StringRef(Tunables).contains(Reserve))
    setEnvironmentValue("GLIBC_TUNABLES",
                        fmt::format("{}8192{}{}", Reserve, Tunables.empty() ? "" : ":", Tunables));
  return Error::success();
}

/// The signals that this process takes in turn while it waits.
sigset_t awaitedSignals() {
  sigset_t Signals;
  sigemptyset(&Signals);
  for (const int Signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM})
    sigaddset(&Signals, Signal);
  return Signals;
}

/// Returns the child's wait status. A terminal sends its signals to the child itself.
int passSignalsUntilEnd(pid_t Child) {
  const sigset_t Signals = awaitedSignals();
  int Status = 0;
  while (waitpid(Child, &Status, WNOHANG) == 0) {
    siginfo_t Received = {};
    const int Signal = sigwaitinfo(&Signals, &Received);
    if (Signal > 0 && Signal != SIGCHLD && Received.si_code <= 0)
      kill(Child, Signal);
  }
  return Status;
}

/// The error is that of starting \p Command.
llvm::ErrorOr<int> runToItsEnd(ArrayRef<std::string> Command) {
  // The child's `exec` closes the pipe. If it fails, the pipe carries the reason.
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC))
    return llvm::errnoAsErrorCode();
  restoreSignals();
  const auto OnChildsEnd = std::signal(SIGCHLD, SIG_DFL);
  const sigset_t Signals = awaitedSignals();
  sigset_t Inherited;
  pthread_sigmask(SIG_BLOCK, &Signals, &Inherited);
  const pid_t Child = fork();
  int Cause = Child < 0 ? errno : 0;
  if (Child == 0) {
    std::signal(SIGCHLD, OnChildsEnd);
    pthread_sigmask(SIG_SETMASK, &Inherited, nullptr);
    Cause = replaceProcess(Command).value();
    _exit(write(Pipe[1], &Cause, sizeof Cause) < 0);
  }
  close(Pipe[1]);
  llvm::sys::RetryAfterSignal(-1, read, Pipe[0], &Cause, sizeof Cause);
  close(Pipe[0]);
  const int Status = Child < 0 ? 0 : passSignalsUntilEnd(Child);
  if (Cause)
    return std::error_code(Cause, std::generic_category());
  return Status;
}

/// A shell stops a script only for a command that the interrupt really ended.
void endBy(int Signal) {
  const rlimit NoCore = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  std::signal(Signal, SIG_DFL);
  sigset_t Signals;
  sigemptyset(&Signals);
  sigaddset(&Signals, Signal);
  pthread_sigmask(SIG_UNBLOCK, &Signals, nullptr);
  raise(Signal);
}

/// Each process that the emulator failed has added a line with its status.
int firstRecordedStatus(StringRef File) {
  const auto Lines = llvm::MemoryBuffer::getFileAsStream(File);
  int Status = 0;
  if (Lines)
    (*Lines)->getBuffer().consumeInteger(10, Status);
  return Status;
}

} // namespace

Error runEmulated(const RunOptions &Options, int &Status) {
  if (Error Bad = enterEmulator(Options))
    return Bad;
  std::unique_ptr<ScratchFile> Failures;
  if (Error Bad = ScratchFile::create().moveInto(Failures))
    return Bad;
  setEnvironmentValue("HIPSHIFT_RUN_STATUS", resolve(Failures->path()));

  const llvm::ErrorOr<int> End = runToItsEnd(Options.Command);
  const int Recorded = firstRecordedStatus(Failures->path());
  Failures.reset();
  constexpr int CannotRun = 126, NotFound = 127, SignalBase = 128;
  if (!End) {
    Status = End.getError() == std::errc::no_such_file_or_directory ? NotFound : CannotRun;
    return failure("{}: cannot run: {}", Options.Command.front(), End.getError().message());
  }
  if (WIFSIGNALED(*End))
    endBy(WTERMSIG(*End));
  Status = WIFSIGNALED(*End) ? SignalBase + WTERMSIG(*End) : WEXITSTATUS(*End);
  if (Status || !Recorded)
    return Error::success();
  Status = Recorded;
  return failure("{} succeeded, but the emulator reported a failure in it or in a program that it "
                 "ran",
                 Options.Command.front());
}

} // namespace hipshift
