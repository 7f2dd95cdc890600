// Spells out the width of CUB's warp classes, which hipCUB takes from the hardware.

#include "Analysis/Scopes.h"
#include "Rule.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

struct WarpClass {
  StringRef Name;
  size_t Before;         ///< template arguments before the width
  StringRef LastDefault; ///< of those, if it has one
};

constexpr WarpClass Classes[] = {{"cub::WarpReduce", 1, ""},
                                 {"cub::WarpScan", 1, ""},
                                 {"cub::WarpExchange", 2, ""},
                                 {"cub::WarpMergeSort", 2, ""},
                                 {"cub::WarpLoad", 3, "hipcub::WARP_LOAD_DIRECT"},
                                 {"cub::WarpStore", 3, "hipcub::WARP_STORE_DIRECT"}};

/// These number or arrange lanes by the hardware's wavefront, and take no width.
bool followsHardware(StringRef Full) {
  return Full.consume_front("cub::") &&
         (Full.starts_with("LaneMask") || Full.ends_with("WarpStriped") ||
          llvm::is_contained(
              {"LaneId", "WarpId", "WARP_BALLOT", "WARP_ANY", "WARP_ALL", "MatchAny"}, Full));
}

class CubWarpWidth : public Rule {
public:
  Stage stage() const override { return Stage::Phrases; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (Ctx.options().HasNativeWarps)
      return;
    for (const ScopedName &Name : findScopedNames(Ctx)) {
      for (const WarpClass &Class : Classes)
        if (const Token &T = Name.part(Class.Name); Ctx.isEditable(T) && T.next().is("<"))
          spellWidth(Out, T.next(), Class);
      for (const ScopedName::Part &Part : Name.Parts)
        check(Ctx, Out, Part);
    }
  }

private:
  static void spellWidth(ChangeBuilder &Out, const Token &Less, const WarpClass &Class) {
    const auto [Close, Inner, Given] = readAngles(Less);
    if (!*Close || Given > Class.Before || Out.hasClaimed(*Close))
      return;
    Out.replace(*Close, fmt::format("{}{}, 32{}", Close->Text.take_front(Inner),
                                    Given < Class.Before ? ", " + Class.LastDefault.str() : "",
                                    Close->Text.drop_front(Inner)));
  }

  static void check(const Context &Ctx, ChangeBuilder &Out, const ScopedName::Part &Part) {
    if (!Ctx.isEditable(*Part.At) || !StringRef(Part.Full).starts_with("cub::"))
      return;
    if (followsHardware(Part.Full))
      Out.report(Severity::Warning, *Part.At,
                 fmt::format("hipCUB's '{}' uses the hardware's width, which may be 64 lanes, "
                             "while the ported code has warps of 32; compute lanes and warps from "
                             "threadIdx.x and 32, and use a blocked or striped layout",
                             Part.At->Text));
    else if (Part.At->Text.contains("_WARP_TRANSPOSE") && Part.At->Text.starts_with("BLOCK_"))
      transposeByBlock(Out, *Part.At);
  }

  /// Transposing the whole block gives each thread the same items, at any size of the block.
  static void transposeByBlock(ChangeBuilder &Out, const Token &Algorithm) {
    const bool IsArgument =
        Algorithm.next().is(">") &&
        openingAngle(Algorithm.next()).previous().isAny({"BlockLoad", "BlockStore"});
    if (const auto [Before, After] = Algorithm.Text.split("_WARP");
        IsArgument && After == "_TRANSPOSE")
      Out.replace(Algorithm, (Before + After).str());
    else
      Out.report(Severity::Warning, Algorithm,
                 "for 64-lane GPUs this algorithm compiles only if the block size is a multiple of "
                 "64; use such a size, or an algorithm that transposes the whole block");
  }
};

} // namespace

HIPSHIFT_RULE(CubWarpWidth)

} // namespace hipshift
