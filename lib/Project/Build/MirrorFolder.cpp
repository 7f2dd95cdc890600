#include "Build/MirrorFolder.h"

#include "Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {
namespace {

constexpr StringRef StepsFolder = "steps";
constexpr StringRef RecordSuffix = ".record";

std::vector<std::string> entriesOf(StringRef Folder) {
  std::vector<std::string> Paths;
  std::error_code Code;
  for (fs::directory_iterator It(Folder, Code, /*follow_symlinks=*/false), End; !Code && It != End;
       It.increment(Code))
    Paths.push_back(It->path());
  return Paths;
}

/// The stamps that have a record, whether or not they exist.
std::vector<std::string> stampsOf(StringRef Mirror) {
  std::vector<std::string> Stamps;
  for (const std::string &Entry : entriesOf(joinPath(Mirror, StepsFolder)))
    if (StringRef Stamp = Entry; Stamp.consume_back(RecordSuffix))
      Stamps.emplace_back(Stamp);
  return Stamps;
}

/// A build tool may have made the folder of the stamps before any step has run.
bool isMirror(StringRef Folder) {
  return fs::exists(joinPath(Folder, "CACHEDIR.TAG")) ||
         fs::is_directory(joinPath(Folder, StepsFolder));
}

class Rescan {
public:
  explicit Rescan(std::optional<std::set<std::string>> LiveStamps)
      : LiveStamps(std::move(LiveStamps)) {}

  /// It takes the lock only if there is something to do, so that a second build writes nothing.
  Error run(StringRef Mirror) {
    std::set<std::string> Stamps;
    for (const std::string &Entry : entriesOf(joinPath(Mirror, StepsFolder)))
      if (StringRef Stamp = Entry; Stamp.consume_back(RecordSuffix) || Stamp.ends_with(".stamp"))
        Stamps.emplace(Stamp);
    std::erase_if(Stamps, [&](const std::string &Stamp) {
      const State Found = stateOf(Mirror, Stamp);
      return Found == State::UpToDate || (Found == State::OutOfDate && !fs::exists(Stamp));
    });
    if (Stamps.empty())
      return Error::success();

    std::unique_ptr<FolderLock> Lock;
    if (Error Bad = FolderLock::take(Mirror).moveInto(Lock))
      return Bad;
    // A step may have run in the meantime.
    forget();
    for (const std::string &Stamp : Stamps)
      if (const State Found = stateOf(Mirror, Stamp); Found != State::UpToDate)
        if (Error Bad = Found == State::Abandoned ? removeStep(Mirror, Stamp) : removeFile(Stamp))
          return Bad;
    return Error::success();
  }

private:
  enum class State : uint8_t { UpToDate, OutOfDate, Abandoned };

  State stateOf(StringRef Mirror, const std::string &Stamp) {
    const std::optional<StepRecord> Record = StepRecord::read(recordBeside(Stamp));
    const auto IsGone = [](StringRef Path) { return !Path.empty() && !fs::exists(Path); };
    if (!Record || Record->Mirror != Mirror || IsGone(Record->Source) || IsGone(Record->Output) ||
        (LiveStamps && !LiveStamps->contains(Stamp)))
      return State::Abandoned;
    for (const auto &[Question, Answer] : Record->Observations) {
      // A listing depends on the record's suffixes.
      const auto [Known, IsNew] = Fingerprints.try_emplace(Question);
      if (IsNew || Question.What == Query::Kind::Headers)
        Known->second = Record->fingerprint(Question);
      if (Known->second != Answer)
        return State::OutOfDate;
    }
    for (const std::string &Copy : Record->Copies)
      if (const std::string Path = joinPath(Mirror, Copy); !ExistingCopies.contains(Path)) {
        if (!fs::exists(Path))
          return State::OutOfDate;
        ExistingCopies.insert(Path);
      }
    return State::UpToDate;
  }

