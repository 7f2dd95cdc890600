// cuBLASLt's descriptors in the caller's own memory, which hipBLASLt can only allocate itself.

#include "Rule.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

class DescriptorObject : public Rule {
public:
  Stage stage() const override { return Stage::Calls; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token *T : Ctx.cudaNames()) {
      const Mapping &Row = *T->Row;
      if (!Row.adapter() || Row.adapter()->Header != "blaslt.h")
        continue;
      // A pointer to one, or a template's argument, is the handle that hipBLASLt gives out.
      if (Row.isType() && T->next().isIdentifier() && !T->next().is("const"))
        Out.replace(*T, Out.useAdapter(Row, *T));
      if (T->Text.ends_with("Init") && T->next().is("(") && !T->next().next().is("&"))
        Out.report(Severity::Error, *T,
                   "hipBLASLt allocates its descriptors itself, so this call cannot be ported with "
                   "a pointer variable; pass the address of the object, as in '&descriptor', or "
                   "call the Create function");
    }
  }
};

} // namespace

HIPSHIFT_RULE(DescriptorObject)

} // namespace hipshift
