#include "Settings/MappingFile.h"

#include "Files.h"
#include "Settings/YamlReader.h"

#include "llvm/Support/Regex.h"

namespace hipshift {
namespace {

using Effect = UserMapping::Effect;

constexpr unsigned MappingsVersion = 1;

bool isName(StringRef Text) {
  static const llvm::Regex Name("^[A-Za-z_][A-Za-z0-9_]*(::[A-Za-z_][A-Za-z0-9_]*)*$");
  return Name.match(Text);
}

bool isPath(StringRef Text) {
  static const llvm::Regex Path("^[^<>\"[:cntrl:]]+$");
  return Path.match(Text);
}

std::string validateName(StringRef Text) {
  if (isName(Text))
    return "";
  return fmt::format("'{}' is not a name{}", Text,
                     Text.contains('.') ? "; a header goes under 'headers'" : "");
}

std::string validatePath(StringRef Text) {
  return isPath(Text)
             ? ""
             : fmt::format("'{}' is not a header's path, without quotes or brackets", Text);
}

std::string validateNameOrPath(StringRef Text) {
  return Text.find_first_of("./") == StringRef::npos ? validateName(Text) : validatePath(Text);
}

Error readEntries(StringRef Path, std::vector<UserMapping> &Entries,
                  std::vector<std::string> &Notes) {
  std::unique_ptr<YamlReader> Yaml;
  if (Error Bad = YamlReader::open(Path, Notes).moveInto(Yaml))
    return Bad;
  const auto Section = [&](Effect What, YamlReader::Check ValidateKey,
                           YamlReader::Check ValidateValue) {
    return [=, &Yaml, &Entries](yaml::Node &Node) {
      Yaml->entries(Node, [&](yaml::Node &KeyNode, std::string Key, yaml::Node &Value) {
        Yaml->reject(KeyNode, ValidateKey(Key));
        const bool IsEmpty = llvm::isa<yaml::NullNode>(Value);
        if (IsEmpty && ValidateValue)
          Yaml->reject(KeyNode, fmt::format("'{}' needs the name that it becomes; to turn a "
                                            "built-in mapping off, list it under 'disable'",
                                            Key));
        Entries.push_back({What, std::move(Key), IsEmpty ? "" : Yaml->text(Value, ValidateValue),
                           Yaml->placeOf(KeyNode)});
      });
    };
  };
  bool HasVersion = false;
  const auto Version = [&](yaml::Node &Node) {
    HasVersion = true;
    Yaml->checkVersion(Node, "mappings", MappingsVersion);
  };
  const auto Disable = [&](yaml::Node &Node) {
    Yaml->each(Node, [&](yaml::Node &Item) {
      Entries.push_back(
          {Effect::Disable, Yaml->text(Item, validateNameOrPath), "", Yaml->placeOf(Item)});
    });
  };
  if (Error Bad =
          Yaml->read({{"version", Version},
                      {"names", Section(Effect::Rename, validateName, validateName)},
                      {"headers", Section(Effect::RenameHeader, validatePath, validatePath)},
                      {"unsupported", Section(Effect::Report, validateNameOrPath, nullptr)},
                      {"disable", Disable}}))
    return Bad;
  return HasVersion ? Error::success()
                    : failure("{}:1: a mapping file needs the line 'version: {}'",
                              displayPath(Path), MappingsVersion);
}

/// Porting the output again must change nothing.
Error checkTargetsAreFinal(const std::vector<UserMapping> &Entries) {
  const Tables All({.Own = Entries});
  for (const UserMapping &Entry : Entries) {
    if (Entry.What != Effect::Rename && Entry.What != Effect::RenameHeader)
      continue;
    const Mapping *Next = Entry.What == Effect::RenameHeader ? All.header(Entry.Text)
                          : All.name(Entry.Text)             ? All.name(Entry.Text)
                                                             : All.verbatim(Entry.Text);
    if (Next && !Next->Hip.empty() && Next->Hip != Entry.Text)
      return failure("{}: '{}' would itself be ported, to '{}'; write that instead", Entry.Origin,
                     Entry.Text, Next->Hip);
  }
  return Error::success();
}

} // namespace

Expected<std::vector<UserMapping>> loadMappingFiles(ArrayRef<std::string> Paths,
                                                    std::vector<std::string> &Notes) {
  std::vector<UserMapping> Entries;
  for (const std::string &Path : Paths) {
    const size_t First = Entries.size();
    if (Error Bad = readEntries(Path, Entries, Notes))
      return Bad;
    llvm::StringMap<StringRef> Origins;
    for (const UserMapping &Entry : ArrayRef(Entries).drop_front(First))
      if (const auto [Earlier, IsNew] = Origins.try_emplace(Entry.Cuda, Entry.Origin); !IsNew)
        return failure("{}: '{}' already has an entry, at {}", Entry.Origin, Entry.Cuda,
                       Earlier->second);
  }
  if (Error Bad = checkTargetsAreFinal(Entries))
    return Bad;
  return Entries;
}

} // namespace hipshift
