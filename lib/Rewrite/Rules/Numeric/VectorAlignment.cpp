// Reports where it matters that HIP aligns double4 and its kin to 32 bytes, and CUDA to 16.

#include "Rule.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

class VectorAlignment : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token &T :
         each(Ctx.source().usesOfAny({"double4", "long4", "ulong4", "longlong4", "ulonglong4"}))) {
      if (!Ctx.isCuda(T))
        continue;
      const bool IsCast =
          T.next().is("*") && T.next().next().isAny({")", ">"}) && !calleeAround(T).is("sizeof");
      const bool IsMember = T.parent().is("{") && isTagKeyword(keywordOfBrace(T.parent())) &&
                            T.next().isIdentifier() && T.next().next().isAny({";", ",", "["});
      if (IsCast || IsMember)
        return Out.report(Severity::Warning, T,
                          fmt::format("HIP aligns '{}' to 32 bytes and CUDA to 16, so {}", T.Text,
                                      IsCast ? "the address must be a multiple of 32; check the "
                                               "alignment of the pointer that is cast"
                                             : "the layout of this type may change; check any file "
                                               "format or packed buffer that depends on it"));
    }
  }
};

} // namespace

HIPSHIFT_RULE(VectorAlignment)

} // namespace hipshift
