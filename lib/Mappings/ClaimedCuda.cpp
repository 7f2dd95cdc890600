#include "hipshift/Mappings/ClaimedCuda.h"

#include "hipshift/Mappings/Mappings.h"

namespace hipshift {
namespace {

constexpr unsigned HighestMajor = 19;

std::optional<int64_t> parseCapability(StringRef Text) {
  const bool IsName = Text.consume_front("sm_") || Text.consume_front("compute_");
  const auto [First, Second] = Text.contains('.') && !IsName
                                   ? Text.split('.')
                                   : std::pair(Text.drop_back(!Text.empty()), Text.take_back());
  unsigned Major = 0, Minor = 0;
  if (First.getAsInteger(10, Major) || Second.getAsInteger(10, Minor) || Major < 3 ||
      Major > HighestMajor || Minor > 9)
    return std::nullopt;
  return 100 * Major + 10 * Minor;
}

std::optional<int64_t> parseToolkitVersion(StringRef Text) {
  const auto [First, Second] = Text.split('.');
  unsigned Major = 0, Minor = 0;
  if (First.getAsInteger(10, Major) || Second.getAsInteger(10, Minor) || Major < 7 ||
      Major > HighestMajor || Minor > 99)
    return std::nullopt;
  return 1000 * Major + 10 * Minor;
}

} // namespace

Expected<ClaimedCuda> ClaimedCuda::parse(StringRef Capability, StringRef Version) {
  const ClaimedCuda Default;
  const auto Level = Capability.empty() ? Default.Capability : parseCapability(Capability);
  if (!Level)
    return failure("'{}' is not a compute capability such as 7.5, 75 or sm_75", Capability);
  const auto Release = Version.empty() ? Default.Version : parseToolkitVersion(Version);
  if (!Release)
    return failure("'{}' is not a CUDA version such as 11.8", Version);
  return ClaimedCuda{*Level, *Release};
}

std::optional<int64_t> ClaimedCuda::levelOf(const Mapping &Row) const {
  if (!Row.traits().Level || Row.adapter().value_or(Adapter()).Header != "cuda_version.h" ||
      Row.Cuda.ends_with("_BUILD__"))
    return Row.traits().Level;
  return Row.Cuda == "__CUDA_ARCH__"      ? Capability
         : Row.Cuda.ends_with("_MAJOR__") ? majorVersion()
         : Row.Cuda.ends_with("_MINOR__") ? minorVersion()
                                          : Version;
}

} // namespace hipshift
