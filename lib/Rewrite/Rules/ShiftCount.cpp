// Reports a lane mask that is made by shifting a word by up to 32 bits.

#include "Functions.h"
#include "Ranges.h"
#include "Rule.h"
#include "WarpCalls.h"

namespace hipshift {
namespace {

class ShiftCount : public Rule {
public:
  Stage stage() const override { return Stage::Structure; }

  void run(Context &File) override {
    if (File.isHipFile() || llvm::none_of(each(warpNames(File.source())), isWarpCall))
      return;
    for (const Function &F : deviceFunctions(File))
      for (const Token &T : llvm::any_of(F.tokens(), isWarpCall) ? F.tokens() : ArrayRef<Token>())
        if (T.isAny({"<<", ">>"}) && File.isCuda(T) && mayShiftAllOut(T))
          File.report(Severity::Warning, T,
                      "if this count reaches 32, NVIDIA's GPUs give 0 and AMD's shift by nothing; "
                      "shift a 64-bit value");
  }

private:
  /// `~0u >> (32 - n)`, or `(1u << n) - 1` where n is not a lane's own number.
  static bool mayShiftAllOut(const Token &Shift) {
    const Token &Value = Shift.previous(), &Count = Shift.next();
    if (Value.Kind != TokenKind::Number || Value.Text.contains_insensitive('l') ||
        Count.Kind == TokenKind::Number)
      return false;
    if (Count.is("(") && Count.next().isAny({"32", "warpSize", "WARP_SIZE"}) &&
        Count.next().next().is("-"))
      return true;
    const Token &Close = Shift.parent().match();
    return integerValue(Value.Text) == 1 && Close.is(")") && Close.next().is("-") &&
           llvm::none_of(upTo(&Count, &Close), [](const Token &T) {
             return T.Text.contains_insensitive("lane") || T.isAny({"threadIdx", "tid", "%", "&"});
           });
  }
};

} // namespace

HIPSHIFT_RULE(ShiftCount)

} // namespace hipshift
