// Repeats the `__host__` and `__device__` of a declaration on its definition, as Clang requires.

#include "Analysis/DeviceCode.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

/// The space of the declaration that \p Definition defines.
Space declaredSpace(const Ast &Tree, const FunctionDecl &Definition) {
  if (!Definition.isInvalidDecl())
    return Tree.spaceOf(Definition);
  // An unknown type hides which overload it is, so all of them must agree.
  std::set<Space> Spaces;
  for (const NamedDecl *Overload : Definition.getDeclContext()->lookup(Definition.getDeclName()))
    if (const FunctionDecl *Function = Overload->getAsFunction();
        Function && Function != &Definition)
      Spaces.insert(Tree.spaceOf(*Function));
  return Spaces.size() == 1 ? *Spaces.begin() : Space::Unknown;
}

class ExecutionSpace : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::vector<Place> Names;
    for (const Function &F : functionsIn(Ctx.source()))
      if (!F.Body->inDirective() && Ctx.isCuda(*F.Body) && mayInheritSpace(Ctx, F))
        Names.push_back(Ctx.place(*F.Name));
    return Names;
  }

  void match(const Context &Ctx, const Ast &Tree) override {
    const auto Definition =
        functionDecl(isDefinition(), unless(isImplicit()), unless(isTemplateInstantiation()));
    Tree.forEach<FunctionDecl>(Definition, [&](const FunctionDecl &D) {
      const Token &Name = Tree.tokenAt(D.getLocation());
      if (const Function &F = functionContaining(Ctx.source(), Name);
          F && &Name < F.Body && (D.getQualifier() || D.isFunctionTemplateSpecialization()))
        Declared.emplace(&F, declaredSpace(Tree, D));
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const auto &[F, Wanted] : Declared) {
      if (F->Body->inDirective() || !Ctx.isCuda(*F->Body) || !runsOnDevice(Wanted) ||
          !mayInheritSpace(Ctx, *F))
        continue;
      const auto Lacks = [&](StringRef Keyword) {
        return llvm::none_of(upTo(F->First, F->Name),
                             [&](const Token &T) { return Ctx.reach().standsFor(T, Keyword); });
      };
      std::string Keywords;
      for (const auto &[Keyword, IsWanted] : {std::pair("__host__", Wanted == Space::HostAndDevice),
                                              {"__device__", Wanted != Space::Kernel},
                                              {"__global__", Wanted == Space::Kernel}})
        if (IsWanted && Lacks(Keyword))
          Keywords += fmt::format("{} ", Keyword);
      if (!Keywords.empty())
        Out.insertBefore(startOfSpecifiers(*F->Name), Keywords);
    }
  }

private:
  std::map<const Function *, Space> Declared;
};

} // namespace

HIPSHIFT_RULE(ExecutionSpace)

} // namespace hipshift
