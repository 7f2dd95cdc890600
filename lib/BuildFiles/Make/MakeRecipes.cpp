// Gives each compile and link command of a Makefile what nvcc did by default, and what its sources
// need.

#include "Make/MakePort.h"
#include "SourceNames.h"
#include "Sources.h"

#include "hipshift/Toolchain/Words.h"

namespace hipshift::make {
namespace {

constexpr unsigned DefaultStandard = 17;

bool isC(StringRef Path) { return Path.ends_with(".c"); }

bool isToolkitLibrary(StringRef Word) {
  return portLibrary(linkedName(Word), /*Roc=*/false).has_value();
}

bool usesOneOf(StringRef Text, const llvm::StringSet<> &Variables) {
  return llvm::any_of(variablesIn(Text), [&](StringRef Name) { return Variables.contains(Name); });
}

bool asksForRelocatable(StringRef Text) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words, " \t\r\n=\\");
  for (size_t Index = 0; Index < Words.size(); ++Index)
    if (isOneOf(Words[Index], "-dc --device-c -fgpu-rdc") ||
        (isOneOf(Words[Index].ltrim('-'), "rdc relocatable-device-code") &&
         Index + 1 < Words.size() && Words[Index + 1] == "true"))
      return true;
  return false;
}

} // namespace

bool Invocation::has(StringRef Flags) const {
  return llvm::any_of(Expanded, [&](StringRef Word) { return isOneOf(Word, Flags); });
}

bool Invocation::links() const {
  return !has("-c --compile -dc --device-c -dw -E -S -M -MM -ptx --ptx -cubin --cubin -fatbin "
              "--fatbin -dlink --device-link -lib --lib --version -V");
}

bool Invocation::isDeviceLink() const {
  return llvm::any_of(Words,
                      [](StringRef Word) { return isOneOf(Word, "-dlink --device-link"); }) &&
         Words.end() - llvm::find(Words, "-o") >= 2 && llvm::none_of(Expanded, isSourceName);
}

void Porter::findInvocations() {
  std::vector<StringRef> GpuWords, HostWords;
  for (const Syntax &File : Context.files()) {
    for (const Statement &Each : File.Statements) {
      IsRelocatable |= asksForRelocatable(Each.Value);
      if (Each.What != Statement::Kind::Recipe)
        continue;
      for (const std::vector<StringRef> &Words : shellCommands(Each.Value)) {
        const std::optional<size_t> At = Context.compilerIn(Words);
        if (!At)
          continue;
        Invocation Command{ArrayRef(Words).drop_front(*At).vec(), Context.compilersOf(Words[*At]),
                           Each.Rule ? &File.Statements[*Each.Rule] : nullptr,
                           &File == &Context.own()};
        const std::string Line = Context.expand(spanning(Words[*At], Words.back()), Command.Rule);
        for (const StringRef Word : words(Line))
          Command.Expanded.push_back(unquoted(Word).str());
        if (Command.Runs.Gpu)
          llvm::append_range(GpuWords, Command.Words);
        if (Command.Runs.Host)
          llvm::append_range(HostWords, Command.Words);
        Invocations.push_back(std::move(Command));
      }
    }
  }
  // Make's built-in rules.
  for (const auto &[Compiler, Flags] :
       {std::pair<StringRef, StringRef>("$(CC)", "$(CFLAGS)"), {"$(CXX)", "$(CXXFLAGS)"}}) {
    std::vector<StringRef> &Words = Context.compilersOf(Compiler).Gpu ? GpuWords : HostWords;
    Words.insert(Words.end(), {Compiler, Flags, "$(CPPFLAGS)"});
  }
  ForGpu = Context.variablesUsedBy(GpuWords);
  ForHost = Context.variablesUsedBy(HostWords);
  WithHeaders = Context.variablesHolding([&](StringRef Word) { return addsHeaders(Word); },
                                         /*OnlyUnconditional=*/false);
  WithLibrary = Context.variablesHolding(isToolkitLibrary, /*OnlyUnconditional=*/true);
  HasLink = llvm::any_of(Invocations, std::mem_fn(&Invocation::links));
}

