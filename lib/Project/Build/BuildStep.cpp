#include "Build/BuildStep.h"

#include "Build/Depfile.h"
#include "Build/Mirror.h"
#include "Build/MirrorPaths.h"
#include "Results/FindingFilter.h"
#include "Results/Summary.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// Included by the copies that the build tool does not know of, and written when one of them is.
constexpr StringRef ChangeMark = "changed.h";

llvm::sys::TimePoint<> timeOf(StringRef Path) {
  fs::file_status Status;
  return fs::status(Path, Status) ? llvm::sys::TimePoint<>() : Status.getLastModificationTime();
}

bool holds(StringRef Path, StringRef Text) {
  const auto Bytes = llvm::expectedToOptional(readFile(Path));
  return Bytes && (*Bytes)->getBuffer() == Text;
}

class BuildStep {
public:
  BuildStep(const SharedOptions &Shared, const BuildStepOptions &Step, Inputs &Input,
            Analyser &Analysis)
      : Shared(Shared), Step(Step), Input(Input), Analysis(Analysis),
        Output(Step.OutputFile.empty() ? "" : resolve(Step.OutputFile)),
        Folder(Step.Mirror.empty() ? joinPath(path::parent_path(Output), "hipshift-mirror")
                                   : resolve(Step.Mirror)),
        Ported(Input, Analysis, Folder) {}

  Error run(Outcome &Result) {
    if (Error Bad = Output.empty() ? addHeaders() : addSource())
      return Bad;
    if (Error Bad = Ported.analyseRest())
      return Bad;
    if (Ported.Copies.contains(Output))
      return failure("{}: the output would overwrite an input", Step.OutputFile);
    for (Mirror::Copy &File : llvm::make_second_range(Ported.Copies))
      render(File, Result);
    summarise(Shared, Input, Result);
    return Result.HasBlockingFindings || !Result.Failures.empty() ? Error::success()
                                                                  : write(Result);
  }

private:
  Error addSource() {
    Analysis.analyseAll(Input.Files);
    return Ported.add(Input.Files.front().Path, /*IsCertain=*/true, Output).takeError();
  }

  Error addHeaders() {
    // A new header changes its folder's time, but so does a build inside that folder.
    for (const InputFile &File : Input.Files)
      if (File.What == InputFile::Kind::Folder && findAbove(File.Path, "CMakeCache.txt").empty())
        Read.push_back(File.Path);
    std::erase_if(Input.Files, [&](const InputFile &File) {
      const Language Lang = Input.Settings->forFile(File.Path, *File.Folder).Rewriting.Lang;
      return !fs::is_regular_file(File.Path) ||
             !Input.Settings->isSource(File.Path, *File.Folder) ||
             (Lang != Language::Header && Lang != Language::CudaHeader);
    });
    Analysis.analyseAll(Input.Files);
    // What cannot be read is missed only by those who include it.
    std::erase_if(Input.Files, [](const InputFile &File) { return !File.Failure.empty(); });
    for (const InputFile &File : Input.Files) {
      if (Error Bad = Ported.add(resolve(File.Path), /*IsCertain=*/false).takeError())
        return Bad;
      if (const std::string Link = mirrored(File.Path, Folder); File.What == InputFile::Kind::Link)
        Texts[Link] =
            fmt::format("#include \"{}\"\n",
                        relativeTo(mirrored(resolve(File.Path), Folder), path::parent_path(Link)));
    }
    return Error::success();
  }

  /// Only the compiler knows which branches this build takes, so what is in one is left to it.
  void render(Mirror::Copy &File, Outcome &Result) {
    InputFile &From = *File.From;
    Result.Suppressed += Analysis.filterFindings(From);
    std::vector<Finding> Stops;
    for (Diagnostic &D : std::exchange(From.Diagnostics, {})) {
      const bool Blocks = failsRun(Shared, *From.Folder, D);
      if (Blocks)
        Stops.push_back(D.What);
      const Token *At = llvm::partition_point(
          File.Source->tokens(), [&](const Token &T) { return T.End <= D.What.Offset; });
      const bool IsCertain = File.IsCertain && (At == File.Source->tokens().end() ||
                                                File.Source->isUnconditional(At->Branch));
      if (Blocks ? IsCertain : !Output.empty())
        From.Diagnostics.push_back(std::move(D));
    }
    Texts[File.Path] = Ported.render(File, Stops);
  }

