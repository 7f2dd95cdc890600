// Keeps a header's unportable helper from breaking the files that do not use it.

#include "Declarations.h"
#include "Helpers.h"
#include "Rule.h"

namespace hipshift {
namespace {

class UnportableHelper : public Rule {
public:
  Stage stage() const override { return Stage::Structure; }

  void run(Context &File) override {
    const std::vector<Helper> Helpers = findUnportableHelpers(File);
    for (const Helper &H : Helpers)
      if (H.File == &File.main())
        leaveOut(File, H);
    if (Helpers.empty())
      return;
    llvm::DenseMap<StringRef, std::vector<const Helper *>> ByName;
    std::vector<bool> IsInHelper(File.source().tokens().size());
    const Token *First = File.source().tokens().data();
    for (const Helper &H : Helpers) {
      ByName[H.Name->Text].push_back(&H);
      if (H.File == &File.main())
        std::fill_n(IsInHelper.begin() + (H.First - First), H.Last - H.First + 1, true);
    }
    const auto IsHelper = [&](StringRef Word) { return ByName.contains(Word); };
    for (const Token &T : each(File.source().usesIf(IsHelper))) {
      const std::vector<const Helper *> &Named = ByName[T.Text];
      if (IsInHelper[&T - First] || !File.isOpen(T))
        continue;
      if (const auto Used = llvm::find_if(Named, [&](const Helper *H) { return H->isUsedBy(T); });
          Used != Named.end())
        reportUse(File, T, **Used);
    }
  }

private:
  static void leaveOut(Context &File, const Helper &H) {
    File.excuse(*H.First, *H.Last);
    if (H.What == Helper::Form::Macro)
      return;
    if (!H.IsGuarded) {
      File.insertLinesBefore(*H.First, fmt::format("#if 0 {}needs {} */\n", HelperMark, H.Lacking));
      const bool HasSemicolon = H.Last->next().is(";") && H.Last->next().Branch == H.Last->Branch;
      File.insertLinesAfter(HasSemicolon ? H.Last->next() : *H.Last, "#endif\n");
    }
    File.report(Severity::Warning, *H.Name,
                fmt::format("'{}' needs '{}', so it is left out; a file that uses it gets an error",
                            H.Name->Text, H.Lacking));
  }

  /// Tokens cannot tell which overload, or whose member, a call means.
  static void reportUse(Context &File, const Token &T, const Helper &H) {
    const bool IsSure = H.IsOnly && (H.What != Helper::Form::Member || isClassNamed(File, H));
    std::string Message =
        fmt::format("{} '{}' needs '{}', which has no HIP counterpart",
                    IsSure ? "the helper" : "one of the helpers named", T.Text, H.Lacking);
    if (IsSure)
      File.report(Severity::Error, T, std::move(Message));
    else
      File.reportAlike(T, std::move(Message));
  }

  static bool isClassNamed(const Context &File, const Helper &H) {
    const Token &Class = keywordOfBrace(H.First->parent()).next();
    return !File.source().uses(Class.Text).empty();
  }
};

} // namespace

HIPSHIFT_RULE(UnportableHelper)

} // namespace hipshift
