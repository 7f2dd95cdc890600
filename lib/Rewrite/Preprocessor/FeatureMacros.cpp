#include "Preprocessor/FeatureMacros.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

bool hasUnknownHeader(const Unit::File &File) {
  return llvm::any_of(llvm::zip(File.Source->includes(), File.Targets), [](const auto &Each) {
    const auto &[I, Target] = Each;
    return Target == Unit::Unresolved && !isSystemHeader(I) && !findHeader(I.path()) &&
           !isHipHeader(I.path());
  });
}

/// A default, and what stands under `#if 0`, invite the build to define the macro itself. Names
/// with an underscore or a row are the compiler's or the toolkit's, whoever else defines them.
TokenList featureMacrosIn(const SourceFile &File) {
  TokenList Names;
  for (const Macro &M : File.macros()) {
    const Branch &Around = File.branches()[M.Name->Branch];
    const ArrayRef<Token> Condition = Around.Open ? Around.Open->operands() : ArrayRef<Token>();
    const bool IsOffered = (Condition.size() == 1 && Condition[0].is("0")) ||
                           (Around.IsOnceGuard && llvm::any_of(Condition, [&](const Token &T) {
                              return T.is(M.Name->Text);
                            }));
    if (M.Name->isIdentifier() && !M.IsFunctionLike && !M.Name->Row && !IsOffered &&
        !M.Name->Text.starts_with("_") && !M.Name->Text.starts_with("HIPSHIFT_"))
      Names.push_back(M.Name);
  }
  return Names;
}

/// Which vendor's build alone gets to a token, by its own file's branches or on the way to that
/// file.
class Vendors {
public:
  explicit Vendors(size_t Files) : OfFiles(Files) {}

  Vendor of(const ReachedFile &File, const Token &T) {
    if (File.state(T).IsChosen)
      return File.state(T).For;
    if (!OfFiles[File.Index])
      OfFiles[File.Index] = File.Includer ? of(*File.Includer, *File.Via->Name) : Vendor::Any;
    return *OfFiles[File.Index];
  }

private:
  std::vector<std::optional<Vendor>> OfFiles;
};

} // namespace

bool FeatureMacros::couldBeDefined(StringRef Name) {
  if (!HasUnknownHeader)
    HasUnknownHeader = llvm::any_of(Files.Files, hasUnknownHeader);
  if (*HasUnknownHeader || Name.starts_with("_"))
    return true;
  if (Defined.empty())
    for (const Unit::File &File : Files.Files)
      for (const Macro &M : File.Source->macros())
        Defined.insert(M.Name->Text);
  return Defined.contains(Name);
}

MacroFacts FeatureMacros::operator()(HashedWord Name) {
  MacroFacts Facts = Known.lookup(Name);
  Facts.IsAbsent |= Settings.MacrosAreComplete && !couldBeDefined(Name.val());
  return Facts;
}

llvm::DenseSet<HashedWord> FeatureMacros::learn(ArrayRef<ReachedFile> Reached) {
  llvm::DenseMap<HashedWord, MacroFacts> Found;
  Vendors Chosen(Reached.size());
  for (const ReachedFile *File : llvm::make_pointer_range(Reached)) {
    if (!File->Source)
      continue;
    for (const Token *Name : File->Source->derived<featureMacrosIn>()) {
      const MacroFacts Here{Chosen.of(*File, *Name), File->state(*Name).IsRuledOut};
      if (Here != MacroFacts())
        Found.try_emplace(File->Source->wordOf(*Name), Here);
    }
  }
  if (Found.empty())
    return {};

  // Every other definition must agree. A file that is not reached is NVIDIA's.
  for (const auto &[Index, Each] : llvm::enumerate(Files.Files)) {
    const ReachedFile *File = Reached[Index].Source ? &Reached[Index] : nullptr;
    for (const Macro &M : Each.Source->macros()) {
      const auto Entry =
          M.Name->isIdentifier() ? Found.find(Each.Source->wordOf(*M.Name)) : Found.end();
      if (Entry == Found.end())
        continue;
      if (Entry->second.OnlyFor != (File ? Chosen.of(*File, *M.Name) : Vendor::Nvidia))
        Entry->second.OnlyFor = Vendor::Any;
      Entry->second.IsAbsent &= !File || File->state(*M.Name).IsRuledOut;
    }
  }

  llvm::DenseSet<HashedWord> News;
  for (const auto &[Name, Facts] : Found)
    if (Facts != Known.lookup(Name) && !Settings.Macros.contains(Name.val().str())) {
      Known[Name] = Facts;
      News.insert(Name);
    }
  return News;
}

} // namespace hipshift
