// Keeps the project's own names working where only the port's headers have them too. The uses of a
// name are never edited, so the files of a project agree although each is ported alone.

#include "Analysis/Headers/Clashes.h"
#include "Analysis/Headers/IncludeSteps.h"
#include "Rule.h"
#include "Syntax/Functions.h"

#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

constexpr StringRef Reason = " /* ROCm's headers have this name too */\n";

/// Writes the directives for the clashes of one way of compiling the file.
class Separator {
public:
  Separator(const Context &Ctx, ChangeBuilder &Out, CompileMode Mode)
      : Ctx(Ctx), Out(Out), Steps(includeStepsOf(Ctx, Mode)), Lines(Steps.size()),
        Implicit(HeaderSet::Side::Ported, Mode) {
    if (Mode == CompileMode::Device && isTranslationUnit(Ctx))
      Implicit.add(ImplicitHeaders);
  }

  /// Returns whether the name needed anything.
  bool separate(HashedWord Word, const Clash &Found) {
    const size_t First = firstSpelling(Word, Found);
    const auto Declares = [&](const IncludeStep &Step) {
      return llvm::any_of(Found.Groups, [&](const ScopeGroup *Group) {
        return Step.brings(*Group) && !isPreincluded(*Group);
      });
    };
    const bool IsPreincluded =
        llvm::any_of(Found.Groups, [&](const ScopeGroup *Group) { return isPreincluded(*Group); });
    if (!IsPreincluded && llvm::none_of(Steps, Declares))
      return false;
    // Any of ROCm's headers may use a name of the C library's.
    const bool IsOfLibrary = Found.RenamesProjects || (IsPreincluded && !Found.IsProjectMacro);
    const auto Brings = [&](const IncludeStep &Step) {
      return Declares(Step) || (IsOfLibrary && Step.HasNewRocmHeader);
    };

    // The project takes the name over after the last header that precedes its first use.
    const bool TakesOver = Found.RenamesProjects || (Found.IsHeaderMacro && !Found.Claims.empty());
    std::optional<size_t> Last;
    for (const auto &[Index, Step] : llvm::enumerate(Steps))
      if (TakesOver && precedes(Step, First) && Step.IsCertain &&
          (Brings(Step) || (!Index && (IsPreincluded || Found.RenamesProjects))))
        Last = Index;
    if (Last)
      takeOver(*Last, Word.val(), Found, First);

    for (const auto &[Index, Step] : llvm::enumerate(Steps)) {
      const bool IsDefined = Found.IsProjectMacro && !precedes(Step, First);
      const bool Shields =
          IsDefined || ((Found.IsHeaderMacro || Found.RenamesProjects) && (!Last || Index > *Last));
      if (Brings(Step) && (Shields || Found.HidesHeaders))
        enclose(Index, Word, Found, Shields);
    }
    return true;
  }

  /// A support header comes after macros that CUDA's headers never met.
  void shieldSupport(HashedWord Word) {
    const size_t First = firstSpelling(Word, {});
    for (const auto &[Index, Step] : llvm::enumerate(Steps))
      if (!precedes(Step, First) && llvm::any_of(Step.SupportHeaders, [&](StringRef Header) {
            return supportSpells(Header, Word);
          }))
        enclose(Index, Word, {}, /*Shields=*/true);
  }

  void write() {
    for (const auto &[Step, Around] : llvm::zip(Steps, Lines)) {
      if (Around.Early.empty()) {
        Step.surround(Out, Around.Before, Around.After + Around.Afterwards);
        continue;
      }
      std::string Text = Around.Before;
      for (const StringRef Header : Around.Early)
        Text += fmt::format("#include <{}>\n", Header);
      Step.surround(Out, Text + Around.After, Around.Afterwards);
    }
  }

private:
  struct StepLines {
    std::string Before, After, Afterwards;
    /// ROCm's headers that are included before the step, as its own headers need the name.
    llvm::SetVector<StringRef> Early;
    llvm::DenseSet<HashedWord> Enclosed;
  };

  /// Whether the code of a support header has \p Word, and not as a macro that it tests.
  bool supportSpells(StringRef Header, HashedWord Word) {
    std::unique_ptr<SourceFile> &File = SupportFiles[Header];
    if (!File) {
      std::string Text;
      for (const StringRef Each : withDependencies(Header))
        Text += supportHeaderBody(Each);
      File = std::make_unique<SourceFile>(std::move(Text));
    }
    const ArrayRef<const Token *> Uses = File->uses(Word);
    return !Uses.empty() && llvm::none_of(Uses, [&](const Token *T) {
      return T->inDirective() && File->directiveOf(*T)->isCondition();
    });
  }

