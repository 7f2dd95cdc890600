// Reports a device function that has a result and never returns one.

#include "Functions.h"
#include "Rule.h"

namespace hipshift {
namespace {

constexpr StringRef Message = "this function returns no value, so Clang drops the code that calls "
                              "it; make it void, or compile with -fno-strict-return";

class MissingReturn : public Rule {
public:
  void run(Context &File) override {
    if (File.isHipFile())
      return;
    for (const Function &F : deviceFunctions(File)) {
      const bool HasResult =
          !F.IsKernel && F.Name->isIdentifier() &&
          (F.Name->previous().is("*") || F.Name->previous().Text.ends_with("_t") ||
           F.Name->previous().isAny({"int", "unsigned", "long", "float", "double", "bool"}));
      if (HasResult && !F.Body->inDirective() && llvm::none_of(F.tokens(), [&](const Token &T) {
            return standsFor(File, T, "return") || T.isAny({"__trap", "include", "throw"});
          })) {
        File.report(Severity::Warning, *F.Name, Message.str());
        File.require(Requirement::Kind::Flag, "-fno-strict-return", Message);
      }
    }
  }
};

} // namespace

HIPSHIFT_RULE(MissingReturn)

} // namespace hipshift
