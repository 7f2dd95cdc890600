// CUDA names that macros build with `##`.
//
// A header cannot know its includers. So the macro's own text is ported from what its file shows,
// and each use then works out what that did and makes up the difference.

#include "Expansion.h"
#include "Rule.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

bool isPasted(const Token &T) {
  return T.inDirective() && (T.previous().is("##") || T.next().is("##"));
}

/// What to put for \p Prefix so that most CUDA names of the form PREFIX...SUFFIX come out right.
StringRef portedPrefix(const Tables &Rows, StringRef Prefix, StringRef Suffix) {
  std::map<StringRef, size_t> Votes;
  std::optional<StringRef> Shared;
  for (const Mapping *Entry : Rows.rows()) {
    const Mapping &Row = *Entry;
    if (Row.Hip.empty() || Row.Kind == NameKind::Header || Row.isOnlyTested() ||
        Row.Cuda.contains(':') || !Row.Cuda.starts_with(Prefix) || !Row.Cuda.ends_with(Suffix))
      continue;
    if (StringRef Hip = Row.Hip; Hip.consume_back(Row.Cuda.drop_front(Prefix.size())))
      ++Votes[Hip];
    Shared = Shared
                 ? Shared->take_front(std::ranges::mismatch(*Shared, Row.Hip).in1 - Shared->begin())
                 : Row.Hip;
  }
  return Votes.empty()
             ? Shared.value_or("")
             : std::ranges::max_element(Votes, {}, [](const auto &V) { return V.second; })->first;
}

/// The words that start a paste, and may start a CUDA name.
TokenList pastedPrefixes(const SourceFile &File) {
  TokenList Found;
  for (const Macro &M : File.macros())
    for (const Token &T : M.Body)
      if (T.next().is("##") && !T.previous().is("##") && !M.hasParameter(T.Text) &&
          (T.Text.starts_with_insensitive("cu") || T.Text.starts_with_insensitive("nvrtc") ||
           T.Text.starts_with("nvtx")))
        Found.push_back(&T);
  return Found;
}

class PastedName : public Rule {
public:
  Stage stage() const override { return Stage::Structure; }

  void run(Context &File) override {
    for (const ReachedFile *Reached : File.reach().files())
      portDefinitions(File, *Reached);
    for (const Expansion &Use : expandPastingMacros(File.main(), File.reach()))
      for (const Word &W : Use.Words)
        if (W.Pieces.size() > 1 && File.isOpen(*Use.First) && !isParameterIn(File.source(), Use, W))
          portUse(File, Use, W);

    for (const Token &T : File.source().tokens()) {
      if (const auto New = Spellings.find(&T); New != Spellings.end() && File.isOpen(T))
        File.replace(T, New->second);
      else if (isPasted(T))
        File.keep(T);
    }
  }

private:
  void portDefinitions(const Context &File, const ReachedFile &Reached) {
    std::optional<std::vector<Expansion>> Uses;
    for (const Token *Start : Reached.Source->derived<pastedPrefixes>()) {
      const Token &T = *Start;
      if (Reached.isForNvidia(T) || Reached.Source->isSwitchedOff(T.Offset))
        continue;
      const Token *Last = &T;
      while (Last->next().is("##"))
        Last = &Last->next().next();
      const StringRef Suffix =
          Reached.Source->macroOf(T)->hasParameter(Last->Text) ? "" : Last->Text;
      const auto [Known, IsNew] = Prefixes.try_emplace({T.Text, Suffix});
      if (IsNew)
        Known->second = portedPrefix(File.tables(), T.Text, Suffix);
      if (Known->second.empty())
        continue;
      if (!Uses)
        Uses = expandPastingMacros(Reached, File.reach());
      if (!buildsOnlyOwnNames(Reached, T, *Uses))
        Spellings[&T] = Known->second.str();
    }
  }

  static bool buildsOnlyOwnNames(const ReachedFile &File, const Token &Prefix,
                                 ArrayRef<Expansion> Uses) {
    bool IsUsed = false;
    for (const Expansion &Use : Uses) {
      for (const Word &W : Use.Words) {
        if (W.Pieces.front() != &Prefix || isParameterIn(*File.Source, Use, W))
          continue;
        if (File.Source->tables().name(W.Text))
          return false;
        IsUsed = true;
      }
    }
    return IsUsed;
  }

  /// A use inside another macro may have that macro's parameter as a piece.
  static bool isParameterIn(const SourceFile &Source, const Expansion &Use, const Word &W) {
    const Macro *Around = Source.macroOf(*Use.First);
    return Around && llvm::any_of(W.Pieces, [&](const Token *Piece) {
             return Use.First <= Piece && Piece <= Use.Last && Around->hasParameter(Piece->Text);
           });
  }