  /// Whether Clang reads the names before the file's first line.
  bool isPreincluded(const ScopeGroup &Group) const {
    return !isRocmHeader(Group.home()) && Implicit.hasAny(Group.Ported);
  }

  static bool precedes(const IncludeStep &Step, size_t Offset) {
    return Offset != OnCommandLine && (Step.Line ? Step.Offset < Offset : Step.Offset <= Offset);
  }

  /// Where the main file first has the word, or includes a header that does.
  size_t firstSpelling(HashedWord Word, const Clash &Found) const {
    if (Found.IsProjectMacro && Found.Claims.empty())
      return OnCommandLine;
    const ArrayRef<const Token *> Uses = Ctx.source().uses(Word);
    const auto Step = llvm::find_if(Steps, [&](const IncludeStep &S) { return S.spells(Word); });
    const size_t InHeader = Step == Steps.end() ? SIZE_MAX : Step->Offset;
    return std::min<size_t>(Uses.empty() ? SIZE_MAX : Uses.front()->Offset, InHeader);
  }

  void takeOver(size_t Index, StringRef Name, const Clash &Found, size_t First) {
    if (Found.IsHeaderMacro || !Found.RenamesProjects)
      Lines[Index].Afterwards += fmt::format("#undef {}{}", Name, Reason);
    if (!Found.RenamesProjects)
      return;
    Lines[Index].Afterwards += fmt::format("#define {0} {0}_{1}", Name, Reason);
    if (Found.HasLinkage)
      Out.report(Severity::Warning, Ctx.source().tokenAt(First),
                 fmt::format("HIP includes a header that declares '{0}' too, so the project's name "
                             "becomes '{0}_' in this file; if files that do not include HIP share "
                             "the name, rename it in all of them",
                             Name));
  }

  void enclose(size_t Index, HashedWord Word, const Clash &Found, bool Shields) {
    const IncludeStep &Step = Steps[Index];
    StepLines &Around = Lines[Index];
    // A header that has both the name and the include is ported on its own.
    const auto IsInStep = [&](Place Claim) { return llvm::is_contained(Step.Files, Claim.File); };
    if (llvm::any_of(Found.Claims, IsInStep) || !Around.Enclosed.insert(Word).second ||
        (Step.spells(Word) && !includeEarly(Index, Word.val())))
      return;
    const StringRef Name = Word.val();
    // ROCm's headers may need the C library's macro, and the project's will do for that.
    const bool IsOnlyLibraryMacro =
        !Found.Groups.empty() && llvm::all_of(Found.Groups, [](const ScopeGroup *Group) {
          return Group->What == ScopeGroup::Kind::Macro && !isRocmHeader(Group->home());
        });
    if (Shields)
      Around.Before += fmt::format("#pragma push_macro(\"{}\"){}", Name, Reason);
    if (Shields && !IsOnlyLibraryMacro)
      Around.Before += fmt::format("#undef {}\n", Name);
    if (Found.HidesHeaders) {
      Around.Before += fmt::format("#define {0} hip_{0}{1}", Name, Shields ? "\n" : Reason);
      Around.After += fmt::format("#undef {}\n", Name);
    }
    if (Shields)
      Around.After += fmt::format("#pragma pop_macro(\"{}\")\n", Name);
  }

  bool includeEarly(size_t Index, StringRef Name) {
    const IncludeStep &Step = Steps[Index];
    for (const ReachedFile *File : Step.Files) {
      for (const Include &I : File->Source->includes()) {
        const StringRef Header = File->portedHeader(I);
        if (!isOutsideInclude(*File, I) || !isRocmHeader(Header) ||
            Step.Earlier.headers().contains(Header))
          continue;
        if (File->state(*I.Name).Taken != Truth::True || File->IsCertain != Step.IsCertain) {
          Out.report(
              Severity::Warning, *Step.Line->Name,
              fmt::format("this header uses the project's '{}' and may include '{}', which "
                          "declares that name too; give the project's declaration another name",
                          Name, Header));
          return false;
        }
        Lines[Index].Early.insert(Header);
      }
    }
    return true;
  }

  static constexpr size_t OnCommandLine = SIZE_MAX - 1;

  const Context &Ctx;
  ChangeBuilder &Out;
  std::vector<IncludeStep> Steps;
  std::vector<StepLines> Lines;
  HeaderSet Implicit;
  llvm::StringMap<std::unique_ptr<SourceFile>> SupportFiles;
};

