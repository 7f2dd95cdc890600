// What a build step saw of the file system, and what it wrote. A step is up to date for as long as
// each of its observations would come out the same.

#ifndef HIPSHIFT_LIB_PROJECT_BUILD_STEPRECORD_H
#define HIPSHIFT_LIB_PROJECT_BUILD_STEPRECORD_H

#include "Build/HeaderListing.h"

#include <map>
#include <optional>
#include <set>

namespace hipshift {

/// A question about a path. Its answer is a fingerprint, which is empty if there is no such thing.
struct Query {
  enum class Kind : char {
    File = 'f',    ///< which file is there, and which version of it
    Folder = 'd',  ///< which folder is there
    Headers = 'h', ///< which headers are under it
  };

  Kind What;
  std::string Path; ///< absolute, with symbolic links as they were spelled

  auto operator<=>(const Query &) const = default;
};

struct StepRecord {
  std::string Mirror;                ///< where the record was written, in case it is moved
  std::string Source, Output;        ///< empty for folders of headers
  std::vector<std::string> Suffixes; ///< the settings' own, for Query::Kind::Headers
  std::map<Query, std::string> Observations;
  std::set<std::string> Copies; ///< relative to the mirror
  std::string CopiesDigest;

  /// The answer to \p Question now.
  std::string fingerprint(const Query &Question) const;
  std::string encode() const;
  /// Nothing if the file is missing, damaged or of another version.
  static std::optional<StepRecord> read(StringRef Path);
};

std::string fingerprintOf(const HeaderListing &Listing);

} // namespace hipshift

#endif
