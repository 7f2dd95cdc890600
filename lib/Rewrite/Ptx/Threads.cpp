// What threads know of themselves and do together: special registers, votes, shuffles, barriers.

#include "Writer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift::ptx {
namespace {

/// PTX's masks have 32 bits, so they cannot follow the hardware's width.
std::string warpCall(Writer &Out, StringRef Name, ArrayRef<std::string> Arguments = {}) {
  if (Out.HasNativeWarps && Name != "laneid" && Name != "warpid")
    Out.refuse();
  return Out.call(Out.HasNativeWarps ? "warp_native.h" : "warp.h", Name, Arguments);
}

/// The last operand of a `.sync` form, and the active lanes for an older one.
std::string members(Writer &Out, size_t Index) {
  return Out.take("sync").empty() ? warpCall(Out, "activemask")
                                  : Out.read(Index, Type::named("u32"));
}

void translateShuffle(Writer &Out) {
  const StringRef Mode = Out.take("up down bfly idx");
  const Type Of = Out.takeType();
  if (Mode.empty() || Of.Bits != 32)
    return Out.refuse();
  const Operand &To = Out.operand(0), &Control = Out.operand(3);
  // Over the whole warp it is one of CUDA's intrinsics.
  if (unsigned Bound = 0; To.What != Operand::Form::Pair && Control.What == Operand::Form::Number &&
                          llvm::to_integer(Control.Text, Bound) &&
                          Bound == (Mode == "up" ? 0 : 31)) {
    const std::string Kind = Mode == "idx" ? "" : Mode == "bfly" ? "_xor" : "_" + Mode.str();
    return Out.write(To, Of,
                     warpCall(Out, fmt::format("shfl{}_sync", Kind),
                              {members(Out, 4), Out.read(1, Of), Out.read(2, Of)}));
  }
  const std::string Lane = warpCall(Out, "laneid");
  const std::string Source =
      Out.hold(Out.call("ptx.h", "ptx::shfl_source",
                        {"hipshift::ptx::" + Mode.str(), Lane, Out.read(2, Of), Out.read(3, Of)}));
  const bool HasFlag = To.What == Operand::Form::Pair;
  Out.write(HasFlag ? To.Parts[0] : To, Of,
            warpCall(Out, "shfl_sync",
                     {members(Out, 4), Out.read(1, Of),
                      fmt::format("{0} < 0 ? {1} : {0}", Source, Lane)}));
  if (HasFlag)
    Out.write(To.Parts[1], Type::named("pred"), Source + " >= 0");
}

/// `vote`, `match` and `redux` are CUDA's intrinsics.
void translateCollective(Writer &Out) {
  const StringRef Stem = Out.stem();
  const StringRef Mode = Out.take(Stem == "vote"    ? "all any uni ballot"
                                  : Stem == "match" ? "any"
                                                    : "add min max and or xor");
  const Type Of = Out.takeType();
  if (Mode.empty() || (Stem != "vote" && !Of.isInteger()))
    return Out.refuse();
  const std::string Value = Stem == "vote" ? Out.read(1, Type::named("pred"))
                                           : fmt::format("({})({})", Of.Cxx, Out.read(1, Of));
  const StringRef Prefix = Stem == "vote" ? "" : Stem == "match" ? "match_" : "reduce_";
  Out.write(0, Stem == "match" ? Type::named("u32") : Of,
            warpCall(Out, fmt::format("{}{}_sync", Prefix, Mode), {members(Out, 2), Value}));
}

void translateBarrier(Writer &Out) {
  const Type Word = Type::named("u32");
  const bool IsOfWarp = !Out.take("warp").empty();
  Out.take("cta");
  Out.take("aligned");
  const StringRef Mode = Out.take(IsOfWarp ? "sync" : "sync arrive red");
  if (Mode.empty())
    return Out.refuse();
  if (IsOfWarp)
    return Out.emit(warpCall(Out, "syncwarp", {Out.read(0, Word)}));
  // Without a count of threads, any barrier waits for the whole block.
  if (Mode == "red") {
    const StringRef Join = Out.take("popc and or");
    if (Join.empty() || Out.operandCount() != 3)
      Out.refuse();
    return Out.write(0, Out.takeType(),
                     fmt::format("__syncthreads_{}({})", Join == "popc" ? "count" : Join,
                                 Out.read(2, Type::named("pred"))));
  }
  const std::string Number = Out.read(0, Word);
  if (Mode == "sync" && Out.operandCount() == 1)
    return Out.emit("__syncthreads()");
  if (Out.operand(1) != Operand{Operand::Form::Number, "32"})
    Out.warn("on a 64-lane GPU two warps run in step, so the barrier never completes if one of a "
             "pair waits for the other; give warps 2n and 2n + 1 the same role");
  Out.emit(Out.call("barriers.h", Mode == "sync" ? "barrier_sync_count" : "barrier_arrive_count",
                    {Number, Out.read(1, Word)}));
}

} // namespace

std::string specialRegister(Writer &Out, const Operand &Name) {
  StringRef Text = Name.Text;
  if (Text == "WARP_SZ")
    return Out.HasNativeWarps ? "warpSize" : "32";
  if (!Text.consume_front("%"))
    return "";
  const StringRef Builtin = llvm::StringSwitch<StringRef>(Text)
                                .Case("tid", "threadIdx")
                                .Case("ntid", "blockDim")
                                .Case("ctaid", "blockIdx")
                                .Case("nctaid", "gridDim")
                                .Default("");
  if (!Name.Selector.empty())
    return !Builtin.empty() && llvm::is_contained({"x", "y", "z"}, Name.Selector)
               ? fmt::format("{}.{}", Builtin, Name.Selector)
               : "";
  if (llvm::is_contained({"laneid", "warpid", "lanemask_eq", "lanemask_lt", "lanemask_le",
                          "lanemask_gt", "lanemask_ge"},
                         Text))
    return warpCall(Out, Text);
  if (!llvm::is_contained({"clock", "clock64", "globaltimer"}, Text))
    return "";
  Out.warn("the counter now has the rate of hipDeviceAttributeWallClockRate");
  return Out.call("intrinsics.h", "ticks", {});
}

bool translateThreads(Writer &Out) {
  const StringRef Stem = Out.stem();
  if (Stem == "shfl") {
    translateShuffle(Out);
  } else if (Stem == "vote" || Stem == "match" || Stem == "redux") {
    translateCollective(Out);
  } else if (Stem == "activemask") {
    const Type Of = Out.takeType();
    Out.write(0, Of, warpCall(Out, Stem));
  } else if (Stem == "bar" || Stem == "barrier") {
    translateBarrier(Out);
  } else if (Stem == "nanosleep") {
    Out.emit(Out.call("intrinsics.h", "sleep_ns", {Out.read(0, Out.takeType())}));
  } else if (Stem == "trap" || Stem == "brkpt") {
    Out.emit(Out.call("intrinsics.h", Stem, {}));
  } else {
    return false;
  }
  return true;
}

} // namespace hipshift::ptx
