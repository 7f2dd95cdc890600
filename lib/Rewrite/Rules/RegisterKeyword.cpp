// Removes `register`, which C++17 dropped and nvcc still takes.

#include "Functions.h"
#include "Rule.h"

namespace hipshift {
namespace {

class RegisterKeyword : public Rule {
public:
  void run(Context &File) override {
    const Language Lang = File.options().Lang;
    for (const Token &T : each(File.source().uses("register"))) {
      if (Lang == Language::C || !File.isCuda(T) || isTestedForDefinition(T) ||
          T.previous().isAny({"define", "undef"}) || namesRegister(T))
        continue;
      // The host's compiler may be GCC, which only warns.
      if (Lang != Language::Cxx || functionAround(File, T).IsOnDevice)
        File.remove(T, T);
    }
  }

private:
  /// `register int x asm("r12")` needs the keyword.
  static bool namesRegister(const Token &Keyword) {
    const Token *T = &Keyword;
    while (T->next().isIdentifier() || T->next().is("*"))
      T = &T->next();
    return T->isAny({"asm", "__asm__"});
  }
};

} // namespace

HIPSHIFT_RULE(RegisterKeyword)

} // namespace hipshift
