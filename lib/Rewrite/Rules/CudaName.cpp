// Renames what HIP has under another name.

#include "Declarations.h"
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
                    fmt::format("'{}' differs from '{}': {}",
                                Row.Hip.empty() ? Row.adapter().value_or(Adapter()).Name : Row.Hip,
                                Row.Cuda, Row.Advice));
      if (!Row.Hip.empty())
        File.replace(*T, Row.Hip.str());
      else if (Row.has("drop") && !T->previous().isAny({"ifdef", "ifndef", "defined", "undef"}))
        File.remove(*T, *T);
      else if (Row.adapter() && Row.Kind == NameKind::Function && staysAsItIs(File, *T))
        File.keep(*T);
      else if (Row.adapter() && (Row.has("c-adapter") || File.options().Lang != Language::C))
        File.replace(T->previous().is("::") && !qualifierOf(*T) ? T->previous() : *T, *T,
                     File.useAdapter(Row, *T));
    }
  }

private:
  static bool staysAsItIs(const Context &File, const Token &T) {
    return (T.Row->has("mends") && File.isHip(T)) || isTestedForDefinition(T) ||
           T.previous().isAny({"define", "undef"}) ||
           // Some device functions have names as plain as `umin`.
           (T.Text.size() <= 6 && !T.Text.starts_with("_") && !T.next().is("("));
  }
};

} // namespace

HIPSHIFT_RULE(CudaName)

} // namespace hipshift
