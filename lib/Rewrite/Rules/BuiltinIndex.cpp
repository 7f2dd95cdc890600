// Lets threadIdx and its kin be used whole. In HIP they are not of the type uint3.

#include "Declarations.h"
#include "Functions.h"
#include "Ranges.h"
#include "Rule.h"

namespace hipshift {
namespace {

class BuiltinIndex : public Rule {
public:
  void run(Context &File) override {
    for (const Token &T :
         each(File.source().usesOfAny({"threadIdx", "blockIdx", "blockDim", "gridDim"}))) {
      if (!T.next().isAny({";", ",", ")", "}"}) ||
          !T.previous().isAny({"=", "(", ",", "return", "{"}) || !File.isCuda(T) ||
          calleeAround(T).isAny({"Index", "dim3", "decltype", "sizeof"}) || startsWithDim3(T))
        continue;
      if (const Function Around = functionAround(File, T);
          Around.isOnlyOnDevice() && !isHidden(File, Around, T)) {
        File.includes().needSupport("language.h", T);
        File.replace(T, fmt::format("hipshift::Index({})", T.Text));
      }
    }
  }

private:
  static bool startsWithDim3(const Token &T) {
    return T.previous().is("=") && T.previous().previous().previous().is("dim3");
  }

  /// By a parameter or a variable of its name; or it is the argument of a macro, which may add
  /// `.x`.
  static bool isHidden(const Context &File, const Function &In, const Token &Name) {
    return !File.reach().macros(calleeAround(Name).Text).empty() ||
           llvm::any_of(upTo(In.First, &Name), [&](const Token &T) {
             return T.is(Name.Text) &&
                    (T.previous().is("&") ||
                     (T.previous().isIdentifier() && !T.previous().is("return"))) &&
                    !T.next().is(".");
           });
  }
};

} // namespace

HIPSHIFT_RULE(BuiltinIndex)

} // namespace hipshift
