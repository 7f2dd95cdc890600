// Bounds the work of expanding variables, whose values can double at every step.

#ifndef HIPSHIFT_LIB_BUILDFILES_EXPANSIONBUDGET_H
#define HIPSHIFT_LIB_BUILDFILES_EXPANSIONBUDGET_H

#include <algorithm>
#include <cstddef>

namespace hipshift {

/// The bytes that one expansion may read. They also come out of the budget of the whole file, so
/// after many large expansions the later ones are cut short.
class ExpansionBudget {
public:
  static constexpr size_t PerFile = 1 << 23;

  explicit ExpansionBudget(size_t &FileBudget)
      : FileBudget(FileBudget), Left(std::max<size_t>(FileBudget / 32, 1 << 11)) {}

  /// Whether there was enough. If not, nothing is left.
  bool take(size_t Bytes) {
    constexpr size_t Step = 64;
    const size_t Cost = std::min(Bytes + Step, Left);
    FileBudget -= std::min(Cost, FileBudget);
    Left -= Cost;
    return !isSpent();
  }
  bool isSpent() const { return Left == 0; }

private:
  size_t &FileBudget;
  size_t Left;
};

} // namespace hipshift

#endif
