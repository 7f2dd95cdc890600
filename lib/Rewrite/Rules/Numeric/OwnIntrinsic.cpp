// Keeps the project's own device functions and constants, where HIP has the same names.

#include "Analysis/Collision.h"
#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

/// Whether HIP has a function like the project's \p Name, which CUDA lacks.
bool collides(StringRef Name, bool IsTemplate) {
  if (Name == "min" || Name == "max")
    return IsTemplate;
  if (llvm::is_contained({"__lane_id", "__lanemask_lt", "__lanemask_gt", "__lanemask_eq",
                          "__ballot64", "__smid", "__clock", "__clock64", "wall_clock64", "__fns32",
                          "__fns64", "unsafeAtomicAdd", "safeAtomicAdd", "atomicAddNoRet"},
                         Name))
    return true;
  StringRef Operation = Name;
  Operation.consume_back("_system");
  return !IsTemplate && Operation.consume_front("atomic") &&
         llvm::is_contained({"Add", "Sub", "Min", "Max", "Exch", "CAS", "And", "Or", "Xor"},
                            Operation);
}

class OwnIntrinsic : public Rule {
public:
  Stage stage() const override { return Stage::Phrases; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    llvm::DenseSet<StringRef> Freed;
    const auto MayCollide = [](StringRef Word) {
      return collides(Word, false) || collides(Word, true) || Word.starts_with("MASK");
    };
    for (const Token &T : each(Ctx.source().usesIf(MayCollide))) {
      if (T.inDirective())
        continue;
      if (T.next().is("(") && (!T.parent() || opensLinkageBlock(T.parent())) &&
          !T.Text.starts_with("MASK"))
        prefer(Ctx, Out, T);
      // HIP's runtime header leaves these macros defined.
      else if (T.isAny({"MASK1", "MASK2"}) && Ctx.isCuda(T) && Ctx.reach().macros(T.Text).empty() &&
               T.next().isAny({"=", "["}) && !isUndefined(Ctx, T) && Freed.insert(T.Text).second)
        Out.insertLinesBefore(startOfDeclaration(T), fmt::format("#undef {}\n", T.Text));
    }
  }

private:
  static void prefer(const Context &Ctx, ChangeBuilder &Out, const Token &Name) {
    const ArrayRef<Token> Head = upTo(&startOfDeclaration(Name), &Name);
    const auto Says = [&](StringRef Word) {
      return llvm::any_of(Head, [&](const Token &T) { return Ctx.reach().standsFor(T, Word); });
    };
    if (!Ctx.isCuda(Name) || Ctx.main().state(Name).Taken == Truth::False ||
        Name.previous().is("::") || !Says("__device__") || Says("HIPSHIFT_PREFER") || Says("=") ||
        !collides(Name.Text, Says("template")))
      return;
    preferOverHip(Out, Name);
  }

  static bool isUndefined(const Context &Ctx, const Token &Name) {
    return llvm::any_of(Ctx.source().directives(), [&](const Directive &Line) {
      return Line.Name == "undef" && Line.Tokens.back().is(Name.Text);
    });
  }
};

} // namespace

HIPSHIFT_RULE(OwnIntrinsic)

} // namespace hipshift
