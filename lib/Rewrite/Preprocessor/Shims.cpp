#include "Preprocessor/Shims.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

TokenList namesMappedToHip(const SourceFile &File) {
  TokenList Names;
  for (const Macro &M : File.macros())
    if (M.Name->Row && mapsToHip(M))
      Names.push_back(M.Name);
  return Names;
}

bool mapsToThirdPlatform(const SourceFile &File) {
  return llvm::none_of(File.includes(),
                       [](const Include &I) { return I.Row || isHipHeader(I.path()); }) &&
         llvm::any_of(File.macros(), [&](const Macro &M) {
           StringRef Stem = M.Name->Text;
           return M.Name->Row && M.Name->Row->isType() && Stem.consume_front("cuda") &&
                  M.Body.size() == 1 && M.Body[0].Text.ends_with(Stem) && !M.Body[0].Row &&
                  !mapsToHip(M) && File.isUnconditional(M.Name->Branch);
         });
}

bool namesOtherPlatform(StringRef Macro) {
  return llvm::any_of(llvm::split(Macro, '_'), [](StringRef Word) {
    return llvm::is_contained({"METAL", "MUSA", "MUSACC", "ONEAPI", "SYCL"}, Word);
  });
}

} // namespace

bool mapsToHip(const Macro &M) {
  return llvm::any_of(M.Body, [](const Token &T) { return looksLikeHipName(T.Text); }) ||
         (M.Body.size() == 1 && M.Body[0].is(M.Name->Row->Hip));
}

bool includesHipAlways(const SourceFile &File) {
  return llvm::any_of(File.includes(), [&](const Include &I) {
    return I.isDirect() && isHipHeader(I.path()) && File.isUnconditional(I.Name->Branch);
  });
}

bool isHipShim(const SourceFile &File) {
  return !File.derived<namesMappedToHip>().empty() && includesHipAlways(File);
}

bool isForeignShim(const SourceFile &File) { return File.derived<mapsToThirdPlatform>(); }

bool reachesHipShim(const Reach &Files) {
  return llvm::any_of(Files.files(), [](const ReachedFile *File) {
    return llvm::any_of(File->Source->derived<namesMappedToHip>(),
                        [&](const Token *Name) { return File->isForAmd(*Name); });
  });
}

std::vector<const Branch *> branchesSkippedByShim(const Reach &Files) {
  const auto AsItStands = [&](const Token &T) {
    // Some guards, such as NCCL's, keep their names in ROCm.
    const bool IsElsewhere =
        T.Row ? T.Row->isOnlyTested() && !T.is(T.Row->Hip) : namesOtherPlatform(T.Text);
    return IsElsewhere && Files.macros(T.Text).empty() ? MacroState::undefined() : MacroState();
  };
  const ArrayRef<Branch> Branches = Files.main().Source->branches();
  std::vector<const Branch *> Skipped;
  std::vector<bool> IsSkipped(Branches.size()), IsSettled(Branches.size());
  for (uint32_t I = 1; I < Branches.size(); ++I) {
    const Branch &B = Branches[I];
    const Truth Holds = B.IsOnceGuard ? Truth::Unknown : evaluate(*B.Open, AsItStands);
    IsSkipped[I] = IsSkipped[B.Parent] || IsSettled[B.First] || Holds == Truth::False;
    if (Holds == Truth::True)
      IsSettled[B.First] = true;
    if (IsSkipped[I] && !IsSkipped[B.Parent] && B.Close)
      Skipped.push_back(&B);
  }
  return Skipped;
}

} // namespace hipshift
