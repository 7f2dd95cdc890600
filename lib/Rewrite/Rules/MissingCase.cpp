// A case label for a value that HIP does not have.

#include "CaseLabels.h"
#include "Rule.h"

namespace hipshift {
namespace {

class MissingCase : public Rule {
public:
  Stage stage() const override { return Stage::Structure; }

  void run(Context &File) override {
    for (const Token *Name : File.cudaNames()) {
      if (Name->Row->isPortable() || Name->inDirective())
        continue;
      const std::optional<Label> L = labelAt(File.reach(), *Name);
      if (!L || L->First->Branch != L->Last->Branch)
        continue;
      File.keep(*Name);
      if (File.main().state(*Name).Taken != Truth::False)
        add(File, *L);
    }
    for (const Run &R : Runs) {
      File.excuse(*R.First, *R.Last);
      File.insertLinesBefore(*R.First, "#if 0 /* HIP has no such value */\n");
      File.insertLinesAfter(*R.Last, "#endif\n");
    }
  }

private:
  /// Labels that follow each other share one #if.
  struct Run {
    const Token *First, *Last;
    bool IsFallenInto;
  };

  void add(const Context &File, const Label &L) {
    if (Runs.empty() || Runs.back().Last + 1 != L.First)
      Runs.push_back({L.First, L.Last, isFallenInto(*L.First)});
    // Statements that only these labels reach go with them.
    Run &Current = Runs.back();
    Current.Last = Current.IsFallenInto ? L.Last : &endOfArm(File.reach(), L);
  }

  std::vector<Run> Runs;
};

} // namespace

HIPSHIFT_RULE(MissingCase)

} // namespace hipshift
