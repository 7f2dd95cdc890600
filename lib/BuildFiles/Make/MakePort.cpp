#include "Make/MakePort.h"
#include "Make/MakeCleanup.h"
#include "SourceNames.h"
#include "Sources.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Toolchain/Words.h"

namespace hipshift::make {
namespace {

using Kind = Statement::Kind;

constexpr StringRef HipccDefinition =
    "$(ROCM_PATH)/bin/hipcc $(addprefix --offload-arch=,$(GPU_TARGETS))";

bool anyWord(const Syntax &File, llvm::function_ref<bool(StringRef)> Test) {
  return llvm::any_of(File.Statements, [&](const Statement &Each) {
    const bool IsEcho = Each.What == Kind::Recipe && Each.Value.ltrim('@').starts_with("echo ");
    return !IsEcho && (Test(Each.Name) || llvm::any_of(words(Each.Value), Test));
  });
}

bool buildsForAmd(const Syntax &File) {
  return anyWord(File, [](StringRef Word) {
    return containsOneOf(Word, "hipcc HIPCC hipconfig amdclang --offload-arch ROCM_PATH HIP_PATH "
                               "__HIP_PLATFORM_AMD__ /opt/rocm");
  });
}

bool namesNvcc(const Syntax &File) {
  return anyWord(File,
                 [](StringRef Word) { return llvm::is_contained(identifiersIn(Word), "nvcc"); });
}

bool usesCuda(const Syntax &File, const Project &Context) {
  const auto Expand = [&](StringRef Text) { return Context.expand(Text); };
  return namesNvcc(File) || anyWord(File, [&](StringRef Word) {
           return portLibrary(linkedName(Word), /*Roc=*/false) || Context.toolkitPath(Word) ||
                  containsOneOf(Word, "(NVCC) {NVCC} nvc++") ||
                  hasNvccFlag({Word, FlagConsumer::Unknown, Expand});
         });
}

bool servesBothVendors(const Project &Context) {
  const auto ChoosesVendor = [](const Statement &Each) {
    return Each.What == Kind::Condition && llvm::any_of(identifiersIn(Each.Value), selectsHandPort);
  };
  const auto IsFromPort = [](const Statement &Each) {
    return Each.Name == "HIPCC" && Each.Value.starts_with(HipccDefinition);
  };
  return llvm::any_of(Context.files(), [&](const Syntax &File) {
    return (buildsForAmd(File) && namesNvcc(File) && llvm::none_of(File.Statements, IsFromPort)) ||
           llvm::any_of(File.Statements, ChoosesVendor);
  });
}

/// `Makefile.cuda` beside `Makefile.hip`, for sources that have code for each vendor.
bool hasTwinForAmd(BuildJob &Job) {
  const StringRef Name = baseName(Job.Options.Path);
  for (const StringRef Nvidia : {"cuda", "nvidia", "nvcc"})
    for (const StringRef Amd : {"hip", "rocm", "amd", "hipcc"})
      if (const auto [Before, After] = Name.split(Nvidia);
          Before != Name && Job.Tree.has(pathFrom(Job.folder(), (Before + Amd + After).str())))
        return !needsOf(Job.Tree, findSources(Job, Job.folder(), "*")).TestedSwitches.empty();
  return false;
}

} // namespace

void port(BuildJob &Job) {
  const Project Context(Job);
  const auto UsesCuda = [](const Project &Makefile) {
    return llvm::any_of(Makefile.files(),
                        [&](const Syntax &File) { return usesCuda(File, Makefile); });
  };
  const auto Callers = llvm::make_pointee_range(Context.callers());
  if (servesBothVendors(Context) || hasTwinForAmd(Job) ||
      (!namesNvcc(Context.own()) && llvm::any_of(Callers, servesBothVendors)))
    return;

  if (buildsForAmd(Context.own())) {
    // What an earlier port reported still keeps the build from linking.
    for (const Statement &Each : Context.own().Statements)
      for (const StringRef Word : words(Each.Value))
        if (const auto Port = portLibrary(linkedName(Word), false); Port && !Port->Message.empty())
          Job.error(Word, Port->Message);
  } else if (UsesCuda(Context) || llvm::any_of(Callers, UsesCuda)) {
    Porter(Job, Context).run();
  }
  const ArrayRef<Statement> All = Context.own().Statements;
  Job.Edits.demoteErrors([&](const char *At) {
    const auto *Found =
        llvm::partition_point(All, [&](const Statement &Each) { return Each.Lines.end() <= At; });
    return Found != All.end() && Context.isOffByDefault(*Found);
  });
}

Porter::Porter(BuildJob &Job, const Project &Context)
    : Job(Job), Edits(Job.Edits), Context(Context), Uses(Job, Context),
      HeaderFolders(Context.variablesHolding(
          [&](StringRef Word) {
            const std::optional<ToolkitPath> Path = Context.toolkitPath(Word);
            return !Word.starts_with("-") && (Path ? Path->What == ToolkitPath::Kind::Headers
                                                   : Word == "$(ROCM_PATH)/include");
          },
          /*OnlyUnconditional=*/false)),
      WithHeaders(Context.variablesHolding([&](StringRef Word) { return addsHeaders(Word); },
                                           /*OnlyUnconditional=*/false)) {}

void Porter::run() {
  Job.Scope = Job.folder().str();
  if (Context.hasIncluder() || Edits.text().contains("../"))
    for (std::string Above;
         (Above = pathFrom(Job.Scope, "..")) != Job.Scope && !Job.Tree.filesUnder(Above).empty();)
      Job.Scope = Above;
  classifyLinks();
  for (const Invocation &Command : Uses.Invocations)
    if (Command.IsOwn)
      ByProgram[Command.Words.front().begin()] = &Command;
  for (const Statement &Each : Context.own().Statements) {
    Current = &Each;
    if (Each.Operator != "+=")
      SearchPaths.clear();
    switch (Each.What) {
    case Kind::Assignment:
      portAssignment(Each);
      break;
    case Kind::Recipe:
      portRecipe(Each);
      break;
    case Kind::Condition:
      portCondition(Each);
      break;
    case Kind::Rule:
    case Kind::Include:
      portAsPath(Each.Value, 0);
      break;
    case Kind::Export:
      break;
    case Kind::Other:
      portWords(words(Each.Value), FlagConsumer::Unknown);
      break;
    }
  }
  DefinesHipcc = StringRef(Edits.result(Edits.text())).contains(Hipcc);
  for (const Invocation &Command : Uses.Invocations) {
    if (!Command.IsOwn || Replaced.contains(&Command))
      continue;
    if (Command.Runs.Gpu)
      portSharedFlags(Command);
    addCompileFlags(Command);
    if (Command.links())
      addLinkFlags(Command);
  }
  addImplicitRuleFlags();
  // A file without recipes holds settings for others, not all of which may be known.
  const bool AreUsersKnown =
      Context.hasIncluder() || llvm::any_of(Uses.Invocations, std::mem_fn(&Invocation::IsOwn));
  removeLeftovers(Edits, Context, AreUsersKnown ? std::move(MaybeUnused) : llvm::StringSet<>());
  addDefinitions();
}

void Porter::portAssignment(const Statement &Assignment) {
  const StringRef Name = Assignment.Name;
  const StringRef Value = Assignment.Value;
  if (Value.empty())
    return;
  if (Context.isToolkitRoot(Name)) {
    MaybeUnused.insert(Name);
    return Edits.replace(Value, Rocm.str());
  }
  const std::vector<StringRef> Words = words(Value);
  if (Assignment.Operator == "!=")
    return portShellCommands(Value, 0);
  // `NVCC := $(shell which nvcc)`
  if (const std::optional<Reference> Call = referenceAt(Value);
      Call && Call->Text == Value && Call->Name == "shell" &&
      (Uses.ForGpu.contains(Name) || Name == "NVCC") && containsOneOf(Value, "which command") &&
      llvm::any_of(words(Call->Arguments.back()), isNvcc))
    return Edits.replace(Value, Hipcc.str());

  if (Uses.LibraryNames.contains(Name))
    for (const StringRef Word : Words)
      portLibraries(Word, Word, "");
  if (Uses.OnlyForwarded.contains(Name))
    return portForwarded(Words);
  const bool ReachesNvcc = Uses.ForGpu.contains(Name) ||
                           (!Words.empty() && isNvcc(Words.front())) ||
                           (Name.contains("NVCC") && Name.contains("FLAGS"));
  portWords(Words, !ReachesNvcc ? FlagConsumer::Unknown
                   : Uses.ForHost.contains(Name) || Uses.Forwarded.contains(Name)
                       ? FlagConsumer::NvccOrHost
                       : FlagConsumer::NvccOnly);
}

void Porter::portCondition(const Statement &Condition) {
  // A test that the user has set the toolkit's root now tests ROCM_PATH, which has a default.
  const auto IsFromOutside = [&](StringRef Name) {
    return Context.isToolkitRoot(Name) && !Context.defines(Name);
  };
  StringRef Operands = Condition.Value;
  if (Operands.consume_front("ifeq") || Operands.consume_front("ifneq"))
    Operands = Operands.ltrim();
  if (Operands.starts_with("(") && Operands.ends_with(")"))
    Operands = Operands.drop_front().drop_back();
  for (const Reference &Use : references(Operands))
    if (Use.isCall())
      portCall(Use, FlagConsumer::Unknown, 1);
    else if (IsFromOutside(Use.Name))
      Edits.replace(Use.Text, Rocm.str());
  if (IsFromOutside(Operands))
    Edits.replace(Operands, variablesIn(Rocm).front().str());
  // `ifeq "$(wildcard $(CUDA)/lib64)" "$(CUDA)/lib64"` and `ifeq ($(CC),nvcc)` must stay true.
  const auto [Left, Right] = Operands.contains(',') ? Operands.rsplit(',') : Operands.split(' ');
  if (Left.contains("wildcard") && !Right.contains("wildcard"))
    portAsPath(unquoted(words(Right).empty() ? Right : words(Right).back()), 0);
  for (const auto &[One, Other] : {std::pair(Left, Right), std::pair(Right, Left)})
    if (unquoted(One.trim()) == "nvcc" && StringRef(Context.expand(Other)).contains("nvcc"))
      Edits.replace(unquoted(One.trim()), Hipcc.str());
}

void Porter::portRecipe(const Statement &Recipe) {
  for (const std::vector<StringRef> &Command : shellCommands(Recipe.Value)) {
    const std::optional<size_t> At = Context.compilerIn(Command);
    if (!At) {
      portOtherCommand(Command, 0);
      continue;
    }
    const StringRef Program = Command[*At];
    const Invocation &Whole = *ByProgram.lookup(Program.begin());
    const Compilers Runs = Whole.Runs;
    if (Runs.Gpu && replaceStep(Whole)) {
      Replaced.insert(&Whole);
      continue;
    }
    portWords(Whole.Words, !Runs.Gpu   ? FlagConsumer::Unknown
                           : Runs.Host ? FlagConsumer::NvccOrHost
                                       : FlagConsumer::NvccOnly);
    if (Runs.Gpu)
      portOutputFolder(Whole);
    // The compiler is now several words.
    if (Runs.Gpu && unquoted(Program) != Program)
      Edits.replace(Program, unquoted(Edits.result(Program)).str());
    if (Program.contains("NVCC") && variablesIn(Program).size() == 1 &&
        !Context.defines(variablesIn(Program).front()))
      Job.warn(Program, fmt::format("'{}' is not set in this Makefile or in those that it is used "
                                    "with; set it to hipcc, with an --offload-arch for each GPU",
                                    Program));
  }
}

void Porter::addDefinitions() {
  const std::string Ported = Edits.wholeResult();
  const auto Gained = [&](StringRef Variable) {
    return StringRef(Ported).count(Variable) > Edits.text().count(Variable);
  };
  std::string Lines;
  if (Gained("ROCM_PATH") || Gained(Hipcc) || Gained(OpenMpRuntime))
    Lines = "ROCM_PATH ?= /opt/rocm\n";
  if (Gained(Hipcc)) {
    std::vector<std::string> Words = compilerFlags();
    Words.insert(Words.begin(), HipccDefinition.str());
    Lines += fmt::format("GPU_TARGETS ?= {}\nHIPCC = {}\n",
                         Job.targets(Context.own().Statements.front().Lines.take_front(0),
                                     [&] { return allNeeds(); }),
                         llvm::join(Words, " "));
  }
  if (Gained(OpenMpRuntime))
    Lines += "HIP_OPENMP_LIBS = -L$(ROCM_PATH)/lib/llvm/lib -Wl,-rpath,$(ROCM_PATH)/lib/llvm/lib "
             "-lomp\n";
  if (Gained(PrintVersion))
    Lines += fmt::format(
        "# The CUDA release that the port stands in for, as its compiler printed it.\n"
        "PRINT_CUDA_VERSION = printf '\\n\\n\\nCuda compilation tools, release {0}.{1}, "
        "V{0}.{1}.0\\nBuild cuda_{0}.{1}.r{0}.{1}\\n'\n",
        Job.Options.Claim.majorVersion(), Job.Options.Claim.minorVersion());
  if (Lines.empty())
    return;

  // Above the comment that describes the first statement, unless it is the file's heading.
  const StringRef Text = Edits.text();
  const size_t First = Context.own().Statements.front().Lines.begin() - Text.begin();
  size_t At = First;
  while (At > textStart(Text)) {
    const size_t Above = lineStart(Text, At - (Text.take_front(At).ends_with("\r\n") ? 2 : 1));
    if (!Text.substr(Above).starts_with("#"))
      break;
    At = Above;
  }
  Edits.insertLinesBefore(Text.substr(At == textStart(Text) ? First : At), Lines + "\n");
}

} // namespace hipshift::make
