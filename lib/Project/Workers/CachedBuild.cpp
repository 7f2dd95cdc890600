#include "Workers/CachedBuild.h"

#include "Files.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

using Kind = TreeQuery::Kind;

Digest answerTo(Kind What, StringRef Path, BuildTree &Tree, SharedBuildState &Shared) {
  switch (What) {
  case Kind::Read: {
    const std::optional<StringRef> Text = Tree.read(Path);
    return Text ? Shared.Digests(Text->data(), [&] { return digestOf(*Text); }) : Digest();
  }
  case Kind::Has:
    return {Tree.has(Path), 0};
  case Kind::FilesUnder: {
    const ArrayRef<std::string> Files = Tree.filesUnder(Path);
    return Shared.Digests(Files.data(),
                          [&] { return digestOf(llvm::join(Files, StringRef("", 1))); });
  }
  case Kind::MakefilesUnder: {
    const ArrayRef<BuildText> Files = Tree.makefilesUnder(Path);
    return Files.empty() ? Digest() : Shared.Digests(Files.data(), [&] {
      Digest All;
      for (const BuildText &File : Files)
        All = digestOf(digestOf(All, File.Path), File.Text);
      return All;
    });
  }
  case Kind::Needs:
    return digestOf(encode(Tree.needs(Path)));
  case Kind::IsExcluded:
    return {Tree.isExcluded(Path), 0};
  }
  return {};
}

class RecordingTree : public BuildTree {
public:
  RecordingTree(BuildTree &Tree, SharedBuildState &Shared) : Tree(Tree), Shared(Shared) {}

  std::optional<StringRef> read(StringRef Path) override {
    return record(Kind::Read, Path).read(Path);
  }
  bool has(StringRef Path) override { return record(Kind::Has, Path).has(Path); }
  ArrayRef<std::string> filesUnder(StringRef Folder) override {
    return record(Kind::FilesUnder, Folder).filesUnder(Folder);
  }
  ArrayRef<BuildText> makefilesUnder(StringRef Folder) override {
    return record(Kind::MakefilesUnder, Folder).makefilesUnder(Folder);
  }
  SourceNeeds needs(StringRef Source) override { return record(Kind::Needs, Source).needs(Source); }
  bool isExcluded(StringRef Source) override {
    return record(Kind::IsExcluded, Source).isExcluded(Source);
  }

  std::vector<TreeQuery> Queries;

private:
  BuildTree &record(Kind What, StringRef Path) {
    if (Seen.emplace(What, Path).second)
      Queries.push_back({What, Path.str(), answerTo(What, Path, Tree, Shared)});
    return Tree;
  }

  BuildTree &Tree;
  SharedBuildState &Shared;
  std::set<std::pair<Kind, std::string>> Seen;
};

} // namespace

BuildRecord portWithoutCache(StringRef Text, const BuildOptions &Options, BuildTree &Tree,
                             SharedBuildState &Shared) {
  PortedBuild Made = portBuildFile(Text, Options, Tree, *Shared.Analyses);
  BuildRecord New{{std::move(Made.Change)}, std::move(Made.SatisfiedSources)};
  for (const auto &[Begin, End] : buildFileComments(path::filename(Options.Path), Text))
    New.Port.Comments.push_back({Begin, End});
  return New;
}

BuildRecord portThroughCache(Cache &Disk, StringRef Text, const BuildOptions &Options,
                             BuildTree &Tree, SharedBuildState &Shared) {
  const Digest Key = digestOf(digestOf(encode(Options)), Text);
  const auto Holds = [&](const TreeQuery &Q) {
    return answerTo(Q.What, Q.Path, Tree, Shared) == Q.Answer;
  };
  if (BuildRecord Known;
      decode(Disk.find(Key).value_or(""), Known) && llvm::all_of(Known.Queries, Holds))
    return Known;

  RecordingTree Recorder(Tree, Shared);
  BuildRecord New = portWithoutCache(Text, Options, Recorder, Shared);
  New.Queries = std::move(Recorder.Queries);
  Disk.store(Key, encode(New));
  return New;
}

} // namespace hipshift