class NameClash : public Rule {
public:
  Stage stage() const override { return Stage::Leftovers; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (Ctx.isHipFile() || Ctx.buildsAsHip() || Ctx.source().isSwitchedOff(Ctx.includes().top()))
      return;
    renameBuiltins(Ctx, Out);
    const std::vector<IncludePlan::Addition> Added = Ctx.includes().additions();
    llvm::DenseSet<HashedWord> Done;
    for (HeaderScope Scope : scopesOf(Ctx)) {
      for (const IncludePlan::Addition &Each : Added)
        Scope.addPorted(Each.IsSupport ? RuntimeHeader : Each.Header);
      auto Clashes = findClashes(Ctx, Scope);
      Clashes.remove_if([&](const auto &Entry) {
        return Done.contains(Entry.first) || isSettled(Ctx, Entry.first.val(), Entry.second);
      });
      const std::vector<HashedWord> Macros = Scope.mode() == scopesOf(Ctx).front().mode()
                                                 ? macrosBeforeSupport(Ctx, Added)
                                                 : std::vector<HashedWord>();
      if (Clashes.empty() && Macros.empty())
        continue;
      Separator Names(Ctx, Out, Scope.mode());
      for (const auto &[Word, Found] : Clashes)
        if (Names.separate(Word, Found))
          Done.insert(Word);
      for (const HashedWord Word : Macros)
        Names.shieldSupport(Word);
      Names.write();
    }
  }

private:
  /// GCC lets a file define `__rdtsc` if it does not include the header for it. Clang does not.
  static void renameBuiltins(const Context &Ctx, ChangeBuilder &Out) {
    for (const ScopeWord &Word : scopeWordsIn(Ctx.source())) {
      const StringRef Name = Word.Word.val();
      if (Word.Names.front().Group->What != ScopeGroup::Kind::Builtin ||
          Ctx.options().Lang == Language::C || !Ctx.reach().macros(Name).empty())
        continue;
      for (const Token *T : Ctx.source().uses(Word.Word))
        if (!T->parent() && Ctx.isCuda(*T) && functionContaining(Ctx.source(), *T).Name == T)
          Out.insertLinesBefore(
              startOfDeclaration(*T),
              fmt::format("#define {0} {0}_ /* Clang has this function built in */\n", Name));
    }
  }

  /// Whether the project, or an earlier port, has seen to the name, or a hand port means AMD's.
  static bool isSettled(const Context &Ctx, StringRef Name, const Clash &Found) {
    // An #undef after the project's own #define only ends that macro.
    const bool MayEndOwnMacro = Found.IsProjectMacro && Found.Groups.front()->isAmdOnly();
    return Ctx.source().text().contains(fmt::format("push_macro(\"{}\")", Name)) ||
           Ctx.reach().anyUse({Name}, [&](Place Use) {
             const Token &Next = Use.At->next();
             const bool IsRenamed = Use.At->previous().is("define") &&
                                    (Next.is(Name.str() + "_") || Next.is("hip_" + Name.str()));
             return IsRenamed || Use.File->isForAmd(*Use.At) ||
                    (Use.At->previous().is("undef") && (!MayEndOwnMacro || isUndefinedFirst(Use)));
           });
  }

  static bool isUndefinedFirst(Place Undefined) {
    return Undefined.File->Source->uses(Undefined.At->Text).front() == Undefined.At;
  }

  /// The constants that the main file defines above a support header.
  static std::vector<HashedWord> macrosBeforeSupport(const Context &Ctx,
                                                     ArrayRef<IncludePlan::Addition> Added) {
    size_t Last = 0;
    for (const IncludePlan::Addition &Each : Added)
      Last = std::max(Last, Each.IsSupport ? Each.Offset : 0);
    std::vector<HashedWord> Names;
    for (const ReachedFile *File : Ctx.reach().files()) {
      const bool IsMain = File == &Ctx.main();
      if (!IsMain && File->entry()->Name->Offset > Last)
        continue;
      for (const Macro &M : File->Source->macros()) {
        const Token &Name = *M.Name;
        const auto IsLibraryMacro = [](const ScopeName &Known) {
          return Known.Group->What == ScopeGroup::Kind::Macro;
        };
        // The support headers have only short words of their own.
        constexpr size_t LongestWord = 12;
        if ((!IsMain || Name.Offset < Last) && Name.isIdentifier() && !M.Body.empty() &&
            !M.IsFunctionLike && !Name.Row && Name.Text.size() <= LongestWord &&
            !Name.Text.starts_with("_") && File->isPorted(Name) &&
            llvm::none_of(findScopeNames(File->Source->wordOf(Name)), IsLibraryMacro))
          Names.push_back(File->Source->wordOf(Name));
      }
    }
    return Names;
  }
};

} // namespace

HIPSHIFT_RULE(NameClash)

} // namespace hipshift
