// Where warps keep the hardware's width, reports what takes them to have 32 lanes.

#include "Analysis/DeviceCode.h"
#include "Analysis/Divergence.h"
#include "Analysis/WarpCalls.h"
#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

std::optional<int64_t> numberAt(const Token &T) {
  return T.Kind == TokenKind::Number ? integerValue(T.Text) : std::nullopt;
}

/// A number as the file writes it, or as a macro or a constant of that name gives it.
struct Number {
  std::optional<int64_t> Value;
  const Token *Definition = nullptr; ///< the name of the macro or the constant
};

Number numberOf(const Context &Ctx, const Token &T) {
  const ArrayRef<ReachedMacro> Macros =
      T.isIdentifier() ? Ctx.reach().macros(T.Text) : ArrayRef<ReachedMacro>();
  if (Macros.size() == 1 && Macros[0].Definition->Body.size() == 1)
    return {numberAt(Macros[0].Definition->Body[0]), Macros[0].Definition->Name};
  const Meaning &Is = Ctx.meaningOf(T);
  return T.isIdentifier() ? Number{Is.Value, Is.Declaration} : Number{numberAt(T)};
}

/// Whether the operator before \p T takes a thread's index apart, as in `tid / 32` or `tid & 31`.
bool splitsIndex(const Token &T, const Divergence &Threads) {
  const Token &Sign = T.previous(), &Left = Sign.previous();
  if (!Sign.isAny({"/", "%", "<", ">=", "*", "&", "==", ">>", "<<"}))
    return false;
  const Token &Start = Left.is(")")              ? Left.match()
                       : Left.previous().is(".") ? Left.previous().previous()
                                                 : Left;
  return llvm::any_of(upTo(&Start, &Sign), [&](const Token &Part) {
    return Threads.varies(Part) || Part.is("blockDim");
  });
}

bool isWarpWidthAfter(const Token &Sign, int64_t Value) {
  return Value == 32   ? Sign.isAny({"/", "%", "<", ">=", "*"})
         : Value == 31 ? Sign.isAny({"&", "=="})
                       : Value == 5 && Sign.isAny({">>", "<<"});
}

/// Whether \p T bounds a loop of warp calls, or is the step of a shuffle.
bool countsLanes(const Token &T) {
  const Token &Open = T.parent();
  return Open.previous().is("for")
             ? llvm::any_of(upTo(&Open, &endOfStatement(Open.skip())), isWarpCall)
             : isWarpCall(Open.previous()) && Open.previous().Text.contains("shfl");
}

bool returnsMask(const Token &Call) {
  return isWarpCall(Call) &&
         (Call.Text.contains("ballot") || Call.Text.contains("match") || Call.is("__activemask"));
}

/// The variable that \p Call is assigned to, or none.
const Token &targetOf(const Token &Call) {
  const Token *T = &Call.previous().previous();
  while (T->is("]"))
    T = &T->match().previous();
  return Call.previous().is("=") && T->isIdentifier() ? *T : Token::none();
}

class WarpAssumption : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::vector<Place> Names;
    for (const Function &F :
         Ctx.options().HasNativeWarps ? deviceFunctions(Ctx) : std::vector<Function>()) {
      const Divergence Threads(Ctx, F);
      Threads.addTriggers(Names);
      for (const Token &T : F.tokens())
        if (returnsMask(T) && targetOf(T))
          Names.push_back(Ctx.place(targetOf(T)));
        else if (T.isIdentifier() && (splitsIndex(T, Threads) || countsLanes(T)))
          Names.push_back(Ctx.place(T));
    }
    return Names;
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (!Ctx.options().HasNativeWarps)
      return;
    for (const Token &T : each(warpNames(Ctx.source())))
      if (isWarpCall(T) && Ctx.isCuda(T))
        checkCall(Ctx, Out, T);
    for (const Function &F : deviceFunctions(Ctx)) {
      const Divergence Threads(Ctx, F);
      for (const Token &T : F.tokens())
        if (const Number Is = Ctx.isCuda(T) ? numberOf(Ctx, T) : Number();
            Is.Value && ((isWarpWidthAfter(T.previous(), *Is.Value) && splitsIndex(T, Threads)) ||
                         ((Is.Value == 16 || Is.Value == 32) && countsLanes(T))))
          reportNumber(Ctx, Out, T, Is.Definition);
    }
  }

private:
  static void checkCall(const Context &Ctx, ChangeBuilder &Out, const Token &Call) {
    const Token &Mask = Call.next().next();
    if (Call.Text.contains("sync") && numberAt(Mask).value_or(0xffffffff) != 0xffffffff)
      report(Out, Mask, "this mask");
    const auto IsWide = [](const Token &T) { return T.isAny({"auto", "long", "uint64_t"}); };
    const StringRef Target = Ctx.meaningOf(targetOf(Call)).Type;
    if (returnsMask(Call) && !Target.contains("long") && !isWarpCall(calleeAround(Call)) &&
        !calleeAround(Call).isAny({"__popcll", "__ffsll", "__clzll", "__brevll"}) &&
        llvm::none_of(upTo(&startOfStatement(Call), &Call), IsWide))
      report(Out, Call, "storing this mask in 32 bits");
  }

  /// A constant of this file is reported once, where it is defined.
  void reportNumber(const Context &Ctx, ChangeBuilder &Out, const Token &Use,
                    const Token *Definition) {
    if (!Definition)
      report(Out, Use, "this number");
    else if (Reported.insert(Definition).second)
      report(Out, &Ctx.source().tokenAt(Definition->Offset) == Definition ? *Definition : Use,
             "this constant");
  }

  static void report(ChangeBuilder &Out, const Token &At, StringRef What) {
    Out.report(Severity::Warning, At,
               fmt::format("{} assumes that a warp has 32 lanes, and it may now have 64; use "
                           "warpSize and 64-bit masks, or port with --warp 32",
                           What));
  }

  llvm::DenseSet<const Token *> Reported;
};

} // namespace

HIPSHIFT_RULE(WarpAssumption)

} // namespace hipshift
