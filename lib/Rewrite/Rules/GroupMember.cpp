// Ports the members that HIP's cooperative groups lack, and reports the groups that differ.

#include "Declarations.h"
#include "Functions.h"
#include "Rule.h"
#include "TypeNames.h"

namespace hipshift {
namespace {

class GroupMember : public Rule {
public:
  void run(Context &File) override {
    if (File.isHipFile() || !File.reach().includes("cooperative_groups.h"))
      return;
    bool HasWarned = false;
    for (const Token &T : File.source().tokens()) {
      if (!T.isIdentifier() || !File.isCuda(T))
        continue;
      if (T.previous().is(".") && T.next().is("("))
        portMember(File, T);
      else if (T.isAny({"tiled_partition", "thread_block_tile"}) && T.next().is("<") &&
               valueOf(File, T.next().next()) > 32)
        File.report(Severity::Error, T,
                    "HIP's tiles do not reach past a wavefront, which may have 32 lanes; join the "
                    "warps through shared memory");
      else if (T.is("coalesced_threads") && T.next().is("(") && !File.options().HasNativeWarps &&
               !std::exchange(HasWarned, true))
        File.report(Severity::Warning, T,
                    "this group follows the hardware, so it may have up to 64 members");
    }
  }

private:
  static int64_t valueOf(const Context &File, const Token &T) {
    const ArrayRef<ReachedMacro> Macros = File.reach().macros(T.Text);
    const bool IsWord = Macros.size() == 1 && Macros[0].Definition->Body.size() == 1;
    return T.next().isAny({">", ","})
               ? integerValue((IsWord ? Macros[0].Definition->Body[0] : T).Text).value_or(0)
               : 0;
  }

  static void portMember(Context &File, const Token &Member) {
    const bool IsShuffle = Member.isAny({"shfl", "shfl_up", "shfl_down", "shfl_xor"});
    if (!IsShuffle &&
        !Member.isAny({"block_rank", "num_blocks", "block_index", "dim_blocks", "dim_threads"}))
      return;
    const Token &Dot = Member.previous();
    const Token *First =
        Dot.previous().is(")") ? &Dot.previous().match().previous() : &Dot.previous();
    const bool IsGroup =
        Dot.previous().is(")")
            ? First->isAny({"this_grid", "this_thread_block"})
            : IsShuffle || declaredType(File, *First).isAny({"auto", "grid_group", "thread_block"});
    while (qualifierOf(*First))
      First = &qualifierOf(*First);
    if (!IsGroup || !First->isIdentifier() || First->previous().isAny({".", "->"}) ||
        (IsShuffle && takesPlainValue(File, Member)))
      return;
    File.includes().needSupport("groups.h", Member);
    File.insertBefore(*First, fmt::format("hipshift::group_{}(", Member.Text));
    File.replace(Dot, Member.next(), IsShuffle ? ", " : "");
  }

  /// HIP shuffles numbers only. What is not a variable of another known type is taken for one.
  static bool takesPlainValue(const Context &File, const Token &Member) {
    const auto Arguments = argumentsOf(Member.next());
    if (!Arguments || Arguments->size() != 2)
      return true;
    const Token &Type = declaredType(File, variableEndingAt(*Arguments->front().second));
    return !Type || Type.Text.ends_with("_t") ||
           Type.isAny(
               {"int", "unsigned", "long", "float", "double", "uint", "short", "char", "bool"});
  }
};

} // namespace

HIPSHIFT_RULE(GroupMember)

} // namespace hipshift
