#include "Settings/SettingsFile.h"

#include "Files.h"
#include "Settings/YamlReader.h"

#include "hipshift/Core/Catalogue.h"
#include "hipshift/Mappings/Gpus.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

constexpr unsigned SettingsVersion = 1;

std::string validateRelease(StringRef Text) {
  Expected<StringRef> Release = nearestRelease(Text);
  return Release ? "" : toString(Release.takeError());
}

class Reader {
public:
  explicit Reader(YamlReader &Yaml) : Yaml(Yaml) {}

  Error read(SettingsFile &File) {
    Settings &Values = File.Values;
    const auto Path = [&](std::string &To) {
      return [&](yaml::Node &N) { To = resolve(Yaml.text(N), File.Folder); };
    };
    const auto List = [&](std::vector<std::string> &To, YamlReader::Check Validate = nullptr) {
      return [&, Validate](yaml::Node &N) {
        Yaml.each(N, [&](yaml::Node &Item) { To.push_back(Yaml.text(Item, Validate)); });
      };
    };
    Error Result = Yaml.read({
        {"version", [&](yaml::Node &N) { Yaml.checkVersion(N, "settings", SettingsVersion); }},
        {"include", List(Values.Include)},
        {"define", List(Values.Define, validateMacro)},
        {"undefine", List(Values.Undefine, validateMacro)},
        {"exclude", [&](yaml::Node &N) { globs(N, File.Excluded); }},
        {"build-dir", Path(Values.BuildDir)},
        {"rocm", [&](yaml::Node &N) { Values.Rocm = Yaml.text(N, validateRelease); }},
        {"rocm-path", Path(Values.RocmPath)},
        {"arch", List(Values.Arch, validateArch)},
        {"warp", [&](yaml::Node &N) { Values.Warp = Yaml.oneOf(N, {"32", "native"}); }},
        {"compute-capability",
         [&](yaml::Node &N) { Values.ComputeCapability = Yaml.text(N, validateCapability); }},
        {"cuda-version",
         [&](yaml::Node &N) { Values.CudaVersion = Yaml.text(N, validateCudaVersion); }},
        {"roc", [&](yaml::Node &N) { Values.Roc = isTrue(N); }},
        {"miopen", [&](yaml::Node &N) { Values.Miopen = isTrue(N); }},
        {"mappings", List(Values.Mappings)},
        {"support-dir", Path(Values.SupportDir)},
        {"support", [&](yaml::Node &N) { Values.Support = Yaml.oneOf(N, {"files", "inline"}); }},
        {"extension", [&](yaml::Node &N) { Values.Extension = Yaml.text(N, validateExtension); }},
        {"suffixes", List(File.Suffixes)},
        {"hand-port-macros", List(File.HandPortMacros)},
        {"dialect", [&](yaml::Node &N) { File.Written = dialect(N); }},
        {"severity", [&](yaml::Node &N) { severities(N, File.Levels); }},
        {"fail-on",
         [&](yaml::Node &N) { Values.FailOn = Yaml.oneOf(N, {"error", "warning", "never"}); }},
        {"baseline", Path(Values.Baseline)},
        {"overrides", [&](yaml::Node &N) { overrides(N, File); }},
    });
    for (std::string &Relative : llvm::concat<std::string>(Values.Include, Values.Mappings))
      Relative = resolve(File.NamedPaths.emplace_back(joinPath(File.Folder, Relative)));
    return Result;
  }

private:
  void overrides(yaml::Node &Node, SettingsFile &File) {
    Yaml.each(Node, [&](yaml::Node &Item) {
      SettingsFile::Override &Override = File.Overrides.emplace_back();
      Yaml.keys(Item, {{"paths", [&](yaml::Node &N) { globs(N, Override.Paths); }},
                       {"dialect", [&](yaml::Node &N) { Override.Written = dialect(N); }},
                       {"severity", [&](yaml::Node &N) { severities(N, Override.Levels); }}});
    });
  }

  void severities(yaml::Node &Node, Severities &To) {
    Yaml.entries(Node, [&](yaml::Node &Key, const std::string &Rule, yaml::Node &Value) {
      Yaml.reject(Key, toString(findRule(Rule).takeError()));
      const std::string Level = Yaml.oneOf(Value, {"error", "warning", "off"});
      To[Rule] = Level == "off"     ? std::optional<Severity>()
                 : Level == "error" ? Severity::Error
                                    : Severity::Warning;
    });
  }

  bool isTrue(yaml::Node &Node) { return Yaml.oneOf(Node, {"true", "false"}) == "true"; }

  Dialect dialect(yaml::Node &Node) {
    const std::string Text = Yaml.oneOf(Node, {"auto", "cuda", "hip"});
    return Text == "hip" ? Dialect::Hip : Text == "cuda" ? Dialect::Cuda : Dialect::Auto;
  }

  void globs(yaml::Node &Node, Globs &To) {
    Yaml.each(Node, [&](yaml::Node &Item) {
      if (Error Bad = To.add(Yaml.text(Item)))
        Yaml.reject(Item, toString(std::move(Bad)));
    });
  }

  YamlReader &Yaml;
};

} // namespace

std::string validateExtension(StringRef Text) {
  const StringRef Letters = Text.drop_front(Text.starts_with(".") ? 1 : 0);
  return !Letters.empty() && llvm::all_of(Letters, llvm::isAlnum)
             ? ""
             : fmt::format("'{}' is not a file suffix such as 'hip'", Text);
}

std::string validateArch(StringRef Text) { return toString(targetsOf(Text).takeError()); }

std::string validateCapability(StringRef Text) {
  return toString(ClaimedCuda::parse(Text, "").takeError());
}

std::string validateCudaVersion(StringRef Text) {
  return toString(ClaimedCuda::parse("", Text).takeError());
}

std::string validateMacro(StringRef Text) {
  const StringRef Name = Text.take_until([](char C) { return C == '=' || C == '('; });
  const bool IsName = !Name.empty() && !llvm::isDigit(Name[0]) &&
                      llvm::all_of(Name, [](char C) { return llvm::isAlnum(C) || C == '_'; });
  return IsName ? "" : fmt::format("'{}' does not start with a macro's name", Text);
}

std::string settingsFileFor(const SharedOptions &Shared, StringRef Folder) {
  if (!Shared.ConfigFile.empty())
    return resolve(Shared.ConfigFile);
  const std::string Nearest = findAbove(Folder, SettingsFileName);
  return Nearest.empty() ? "" : hipshift::joinPath(Nearest, SettingsFileName);
}

Expected<std::unique_ptr<SettingsFile>> loadSettingsFile(StringRef Path,
                                                         std::vector<std::string> &Notes) {
  std::unique_ptr<YamlReader> Yaml;
  if (Error Bad = YamlReader::open(Path, Notes).moveInto(Yaml))
    return Bad;
  auto File = std::make_unique<SettingsFile>();
  File->Path = Path;
  File->Folder = path::parent_path(Path);
  if (Error Bad = Reader(*Yaml).read(*File))
    return Bad;
  return File;
}

} // namespace hipshift
