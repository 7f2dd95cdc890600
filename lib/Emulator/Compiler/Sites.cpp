// At a site a lane leaves its operands in its Lane, waits, and finds the result there.

#include "Compiler/Passes.h"
#include "Machine/Services.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace hipshift::emulator {
namespace {

/// The parts of the mask of active lanes can be read as registers.
StringRef registerReadBy(const Instruction &What) {
  const auto *Call = dyn_cast<IntrinsicInst>(&What);
  if (!Call || Call->getIntrinsicID() != Intrinsic::read_register)
    return "";
  const auto *Name = cast<MDNode>(cast<MetadataAsValue>(Call->getArgOperand(0))->getMetadata());
  return cast<MDString>(Name->getOperand(0))->getString();
}

Value *voteOf(Emitter &Out, CallInst &Call) {
  const StringRef Name = amdIntrinsicOf(Call);
  if (Name.empty())
    return Out.getTrue();
  if (Name == "ballot")
    return Call.getArgOperand(0);
  const uint64_t Predicate = cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue();
  return Out.CreateCmp(static_cast<CmpInst::Predicate>(Predicate), Call.getArgOperand(0),
                       Call.getArgOperand(1));
}

Value *resultFrom(Emitter &Out, CallInst &Call, Value *Bits) {
  return Out.fromBits(registerReadBy(Call) == "exec_hi" ? Out.CreateLShr(Bits, 32) : Bits,
                      Call.getType());
}

void storeOperand(Emitter &Out, size_t Index, Value *Operand) {
  // The hardware's registers always hold something.
  Out.storeLaneField(Out.CreateFreeze(Out.toBits(Operand)),
                     offsetof(Lane, Operands) + Index * sizeof(uint64_t));
}

void passOperands(Emitter &Out, CallInst &Call, Site &At) {
  if (At.Kind == SiteKind::Ballot)
    return storeOperand(Out, 0, voteOf(Out, Call));
  size_t Operands = 0, Controls = 0;
  // This older form has no operand for the lanes that are left out.
  if (amdIntrinsicOf(Call) == "mov.dpp")
    storeOperand(Out, Operands++, Call.getArgOperand(0));
  for (const auto [Index, Argument] : enumerate(Call.args())) {
    if (Call.paramHasAttr(Index, Attribute::ImmArg))
      At.Controls[Controls++] = cast<ConstantInt>(Argument)->getZExtValue();
    else
      storeOperand(Out, Operands++, Argument);
  }
  if (At.Kind == SiteKind::BackwardPermute || At.Kind == SiteKind::ForwardPermute)
    At.Controls[0] = Out.Owner.Target.starts_with("gfx9") ? 64 : 32;
}

} // namespace

std::optional<SiteKind> siteKindOf(const Instruction &What) {
  if (registerReadBy(What).starts_with("exec"))
    return SiteKind::Ballot;
  const StringRef Name = amdIntrinsicOf(What);
  if (Name.empty() || What.getType()->getPrimitiveSizeInBits() > 64)
    return std::nullopt;
  // From this pattern on, a swizzle is one for Fourier transforms.
  if (Name == "ds.swizzle" && cast<ConstantInt>(What.getOperand(1))->getZExtValue() >= 0xe000)
    return std::nullopt;
  return StringSwitch<std::optional<SiteKind>>(Name)
      .Case("wave.barrier", SiteKind::Step)
      .Cases({"s.barrier", "s.barrier.wait"}, SiteKind::Barrier)
      .Case("ds.gws.barrier", SiteKind::GridBarrier)
      .Cases({"ballot", "icmp", "fcmp"}, SiteKind::Ballot)
      .Case("readlane", SiteKind::ReadLane)
      .Case("readfirstlane", SiteKind::ReadFirstLane)
      .Case("ds.bpermute", SiteKind::BackwardPermute)
      .Case("ds.permute", SiteKind::ForwardPermute)
      .Case("ds.swizzle", SiteKind::Swizzle)
      .Cases({"update.dpp", "mov.dpp"}, SiteKind::Dpp)
      .Case("mov.dpp8", SiteKind::Dpp8)
      .Case("permlane16", SiteKind::PermuteInRow)
      .Case("permlanex16", SiteKind::PermuteAcrossRows)
      .Case("permlane64", SiteKind::SwapHalves)
      .Default(std::nullopt);
}

std::vector<CallInst *> emitSites(Emitter &Out, ArrayRef<Meeting> Meetings) {
  std::vector<CallInst *> Waits;
  for (auto [Where, At] : zip_equal(Meetings, Out.Owner.Kept.Sites.emplace_back(Meetings.size()))) {
    Instruction &What = *Where.Before;
    At = {.Kind = Where.Kind, .Source = Out.sourceOf(What)};
    Out.SetInsertPoint(&What);
    if (At.Kind == SiteKind::Call) {
      Out.callHost(Out.getVoidTy(), enterCall, {Out.hostPointer(&At)});
      Out.SetInsertPoint(What.getNextNode());
      Out.callHost(Out.getVoidTy(), leaveCall);
      continue;
    }
    const std::optional<MatrixInstruction> Product = matrixInstructionOf(Out.Owner, What);
    if (Product) {
      At.Product = *Product;
      passMatrices(Out, cast<CallInst>(What));
    }
    auto *Intrinsic = siteKindOf(What) ? cast<CallInst>(&What) : nullptr;
    if (Intrinsic)
      passOperands(Out, *Intrinsic, At);
    else if (At.Kind == SiteKind::Poll)
      storeOperand(Out, 0, *addressOf(What));
    Waits.push_back(Out.callHost(Out.getVoidTy(), meetOnFibre, {Out.hostPointer(&At)}));

    if (Product) {
      Emitter::replace(What, loadMatrixSums(Out, What.getType()));
    } else if (Intrinsic && What.getType()->isVoidTy()) {
      Emitter::replace(What, nullptr);
    } else if (Intrinsic) {
      Value *Bits = Out.loadLaneField(Out.getInt64Ty(), offsetof(Lane, Result));
      Emitter::replace(What, resultFrom(Out, *Intrinsic, Bits));
    } else if (At.Kind == SiteKind::Poll) {
      Out.SetInsertPoint(What.getNextNode());
      Value *Polled = isa<AtomicCmpXchgInst>(What) ? Out.CreateExtractValue(&What, 0) : &What;
      if (!Polled->getType()->isAggregateType())
        Out.storeLaneField(Out.toBits(Polled), offsetof(Lane, Result));
    }
  }
  return Waits;
}

void lowerForOneLane(Emitter &Out) {
  for (CallInst *Call : Out.all<CallInst>()) {
    Out.SetInsertPoint(Call);
    const std::optional<SiteKind> Kind = siteKindOf(*Call);
    if (Kind == SiteKind::Ballot) {
      Value *Bit = Out.CreateShl(Out.toBits(voteOf(Out, *Call)), Out.toBits(Out.laneInWavefront()));
      Emitter::replace(*Call, resultFrom(Out, *Call, Bit));
    } else if (Kind == SiteKind::ReadFirstLane) {
      Emitter::replace(*Call, Call->getArgOperand(0));
    } else if (Kind == SiteKind::Step) {
      Emitter::replace(*Call, nullptr);
    }
  }
}

} // namespace hipshift::emulator
