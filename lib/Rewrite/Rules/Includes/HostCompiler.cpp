// Gives a file for the host's compiler what CUDA's headers did, or asks for the HIP compiler.

#include "Analysis/Candidates.h"
#include "Analysis/Headers/HeaderScope.h"
#include "Analysis/VectorOperators.h"
#include "Rule.h"

#include "hipshift/Rewrite/SupportHeaders.h"

namespace hipshift {
namespace {

/// Whether the branch is taken only if \p Line's test for a GPU compiler holds, or only if it
/// fails.
std::optional<bool> testsForGpuCompiler(const Directive &Line) {
  const ArrayRef<Token> Words = Line.operands();
  const Token *Test = llvm::find_if(Words, [](const Token &T) {
    return T.Text.starts_with("__CUDACC") ||
           T.isAny({"__NVCC__", "__CUDA_ARCH__", "__HIPCC__", "__HIP__", "__HIP_DEVICE_COMPILE__",
                    "HIPSHIFT_CUDA_ARCH"});
  });
  if (Test == Words.end())
    return std::nullopt;
  const Token *Before = &Test->previous();
  while (Before->isAny({"(", "defined"}))
    Before = &Before->previous();
  return !Before->isAny({"!", "ifndef", "elifndef"});
}

/// Whether the host's compiler may read \p At.
bool isForHost(Place At) {
  if (At.File->isForNvidia(*At.At) || At.File->state(*At.At).Taken == Truth::False)
    return false;
  const ArrayRef<Branch> Branches = At.File->Source->branches();
  for (uint32_t I = At.At->Branch; I; I = Branches[I].Parent)
    if (testsForGpuCompiler(*Branches[I].Open) == true ||
        (I != Branches[I].First && testsForGpuCompiler(*Branches[Branches[I].First].Open) == false))
      return false;
  return !At.File->Includer || isForHost({At.File->Includer, At.File->Via->Name});
}

/// The operators that tie with a member or a friend of HIP's vectors, if they are on vectors.
TokenList tyingOperators(const SourceFile &File) {
  TokenList Found;
  for (const Token *T : File.uses("operator")) {
    const auto Operands = argumentsOf(T->next().next());
    if (T->next().isAny({"*", "/", "+=", "-=", "*=", "/="}) && Operands && Operands->size() == 2 &&
        !T->inDirective() &&
        operandType(Operands->front()).is(operandType(Operands->back()).Text) && !isElementwise(*T))
      Found.push_back(T);
  }
  return Found;
}

class HostCompiler : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const Language Lang = Ctx.options().Lang;
    if ((Lang != Language::Cxx && Lang != Language::C) || Ctx.reach().hasHandPort() ||
        Ctx.profile().ExpectsRuntimeHeader || hasKernels(Ctx))
      return;
    Mode = Lang == Language::C ? CompileMode::C : CompileMode::Cxx;
    checkHeaders(Ctx, Out);
    if (!Ctx.reach().includesRocm())
      return report(Ctx, Out);
    checkNames(Ctx, Out);
    if (Mode == CompileMode::Cxx) {
      checkHalves(Ctx);
      checkOperators(Ctx);
    }
    report(Ctx, Out);
  }

private:
  static const Token &inMainFile(Place At) {
    return At.File->Includer ? *At.File->entry()->Name : *At.At;
  }

  void note(Place At, std::string Why) {
    if (!Cause.File && isForHost(At)) {
      Cause = At;
      Reason = std::move(Why);
    }
  }

  void checkHeaders(const Context &Ctx, ChangeBuilder &Out) {
    Ctx.reach().anyInclude([&](const ReachedFile &From, const Include &I) {
      const StringRef Header = From.portedHeader(I);
      const std::optional<StringRef> First =
          isOutsideInclude(From, I) ? hostPrerequisite(Header, Mode) : std::nullopt;
      // The rule for includes has an error for these.
      const bool IsReported =
          Mode == CompileMode::C && &From == &Ctx.main() && I.Row && I.Row->traits().IsCxxOnly;
      if (First && First->empty() && !IsReported)
        note({&From, I.Name}, fmt::format("ROCm's '{}'", Header));
      if (!First || First->empty() || !Ctx.isCuda(inMainFile({&From, I.Name})))
        return false;
      if (const StringRef Support = supportHeaderOfPath(*First); !Support.empty())
        Out.includes().needSupport(Support, inMainFile({&From, I.Name}));
      else
        Out.includes().addAtTop(*First);
      return false;
    });
  }

