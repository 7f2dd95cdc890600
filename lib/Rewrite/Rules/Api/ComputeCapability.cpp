// Decisions on the compute capability, which on AMD is the generation of the gfx name.

#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Functions.h"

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

bool asksForCapability(const Token &T) {
  return T.isAny({"cudaDevAttrComputeCapabilityMajor",
                  "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR", "cuDeviceComputeCapability"});
}

/// The variable in `query(&variable, ...)`, or none.
const Token &resultOf(const Token &Query) {
  const Token &Open = Query.next().is("(") ? Query.next() : Query.parent();
  const Token &Result = Open.next().next();
  return Open.next().is("&") && Result.isIdentifier() && Result.next().is(",") ? Result
                                                                               : Token::none();
}

/// The names that are spelt like \p Result, and that are read later in its function.
ArrayRef<const Token *> laterUses(const SourceFile &File, const Token &Result) {
  const Function &Around = functionAround(File, Result);
  const ArrayRef<const Token *> Uses = File.uses(Result.Text);
  return Around ? ArrayRef(llvm::upper_bound(Uses, &Result),
                           llvm::upper_bound(Uses, &Around.Body->match()))
                : ArrayRef<const Token *>();
}

bool isMajor(const Context &Ctx, const Token &T) {
  return isMemberAccess(T) && Ctx.isEditable(T) && !isOnlyPrinted(T);
}

bool mayDeclareMember(Place Name) {
  const Token &T = *Name.At;
  return !isMemberAccess(T) && (T.inDirective() || !functionAround(*Name.File->Source, T) ||
                                (T.parent().is("{") && keywordOfBrace(T.parent())));
}

class ComputeCapability : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::vector<Place> Names;
    NamesProperties = !Ctx.source().uses("major").empty() && Ctx.reach().anyUse({"cudaDeviceProp"});
    // Without a member of that name in the project, a parse could excuse none of them.
    const bool MayBeOwn = NamesProperties && Ctx.reach().anyUse({"major"}, mayDeclareMember);
    for (const Token &T : each(Ctx.source().uses("major")))
      if (MayBeOwn && isMajor(Ctx, T))
        Names.push_back(Ctx.place(T));
    for (const Token *Query : Ctx.cudaNames()) {
      const Token &Result = asksForCapability(*Query) ? resultOf(*Query) : Token::none();
      const ArrayRef<const Token *> Uses = laterUses(Ctx.source(), Result);
      if (llvm::any_of(each(Uses), [&](const Token &T) {
            return declarationAt(Ctx.source(), T).has_value();
          })) {
        Names.push_back(Ctx.place(Result));
        for (const Token &T : each(Uses))
          Names.push_back(Ctx.place(T));
      }
    }
    return Names;
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    Tree.forEachMember([&](const Token &Name, clang::QualType Class, const clang::Expr &) {
      if (Name.is("major"))
        IsOfDevice[&Name] |= Tree.toolkitClass(Class) == "cudaDeviceProp";
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token *T : Ctx.cudaNames())
      if (asksForCapability(*T) && isResultUsed(Ctx, resultOf(*T)))
        report(Out, *T);
    // Where the object's type is unknown, it may be the device's properties.
    for (const Token &T : each(Ctx.source().uses("major")))
      if (NamesProperties && isMajor(Ctx, T) && (IsOfDevice.lookup(&T) || !IsOfDevice.contains(&T)))
        report(Out, T);
  }

private:
  /// Whether the variable that takes the answer goes anywhere but into a message.
  static bool isResultUsed(const Context &Ctx, const Token &Result) {
    const Token *Variable = Ctx.meaningOf(Result).Declaration;
    bool IsPrinted = false;
    for (const Token &T : each(laterUses(Ctx.source(), Result))) {
      const Token *Named = Ctx.meaningOf(T).Declaration;
      if (T.previous().is("&") || isMemberAccess(T) || (Variable && Named && Named != Variable))
        continue;
      if (!isOnlyPrinted(T))
        return true;
      IsPrinted = true;
    }
    return !IsPrinted;
  }

  void report(ChangeBuilder &Out, const Token &T) {
    const Token *Statement = &startOfStatement(T);
    if (std::exchange(LastStatement, Statement) != Statement)
      Out.report(Severity::Warning, T,
                 "on AMD GPUs the compute capability is the gfx generation, 9 to 12, so tests for "
                 "NVIDIA's features pass and tables by capability miss");
  }

  llvm::DenseMap<const Token *, bool> IsOfDevice; ///< for each `.major` whose class is known
  const Token *LastStatement = nullptr;
  bool NamesProperties = false;
};

} // namespace

HIPSHIFT_RULE(ComputeCapability)

} // namespace hipshift
