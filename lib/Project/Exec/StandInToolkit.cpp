#include "Exec/StandInToolkit.h"

#include "hipshift/Core/Json.h"

#include "llvm/Support/FormatVariadic.h"

namespace hipshift {
namespace {

constexpr int64_t FormatVersion = 1;

/// Calls \p Visit with the key and the member of each stored setting.
template <class Toolkit, class Visitor> void forEachSetting(Toolkit &Kit, Visitor Visit) {
  Visit("hipshift", Kit.Shared.WorkerProgram);
  Visit("hip-compiler", Kit.Compiler);
  Visit("rocm-path", Kit.Rocm);
  Visit("rocm-libraries", Kit.RocmLibraries);
  Visit("builtins-library", Kit.Builtins);
  Visit("config", Kit.Shared.ConfigFile);
  Visit("arch", Kit.Shared.Flags.Arch);
  Visit("rocm", Kit.Shared.Flags.Rocm);
  Visit("warp", Kit.Shared.Flags.Warp);
  Visit("roc", Kit.Shared.Flags.Roc);
  Visit("miopen", Kit.Shared.Flags.Miopen);
  Visit("mappings", Kit.Shared.Flags.Mappings);
  Visit("baseline", Kit.Shared.Flags.Baseline);
  Visit("fail-on", Kit.Shared.Flags.FailOn);
}

/// The same for those that are stored only if they are set.
template <class Toolkit, class Visitor> void forEachOptionalSetting(Toolkit &Kit, Visitor Visit) {
  Visit("compute-capability", Kit.Shared.Flags.ComputeCapability);
  Visit("cuda-version", Kit.Shared.Flags.CudaVersion);
}

json::Value storedForm(bool Flag) { return Flag; }
json::Value storedForm(const std::string &Text) { return unicode(Text); }
json::Value storedForm(const std::vector<std::string> &Texts) {
  return json::Array(llvm::map_range(Texts, unicode));
}

} // namespace

ClaimedCuda StandInToolkit::claim() const {
  return cantFail(ClaimedCuda::parse(Shared.Flags.ComputeCapability, Shared.Flags.CudaVersion));
}

bool StandInToolkit::hasRocmLibrary(StringRef Name) const {
  return fs::exists(joinPath(RocmLibraries, fmt::format("lib{}.so", Name)));
}

std::string StandInToolkit::encode() const {
  json::Object Settings{{"version", FormatVersion}};
  forEachSetting(*this,
                 [&](StringRef Key, const auto &Value) { Settings[Key] = storedForm(Value); });
  forEachOptionalSetting(*this, [&](StringRef Key, const std::string &Value) {
    if (!Value.empty())
      Settings[Key] = storedForm(Value);
  });
  if (Emulates)
    Settings["emulate"] = true;
  return llvm::formatv("{0:2}\n", json::Value(std::move(Settings)));
}

Expected<StandInToolkit> StandInToolkit::read(StringRef Folder) {
  StandInToolkit Kit{Folder.str()};
  const std::string Path = Kit.path(ToolkitSettingsName);
  Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(Path);
  if (!Bytes)
    return Bytes.takeError();
  const auto Damaged = [&](StringRef Cause) {
    return failure("{}: {}; make the folder again with 'hipshift toolkit' or 'hipshift exec'", Path,
                   Cause);
  };
  Expected<json::Value> Settings = parseJson((*Bytes)->getBuffer());
  if (!Settings)
    return Damaged(toString(Settings.takeError()));
  json::Path::Root Root("the settings");
  json::ObjectMapper Mapper(*Settings, Root);
  int64_t Version = 0;
  bool IsWhole = Mapper && Mapper.map("version", Version);
  if (IsWhole && Version != FormatVersion)
    return Damaged(fmt::format("it has version {}, and this hipshift reads version {}", Version,
                               FormatVersion));
  forEachSetting(Kit, [&](llvm::StringLiteral Key, auto &Value) {
    IsWhole = IsWhole && Mapper.map(Key, Value);
  });
  forEachOptionalSetting(Kit, [&](llvm::StringLiteral Key, std::string &Value) {
    IsWhole = IsWhole && Mapper.mapOptional(Key, Value);
  });
  if (!IsWhole || !Mapper.mapOptional("emulate", Kit.Emulates))
    return Damaged(toString(Root.getError()));
  if (Kit.Shared.Flags.Arch.empty())
    return Damaged("it names no GPU");
  if (Error Bad =
          ClaimedCuda::parse(Kit.Shared.Flags.ComputeCapability, Kit.Shared.Flags.CudaVersion)
              .takeError())
    return Damaged(toString(std::move(Bad)));
  Kit.Shared.Flags.RocmPath = Kit.Rocm;
  return Kit;
}

bool isStandInToolkit(StringRef Folder) {
  return fs::exists(joinPath(Folder, ToolkitSettingsName));
}

} // namespace hipshift