std::vector<Source> Porter::sourcesOf(const Invocation &Command) {
  std::set<StringRef> Patterns(Command.Expanded.begin(), Command.Expanded.end());
  // A suffix rule, such as `.cpp.o:`.
  const std::string BySuffix = Command.Rule && Command.Rule->Name.starts_with(".") &&
                                       Command.Rule->Name.size() < 64 &&
                                       Command.Rule->Name.count('.') == 2
                                   ? "%" + Command.Rule->Name.rsplit('.').first.str()
                                   : "";
  Patterns.insert(BySuffix);

  std::vector<Source> Sources;
  for (const StringRef Pattern : Patterns)
    if (isSourceName(Pattern) && !Pattern.starts_with("-"))
      llvm::append_range(Sources, findSources(Job, Job.folder(), Pattern));
  return Sources;
}

const SourceNeeds &Porter::allNeeds() {
  if (!AllNeeds) {
    AllNeeds.emplace();
    for (const Invocation &Command : Invocations)
      AllNeeds->add(needsOf(Job.Tree, sourcesOf(Command)));
  }
  return *AllNeeds;
}

void Porter::append(const Invocation &Command, StringRef Flags) {
  if (!StringRef(Edits.result(spanning(Command.Words.front(), Command.Words.back())))
           .contains(Flags))
    Edits.insertAfter(Command.Words.back(), " " + Flags.str());
}

/// Whether it is an -I for the toolkit's headers, whose port adds -D__HIP_PLATFORM_AMD__.
bool Porter::addsHeaders(StringRef Word) const {
  if (!Word.starts_with("-I"))
    return Word.starts_with("-D__HIP_PLATFORM_AMD__");
  const std::optional<ToolkitPath> Path = Context.toolkitPath(Word);
  return Path && Path->What == ToolkitPath::Kind::Headers;
}

bool Porter::reachesHeaders(ArrayRef<StringRef> Texts) const {
  return llvm::any_of(
      Texts, [&](StringRef Text) { return addsHeaders(Text) || usesOneOf(Text, WithHeaders); });
}

void Porter::addCompileFlags(const Invocation &Command) {
  const std::vector<Source> Sources = sourcesOf(Command);
  if (Command.Runs.Gpu && asksForRelocatable(llvm::join(Command.Expanded, " ")))
    if (std::string Message = Job.whyNotRelocatable(Sources); !Message.empty())
      Job.warn(Command.Words.front(), std::move(Message));
  // hipcc takes every other source for HIP.
  const bool AllAreHip = Command.Runs.Gpu && !Command.Runs.Host;
  const bool NamesHostLanguage = Command.has("c c++"), NamesCuda = Command.has("cu");
  const auto IsForHost = [&](const Source &Each) {
    return !Each.IsCuda && (!AllAreHip || NamesHostLanguage || (isC(Each.Path) && !NamesCuda));
  };
  if (llvm::any_of(Sources,
                   [&](const Source &Each) {
                     return IsForHost(Each) && Job.Tree.needs(Each.Path).UsesGpu;
                   }) &&
      !reachesHeaders(Command.Words))
    append(Command, fmt::format("-I{}/include -D__HIP_PLATFORM_AMD__", rocm()));

  // Clang would bundle a list of dependencies for each GPU.
  if (AllAreHip && Command.has("-M -MM --generate-dependencies"))
    append(Command, "--offload-host-only");

  if (Command.Runs.Gpu && !NamesCuda && llvm::any_of(Command.Expanded, isC))
    return removeCxxStandard(Command);
  const SourceNeeds Needs = needsOf(Job.Tree, Sources);
  unsigned StatedStandard = 0;
  for (const std::string &Word : Command.Expanded)
    StatedStandard = std::max(StatedStandard, standardOf(Word));
  // A -std that is given to nvcc has already been raised in place.
  if (Command.Runs.Gpu ? StatedStandard == 0 && Needs.Standard > DefaultStandard
                       : Needs.Standard > std::max(StatedStandard, DefaultStandard))
    append(Command, fmt::format("-std=c++{}", Needs.Standard));
  if (!AllAreHip && !Needs.Flags.empty())
    return;
  for (const std::string &Flag : Needs.Flags)
    if (!Command.has(Flag))
      append(Command, Flag);
  Job.markSatisfied(Sources);
}

/// nvcc ignores -std=c++17 for a C file, where Clang refuses it.
void Porter::removeCxxStandard(const Invocation &Command) {
  for (const StringRef Word : llvm::drop_begin(Command.Words)) {
    const std::string Expanded = Context.expand(Word);
    if (standardOf(Word))
      Edits.removeWord(Word);
    else if (!Word.contains("-std=") && llvm::any_of(words(Expanded), standardOf))
      Edits.replace(Word, fmt::format("$(filter-out -std=c++% -std=gnu++% --std=c++%,{})",
                                      Edits.result(Word)));
  }
}

