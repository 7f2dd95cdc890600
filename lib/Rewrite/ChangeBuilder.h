// What one rule builds for one file: edits, includes and findings.

#ifndef HIPSHIFT_LIB_REWRITE_CHANGEBUILDER_H
#define HIPSHIFT_LIB_REWRITE_CHANGEBUILDER_H

#include "Context.h"

namespace hipshift {

/// When several warnings of a rule in one file become one.
enum class Folding : uint8_t {
  IfLeftOut,  ///< if there are many in code that the build leaves out
  IfRepeated, ///< also if there are many with one message
  Never,
};

/// An edit, and its place among the insertions at its offset.
struct RankedEdit : Edit {
  enum class Rank : uint8_t { AfterToken, LinesAfter, LinesBefore, BeforeToken };

  Rank Order = Rank::BeforeToken;
  /// The length of what an insertion encloses. A longer one goes outside a shorter one.
  size_t Extent = SIZE_MAX;
};

struct FoldableFinding : Finding {
  Folding Folds = Folding::IfLeftOut;
};

struct RuleOutput {
  std::vector<RankedEdit> Edits;
  std::vector<FoldableFinding> Findings;
  std::vector<Requirement> Requirements;
  std::vector<ArrayRef<Token>> Claimed;
  std::vector<Span> Unused;
  std::vector<const Mapping *> UserDefined;
};

/// A token that is replaced, removed or kept is claimed: it is not editable in the later stages.
class ChangeBuilder {
public:
  explicit ChangeBuilder(const Context &Ctx) : Ctx(Ctx), Includes(Ctx.main(), Ctx.options()) {}

  void replace(const Token &T, std::string Text) { replace(T, T, std::move(Text)); }
  void replace(const Token &First, const Token &Last, std::string Text);
  void replace(Span Bytes, std::string Text);
  /// Removes the tokens, and their lines if nothing else is on them.
  void remove(const Token &First, const Token &Last);
  /// Claims tokens without changing them.
  void keep(const Token &T) { keep(T, T); }
  void keep(const Token &First, const Token &Last);
  /// Whether this rule has claimed \p T.
  bool hasClaimed(const Token &T) const;

  /// Puts text around an expression, and leaves its tokens to the other rules. Wraps nest properly
  /// whichever rules make them; of two around the same tokens, the later stage's is outside.
  void wrap(const Token &First, const Token &Last, std::string Before, std::string After = "");
  /// These go outside any wrap. One rule's insertions at one place keep their order.
  void insertBefore(const Token &T, std::string Text);
  void insertAfter(const Token &T, std::string Text);
  /// Adds whole lines, which end in "\n". The file's own line ending is used.
  void insertLinesBefore(const Token &T, StringRef Lines);
  void insertLinesAfter(const Token &T, StringRef Lines);

  /// The includes that this rule adds and removes.
  IncludePlan &includes() { return Includes; }
  /// How \p Use spells the row's adapter. This also includes the support header.
  std::string useAdapter(const Mapping &Row, const Token &Use);

  /// An error in a branch that the build rules out, or in unused code, becomes a warning.
  void report(Severity Level, const Token &At, std::string Message,
              Folding Folds = Folding::IfLeftOut) {
    report(Level, Span{At.Offset, At.End}, std::move(Message), Folds);
  }
  void report(Severity Level, Span At, std::string Message, Folding Folds = Folding::IfLeftOut);
  void require(Requirement::Kind What, StringRef Name, StringRef Detail);
  /// Says that the tokens are not compiled unless something uses them, which gets its own finding.
  void markUnused(const Token &First, const Token &Last);
  /// Says that the name is the project's own in every file of the unit.
  void markUserDefined(const Mapping &Row) { Result.UserDefined.push_back(&Row); }

  RuleOutput take() { return std::move(Result); }

private:
  const Context &Ctx;
  IncludePlan Includes;
  llvm::BitVector Claimed;
  RuleOutput Result;
};

} // namespace hipshift

#endif
