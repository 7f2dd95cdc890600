#include "CMake/CMakeProject.h"

#include "Sources.h"

#include "hipshift/Toolchain/Words.h"

#include "llvm/Support/Path.h"

namespace hipshift::cmake {

namespace path = llvm::sys::path;

bool enables(const Command &C, StringRef Language) {
  return C.is("project enable_language") &&
         llvm::any_of(C.from(C.is("project") ? 1 : 0),
                      [&](const Argument &Each) { return Each.Value == Language; });
}

bool findsToolkit(const Command &C) {
  return (C.is("find_package find_dependency") && isOneOf(C.at(0), "CUDAToolkit CUDA")) ||
         (C.is("include") && isOneOf(C.at(0), "FindCUDAToolkit FindCUDA"));
}

const Argument *writtenVariable(const Command &C) {
  size_t Position = SIZE_MAX;
  if (C.is("set unset option foreach find_library find_path find_program find_file"))
    Position = 0;
  else if (C.is("aux_source_directory") ||
           (C.is("list string file") &&
            isOneOf(C.at(0), "APPEND PREPEND INSERT CONCAT GLOB GLOB_RECURSE REMOVE_ITEM FILTER "
                             "REMOVE_DUPLICATES SORT") &&
            !(C.is("file") && C.at(0) == "APPEND")))
    Position = 1;
  return Position < C.Arguments.size() ? &C.Arguments[Position] : nullptr;
}

Project::Project(BuildJob &Job) : OwnFolder(Job.folder()) {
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

  std::vector<StringRef> Flags = {"CUDA_NVCC_FLAGS"};
  std::vector<StringRef> Strings = {"CMAKE_CUDA_FLAGS", "CMAKE_CUDA_FLAGS_DEBUG",
                                    "CMAKE_CUDA_FLAGS_RELEASE"};
  for (const Syntax &File : Files)
    for (const Command &C : File.Commands)
      for (const Word &Each : words(C.Arguments))
        if (Each.Under.NamesCuda)
          llvm::append_range(Flags, variablesIn(Each.Text));
  llvm::append_range(Flags, Strings);
  findLanguageLists();
  ForNvcc = variablesBehind(std::move(Flags));
  ForFlagString = variablesBehind(std::move(Strings));
}

void Project::findLanguageLists() {
  for (const Syntax &File : Files)
    for (const Command &C : File.Commands)
      if (C.is("project enable_language"))
        for (const Argument &Each : C.from(C.is("project") ? 1 : 0))
          if (const std::string Values = expand(Each.Value);
              llvm::is_contained(llvm::split(Values, ';'), "CUDA"))
            for (const StringRef Name : variablesIn(Each.Value))
              ForLanguages.insert(Name);
}

void Project::load(BuildJob &Job, const std::string &Path, StringRef Text) {
  constexpr size_t MostFiles = 96;
  if (Files.size() == MostFiles)
    return;
  const auto [Entry, IsNew] = Loaded.insert(Path);
  if (!IsNew)
    return;
  const StringRef Folder = path::parent_path(Entry->getKey());
  for (const Command &C : Files.emplace_back(parse(Text)).Commands) {
    record(C, Folder);
    if (!C.is("include") || findsToolkit(C))
      continue;
    // The folders in a name are often variables, so the usual places are tried too.
    const std::string Name = C.at(0).ends_with(".cmake") ? C.at(0).str() : C.at(0).str() + ".cmake";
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

void Project::record(const Command &C, StringRef Folder) {
  if (C.is("function macro"))
    Commands.insert(C.at(0).lower());
  if (C.is("add_library cuda_add_library add_subdirectory"))
    Targets.insert(baseName(C.at(0)));
  const Argument *Name = writtenVariable(C);
  if (!Name) {
    if (!C.is("if elseif else endif while project add_executable add_library") &&
        !C.Name.starts_with("target_"))
      for (const Argument &Each : C.Arguments)
        Uncertain.insert(Each.Value);
    return;
  }
  std::vector<Value> &Values = Variables[Name->Value];
  if (C.is("option find_library find_path find_program find_file aux_source_directory") ||
      (C.is("foreach") && C.has("LISTS"))) {
    Values.push_back({"*", Folder});
    return;
  }
  if (C.is("list") && !isOneOf(C.at(0), "APPEND PREPEND INSERT"))
    return;
  for (const Argument &Each : C.from(Name - C.Arguments.data() + 1)) {
    if (isOneOf(Each.Text, "CACHE PARENT_SCOPE"))
      break;
    Values.push_back({Each.Value, Folder});
  }
}

bool Project::anyCommand(llvm::function_ref<bool(const Command &)> Test) const {
  return llvm::any_of(Files, [&](const Syntax &File) { return llvm::any_of(File.Commands, Test); });
}

llvm::StringSet<> Project::variablesBehind(std::vector<StringRef> Names) const {
  llvm::StringSet<> Found;
  while (!Names.empty()) {
    const StringRef Name = Names.back();
    Names.pop_back();
    // What is passed on from the host's flags is still read by the host's compiler.
    if (Name.starts_with("CMAKE_CXX_") || Name.starts_with("CMAKE_C_") ||
        !Found.insert(Name).second)
      continue;
    if (const auto Known = Variables.find(Name); Known != Variables.end())
      for (const Value &Each : Known->second)
        llvm::append_range(Names, variablesIn(Each.Text));
  }
  return Found;
}

void Project::expandInto(std::string &Out, Value Text, std::vector<StringRef> &Active,
                         Allowance &Budget) const {
  constexpr size_t Deepest = 24;
  if (!Budget.take(Text.Text.size()) || Active.size() == Deepest) {
    Out += '*';
    return;
  }
  for (StringRef Rest = Text.Text; !Rest.empty();) {
    const size_t Open = Rest.find("${");
    Out += Rest.take_front(Open);
    if (Open == StringRef::npos)
      return;
    const StringRef Name = Rest.substr(Open + 2).split('}').first;
    Rest = Rest.substr(Open + Name.size() + 3).ltrim(Name.contains('{') ? "}" : "");
    const auto Known = Variables.find(Name);
    if (isOneOf(Name, "CMAKE_CURRENT_SOURCE_DIR CMAKE_CURRENT_LIST_DIR")) {
      Out += Name.contains("LIST") || Text.Folder != OwnFolder ? Text.Folder : SourceFolder;
    } else if (isOneOf(Name, "CMAKE_SOURCE_DIR PROJECT_SOURCE_DIR")) {
      Out += TopFolder;
    } else if (Known == Variables.end()) {
      Out += '*';
    } else if (!llvm::is_contained(Active, Name)) {
      Active.push_back(Name);
      if (Uncertain.contains(Name))
        Out += "*;";
      for (const Value &Each : Known->second) {
        if (&Each != Known->second.data())
          Out += ';';
        expandInto(Out, Each, Active, Budget);
        if (Budget.isSpent())
          break;
      }
      Active.pop_back();
    }
  }
}

std::string Project::expand(StringRef Text) const {
  std::string Out;
  std::vector<StringRef> Active;
  Allowance Budget(Pool);
  expandInto(Out, {Text, OwnFolder}, Active, Budget);
  return Out;
}

} // namespace hipshift::cmake
