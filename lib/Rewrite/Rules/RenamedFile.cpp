// Follows --extension into the includes that name a .cu file.

#include "Rule.h"

namespace hipshift {
namespace {

class RenamedFile : public Rule {
public:
  void run(Context &File) override {
    const StringRef Extension = File.options().Extension;
    if (Extension.empty())
      return;
    // In every branch and region: the file is gone for NVIDIA's build too.
    for (const Include &I : File.source().includes()) {
      const int32_t Target = File.main().targetOf(I);
      if (I.path().ends_with_insensitive(".cu") &&
          (Target == Unit::Unresolved || !File.unit().Files[Target].IsExcluded))
        File.replace(*I.Name, fmt::format("{}{}{}{}", I.Name->Text.front(),
                                          File.unit().Files.front().spellingOf(I).drop_back(2),
                                          Extension, I.Name->Text.back()));
    }
    for (const Token &T : File.source().tokens())
      if (T.Kind == TokenKind::Literal && T.Text.ends_with_insensitive(".cu\"") &&
          T.Text.size() > 5 && File.isOpen(T))
        File.report(Severity::Warning, T,
                    fmt::format("if this string names a file of the project, that file now ends in "
                                "'.{}'",
                                Extension));
  }
};

} // namespace

HIPSHIFT_RULE(RenamedFile)

} // namespace hipshift