  static Error removeStep(StringRef Mirror, const std::string &Stamp) {
    if (Error Bad = removeFile(Stamp))
      return Bad;
    if (const std::optional<StepRecord> Record = StepRecord::read(recordBeside(Stamp)))
      for (const std::string &Copy : unsharedCopies(Mirror, Record->Copies, Stamp))
        if (Error Bad = removeFromMirror(Mirror, joinPath(Mirror, Copy)))
          return Bad;
    return removeFile(recordBeside(Stamp));
  }

  void forget() {
    Fingerprints.clear();
    ExistingCopies.clear();
  }

  std::optional<std::set<std::string>> LiveStamps;
  std::map<Query, std::string> Fingerprints;
  llvm::StringSet<> ExistingCopies;
};

} // namespace

std::string stampInMirror(StringRef Mirror, StringRef GivenStamp, StringRef Output) {
  const std::string Folder = joinPath(Mirror, StepsFolder);
  if (path::parent_path(GivenStamp) == Folder)
    return GivenStamp.str();
  const std::string Name = relativeTo(Output.empty() ? GivenStamp : Output, Mirror);
  return joinPath(Folder, fmt::format("{:016x}.stamp", llvm::xxh3_64bits(Name)));
}

std::string recordBeside(StringRef Stamp) { return (Stamp + RecordSuffix).str(); }

std::set<std::string> unsharedCopies(StringRef Mirror, std::set<std::string> Copies,
                                     StringRef Stamp) {
  if (Copies.empty())
    return Copies;
  for (const std::string &Other : stampsOf(Mirror))
    if (Other != Stamp && !Copies.empty())
      if (const std::optional<StepRecord> Record = StepRecord::read(recordBeside(Other)))
        std::erase_if(Copies,
                      [&](const std::string &Copy) { return Record->Copies.contains(Copy); });
  return Copies;
}

Error removeFromMirror(StringRef Mirror, StringRef Path) {
  if (typeOf(Path) != fs::file_type::directory_file) {
    if (Error Bad = removeFile(Path))
      return Bad;
  } else if (const std::error_code Code = fs::remove_directories(Path, /*IgnoreErrors=*/false)) {
    return failure("{}: cannot remove: {}", displayPath(Path), Code.message());
  }
  // This fails at the first folder that is not empty.
  for (StringRef Folder = path::parent_path(Path);
       Folder.size() > Mirror.size() && fs::is_directory(Folder) && !fs::remove(Folder);)
    Folder = path::parent_path(Folder);
  return Error::success();
}

Expected<std::set<std::string>> readPathList(StringRef File) {
  Expected<std::unique_ptr<llvm::MemoryBuffer>> List = readFile(File);
  if (!List)
    return List.takeError();
  llvm::SmallVector<StringRef> Lines;
  llvm::SplitString((*List)->getBuffer(), Lines, "\r\n");
  std::set<std::string> Paths;
  for (const StringRef Line : Lines)
    Paths.insert(resolve(Line));
  return Paths;
}

Error rescanMirrors(ArrayRef<std::string> Folders, StringRef StampList) {
  std::optional<std::set<std::string>> LiveStamps;
  if (!StampList.empty())
    if (Error Bad = readPathList(StampList).moveInto(LiveStamps))
      return Bad;
  Rescan Scan(std::move(LiveStamps));
  for (const std::string &Given : Folders) {
    const std::string Folder = resolve(Given);
    std::vector<std::string> Mirrors = isMirror(Folder) ? std::vector{Folder} : entriesOf(Folder);
    // A step that is just starting has made its mirror, but not yet tagged it.
    const auto IsOther = [](StringRef Path) {
      return !fs::is_directory(Path) || (!entriesOf(Path).empty() && !isMirror(Path));
    };
    if (fs::is_regular_file(Folder) ||
        (!Mirrors.empty() && llvm::all_of(Mirrors, IsOther) && !isMirror(Folder)))
      return failure("{}: --rescan takes a mirror, or a folder of mirrors, and this is neither",
                     Given);
    for (const std::string &Mirror : Mirrors)
      if (fs::exists(joinPath(Mirror, "CACHEDIR.TAG")))
        if (Error Bad = Scan.run(resolve(Mirror)))
          return Bad;
  }
  return Error::success();
}

} // namespace hipshift
