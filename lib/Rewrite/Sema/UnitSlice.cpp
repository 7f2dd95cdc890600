#include "Sema/UnitSlice.h"

#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

#include "hipshift/Rewrite/Limits.h"
#include "llvm/ADT/STLExtras.h"

#include "llvm/ADT/MapVector.h"

namespace hipshift {

/// A function, and how much of it the parser can do without.
struct Omissible {
  const Function *Whole;
  bool IsOnlyCalledByName; ///< a member, so that all of it can go if nothing names it
  bool CanDropBody;

  ArrayRef<Token> tokens() const { return {Whole->First, &Whole->Body->match() + 1}; }
  ArrayRef<Token> inside() const { return Whole->tokens().drop_front(); }
};

namespace {

constexpr unsigned MaxMacroDepth = 32;

/// `Name() {}`, which a `__shared__` object may have.
bool isEmptyConstructor(const Function &F) {
  return F.Body->next().is("}") && &F.Name->next().skip() == F.Body &&
         F.Name->next().next().is(")");
}

/// Code may call these without naming them.
bool isCalledImplicitly(const Function &F) {
  const Token &Class = keywordOfBrace(F.Body->parent());
  return !F.Name->isIdentifier() || F.Name->isAny({"operator", "begin", "end", "get"}) ||
         F.Name->previous().is("~") ||
         llvm::any_of(upTo(&Class, &F.Body->parent()),
                      [&](const Token &T) { return T.is(F.Name->Text); }) ||
         llvm::any_of(upTo(F.First, F.Body),
                      [](const Token &T) { return T.isAny({"virtual", "override", "final"}); });
}

std::vector<Omissible> findOmissible(const SourceFile &File) {
  std::vector<Omissible> All;
  const auto NeedsBody = [](const Token &T) {
    return T.isAny({"auto", "consteval"}) || T.Text.contains_insensitive("constexpr");
  };
  for (const Function &F : functionsIn(File)) {
    if (F.Body->inDirective() || F.Body->Branch != F.Body->match().Branch || F.Name->is("["))
      continue;
    const bool IsMethod = !isNamespaceScope(F.Body->parent()) &&
                          isTagKeyword(keywordOfBrace(F.Body->parent())) &&
                          F.First->Branch == F.Body->Branch && !isCalledImplicitly(F);
    All.push_back(
        {&F, IsMethod, F.Body->ToMatch > 1 && llvm::none_of(upTo(F.First, F.Name), NeedsBody)});
  }
  return All;
}

ArrayRef<Omissible> omissibleIn(const SourceFile &File, const TopLevelDeclaration &D) {
  const ArrayRef<Omissible> All = File.derived<findOmissible>();
  const auto From = [&](const Token *T) {
    return llvm::partition_point(All, [&](const Omissible &Each) { return Each.Whole->Body < T; });
  };
  return {From(D.First), From(D.Last)};
}

/// The words that stand in a declaration outside any brackets, each with its declarations.
llvm::MapVector<HashedWord, llvm::SmallVector<const TopLevelDeclaration *, 1>>
outerWords(const SourceFile &File) {
  llvm::MapVector<HashedWord, llvm::SmallVector<const TopLevelDeclaration *, 1>> Found;
  for (const TopLevelDeclaration &D : topLevelDeclarations(File))
    for (const Token *T = D.First; *T && T <= D.Last && !T->isAny({"=", "<"}); T = &T->skip())
      if (T->isIdentifier())
        Found[File.wordOf(*T)].push_back(&D);
  return Found;
}

/// The words that the parser reads whenever it reads the file: those of its conditions, and those
/// between its declarations, which may be macros for a namespace's name.
std::vector<HashedWord> structuralWords(const SourceFile &File) {
  std::vector<HashedWord> Found = testedMacros(File);
  const Token *From = File.tokens().begin();
  const auto AddUpTo = [&](const Token *End) {
    for (const Token &T : ArrayRef(From, End))
      if (T.isIdentifier() && !T.inDirective())
        Found.push_back(File.wordOf(T));
  };
  for (const TopLevelDeclaration &D : topLevelDeclarations(File)) {
    AddUpTo(D.First);
    From = D.Last + 1;
  }
  AddUpTo(File.tokens().end());
  return Found;
}

} // namespace

bool isHugeUnit(const Reach &Files, const Options &Settings) {
  size_t Tokens = 0;
  for (const ReachedFile *Header : Files.files().drop_front())
    Tokens += Header->Source->tokens().size();
  return Tokens > MaxUnitTokens && Files.files().size() > MaxUnitHeaders && !Settings.ParseAlways;
}

UnitSlice::UnitSlice(const ParseInput &Input)
    : Files(Input.Files), Start(findRoots(Input)), IsWhole(Input.Settings.ParseAlways) {
  index();
  addFile(Files.main());
  for (const auto &[Name, Value] : Input.Settings.Macros)
    if (Value)
      Words.insert(HashedWord(*Value));
  for (const auto &[File, At] : Start.Places) {
    if (const Macro *M = File->Source->macroOf(*At))
      addWords(*File, *M->Name);
    else if (const TopLevelDeclaration *D = topLevelDeclarationOf(*File->Source, *At);
             D && RootDeclarations.insert(D).second)
      addDeclaration(*File, *D);
  }
  if (isHugeUnit(Files, Input.Settings))
    TokensLeft = MaxSliceTokens;
  // The nearest first, in case the rest is cut off.
  grow();
  for (const ReachedFile *File : Files.files())
    addUnnamed(*File, MacroEffect::Declarations);
  grow();
}

void UnitSlice::grow() {
  for (;;) {
    if (!Opened.empty())
      addUnnamed(*Opened.pop_back_val(), MacroEffect::LoneBrace);
    else if (Followed < Words.size())
      follow(Words[Followed++]);
    else
      return;
  }
}

void UnitSlice::index() {
  for (const ReachedFile *File : Files.files())
    Parts.resize(std::max<size_t>(Parts.size(), File->Index + 1));
  for (const ReachedFile *File : Files.files()) {
    const SourceFile &Source = *File->Source;
    const ArrayRef<TopLevelDeclaration> All = topLevelDeclarations(Source);
    Parts[File->Index].Declarations.resize(All.size());
    Parts[File->Index].Words.resize(Source.words().size());
    for (const TopLevelDeclaration &D : All)
      for (const Token *Name : File->isForNvidia(*D.First) ? ArrayRef<const Token *>() : D.Names)
        ByName[Source.wordOf(*Name)].push_back({File, &D});
    for (const Include &I : Source.includes()) {
      if (const ReachedFile *Target = Files.file(File->targetOf(I))) {
        Parts[Target->Index].Includers.push_back({File, I.Name});
        Parts[Target->Index].IsFragment |= !isNamespaceScope(*I.Line->Scope);
      }
    }
  }
}

void UnitSlice::addUnnamed(const ReachedFile &File, MacroEffect Least) {
  const SourceFile &Source = *File.Source;
  const bool ForBrackets = Least == MacroEffect::LoneBrace;
  if (!ForBrackets && IsPartial)
    return;
  if (Parts[File.Index].IsFragment)
    return ForBrackets ? addWords(File, Source.tokens()) : addFile(File);
  for (const TopLevelDeclaration &D : topLevelDeclarations(Source))
    if (ForBrackets ? D.IsInseparable
                    : IsWhole || (D.HasHiddenEffect && !File.isForNvidia(*D.First)))
      addDeclaration(File, D, ForBrackets);
  for (const auto &[Word, Users] : Source.derived<outerWords>())
    if (!Files.macros(Word).empty() && effectOf(Word.val()) >= Least)
      for (const TopLevelDeclaration *D : Users)
        addDeclaration(File, *D, ForBrackets);
}

UnitSlice::MacroEffect UnitSlice::effectOf(StringRef Macro, unsigned Depth) {
  const ArrayRef<ReachedMacro> Definitions = Files.macros(Macro);
  if (Definitions.empty() || Depth > MaxMacroDepth)
    return Definitions.empty() ? MacroEffect::None : MacroEffect::Declarations;
  if (const auto [Known, IsNew] = Effects.try_emplace(Macro); !IsNew)
    return Known->second;
  MacroEffect Most = MacroEffect::None;
  for (const ReachedMacro &M : Definitions)
    for (const Token &T : M.Definition->Body)
      Most = std::max(Most, T.isIdentifier()                    ? effectOf(T.Text, Depth + 1)
                            : T.isAny({"{", "}"}) && !T.match() ? MacroEffect::LoneBrace
                            : T.isAny({";", "{", "##"})         ? MacroEffect::Declarations
                                                                : MacroEffect::None);
  return Effects[Macro] = Most;
}

void UnitSlice::addFile(const ReachedFile &File) {
  // Each with whether it is needed itself, and does not only lead to a file that is.
  for (std::vector Pending = {std::pair(&File, true)}; !Pending.empty();) {
    const auto [Next, IsNeeded] = Pending.back();
    Pending.pop_back();
    Part &State = Parts[Next->Index];
    if (IsNeeded && !std::exchange(State.IsNeeded, true)) {
      for (const HashedWord Word : Next->Source->derived<structuralWords>())
        Words.insert(Word);
      Opened.push_back(Next);
    }
    if (!std::exchange(State.LeadsToNeeded, true))
      for (const auto &[Includer, Name] : State.Includers)
        Pending.emplace_back(Includer, !Includer->Source->isUnconditional(Name->Branch) ||
                                           Includer->Source->directiveOf(*Name)->Scope->is("{"));
  }
}

void UnitSlice::addDeclaration(const ReachedFile &File, const TopLevelDeclaration &D,
                               bool AtAnyCost) {
  auto IsAdded = Parts[File.Index].Declarations[&D - topLevelDeclarations(*File.Source).data()];
  if (IsAdded)
    return;
  if (&File != &Files.main() && !AtAnyCost && (IsPartial |= !TokensLeft))
    return;
  IsAdded = true;
  addFile(File);
  const Token *From = D.First;
  for (const Omissible &Part : omissibleIn(*File.Source, D)) {
    if (Part.Whole->First < From)
      continue;
    addWords(File, {std::exchange(From, Part.tokens().end()), Part.Whole->First});
    if (isOmitted(File, Part))
      Methods[File.Source->wordOf(*Part.Whole->Name)].emplace_back(&File, &Part);
    else
      addFunction(File, Part);
  }
  addWords(File, {std::min(From, D.Last + 1), D.Last + 1});
}

bool UnitSlice::isOmitted(const ReachedFile &File, const Omissible &Part) const {
  // A name that is a macro's may expand to other members.
  return Part.IsOnlyCalledByName && !IsWhole && !Start.Bodies.contains(Part.Whole) &&
         !Words.contains(File.Source->wordOf(*Part.Whole->Name)) &&
         Files.macros(Part.Whole->Name->Text).empty();
}

void UnitSlice::addFunction(const ReachedFile &File, const Omissible &Part) {
  const bool DropsBody = Part.CanDropBody && !Start.Bodies.contains(Part.Whole);
  addWords(File, DropsBody ? ArrayRef(Part.Whole->First, Part.Whole->Body) : Part.tokens());
}

void UnitSlice::addWords(const ReachedFile &File, ArrayRef<Token> Tokens) {
  llvm::BitVector &Seen = Parts[File.Index].Words;
  if (&File != &Files.main())
    TokensLeft -= std::min(TokensLeft, Tokens.size());
  for (const Token &T : Tokens) {
    if (T.isIdentifier() && !Seen[T.Word]) {
      Seen.set(T.Word);
      Words.insert(File.Source->wordOf(T));
    }
  }
}

void UnitSlice::follow(HashedWord Word) {
  if (const auto Named = Methods.find(Word); Named != Methods.end())
    for (const auto &[File, Part] : Named->second)
      addFunction(*File, *Part);
  if (const auto Named = ByName.find(Word); Named != ByName.end())
    for (const auto &[File, Declaration] : Named->second)
      addDeclaration(*File, *Declaration);
  for (const auto &[File, M] : Files.macros(Word)) {
    addFile(*File);
    addWords(*File, M->Body);
    addPastedWords(*M);
  }
}

/// A name that `##` builds may be any that starts with its first piece.
void UnitSlice::addPastedWords(const Macro &M) {
  for (const Token &T : M.Body) {
    if (!T.next().is("##") || T.is(","))
      continue;
    Pastes = true;
    const Token &Piece = M.hasParameter(T.Text) ? T.next().next() : T;
    if (!Piece.isIdentifier() || M.hasParameter(Piece.Text) || !Pieces.insert(Piece.Text).second)
      continue;
    const auto Add = [&](HashedWord Name) {
      if (&Piece == &T ? Name.val().starts_with(Piece.Text) : Name.val().contains(Piece.Text))
        Words.insert(Name);
    };
    llvm::for_each(llvm::make_first_range(ByName), Add);
    llvm::for_each(Files.macroNames(), Add);
  }
}

bool UnitSlice::hasBody(Place Name) const {
  if (!Name.File)
    return true;
  const Function &Around = functionContaining(*Name.File->Source, *Name.At);
  return Around
             ? Start.Bodies.contains(&Around) || isEmptyConstructor(Around)
             : Name.File == &Files.main() &&
                   (IsWhole ||
                    RootDeclarations.contains(topLevelDeclarationOf(*Name.File->Source, *Name.At)));
}

std::vector<Place> UnitSlice::conditionalAliases(const Options &Settings) const {
  const auto IsCudaType = [](const Token &T) {
    return T.Row ? T.Row->isType()
                 : isVectorName(T.Text) || T.isAny({"dim3", "half", "half2", "__half", "__half2"});
  };
  std::vector<Place> All;
  const bool IsHuge = isHugeUnit(Files, Settings);
  for (const HashedWord Word : Words) {
    // Each choice costs a parse, and a template library has many that the file never names.
    if (IsHuge && Files.main().Source->uses(Word.val()).empty())
      continue;
    std::vector<Place> Choices;
    bool HasCudaType = false;
    const auto Add = [&](const ReachedFile &File, const Token &Name, ArrayRef<Token> Type) {
      if (File.Source->isUnconditional(Name.Branch) || File.state(Name).IsRuledOut)
        return;
      Choices.push_back({&File, &Name});
      HasCudaType |=
          llvm::any_of(Type, [&](const Token &T) { return !T.is(Word.val()) && IsCudaType(T); });
    };
    for (const auto &[File, D] : ByName.lookup(Word))
      if (D->First->isAny({"typedef", "using"}))
        Add(*File, *D->First, {D->First, D->Last});
    for (const auto &[File, M] : Files.macros(Word))
      if (M->Body.size() == 1)
        Add(*File, *M->Name, M->Body);
    if (HasCudaType && Choices.size() > 1)
      llvm::append_range(All, Choices);
  }
  return All;
}

std::vector<ArrayRef<Token>> UnitSlice::omissions(const ReachedFile &File) const {
  std::vector<ArrayRef<Token>> Runs;
  const Part &Kept = Parts[File.Index];
  if (Kept.IsFragment)
    return Runs;
  for (const auto &[Index, D] : llvm::enumerate(topLevelDeclarations(*File.Source))) {
    if (!Kept.Declarations[Index]) {
      Runs.emplace_back(D.First, D.Last + 1);
      continue;
    }
    for (const Omissible &Part : omissibleIn(*File.Source, D)) {
      if (Part.Whole->First < (Runs.empty() ? D.First : std::max(D.First, Runs.back().end())))
        continue;
      if (isOmitted(File, Part))
        Runs.push_back(Part.tokens());
      else if (Part.CanDropBody && !Start.Bodies.contains(Part.Whole))
        Runs.push_back(Part.inside());
    }
  }
  return Runs;
}

} // namespace hipshift
