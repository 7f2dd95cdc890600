// Private pointers have 32 bits, so a lane's variables cannot be on the host's stack.

#include "Compiler/Passes.h"

using namespace llvm;

namespace hipshift::emulator {
namespace {

/// Also the least that a call takes, so that endless recursion ends before the host's stack does.
constexpr uint64_t FrameAlignment = 64;

Value *loadStack(Emitter &Out) {
  return Out.loadLaneField(Out.getInt32Ty(), offsetof(Lane, Stack));
}

/// Takes a frame for the time of the call, and returns its start.
Value *pushFrame(Emitter &Out, uint64_t Size) {
  Instruction &First = *Out.Prologue.getNextNode()->getFirstInsertionPt();
  Value *Start = Out.inPrologue([&] { return loadStack(Out); });
  for (ReturnInst *Return : Out.all<ReturnInst>()) {
    Out.SetInsertPoint(Return);
    Out.storeLaneField(Start, offsetof(Lane, Stack));
  }
  Out.SetInsertPoint(&First);
  Value *End = Out.CreateAdd(Out.toBits(Start), Out.getInt64(Size));
  Out.storeLaneField(Out.CreateTrunc(End, Out.getInt32Ty()), offsetof(Lane, Stack));
  Out.unless(Out.CreateICmpULE(
      End, Out.toBits(Out.loadLaneField(Out.getInt32Ty(), offsetof(Lane, StackEnd)))));
  Out.fail(Fault::Kind::BadAccess, "a kernel's calls overflow its stack", First);
  return Start;
}

} // namespace

uint64_t lowerStack(Emitter &Out, bool IsLoop) {
  uint64_t Size = 0;
  SmallVector<std::pair<AllocaInst *, uint64_t>> Offsets;
  for (AllocaInst *Variable : Out.all<AllocaInst>()) {
    const std::optional<TypeSize> Own = Variable->getAllocationSize(Out.Code.getDataLayout());
    if (!Own) {
      Out.refuse(*Variable, "an array whose size is not constant");
      continue;
    }
    Size = alignTo(Size, Variable->getAlign());
    Offsets.emplace_back(Variable, Size);
    Size += *Own;
  }
  Size = alignTo(Size, FrameAlignment);

  Value *Start = Out.getInt32(PrivateStart);
  if (!Out.IsKernel)
    Start = pushFrame(Out, Size = std::max(Size, FrameAlignment));
  else if (!IsLoop)
    Start = Out.inPrologue([&] { return Out.CreateSub(loadStack(Out), Out.getInt32(Size)); });
  Out.SetInsertPoint(Out.Prologue.getTerminator());
  for (const auto &[Variable, Offset] : Offsets)
    Emitter::replace(*Variable, Out.CreateIntToPtr(Out.CreateAdd(Start, Out.getInt32(Offset)),
                                                   Variable->getType()));
  return Size;
}

} // namespace hipshift::emulator
