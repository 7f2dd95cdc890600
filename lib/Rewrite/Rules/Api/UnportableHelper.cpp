// Keeps a header's unportable helper from breaking the files that do not use it.

#include "Analysis/Helpers.h"
#include "Rule.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

class UnportableHelper : public Rule {
public:
  Stage stage() const override { return Stage::Guards; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const std::vector<Helper> Helpers = findUnportableHelpers(Ctx);
    for (const Helper &H : Helpers)
      if (H.File == &Ctx.main())
        leaveOut(Out, H);
    if (Helpers.empty())
      return;
    llvm::DenseMap<StringRef, std::vector<const Helper *>> ByName;
    std::vector<bool> IsInHelper(Ctx.source().tokens().size());
    const Token *First = Ctx.source().tokens().data();
    for (const Helper &H : Helpers) {
      ByName[H.Name->Text].push_back(&H);
      if (H.File == &Ctx.main())
        std::fill_n(IsInHelper.begin() + (H.First - First), H.Last - H.First + 1, true);
    }
    const auto IsHelper = [&](StringRef Word) { return ByName.contains(Word); };
    for (const Token &T : each(Ctx.source().usesIf(IsHelper))) {
      const std::vector<const Helper *> &Named = ByName[T.Text];
      if (IsInHelper[&T - First] || !Ctx.isEditable(T))
        continue;
      if (const auto Used = llvm::find_if(Named, [&](const Helper *H) { return H->isUsedBy(T); });
          Used != Named.end())
        reportUse(Ctx, Out, T, **Used);
    }
  }

private:
  static void leaveOut(ChangeBuilder &Out, const Helper &H) {
    Out.markUnused(*H.First, *H.Last);
    if (H.What == Helper::Form::Macro)
      return;
    if (!H.IsGuarded) {
      Out.insertLinesBefore(*H.First, fmt::format("#if 0 {}needs {} */\n", HelperMark, H.Lacking));
      const bool HasSemicolon = H.Last->next().is(";") && H.Last->next().Branch == H.Last->Branch;
      Out.insertLinesAfter(HasSemicolon ? H.Last->next() : *H.Last, "#endif\n");
    }
    Out.report(
        Severity::Warning, *H.Name,
        fmt::format("'{}' needs '{}', which HIP lacks, so the port disables this function and "
                    "reports an error wherever it is used; rewrite it if the program needs it",
                    H.Name->Text, H.Lacking),
        Folding::Never);
  }

  /// Tokens cannot tell which overload, or whose member, a call means.
  static void reportUse(const Context &Ctx, ChangeBuilder &Out, const Token &T, const Helper &H) {
    const bool IsSure = H.IsOnly && (H.What != Helper::Form::Member || isClassNamed(Ctx, H));
    std::string Message =
        fmt::format("{} '{}' needs '{}', which has no HIP counterpart",
                    IsSure ? "the helper" : "one of the helpers named", T.Text, H.Lacking);
    if (IsSure)
      Out.report(Severity::Error, T, std::move(Message), Folding::Never);
    else
      Out.report(Severity::Warning, T, std::move(Message), Folding::IfRepeated);
  }

  static bool isClassNamed(const Context &Ctx, const Helper &H) {
    const Token &Class = keywordOfBrace(H.First->parent()).next();
    return !Ctx.source().uses(Class.Text).empty();
  }
};

} // namespace

HIPSHIFT_RULE(UnportableHelper)

} // namespace hipshift
