// An array of variable length takes no initialiser in Clang, as it does in GCC.

#include "Functions.h"
#include "Ranges.h"
#include "Rule.h"
#include "TypeNames.h"

namespace hipshift {
namespace {

class VariableArray : public Rule {
public:
  void run(Context &File) override {
    if (File.options().Lang != Language::Cuda)
      return;
    for (const Token &T : each(File.source().braces())) {
      if (!T.previous().is("=") || !T.previous().previous().is("]") || !File.isCuda(T))
        continue;
      const Token &Close = T.previous().previous(), &Name = variableEndingAt(Close);
      if (!Name || !Name.previous().isIdentifier() ||
          llvm::none_of(upTo(&Name + 1, &Close),
                        [&](const Token &Size) { return isVariable(File, Size); }))
        continue;
      const bool IsZero =
          T.next().is("}") || (T.next().next().is("}") && T.next().Kind == TokenKind::Number &&
                               T.next().Text.ltrim("0.f").empty());
      if (IsZero && T.skip().is(";") && T.parent().is("{"))
        File.replace({Close.End, T.match().End},
                     fmt::format("; __builtin_memset({0}, 0, sizeof {0})", Name.Text));
      else
        File.report(Severity::Error, Name,
                    "Clang gives no values to an array of variable length; assign them after it");
    }
  }

private:
  static bool isVariable(const Context &File, const Token &T) {
    if (!T.isIdentifier() || !File.reach().macros(T.Text).empty() ||
        T.parent().previous().is("sizeof") || T.previous().is("::"))
      return false;
    const Token *Word = &declaredType(File, T);
    const Function Around = functionAround(File, T);
    if (!*Word || !*Around.Body || Around.IsOnDevice || Word < Around.Name)
      return false;
    for (; Word->isIdentifier(); Word = &Word->previous())
      if (Word->isAny({"const", "constexpr"}) || Word->next().is("const"))
        return false;
    return true;
  }
};

} // namespace

HIPSHIFT_RULE(VariableArray)

} // namespace hipshift
