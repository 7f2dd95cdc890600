// Repeats the `__host__` and `__device__` of a declaration on its definition, as Clang requires.

#include "Declarations.h"
#include "Functions.h"
#include "Rule.h"

namespace hipshift {
namespace {

enum Space : uint8_t { Host = 1, Device = 2, Kernel = 4 };

class ExecutionSpace : public Rule {
public:
  void run(Context &File) override {
    for (const Token &T : each(File.source().braces())) {
      if (!T.previous().isAny({")", "const", "noexcept", "}"}) || T.inDirective() ||
          (T.parent() && !keywordOfBrace(T.parent()).is("namespace")) || !File.isCuda(T) ||
          !T.match())
        continue;
      if (const Function F = functionAt(File, T); *F.Body)
        fit(File, F);
    }
  }

private:
  static unsigned spacesOf(const Context &File, const Token &Name) {
    unsigned Spaces = 0;
    for (const Token *T = &startOfDeclaration(Name); *T && T < &Name; T = &T->skip())
      Spaces |= (standsFor(File, *T, "__host__") ? Host : 0) |
                (standsFor(File, *T, "__device__") ? Device : 0) |
                (standsFor(File, *T, "__global__") ? Kernel : 0);
    return Spaces;
  }

  /// The name before `<...>`, where \p T is the `>`; or \p T itself.
  static const Token &beforeArguments(const Token &T) {
    const Token *At = &T;
    for (int Depth = 0; *At && (Depth > 0 || At->isAny({">", ">>"})); At = &At->previous())
      Depth += At->isAny({">", ">>"}) ? static_cast<int>(At->Text.size()) : -At->is("<");
    return *At;
  }

  static void fit(Context &File, const Function &F) {
    const Token &Name = beforeArguments(*F.Name);
    const Token &Start = Name.previous().is("~") ? Name.previous() : Name;
    const Token &Class = beforeArguments(qualifierOf(Start));
    const bool IsSpecialised = F.First->is("template") && F.First->next().next().is(">");
    if (!Name.isIdentifier() || (!Class && !IsSpecialised))
      return;

    // Tokens cannot tell overloads apart, so all of them must agree.
    const unsigned Given = spacesOf(File, Name);
    std::optional<unsigned> Declared;
    const bool Disagree = anyUse(File, {Name.Text}, [&](const Token &T) {
      if (!isDeclarationFor(T, Name, Class))
        return false;
      const unsigned Spaces = spacesOf(File, T);
      return std::exchange(Declared, Spaces).value_or(Spaces) != Spaces;
    });
    const unsigned Wanted = Declared.value_or(0), Lacking = Wanted & ~Given;
    if (Disagree || Wanted < Device || !Lacking)
      return;
    File.insertBefore(startOfSpecifiers(Name),
                      fmt::format("{}{}{}", Lacking & Host ? "__host__ " : "",
                                  Lacking & Device ? "__device__ " : "",
                                  Lacking & Kernel ? "__global__ " : ""));
  }

  static bool isDeclarationFor(const Token &T, const Token &Name, const Token &Class) {
    if (T.is("operator") ? !T.next().is(Name.next().Text)
                         : !T.next().is("(") || T.previous().is("~") != Name.previous().is("~"))
      return false;
    if (Class)
      return T.parent().is("{") && keywordOfBrace(T.parent()).next().is(Class.Text);
    const Token &First = startOfDeclaration(T);
    return First.is("template") && !First.next().next().is(">") && !T.parent().is("(");
  }
};

} // namespace

HIPSHIFT_RULE(ExecutionSpace)

} // namespace hipshift