  static bool isInMain(const Context &File, const Token *T) {
    const ArrayRef<Token> Tokens = File.source().tokens();
    return std::less_equal<>()(Tokens.begin(), T) && std::less<>()(T, Tokens.end());
  }

  StringRef spellingOf(const Context &File, const Token &Piece) const {
    if (const auto Decided = Spellings.find(&Piece); Decided != Spellings.end())
      return Decided->second;
    const bool IsRenamed = Piece.Row && !Piece.Row->Hip.empty() && !isPasted(Piece) &&
                           !File.isDisowned(*Piece.Row) &&
                           (!isInMain(File, &Piece) || File.cudaRow(Piece));
    return IsRenamed ? Piece.Row->Hip : Piece.Text;
  }

  std::string join(const Context &File, ArrayRef<const Token *> Pieces) const {
    std::string Text;
    for (const Token *Piece : Pieces)
      Text += spellingOf(File, *Piece);
    return Text;
  }

  void portUse(Context &File, const Expansion &Use, const Word &W) {
    const Mapping *Row = File.tables().name(W.Text);
    // An own name with a suffix pasted on is the project's too.
    if (Row && (File.isDisowned(*Row) || (W.Pieces[0]->Row && File.isDisowned(*W.Pieces[0]->Row))))
      Row = nullptr;
    if (Row && !Row->isPortable())
      return File.report(Severity::Error, *Use.First,
                         fmt::format("this builds '{}', which has no HIP counterpart", W.Text));
    if (Row && Row->has("fitted"))
      return File.report(
          Severity::Error, *Use.First,
          fmt::format("this builds '{}', and '{}' takes other arguments; write the name out",
                      W.Text, Row->Hip));
    const bool IsWholeUse = Use.IsTheOnlyOne && Use.Words.size() == 1;
    if (Row && Row->Hip.empty() && Row->adapter() && IsWholeUse)
      return File.replace(*Use.First, *Use.Last, File.useAdapter(*Row, *Use.First));

    const StringRef Wanted = Row ? Row->Hip : StringRef(W.Text);
    const std::string Built = join(File, W.Pieces);
    // A name that only the macro spells may change, as long as it changes everywhere.
    if (Built == Wanted || (!Row && !isSpeltOut(File, W.Text)))
      return settle(File, W);
    if (Use.IsTheOnlyOne && respell(File, Use, W, Wanted))
      return settle(File, W);
    if (IsWholeUse)
      return File.replace(*Use.First, *Use.Last, Wanted.str());
    File.report(
        Severity::Error, *Use.First,
        fmt::format("this builds '{}' with '##', and once ported it builds '{}'{}; write the "
                    "name out",
                    W.Text, Built, Wanted.empty() ? "" : fmt::format(" instead of '{}'", Wanted)));
  }

  /// The pieces of a word that is right must not change for another word's sake.
  void settle(const Context &File, const Word &W) {
    for (const Token *Piece : W.Pieces)
      if (isInMain(File, Piece))
        Settled.insert(Piece);
  }

  /// Changes the fewest pieces that this file holds: one, or else two that stand side by side.
  bool respell(const Context &File, const Expansion &Use, const Word &W, StringRef Wanted) {
    const auto IsFree = [&](const Token *Piece) {
      const auto StandsAlone = [&](const Word &Other) {
        return Other.Pieces.size() == 1 && Other.Pieces[0] == Piece;
      };
      return isInMain(File, Piece) && File.isOpen(*Piece) && !Settled.contains(Piece) &&
             !Spellings.contains(Piece) && llvm::none_of(Use.Words, StandsAlone);
    };
    const ArrayRef<const Token *> Pieces = W.Pieces;
    for (size_t Count = 1; Count <= 2; ++Count) {
      for (size_t I = 0; I + Count <= Pieces.size(); ++I) {
        StringRef Rest = Wanted;
        if (!llvm::all_of(Pieces.slice(I, Count), IsFree) ||
            !Rest.consume_front(join(File, Pieces.take_front(I))) ||
            !Rest.consume_back(join(File, Pieces.drop_front(I + Count))) ||
            Rest.size() <= 3 * (Count - 1))
          continue;
        if (Count == 2) { // after "hip"
          Spellings[Pieces[I]] = Rest.take_front(3).str();
          Rest = Rest.drop_front(3);
        }
        Spellings[Pieces[I + Count - 1]] = Rest.str();
        return true;
      }
    }
    return false;
  }

  static bool isSpeltOut(const Context &File, StringRef Name) {
    return llvm::any_of(File.reach().files(),
                        [&](const ReachedFile *In) { return !In->Source->uses(Name).empty(); });
  }

  llvm::DenseMap<const Token *, std::string> Spellings;
  llvm::DenseSet<const Token *> Settled;
  llvm::DenseMap<std::pair<StringRef, StringRef>, StringRef> Prefixes;
};

} // namespace

HIPSHIFT_RULE(PastedName)

} // namespace hipshift
