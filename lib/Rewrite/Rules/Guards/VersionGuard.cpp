// Keeps tests of the architecture and of the toolkit's version working.

#include "Preprocessor/Levels.h"
#include "Rule.h"

namespace hipshift {
namespace {

class VersionGuard : public Rule {
public:
  Stage stage() const override { return Stage::Phrases; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (Ctx.buildsAsHip())
      keepTests(Ctx, Out);
    for (const auto &[Index, B] : llvm::enumerate(Ctx.source().branches()))
      if (Index && B.First == Index)
        reportIfLeftOut(Ctx, Out, Index);

    // A project may give the host a value. Defining __HIP_DEVICE_COMPILE__ there would break HIP.
    const bool DefinesArch = !Ctx.reach().macros("__CUDA_ARCH__").empty();
    for (const Token *T : Ctx.cudaNames()) {
      // Where only its being defined matters, the rename serves and no support header is needed.
      const bool NeedsValue = T->Row->traits().Level && !T->previous().isAny({"define", "undef"}) &&
                              (!isTestedForDefinition(*T) || isArchWithValue(Ctx, *T));
      if (!Out.hasClaimed(*T) && (NeedsValue || (DefinesArch && T->is("__CUDA_ARCH__"))))
        Out.replace(*T, Out.useAdapter(*T->Row, *T));
    }
  }

private:
  /// The file works today with these macros undefined. Defining them could change what it computes.
  static void keepTests(const Context &Ctx, ChangeBuilder &Out) {
    bool HasWarned = false;
    const bool IsForHipify = Ctx.profile().LeavesCudaMacrosUndefined;
    for (const Token *T : Ctx.cudaNames()) {
      if (IsForHipify ? !staysUndefined(Ctx, *T) : !isTest(Ctx, *T))
        continue;
      if (T->Row->isPortable() && !T->previous().is("define") && !std::exchange(HasWarned, true))
        Out.report(
            Severity::Warning, *T,
            IsForHipify
                ? fmt::format(
                      "'{}' stays undefined, as with HIPIFY, so this file's tests of CUDA's macros "
                      "are not ported; set 'dialect: cuda' in .hipshift.yaml to port them",
                      T->Text)
                : fmt::format("this file already builds as HIP, where '{}' is undefined, so its "
                              "tests of CUDA's macros are left as they are; set 'dialect: cuda' "
                              "for it in .hipshift.yaml to port them",
                              T->Text));
      Out.keep(*T);
    }
  }

  /// A macro's body is code like any other.
  static bool isTest(const Context &Ctx, const Token &T) {
    return T.Row->Kind == NameKind::Guard ||
           (T.inDirective() && (T.Row->isOnlyTested() || !Ctx.source().macroOf(T)));
  }

  /// HIPIFY renames only `__CUDACC__`. A use in code cannot have compiled, so it is ported.
  static bool staysUndefined(const Context &Ctx, const Token &T) {
    return T.Row->isOnlyTested() && !T.is("__CUDACC__") && !T.is(T.Row->Hip) &&
           (T.inDirective() || Ctx.main().state(T).Taken == Truth::False ||
            !Ctx.reach().macros(T.Text).empty());
  }

  /// `defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600` reads best with one name.
  static bool isArchWithValue(const Context &Ctx, const Token &Name) {
    return Name.is("__CUDA_ARCH__") &&
           llvm::any_of(Ctx.source().directiveOf(Name)->Tokens, [&](const Token &T) {
             return T.Row == Name.Row && !isTestedForDefinition(T);
           });
  }

  /// Code for particular architectures, with nothing for the others, would vanish without a word.
  static void reportIfLeftOut(const Context &Ctx, ChangeBuilder &Out, uint32_t First) {
    const ArrayRef<Branch> Branches = Ctx.source().branches();
    const Token *Test = nullptr;
    for (uint32_t I = First; I; I = Branches[I].Next) {
      if (Ctx.main().States[I].TakenOnDevice != Truth::False)
        return;
      for (const Token &T : Branches[I].Open->operands())
        if (!Test && T.is("__CUDA_ARCH__") && Ctx.cudaRow(T) && !Out.hasClaimed(T) &&
            T.next().isAny({">=", ">", "=="}))
          Test = &T;
    }
    const Directive &Open = *Branches[First].Open;
    if (!Test || Ctx.main().States[Branches[First].Parent].TakenOnDevice == Truth::False ||
        (Branches[First].Close && Open.Tokens.end()->next().is("error")))
      return;
    Out.report(
        Severity::Warning, *Test,
        fmt::format("the port takes the branches for architecture {}, so this code is left out and "
                    "nothing takes its place; add an #else branch if the program needs it",
                    levelOf(*Test->Row, Ctx.options()).value_or(0)),
        Folding::IfRepeated);
  }
};

} // namespace

HIPSHIFT_RULE(VersionGuard)

} // namespace hipshift
