#include "Workers/Analysis.h"

#include "Workers/BuildPort.h"
#include "Workers/OptionalErrors.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Report/NotPorted.h"
#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {

void Analyser::analyseAll(std::vector<InputFile> &Files) {
  Done = 0;
  Total = llvm::count_if(Files, std::mem_fn(&InputFile::isPorted));
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Shared.Jobs));
  const auto ForEach = [&](InputFile::Kind What,
                           llvm::function_ref<void(InputFile &, StringRef)> Analyse) {
    for (InputFile &File : Files) {
      if (File.What != What)
        continue;
      Pool.async([&] {
        if (Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(File.Path))
          Analyse(File, (*Bytes)->getBuffer());
        else
          fail(File, toString(Bytes.takeError()));
      });
    }
    Pool.wait();
  };

  ParseQueue Queue(Shared);
  ForEach(InputFile::Kind::Source,
          [&](InputFile &File, StringRef Text) { start(File, Text, Queue); });
  Queue.run(Pool);
  BuildPort Builds(Shared, Settings, Loader, Disk, Files);
  ForEach(InputFile::Kind::BuildFile, [&](InputFile &File, StringRef Text) {
    recordResult(File, Text, Builds.port(File, Text));
  });
  Builds.dropResolvedFindings();
  // In a build the compiler finds out which branches are taken.
  if (!Settings.policy().IsBuildStep)
    softenOptionalErrors(Settings, Loader, Files);
}

void Analyser::analyse(InputFile &File, StringRef Text) {
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(1));
  ParseQueue Queue(Shared);
  start(File, Text, Queue);
  Queue.run(Pool);
}

void Analyser::noteUnreadHeaders(ArrayRef<InputFile> Files, std::vector<std::string> &Notes) const {
  std::map<std::string, std::string> Unread = Loader.unreadHeaders();
  for (const InputFile &File : Files)
    if (!File.Failure.empty())
      Unread.erase(File.Path);
  for (const std::string &Cause : llvm::make_second_range(Unread))
    Notes.push_back(Cause + "; the files that include it are ported without it");
}

void Analyser::start(InputFile &File, StringRef Text, ParseQueue &Queue) {
  if (readStamp(Text)) {
    File.What = InputFile::Kind::Other;
    return countOne();
  }
  try {
    if (Error Bad = portSource(File, Text, Queue))
      fail(File, fmt::format("{}: {}", File.DisplayPath, toString(std::move(Bad))));
  } catch (const std::bad_alloc &) {
    fail(File, fmt::format("{}: there is not enough memory to port it", File.DisplayPath));
  }
}

Error Analyser::portSource(InputFile &File, StringRef Text, ParseQueue &Queue) {
  const FileSetup Own = Settings.forFile(File.Path, *File.Folder);
  UnitLoader::Loaded Found;
  if (Error Bad = Loader.scan(File.Path, Text, Own).moveInto(Found))
    return Bad;
  const Unit &Files = Found.Files;
  if (!Own.Rewriting.Extension.empty())
    for (const auto &[Header, Path] : llvm::zip(llvm::drop_begin(Found.Files.Files), Found.Headers))
      Header.IsExcluded = Settings.isExcluded(*Path, *File.Folder);
  File.Headers = Found.Headers;
  File.Outline = std::move(Found.Main);

  // All that a worker would be told, and so all that the port may depend on.
  const Digest Key =
      Disk.isOn() ? digestOf(encode(ParseRequest{Files, Found.Digests, Own.Rewriting})) : Digest();
  if (PortedSource Known; decode(Disk.find(Key).value_or(""), Known)) {
    recordResult(File, Text, std::move(Known));
    return Error::success();
  }

  if (Error Bad = Loader.lexAll(Found, Text, Own))
    return Bad;
  auto Finish = [this, &File, Key, Comments = Files.Files.front().Source->comments().vec()](
                    StringRef Bytes, Expected<Changes> Change, bool HasParsed) {
    if (!Change)
      return fail(File, fmt::format("{}: {}", File.DisplayPath, toString(Change.takeError())));
    PortedSource Port{std::move(*Change), Comments};
    if (HasParsed && Disk.isOn())
      Disk.store(Key, encode(Port));
    recordResult(File, Bytes, std::move(Port));
  };
  std::optional<Changes> Result;
  if (Error Bad = rewriteIfTokensSuffice(Files, Own.Rewriting).moveInto(Result))
    return Bad;
  if (!Result)
    return Queue.add(Files, Found.Digests, Own.Rewriting, std::move(Finish));
  Finish(Text, std::move(*Result), true);
  return Error::success();
}

void Analyser::recordResult(InputFile &File, StringRef Text, PortedSource Port) {
  File.Hash = llvm::xxh3_64bits(Text);
  std::vector<Finding> Findings = std::move(Port.Change.Findings);
  File.Change = std::move(Port.Change);
  File.Change.Edits.shrink_to_fit();
  countOne();
  const ArrayRef<Edit> Unwanted = ReportsEdits ? ArrayRef(File.Change.Edits) : ArrayRef<Edit>();
  std::vector<StringRef> Comments;
  Comments.reserve(Port.Comments.size());
  for (const Span &Comment : Port.Comments)
    Comments.push_back(Text.slice(Comment.Begin, Comment.End));
  if (Findings.empty() && Unwanted.empty() && !Text.contains("hipshift:"))
    return;
  Locator Places(File.DisplayPath, Text, Comments);
  std::ranges::stable_sort(Findings, {}, &Finding::Offset);
  for (Finding &Found : Findings)
    File.Diagnostics.push_back(Places.locate(std::move(Found)));
  llvm::append_range(File.Diagnostics, notPorted(Places, Unwanted));
  File.Suppressions = findSuppressions(Places, Comments, File.Diagnostics);
}

void Analyser::fail(InputFile &File, std::string Message) {
  File.Failure = std::move(Message);
  File.NewPath = File.Path;
  countOne();
}

void Analyser::countOne() {
  const std::scoped_lock Guard(ProgressLock);
  if (Shared.OnProgress && Done < Total)
    Shared.OnProgress(++Done, Total);
}

} // namespace hipshift
