#include "Analysis.h"

#include "BuildPort.h"
#include "Worker.h"

#include "hipshift/BuildFiles/BuildFile.h"
#include "hipshift/Core/Text.h"
#include "hipshift/Report/NotPorted.h"
#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {

void Analyser::analyseAll(std::vector<Item> &Items) {
  const size_t Total = llvm::count_if(Items, std::mem_fn(&Item::isPorted));
  std::mutex ProgressLock;
  size_t Done = 0;
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Job.Jobs));
  const auto ForEach = [&](Item::Kind What, llvm::function_ref<void(Item &, StringRef)> Analyse) {
    for (Item &File : Items) {
      if (File.What != What)
        continue;
      Pool.async([&] {
        if (Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(File.Path))
          Analyse(File, (*Bytes)->getBuffer());
        else
          File.Failure = toString(Bytes.takeError());
        if (!File.Failure.empty())
          File.NewPath = File.Path;
        const std::scoped_lock Guard(ProgressLock);
        if (Job.OnProgress)
          Job.OnProgress(++Done, Total);
      });
    }
    Pool.wait();
  };

  ForEach(Item::Kind::Source, [&](Item &File, StringRef Text) { analyse(File, Text); });
  BuildPort Builds(Settings, Items);
  ForEach(Item::Kind::BuildFile, [&](Item &File, StringRef Text) {
    File.Change = Builds.port(File, Text);
    std::vector<StringRef> Comments;
    for (const auto &[Begin, End] : buildFileComments(path::filename(File.Path), Text))
      Comments.push_back(Text.slice(Begin, End));
    conclude(File, Text, Comments);
  });
  Builds.settleFindings();
}

void Analyser::analyse(Item &File, StringRef Text) {
  if (readStamp(Text)) {
    File.What = Item::Kind::Other;
    return;
  }
  std::vector<StringRef> Comments;
  if (Error Bad = portSource(File, Text, Comments).moveInto(File.Change))
    File.Failure = fmt::format("{}: {}", File.Shown, toString(std::move(Bad)));
  conclude(File, Text, Comments);
}

void Analyser::conclude(Item &File, StringRef Text, ArrayRef<StringRef> Comments) const {
  File.Hash = llvm::xxh3_64bits(Text);
  std::vector<Finding> Findings = std::move(File.Change.Findings);
  const ArrayRef<Edit> Unwanted =
      Job.Checks.IsPorted ? ArrayRef(File.Change.Edits) : ArrayRef<Edit>();
  if (Findings.empty() && Unwanted.empty() && !Text.contains("hipshift:"))
    return;
  Locator Places(File.Shown, Text, Comments);
  std::ranges::stable_sort(Findings, {}, &Finding::Offset);
  for (Finding &Found : Findings)
    File.Diagnostics.push_back(Places.locate(std::move(Found)));
  llvm::append_range(File.Diagnostics, notPorted(Places, Unwanted));
  File.Suppressions = findSuppressions(Places, Comments, File.Diagnostics);
}

Expected<Changes> Analyser::portSource(Item &File, StringRef Text,
                                       std::vector<StringRef> &Comments) {
  if (Error Bad = checkSource(Text))
    return Bad;
  const FileSetup Own = Settings.forFile(File.Path, *File.Folder);
  auto [Files, Headers] = Loader.load(File.Path, Text.str(), Own);
  if (!Own.Rewriting.Extension.empty())
    for (const auto &[Header, Path] : llvm::zip(llvm::drop_begin(Files.Files), Headers))
      Header.IsExcluded = Settings.isExcluded(*Path, *File.Folder);
  File.Headers = std::move(Headers);
  for (const Span &Comment : Files.Files.front().Source->comments())
    Comments.push_back(Text.slice(Comment.Begin, Comment.End));

  std::optional<Changes> Result;
  if (Error Bad = rewriteIfTokensSuffice(Files, Own.Rewriting).moveInto(Result))
    return Bad;
  if (Result)
    return std::move(*Result);
  return rewriteInWorker(Files, Own.Rewriting, Job);
}

} // namespace hipshift
