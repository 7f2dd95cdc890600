// A build file's port depends on what it asks of the tree, so it is cached with the answers.

#ifndef HIPSHIFT_LIB_PROJECT_WORKERS_CACHEDBUILD_H
#define HIPSHIFT_LIB_PROJECT_WORKERS_CACHEDBUILD_H

#include "Workers/Messages.h"

#include "hipshift/BuildFiles/BuildFile.h"

namespace hipshift {

/// The cached port, if \p Tree still answers as it did, and otherwise a new one.
BuildRecord portThroughCache(Cache &Disk, StringRef Text, const BuildOptions &Options,
                             BuildTree &Tree);

} // namespace hipshift

#endif
