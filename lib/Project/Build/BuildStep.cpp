#include "Build/BuildStep.h"

#include "Build/Depfile.h"
#include "Build/Mirror.h"
#include "Build/MirrorFolder.h"
#include "Build/MirrorPaths.h"
#include "Build/MirrorUpdate.h"
#include "Build/StepInputs.h"
#include "Build/StepOutputs.h"
#include "Results/FindingFilter.h"
#include "Results/Summary.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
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

/// In the place of a public header that cannot be ported, which only its includers need.
std::string errorDirective(StringRef Message) {
  std::string Text = "#error \"";
  for (const char C : Message)
    Text += StringRef("\"\\\r\n").contains(C) ? '?' : C;
  return Text + "\"\n";
}

class BuildStep {
public:
  BuildStep(const SharedOptions &Shared, const BuildStepOptions &Step, Inputs &Input,
            Analyser &Analysis)
      : Shared(Shared), Step(Step), Input(Input), Analysis(Analysis),
        Output(Step.OutputFile.empty() ? "" : resolve(Step.OutputFile)),
        GivenStamp(Step.Stamp.empty() ? "" : resolve(Step.Stamp)), Folder(mirrorOf(Step)),
        Ported(Input, Analysis, Folder),
        Update{Folder, stampInMirror(Folder, GivenStamp, Output), {}, Output.empty()},
        Record{Folder, Output.empty() ? "" : Input.Files.front().Path, Output} {}

  Error run(Outcome &Result) {
    Analysis.loader().finder().recordLookups();
    if (!Step.Declared.empty())
      if (Error Bad = readPathList(Step.Declared).moveInto(Update.Declared))
        return Bad;
    if (Error Bad = Step.IsSelfContained ? portAlone(Result) : portIntoMirror(Result))
      return Bad;
    Analysis.noteUnreadHeaders(Input.Files, Result.Notes);
    if (Error Bad = approveStepOutputs(Shared, Step, Input, Folder, OutputText, Result))
      return Bad;
    summarise(Shared, Input, Result);
    return Result.HasBlockingFindings || !Result.Failures.empty() ? Error::success() : write();
  }

private:
  Error portAlone(Outcome &Result) {
    Analysis.analyseAll(Input.Files);
    InputFile &File = Input.Files.front();
    Result.Suppressed += Analysis.filterFindings(File);
    if (!File.Failure.empty())
      return Error::success();
    std::unique_ptr<llvm::MemoryBuffer> Bytes;
    if (Error Bad = portedBytes(File).moveInto(Bytes))
      return Bad;
    OutputText = Bytes->getBuffer();
    return Error::success();
  }

  Error portIntoMirror(Outcome &Result) {
    if (Error Bad = Output.empty() ? addHeaders() : addSource())
      return Bad;
    if (Error Bad = Ported.analyseRest())
      return Bad;
    for (auto &[Original, File] : Ported.Copies) {
      const std::vector<Finding> Errors = sortOutFindings(File, Result);
      if (Original == Record.Source) {
        Mirror::Copy Compiled = File;
        Compiled.Path = Output;
        Compiled.IsNamed = true;
        OutputText = Ported.render(Compiled, Errors);
      }
      // A header may include the source. Its copy is shared, so it must not name this step's
      // output.
      if (Original != Record.Source || Ported.isIncluded(Original))
        Update.Texts[File.Path] = Output.empty() && !File.From->Failure.empty()
                                      ? errorDirective(std::exchange(File.From->Failure, ""))
                                      : Ported.render(File, Errors);
    }
    Update.Texts.merge(Ported.supportHeaders());
    return Error::success();
  }

  Error addSource() {
    Analysis.analyseAll(Input.Files);
    return Ported.add(Record.Source, /*IsUnconditional=*/true).takeError();
  }

  Error addHeaders() {
    if (Error Bad = listFolders())
      return Bad;
    std::set<std::string> Headers;
    for (const std::string &Path : Listed.Headers)
      Headers.insert(resolve(Path));
    // Ninja runs a command again for as long as one of its outputs is missing.
    for (const std::string &Copy : Update.Declared.value_or(std::set<std::string>()))
      if (std::string Path = originalOf(Copy); Path != Copy && fs::is_regular_file(Path))
        Listed.Headers.push_back(*Headers.insert(std::move(Path)).first);
    for (const std::string &Path : Headers) {
      if (Error Bad = Input.Settings->forFolder(path::parent_path(Path)).takeError())
        return Bad;
      if (Error Bad = Ported.add(Path, /*IsUnconditional=*/false).takeError())
        Update.Texts[mirrored(Path, Folder)] = errorDirective(toString(std::move(Bad)));
    }
    return Error::success();
  }

