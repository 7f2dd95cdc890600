// Spells an include that only Windows would find as every system finds it.

#include "Rule.h"

namespace hipshift {
namespace {

class IncludeSpelling : public Rule {
public:
  Stage stage() const override { return Stage::Names; }

  void run(Context &File) override {
    for (const Include &I : File.source().includes()) {
      const StringRef Path = File.unit().Files.front().spellingOf(I);
      if (Path != I.spelling() && File.isOpen(*I.Name) && !File.isHipFile())
        File.replace(*I.Name,
                     fmt::format("{}{}{}", I.Name->Text.front(), Path, I.Name->Text.back()));
    }
  }
};

} // namespace

HIPSHIFT_RULE(IncludeSpelling)

} // namespace hipshift
