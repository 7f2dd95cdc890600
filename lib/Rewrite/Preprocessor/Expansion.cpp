#include "Preprocessor/Expansion.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

class PasteExpander : MacroExpander {
public:
  explicit PasteExpander(const Reach &Files) : Files(Files) {}

  bool leadsToPaste(StringRef Name, unsigned Depth = 0) {
    const ArrayRef<ReachedMacro> Definitions = Files.macros(Name);
    if (Definitions.empty() || Depth > MaxDepth)
      return false;
    if (const auto [Known, IsNew] = Pastes.try_emplace(Name, false); !IsNew)
      return Known->second;
    const bool Leads = llvm::any_of(Definitions, [&](const ReachedMacro &M) {
      return llvm::any_of(M.Definition->Body, [&](const Token &T) {
        return T.is("##") || (T.isIdentifier() && leadsToPaste(T.Text, Depth + 1));
      });
    });
    return Pastes[Name] = Leads;
  }

  /// Once for each definition that a macro on the way has.
  void expandUse(const Token &First, const Token &Last, std::vector<Expansion> &Out) {
    WordList Use;
    for (const Token *T = &First; *T && T <= &Last; T = &T->next())
      Use.push_back(wordOf(*T));
    Variants = 1;
    for (Variant = 0; Variant < std::min<size_t>(Variants, 4); ++Variant) {
      if (std::optional<WordList> Result = expand(Use))
        Out.push_back({&First, &Last, std::move(*Result), Variants == 1});
    }
  }

private:
  const Macro *definitionOf(const Word &W) override {
    const ArrayRef<ReachedMacro> All = Files.macros(W.Text);
    if (All.empty())
      return nullptr;
    const Macro *M = All[std::min(Variant, All.size() - 1)].Definition;
    if (!leadsToPaste(W.Text) && (M->IsFunctionLike || M->Body.size() != 1))
      return nullptr;
    Variants = std::max(Variants, All.size());
    return M;
  }

  const Reach &Files;
  llvm::StringMap<bool> Pastes;
  size_t Variant = 0;
  size_t Variants = 1;
};

} // namespace

std::vector<Expansion> expandPastingMacros(const ReachedFile &File, const Reach &Files) {
  PasteExpander Macros(Files);
  std::vector<Expansion> Uses;
  const Token *Done = nullptr;
  const auto Pastes = [&](StringRef Word) { return Macros.leadsToPaste(Word); };
  for (const Token &T : each(File.Source->usesIf(Pastes))) {
    if ((Done && &T <= Done) ||
        (T.inDirective() && (!File.Source->macroOf(T) || T.previous().is("define"))))
      continue;
    Done =
        Files.macros(T.Text)[0].Definition->IsFunctionLike && T.next().is("(") && T.next().match()
            ? &T.next().match()
            : &T;
    Macros.expandUse(T, *Done, Uses);
  }
  return Uses;
}

} // namespace hipshift
