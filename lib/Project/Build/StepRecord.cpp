#include "Build/StepRecord.h"

#include "Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {
namespace {

// A record is a list of fields that each end in a null, as a path may hold any other byte. After
// the version, the fields come in pairs: a key, whose first byte is its kind, and a value.
constexpr StringRef Version = "hipshift step record 1";
constexpr char MirrorKey = 'M', SourceKey = 'S', OutputKey = 'O', SuffixKey = 'X', CopyKey = 'C';
/// The last pair, which also shows that the record is whole.
constexpr char DigestKey = 'D';

} // namespace

std::string fingerprintOf(const HeaderListing &Listing) {
  return llvm::utohexstr(llvm::xxh3_64bits(llvm::join(Listing.Headers, "\n") +
                                           llvm::join(Listing.SettingsFiles, "\n")));
}

std::string StepRecord::fingerprint(const Query &Question) const {
  if (Question.What == Query::Kind::Headers)
    return fingerprintOf(listHeaders(Question.Path, Suffixes));
  fs::file_status Status;
  if (fs::status(Question.Path, Status))
    return "";
  if (Question.What == Query::Kind::Folder)
    return fs::is_directory(Status) ? resolve(Question.Path) : "";
  // Compared for equality, so that a file is also seen to change when an older one takes its place.
  return fs::is_regular_file(Status)
             ? fmt::format("{:x} {:x} {:x} {:o}", Status.getUniqueID().getFile(), Status.getSize(),
                           Status.getLastModificationTime().time_since_epoch().count(),
                           static_cast<unsigned>(Status.permissions()))
             : "";
}

std::string StepRecord::encode() const {
  std::string Text = Version.str() + '\0';
  const auto Add = [&](char Kind, StringRef Key, StringRef Value) {
    Text += Kind + Key.str() + '\0' + Value.str() + '\0';
  };
  Add(MirrorKey, "", Mirror);
  Add(SourceKey, "", Source);
  Add(OutputKey, "", Output);
  for (const std::string &Suffix : Suffixes)
    Add(SuffixKey, "", Suffix);
  for (const auto &[Question, Answer] : Observations)
    Add(static_cast<char>(Question.What), Question.Path, Answer);
  for (const std::string &Copy : Copies)
    Add(CopyKey, "", Copy);
  Add(DigestKey, "", CopiesDigest);
  return Text;
}

std::optional<StepRecord> StepRecord::read(StringRef Path) {
  const auto File = llvm::expectedToOptional(readFile(Path));
  StringRef Rest = File ? (*File)->getBuffer() : "";
  const auto Next = [&] {
    const auto [Field, After] = Rest.split('\0');
    Rest = After;
    return Field;
  };
  if (Next() != Version)
    return std::nullopt;
  StepRecord Record;
  for (StringRef Key = Next(); !Key.empty(); Key = Next()) {
    const StringRef Value = Next();
    switch (Key.front()) {
    case MirrorKey:
      Record.Mirror = Value;
      break;
    case SourceKey:
      Record.Source = Value;
      break;
    case OutputKey:
      Record.Output = Value;
      break;
    case SuffixKey:
      Record.Suffixes.emplace_back(Value);
      break;
    case CopyKey:
      // A copy may be deleted, so none may lie outside the mirror.
      if (path::has_root_path(Value) ||
          llvm::is_contained(llvm::make_range(path::begin(Value), path::end(Value)), ".."))
        return std::nullopt;
      Record.Copies.emplace_hint(Record.Copies.end(), Value);
      break;
    case DigestKey:
      Record.CopiesDigest = Value;
      return Record;
    default:
      Record.Observations.emplace_hint(
          Record.Observations.end(),
          Query{static_cast<Query::Kind>(Key.front()), Key.drop_front().str()}, Value);
    }
  }
  return std::nullopt;
}

} // namespace hipshift
