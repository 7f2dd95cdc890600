// Reports a barrier that only some threads of a block reach.

#include "Analysis/Asm/AsmStatement.h"
#include "Analysis/DeviceCode.h"
#include "Analysis/Divergence.h"
#include "Rule.h"

namespace hipshift {
namespace {

/// For each condition that only some threads pass, the first barrier under it.
TokenList divergentBarriers(const Context &Ctx, const Divergence &Threads,
                            ArrayRef<const Token *> Barriers) {
  TokenList Found;
  llvm::DenseSet<const Token *> Conditions;
  for (const Token &T : each(Barriers))
    if (const Token &Condition = Ctx.isCuda(T) ? Threads.conditionOver(T) : Token::none();
        Condition && Conditions.insert(&Condition).second)
      Found.push_back(&T);
  return Found;
}

/// The calls of `__syncthreads` and its kin, and the asm statements with such a barrier.
TokenList barriersIn(const Context &Ctx) {
  TokenList All = Ctx.source().usesIf([](StringRef Word) {
    return Word.starts_with("__syncthreads") || llvm::is_contained(AsmKeywords, Word);
  });
  llvm::erase_if(All, [&](const Token *T) {
    if (!T->isAny(AsmKeywords))
      return !T->next().is("(");
    const std::optional<AsmStatement> Statement = readAsm(Ctx.reach(), Ctx.place(*T));
    const StringRef Text = Statement ? StringRef(Statement->Forms.front().Text) : "";
    // One with a count of threads is meant for a part of the block.
    return llvm::none_of(
        ArrayRef<StringRef>{"bar.sync", "barrier.sync", ".cta.sync"}, [&](StringRef Name) {
          return Text.contains(Name) && !Text.split(Name).second.split(';').first.contains(',');
        });
  });
  return All;
}

/// Calls \p Use for each device function that has such barriers.
void forEachSuspect(const Context &Ctx,
                    llvm::function_ref<void(const Divergence &, ArrayRef<const Token *>)> Use) {
  const TokenList All = barriersIn(Ctx);
  for (const Function &F : All.empty() ? std::vector<Function>() : deviceFunctions(Ctx)) {
    if (F.within(All).empty())
      continue;
    const Divergence Threads(Ctx, F);
    if (const TokenList Found = divergentBarriers(Ctx, Threads, F.within(All)); !Found.empty())
      Use(Threads, Found);
  }
}

class DivergentBarrier : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::vector<Place> Names;
    forEachSuspect(Ctx, [&](const Divergence &Threads, ArrayRef<const Token *>) {
      HasSuspects = true;
      Threads.addTriggers(Names);
    });
    return Names;
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (!HasSuspects)
      return;
    forEachSuspect(Ctx, [&](const Divergence &, ArrayRef<const Token *> Barriers) {
      for (const Token &T : each(Barriers))
        Out.report(
            Severity::Warning, T,
            "only some threads reach this barrier, so the block may hang or go on too early where "
            "two warps share a 64-lane wavefront; move the barrier out of the condition");
    });
  }

private:
  bool HasSuspects = false;
};

} // namespace

HIPSHIFT_RULE(DivergentBarrier)

} // namespace hipshift
