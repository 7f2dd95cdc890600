// Ports the members that HIP's cooperative groups lack, and reports the groups that differ.

#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

using namespace clang;
using namespace ast_matchers;

bool isShuffle(const Token &T) { return T.isAny({"shfl", "shfl_up", "shfl_down", "shfl_xor"}); }

/// HIP's give 64 bits even for a tile.
bool isVote(const Token &T) { return T.isAny({"ballot", "match_any", "match_all"}); }

/// Any group has these, but HIP's grid lacks them or counts in 32 bits.
bool differsInGrid(const Token &T) {
  return T.isAny({"size", "num_threads", "thread_rank", "thread_index"});
}

bool hasNoPort(const Token &T) { return T.isAny({"barrier_arrive", "barrier_wait", "get_type"}); }

/// The calls of members that HIP's groups may lack.
TokenList memberCalls(const Context &Ctx) {
  const bool HasGrid = !Ctx.source().usesOfAny({"this_grid", "grid_group"}).empty();
  TokenList Calls = Ctx.source().usesOfAny(
      {"shfl", "shfl_up", "shfl_down", "shfl_xor", "block_rank", "num_blocks", "block_index",
       "dim_blocks", "dim_threads", "ballot", "match_any", "match_all", "size", "num_threads",
       "thread_rank", "thread_index", "barrier_arrive", "barrier_wait", "get_type"});
  llvm::erase_if(Calls, [&](const Token *T) {
    return !isMemberAccess(*T) || !T->next().is("(") || !T->next().match() || !Ctx.isCuda(*T) ||
           (differsInGrid(*T) && !HasGrid);
  });
  return Calls;
}

/// The start of the first template argument of each tile.
TokenList tileSizes(const Context &Ctx) {
  TokenList Sizes;
  for (const Token &T : each(Ctx.source().usesOfAny({"tiled_partition", "thread_block_tile"})))
    if (T.next().is("<") && Ctx.isCuda(T))
      Sizes.push_back(&T.next().next());
  return Sizes;
}

class GroupMember : public Rule {
public:
  Stage stage() const override { return Stage::Calls; }

