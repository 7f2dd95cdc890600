#include "Output/Manifest.h"

#include "Files.h"

#include "hipshift/Core/Json.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift {
namespace {

constexpr int64_t FormatVersion = 1;

} // namespace

Expected<Manifest> readManifest(StringRef Path) {
  Manifest Files;
  if (typeOf(Path) == fs::file_type::file_not_found)
    return Files;
  Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(Path);
  if (!Bytes)
    return Bytes.takeError();
  const auto Damaged = [&](const std::string &Cause) {
    return failure("{}: cannot use this manifest: {}; --force starts a new one", displayPath(Path),
                   Cause);
  };
  Expected<json::Value> Document = parseJson((*Bytes)->getBuffer());
  if (!Document)
    return Damaged(toString(Document.takeError()));

  json::Path::Root Root;
  json::ObjectMapper Fields(*Document, Root);
  int64_t Version = 0;
  if (Fields && Fields.map("version", Version) && Version != FormatVersion)
    return Damaged(
        fmt::format("it has version {}, and this hipshift reads {}", Version, FormatVersion));
  if (Version != FormatVersion || !Fields.map("files", Files))
    return Damaged(toString(Root.getError()));

  for (const auto &[Name, Hash] : Files)
    if (!isInsideFolder(Name))
      return Damaged(fmt::format("'{}' is not a path inside the folder", Name));
  return Files;
}

std::string manifestText(const Manifest &Files) {
  json::Object Hashes;
  for (const auto &[Name, Hash] : Files)
    Hashes[Name] = Hash;
  const json::Value Document =
      json::Object{{"version", FormatVersion}, {"files", std::move(Hashes)}};
  return llvm::formatv("{0:2}\n", Document);
}

bool isInsideFolder(StringRef Name) {
  return !Name.empty() && !path::has_root_path(Name) &&
         !llvm::is_contained(llvm::make_range(path::begin(Name), path::end(Name)), "..");
}

std::string manifestKey(StringRef RelativePath) {
  return json::isUTF8(RelativePath) ? RelativePath.str() : json::fixUTF8(RelativePath);
}

std::string hashOfBytes(StringRef Bytes) {
  return llvm::toHex(llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(Bytes)), /*LowerCase=*/true);
}

Expected<std::string> hashOfFile(StringRef Path, llvm::raw_ostream *Copy) {
  llvm::BLAKE3 Hash;
  if (Error Bad = readInChunks(Path, [&](StringRef Chunk) {
        Hash.update(Chunk);
        if (Copy)
          *Copy << Chunk;
      }))
    return Bad;
  return llvm::toHex(Hash.final(), /*LowerCase=*/true);
}

std::string hashOfLink(StringRef Target) { return hashOfBytes("symbolic link to " + Target.str()); }

std::string hashOnDisk(StringRef Path) {
  if (typeOf(Path) == fs::file_type::symlink_file)
    return hashOfLink(llvm::expectedToOptional(readLink(Path)).value_or(""));
  if (typeOf(Path) != fs::file_type::regular_file)
    return "";
  return llvm::expectedToOptional(hashOfFile(Path)).value_or("");
}

} // namespace hipshift