  void checkNames(const Context &Ctx, ChangeBuilder &Out) {
    // Once the file is ported, its includes no longer say which of CUDA's headers it had.
    const HeaderScope Scope(Ctx.reach().files(), Mode);
    const auto IsMissing = [&](const ScopeName &Name) {
      return Name.Group->What == ScopeGroup::Kind::DeviceOnly && Name.Group->holdsFor(Mode) &&
             (Scope.toolkit().hasAny(Name.Group->Original) ||
              (Ctx.reach().includesHipAlready() && !Name.Group->Original.contains("math")));
    };
    for (const ReachedFile *File : Ctx.reach().files()) {
      for (const ScopeWord &Word : scopeWordsIn(*File->Source)) {
        const StringRef Name = Word.Word.val();
        if (llvm::none_of(Word.Names, IsMissing) || Name == "min" || Name == "max" ||
            Name.ends_with("__") || isOwn(Ctx, Name))
          continue;
        for (const Token *T : File->Source->uses(Word.Word))
          if (!isMemberAccess(*T) && !qualifierOf(*T) && !T->inDirective())
            note({File, T}, fmt::format("HIP's '{}'", Name));
      }
    }
    Ctx.reach().anyUse(
        {"__align__", "__managed__", "__cluster_dims__", "__launch_bounds__"}, [&](Place Use) {
          if (isForHost(Use) && Ctx.isCuda(inMainFile(Use)) && !isTestedForDefinition(*Use.At) &&
              Ctx.reach().macros(Use.At->Text).empty())
            Out.includes().needSupport("cuda_macros.h", inMainFile(Use));
          return false;
        });
  }

  static bool isOwn(const Context &Ctx, StringRef Name) {
    return !Ctx.reach().macros(Name).empty() || Ctx.reach().anyUse({Name}, [](Place Use) {
      return declarationAt(*Use.File->Source, *Use.At).has_value();
    });
  }

  /// The half that HIP gives to other compilers converts from and to float, and does no more: it
  /// takes no integer, and its arithmetic does not round.
  void checkHalves(const Context &Ctx) {
    if (!Ctx.reach().includes("cuda_fp16.h"))
      return;
    const bool HasOwnHalf = isOwn(Ctx, "half") || isOwn(Ctx, "half2");
    llvm::DenseSet<StringRef> Seen;
    for (const Token &Type : each(Ctx.source().usesOfAny({"__half", "half", "__half2", "half2"}))) {
      const Token &Name = Type.next();
      const Token &Value = Name.isAny({"(", "{"})               ? Name.next()
                           : Name.next().isAny({"=", "(", "{"}) ? Name.next().next()
                                                                : Token::none();
      const bool TakesInteger = Value.Kind == TokenKind::Number && !Value.Text.contains('.');
      const bool IsOperand =
          Name.isIdentifier() && Seen.insert(Name.Text).second &&
          llvm::any_of(each(Ctx.source().uses(Name.Text)), [](const Token &T) {
            return T.next().isAny({"+", "-", "*", "/", "+=", "-=", "*=", "/=", "++", "--"}) ||
                   (T.next().is("=") && T.next().next().is("0"));
          });
      if ((TakesInteger || IsOperand) && (Type.Text.starts_with("__") || !HasOwnHalf))
        note(Ctx.place(Type), "arithmetic on HIP's half");
    }
  }

  void checkOperators(const Context &Ctx) {
    for (const ReachedFile *File : Ctx.reach().files())
      for (const Token *Keyword : File->Source->derived<tyingOperators>())
        if (namesOfVectors(Ctx).has(operandType(argumentsOf(Keyword->next().next())->front()).Text))
          note({File, Keyword},
               fmt::format(
                   "the project's 'operator{}' on vector types, which is ambiguous with HIP's,",
                   Keyword->next().Text));
  }

  void report(const Context &Ctx, ChangeBuilder &Out) const {
    if (!Cause.File || !Ctx.main().isPorted(inMainFile(Cause)))
      return;
    const std::string Message =
        fmt::format("{} needs the HIP compiler; compile this file with -x hip", Reason);
    if (Mode == CompileMode::Cxx)
      Out.require(Requirement::Kind::Flag, "-xhip", Message);
    if (Ctx.isHipFile())
      return;
    if (Mode == CompileMode::Cxx)
      Out.report(Severity::Warning, inMainFile(Cause), Message);
    else
      Out.report(isCertain(Cause) ? Severity::Error : Severity::Warning, inMainFile(Cause),
                 fmt::format("{} cannot be compiled as C; compile this file as HIP", Reason));
  }

  CompileMode Mode = CompileMode::Cxx;
  Place Cause; ///< the first thing that the host's compiler cannot take
  std::string Reason;
};

} // namespace

HIPSHIFT_RULE(HostCompiler)

} // namespace hipshift
