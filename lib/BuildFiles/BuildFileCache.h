// What the ports of many build files would each work out again.

#ifndef HIPSHIFT_LIB_BUILDFILES_BUILDFILECACHE_H
#define HIPSHIFT_LIB_BUILDFILES_BUILDFILECACHE_H

#include "CMake/CMakeSummary.h"
#include "Make/IncludeIndex.h"
#include "Make/MakeSyntax.h"
#include "SourceIndex.h"

#include "hipshift/Core/SharedMemoizer.h"

namespace hipshift {

/// Each value is keyed by the address of what it was made from, which a BuildTree keeps alive.
struct BuildFileCache {
  SharedMemoizer<const void *, cmake::Summary> CMakeSummaries;
  SharedMemoizer<const void *, make::Syntax> Makefiles;
  SharedMemoizer<const void *, make::IncludeIndex> IncludeIndexes;
  SharedMemoizer<const void *, SourceIndex> SourceIndexes;
};

} // namespace hipshift

#endif
