// `struct` and `enum` before a type that is a tag for one vendor and a typedef for the other.

#include "Declarations.h"
#include "Rule.h"
#include "TypeNames.h"

namespace hipshift {
namespace {

class TagKeyword : public Rule {
public:
  void run(Context &File) override {
    // HIP's vector types are aliases.
    for (const Token &T : each(File.source().uses("struct")))
      if (!T.next().Row && isVectorType(T.next()) && File.isCuda(T) &&
          !T.next().next().isAny({"{", ";", ":"}) && File.options().Lang == Language::Cuda)
        File.remove(T, T);
    for (const Token *T : File.cudaNames()) {
      const Mapping &Row = *T->Row;
      if (!Row.isType() || !Row.isPortable() || T->next().isAny({"{", ":", "final"}))
        continue;
      const Token &Keyword = T->previous();
      const StringRef HipKeyword = Row.trait("keyword").value_or("");
      if (!isTagKeyword(Keyword)) {
        if (Row.has("tag-only") && Row.Kind == NameKind::Type && File.mayBeC() &&
            !isDeclared(File, *T))
          File.replace(*T, fmt::format("{} {}", HipKeyword, Row.Hip));
      } else if (T->next().is(";") && !Keyword.previous().is("friend") &&
                 (HipKeyword.empty() || Row.has("macro-alias"))) {
        // Only the header can declare it: a forward declaration would make another type.
        File.remove(Keyword, T->next());
        needRuntime(File, *T);
      } else if (HipKeyword.empty()) {
        File.remove(Keyword, Keyword);
        needRuntime(File, *T);
      } else if (Row.has("macro-alias")) {
        needRuntime(File, *T);
      }
    }
  }

private:
  static bool isDeclared(const Context &File, const Token &T) {
    return T.previous().is("::") || T.next().is("::") || declarationAt(File.source(), T);
  }

  /// With the keyword, the name needed no header at all.
  static void needRuntime(Context &File, const Token &Use) {
    const bool HasIt = File.options().Lang == Language::Cuda ||
                       File.reach().anyInclude([](const ReachedFile &From, const Include &I) {
                         return isHipHeader(From.portedHeader(I));
                       });
    if (!HasIt)
      File.includes().need(RuntimeApiHeader, Use);
  }
};

} // namespace

HIPSHIFT_RULE(TagKeyword)

} // namespace hipshift