  std::vector<Place> triggers(const Context &Ctx) override {
    if (!Ctx.reach().includes("cooperative_groups.h"))
      return {};
    TokenList Names = memberCalls(Ctx);
    llvm::copy_if(tileSizes(Ctx), std::back_inserter(Names),
                  [](const Token *T) { return T->isIdentifier(); });
    return Ctx.places(Names);
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    Tree.forEachMember([&](const Token &Name, QualType Class, const Expr &) {
      const RecordDecl *Record = Class->getAsRecordDecl();
      const bool IsOfGroup =
          Record && Tree.isFromPrelude(*Record) &&
          StringRef(Record->getQualifiedNameAsString()).starts_with("cooperative_groups::") &&
          (!differsInGrid(Name) || Record->getName() == "grid_group");
      (IsOfGroup ? Calls[&Name].IsOfGroup : Calls[&Name].IsOfOther) = true;
    });
    // Every form of a call of a member: resolved, left to an instantiation, or failed. A template's
    // parameter is no number, as another file may instantiate it.
    const auto Member = anyOf(memberExpr(), cxxDependentScopeMemberExpr(), unresolvedMemberExpr());
    Tree.forEach<Expr>(expr(has(expr(Member))), [&](const Expr &Call) {
      const auto Parts = llvm::to_vector(Call.children());
      const Token &Name =
          Parts.size() == 3 && Parts[0] ? Tree.tokenAt(Parts[0]->getEndLoc()) : Token::none();
      if (const auto *Value = isShuffle(Name) ? dyn_cast_or_null<Expr>(Parts[1]) : nullptr;
          Value && !Value->getType().isNull())
        (Value->getType()->isArithmeticType() ? Calls[&Name].TakesNumber
                                              : Calls[&Name].TakesOther) = true;
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (Ctx.isHipFile() || !Ctx.reach().includes("cooperative_groups.h"))
      return;
    for (const Token &Member : each(memberCalls(Ctx)))
      if (isVote(Member) || differsInGrid(Member) || hasNoPort(Member))
        portIfSure(Out, Member, Calls.lookup(&Member));
      else
        port(Out, Member, Calls.lookup(&Member));
    for (const Token &Size : each(tileSizes(Ctx)))
      portTile(Ctx, Out, Size);
    for (const Token &T : each(Ctx.source().uses("coalesced_threads")))
      if (T.next().is("(") && Ctx.isCuda(T) && !Ctx.options().HasNativeWarps)
        return Out.report(Severity::Warning, T,
                          "this group uses the hardware's width, so it may have up to 64 members; "
                          "do not assume that it has at most 32");
  }

private:
  /// What a call is in any instantiation. Where neither of a pair is set, it is unknown.
  struct Call {
    bool IsOfGroup = false, IsOfOther = false;
    bool TakesNumber = false, TakesOther = false;
  };

  static std::optional<int64_t> valueOf(const Context &Ctx, const Token &T) {
    if (!T.next().isAny({">", ">>", ","}))
      return std::nullopt;
    const ArrayRef<ReachedMacro> Macros = Ctx.reach().macros(T.Text);
    if (Macros.size() == 1 && Macros[0].Definition->Body.size() == 1)
      return integerValue(Macros[0].Definition->Body[0].Text);
    return T.isIdentifier() ? Ctx.meaningOf(T).Value : integerValue(T.Text);
  }

  /// The support header adds the tiles of several warps to HIP's own, so it is right for any size.
  /// It would hide the tile of 64 lanes that code for AMD may count on.
  static void portTile(const Context &Ctx, ChangeBuilder &Out, const Token &Size) {
    const std::optional<int64_t> Threads = valueOf(Ctx, Size);
    if (Threads && *Threads <= 32)
      return;
    if (!Ctx.options().HasNativeWarps && !Ctx.reach().hasHandPort())
      Out.includes().needSupport("tiles.h", Size);
    else if (Threads)
      Out.report(Severity::Error, Size.previous().previous(),
                 "HIP's tiles do not reach past a wavefront, which may have 32 lanes; join the "
                 "warps through shared memory");
  }

  /// The first token of `group` or `cg::this_grid()` before \p Dot; none if it is not that simple.
  static const Token &startOfObject(const Token &Dot) {
    const Token *First = Dot.previous().is(")")
                             ? &beforeTemplateArguments(Dot.previous().match().previous())
                             : &Dot.previous();
    while (First->is("]"))
      First = &First->match().previous();
    while (qualifierOf(*First))
      First = &qualifierOf(*First);
    if (!First->isIdentifier())
      return Token::none();
    return isMemberAccess(*First) ? startOfObject(First->previous()) : *First;
  }

  /// Other classes have members of these names, so a call on an unknown one stays.
  static void portIfSure(ChangeBuilder &Out, const Token &Member, const Call &Is) {
    if (Is.IsOfGroup && hasNoPort(Member))
      Out.report(Severity::Error, Member,
                 fmt::format("HIP's groups have no member '{}'{}", Member.Text,
                             Member.is("get_type") ? "" : "; call sync() where the group waits"));
    else if (Is.IsOfGroup && !Is.IsOfOther && startOfObject(Member.previous()))
      port(Out, Member, Is);
  }

  /// HIP shuffles numbers only. The support header's shuffles take any value, and any object that
  /// can shuffle an int.
  static void port(ChangeBuilder &Out, const Token &Member, const Call &Is) {
    const bool IsShuffle = isShuffle(Member);
    const auto Arguments = argumentsOf(Member.next());
    if ((Is.IsOfOther && !Is.IsOfGroup) || !Arguments ||
        (!isVote(Member) && Arguments->size() != (IsShuffle ? 2 : 0)) ||
        (IsShuffle && Is.TakesNumber && !Is.TakesOther))
      return;
    const Token &First = startOfObject(Member.previous());
    if (!First || Is.IsOfOther || (!Is.IsOfGroup && !IsShuffle))
      return Out.report(
          Severity::Warning, Member,
          fmt::format("if this is a cooperative group, HIP's class {}; call hipshift::group_{}() "
                      "from hipshift/groups.h instead",
                      IsShuffle ? "shuffles only numbers and not structs" : "lacks this member",
                      Member.Text));
    Out.includes().needSupport("groups.h", Member);
    Out.wrap(
        First, Member.next().match(),
        fmt::format("hipshift::group_{}({}", Member.Text, Member.previous().is("->") ? "*" : ""));
    Out.replace(Member.previous(), Member.next(), Arguments->empty() ? "" : ", ");
  }

  llvm::DenseMap<const Token *, Call> Calls;
};

} // namespace

HIPSHIFT_RULE(GroupMember)

} // namespace hipshift
