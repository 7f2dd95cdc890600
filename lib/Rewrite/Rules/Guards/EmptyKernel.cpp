// Keeps the body of a function that is only for newer GPUs than a port stands for.

#include "Analysis/DeviceCode.h"
#include "Analysis/Guards.h"
#include "Rule.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

/// Whether \p T changes something that may outlast its function.
bool isWrite(const SourceFile &File, const Token &T) {
  if (T.inDirective() || T.Kind != TokenKind::Punctuator)
    return false;
  if (!T.is("="))
    return T.isAny({"++", "--"}) || (T.Text.ends_with("=") && !T.isAny({"==", "!=", "<=", ">="}));
  const Token &Target = T.previous();
  return !Target.isIdentifier() ||
         (!isSurelyDeclared(File, Target) && !declarationAt(File, Target) &&
          Target.previous().isAny({"*", ".", "->"}));
}

/// The same, or a call, which may.
bool mayAct(const SourceFile &File, const Token &T) {
  return isWrite(File, T) ||
         (!T.inDirective() && T.isIdentifier() && T.next().isAny({"(", "<<<"}) &&
          !T.isAny({"if", "sizeof", "alignas", "__align__", "static_assert"}));
}

class EmptyKernel : public Rule {
public:
  Stage stage() const override { return Stage::Guards; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const ArrayRef<Branch> Branches = Ctx.source().branches();
    for (const auto &[Index, B] : llvm::enumerate(Branches)) {
      const Branch &Last = B.Next ? Branches[B.Next] : B;
      if (!Index || B.First != Index || Ctx.main().States[Index].IsHandPorted || !Last.Close ||
          Last.Next)
        continue;
      const BranchState &State = Ctx.main().States[Index], &Outer = Ctx.main().States[B.Parent];
      const bool IsReached = Outer.TakenOnDevice != Truth::False;
      const bool IsForNewer =
          IsReached && State.TakenOnDevice == Truth::False && asksForNewer(Ctx, B);
      const bool IsForOlder =
          IsReached && State.TakenOnDevice == Truth::True && asksForOlder(Ctx, B);
      if (!IsForNewer && !IsForOlder &&
          !(State.IsRuledOut && !Outer.IsRuledOut && asksForFeature(Ctx, B)))
        continue;
      const Function &Around = functionAround(Ctx.source(), B.Open->Scope->next());
      const Space Where = writtenSpace(Ctx.reach(), *Around.First, *Around.Body);
      if (B.Open->Scope != Around.Body ||
          (IsForNewer ? !runsOnlyOnDevice(Where) : Where != Space::Kernel))
        continue;
      const Ladder Found{Ctx, Around, B, B.Next ? &Last : nullptr, Where == Space::Kernel};
      if (IsForOlder)
        skipStub(Found, Out);
      else if (Found.works(B) && (!B.Next || Found.isIdle(Last)) && Found.holdsAllWork())
        keep(Found, Out, B, IsForNewer);
    }
  }

private:
  /// An #if, with or without one more branch, directly in a function's body.
  struct Ladder {
    const Context &Ctx;
    const Function &Around;
    const Branch &First, *Second;
    bool IsInKernel;

    bool has(const Branch &B, bool (*Test)(const SourceFile &, const Token &)) const {
      return llvm::any_of(bodyOf(B), [&](const Token &T) { return Test(Ctx.source(), T); });
    }
    bool works(const Branch &B) const {
      return !isStub(B) || (!alwaysFails(B) && has(B, IsInKernel ? mayAct : isWrite));
    }
    bool isIdle(const Branch &B) const { return isStub(B) && (alwaysFails(B) || !has(B, isWrite)); }

