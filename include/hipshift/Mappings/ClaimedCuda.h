// The GPU and the toolkit of NVIDIA's that a port stands for.

#ifndef HIPSHIFT_MAPPINGS_CLAIMEDCUDA_H
#define HIPSHIFT_MAPPINGS_CLAIMEDCUDA_H

#include "hipshift/Core/Support.h"

#include <optional>

namespace hipshift {

struct Mapping;

/// The defaults are the last level before clusters and tensor-memory copies, which AMD GPUs lack,
/// and the toolkit whose calls have HIP's shapes.
struct ClaimedCuda {
  int64_t Capability = 800; ///< on the scale of `__CUDA_ARCH__`
  int64_t Version = 12020;  ///< on the scale of `CUDART_VERSION`

  /// From the values of the two settings. One that is empty keeps its default.
  static Expected<ClaimedCuda> parse(StringRef Capability, StringRef Version);

  bool operator==(const ClaimedCuda &) const = default;

  /// The number in a name such as `sm_80`.
  int64_t architecture() const { return Capability / 10; }
  int64_t majorVersion() const { return Version / 1000; }
  int64_t minorVersion() const { return Version % 1000 / 10; }
  /// As in "12.2.0".
  std::string release() const { return fmt::format("{}.{}.0", majorVersion(), minorVersion()); }

  /// The value of a macro that gives an architecture or a version; nothing for any other name.
  std::optional<int64_t> levelOf(const Mapping &Row) const;
};

} // namespace hipshift

#endif
