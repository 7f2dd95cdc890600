// Two case labels that have one value in HIP.

#include "Analysis/CaseLabels.h"
#include "Analysis/Collision.h"
#include "Rule.h"

#include "llvm/ADT/MapVector.h"

namespace hipshift {
namespace {

class CaseCollision : public Rule {
public:
  Stage stage() const override { return Stage::Clauses; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    // By the switch's brace, and the value.
    llvm::MapVector<std::pair<const Token *, StringRef>, std::vector<Label>> Switches;
    for (const Token *Name : Ctx.cudaNames())
      if (const std::optional<Label> L = labelAt(Ctx.reach(), *Name);
          L && !Name->Row->HipForm.empty())
        Switches[{&L->First->parent(), Name->Row->HipForm}].push_back(*L);

    for (const auto &[Key, Labels] : Switches) {
      for (size_t I = 1; I < Labels.size(); ++I) {
        std::vector<Place> Duplicates;
        for (const Label &Earlier : ArrayRef(Labels).take_front(std::min(I, MaxDuplicates)))
          if (Earlier.Name->Row != Labels[I].Name->Row &&
              canMeet({&Ctx.main(), Earlier.Name}, {&Ctx.main(), Labels[I].Name}))
            Duplicates.push_back({&Ctx.main(), Earlier.Name});
        if (!Duplicates.empty())
          resolve(Ctx, Out, Labels[I], Duplicates);
      }
    }
  }

private:
  static constexpr size_t MaxDuplicates = 64;

  static void resolve(const Context &Ctx, ChangeBuilder &Out, const Label &L,
                      ArrayRef<Place> Duplicates) {
    const Token &Other = *Duplicates.front().At;
    // `case A: case B:` lead to the same statements, so nothing is lost with B.
    const Token *Sibling = &L.First->previous();
    while (Sibling->is(":") && &Sibling->previous() != &Other &&
           Sibling->previous().previous().is("case"))
      Sibling = &Sibling->previous().previous().previous();
    const bool IsRedundant = !L.IsWholeArm && &Sibling->previous() == &Other && Sibling->is(":");

    // Statements that only this label reaches go with it.
    const Token *Last = isFallenInto(*L.First) ? L.Last : &endOfArm(Ctx.reach(), L);

    const std::string Cause =
        fmt::format("'{}' and '{}' have the same value in HIP", L.Name->Text, Other.Text);
    if (IsRedundant && L.First->inDirective() && Other.Directive == L.First->Directive)
      Out.remove(*L.First, *L.Last);
    else if (!leaveOut(Ctx, Out, *L.First, *Last, Duplicates, IsRedundant,
                       fmt::format("the same value as {}", Other.Row->Hip)))
      Out.report(Severity::Error, *L.Name, Cause + "; remove one of the two labels");
    else if (!IsRedundant)
      Out.report(Severity::Warning, *L.Name,
                 Cause + ", so the first label now handles both; check that its statements are "
                         "right for both cases");
  }
};

} // namespace

HIPSHIFT_RULE(CaseCollision)

} // namespace hipshift
