#include "Build/StepWriter.h"

#include "Build/Depfile.h"
#include "Build/MirrorFolder.h"
#include "Build/MirrorPaths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Process.h"

namespace hipshift {
namespace {

llvm::sys::TimePoint<> modificationTime(StringRef Path) {
  fs::file_status Status;
  return fs::status(Path, Status) ? llvm::sys::TimePoint<>() : Status.getLastModificationTime();
}

/// Gives \p Path the time of the newest of \p Others.
Error backdate(StringRef Path, ArrayRef<std::string> Others) {
  llvm::sys::TimePoint<> Time;
  for (const std::string &Other : Others)
    Time = std::max(Time, modificationTime(Other));
  int Descriptor = -1;
  std::error_code Code = fs::openFileForWrite(Path, Descriptor, fs::CD_OpenExisting);
  if (!Code) {
    Code = fs::setLastAccessAndModificationTime(Descriptor, Time);
    std::ignore = llvm::sys::Process::SafelyCloseFileDescriptor(Descriptor);
  }
  return Code ? failure("{}: cannot set its time: {}", displayPath(Path), Code.message())
              : Error::success();
}

} // namespace

StepWriter::StepWriter(const BuildStepOptions &Step)
    : Output(Step.OutputFile.empty() ? "" : resolve(Step.OutputFile)),
      Folder(resolve(Step.Mirror.empty() ? joinPath(path::parent_path(Output), "hipshift-mirror")
                                         : Step.Mirror)),
      Step(Step), GivenStamp(Step.Stamp.empty() ? "" : resolve(Step.Stamp)) {
  Update = {Folder, stampInMirror(Folder, GivenStamp, Output), {}, Output.empty()};
  Record.Mirror = Folder;
  Record.Output = Output;
}

bool StepWriter::ownsOutput() const {
  // Only hipshift's CMake package puts a stamp into the mirror, and it names the outputs itself.
  return GivenStamp == Update.Stamp || fs::exists(recordBeside(Update.Stamp));
}

void StepWriter::observeInputs() {
  const auto Observe = [&](const Query &Question) -> std::string & {
    return Record.Observations[Question] = Record.fingerprint(Question);
  };
  for (const std::string &Path : Read.Folders)
    Observe({Query::Kind::Folder, Path});
  for (const std::string &Path : Read.Files) {
    std::string &Answer = Observe({Query::Kind::File, Path});
    if (const auto Time = modificationTime(Path);
        Time > Started && Time <= std::chrono::system_clock::now())
      Answer = "changed while the step ran";
  }
}

/// A file has one copy, at its real path, so that `#pragma once` holds. Each other path by which
/// the compiler may look for it gets a header that includes that copy.
void StepWriter::addForwardingHeaders(ArrayRef<std::string> Paths) {
  for (const std::string &Path : Paths)
    if (const std::string Real = mirrored(resolve(Path), Folder), Alias = mirrored(Path, Folder);
        Alias != Real && Update.Texts.contains(Real))
      Update.Texts[Alias] =
          fmt::format("#include \"{}\"\n", relativeTo(Real, path::parent_path(Alias)));
}

/// The stamp goes first and comes back last, so a step that is killed runs again.
Error StepWriter::write() {
  observeInputs();
  std::vector<std::string> Prerequisites = Read.existingFiles();
  addForwardingHeaders(Prerequisites);
  if (GivenStamp != Update.Stamp)
    addFolders(Prerequisites);
  // The depfile's one file in the mirror, whose absence makes the step run. It gets the time of
  // the newest input. Ninja 1.11 takes that for the time of a step that left an output untouched,
  // and would otherwise run the step again after it has found a new input.
  const std::string RecordFile = recordBeside(Update.Stamp);
  const std::string &Sentinel = GivenStamp == Update.Stamp ? RecordFile : Update.Stamp;

  // Steps that run in parallel share copies, and none may write one that is up to date.
  std::unique_ptr<FolderLock> Lock;
  if (Error Bad = FolderLock::take(Folder).moveInto(Lock))
    return Bad;
  const StepRecord Old = StepRecord::read(RecordFile).value_or(StepRecord());
  if (Error Bad = removeFile(Update.Stamp))
    return Bad;
  if (Error Bad = Update.apply(Old, Record))
    return Bad;
  if (Error Bad = Step.Depfile.empty() ? Error::success() : writeRule(Prerequisites, Sentinel))
    return Bad;
  if (Error Bad = mustWriteOutput(Old) ? writeFile(Output, OutputText) : Error::success())
    return Bad;
  if (Error Bad = writeFile(RecordFile, Record.encode()))
    return Bad;
  if (Error Bad = GivenStamp == Update.Stamp ? Error::success() : writeFile(Update.Stamp, ""))
    return Bad;
  if (Error Bad = backdate(Sentinel, Prerequisites))
    return Bad;
  return GivenStamp.empty() ? Error::success() : writeFile(GivenStamp, "");
}

/// The build tool does not know who writes the copies, so the output's time must show their
/// change.
bool StepWriter::mustWriteOutput(const StepRecord &Old) const {
  const auto IsNewer = [Time = modificationTime(Output)](StringRef Copy) {
    return modificationTime(Copy) > Time;
  };
  return !Output.empty() && (GivenStamp.empty() || Old.CopiesDigest != Record.CopiesDigest ||
                             !hasContent(Output, OutputText) ||
                             llvm::any_of(llvm::make_first_range(Update.Texts), IsNewer));
}

/// For builds with no rescan. A new header changes its folder's time, but so does a build inside
/// that folder.
void StepWriter::addFolders(std::vector<std::string> &Prerequisites) const {
  for (const std::string &Path : ListedFolders)
    if (std::string Real = resolve(Path); findAbove(Real, "CMakeCache.txt").empty())
      Prerequisites.push_back(std::move(Real));
}

Error StepWriter::writeRule(std::vector<std::string> Prerequisites, StringRef Sentinel) const {
  Prerequisites.emplace_back(Sentinel);
  return writeDepfile(Step.Depfile, Step.Stamp.empty() ? Step.OutputFile : Step.Stamp,
                      Prerequisites,
                      Step.DepfileIsForNinja ? DepfileFormat::Ninja : DepfileFormat::Make);
}

} // namespace hipshift
