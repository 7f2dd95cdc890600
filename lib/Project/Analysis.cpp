#include "Analysis.h"

#include "Worker.h"

#include "hipshift/BuildFiles/BuildFile.h"
#include "hipshift/Core/Text.h"
#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {

void Analyser::analyseAll(std::vector<Item> &Items) {
  std::vector<Item *> Work;
  for (Item &File : Items)
    if (File.What == Item::Kind::Source || File.What == Item::Kind::BuildFile)
      Work.push_back(&File);

  std::mutex ProgressLock;
  size_t Done = 0;
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Job.Jobs));
  for (Item *File : Work) {
    Pool.async([&, File] {
      if (Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(File->Path))
        analyse(*File, (*Bytes)->getBuffer());
      else
        File->Failure = toString(Bytes.takeError());
      if (!File->Failure.empty())
        File->NewPath = File->Path;
      const std::scoped_lock Guard(ProgressLock);
      if (Job.OnProgress)
        Job.OnProgress(++Done, Work.size());
    });
  }
  Pool.wait();
}

void Analyser::analyse(Item &File, StringRef Text) {
  if (readStamp(Text)) {
    File.What = Item::Kind::Other;
    return;
  }
  File.Hash = llvm::xxh3_64bits(Text);
  if (File.What == Item::Kind::BuildFile) {
    File.Change = portBuildFile(Text, Settings.extension(*File.Folder), [&](StringRef Name) {
      return Settings.isExcluded(resolve(Name.ltrim('/'), path::parent_path(File.Path)),
                                 *File.Folder);
    });
  } else if (Error Bad = portSource(File, Text).moveInto(File.Change)) {
    File.Failure = fmt::format("{}: {}", File.Shown, toString(std::move(Bad)));
  }
  File.Diagnostics = locate(std::move(File.Change.Findings), File.Shown, Text);
}

Expected<Changes> Analyser::portSource(Item &File, StringRef Text) {
  if (Error Bad = checkSource(Text))
    return Bad;
  const FileSetup Own = Settings.forFile(File.Path, *File.Folder);
  auto [Files, Headers] = Loader.load(File.Path, Text.str(), Own);
  if (!Own.Rewriting.Extension.empty())
    for (const auto &[Header, Path] : llvm::zip(llvm::drop_begin(Files.Files), Headers))
      Header.IsExcluded = Settings.isExcluded(*Path, *File.Folder);
  File.Headers = std::move(Headers);

  std::optional<Changes> Result;
  if (Error Bad = rewriteIfTokensSuffice(Files, Own.Rewriting).moveInto(Result))
    return Bad;
  if (Result)
    return std::move(*Result);
  return rewriteInWorker(Files, Own.Rewriting, Job);
}

} // namespace hipshift