  /// The settings in and above the folders may name more suffixes, and then they are listed again.
  Error listFolders() {
    for (size_t Known = SIZE_MAX; Known != Record.Suffixes.size();) {
      Known = Record.Suffixes.size();
      Listed = {};
      std::vector<std::string> WithSettings;
      for (const std::string &Given : Shared.Paths) {
        const std::string Root = absolutePath(Given);
        const HeaderListing Listing = listHeaders(Root, Record.Suffixes);
        Record.Observations[{Query::Kind::Headers, Root}] = fingerprintOf(Listing);
        llvm::append_range(Listed.Headers, Listing.Headers);
        llvm::append_range(Listed.Folders, Listing.Folders);
        WithSettings.push_back(Root);
        for (const std::string &File : Listing.SettingsFiles)
          WithSettings.emplace_back(path::parent_path(File));
      }
      for (const std::string &Path : WithSettings)
        if (Error Bad = addSuffixesOf(resolve(Path)))
          return Bad;
    }
    return Error::success();
  }

  Error addSuffixesOf(StringRef Path) {
    Expected<const FolderSetup *> Around = Input.Settings->forFolder(Path);
    if (!Around)
      return Around.takeError();
    Read.addSettingsSearch(Path);
    if (const SettingsFile *File = (*Around)->File)
      for (const std::string &Suffix : File->Suffixes)
        if (!llvm::is_contained(Record.Suffixes, Suffix))
          Record.Suffixes.push_back(Suffix);
    return Error::success();
  }

  /// Keeps the findings to report now, and returns those that become an `#error`. Only the compiler
  /// knows which branches this build takes, so an error inside one is left to it.
  std::vector<Finding> sortOutFindings(const Mirror::Copy &File, Outcome &Result) {
    InputFile &From = *File.From;
    Result.Suppressed += Analysis.filterFindings(From);
    std::vector<Finding> Errors;
    for (Diagnostic &D : std::exchange(From.Diagnostics, {})) {
      const bool Fails = failsRun(Shared, *From.Folder, D);
      if (Fails)
        Errors.push_back(D.What);
      const Token *At = llvm::partition_point(
          File.Source->tokens(), [&](const Token &T) { return T.End <= D.What.Offset; });
      const bool IsAlwaysCompiled =
          File.IsUnconditional &&
          (At == File.Source->tokens().end() || File.Source->isUnconditional(At->Branch));
      if (Fails ? IsAlwaysCompiled : !Output.empty())
        From.Diagnostics.push_back(std::move(D));
    }
    return Errors;
  }

  void observeInputs() {
    // Their absence must not be recorded, as this step is about to make them.
    for (const StringRef Path : {StringRef(Folder), path::parent_path(Output)})
      std::ignore = fs::create_directories(Path, true, fs::all_all);
    for (const std::string &Path : Listed.Headers)
      Read.addFile(Path);
    Read.addAnalysed(Shared, Input, Analysis.loader().finder());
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
  void addForwardingHeaders(ArrayRef<std::string> Paths) {
    for (const std::string &Path : Paths)
      if (const std::string Real = mirrored(resolve(Path), Folder), Alias = mirrored(Path, Folder);
          Alias != Real && Update.Texts.contains(Real))
        Update.Texts[Alias] =
            fmt::format("#include \"{}\"\n", relativeTo(Real, path::parent_path(Alias)));
  }

  /// The stamp goes first and comes back last, so a step that is killed runs again.
  Error write() {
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
  bool mustWriteOutput(const StepRecord &Old) const {
    const auto IsNewer = [Time = modificationTime(Output)](StringRef Copy) {
      return modificationTime(Copy) > Time;
    };
    return !Output.empty() && (GivenStamp.empty() || Old.CopiesDigest != Record.CopiesDigest ||
                               !hasContent(Output, OutputText) ||
                               llvm::any_of(llvm::make_first_range(Update.Texts), IsNewer));
  }

  /// For builds with no rescan. A new header changes its folder's time, but so does a build inside
  /// that folder.
  void addFolders(std::vector<std::string> &Prerequisites) const {
    for (const std::string &Path : Listed.Folders)
      if (std::string Real = resolve(Path); findAbove(Real, "CMakeCache.txt").empty())
        Prerequisites.push_back(std::move(Real));
  }

  Error writeRule(std::vector<std::string> Prerequisites, StringRef Sentinel) const {
    Prerequisites.emplace_back(Sentinel);
    return writeDepfile(Step.Depfile, Step.Stamp.empty() ? Step.OutputFile : Step.Stamp,
                        Prerequisites,
                        Step.DepfileIsForNinja ? DepfileFormat::Ninja : DepfileFormat::Make);
  }

  const SharedOptions &Shared;
  const BuildStepOptions &Step;
  Inputs &Input;
  Analyser &Analysis;
  const llvm::sys::TimePoint<> Started = std::chrono::system_clock::now();
  std::string Output, GivenStamp, Folder;
  Mirror Ported;
  MirrorUpdate Update;
  StepRecord Record;
  StepInputs Read;
  HeaderListing Listed;
  std::string OutputText;
};

} // namespace

std::string mirrorOf(const BuildStepOptions &Step) {
  return resolve(Step.Mirror.empty()
                     ? joinPath(path::parent_path(resolve(Step.OutputFile)), "hipshift-mirror")
                     : Step.Mirror);
}

Error runBuildStep(const SharedOptions &Shared, const BuildStepOptions &Step, Inputs &Input,
                   Analyser &Analysis, Outcome &Result) {
  return BuildStep(Shared, Step, Input, Analysis).run(Result);
}

} // namespace hipshift
