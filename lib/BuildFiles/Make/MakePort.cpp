#include "Make/MakePort.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Toolchain/Words.h"

namespace hipshift::make {
namespace {

using Kind = Statement::Kind;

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

} // namespace

void port(BuildJob &Job) {
  const Project Context(Job);
  const auto IsHandPort = [](const Syntax &File) { return buildsForAmd(File) && namesNvcc(File); };
  const auto ChoosesVendor = [](const Statement &Each) {
    return Each.What == Kind::Condition && llvm::any_of(identifiersIn(Each.Value), selectsHandPort);
  };
  if (llvm::any_of(Context.files(), [&](const Syntax &File) {
        return IsHandPort(File) || llvm::any_of(File.Statements, ChoosesVendor);
      }))
    return;

  if (buildsForAmd(Context.own())) {
    // What an earlier port reported still keeps the build from linking.
    for (const Statement &Each : Context.own().Statements)
      for (const StringRef Word : words(Each.Value))
        if (const auto Port = portLibrary(linkedName(Word), false); Port && !Port->Message.empty())
          Job.error(Word, Port->Message);
  } else if (llvm::any_of(Context.files(),
                          [&](const Syntax &File) { return usesCuda(File, Context); })) {
    Porter(Job, Context).run();
  }
}

Porter::Porter(BuildJob &Job, const Project &Context)
    : Job(Job), Edits(Job.Edits), Context(Context) {}

void Porter::run() {
  findInvocations();
  for (const Invocation &Command : Invocations)
    ByProgram[Command.Words.front().begin()] = &Command;
  for (const Statement &Each : Context.own().Statements) {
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
    case Kind::Other:
      portWords(words(Each.Value), FlagConsumer::Unknown);
      break;
    }
  }
  for (const Invocation &Command : Invocations) {
    if (!Command.IsOwn || Command.isDeviceLink())
      continue;
    addCompileFlags(Command);
    if (Command.links())
      addLinkFlags(Command);
  }
  addImplicitRuleFlags();
  removeUnusedVariables();
  addDefinitions();
}

void Porter::portAssignment(const Statement &Assignment) {
  const StringRef Name = Assignment.Name;
  const StringRef Value = Assignment.Value;
  if (Value.empty())
    return;
  if (Context.isToolkitRoot(Name)) {
    MaybeUnused.insert(Name);
    return Edits.replace(Value, rocm().str());
  }
  const std::vector<StringRef> Words = words(Value);
  if (Assignment.Operator == "!=")
    return portOtherCommand(Words, 0);
  // `NVCC := $(shell which nvcc)`
  if (const std::optional<Reference> Call = referenceAt(Value);
      Call && Call->Text == Value && Call->Name == "shell" &&
      (ForGpu.contains(Name) || Name == "NVCC") && containsOneOf(Value, "which command") &&
      llvm::any_of(words(Call->Arguments.back()), isNvcc))
    return Edits.replace(Value, hipcc().str());

  const bool ReachesNvcc = ForGpu.contains(Name) || (!Words.empty() && isNvcc(Words.front())) ||
                           (Name.contains("NVCC") && Name.contains("FLAGS"));
  portWords(Words, !ReachesNvcc             ? FlagConsumer::Unknown
                   : ForHost.contains(Name) ? FlagConsumer::NvccOrHost
                                            : FlagConsumer::NvccOnly);
  const bool OnlyAppends = Assignment.Operator == "+=" &&
                           (Assignment.IsPlain || Assignment.Lines.ltrim().starts_with("override"));
  if (OnlyAppends && Edits.isEdited(Value) && words(Edits.result(Value)).empty())
    Edits.removeLines(Assignment.Lines);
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
      Edits.replace(Use.Text, rocm().str());
  if (IsFromOutside(Operands))
    Edits.replace(Operands, variablesIn(rocm()).front().str());
  // `ifeq ($(CC),nvcc)` must stay true.
  const auto [Left, Right] = Operands.contains(',') ? Operands.rsplit(',') : Operands.split(' ');
  for (const auto &[One, Other] : {std::pair(Left, Right), std::pair(Right, Left)})
    if (unquoted(One.trim()) == "nvcc" && StringRef(Context.expand(Other)).contains("nvcc"))
      Edits.replace(unquoted(One.trim()), hipcc().str());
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
    if (Whole.isDeviceLink())
      replaceDeviceLink(Whole);
    portWords(ArrayRef(Whole.Words).take_front(Whole.isDeviceLink() ? 1 : Whole.Words.size()),
              !Runs.Gpu   ? FlagConsumer::Unknown
              : Runs.Host ? FlagConsumer::NvccOrHost
                          : FlagConsumer::NvccOnly);
    // The compiler is now several words.
    if (Runs.Gpu && unquoted(Program) != Program)
      Edits.replace(Program, unquoted(Edits.result(Program)).str());
    if (Program.contains("NVCC") && variablesIn(Program).size() == 1 &&
        !Context.defines(variablesIn(Program).front()))
      Job.warn(Program, fmt::format("'{}' is not set in this file or those around it; set it to "
                                    "hipcc, with an --offload-arch for each GPU",
                                    Program));
  }
}

void Porter::removeUnusedVariables() {
  if (MaybeUnused.empty())
    return;
  llvm::StringSet<> Used;
  for (const Syntax &File : Context.files()) {
    for (const Statement &Each : File.Statements) {
      const std::string Value =
          &File == &Context.own() ? Edits.result(Each.Value) : Each.Value.str();
      const bool NamesBare = Each.What == Kind::Condition || Each.What == Kind::Other;
      for (const StringRef Name : NamesBare ? identifiersIn(Value) : variablesIn(Value))
        Used.insert(Name);
      for (const StringRef Name : variablesIn(Each.Name))
        Used.insert(Name);
      if (!Each.IsPlain)
        Used.insert(Each.Name);
    }
  }
  // A file without recipes holds settings for others, not all of which may be known.
  if (llvm::none_of(Invocations, std::mem_fn(&Invocation::IsOwn)))
    return;
  for (const Statement &Each : Context.own().Statements)
    if (Each.What == Kind::Assignment && MaybeUnused.contains(Each.Name) &&
        !Used.contains(Each.Name))
      Edits.removeLines(Each.Lines);
}

StringRef Porter::rocm() {
  UsesRocm = true;
  return "$(ROCM_PATH)";
}

StringRef Porter::hipcc() {
  UsesHipcc = true;
  return "$(HIPCC)";
}

void Porter::addDefinitions() {
  if (!UsesRocm && !UsesHipcc)
    return;
  std::string Lines = "ROCM_PATH ?= /opt/rocm\n";
  if (UsesHipcc)
    Lines +=
        fmt::format("GPU_TARGETS ?= {}\n"
                    "HIPCC = $(ROCM_PATH)/bin/hipcc $(addprefix --offload-arch=,$(GPU_TARGETS))\n",
                    Job.targets());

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
