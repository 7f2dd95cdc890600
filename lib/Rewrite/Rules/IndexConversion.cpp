// Spells out the conversions between uint3 and dim3, which only CUDA makes by itself.

#include "Declarations.h"
#include "Rule.h"
#include "TypeNames.h"

namespace hipshift {
namespace {

/// Whether \p Comma follows the first value of a launch.
bool endsGrid(const Token &Comma) {
  const Token *T = &Comma.previous();
  while (Comma.is(",") && *T && !T->isAny({"<<<", ",", ";", "(", "{"}))
    T = T->isAny({")", "]"}) ? &T->match().previous() : &T->previous();
  return Comma.is(",") && T->is("<<<");
}

/// The type that the place of \p T, a lone word or a call, asks for, as far as the tokens show.
StringRef wantedAt(const Context &File, const Token &T) {
  const Token &Before = T.previous(), &After = T.next().is("(") ? T.next().skip() : T.next();
  if (After.isAny({",", ">>>"}) && (Before.is("<<<") || endsGrid(Before)))
    return "dim3";
  if (Before.is("(") && After.is(")"))
    return Before.previous().is("dim3") || Before.previous().previous().is("dim3") ? "dim3" : "";
  if (!Before.is("=") || !After.isAny({";", ","}) || !Before.previous().isIdentifier())
    return "";
  const Token &Target = Before.previous();
  if (Target.previous().is(","))
    return startOfStatement(Target).Text;
  return (Target.previous().isIdentifier() ? Target.previous() : declaredType(File, Target)).Text;
}

class IndexConversion : public Rule {
public:
  void run(Context &File) override {
    const ArrayRef<Token> All = File.source().tokens();
    if (File.source().usesOfAny({"uint3", "make_uint3"}).empty())
      return;
    for (const Token &T : All) {
      const StringRef Wanted = T.isIdentifier() && File.isCuda(T) ? wantedAt(File, T) : "";
      if (Wanted != "dim3" && Wanted != "uint3")
        continue;
      if (T.is("make_uint3") && Wanted == "dim3")
        File.replace(T, "dim3");
      else if (const Token &Type = declaredType(File, T); !T.next().is("(") &&
                                                          Type.isAny({"dim3", "uint3"}) &&
                                                          !Type.is(Wanted) && !Type.next().is("*"))
        File.replace(T, fmt::format("{0}({1}.x, {1}.y, {1}.z)",
                                    Wanted == "dim3" ? "dim3" : "make_uint3", T.Text));
    }
  }
};

} // namespace

HIPSHIFT_RULE(IndexConversion)

} // namespace hipshift
