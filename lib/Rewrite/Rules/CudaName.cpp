// Renames what HIP has under another name.

#include "Rule.h"

namespace hipshift {
namespace {

class CudaName : public Rule {
public:
  Stage stage() const override { return Stage::Names; }

  void run(Context &File) override {
    for (const Token *T : File.cudaNames()) {
      const Mapping &Row = *T->Row;
      if (Row.has("cxx-only") && File.options().Lang == Language::C)
        continue;
      if (Row.has("differs"))
        File.report(Severity::Warning, *T,
                    fmt::format("'{}' differs from '{}': {}", Row.Hip, Row.Cuda, Row.Advice));
      if (!Row.Hip.empty())
        File.replace(*T, Row.Hip.str());
      else if (Row.has("drop") && !T->previous().isAny({"ifdef", "ifndef", "defined", "undef"}))
        File.remove(*T, *T);
      else if (Row.adapter() && (Row.has("c-adapter") || File.options().Lang != Language::C))
        File.replace(*T, File.useAdapter(Row, *T));
    }
  }
};

} // namespace

HIPSHIFT_RULE(CudaName)

} // namespace hipshift
