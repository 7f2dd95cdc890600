#include "Python/PythonPort.h"

#include "Sources.h"

#include "hipshift/Core/Paths.h"

#include "llvm/Support/JSON.h"

namespace hipshift::python {

void port(BuildJob &Job) {
  const StringRef Text = Job.Edits.text();
  Expected<std::string> Listing = Job.Tree.listPythonSyntax(Text);
  Expected<Syntax> Nodes = Listing ? readSyntax(Text, *Listing) : Listing.takeError();
  if (!Nodes)
    return Job.error(Text.substr(Text.find("cpp_extension"), 0),
                     fmt::format("this script is not ported, as {}; install Python 3.10 or newer "
                                 "as 'python3', or build the original under 'hipshift exec'",
                                 toString(Nodes.takeError())));
  if (const Node &Root = Nodes->front(); Root.is("Error"))
    return Job.error(Root.Text,
                     fmt::format("this script is not ported, as Python cannot parse it "
                                 "({}); correct it, or put a newer 'python3' on the PATH",
                                 Root.Value));
  Porter(Job, *Nodes).run();
}

void Porter::run() {
  Job.Scope = Job.folder().str();
  for (const Node &N : Nodes)
    if (N.is("Call") &&
        isOneOf(Values.extensionName(*N.child("func")), "CUDAExtension load load_inline"))
      Extensions.push_back(&N);
  // `extension = CUDAExtension if use_cuda else CppExtension`
  for (const Node &N : Nodes)
    if (N.is("Call") && N.child("func")->is("Name") && !llvm::is_contained(Extensions, &N) &&
        llvm::any_of(Values.origins(N.child("func")), [&](const Node *Each) {
          return Each->Field != "func" && Values.extensionName(*Each) == "CUDAExtension";
        }))
      Extensions.push_back(&N);

  portFlags();
  portLibraries();
  if (!Values.isHandPorted())
    portToolkitTests();
  for (const Node *Call : Extensions) {
    const StringRef Name = Values.extensionName(*Call->child("func"));
    if (Values.isForRocm(*Call) == false)
      continue;
    if (Name != "load_inline") {
      portExtension(*Call, Name == "load");
      continue;
    }
    portInlineSources(Call->argument("cpp_sources", 1), /*IsCuda=*/false);
    portInlineSources(Call->argument("cuda_sources", 2), /*IsCuda=*/true);
  }
  Script.finish();
}

NodeList Porter::arguments(StringRef Keyword) const {
  NodeList Found = Values.entries(Keyword);
  for (const Node &N : Nodes)
    if (N.is("keyword") && N.Value == Keyword)
      Found.push_back(N.child("value"));
  return Found;
}

std::vector<Source> Porter::sourcesOf(const Node &Call) const {
  std::vector<Source> Sources;
  for (const Node *Each : Values.origins(Call.argument("sources", 1)))
    if (Each->is("Str JoinedStr")) {
      // Whatever the script computes may stand for any part of a path.
      const std::string Word = wordOf(*Each);
      llvm::append_range(Sources,
                         findSources(Job, Job.folder(),
                                     llvm::join(llvm::to_vector(llvm::split(Word, "${}")), "*")));
    }
  return Sources.empty() ? findSources(Job, Job.folder(), "*.cu") : Sources;
}

void Porter::portExtension(const Node &Call, bool IsLoaded) {
  const std::vector<Source> Sources = sourcesOf(Call);
  const SourceNeeds Needs = needsOf(Job.Tree, Sources);
  const auto IsNew = [&](StringRef Word) { return !Job.Edits.text().contains(Word); };
  std::vector<std::string> ForAll;
  // PyTorch defines USE_ROCM itself.
  for (const std::string &Macro : Needs.macros())
    if (Macro != "USE_ROCM" && IsNew(Macro) && !Values.isHandPorted())
      ForAll.push_back("-D" + Macro);
  if (constexpr unsigned Oldest = 17; Needs.Standard > Oldest && IsNew("-std=c++2"))
    ForAll.push_back(fmt::format("-std=c++{}", Needs.Standard));
  std::vector<std::string> ForDevice = ForAll;
  llvm::copy_if(Needs.Flags, std::back_inserter(ForDevice), IsNew);

  if (!Call.argument("extra_compile_args") && !Call.argument("extra_cuda_cflags") && !IsLoaded &&
      !ForDevice.empty() && arguments("extra_compile_args").empty()) {
    Script.addArgument(Call, fmt::format(R"(extra_compile_args={{"cxx": [{}], "nvcc": [{}]}})",
                                         ScriptEditor::elements(ForAll),
                                         ScriptEditor::elements(ForDevice)));
    Job.markSatisfied(Sources);
  } else if (addFlags(Call, IsLoaded, ForAll, "cxx") &&
             addFlags(Call, IsLoaded, ForDevice, "nvcc")) {
    Job.markSatisfied(Sources);
  } else {
    Job.warn(Call.child("func")->Text,
             fmt::format("the sources need '{}', and the extension's flags could not be found; "
                         "add that to them",
                         llvm::join(ForDevice, " ")));
  }

  if (llvm::any_of(Sources, [&](const Source &Each) { return needsHipCompiler(Job.Tree, Each); }))
    useHipCompilerForHost(Call);
  if (const Node *Links = Call.argument("dlink"); Links && Links->Text != "False")
    Job.error(Links->Text, "PyTorch links device code only with nvcc; remove this and '-rdc', or "
                           "build the original under 'hipshift exec'");
  if (!Values.isHandPorted())
    keepFromHipify(Call, Sources, IsLoaded);
}

/// \p Compiler is PyTorch's key for it, "cxx" or "nvcc". Returns whether there was a place.
bool Porter::addFlags(const Node &Call, bool IsLoaded, ArrayRef<std::string> Flags,
                      StringRef Compiler) {
  if (Flags.empty())
    return true;
  NodeList Lists;
  if (IsLoaded) {
    const StringRef Keyword = Compiler == "cxx" ? "extra_cflags" : "extra_cuda_cflags";
    Lists = {Call.argument(Keyword, Compiler == "cxx" ? 2 : 3)};
    if (!Lists.front()) {
      Script.addArgument(Call, fmt::format("{}=[{}]", Keyword, ScriptEditor::elements(Flags)));
      return true;
    }
  } else {
    Lists = Values.entries(Compiler);
    std::erase_if(Lists, [](const Node *Each) { return !Each->Parent->is("Item keyword Assign"); });
  }
  std::erase_if(Lists, [&](const Node *Each) {
    return Each->is("Constant Tuple") || Values.isForRocm(*Each) == false;
  });
  for (const Node *List : Lists) {
    std::vector<std::string> Missing;
    llvm::copy_if(Flags, std::back_inserter(Missing),
                  [&](const std::string &Flag) { return Inserted.emplace(List, Flag).second; });
    Script.append(*List, Missing);
  }
  return !Lists.empty();
}

/// PyTorch chooses a source's compiler by its suffix alone, and has no flags for one source.
void Porter::useHipCompilerForHost(const Node &Call) {
  const Node &Place = Call.statement();
  if (Job.Edits.text().contains(R"(environ["CXX"])") || !Inserted.emplace(&Place, "CXX").second)
    return;
  Script.runBefore(Place,
                   "# A C++ source includes headers of ROCm that only its own compiler can read.\n"
                   "from os import environ\n"
                   "from torch.utils.cpp_extension import ROCM_HOME\n"
                   "environ[\"CC\"] = environ[\"CXX\"] = f\"{ROCM_HOME}/bin/hipcc\"\n");
}

/// What PyTorch's hipify would do wrong to a ported file, or nothing.
StringRef Porter::harmOfHipify(StringRef Path) const {
  const StringRef Text = Job.Tree.read(Path).value_or("");
  if (!llvm::json::isUTF8(Text))
    return "stop at a byte that is not UTF-8";
  if (containsOneOf(Text, R"(.inl" .inc" .ipp" .tpp" .tcc" .hh" .hxx")"))
    return "not follow an include with an unusual suffix";
  // A source that includes PyTorch protects these calls itself.
  if (isOneOf(path::extension(Path), ".cu .cuh") && containsOneOf(Text, "std::min( std::max(") &&
      !Job.Tree.needs(Path).IncludesTorch)
    return "replace std::min and std::max";
  return "";
}

/// The port needs no hipify. But a script that loads an extension may load others that do.
void Porter::keepFromHipify(const Node &Call, ArrayRef<Source> Sources, bool IsLoaded) {
  if (IsLoaded) {
    for (const Source &Each : Sources)
      if (const StringRef Harm = harmOfHipify(Each.Path); !Harm.empty())
        Job.warn(Call.child("func")->Text,
                 fmt::format("in {}, PyTorch's hipify will {}; if that does harm, run the "
                             "original under 'hipshift exec'",
                             path::filename(Each.Path), Harm));
    return;
  }
  if (Job.Edits.text().contains("hipify") || !Inserted.emplace(&Call.statement(), "hipify").second)
    return;
  for (const std::string &Path : Job.Tree.filesUnder(Job.folder())) {
    // hipify leaves this folder out.
    if (isBuildFile(path::filename(Path)) || isWithin(Path, joinPath(Job.folder(), "third_party")))
      continue;
    if (const StringRef Harm = harmOfHipify(Path); !Harm.empty())
      return Script.runBefore(
          Call, fmt::format("# The sources are HIP already, and PyTorch's hipify would {}.\n"
                            "from torch.utils.hipify import hipify_python\n"
                            "hipify_python.hipify = lambda **_: {{}}\n",
                            Harm));
  }
}

} // namespace hipshift::python
