// Reports a device function that has a result and never returns one.

#include "Analysis/DeviceCode.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

constexpr StringRef Message =
    "this function has a return type but returns no value, so Clang drops the code that calls it; "
    "make it void, or compile with -fno-strict-return";

/// Whether the word before the name may be a type other than `void`. A constructor has none.
bool mayHaveResult(const Context &Ctx, const Function &F) {
  const Token &Before = F.Name->previous();
  if (!F.Name->isIdentifier() || F.Name == F.First || Before.is("~"))
    return false;
  if (Before.isAny({"*", "&"}))
    return true;
  const bool IsConstructor = Before.is("::")
                                 ? beforeTemplateArguments(Before.previous()).is(F.Name->Text)
                                 : keywordOfBrace(F.First->parent()).next().is(F.Name->Text);
  return !IsConstructor && llvm::none_of(upTo(F.First, F.Name), [&](const Token &T) {
    return T.is("auto") || Ctx.reach().standsFor(T, "void") ||
           Ctx.reach().standsFor(T, "__global__");
  });
}

/// Whether the words before the name show a result without any look-up.
bool spellsResult(const Token &Name) {
  const Token &Type = Name.previous();
  return Type.isAny({"*", "&", "bool", "char", "short", "int", "unsigned", "long", "float",
                     "double", "size_t", "int32_t", "uint32_t", "int64_t", "uint64_t"});
}

class MissingReturn : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override {
    // A branch that the parse leaves out may return.
    const auto MayLeave = [&](const Token &T) {
      return Ctx.reach().standsFor(T, "return") || T.isAny({"__trap", "include", "throw"});
    };
    for (const Function &F : deviceFunctions(Ctx))
      if (!F.Body->inDirective() && mayHaveResult(Ctx, F) && llvm::none_of(F.tokens(), MayLeave))
        Suspects.push_back(F.Name);
    TokenList Doubtful = Suspects;
    llvm::erase_if(Doubtful, [](const Token *Name) { return spellsResult(*Name); });
    return Ctx.places(Doubtful);
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    using namespace clang::ast_matchers;
    Tree.forEach<clang::FunctionDecl>(functionDecl(isDefinition(), unless(returns(voidType()))),
                                      [&](const clang::FunctionDecl &F) {
                                        if (!F.isInvalidDecl() && isKnown(F.getReturnType()))
                                          WithResult.insert(&Tree.tokenAt(F.getLocation()));
                                      });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token *Name : Suspects) {
      if (!Ctx.isEditable(*Name) || (!spellsResult(*Name) && !WithResult.contains(Name)))
        continue;
      if (!Ctx.isHipFile())
        Out.report(Severity::Warning, *Name, Message.str());
      // A build file is also ported on its own, when its sources are not parsed, and after them.
      if (spellsResult(*Name))
        Out.require(Requirement::Kind::Flag, "-fno-strict-return", Message);
    }
  }

private:
  TokenList Suspects; ///< the names of the device functions that have no `return`
  llvm::DenseSet<const Token *> WithResult;
};

} // namespace

HIPSHIFT_RULE(MissingReturn)

} // namespace hipshift
