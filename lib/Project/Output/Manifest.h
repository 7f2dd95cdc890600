// DIR/.hipshift-manifest.json: what earlier runs wrote into DIR.

#ifndef HIPSHIFT_LIB_PROJECT_OUTPUT_MANIFEST_H
#define HIPSHIFT_LIB_PROJECT_OUTPUT_MANIFEST_H

#include "hipshift/Core/Support.h"

#include <map>

namespace hipshift {

/// By relative path, the hash of each file as it was ported, before any hand edit.
using Manifest = std::map<std::string, std::string>;

/// Empty if there is no such file.
Expected<Manifest> readManifest(StringRef Path);
std::string manifestText(const Manifest &Files);

/// A manifest's entries are deleted when stale, so none may lead out of its folder.
bool isInsideFolder(StringRef Name);

/// How the manifest spells a path: JSON cannot hold a name that is not UTF-8.
std::string manifestKey(StringRef RelativePath);
std::string hashOfBytes(StringRef Bytes);
/// In constant memory. \p Copy gets the bytes too, unless it is null.
Expected<std::string> hashOfFile(StringRef Path, llvm::raw_ostream *Copy = nullptr);
std::string hashOfLink(StringRef Target);
/// Of the file or link at \p Path; empty if it is neither, or cannot be read.
std::string hashOnDisk(StringRef Path);

} // namespace hipshift

#endif
