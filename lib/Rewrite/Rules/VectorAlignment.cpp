// Reports where it matters that HIP aligns double4 and its kin to 32 bytes, and CUDA to 16.

#include "Declarations.h"
#include "Rule.h"

namespace hipshift {
namespace {

class VectorAlignment : public Rule {
public:
  void run(Context &File) override {
    for (const Token &T :
         each(File.source().usesOfAny({"double4", "long4", "ulong4", "longlong4", "ulonglong4"}))) {
      if (!File.isCuda(T))
        continue;
      const bool IsCast =
          T.next().is("*") && T.next().next().isAny({")", ">"}) && !calleeAround(T).is("sizeof");
      const bool IsMember = T.parent().is("{") && isTagKeyword(keywordOfBrace(T.parent())) &&
                            T.next().isIdentifier() && T.next().next().isAny({";", ",", "["});
      if (IsCast || IsMember)
        return File.report(Severity::Warning, T,
                           fmt::format("HIP aligns '{}' to 32 bytes and CUDA to 16, so {}", T.Text,
                                       IsCast ? "the address must be a multiple of 32"
                                              : "the layout of this type may change"));
    }
  }
};

} // namespace

HIPSHIFT_RULE(VectorAlignment)

} // namespace hipshift
