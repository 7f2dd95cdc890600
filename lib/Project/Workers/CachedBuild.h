// A build file's port depends on what it asks of the tree, so it is cached with the answers.

#ifndef HIPSHIFT_LIB_PROJECT_WORKERS_CACHEDBUILD_H
#define HIPSHIFT_LIB_PROJECT_WORKERS_CACHEDBUILD_H

#include "Workers/Messages.h"

#include "hipshift/BuildFiles/BuildFile.h"
#include "hipshift/Core/SharedMemoizer.h"

namespace hipshift {

/// What the build files of one run share. Any thread may use it.
struct SharedBuildState {
  std::shared_ptr<BuildFileCache> Analyses = makeBuildFileCache();
  /// Of the trees' texts and listings, by their address.
  SharedMemoizer<const void *, Digest> Digests;
};

/// The cached port, if \p Tree still answers as it did, and otherwise a new one.
BuildRecord portThroughCache(Cache &Disk, StringRef Text, const BuildOptions &Options,
                             BuildTree &Tree, SharedBuildState &Shared);
BuildRecord portWithoutCache(StringRef Text, const BuildOptions &Options, BuildTree &Tree,
                             SharedBuildState &Shared);

} // namespace hipshift

#endif