  Error write(Outcome &Result) {
    Texts.merge(Ported.supportHeaders());
    const std::string Source = Output.empty() ? "" : std::move(Texts.extract(Output).mapped());
    // Steps that run side by side share headers, and none may write one that is up to date.
    std::unique_ptr<FolderLock> Lock;
    if (Error Bad = FolderLock::take(Folder).moveInto(Lock))
      return Bad;
    if (Error Bad = writeHeaders(Result))
      return Bad;
    // Ninja does not know who writes the headers, so the source's time must tell it.
    if (!Output.empty() && (Step.Stamp.empty() || !holds(Output, Source) ||
                            llvm::any_of(llvm::make_first_range(Texts), [&](StringRef Header) {
                              return timeOf(Header) > timeOf(Output);
                            })))
      if (Error Bad = writeFile(Output, Source))
        return Bad;
    llvm::append_range(Read, llvm::make_first_range(Ported.Copies));
    if (!Step.Depfile.empty())
      if (Error Bad = writeFile(resolve(Step.Depfile),
                                depfileText(Step.Stamp.empty() ? Step.OutputFile : Step.Stamp, Read,
                                            Shared, *Input.Settings)))
        return Bad;
    return Step.Stamp.empty() ? Error::success() : writeFile(resolve(Step.Stamp), "");
  }

  Error writeHeaders(Outcome &Result) {
    std::unique_ptr<llvm::MemoryBuffer> List;
    if (!Step.Declared.empty())
      if (Error Bad = readFile(Step.Declared).moveInto(List))
        return Bad;
    std::set<std::string> Declared;
    for (const StringRef Line : llvm::split(List ? List->getBuffer() : "", '\n'))
      Declared.insert(resolve(Line.rtrim('\r')));

    const std::string Mark = joinPath(Folder, ChangeMark);
    bool NeedsMark = List && !fs::exists(Mark);
    for (auto &[Path, Text] : Texts) {
      const bool IsUnknown = List && !Declared.contains(Path);
      if (IsUnknown)
        Text += fmt::format("\n#include \"{}\"\n", relativeTo(Mark, path::parent_path(Path)));
      if (holds(Path, Text))
        continue;
      NeedsMark |= IsUnknown && fs::exists(Path);
      if (Error Bad = writeFile(Path, Text))
        return Bad;
      ++Result.Written;
    }
    return NeedsMark ? writeFile(Mark, "") : Error::success();
  }

  const SharedOptions &Shared;
  const BuildStepOptions &Step;
  Inputs &Input;
  Analyser &Analysis;
  std::string Output, Folder;
  Mirror Ported;
  std::map<std::string, std::string> Texts; ///< by their places in the mirror
  std::vector<std::string> Read;
};

} // namespace

Error runBuildStep(const SharedOptions &Shared, const BuildStepOptions &Step, Inputs &Input,
                   Analyser &Analysis, Outcome &Result) {
  const auto IsFolder = [](StringRef Path) { return fs::is_directory(Path); };
  if (Step.OutputFile.empty()
          ? !llvm::all_of(Shared.Paths, IsFolder) || Step.Mirror.empty() || Step.Stamp.empty()
          : Shared.Paths.size() > 1 || IsFolder(Shared.Paths.front()))
    return failure(
        "{}: build takes one source with -o FILE, or folders with --mirror DIR and --stamp FILE",
        llvm::join(Shared.Paths, ", "));
  return BuildStep(Shared, Step, Input, Analysis).run(Result);
}

} // namespace hipshift
