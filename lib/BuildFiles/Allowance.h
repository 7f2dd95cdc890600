// Bounds the work of expanding variables, whose values can double at every step.

#ifndef HIPSHIFT_LIB_BUILDFILES_ALLOWANCE_H
#define HIPSHIFT_LIB_BUILDFILES_ALLOWANCE_H

#include <algorithm>
#include <cstddef>

namespace hipshift {

/// The bytes that one expansion may read. It draws on a pool for the whole file, so that many large
/// expansions leave the later ones little.
class Allowance {
public:
  static constexpr size_t FullPool = 1 << 23;

  explicit Allowance(size_t &Pool) : Pool(Pool), Left(std::max<size_t>(Pool / 32, 1 << 11)) {}

  /// Whether there was enough. If not, nothing is left.
  bool take(size_t Bytes) {
    constexpr size_t Step = 64;
    const size_t Cost = std::min(Bytes + Step, Left);
    Pool -= std::min(Cost, Pool);
    Left -= Cost;
    return !isSpent();
  }
  bool isSpent() const { return Left == 0; }

private:
  size_t &Pool;
  size_t Left;
};

} // namespace hipshift

#endif
