#include "Preprocessor/Reach.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {

void Reach::walk(const Unit &Files, const Options &Settings, const Profile &Conventions,
                 FeatureMacros &Facts) {
  All.assign(Files.Files.size(), {});
  Live.clear();
  const auto Enter = [&](int32_t Index) -> ReachedFile & {
    ReachedFile &File = All[Index];
    File.Source = Files.Files[Index].Source.get();
    File.Targets = Files.Files[Index].Targets;
    File.Index = Index;
    File.States = analyseBranches(*File.Source, Settings, Conventions, Facts);
    Live.push_back(&File);
    return File;
  };

  Enter(0);
  // First along the includes that every build takes, so that IsCertain prefers such a way.
  for (const bool OnlyCertain : {true, false}) {
    // NOLINTNEXTLINE(modernize-loop-convert): Live grows on the way
    for (size_t Next = 0; Next < Live.size(); ++Next) {
      const ReachedFile &From = *Live[Next];
      for (const auto &[I, Target] : llvm::zip(From.Source->includes(), From.Targets)) {
        const bool IsCertain = From.IsCertain && From.state(*I.Name).Taken == Truth::True;
        if (Target == Unit::Unresolved || All[Target].Source || I.Line->isCondition() ||
            From.isForNvidia(*I.Name) || (OnlyCertain && !IsCertain))
          continue;
        ReachedFile &File = Enter(Target);
        File.Includer = &From;
        File.Via = &I;
        File.IsCertain = IsCertain;
      }
    }
  }
}

Reach::Reach(const Unit &Files, const Options &Settings, const Profile &Conventions) {
  FeatureMacros Facts(Files, Settings);
  walk(Files, Settings, Conventions, Facts);
  constexpr int LongestChain = 8;
  for (int Round = 0; Round < LongestChain; ++Round) {
    const llvm::DenseSet<HashedWord> News = Facts.learn(All);
    if (News.empty())
      break;
    bool TellsVendors = false;
    for (ReachedFile &File : All) {
      if (!File.Source)
        continue;
      bool IsStale = false;
      for (const HashedWord Name : testedMacros(*File.Source)) {
        IsStale |= News.contains(Name);
        TellsVendors |= News.contains(Name) && Facts(Name).OnlyFor != Vendor::Any;
      }
      if (IsStale)
        File.States = analyseBranches(*File.Source, Settings, Conventions, Facts);
    }
    // Other headers may now be NVIDIA's.
    if (TellsVendors)
      walk(Files, Settings, Conventions, Facts);
  }

  size_t Count = 0;
  for (const ReachedFile *File : Live)
    Count += File->Source->macros().size();
  Macros.reserve(Count);
  for (const ReachedFile *File : Live)
    for (const Macro &M : File->Source->macros())
      if (M.Name->isIdentifier() && !File->isForNvidia(*M.Name))
        Macros[File->Source->wordOf(*M.Name)].push_back({File, &M});
  anyInclude([&](const ReachedFile &From, const Include &I) {
    const bool IsHip = isHipHeader(I.path());
    IncludesHipAlready |= IsHip;
    HasHandPort |= IsHip && From.isForAmd(*I.Name);
    IncludesRocm |= IsHip || (I.Row && isHipHeader(From.portedHeader(I)));
    if (!From.findsProjectFile(I))
      Outside.insert(From.portedHeader(I));
    return false;
  });
}

const ReachedFile *Reach::file(int32_t Index) const {
  return Index != Unit::Unresolved && All[Index].Source ? &All[Index] : nullptr;
}

std::vector<const ReachedFile *> Reach::closure(const ReachedFile &From) const {
  std::vector<const ReachedFile *> Found = {&From};
  std::vector<bool> Seen(All.size());
  Seen[From.Index] = true;
  for (size_t Next = 0; Next < Found.size(); ++Next) {
    for (const int32_t Target : Found[Next]->Targets) {
      if (file(Target) && !Seen[Target]) {
        Seen[Target] = true;
        Found.push_back(file(Target));
      }
    }
  }
  return Found;
}

ArrayRef<ReachedMacro> Reach::macros(HashedWord Name) const {
  const auto Found = Macros.find(Name);
  return Found == Macros.end() ? ArrayRef<ReachedMacro>() : ArrayRef(Found->second);
}

bool Reach::includes(StringRef Header) const {
  const Mapping *Row = main().Source->tables().header(Header);
  return Outside.contains(Row && !Row->Hip.empty() ? Row->Hip : Header);
}

bool Reach::anyUse(std::initializer_list<StringRef> Words,
                   llvm::function_ref<bool(Place)> Test) const {
  for (const StringRef Spelling : Words) {
    const HashedWord Word(Spelling);
    for (const ReachedFile *In : Live)
      for (const Token *T : In->Source->uses(Word))
        if (In->isPorted(*T) && (!Test || Test({In, T})))
          return true;
  }
  return false;
}

bool Reach::standsFor(const Token &T, StringRef Keyword, unsigned Depth) const {
  constexpr unsigned MaxDepth = 4, LongestBody = 24;
  if (T.is(Keyword))
    return true;
  for (const ReachedMacro &M :
       T.isIdentifier() && Depth < MaxDepth ? macros(T.Text) : ArrayRef<ReachedMacro>())
    if (M.Definition->Body.size() < LongestBody &&
        llvm::any_of(M.Definition->Body,
                     [&](const Token &Inner) { return standsFor(Inner, Keyword, Depth + 1); }))
      return true;
  return false;
}

bool Reach::anyInclude(llvm::function_ref<bool(const ReachedFile &, const Include &)> Test) const {
  return llvm::any_of(Live, [&](const ReachedFile *File) {
    return llvm::any_of(File->Source->includes(), [&](const Include &I) {
      // A port turns the #else of `#ifdef __CUDACC__` into NVIDIA's branch, and what it put there
      // must still count the next time.
      return !I.Line->isCondition() && (!File->isForNvidia(*I.Name) || isHipHeader(I.path())) &&
             Test(*File, I);
    });
  });
}

} // namespace hipshift
