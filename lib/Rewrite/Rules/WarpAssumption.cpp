// Where warps keep the hardware's width, reports what takes them to have 32 lanes.

#include "Declarations.h"
#include "Divergence.h"
#include "Ranges.h"
#include "Rule.h"
#include "TypeNames.h"
#include "WarpCalls.h"

namespace hipshift {
namespace {

std::optional<int64_t> numberAt(const Token &T) {
  return T.Kind == TokenKind::Number ? integerValue(T.Text) : std::nullopt;
}

class WarpAssumption : public Rule {
public:
  void run(Context &File) override {
    if (!File.options().HasNativeWarps)
      return;
    for (const Token &T : File.source().tokens()) {
      if (!File.isCuda(T))
        continue;
      if (isWarpCall(T))
        checkCall(File, T);
      else if (T.isIdentifier() && T.Text.contains_insensitive("warp") &&
               numberAt(T.next().is("=") ? T.next().next() : T.next()) == 32)
        report(File, T, "this constant");
    }
    for (const Function &F : deviceFunctions(File)) {
      const Divergence Threads(F);
      for (const Token &T : F.tokens())
        if (numberAt(T) && File.isCuda(T) && (splitsIndex(T, Threads) || startsSteps(T)))
          report(File, T, "this number");
    }
  }

private:
  static void checkCall(Context &File, const Token &Call) {
    const Token &Mask = Call.next().next();
    if (Call.Text.contains("sync") && numberAt(Mask).value_or(0xffffffff) != 0xffffffff)
      report(File, Mask, "this mask");
    if (!Call.Text.contains("ballot") && !Call.Text.contains("match") && !Call.is("__activemask"))
      return;
    const auto IsWide = [](const Token &T) { return T.isAny({"auto", "long", "uint64_t"}); };
    const Token &Target = variableEndingAt(Call.previous().previous());
    const bool IsKeptWhole = (Call.previous().is("=") && IsWide(declaredType(File, Target))) ||
                             isWarpCall(calleeAround(Call)) ||
                             calleeAround(Call).Text.ends_with("ll") ||
                             llvm::any_of(upTo(&startOfStatement(Call), &Call), IsWide);
    if (!IsKeptWhole)
      report(File, Call, "a 32-bit place for this mask");
  }

  /// `tid / 32`, `tid & 31`, `tid >> 5` or `lane == 31`.
  static bool splitsIndex(const Token &Number, const Divergence &Threads) {
    const Token &Sign = Number.previous(), &Left = Sign.previous();
    const bool Fits = numberAt(Number) == 32   ? Sign.isAny({"/", "%", "<", ">=", "*"})
                      : numberAt(Number) == 31 ? Sign.isAny({"&", "=="})
                                               : numberAt(Number) == 5 && Sign.isAny({">>", "<<"});
    const Token &Start = Left.is(")")              ? Left.match()
                         : Left.previous().is(".") ? Left.previous().previous()
                                                   : Left;
    return Fits && Start && llvm::any_of(upTo(&Start, &Sign), [&](const Token &T) {
             return Threads.varies(T) || T.is("blockDim");
           });
  }

  /// The 16 or 32 that bounds a loop of shuffles, or the 16 of one that is unrolled.
  static bool startsSteps(const Token &Number) {
    if (numberAt(Number) != 16 && numberAt(Number) != 32)
      return false;
    const Token &Open = Number.parent();
    if (!Open.previous().is("for"))
      return isWarpCall(Open.previous()) && Open.previous().Text.contains("shfl");
    const Token *End = &Open.skip();
    while (*End && !End->isAny({";", "{"}))
      End = &End->skip();
    End = End->is("{") ? &End->match() : End;
    return *End && llvm::any_of(upTo(&Open, End), isWarpCall);
  }

  static void report(Context &File, const Token &At, StringRef What) {
    File.report(Severity::Warning, At,
                fmt::format("{} takes a warp to have 32 lanes, and it may now have 64", What));
  }
};

} // namespace

HIPSHIFT_RULE(WarpAssumption)

} // namespace hipshift
