// Takes the project's own fallback where the branch for NVIDIA's GPUs cannot be ported.

#include "Analysis/Guards.h"
#include "Rule.h"

#include "llvm/ADT/SetOperations.h"

#include <set>

namespace hipshift {
namespace {

/// What a branch defines for the code after it. A constant may have another value in each branch,
/// so it counts with its value.
std::set<std::string> definedIn(const SourceFile &File, const Branch &B) {
  std::set<std::string> Names;
  for (const Token &T : bodyOf(B)) {
    const bool IsOutermost = !T.inDirective() && &T.parent() == B.Open->Scope &&
                             !T.parent().previous().isAny({")", "const"});
    if (const Macro *M = T.previous().is("define") ? File.macroOf(T) : nullptr)
      Names.insert(M->IsFunctionLike || M->Body.empty()
                       ? T.Text.str()
                       : fmt::format("{}={}", T.Text, M->Body[0].Text));
    else if (IsOutermost && T.isIdentifier() && T.next().is("(") && T.next().skip().is("{") &&
             !T.isAny({"if", "for", "while", "switch"}))
      Names.insert(T.Text.str());
    else if (T.isAny({"constexpr", "typedef", "using", "enum"}) && &T.parent() == B.Open->Scope)
      for (const Token *Word = &T; *Word && !Word->is(";"); Word = &Word->next())
        Names.insert(Word->Text.str());
  }
  return Names;
}

llvm::DenseSet<StringRef> wordsIn(const Branch &B) {
  llvm::DenseSet<StringRef> Words;
  for (const Token &T : bodyOf(B))
    if (T.isIdentifier() && !T.isAny({"return", "unsigned", "int", "void"}))
      Words.insert(T.Text);
  return Words;
}

/// What `#ifdef __CUDA_ARCH__` leaves to the host may call functions that the device lacks.
bool mayNeedHost(const Context &Ctx, const Branch &B) {
  return !testsLevel(Ctx.source(), B) &&
         Ctx.main().States[&B - Ctx.source().branches().data()].TakenOnDevice == Truth::False &&
         llvm::any_of(bodyOf(B), [](const Token &T) {
           return T.isIdentifier() && T.next().is("(") &&
                  !T.isAny({"if", "for", "while", "switch", "return", "sizeof", "int", "unsigned"});
         });
}

class PortableBranch : public Rule {
public:
  Stage stage() const override { return Stage::Fallbacks; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const ArrayRef<Branch> Branches = Ctx.source().branches();
    if (Branches.size() < 3 || Ctx.isHipFile())
      return;
    const Obstacles Unportable(Ctx);
    // Inner ladders first, as their fallbacks may clear an outer branch.
    for (uint32_t I = Branches.size() - 1; I; --I)
      if (Branches[I].First == I && Branches[I].Next && !Ctx.main().States[I].IsHandPorted &&
          Ctx.isEditable(Branches[I].Open->Tokens.front()))
        choose(Ctx, Out, Unportable, I);
  }

private:
  static void choose(const Context &Ctx, ChangeBuilder &Out, const Obstacles &Unportable,
                     uint32_t First) {
    const ArrayRef<Branch> Branches = Ctx.source().branches();
    std::vector<const Branch *> Blocked, Others;
    StringRef Obstacle;
    for (uint32_t I = First; I; I = Branches[I].Next) {
      const StringRef Found = Unportable.firstIn(Branches[I], Out);
      (Found.empty() ? Others : Blocked).push_back(&Branches[I]);
      if (Obstacle.empty() && Ctx.main().States[I].TakenOnDevice != Truth::False &&
          !Ctx.main().States[I].IsRuledOut)
        Obstacle = Found;
      if (!Branches[I].Close ||
          (Branches[I].Open->isCondition() && Branches[I].Open->operands().empty()))
        return;
    }
    if (Obstacle.empty() || Others.empty() ||
        std::max(Blocked.back(), Others.back())->Open->Name != "else" ||
        !llvm::all_of(Others,
                      [&](const Branch *B) { return canStandIn(Ctx, *B, *Blocked.front()); }))
      return;

    Out.report(Severity::Warning, Branches[First].Open->Tokens[1],
               fmt::format("'{}' cannot be ported, so AMD GPUs take the other branch here; check "
                           "that it does the same work",
                           Obstacle));
    for (const Branch *B : Blocked) {
      Out.keep(bodyOf(*B).front(), bodyOf(*B).back());
      decideForHip(Out, *(B->Open->isCondition() ? B : Others.back())->Open,
                   !B->Open->isCondition());
    }
  }

  static bool canStandIn(const Context &Ctx, const Branch &Fallback, const Branch &Blocked) {
    return !isStub(Fallback) && !mayNeedHost(Ctx, Fallback) &&
           !llvm::set_intersection(wordsIn(Fallback), wordsIn(Blocked)).empty() &&
           llvm::set_is_subset(definedIn(Ctx.source(), Blocked), definedIn(Ctx.source(), Fallback));
  }
};

} // namespace

HIPSHIFT_RULE(PortableBranch)

} // namespace hipshift
