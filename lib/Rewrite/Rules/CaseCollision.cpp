// Two case labels that have one value in HIP.

#include "CaseLabels.h"
#include "Collision.h"
#include "Rule.h"

#include "llvm/ADT/MapVector.h"

namespace hipshift {
namespace {

class CaseCollision : public Rule {
public:
  Stage stage() const override { return Stage::Structure; }

  void run(Context &File) override {
    // By the switch's brace, and the value.
    llvm::MapVector<std::pair<const Token *, StringRef>, std::vector<Label>> Switches;
    for (const Token *Name : File.cudaNames())
      if (const std::optional<Label> L = labelAt(File.reach(), *Name);
          L && !Name->Row->HipForm.empty())
        Switches[{&L->First->parent(), Name->Row->HipForm}].push_back(*L);

    for (const auto &[Key, Labels] : Switches) {
      for (size_t I = 1; I < Labels.size(); ++I) {
        std::vector<Place> Rivals;
        for (const Label &Earlier : ArrayRef(Labels).take_front(std::min(I, MostRivals)))
          if (Earlier.Name->Row != Labels[I].Name->Row &&
              canMeet({&File.main(), Earlier.Name}, {&File.main(), Labels[I].Name}))
            Rivals.push_back({&File.main(), Earlier.Name});
        if (!Rivals.empty())
          resolve(File, Labels[I], Rivals);
      }
    }
  }

private:
  static constexpr size_t MostRivals = 64;

  static void resolve(Context &File, const Label &L, ArrayRef<Place> Rivals) {
    const Token &Other = *Rivals.front().At;
    // `case A: case B:` lead to the same statements, so nothing is lost with B.
    const Token *Sibling = &L.First->previous();
    while (Sibling->is(":") && &Sibling->previous() != &Other &&
           Sibling->previous().previous().is("case"))
      Sibling = &Sibling->previous().previous().previous();
    const bool IsRedundant = !L.IsWholeArm && &Sibling->previous() == &Other && Sibling->is(":");

    // Statements that only this label reaches go with it.
    const Token *Last = isFallenInto(*L.First) ? L.Last : &endOfArm(File.reach(), L);

    const std::string Cause =
        fmt::format("'{}' and '{}' have one value in HIP", L.Name->Text, Other.Text);
    if (IsRedundant && L.First->inDirective() && Other.Directive == L.First->Directive)
      File.remove(*L.First, *L.Last);
    else if (!leaveOut(File, *L.First, *Last, Rivals, IsRedundant,
                       fmt::format("the same value as {}", Other.Row->Hip)))
      File.report(Severity::Error, *L.Name, Cause + "; remove one of the two labels");
    else if (!IsRedundant)
      File.report(Severity::Warning, *L.Name, Cause + ", so the first label now handles both");
  }
};

} // namespace

HIPSHIFT_RULE(CaseCollision)

} // namespace hipshift
