// Takes the project's own fallback where the branch for NVIDIA's GPUs cannot be ported.

#include "Guards.h"
#include "Rule.h"

#include "llvm/ADT/SetOperations.h"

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
bool mayNeedHost(const Context &File, const Branch &B) {
  return !testsLevel(File.source(), B) &&
         File.main().States[&B - File.source().branches().data()].TakenOnDevice == Truth::False &&
         llvm::any_of(bodyOf(B), [](const Token &T) {
           return T.isIdentifier() && T.next().is("(") &&
                  !T.isAny({"if", "for", "while", "switch", "return", "sizeof", "int", "unsigned"});
         });
}

class PortableBranch : public Rule {
public:
  Stage stage() const override { return Stage::Structure; }

  void run(Context &File) override {
    const ArrayRef<Branch> Branches = File.source().branches();
    if (Branches.size() < 3 || File.isHipFile())
      return;
    Ptx = findPtx(File);
    // Inner ladders first, as their fallbacks may clear an outer branch.
    for (uint32_t I = Branches.size() - 1; I; --I)
      if (Branches[I].First == I && Branches[I].Next && !File.main().States[I].IsHandPorted &&
          File.isOpen(Branches[I].Open->Tokens.front()))
        choose(File, I);
  }

private:
  void choose(Context &File, uint32_t First) {
    const ArrayRef<Branch> Branches = File.source().branches();
    std::vector<const Branch *> Blocked, Others;
    std::string Obstacle;
    for (uint32_t I = First; I; I = Branches[I].Next) {
      const std::string Found = obstacleIn(File, Branches[I], Ptx);
      (Found.empty() ? Others : Blocked).push_back(&Branches[I]);
      if (Obstacle.empty() && File.main().States[I].TakenOnDevice != Truth::False &&
          !File.main().States[I].IsRuledOut)
        Obstacle = Found;
      if (!Branches[I].Close ||
          (Branches[I].Open->isCondition() && Branches[I].Open->operands().empty()))
        return;
    }
    if (Obstacle.empty() || Others.empty() ||
        std::max(Blocked.back(), Others.back())->Open->Name != "else" ||
        !llvm::all_of(Others,
                      [&](const Branch *B) { return canStandIn(File, *B, *Blocked.front()); }))
      return;

    File.report(Severity::Warning, Branches[First].Open->Tokens[1],
                fmt::format("'{}' cannot be ported, so AMD GPUs take the other branch here; check "
                            "that it does the same work",
                            Obstacle));
    for (const Branch *B : Blocked) {
      File.keep(bodyOf(*B).front(), bodyOf(*B).back());
      decideForHip(File, *(B->Open->isCondition() ? B : Others.back())->Open,
                   !B->Open->isCondition());
    }
  }

  static bool canStandIn(const Context &File, const Branch &Fallback, const Branch &Blocked) {
    return !isStub(Fallback) && !mayNeedHost(File, Fallback) &&
           !llvm::set_intersection(wordsIn(Fallback), wordsIn(Blocked)).empty() &&
           llvm::set_is_subset(definedIn(File.source(), Blocked),
                               definedIn(File.source(), Fallback));
  }

  std::vector<PtxStatement> Ptx;
};

} // namespace

HIPSHIFT_RULE(PortableBranch)

} // namespace hipshift