/// If not, the Makefile may also have a build without the GPU, which must not come to need ROCm.
bool Porter::alwaysLinksToolkit(const Invocation &Command) const {
  return llvm::any_of(Command.Words, [&](StringRef Word) {
    return isToolkitLibrary(Word) || usesOneOf(Word, WithLibrary);
  });
}

void Porter::addLinkFlags(const Invocation &Command) {
  if (!Command.Runs.Gpu && llvm::none_of(Command.Expanded, isToolkitLibrary))
    return;

  // hipcc knows where ROCm's libraries are, and it alone can link relocatable device code.
  const StringRef Program = Command.Words.front();
  const bool SwitchesToHipcc =
      !Command.Runs.Gpu && !Command.Runs.Wrapper &&
      llvm::none_of(
          Command.Expanded,
          [](StringRef Word) { return isSourceName(Word) || Word.starts_with("-flto"); }) &&
      words(Context.expand(Program)).size() <= 1 && alwaysLinksToolkit(Command);
  if (SwitchesToHipcc)
    Edits.replace(Program, hipcc().str());
  const bool IsHipcc = SwitchesToHipcc || !Command.Runs.Host;
  if (IsRelocatable && IsHipcc && !asksForRelocatable(llvm::join(Command.Expanded, " ")))
    append(Command, "-fgpu-rdc");
  else if (IsRelocatable && !IsHipcc)
    Job.error(Program, "only hipcc can link relocatable device code; link with it and -fgpu-rdc");

  const auto IsToolkitSearchPath = [&](StringRef Word) {
    return Word.starts_with("-L") && (Word.contains_insensitive("cuda") || Word.starts_with("-L*"));
  };
  if (!IsHipcc && llvm::none_of(Command.Expanded, IsToolkitSearchPath))
    append(Command, fmt::format("-L{}/lib", rocm()));

  // NVTX 3 is header-only, but ROCTX is a library. Its use is often optional, so it is linked only
  // if it is installed.
  if (!Command.has("-lnvToolsExt -lnvtx3interop -lroctx64") && allNeeds().UsesRoctx)
    append(Command, fmt::format("$(realpath {}/lib/lib{}.so)", rocm(), Roctx.File));
  // The host's conversions to bfloat16 are calls that libgcc has only from GCC 13 on.
  if (IsHipcc && allNeeds().UsesBfloat16)
    append(Command, "--rtlib=compiler-rt -unwindlib=libgcc");
}

/// Clang links device code in the final link, so the object of `nvcc -dlink` has nothing to hold.
void Porter::replaceDeviceLink(const Invocation &Command) {
  const StringRef Arguments = spanning(Command.Words[1], Command.Words.back());
  Edits.replace(Arguments, fmt::format("-c -x c /dev/null -o {}",
                                       Edits.result(llvm::find(Command.Words, "-o")[1])));
  if (!HasLink)
    Job.warn(Arguments, "this object is now empty; link the program with hipcc and -fgpu-rdc");
}

/// Host sources that no rule names are compiled by Make's built-in rules, which take CPPFLAGS.
void Porter::addImplicitRuleFlags() {
  if (llvm::none_of(Invocations, [](const Invocation &Each) { return Each.IsOwn && Each.links(); }))
    return;
  std::set<std::string> Compiled;
  std::set<StringRef> Objects;
  for (const Invocation &Command : Invocations) {
    for (Source &Each : sourcesOf(Command))
      Compiled.insert(std::move(Each.Path));
    if (Command.links())
      for (const StringRef Word : Command.Expanded)
        if (Word.ends_with(".o"))
          Objects.insert(Word.drop_back(2));
  }
  for (const StringRef Stem : Objects) {
    for (const StringRef Suffix : {".c", ".cc", ".cpp"}) {
      const StringRef Flags = Suffix == ".c" ? "$(CFLAGS) $(CPPFLAGS)" : "$(CXXFLAGS) $(CPPFLAGS)";
      for (const Source &Each : findSources(Job, Job.folder(), (Stem + Suffix).str())) {
        if (Compiled.contains(Each.Path) || !Job.Tree.needs(Each.Path).UsesGpu ||
            reachesHeaders(Flags))
          continue;
        return Edits.insertLinesAfter(
            Edits.text(),
            fmt::format("\nCPPFLAGS += -I{}/include -D__HIP_PLATFORM_AMD__\n", rocm()));
      }
    }
  }
}

} // namespace hipshift::make
