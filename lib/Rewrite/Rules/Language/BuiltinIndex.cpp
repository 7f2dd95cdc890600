// Lets threadIdx and its kin be used whole. In HIP they are not of the type uint3.

#include "Analysis/DeviceCode.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

/// The uses that may be of the whole value, where HIP's does not convert by itself.
TokenList wholeUses(const Context &Ctx) {
  TokenList Uses = Ctx.source().usesOfAny({"threadIdx", "blockIdx", "blockDim", "gridDim"});
  llvm::erase_if(Uses, [&](const Token *T) {
    const bool StartsDim3 = T->previous().is("=") && T->previous().previous().previous().is("dim3");
    return !T->next().isAny({";", ",", ")", "}"}) ||
           !T->previous().isAny({"=", "(", ",", "return", "{"}) || !Ctx.isCuda(*T) || StartsDim3 ||
           calleeAround(*T).isAny({"Index", "dim3", "decltype", "sizeof"}) ||
           !mayRunOnDevice(Ctx, *T);
  });
  return Uses;
}

class BuiltinIndex : public Rule {
public:
  Stage stage() const override { return Stage::Phrases; }

  std::vector<Place> triggers(const Context &Ctx) override { return Ctx.places(wholeUses(Ctx)); }

  /// A macro may add `.x` to its argument.
  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    const auto Builtin = declRefExpr(
        to(varDecl(hasAnyName("::threadIdx", "::blockIdx", "::blockDim", "::gridDim"))));
    Tree.forEachMatch(
        memberExpr(member(fieldDecl()),
                   hasObjectExpression(ignoringParenImpCasts(Builtin.bind("builtin")))),
        [&](const BoundNodes &Nodes) {
          Indexed.insert(&Tree.tokenAt(Nodes.getNodeAs<Expr>("builtin")->getExprLoc()));
        });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token &T : each(wholeUses(Ctx))) {
      const Meaning::Origin Origin = Ctx.meaningOf(T).DeclaredBy;
      if (Origin == Meaning::Origin::Project || Indexed.contains(&T) ||
          !runsOnDevice(likelySpace(Ctx, T)))
        continue;
      if (Origin == Meaning::Origin::Toolkit) {
        Out.includes().needSupport("language.h", T);
        Out.replace(T, fmt::format("hipshift::Index({})", T.Text));
      } else if (Ctx.main().state(T).Taken != Truth::False) {
        Out.report(Severity::Warning, T,
                   fmt::format("in HIP '{0}' is not a uint3; if one is needed here, write "
                               "make_uint3({0}.x, {0}.y, {0}.z)",
                               T.Text));
      }
    }
  }

private:
  llvm::DenseSet<const Token *> Indexed;
};

} // namespace

HIPSHIFT_RULE(BuiltinIndex)

} // namespace hipshift
