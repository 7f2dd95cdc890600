#include "Output/ManifestLog.h"

#include "Files.h"

#include "hipshift/Core/Json.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift {

ManifestLog::ManifestLog(StringRef Tree)
    : Tree(Tree), Path(joinPath(Tree, temporaryName("manifest-log"))) {}

bool ManifestLog::replay(Manifest &Recorded) const {
  if (typeOf(Path) != fs::file_type::regular_file)
    return typeOf(Path) != fs::file_type::file_not_found;
  const auto Bytes = llvm::expectedToOptional(readFile(Path));
  std::map<std::string, std::pair<std::string, std::string>> Unconfirmed;
  for (const StringRef Line : llvm::split(Bytes ? (*Bytes)->getBuffer() : "", '\n')) {
    // The last line may be cut short.
    const auto Value = llvm::expectedToOptional(parseJson(Line));
    std::vector<std::string> Fields;
    json::Path::Root Root;
    if (!Value || !fromJSON(*Value, Fields, Root) || Fields.size() != 3 ||
        !isInsideFolder(Fields[0]))
      continue;
    Unconfirmed.erase(Fields[0]);
    if (Fields[2].empty())
      Recorded[Fields[0]] = Fields[1];
    else
      Unconfirmed[Fields[0]] = {Fields[1], Fields[2]};
  }
  for (const auto &[Name, Hashes] : Unconfirmed)
    if (hashOnDisk(joinPath(Tree, Name)) == Hashes.second)
      Recorded[Name] = Hashes.first;
  return true;
}

Error ManifestLog::intend(StringRef Name, StringRef PortHash, StringRef DiskHash) {
  const std::string Line =
      llvm::formatv("{0}\n", json::Value{manifestKey(Name), PortHash, DiskHash});
  const std::scoped_lock Guard(Lock);
  std::error_code Code;
  if (!Stream) {
    int Descriptor = -1;
    if (!(Code = fs::openFileForWrite(Path, Descriptor, fs::CD_CreateNew)))
      Stream.emplace(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  }
  if (Stream) {
    *Stream << Line;
    Code = Stream->error();
    Stream->clear_error();
  }
  return Code ? failure("{}: cannot write: {}", displayPath(Path), Code.message())
              : Error::success();
}

Error ManifestLog::remove() {
  Stream.reset();
  return typeOf(Path) == fs::file_type::file_not_found ? Error::success() : removeFile(Path);
}

} // namespace hipshift
