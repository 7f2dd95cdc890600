// The rows that a port uses: those of one ROCm release, under the user's own.

#ifndef HIPSHIFT_MAPPINGS_TABLES_H
#define HIPSHIFT_MAPPINGS_TABLES_H

#include "hipshift/Mappings/Mappings.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/StringSaver.h"

#include <memory>
#include <string>
#include <vector>

namespace hipshift {

inline constexpr StringRef CheckedCudaReleases = "11.8, 12.9 and 13.0";

/// The releases whose headers the tables come from, newest first.
ArrayRef<StringRef> checkedReleases();

/// The newest checked release that is no newer than \p Version, such as "7.0.2". It fails for an
/// older one than all, and for what is no version.
Expected<StringRef> nearestRelease(StringRef Version);

/// One entry of a mapping file.
struct UserMapping {
  enum class Effect : uint8_t { Rename, RenameHeader, Disable, Report };

  Effect What = Effect::Rename;
  std::string Cuda;
  std::string Text;   ///< the new name, or the advice
  std::string Origin; ///< FILE:LINE

  auto operator<=>(const UserMapping &) const = default;
};

struct TableChoice {
  std::string Rocm = checkedReleases().front().str();
  std::vector<UserMapping> Own; ///< a later entry wins
  /// Whether to call rocBLAS and its kin, and MIOpen, directly.
  bool Roc = false, Miopen = false;

  auto operator<=>(const TableChoice &) const = default;
};

/// Immutable, so threads share it.
class Tables {
public:
  explicit Tables(TableChoice Choice);
  static const std::shared_ptr<const Tables> &builtIn();

  const TableChoice &choice() const { return Choice; }
  const Mapping *name(StringRef Identifier) const;
  const Mapping *header(StringRef Path) const;
  /// A name that the user added or turned off. Nothing is known of what it means, so name() does
  /// not give it. One that is off maps to itself.
  const Mapping *verbatim(StringRef Identifier) const;
  bool hasVerbatim() const { return HasVerbatim; }
  /// FILE:LINE if the row is the user's, else nothing.
  StringRef origin(const Mapping &Row) const;
  std::vector<const Mapping *> rows() const;

private:
  struct Replacement {
    Mapping Row;
    StringRef Origin;
    bool IsVerbatim = false;
  };

  void chooseRelease();
  void add(const UserMapping &Entry);
  const Mapping *find(StringRef Key, const Mapping *BuiltIn, bool IsHeader) const;

  TableChoice Choice;
  llvm::StringMap<Replacement> Replaced;
  bool HasVerbatim = false;
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Strings{Memory};
};

} // namespace hipshift

#endif
