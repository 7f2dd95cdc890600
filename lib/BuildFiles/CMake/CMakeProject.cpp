#include "CMake/CMakeProject.h"

#include "BuildFileCache.h"
#include "SourceNames.h"

#include "hipshift/Toolchain/Words.h"

#include "llvm/Support/Path.h"

namespace hipshift::cmake {

namespace path = llvm::sys::path;

namespace {

/// What Clang and nvcc compile without -std.
constexpr unsigned DefaultStandard = 17;

} // namespace

Project::Project(BuildJob &Job)
    : OwnSyntax(parse(Job.Edits.text())), OwnSummary(OwnSyntax), OwnFolder(Job.folder()) {
  load(Job, Job.Options.Path, Job.Edits.text());
  for (StringRef Folder = OwnFolder; !Folder.empty(); Folder = path::parent_path(Folder)) {
    const std::string Path = pathFrom(Folder, "CMakeLists.txt");
    const std::optional<StringRef> Text = Job.Tree.read(Path);
    if (!Text)
      continue;
    if (SourceFolder.empty())
      SourceFolder = Folder.str();
    TopFolder = Folder.str();
    load(Job, Path, *Text);
  }
  if (SourceFolder.empty())
    TopFolder = SourceFolder = OwnFolder.str();

  findLanguageLists();
  findFlagVariables();
}

void Project::load(BuildJob &Job, const std::string &Path, StringRef Text) {
  constexpr size_t MaxFiles = 96;
  if (Files.size() == MaxFiles)
    return;
  const auto [Entry, IsNew] = Loaded.insert(Path);
  if (!IsNew)
    return;
  const StringRef Folder = path::parent_path(Entry->getKey());
  const Summary &Contents =
      Files.empty() ? OwnSummary
                    : Job.Cache.CMakeSummaries(Text.data(), [&] { return Summary(parse(Text)); });
  Files.push_back({&Contents, Folder});
  for (const StringRef Module : Contents.Includes) {
    if (Files.size() == MaxFiles)
      return;
    // The folders in a name are often variables, so the usual places are tried too.
    const std::string Name = Module.ends_with(".cmake") ? Module.str() : Module.str() + ".cmake";
    const StringRef Relative = StringRef(Name).substr(Name.rfind('}') + 1).ltrim('/');
    for (const StringRef Place : {"", "cmake", "cmake/Modules", "cmake/modules", "CMake"}) {
      const std::string Included = pathFrom(pathFrom(Folder, Place), Relative);
      if (const std::optional<StringRef> Inner = Job.Tree.read(Included)) {
        load(Job, Included, *Inner);
        break;
      }
    }
  }
}

void Project::findLanguageLists() {
  for (const File &Each : Files)
    for (const StringRef Language : Each.Contents->Languages)
      if (const std::string Values = expand(Language);
          llvm::is_contained(llvm::split(Values, ';'), "CUDA"))
        for (const StringRef Name : variablesIn(Language))
          ForLanguages.insert(Name);
}

/// It follows the file's variables to their users, as the users of flags may refer to many more.
void Project::findFlagVariables() {
  // For each variable that is reached, those that it refers to on the way there.
  llvm::StringMap<std::vector<StringRef>> Uses;
  std::vector<StringRef> Pending = {OwnSummary.Values.keys().begin(),
                                    OwnSummary.Values.keys().end()};
  for (const StringRef Name : Pending)
    Uses.try_emplace(Name);
  while (!Pending.empty()) {
    const StringRef Name = Pending.back();
    Pending.pop_back();
    for (const File &Each : Files) {
      for (const StringRef User : Each.Contents->UsedBy.lookup(Name)) {
        const auto [Entry, IsNew] = Uses.try_emplace(User);
        Entry->second.push_back(Name);
        if (IsNew)
          Pending.push_back(User);
      }
    }
  }

  const auto Reaching = [&](llvm::function_ref<bool(StringRef)> IsGoal) {
    llvm::StringSet<> Found;
    llvm::copy_if(Uses.keys(), std::back_inserter(Pending), IsGoal);
    while (!Pending.empty()) {
      const StringRef Name = Pending.back();
      Pending.pop_back();
      // What is passed on from the host's flags is still read by the host's compiler.
      if (!Name.starts_with("CMAKE_CXX_") && !Name.starts_with("CMAKE_C_") &&
          Found.insert(Name).second)
        llvm::append_range(Pending, Uses.find(Name)->second);
    }
    return Found;
  };
  const auto IsFlagString = [](StringRef Name) {
    return isOneOf(Name, "CMAKE_CUDA_FLAGS CMAKE_CUDA_FLAGS_DEBUG CMAKE_CUDA_FLAGS_RELEASE");
  };
  ForFlagString = Reaching(IsFlagString);
  ForNvcc = Reaching([&](StringRef Name) {
    return IsFlagString(Name) || Name == "CUDA_NVCC_FLAGS" ||
           any([&](const Summary &Each) { return Each.UsedForCuda.contains(Name); });
  });
  ForOptionList = Reaching([&](StringRef Name) {
    return any([&](const Summary &Each) { return Each.UsedAsOptions.contains(Name); });
  });
  // FindCUDA's list also becomes one string.
  for (const auto &Name :
       Reaching([](StringRef Name) { return Name.starts_with("CUDA_NVCC_FLAGS"); }))
    ForOptionList.erase(Name.getKey());
}

bool Project::isSet(StringRef Variable) const {
  return any([&](const Summary &Each) { return Each.Values.contains(Variable); });
}

bool Project::definesCommand(StringRef Name) const {
  return any([&](const Summary &Each) { return Each.Commands.contains(Name); });
}

bool Project::definesTarget(StringRef Name) const {
  return any([&](const Summary &Each) { return Each.Targets.contains(Name); });
}

unsigned Project::deviceStandard() const {
  unsigned Standard = DefaultStandard;
  for (const File &Each : Files)
    Standard = std::max(Standard, Each.Contents->DeviceStandard);
  for (const File &Each : Files)
    Standard = std::min(Standard, Each.Contents->LowestStandard);
  return Standard;
}

unsigned Project::hostStandard() const {
  for (const File &Each : Files)
    if (Each.Contents->HostStandard)
      return std::max(Each.Contents->HostStandard, DefaultStandard);
  return DefaultStandard;
}

/// \p Text is part of a file in \p Folder. \p Active holds the variables that are being expanded.
void Project::expandInto(std::string &Out, StringRef Text, StringRef Folder,
                         std::vector<StringRef> &Active, ExpansionBudget &Budget) const {
  constexpr size_t MaxDepth = 24;
  if (!Budget.take(Text.size()) || Active.size() == MaxDepth) {
    Out += '*';
    return;
  }
  for (StringRef Rest = Text; !Rest.empty();) {
    const size_t Open = Rest.find("${");
    Out += Rest.take_front(Open);
    if (Open == StringRef::npos)
      return;
    const StringRef Name = Rest.substr(Open + 2).split('}').first;
    Rest = Rest.substr(Open + Name.size() + 3).ltrim(Name.contains('{') ? "}" : "");
    if (isOneOf(Name, "CMAKE_CURRENT_SOURCE_DIR CMAKE_CURRENT_LIST_DIR")) {
      Out += Name.contains("LIST") || Folder != OwnFolder ? Folder : SourceFolder;
    } else if (isOneOf(Name, "CMAKE_SOURCE_DIR PROJECT_SOURCE_DIR")) {
      Out += TopFolder;
    } else if (!isSet(Name)) {
      Out += '*';
    } else if (!llvm::is_contained(Active, Name)) {
      Active.push_back(Name);
      if (any([&](const Summary &Each) { return Each.MayBeSet.contains(Name); }))
        Out += "*;";
      bool IsFirst = true;
      for (const File &Each : Files) {
        const auto Known = Each.Contents->Values.find(Name);
        if (Known == Each.Contents->Values.end())
          continue;
        for (const StringRef Value : Known->second) {
          if (!IsFirst && Budget.isSpent())
            break;
          Out += std::exchange(IsFirst, false) ? "" : ";";
          expandInto(Out, Value, Each.Folder, Active, Budget);
        }
      }
      Active.pop_back();
    }
  }
}

std::string Project::expand(StringRef Text) const {
  std::string Out;
  std::vector<StringRef> Active;
  ExpansionBudget Budget(FileBudget);
  expandInto(Out, Text, OwnFolder, Active, Budget);
  return Out;
}

} // namespace hipshift::cmake