    /// A kernel may also have declarations and tests outside the ladder.
    bool holdsAllWork() const {
      const Token *Begin = First.Open->Tokens.begin(),
                  *End = (Second ? *Second : First).Close->Tokens.end();
      return llvm::all_of(Around.tokens().drop_front(), [&](const Token &T) {
        return (&T >= Begin && &T < End) ||
               (IsInKernel &&
                (!mayAct(Ctx.source(), T) || Ctx.main().state(T).TakenOnDevice == Truth::False));
      });
    }
  };

  /// Whether `__CUDA_ARCH__` has one of \p After after it, or one of \p Before before it.
  static bool compares(const Context &Ctx, const Branch &B, std::initializer_list<StringRef> After,
                       std::initializer_list<StringRef> Before) {
    return llvm::any_of(B.Open->operands(), [&](const Token &T) {
      const bool IsEnclosed = T.previous().is("(") && T.next().is(")");
      return T.is("__CUDA_ARCH__") && Ctx.isCuda(T) && !isTestedForDefinition(T) &&
             ((IsEnclosed ? T.next() : T).next().isAny(After) ||
              (IsEnclosed ? T.previous() : T).previous().isAny(Before));
    });
  }
  static bool asksForNewer(const Context &Ctx, const Branch &B) {
    return compares(Ctx, B, {">=", ">", "=="}, {"<=", "<", "=="});
  }
  static bool asksForOlder(const Context &Ctx, const Branch &B) {
    return compares(Ctx, B, {"<", "<="}, {">", ">="}) && !asksForNewer(Ctx, B);
  }

  /// A macro that the project or nvcc defines for some GPUs, and not one of the user's flags.
  static bool asksForFeature(const Context &Ctx, const Branch &B) {
    return llvm::any_of(B.Open->operands(), [&](const Token &T) {
      return Ctx.isCuda(T) && !Ctx.options().Macros.contains(T.Text.str()) &&
             (T.Text.starts_with("__CUDA_ARCH_") || !Ctx.reach().macros(T.Text).empty());
    });
  }

  /// The kernel gives up on older GPUs, and does its work in the #else or after the #endif.
  void skipStub(const Ladder &In, ChangeBuilder &Out) {
    const auto Returns = [&](const Token &T) {
      return T.is("return") && isUnconditionalIn(In.First, T);
    };
    if (!In.isIdle(In.First))
      return;
    if (In.Second && In.Second->Open->Name == "else" && In.works(*In.Second) && In.holdsAllWork())
      keep(In, Out, *In.Second, true);
    else if (!In.Second && !In.holdsAllWork() &&
             (alwaysFails(In.First) || llvm::any_of(bodyOf(In.First), Returns)) &&
             llvm::none_of(ArrayRef(In.Around.Body, In.First.Open->Tokens.begin()),
                           [&](const Token &T) { return mayAct(In.Ctx.source(), T); }))
      decideForHip(Out, *In.First.Open, false);
  }

  /// Only a test of the architecture is decided for HIP. Other code may depend on a feature macro.
  void keep(const Ladder &In, ChangeBuilder &Out, const Branch &Work, bool MayOpen) {
    if (!Unportable)
      Unportable.emplace(In.Ctx);
    const bool IsFirst = &Work == &In.First;
    // A kernel that refuses older GPUs is not silent, and its callers are expected to avoid it.
    const bool Refuses = !IsFirst && alwaysFails(In.First);
    // Only a multicast address suits `multimem`, and each call that makes one is an error already.
    if (const StringRef Obstacle = Unportable->firstIn(Work, Out); !Obstacle.empty())
      Out.report(Refuses || Obstacle.starts_with("multimem.") ? Severity::Warning : Severity::Error,
                 *In.Around.Name,
                 fmt::format("this function would do nothing on AMD GPUs, as its body needs '{}'; "
                             "add an #else branch that does the work without it",
                             Obstacle));
    else if (MayOpen)
      decideForHip(Out, *In.First.Open, IsFirst);
  }

  std::optional<Obstacles> Unportable;
};

} // namespace

HIPSHIFT_RULE(EmptyKernel)

} // namespace hipshift
