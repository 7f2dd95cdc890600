// Reports the comparisons of halves and bfloat16s that HIP gets wrong.

#include "Declarations.h"
#include "Functions.h"
#include "Rule.h"
#include "TypeNames.h"

namespace hipshift {
namespace {

class HalfComparison : public Rule {
public:
  void run(Context &File) override {
    if (File.isHipFile() ||
        (!File.reach().includes("cuda_fp16.h") && !File.reach().includes("cuda_bf16.h")))
      return;
    const WordSet Halves = namesOfTypes(File, {"half2", "__half2", "nv_half2"}),
                  Bfloats = namesOfTypes(File, {"__nv_bfloat162", "nv_bfloat162"}),
                  Singles = namesOfTypes(File, {"half", "__half", "nv_half"});
    bool HasWarned = false;
    for (const Token &T : Halves.empty() && Bfloats.empty() && Singles.empty()
                              ? ArrayRef<Token>()
                              : File.source().tokens()) {
      if (!T.isAny({"<", ">", "<=", ">=", "!="}) || !File.isCuda(T) ||
          (T.is("<") && closingAngle(T).next().isAny({"(", "::"})))
        continue;
      const Token &Name = variableEndingAt(T.previous());
      const Token &Type = declaredType(File, Name);
      const bool IsPointer =
          Type.next().is("*") && &Name == &T.previous() && !Name.previous().is("*");
      if (!IsPointer && Singles.has(Type.Text) && T.isAny({"<=", ">="}) &&
          !std::exchange(HasWarned, true))
        File.report(
            Severity::Warning, T,
            fmt::format("HIP's '{}' on a '{}' is true for NaN, and CUDA's is false; call __h{}e",
                        T.Text, Type.Text, T.is("<=") ? 'l' : 'g'));
      if (!IsPointer && (Bfloats.has(Type.Text) || (Halves.has(Type.Text) && T.Text.size() == 2)))
        File.report(Severity::Error, T,
                    fmt::format("HIP's '{}' on a '{}' does not ask it of both lanes, as CUDA's "
                                "does; call __hb{}2 before the port",
                                T.Text, Type.Text,
                                T.is("!=") ? "neu"
                                           : fmt::format("{}{}", T.Text[0] == '<' ? 'l' : 'g',
                                                         T.Text.size() == 2 ? 'e' : 't')));
    }
  }
};

} // namespace

HIPSHIFT_RULE(HalfComparison)

} // namespace hipshift
