// Reports warp code, which assumes 32 lanes where many AMD GPUs have 64.

#include "Declarations.h"
#include "Rule.h"

namespace hipshift {
namespace {

bool takesMask(const Token &T) {
  return T.is("__syncwarp") ||
         (T.Text.ends_with("_sync") &&
          (T.isAny({"__ballot_sync", "__all_sync", "__any_sync"}) || T.Text.starts_with("__shfl") ||
           T.Text.starts_with("__match_") || T.Text.starts_with("__reduce_")));
}

class WarpWidth : public Rule {
public:
  void run(Context &File) override {
    bool HasWarned = false;
    for (const Token &T : File.source().tokens()) {
      if (!T.isIdentifier() || !(T.Text.starts_with("__") || T.is("warpSize")) || !File.isOpen(T) ||
          !File.reach().macros(T.Text).empty())
        continue;
      const Token &Mask = T.next().next();
      if (takesMask(T) && T.next().is("(") && !Mask.is(")")) {
        // A 32-bit literal cannot have compiled as HIP. Any other mask there may have 64 bits.
        const bool Is32Bit = Mask.Kind == TokenKind::Number && Mask.Text.size() <= 11 &&
                             !Mask.Text.contains_insensitive('l');
        if (Is32Bit || !File.isHip(T))
          File.report(Severity::Error, T,
                      fmt::format("'{}' needs a 64-bit mask in HIP, and a wavefront may have 64 "
                                  "lanes; rewrite the call for both widths",
                                  T.Text));
      } else if (!HasWarned && !File.isHip(T) &&
                 T.isAny({"warpSize", "__activemask", "__ballot", "__all", "__any", "__shfl",
                          "__shfl_up", "__shfl_down", "__shfl_xor"})) {
        HasWarned = true;
        File.report(Severity::Warning, T,
                    fmt::format("'{}' follows the hardware, which has 64 lanes on some AMD GPUs; "
                                "check this file for code that assumes 32",
                                T.Text));
      }
    }
  }
};

} // namespace

HIPSHIFT_RULE(WarpWidth)

} // namespace hipshift
