// Reports a loop that waits for another thread, which may be in the same wavefront.

#include "Divergence.h"
#include "Ranges.h"
#include "Rule.h"

namespace hipshift {
namespace {

bool changesValue(const Token &T) {
  return T.isAny({"++", "--"}) || (T.Text.ends_with("=") && T.Kind == TokenKind::Punctuator &&
                                   !T.isAny({"==", "!=", "<=", ">="}));
}

class SpinLoop : public Rule {
public:
  void run(Context &File) override {
    if (File.isHipFile() || File.source().uses("while").empty())
      return;
    for (const Function &F : deviceFunctions(File))
      for (const Token &T : F.tokens())
        if (T.is("while") && T.next().match() && File.isCuda(T))
          check(File, F, T);
  }

private:
  static void check(Context &File, const Function &In, const Token &While) {
    const ArrayRef<Token> Condition = upTo(&While.next(), &While.next().match());
    const bool IsLock = llvm::any_of(Condition, isLockAttempt);
    const bool Polls = llvm::any_of(Condition, [&](const Token &T) {
      return T.is("volatile") ||
             (T.next().is("(") &&
              (T.Text.starts_with("atomic") || T.isAny({"__ldcg", "__ldcv"}))) ||
             (T.isIdentifier() && isVolatile(In, T));
    });
    const bool Waits = Polls && llvm::none_of(Condition, changesValue) &&
                       llvm::none_of(bodyOf(While), changesValue);
    const Token &Start = While.previous().is("}") && While.next().skip().is(";") &&
                                 While.previous().match().previous().is("do")
                             ? While.previous().match().previous()
                             : While;
    if (IsLock || (Waits && Divergence(In).conditionOver(Start)))
      File.report(Severity::Warning, While,
                  "this loop waits for another thread, and never ends if that one is in the same "
                  "wavefront, as its lanes run in step");
  }

  /// A lock takes constants, where an update that is retried takes the value that it saw.
  static bool isLockAttempt(const Token &T) {
    const Token &Last = T.next().match().previous();
    return (T.Text.starts_with("atomicCAS") || T.Text.starts_with("atomicExch")) &&
           T.next().is("(") && Last.Kind == TokenKind::Number && Last.previous().is(",");
  }

  static bool isVolatile(const Function &In, const Token &Name) {
    return llvm::any_of(upTo(In.First, &Name), [&](const Token &T) {
      if (!T.is("volatile"))
        return false;
      const Token *Declared = &T;
      while (Declared->next().isIdentifier() || Declared->next().isAny({"*", "&"}))
        Declared = &Declared->next();
      return Declared->is(Name.Text);
    });
  }

  static ArrayRef<Token> bodyOf(const Token &While) {
    const Token &After = While.next().skip();
    if (After.is(";") && While.previous().is("}") && While.previous().match().previous().is("do"))
      return {&While.previous().match(), &While};
    const Token *End = &After;
    while (*End && !End->isAny({";", "{"}))
      End = &End->skip();
    End = End->is("{") ? &End->match() : End;
    return upTo(&After, End);
  }
};

} // namespace

HIPSHIFT_RULE(SpinLoop)

} // namespace hipshift
