// Spells out the width of CUB's warp classes, which hipCUB takes from the hardware.

#include "Declarations.h"
#include "Rule.h"
#include "Scopes.h"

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
  void run(Context &File) override {
    if (File.options().HasNativeWarps)
      return;
    for (const ScopedName &Name : findScopedNames(File)) {
      for (const WarpClass &Class : Classes)
        if (const Token &T = Name.part(Class.Name); File.isOpen(T) && T.next().is("<"))
          spellWidth(File, T.next(), Class);
      for (const ScopedName::Part &Part : Name.Parts)
        check(File, Part);
    }
  }

private:
  static void spellWidth(Context &File, const Token &Less, const WarpClass &Class) {
    size_t Given = 1, Depth = 1;
    const Token *T = &Less.next();
    for (; *T && !T->is(";") && !(T->Text.starts_with(">") && T->Text.size() >= Depth);
         T = &T->skip()) {
      Given += Depth == 1 && T->is(",");
      Depth += T->is("<");
      Depth -= T->Text.starts_with(">") ? T->Text.size() : 0;
    }
    if (!T->isAny({">", ">>", ">>>"}) || Given > Class.Before)
      return;
    // `>>` may also close one of the arguments.
    File.replace(*T, fmt::format("{}{}, 32{}", T->Text.take_front(Depth - 1),
                                 Given < Class.Before ? ", " + Class.LastDefault.str() : "",
                                 T->Text.drop_front(Depth - 1)));
  }

  static void check(Context &File, const ScopedName::Part &Part) {
    if (!File.isOpen(*Part.At) || !StringRef(Part.Full).starts_with("cub::"))
      return;
    if (followsHardware(Part.Full))
      File.report(Severity::Warning, *Part.At,
                  fmt::format("hipCUB's '{}' follows the hardware, which may have 64 lanes, while "
                              "the ported code has warps of 32",
                              Part.At->Text));
    else if (Part.At->Text.contains("_WARP_TRANSPOSE") && Part.At->Text.starts_with("BLOCK_"))
      File.report(Severity::Warning, *Part.At,
                  "for 64-lane GPUs this compiles only if the block's size is a multiple of 64");
  }
};

} // namespace

HIPSHIFT_RULE(CubWarpWidth)

} // namespace hipshift
