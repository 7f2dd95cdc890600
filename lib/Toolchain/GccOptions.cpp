#include "hipshift/Toolchain/GccOptions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace hipshift {
namespace {

bool changesArithmetic(StringRef Flag) {
  static constexpr StringRef Patterns[] = {
#define HOST_ARITHMETIC_FLAG(Pattern) Pattern,
#include "hipshift/Toolchain/NvccOptions.def"
  };
  return llvm::any_of(Patterns, [&](StringRef Pattern) {
    return Pattern.consume_back("*") ? Flag.starts_with(Pattern) : Flag == Pattern;
  });
}

llvm::StringMap<GccOptionKind> readTable() {
  static constexpr std::pair<GccOptionKind, StringRef> Rows[] = {
#define GCC_OPTIONS(Kind, Spellings) {GccOptionKind::Kind, Spellings},
#include "hipshift/Toolchain/GccOptions.def"
  };
  llvm::StringMap<GccOptionKind> Kinds;
  for (const auto &[Kind, Spellings] : Rows)
    for (const StringRef Spelling : llvm::split(Spellings, ' '))
      Kinds[Spelling] = Kind;
  return Kinds;
}

} // namespace

std::optional<GccOptionKind> gccOptionKind(StringRef Flag) {
  if (changesArithmetic(Flag))
    return GccOptionKind::HostOnly;
  // GCC's lists give only the stems of these families.
  if (isLtoFlag(Flag) || Flag.starts_with("-fopt-info") || Flag.starts_with("-fdump-"))
    return GccOptionKind::Refused;
  if (Flag.size() < 3 || Flag[0] != '-' || !StringRef("fmgW").contains(Flag[1]))
    return std::nullopt;

  static const llvm::StringMap<GccOptionKind> Kinds = readTable();
  const StringRef Letter = Flag.take_front(2);
  StringRef Name = Flag.drop_front(2);
  Name.consume_front("no-");
  const bool IsLevel = Letter == "-W" && Name.consume_front("error=");
  const std::string Plain = IsLevel ? (Letter + Name).str() : Flag.str();
  for (const std::string &Key :
       {Plain, Plain.substr(0, Plain.find('=') + 1), fmt::format("{}?{}", Letter, Name)})
    if (const auto Found = Kinds.find(Key); Found != Kinds.end())
      return Found->second;
  return std::nullopt;
}

std::string whyDropped(StringRef Flag) {
  return fmt::format("'{}' is dropped, as only GCC has it; check that the host code in CUDA files "
                     "does not depend on it",
                     Flag);
}

void GccFlags::add(StringRef Flags) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Flags, Words, " \t\r\n;\"'");
  for (const StringRef Word : Words) {
    const std::optional<GccOptionKind> Kind = gccOptionKind(Word);
    if (Kind == GccOptionKind::HostOnly)
      HostOnly.insert(Word.str());
    else if (Kind || Word == "-Werror")
      Dropped.insert(Word.str());
  }
}

} // namespace hipshift
