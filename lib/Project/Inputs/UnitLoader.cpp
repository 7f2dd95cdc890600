#include "Inputs/UnitLoader.h"

#include "Files.h"
#include "Workers/Messages.h"

#include "hipshift/Rewrite/Limits.h"
#include "hipshift/Rewrite/SupportHeaders.h"

namespace hipshift {
namespace {

bool isHeader(const FileSetup &Settings) {
  return llvm::is_contained({Language::Header, Language::CudaHeader}, Settings.Rewriting.Lang);
}

} // namespace

Digest UnitLoader::keyOf(StringRef Text, const Tables &Rows) {
  std::unique_lock Guard(Lock);
  const auto [Known, IsNew] = TableKeys.try_emplace(&Rows);
  if (IsNew)
    Known->second = digestOf(encode(Rows.choice()));
  Guard.unlock();
  return digestOf(Known->second, Text);
}

SourcePool::Source UnitLoader::lex(Digest Key, StringRef Text, const FileSetup &Settings,
                                   bool IsShared) {
  if (SourcePool::Source Known = Pool.find(Key))
    return Known;
  auto File = std::make_shared<const SourceFile>(Text.str(), Settings.Rows);
  return IsShared ? Pool.add(Key, std::move(File)) : File;
}

SourceOutline UnitLoader::outline(Digest Key, llvm::function_ref<SourcePool::Source()> Lex) {
  if (SourceOutline Outline; decode(Disk.find(Key).value_or(""), Outline))
    return Outline;
  SourceOutline Outline = outlineOf(*Lex());
  Disk.store(Key, encode(Outline));
  return Outline;
}

UnitLoader::Header *UnitLoader::header(const std::string &Path, const FileSetup &Settings) {
  if (Path.empty())
    return nullptr;
  std::unique_lock Guard(Lock);
  llvm::StringMap<Header> &Read = Headers[Settings.Rows.get()];
  auto Known = Read.find(Path);
  if (Known == Read.end()) {
    Guard.unlock();
    Header New{Path};
    std::unique_ptr<llvm::MemoryBuffer> Bytes;
    std::string Cause = toString(readFile(Path).moveInto(Bytes));
    if (const StringRef Text = Bytes ? Bytes->getBuffer() : ""; Bytes && !readStamp(Text)) {
      std::string Refusal = toString(checkSource(Text));
      if (Refusal.empty()) {
        New.Key = keyOf(Text, *Settings.Rows);
        New.Outline = outline(New.Key, [&] { return lex(New.Key, Text, Settings, true); });
        Refusal = New.Outline.Refusal;
      }
      New.IsSource = Refusal.empty();
      Cause = New.IsSource ? "" : fmt::format("{}: {}", displayPath(Path), Refusal);
    }
    Guard.lock();
    if (!Cause.empty())
      Unread[Path] = std::move(Cause);
    Known = Read.try_emplace(Path, std::move(New)).first;
  }
  return Known->second.IsSource ? &Known->second : nullptr;
}

ArrayRef<UnitLoader::Header *> UnitLoader::targetsOf(Header &From, const Search &Way,
                                                     const FileSetup &Settings) {
  std::unique_lock Guard(Lock);
  if (const auto Known = From.Targets.find(&Way); Known != From.Targets.end())
    return Known->second;
  Guard.unlock();
  std::vector<Header *> Targets;
  Targets.reserve(From.Outline.Includes.size());
  for (const SourceOutline::Header &I : From.Outline.Includes)
    Targets.push_back(header(find(I.Spelling, From.Path, Settings), Settings));
  Guard.lock();
  return From.Targets.try_emplace(&Way, std::move(Targets)).first->second;
}

Expected<UnitLoader::Loaded> UnitLoader::scan(StringRef Path, StringRef Text,
                                              const FileSetup &Settings) {
  if (Error Bad = checkSource(Text))
    return Bad;
  const Digest Key = keyOf(Text, *Settings.Rows);
  Loaded Result{{}, {}, {Key}};
  std::vector<Unit::File> &Files = Result.Files.Files;
  Files.emplace_back();
  Result.Main =
      outline(Key, [&] { return Files[0].Source = lex(Key, Text, Settings, isHeader(Settings)); });
  if (!Result.Main.Refusal.empty())
    return failure("{}", Result.Main.Refusal);

  std::vector<std::pair<Header *, size_t>> Reached; // each with its depth
  llvm::DenseMap<const Header *, int32_t> Indices = {{nullptr, Unit::Unresolved}};
  const auto Link = [&](size_t From, Header *Target) {
    const auto [Index, IsNew] = Indices.try_emplace(Target, 0);
    if (IsNew && Target->Path != Path) {
      Index->second = static_cast<int32_t>(Files.size());
      Files.emplace_back();
      Reached.emplace_back(Target, From ? Reached[From - 1].second + 1 : 1);
      Result.Headers.push_back(&Target->Path);
      Result.Digests.push_back(Target->Key);
    }
    Files[From].Targets.push_back(Index->second);
  };
  for (const SourceOutline::Header &I : Result.Main.Includes) {
    const auto [Found, Name] = Finder.find(I.Spelling, Path, Settings);
    Files[0].Spellings.push_back(Found.empty() || Name == I.Path ? "" : Name);
    Link(0, header(Found, Settings));
  }

  std::unique_lock Guard(Lock);
  const Search &Way = *Searches
                           .emplace(Settings.Rows.get(), Settings.IncludeDirs, Settings.ProjectRoot,
                                    Settings.GuessesFolders)
                           .first;
  Guard.unlock();
  for (size_t Next = 1; Next < Files.size(); ++Next) {
    const auto [From, Depth] = Reached[Next - 1];
    if (Depth > MaxIncludeDepth)
      return failure("includes nest more than {} deep, at {}", MaxIncludeDepth,
                     displayPath(From->Path));
    if (Next > MaxHeaders)
      return failure("it reaches more than {} of the project's headers", MaxHeaders);
    for (Header *Target : targetsOf(*From, Way, Settings))
      Link(Next, Target);
  }
  return Result;
}

Error UnitLoader::lexAll(Loaded &Found, StringRef Text, const FileSetup &Settings) {
  std::vector<Unit::File> &Files = Found.Files.Files;
  if (!Files[0].Source)
    Files[0].Source = lex(Found.Digests[0], Text, Settings, isHeader(Settings));
  for (size_t I = 1; I < Files.size(); ++I) {
    if ((Files[I].Source = Pool.find(Found.Digests[I])))
      continue;
    Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(*Found.Headers[I - 1]);
    if (!Bytes)
      return Bytes.takeError();
    if (keyOf((*Bytes)->getBuffer(), *Settings.Rows) != Found.Digests[I])
      return failure("{} changed while it was being read; run again",
                     displayPath(*Found.Headers[I - 1]));
    Files[I].Source = lex(Found.Digests[I], (*Bytes)->getBuffer(), Settings, true);
  }
  Pool.makeRoomFor(Found.Files);
  return Error::success();
}

Expected<UnitLoader::Loaded> UnitLoader::load(StringRef Path, StringRef Text,
                                              const FileSetup &Settings) {
  Expected<Loaded> Found = scan(Path, Text, Settings);
  if (Found)
    if (Error Bad = lexAll(*Found, Text, Settings))
      return Bad;
  return Found;
}

} // namespace hipshift
