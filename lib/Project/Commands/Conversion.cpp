#include "hipshift/Project/Conversion.h"

#include "Inputs/Discovery.h"
#include "Output/OutputGuard.h"
#include "Results/PortStatistics.h"
#include "Workers/Analysis.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ThreadPool.h"

#include <chrono>

namespace hipshift {
namespace {

void convert(Conversion &Result, InputFile &File, Analyser &Analysis) {
  const auto Start = std::chrono::steady_clock::now();
  File.DisplayPath = Result.Path;
  Analysis.analyse(File, Result.Original);
  if (!File.Failure.empty()) {
    Result = {.Path = Result.Path, .Failure = std::move(File.Failure)};
    return;
  }
  Result.Ported = applyEdits(Result.Original, File.Change.Edits);
  Analysis.filterFindings(File);
  Result.Diagnostics = std::move(File.Diagnostics);
  Result.Counts = computeStatistics(SourceFile(Result.Original, File.Folder->Rows),
                                    File.Change.Edits, Result.Diagnostics);
  Result.Counts.Seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - Start).count();
}

/// The path as InputFile::Path spells it.
std::string inputPath(StringRef Given) {
  return joinPath(resolve(path::parent_path(Given)), path::filename(Given));
}

Error approve(const ConversionOutputs &Outputs, OutputGuard &Guard, Conversions &Result) {
  for (const std::string &Path : Outputs.ArgumentFiles)
    Guard.protect(Path, "a file of this run's arguments");
  for (Conversion &File : Result.Files)
    if (File.Failure.empty())
      if (Error Bad = Guard.approve(
              "the port", Outputs.PortOf(File.Path),
              {OutputGuard::Content::Kind::Port, inputPath(File.Path), File.Ported}, File.Output))
        return Bad;
  return Guard.approve("the statistics", Outputs.Statistics, {}, Result.Statistics);
}

} // namespace

Expected<Conversions> convertFiles(SharedOptions Shared, const ConversionOutputs &Outputs,
                                   std::vector<std::string> &Notes) {
  // Read first and once, as an input may be a pipe, and one that is missing must not stop the rest.
  std::vector<Conversion> Files;
  for (const std::string &Path : std::exchange(Shared.Paths, {})) {
    Conversion &File = Files.emplace_back(Conversion{Path});
    if (Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(Path)) {
      File.Original = (*Bytes)->getBuffer().str();
      Shared.Paths.push_back(inputPath(Path));
    } else {
      File.Failure = toString(Bytes.takeError());
    }
  }
  if (Shared.Paths.empty())
    return Conversions{std::move(Files)};

  Shared.Flags.Support = "inline";
  Shared.Flags.Extension = "cu";
  Inputs Input;
  if (Error Bad = discover(Shared, {.IsSelfContained = true}, Notes).moveInto(Input))
    return Bad;
  Analyser Analysis(Shared, *Input.Settings);
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Shared.Jobs));
  // A copy for each, as one file may be named twice.
  std::vector<InputFile> Named;
  Named.reserve(Shared.Paths.size());
  for (Conversion &File : Files) {
    if (!File.Failure.empty())
      continue;
    InputFile &From = Named.emplace_back(
        *std::ranges::lower_bound(Input.Files, Shared.Paths[Named.size()], {}, &InputFile::Path));
    Pool.async([&File, &From, &Analysis] { convert(File, From, Analysis); });
  }
  Pool.wait();
  Input.Files = std::move(Named);
  Analysis.noteUnreadHeaders(Input.Files, Notes);

  Conversions Result{std::move(Files)};
  OutputGuard Guard(Shared, Input);
  if (Error Bad = approve(Outputs, Guard, Result))
    return Bad;
  return Result;
}

Error convertInPlace(const Conversion &File, StringRef Backup) {
  const std::string Path = resolve(File.Path);
  if (!fs::is_regular_file(Path))
    return failure("{}: cannot be changed in place, as it is not a file", File.Path);
  if (!Backup.empty() && !fs::is_regular_file(Backup)) {
    if (Error Bad = writeFileDurably(inputPath(Backup), File.Original, Path))
      return Bad;
    if (Error Bad = flushToDisk(path::parent_path(inputPath(Backup))))
      return Bad;
  }
  // There may be no backup of these bytes.
  return File.Ported == File.Original ? Error::success()
                                      : writeFileDurably(Path, File.Ported, Path);
}

Expected<std::vector<std::string>> filesUnder(StringRef Folder, ArrayRef<StringRef> Suffixes,
                                              std::vector<std::string> &Notes) {
  const SharedOptions Shared{.Paths = {Folder.str()}};
  Inputs Input;
  if (Error Bad = discover(Shared, {}, Notes).moveInto(Input))
    return Bad;
  std::vector<std::string> Paths;
  for (const InputFile &Entry : Input.Files) {
    if (!Entry.Failure.empty())
      return failure("{}", Entry.Failure);
    for (const Diagnostic &OfLink : Entry.Diagnostics)
      Notes.push_back(fmt::format("{}: {}", OfLink.Path, OfLink.What.Message));
    if (Entry.What != InputFile::Kind::Folder && Entry.What != InputFile::Kind::Link &&
        !path::filename(Entry.Path).starts_with("._") &&
        llvm::is_contained(Suffixes, path::extension(Entry.Path).lower()))
      Paths.push_back(joinPath(Folder, relativeTo(Entry.Path, Input.Settings->root())));
  }
  return Paths;
}

Expected<std::vector<std::string>> filesOfCompileDatabase(StringRef BuildDir) {
  std::vector<std::string> Notes; // the port loads it again, and reports them
  Expected<CompileDatabase> Database = CompileDatabase::load(resolve(BuildDir), Notes);
  if (!Database)
    return Database.takeError();
  return Database->files();
}

void addCompilerArguments(Settings &Flags, ArrayRef<std::string> Arguments) {
  std::vector<std::string> Command = {"clang"};
  llvm::append_range(Command, Arguments);
  const CompileFlags Found = parseCompileCommand(Command, resolve("."));
  llvm::copy_if(Found.Include, std::back_inserter(Flags.Include),
                [](StringRef Folder) { return fs::is_directory(Folder); });
  for (const auto &[Name, Value] : Found.Macros) {
    if (Value)
      Flags.Define.push_back(fmt::format("{}={}", Name, *Value));
    else
      Flags.Undefine.push_back(Name);
  }
}

} // namespace hipshift
