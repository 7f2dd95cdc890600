// Removes a `#pragma unroll` that no loop follows. nvcc ignores it, and Clang refuses it.

#include "Rule.h"

namespace hipshift {
namespace {

class StrayUnroll : public Rule {
public:
  void run(Context &File) override {
    const ArrayRef<Token> All = File.source().tokens();
    for (const Directive &Line : File.source().directives()) {
      if (!isUnroll(Line) || !File.isCuda(Line.Tokens.front()) || Line.Tokens.end() == All.end())
        continue;
      const Token &Next = *Line.Tokens.end();
      // Another directive may lead to a loop, and a macro may be one.
      const bool MayLoop = Next.inDirective()
                               ? !isUnroll(*File.source().directiveOf(Next))
                               : Next.isAny({"for", "while", "do"}) ||
                                     !File.reach().macros(Next.Text).empty() ||
                                     (Next.isIdentifier() && Next.next().is("(") &&
                                      Next.next().skip().is("{") && !Next.isAny({"if", "switch"}));
      if (!MayLoop)
        File.remove(Line.Tokens.front(), Line.Tokens.back());
    }
  }

private:
  static bool isUnroll(const Directive &Line) {
    return Line.Name == "pragma" && !Line.operands().empty() &&
           Line.operands().front().is("unroll");
  }
};

} // namespace

HIPSHIFT_RULE(StrayUnroll)

} // namespace hipshift
