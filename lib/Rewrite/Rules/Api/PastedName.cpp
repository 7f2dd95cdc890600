// CUDA names that macros build with `##`.
//
// A header's port cannot depend on its includers. So a macro's body is ported from its own file
// alone, and each use then has its arguments changed so that the pasted name comes out right.

#include "Preprocessor/Expansion.h"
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
  Stage stage() const override { return Stage::Pasting; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const ReachedFile *Reached : Ctx.reach().files())
      portDefinitions(Ctx, *Reached);
    for (const Expansion &Use : expandPastingMacros(Ctx.main(), Ctx.reach()))
      for (const Word &W : Use.Words)
        if (W.Pieces.size() > 1 && Ctx.isEditable(*Use.First) && !Out.hasClaimed(*Use.First) &&
            !isParameterIn(Ctx.source(), Use, W))
          portUse(Ctx, Out, Use, W);

    for (const Token &T : Ctx.source().tokens()) {
      if (const auto New = Spellings.find(&T);
          New != Spellings.end() && Ctx.isEditable(T) && !Out.hasClaimed(T))
        Out.replace(T, New->second);
      else if (isPasted(T))
        Out.keep(T);
    }
  }

private:
  void portDefinitions(const Context &Ctx, const ReachedFile &Reached) {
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
        Known->second = portedPrefix(Ctx.tables(), T.Text, Suffix);
      if (Known->second.empty())
        continue;
      if (!Uses)
        Uses = expandPastingMacros(Reached, Ctx.reach());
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

  static bool isInMain(const Context &Ctx, const Token *T) {
    const ArrayRef<Token> Tokens = Ctx.source().tokens();
    return std::less_equal<>()(Tokens.begin(), T) && std::less<>()(T, Tokens.end());
  }

  StringRef spellingOf(const Context &Ctx, const Token &Piece) const {
    if (const auto Decided = Spellings.find(&Piece); Decided != Spellings.end())
      return Decided->second;
    const bool IsRenamed = Piece.Row && !Piece.Row->Hip.empty() && !isPasted(Piece) &&
                           !Ctx.isUserDefined(*Piece.Row) &&
                           (!isInMain(Ctx, &Piece) || Ctx.cudaRow(Piece));
    return IsRenamed ? Piece.Row->Hip : Piece.Text;
  }

  std::string join(const Context &Ctx, ArrayRef<const Token *> Pieces) const {
    std::string Text;
    for (const Token *Piece : Pieces)
      Text += spellingOf(Ctx, *Piece);
    return Text;
  }

  void portUse(const Context &Ctx, ChangeBuilder &Out, const Expansion &Use, const Word &W) {
    const Mapping *Row = Ctx.tables().name(W.Text);
    // An own name with a suffix pasted on is the project's too.
    if (Row &&
        (Ctx.isUserDefined(*Row) || (W.Pieces[0]->Row && Ctx.isUserDefined(*W.Pieces[0]->Row))))
      Row = nullptr;
    if (Row && !Row->isPortable())
      return Out.report(
          Severity::Error, *Use.First,
          fmt::format("this macro builds '{}', which has no HIP counterpart", W.Text));
    if (Row && !Row->call().Fitted.empty())
      return Out.report(
          Severity::Error, *Use.First,
          fmt::format("this macro builds '{}', and '{}' takes other arguments; write the name out "
                      "without the macro, so that the call can be adapted",
                      W.Text, Row->Hip));
    const bool IsWholeUse = Use.IsTheOnlyOne && Use.Words.size() == 1;
    if (Row && Row->Hip.empty() && Row->adapter() && IsWholeUse)
      return Out.replace(*Use.First, *Use.Last, Out.useAdapter(*Row, *Use.First));

    const StringRef Wanted = Row ? Row->Hip : StringRef(W.Text);
    const std::string Built = join(Ctx, W.Pieces);
    // A name that only the macro spells may change, as long as it changes everywhere.
    if (Built == Wanted || (!Row && !isSpeltOut(Ctx, W.Text)))
      return settle(Ctx, W);
    if (Use.IsTheOnlyOne && respell(Ctx, Use, W, Wanted))
      return settle(Ctx, W);
    if (IsWholeUse)
      return Out.replace(*Use.First, *Use.Last, Wanted.str());
    Out.report(Severity::Error, *Use.First,
               fmt::format("this macro builds '{}' with '##', and once ported it builds '{}'{}; "
                           "write the name out without the macro",
                           W.Text, Built,
                           Wanted.empty() ? "" : fmt::format(" instead of '{}'", Wanted)));
  }

  /// Fixes the spelling of the pieces of a word that is correct, so that no other word changes
  /// them.
  void settle(const Context &Ctx, const Word &W) {
    for (const Token *Piece : W.Pieces)
      if (isInMain(Ctx, Piece))
        Settled.insert(Piece);
  }

  /// Changes the fewest pieces that this file holds: one, or else two that stand side by side.
  bool respell(const Context &Ctx, const Expansion &Use, const Word &W, StringRef Wanted) {
    const auto IsFree = [&](const Token *Piece) {
      const auto StandsAlone = [&](const Word &Other) {
        return Other.Pieces.size() == 1 && Other.Pieces[0] == Piece;
      };
      return isInMain(Ctx, Piece) && Ctx.isEditable(*Piece) && !Settled.contains(Piece) &&
             !Spellings.contains(Piece) && llvm::none_of(Use.Words, StandsAlone);
    };
    const ArrayRef<const Token *> Pieces = W.Pieces;
    for (size_t Count = 1; Count <= 2; ++Count) {
      for (size_t I = 0; I + Count <= Pieces.size(); ++I) {
        StringRef Rest = Wanted;
        if (!llvm::all_of(Pieces.slice(I, Count), IsFree) ||
            !Rest.consume_front(join(Ctx, Pieces.take_front(I))) ||
            !Rest.consume_back(join(Ctx, Pieces.drop_front(I + Count))) ||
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

  static bool isSpeltOut(const Context &Ctx, StringRef Name) {
    return llvm::any_of(Ctx.reach().files(),
                        [&](const ReachedFile *In) { return !In->Source->uses(Name).empty(); });
  }

  llvm::DenseMap<const Token *, std::string> Spellings;
  llvm::DenseSet<const Token *> Settled;
  llvm::DenseMap<std::pair<StringRef, StringRef>, StringRef> Prefixes;
};

} // namespace

HIPSHIFT_RULE(PastedName)

} // namespace hipshift
