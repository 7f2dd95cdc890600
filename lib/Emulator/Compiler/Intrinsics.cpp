// The intrinsics that concern one lane, and the calls that the host answers.

#include "Compiler/Passes.h"
#include "Machine/Services.h"

#include "llvm/Support/Regex.h"

#include <numbers>

using namespace llvm;

namespace hipshift::emulator {
namespace {

/// Where the lane is, and what it was launched with.
Value *lowerQuery(Emitter &Out, StringRef Name, CallInst &Call) {
  const auto Pointer = [&](size_t Offset) {
    return Out.CreateAddrSpaceCast(Out.blockField(Out.getPtrTy(), Offset), Call.getType());
  };
  if (Name.consume_front("workitem.id."))
    return Out.threadId(Name.front() - 'x');
  if (Name.consume_front("workgroup.id."))
    return Out.blockField(Out.getInt32Ty(),
                          offsetof(BlockRegisters, Id) + sizeof(int) * (Name.front() - 'x'));
  if (Name == "kernarg.segment.ptr")
    return Pointer(offsetof(BlockRegisters, Arguments));
  if (Name == "implicitarg.ptr")
    return Pointer(offsetof(BlockRegisters, HiddenArguments));
  if (Name == "dispatch.ptr")
    return Pointer(offsetof(BlockRegisters, DispatchPacket));
  if (Name == "dispatch.id")
    return Out.blockField(Out.getInt64Ty(), offsetof(BlockRegisters, DispatchId));
  if (Name == "groupstaticsize")
    return Out.blockField(Out.getInt32Ty(), offsetof(BlockRegisters, DynamicSharedStart));
  if (Name == "lds.kernel.id")
    return Out.blockField(Out.getInt32Ty(), offsetof(BlockRegisters, SharedTableRow));
  if (Name == "wavefrontsize")
    return Out.getInt32(Out.Owner.WavefrontSize);
  // The device library reads from it on which compute unit it runs.
  if (Name == "s.getreg")
    return Out.getInt32(0);
  if (Name == "is.shared")
    return Out.CreateICmpULT(Out.offsetInWindow(Call.getArgOperand(0)), Out.getInt64(PrivateStart));
  if (Name == "is.private")
    return Out.CreateICmpULE(
        Out.CreateSub(Out.offsetInWindow(Call.getArgOperand(0)), Out.getInt64(PrivateStart)),
        Out.getInt64(UINT32_MAX - PrivateStart));
  return nullptr;
}

Value *lowerLaneMask(Emitter &Out, StringRef Name, CallInst &Call) {
  if (Name.consume_front("mbcnt.")) {
    Value *Below =
        Out.CreateNot(Out.CreateShl(Out.getInt64(-1), Out.toBits(Out.laneInWavefront())));
    Value *Half = Out.CreateTrunc(Out.CreateLShr(Below, Name == "hi" ? 32 : 0), Call.getType());
    Value *Counted = Out.CreateAnd(Call.getArgOperand(0), Half);
    return Out.CreateAdd(Out.CreateUnaryIntrinsic(Intrinsic::ctpop, Counted),
                         Call.getArgOperand(1));
  }
  if (Name == "inverse.ballot")
    return Out.CreateTrunc(
        Out.CreateLShr(Out.toBits(Call.getArgOperand(0)), Out.toBits(Out.laneInWavefront())),
        Out.getInt1Ty());
  if (Name == "writelane")
    return Out.CreateSelect(Out.CreateICmpEQ(Out.laneInWavefront(), Call.getArgOperand(1)),
                            Call.getArgOperand(0), Call.getArgOperand(2));
  return nullptr;
}

/// The hardware's approximations are within an ulp or so of these exact results.
Value *lowerMaths(Emitter &Out, StringRef Name, CallInst &Call) {
  if (Call.arg_empty() || !Call.getArgOperand(0)->getType()->isFloatingPointTy())
    return nullptr;
  Value *X = Call.getArgOperand(0);
  Type *Real = X->getType();
  const auto Apply = [&](Intrinsic::ID Id, Value *To) { return Out.CreateUnaryIntrinsic(Id, To); };
  Constant *One = ConstantFP::get(Real, 1);
  if (Name == "rcp")
    return Out.CreateFDiv(One, X);
  if (Name == "rsq")
    return Out.CreateFDiv(One, Apply(Intrinsic::sqrt, X));
  if (Name == "sqrt")
    return Apply(Intrinsic::sqrt, X);
  if (Name == "exp2")
    return Apply(Intrinsic::exp2, X);
  if (Name == "log")
    return Apply(Intrinsic::log2, X);
  if (Name == "sin" || Name == "cos") {
    Value *Angle = Out.CreateFMul(Out.CreateFPExt(X, Out.getDoubleTy()),
                                  ConstantFP::get(Out.getDoubleTy(), 2 * std::numbers::pi));
    return Out.CreateFPTrunc(Apply(Name == "sin" ? Intrinsic::sin : Intrinsic::cos, Angle), Real);
  }
  if (Name == "fract") {
    APFloat BelowOne = cast<ConstantFP>(One)->getValue();
    BelowOne.next(/*nextDown=*/true);
    return Out.CreateMinimum(Out.CreateFSub(X, Apply(Intrinsic::floor, X)),
                             ConstantFP::get(Real, BelowOne));
  }
  if (Name == "fmed3") {
    Value *Y = Call.getArgOperand(1), *Z = Call.getArgOperand(2);
    Value *Less = Out.CreateMinNum(X, Y);
    Value *Median = Out.CreateMaxNum(Less, Out.CreateMinNum(Out.CreateMaxNum(X, Y), Z));
    Value *AnyNan = Out.CreateOr(Out.CreateFCmpUNO(X, Y), Out.CreateFCmpUNO(Z, Z));
    return Out.CreateSelect(AnyNan, Out.CreateMinNum(Less, Z), Median);
  }
  if (Name == "frexp.mant" || Name == "frexp.exp") {
    Value *Parts = Out.CreateIntrinsic(Intrinsic::frexp, {Real, Out.getInt32Ty()}, {X});
    return Name == "frexp.mant" ? Out.CreateExtractValue(Parts, 0)
                                : Out.CreateTrunc(Out.CreateExtractValue(Parts, 1), Call.getType());
  }
  if (Name == "class") {
    Value *Matches = Out.getFalse();
    for (unsigned Class = 1; Class < fcAllFlags; Class *= 2) {
      Value *IsAsked = Out.CreateIsNotNull(Out.CreateAnd(Call.getArgOperand(1), Class));
      Matches = Out.CreateOr(Matches, Out.CreateAnd(IsAsked, Out.createIsFPClass(X, Class)));
    }
    return Matches;
  }
  return nullptr;
}

Value *lowerClock(Emitter &Out, StringRef /*Name*/, CallInst &Call) {
  const Clock Read = clockReadBy(Call);
  return Read ? Out.fromBits(Out.callHost(Out.getInt64Ty(), Read), Call.getType()) : nullptr;
}

Value *lowerToHostFunction(Emitter &Out, StringRef Name, CallInst &Call) {
  const LaneInstruction Function = findLaneInstruction(Name, Out.Owner.Target);
  const bool IsWideField = Name.ends_with("bfe") && !Call.getType()->isIntegerTy(32);
  if (!Function || IsWideField)
    return nullptr;
  SmallVector<Value *> Operands;
  for (Value *Each : Call.args())
    Operands.push_back(Out.toBits(Each));
  Operands.resize(6, Out.getInt64(0));
  return Out.fromBits(Out.callHost(Out.getInt64Ty(), Function, Operands), Call.getType());
}

/// Those that only concern timing, caches or the optimiser.
bool doesNothing(StringRef Name, const CallInst &Call) {
  static const Regex Hint(
      "^(s\\.(wait|sleep|nop|setprio|dcache|barrier\\.signal|prefetch)|sched\\.|"
      "iglp\\.|buffer\\.wbinvl1|ds\\.gws\\.init)");
  return Call.getType()->isVoidTy() &&
         (Hint.match(Name) || Call.isLifetimeStartOrEnd() ||
          is_contained({Intrinsic::experimental_noalias_scope_decl, Intrinsic::debugtrap,
                        Intrinsic::prefetch, Intrinsic::donothing, Intrinsic::assume},
                       Call.getIntrinsicID()));
}

/// LLVM's own intrinsics that would not mean on the host what they mean on the device.
bool isDeviceSpecific(const IntrinsicInst &Call) {
  return isa<ConstrainedFPIntrinsic>(Call) ||
         is_contained({Intrinsic::not_intrinsic, Intrinsic::read_register, Intrinsic::vastart,
                       Intrinsic::stacksave, Intrinsic::stackrestore, Intrinsic::fptrunc_round,
                       Intrinsic::set_rounding, Intrinsic::set_fpenv, Intrinsic::get_fpenv},
                      Call.getIntrinsicID());
}

void lower(Emitter &Out, IntrinsicInst &Call) {
  const StringRef Name = amdIntrinsicOf(Call);
  constexpr uint64_t Interrupt = 1;
  if (doesNothing(Name, Call))
    return Emitter::replace(Call, nullptr);
  if (Name == "s.sendmsg" && Call.getArgOperand(0) == Out.getInt32(Interrupt)) {
    Out.callHost(Out.getVoidTy(), serveHostCalls);
    return Emitter::replace(Call, nullptr);
  }
  if (is_contained({Intrinsic::trap, Intrinsic::ubsantrap}, Call.getIntrinsicID())) {
    Out.fail(Fault::Kind::Trap,
             Out.Code.getName() == "__assert_fail" ? "an assertion failed in a kernel"
                                                   : "a kernel trapped, as abort and assert do",
             Call);
    return Emitter::replace(Call, nullptr);
  }
  for (const auto Lowering :
       {lowerClock, lowerQuery, lowerLaneMask, lowerMaths, lowerImage, lowerToHostFunction})
    if (Value *Result = Lowering(Out, Name, Call))
      return Emitter::replace(Call, Result);
  if (!Name.empty() || isDeviceSpecific(Call))
    Out.refuse(Call, "the intrinsic " + Call.getCalledFunction()->getName());
}

void lowerHeapCall(Emitter &Out, CallInst &Call) {
  if (Call.getType()->isVoidTy()) {
    Out.callHost(Out.getVoidTy(), deviceFree, {Call.getArgOperand(0)});
    return Emitter::replace(Call, nullptr);
  }
  Emitter::replace(Call, Out.callHost(Call.getType(), deviceMalloc, {Call.getArgOperand(0)}));
}

} // namespace

Clock clockReadBy(const Instruction &What) {
  constexpr uint64_t GetRealTime = 131;
  const auto *Call = dyn_cast<IntrinsicInst>(&What);
  if (!Call)
    return nullptr;
  const StringRef Name = amdIntrinsicOf(What);
  if (Call->getIntrinsicID() == Intrinsic::readcyclecounter || Name == "s.memtime")
    return readClock;
  if (Call->getIntrinsicID() == Intrinsic::readsteadycounter || Name == "s.memrealtime" ||
      (Name == "s.sendmsg.rtn" &&
       cast<ConstantInt>(Call->getArgOperand(0))->equalsInt(GetRealTime)))
    return readWallClock;
  return nullptr;
}

void lowerIntrinsics(Emitter &Out) {
  for (CallInst *Call : Out.all<CallInst>()) {
    Out.SetInsertPoint(Call);
    // HIP's headers declare the heap's functions with other types than the device library's.
    const auto *Callee = dyn_cast<Function>(Call->getCalledOperand());
    if (auto *Intrinsic = dyn_cast<IntrinsicInst>(Call))
      lower(Out, *Intrinsic);
    else if (Callee && isReplacedByHost(*Callee))
      lowerHeapCall(Out, *Call);
    else if (Callee && Callee->isDeclaration())
      Out.refuse(*Call, "the function " + Callee->getName() + ", which has no LLVM IR,");
  }
  for (UnreachableInst *End : Out.all<UnreachableInst>()) {
    Out.SetInsertPoint(End);
    Out.fail(
        Fault::Kind::Trap,
        "a kernel came to a place that the compiler took to be unreachable, such as the end of "
        "a function that must return a value",
        *End);
  }
}

} // namespace hipshift::emulator
