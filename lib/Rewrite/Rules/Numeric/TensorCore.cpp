// Gives code that uses nvcuda::wmma the support header that has it.

#include "Rule.h"

namespace hipshift {
namespace {

/// Why the use of `wmma` cannot be ported. Empty if it can.
StringRef obstacleAt(const Context &Ctx, const Token &Namespace) {
  if (Ctx.options().HasNativeWarps)
    return "a fragment is spread over 32 lanes, so port this file without --warp native";
  const Token &Member = Namespace.next().next();
  if (Namespace.next().is("::") && Member.isAny({"experimental", "bmma_sync"}))
    return "matrices of 4-bit and 1-bit elements are not ported, so widen them to 8 bits";
  return "";
}

class TensorCore : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    std::vector<const Token *> Uses;
    for (const Token &T : each(Ctx.source().usesOfAny({"nvcuda", "wmma"})))
      if (Ctx.isEditable(T) && (T.next().is("::") || T.previous().isAny({"namespace", "::"})))
        Uses.push_back(&T);
    if (Uses.empty() || !isCudas(Ctx))
      return;
    const Token *FirstProduct = nullptr;
    for (const Token *Use : Uses) {
      if (const StringRef Obstacle = obstacleAt(Ctx, *Use); !Obstacle.empty() && Use->is("wmma"))
        Out.report(Severity::Error, *Use, Obstacle.str());
      else if (Use->is("nvcuda") && Use->next().next().is("experimental"))
        Out.report(Severity::Error, *Use,
                   "nvcuda::experimental has no HIP counterpart; use cuda::pipeline and "
                   "cuda::barrier, which are ported");
      Out.includes().needSupport("wmma.h", *Use);
    }
    for (const Token &T : each(Ctx.source().uses("mma_sync")))
      if (!FirstProduct && Ctx.isEditable(T))
        FirstProduct = &T;
    if (FirstProduct)
      Out.report(
          Severity::Warning, *FirstProduct,
          "mma_sync keeps NVIDIA's layout of fragments through shuffles, so it is much slower than "
          "a matrix core alone, and a sum of floats can differ in its last bits; if no code relies "
          "on which lane holds which element, define HIPSHIFT_OPAQUE_FRAGMENTS for full speed on "
          "RDNA 3 and 4");
  }

private:
  /// A project for both vendors often makes `wmma` an alias of rocWMMA's namespace.
  static bool isCudas(const Context &Ctx) {
    const auto Includes = [&](auto Matches) {
      return Ctx.reach().anyInclude(
          [&](const ReachedFile &, const Include &Each) { return Matches(Each.path()); });
    };
    if (Includes([](StringRef Path) { return Path.starts_with("rocwmma/"); }))
      return false;
    const auto IsDeclaration = [](const Token &T) {
      return T.previous().is("namespace") && T.next().isAny({"{", "="});
    };
    return !Ctx.source().uses("nvcuda").empty() ||
           Includes([](StringRef Path) { return Path == "mma.h"; }) ||
           (!Ctx.isHipFile() && !Ctx.source().uses("matrix_a").empty() &&
            llvm::none_of(each(Ctx.source().uses("wmma")), IsDeclaration));
  }
};

} // namespace

HIPSHIFT_RULE(TensorCore)

} // namespace hipshift
