#include "Output/Journal.h"

#include "hipshift/Core/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {
namespace {

/// JSON holds only UTF-8, so paths and text are in hexadecimal.
struct Bytes {
  std::string Text;
};

struct Change {
  uint64_t Offset = 0, Length = 0;
  Bytes With;
};

struct Entry {
  Bytes Path, NewSuffix, LinkTarget;
  uint64_t Old = 0, New = 0;
  std::vector<Change> Edits;
};

// NOLINTBEGIN(misc-use-internal-linkage): found by argument-dependent lookup
bool fromJSON(const json::Value &Value, Bytes &To, json::Path) {
  return Value.getAsString() && llvm::tryGetFromHex(*Value.getAsString(), To.Text);
}

bool fromJSON(const json::Value &Value, Change &To, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("at", To.Offset) && Fields.map("length", To.Length) &&
         Fields.map("with", To.With);
}

bool fromJSON(const json::Value &Value, Entry &To, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("path", To.Path) && Fields.map("suffix", To.NewSuffix) &&
         Fields.map("link", To.LinkTarget) && Fields.map("old", To.Old) &&
         Fields.map("new", To.New) && Fields.map("edits", To.Edits) &&
         llvm::all_of(To.NewSuffix.Text, llvm::isAlnum);
}
// NOLINTEND(misc-use-internal-linkage)

std::optional<uint64_t> hashAt(StringRef Path) {
  if (const auto Target = llvm::expectedToOptional(readLink(Path)))
    return llvm::xxh3_64bits(*Target);
  if (!fs::is_regular_file(Path))
    return std::nullopt;
  const auto Text = llvm::expectedToOptional(readFile(Path));
  return Text ? std::optional(llvm::xxh3_64bits((*Text)->getBuffer())) : std::nullopt;
}

Error writeEntry(json::OStream &Out, const InputFile &File, StringRef Folder) {
  const bool IsLink = File.What == InputFile::Kind::Link;
  std::unique_ptr<llvm::MemoryBuffer> Ported;
  if (!IsLink)
    if (Error Bad = portedBytes(File).moveInto(Ported))
      return Bad;
  Out.object([&] {
    Out.attribute("path", llvm::toHex(relativeTo(File.Path, Folder)));
    Out.attribute(
        "suffix",
        llvm::toHex(File.NewPath == File.Path ? "" : path::extension(File.NewPath).drop_front()));
    Out.attribute("link", llvm::toHex(File.LinkTarget));
    Out.attribute("old", IsLink ? hashAt(File.Path).value_or(0) : File.Hash);
    Out.attribute("new", llvm::xxh3_64bits(IsLink ? File.LinkTarget : Ported->getBuffer()));
    Out.attributeArray("edits", [&] {
      for (const Edit &Each : File.Change.Edits)
        Out.object([&] {
          Out.attribute("at", Each.Offset);
          Out.attribute("length", Each.Length);
          Out.attribute("with", llvm::toHex(Each.Text));
        });
    });
  });
  return Error::success();
}

/// One that is damaged, or of another release, has no entries.
std::vector<Entry> readEntries(StringRef Path) {
  if (typeOf(Path) != fs::file_type::regular_file)
    return {};
  const auto Text = llvm::expectedToOptional(readFile(Path));
  const auto Document = llvm::expectedToOptional(parseJson(Text ? (*Text)->getBuffer() : ""));
  json::Path::Root Root;
  std::vector<Entry> Entries;
  return Document && fromJSON(*Document, Entries, Root) ? Entries : std::vector<Entry>();
}

} // namespace

Error Journal::begin(ArrayRef<const InputFile *> Files) const {
  if (Files.size() < 2 || errorToBool(checkWritableFolder(Folder)))
    return Error::success();
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  json::OStream Out(Stream);
  Error Unread = Error::success();
  Out.array([&] {
    for (const InputFile *File : Files)
      Unread = joinErrors(std::move(Unread), writeEntry(Out, *File, Folder));
  });
  if (Unread)
    return Unread;
  // It holds pieces of the files, which others may not be allowed to read.
  return writePrivateFile(Path, Text);
}

Error Journal::end() const { return exists() ? removeFile(Path) : Error::success(); }

Journal::Rest Journal::unfinished(ArrayRef<InputFile> Files) const {
  Rest Left;
  bool HasBegun = false;
  for (Entry &Each : readEntries(Path)) {
    const std::string Old = joinPath(Folder, Each.Path.Text);
    llvm::SmallString<256> New(Old);
    if (!Each.NewSuffix.Text.empty())
      path::replace_extension(New, Each.NewSuffix.Text);
    if (hashAt(Old) != Each.Old) {
      HasBegun |= hashAt(New) == Each.New;
      continue;
    }
    // A journal may come with a tree from anywhere, so it changes only what this run may change.
    const InputFile *Found = std::ranges::lower_bound(Files, Old, {}, &InputFile::Path);
    if (Found == Files.end() || Found->Path != Old ||
        (!Found->isPorted() && Found->What != InputFile::Kind::Link)) {
      Left.IsAll = false;
      continue;
    }
    InputFile &File = Left.Files.emplace_back(*Found);
    File.NewPath = New.str();
    File.LinkTarget = std::move(Each.LinkTarget.Text);
    File.Hash = Each.Old;
    for (Change &Made : Each.Edits)
      File.Change.Edits.push_back({Made.Offset, Made.Length, std::move(Made.With.Text)});
  }
  return HasBegun ? Left : Rest();
}

} // namespace hipshift
