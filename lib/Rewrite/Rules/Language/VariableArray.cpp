// An array of variable length takes no initialiser in Clang, as it does in GCC.

#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Functions.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

/// The name in `name[...][...] = {`, where \p Brace is the last of that; or none.
const Token &arrayBefore(const Token &Brace) {
  const Token *T = &Brace.previous().previous();
  if (!Brace.previous().is("=") || !T->is("]"))
    return Token::none();
  while (T->is("]"))
    T = &T->match().previous();
  return T->isIdentifier() ? *T : Token::none();
}

bool isZero(const Token &Brace) {
  const Token &Value = Brace.next();
  return Value.is("}") || (Value.next().is("}") && Value.Kind == TokenKind::Number &&
                           Value.Text.ltrim("0.f").empty());
}

/// The prelude may lack what makes a size constant, so only a size that surely varies counts.
bool hasVaryingSize(const Ast &Tree, QualType Array) {
  for (const ArrayType *Type = Array->getAsArrayTypeUnsafe(); Type;
       Type = Type->getElementType()->getAsArrayTypeUnsafe()) {
    const auto *Varying = dyn_cast<VariableArrayType>(Type);
    const auto *Dependent = dyn_cast<DependentSizedArrayType>(Type);
    if (const Expr *Size = Varying     ? Varying->getSizeExpr()
                           : Dependent ? Dependent->getSizeExpr()
                                       : nullptr;
        Size && Tree.isConstant(*Size) == Truth::False)
      return true;
  }
  return false;
}

class VariableArray : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::vector<Place> Names;
    for (const Token &Brace : each(Ctx.source().braces()))
      if (const Token &Name = arrayBefore(Brace);
          Name && Ctx.options().Lang == Language::Cuda && Ctx.isCuda(Name) &&
          functionAround(Ctx.source(), Name) &&
          llvm::any_of(upTo(&Name + 1, &Brace),
                       [&](const Token &T) { return mayBeVariable(Ctx, T); }))
        Names.push_back(Ctx.place(Name));
    return Names;
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    Tree.forEach<VarDecl>(
        varDecl(hasLocalStorage(), hasType(hasUnqualifiedDesugaredType(arrayType()))),
        [&](const VarDecl &Array) {
          const Token &Name = Tree.tokenAt(Array.getLocation());
          const QualType Element = Tree.context().getBaseElementType(Array.getType());
          // A template's pattern leaves the element to its instantiations.
          if (Name && hasVaryingSize(Tree, Array.getType()))
            Arrays.try_emplace(&Name, true).first->second &=
                Element->isDependentType() || Element->isPointerType() ||
                (!Tree.hasErrorIn(upTo(&startOfStatement(Name), &Name)) &&
                 Element.isTrivialType(Tree.context()));
        });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (Arrays.empty() || Ctx.options().Lang != Language::Cuda)
      return;
    for (const Token &Brace : each(Ctx.source().braces())) {
      const Token &Name = arrayBefore(Brace);
      if (!Name || !Arrays.contains(&Name) || !Ctx.isCuda(Brace))
        continue;
      if (Arrays[&Name] && isZero(Brace) && Brace.skip().is(";") && Brace.parent().is("{"))
        Out.replace({Brace.previous().previous().End, Brace.match().End},
                    fmt::format("; __builtin_memset({0}, 0, sizeof {0})", Name.Text));
      else
        Out.report(Severity::Error, Name,
                   "Clang does not allow an initialiser on a variable-length array; assign the "
                   "elements after the declaration");
    }
  }

private:
  static bool mayBeVariable(const Context &Ctx, const Token &T, unsigned Depth = 0) {
    const ArrayRef<ReachedMacro> Macros = Ctx.reach().macros(T.Text);
    return T.isIdentifier() &&
           (Macros.empty() || Depth > 4 || llvm::any_of(Macros, [&](const ReachedMacro &M) {
              return llvm::any_of(M.Definition->Body, [&](const Token &Inner) {
                return mayBeVariable(Ctx, Inner, Depth + 1);
              });
            }));
  }

  /// By name, those whose length varies, and whether zero bytes make a zero element.
  llvm::DenseMap<const Token *, bool> Arrays;
};

} // namespace

HIPSHIFT_RULE(VariableArray)

} // namespace hipshift
