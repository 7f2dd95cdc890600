// Makes the compute capability in a device's properties the one that the port stands for.

#include "Analysis/Corrections.h"
#include "Rule.h"
#include "Sema/Ast.h"

namespace hipshift {
namespace {

bool isOnlyPrinted(const Token &T) {
  const Token &Callee = calleeAround(T);
  if (Callee.Text.contains("print") || Callee.isAny({"format", "to_string"}))
    return T.next().isAny({",", ")"});
  const Token *Start = &T;
  while (Start->previous().isAny({".", "->"}))
    Start = &Start->previous().previous();
  return Start->previous().is("<<") && T.next().isAny({"<<", ";"});
}

/// Each `.major` and `.minor` whose value goes anywhere but into a message.
TokenList reads(const Context &Ctx) {
  TokenList Members = Ctx.source().usesOfAny({"major", "minor"});
  if (Members.empty() ||
      !Ctx.reach().anyUse({"cudaDeviceProp", "getCurrentDeviceProperties", "getDeviceProperties"}))
    return {};
  llvm::erase_if(Members, [&](const Token *T) {
    return !isMemberAccess(*T) || !Ctx.isEditable(*T) || isOnlyPrinted(*T) ||
           T->next().isAny({"=", "(", "+=", "-=", "*=", "++", "--"}) ||
           calleeAround(*T).Text.starts_with("HIPSHIFT_CUDA_M");
  });
  return Members;
}

/// Whether the expression at \p First must stay a variable.
bool isAddressed(const Token &First) {
  const Token &Before = First.previous(), &Earlier = Before.previous();
  if (Before.is("(") && Earlier.is("&"))
    return isAddressed(Before);
  return Before.isAny({"++", "--"}) || calleeAround(First).isAny({"tie", "swap", "ref"}) ||
         (Before.is("&") && Earlier.isAny({"(", ",", "=", "return"}));
}

class ComputeCapability : public Rule {
public:
  Stage stage() const override { return Stage::Conversions; }

  std::vector<Place> triggers(const Context &Ctx) override { return Ctx.places(reads(Ctx)); }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    Tree.forEachMember([&](const Token &Name, clang::QualType Class, const clang::Expr &Whole) {
      if (!Name.isAny({"major", "minor"}))
        return;
      if (Tree.toolkitClass(Class) == "cudaDeviceProp")
        OfDevice[&Name] = Tree.tokensOf(Whole.getSourceRange()).first;
      else
        OfOther.insert(&Name);
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token &T : each(reads(Ctx))) {
      const Token *First = OfDevice.lookup(&T);
      if (First && isAddressed(*First))
        continue;
      if (First && !OfOther.contains(&T) && expectsCudaResults(Ctx, T)) {
        Out.includes().needSupport("cuda_version.h", T);
        Out.wrap(*First, T, fmt::format("HIPSHIFT_CUDA_{}(", T.Text.upper()), ")");
      } else if (T.is("major") && (OfDevice.contains(&T) || !OfOther.contains(&T))) {
        report(Out, T);
      }
    }
  }

private:
  void report(ChangeBuilder &Out, const Token &T) {
    const Token *Statement = &startOfStatement(T);
    if (std::exchange(LastStatement, Statement) != Statement)
      Out.report(
          Severity::Warning, T,
          "on AMD GPUs the compute capability is the gfx generation, 9 to 12, so tests for "
          "NVIDIA's features pass and look-ups by capability fail; if this is a device property, "
          "wrap it in HIPSHIFT_CUDA_MAJOR() or HIPSHIFT_CUDA_MINOR() from hipshift/cuda_version.h");
  }

  /// The members by their classes in any instantiation: the device's, each with the first token of
  /// its object, and any other's.
  llvm::DenseMap<const Token *, const Token *> OfDevice;
  llvm::DenseSet<const Token *> OfOther;
  const Token *LastStatement = nullptr;
};

} // namespace

HIPSHIFT_RULE(ComputeCapability)

} // namespace hipshift
