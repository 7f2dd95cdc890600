// Reports a loop that waits for another thread, which may be in the same wavefront.

#include "Analysis/DeviceCode.h"
#include "Analysis/Divergence.h"
#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

bool changesValue(const Token &T) {
  return T.isAny({"++", "--"}) || (T.Text.ends_with("=") && T.Kind == TokenKind::Punctuator &&
                                   !T.isAny({"==", "!=", "<=", ">="}));
}

/// The `do` of a `do ... while`, or else \p While itself.
const Token &startOfLoop(const Token &While) {
  const Token &Before = While.previous().match().previous();
  const bool EndsDo = While.previous().is("}") && While.next().skip().is(";") && Before.is("do");
  return *(EndsDo ? &Before : &While);
}

ArrayRef<Token> conditionOf(const Token &While) {
  return upTo(&While.next(), &While.next().match());
}

bool changesNothing(const Token &While) {
  const Token &Start = startOfLoop(While);
  return llvm::none_of(
      upTo(&Start, &Start == &While ? &endOfStatement(While.next().skip()) : &While.next().match()),
      changesValue);
}

/// A lock takes constants, where an update that is retried takes the value that it saw.
bool isLockAttempt(const Token &T) {
  const Token &Last = T.next().match().previous();
  return (T.Text.starts_with("atomicCAS") || T.Text.starts_with("atomicExch")) &&
         T.next().is("(") && Last.Kind == TokenKind::Number && Last.previous().is(",");
}

class SpinLoop : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::vector<Place> Names;
    forEachFunction(Ctx, [&](const Function &F, ArrayRef<const Token *> Loops) {
      std::optional<Divergence> Threads;
      bool MayWait = false;
      for (const Token &While : each(Loops)) {
        if (!changesNothing(While) ||
            !(Threads ? *Threads : Threads.emplace(Ctx, F)).conditionOver(startOfLoop(While)))
          continue;
        MayWait = true;
        for (const Token &T : conditionOf(While))
          if (T.isIdentifier())
            Names.push_back(Ctx.place(T));
      }
      if (MayWait)
        Threads->addTriggers(Names);
    });
    return Names;
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    forEachFunction(Ctx, [&](const Function &F, ArrayRef<const Token *> Loops) {
      std::optional<Divergence> Threads;
      for (const Token &While : each(Loops))
        if (llvm::any_of(conditionOf(While), isLockAttempt) ||
            (polls(Ctx, F, While) && changesNothing(While) &&
             (Threads ? *Threads : Threads.emplace(Ctx, F)).conditionOver(startOfLoop(While))))
          Out.report(Severity::Warning, While,
                     "this loop waits for another thread, and never ends if that thread is in the "
                     "same wavefront, whose lanes run in lockstep; do the work and release the "
                     "lock inside the loop, or let only one thread of a block wait");
    });
  }

private:
  static void
  forEachFunction(const Context &Ctx,
                  llvm::function_ref<void(const Function &, ArrayRef<const Token *>)> Use) {
    TokenList Loops = Ctx.source().uses("while");
    llvm::erase_if(Loops, [&](const Token *T) { return !T->next().match() || !Ctx.isCuda(*T); });
    for (const Function &F : Loops.empty() ? std::vector<Function>() : deviceFunctions(Ctx))
      Use(F, F.within(Loops));
  }

  static bool polls(const Context &Ctx, const Function &F, const Token &While) {
    // Clang drops a parameter of an unknown type, with its qualifiers.
    const bool HasVolatile = *F.Name && llvm::any_of(upTo(F.Name, F.Body), [](const Token &T) {
      return T.is("volatile");
    });
    return llvm::any_of(conditionOf(While), [&](const Token &T) {
      const Truth IsVolatile = T.isIdentifier() ? Ctx.meaningOf(T).IsVolatile : Truth::False;
      return T.is("volatile") || IsVolatile == Truth::True ||
             (IsVolatile == Truth::Unknown && HasVolatile && !T.next().is("(")) ||
             (T.next().is("(") && (T.Text.starts_with("atomic") || T.isAny({"__ldcg", "__ldcv"})));
    });
  }
};

} // namespace

HIPSHIFT_RULE(SpinLoop)

} // namespace hipshift
