#include "hipshift/Mappings/Tables.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VersionTuple.h"

namespace hipshift {
namespace {

#include "OlderTables.inc"
#include "RocTables.inc"

llvm::VersionTuple versionOf(StringRef Text) {
  llvm::VersionTuple Version;
  return Version.tryParse(Text) ? llvm::VersionTuple() : Version;
}

/// The traits that say when a name is CUDA's, and not what it becomes.
const Traits *traitsOfMeaning(const Mapping &Row, llvm::BumpPtrAllocator &Memory) {
  return new (Memory) Traits{.OnlyWith = Row.traits().OnlyWith,
                             .IsOnlyArgument = Row.traits().IsOnlyArgument,
                             .IsIncludeGuard = Row.traits().IsIncludeGuard};
}

constexpr Traits SwitchedOff{.IsSwitchedOff = true};

/// What stands for \p Row in a release that is older than it.
Mapping lacking(const Mapping &Row, StringRef Release, llvm::StringSaver &Strings) {
  return {.Cuda = Row.Cuda,
          .Kind = Row.Kind,
          .CudaForm = Row.CudaForm,
          .Facts = traitsOfMeaning(Row, Strings.getAllocator()),
          .Advice =
              Strings.save(fmt::format("ROCm {} lacks it, and ROCm {} has {}", Release, Row.Rocm,
                                       Row.Hip.empty() ? "it" : "'" + Row.Hip.str() + "'")),
          .Library = Row.Library};
}

} // namespace

ArrayRef<StringRef> checkedReleases() { return Releases; }

Expected<StringRef> nearestRelease(StringRef Version) {
  if (versionOf(Version).empty())
    return failure("'{}' is not a ROCm version such as {}", Version, Releases[0]);
  for (const StringRef Release : Releases)
    if (versionOf(Release) <= versionOf(Version))
      return Release;
  return failure("ROCm {} is older than the releases that hipshift knows, {}", Version,
                 llvm::join(checkedReleases(), " and "));
}

Tables::Tables(TableChoice Choice) : Choice(std::move(Choice)) {
  if (this->Choice.Rocm != Releases[0])
    chooseRelease();
  // Choice.Miopen changes no row, as cuDNN has no other target.
  if (this->Choice.Roc) {
    const llvm::VersionTuple Chosen = versionOf(this->Choice.Rocm);
    StringRef Previous;
    for (const Mapping &Row : RocRows) {
      if (versionOf(Row.Rocm) <= Chosen)
        Replaced[Row.Cuda].Row = Row;
      else if (Row.Cuda != Previous)
        Replaced[Row.Cuda].Row = lacking(Row, this->Choice.Rocm, Strings);
      Previous = Row.Cuda;
    }
  }
  for (const UserMapping &Entry : this->Choice.Own)
    add(Entry);
}

const std::shared_ptr<const Tables> &Tables::builtIn() {
  static const auto Default = std::make_shared<const Tables>(TableChoice());
  return Default;
}

void Tables::chooseRelease() {
  const llvm::VersionTuple Chosen = versionOf(Choice.Rocm);
  for (const Mapping &Row : allMappings())
    if (versionOf(Row.Rocm) > Chosen)
      Replaced[Row.Cuda].Row = lacking(Row, Choice.Rocm, Strings);
  // Oldest first, so that the newest row that the release has reached stays.
  for (const Mapping &Row : OlderRows)
    if (versionOf(Row.Rocm) <= Chosen && Replaced.contains(Row.Cuda))
      Replaced[Row.Cuda].Row = Row;
}

void Tables::add(const UserMapping &Entry) {
  using Effect = UserMapping::Effect;
  const Mapping *Known = findName(Entry.Cuda) ? findName(Entry.Cuda) : findHeader(Entry.Cuda);
  const bool IsHeader = Entry.What == Effect::RenameHeader ||
                        StringRef(Entry.Cuda).find_first_of("./") != StringRef::npos;
  Mapping Row{.Cuda = Entry.Cuda, .Kind = IsHeader ? NameKind::Header : NameKind::Macro};
  if (Known && !IsHeader) {
    Row.Kind = Known->Kind;
    Row.CudaForm = Known->CudaForm;
    Row.Library = Known->Library;
    Row.Facts = traitsOfMeaning(*Known, Memory);
  }
  if (Entry.What == Effect::Report)
    Row.Advice = Entry.Text;
  else
    Row.Hip = Entry.What == Effect::Disable ? Entry.Cuda : Entry.Text;

  const bool IsQualified = Row.Cuda.contains("::");
  if (IsQualified && Entry.What == Effect::Disable)
    Row.Facts = &SwitchedOff;
  const bool IsVerbatim = !IsHeader && !IsQualified && (!Known || Entry.What == Effect::Disable);
  HasVerbatim |= IsVerbatim;
  Replaced[Entry.Cuda] = {Row, Entry.Origin, IsVerbatim};
}

const Mapping *Tables::find(StringRef Key, const Mapping *BuiltIn, bool IsHeader) const {
  const auto Found = Replaced.empty() ? Replaced.end() : Replaced.find(Key);
  if (Found == Replaced.end())
    return BuiltIn;
  const Replacement &Entry = Found->second;
  return !Entry.IsVerbatim && (Entry.Row.Kind == NameKind::Header) == IsHeader ? &Entry.Row
                                                                               : nullptr;
}

const Mapping *Tables::name(StringRef Identifier) const {
  return find(Identifier, findName(Identifier), false);
}

const Mapping *Tables::header(StringRef Path) const { return find(Path, findHeader(Path), true); }

const Mapping *Tables::verbatim(StringRef Identifier) const {
  const auto Found = Replaced.find(Identifier);
  return Found != Replaced.end() && Found->second.IsVerbatim ? &Found->second.Row : nullptr;
}

StringRef Tables::origin(const Mapping &Row) const {
  const auto Found = Replaced.find(Row.Cuda);
  return Found == Replaced.end() ? StringRef() : Found->second.Origin;
}

std::vector<const Mapping *> Tables::rows() const {
  std::vector<const Mapping *> All;
  for (const Mapping &Row : allMappings())
    if (const Mapping *Chosen = find(Row.Cuda, &Row, Row.Kind == NameKind::Header))
      All.push_back(Chosen);
  return All;
}

} // namespace hipshift
