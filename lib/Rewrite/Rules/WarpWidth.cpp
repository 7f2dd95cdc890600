// Keeps warps at the 32 lanes that CUDA code assumes, also where a wavefront has 64.

#include "Declarations.h"
#include "Rule.h"
#include "WarpCalls.h"

#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

bool isMatchOrReduce(const Token &T) {
  return T.Text.ends_with("_sync") &&
         (T.Text.starts_with("__match_") || T.Text.starts_with("__reduce_"));
}

bool isWarpName(const Token &T) {
  return T.isIdentifier() && (T.is("warpSize") || isWarpCall(T) || isMatchOrReduce(T));
}

/// HIP refuses such a mask, so the code cannot have been written for HIP.
bool hasLiteral32BitMask(const Token &T) {
  const Token &Mask = T.next().next();
  return T.Text.ends_with("_sync") && Mask.Kind == TokenKind::Number && Mask.Text.size() <= 11 &&
         !Mask.Text.contains_insensitive('l');
}

bool isDeclared(const SourceFile &File, const Token &T) {
  const Macro *M = File.macroOf(T);
  if (M && (M->Name == &T || M->hasParameter(T.Text)))
    return true;
  const Token &Before = T.previous();
  const bool IsPointedTo =
      Before.isAny({"*", "&"}) && Before.previous().isAny({"int", "unsigned", "(", ",", "="});
  if (T.is("warpSize") && (T.next().isAny({"=", "("}) || IsPointedTo) && !Before.isAny({".", "->"}))
    return true;
  return Before.isIdentifier() && !(M && M->Name == &Before) &&
         !Before.isAny({"return", "else", "do", "case", "and", "or", "not", "unroll", "if"});
}

class WarpWidth : public Rule {
public:
  void run(Context &File) override {
    std::vector<const Token *> Uses;
    for (const Token &T : File.source().tokens())
      if (isWarpName(T) && File.isOpen(T) && !qualifierOf(T) && !isDeclared(File.source(), T))
        Uses.push_back(&T);
    if (Uses.empty())
      return;
    findOwnNames(File);
    // Elsewhere `warpSize` comes from a header that we cannot see.
    const Language Lang = File.options().Lang;
    HasDeviceCode = Lang == Language::Cuda || Lang == Language::CudaHeader ||
                    llvm::any_of(File.source().tokens(), [](const Token &T) {
                      return T.isAny({"__device__", "__global__", "threadIdx"}) || isWarpCall(T) ||
                             (T.is("warpSize") && T.inDirective());
                    });
    const bool IsCudaAfterAll = llvm::any_of(Uses, [&](const Token *T) {
      return hasLiteral32BitMask(*T) && !File.main().state(*T).IsRuledOut && !Own.contains(T->Text);
    });
    for (const Token *T : Uses)
      if (!File.isHip(*T) || (IsCudaAfterAll && File.main().state(*T).For != Vendor::Amd))
        port(File, *T);
  }

private:
  void findOwnNames(const Context &File) {
    for (const ReachedFile *Reached : File.reach().files())
      for (const Token &T : Reached->Source->tokens())
        if (isWarpName(T) && Reached->state(T).TakenOnDevice != Truth::False &&
            isDeclared(*Reached->Source, T))
          Own.insert(T.Text);
  }

  void port(Context &File, const Token &T) {
    if (T.previous().isAny({".", "->"})) {
      if (T.is("warpSize") && !Own.contains(T.Text))
        warnOnce(File, T,
                 "this is the hardware's width, which may be 64, while ported kernels have warps "
                 "of 32; use 32 if it shapes a launch");
    } else if (Own.contains(T.Text)) {
      // The body of a macro is ported where it stands.
      if (File.reach().macros(T.Text).empty())
        warnOnce(File, T,
                 fmt::format("the project declares '{}' too, so it stays; where it means CUDA's, "
                             "it follows the hardware, which may have 64 lanes",
                             T.Text));
    } else if (isMatchOrReduce(T)) {
      File.report(Severity::Error, T,
                  fmt::format("'{}' needs a 64-bit mask in HIP, and spans a whole wavefront; write "
                              "it with shuffles and votes",
                              T.Text));
    } else if (T.is("warpSize")) {
      if (HasDeviceCode)
        File.replace(T.previous().is("::") ? T.previous() : T, T, "32");
    } else if (!T.is("__syncwarp") || !T.next().next().is(")")) {
      File.includes().needSupport("warp.h", T);
      File.replace(T, fmt::format("hipshift::{}", T.Text.drop_front(2)));
    }
  }

  void warnOnce(Context &File, const Token &T, const std::string &Message) {
    if (Said.insert(Message).second)
      File.report(Severity::Warning, T, Message);
  }

  llvm::StringSet<> Own, Said;
  bool HasDeviceCode = false;
};

} // namespace

HIPSHIFT_RULE(WarpWidth)

} // namespace hipshift
