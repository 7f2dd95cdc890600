// What the passes that turn AMD's IR into the host's have in common.

#ifndef HIPSHIFT_EMULATOR_COMPILER_EMITTER_H
#define HIPSHIFT_EMULATOR_COMPILER_EMITTER_H

#include "Machine/Kernel.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

#include <deque>
#include <unordered_map>

namespace hipshift::emulator {

constexpr unsigned SharedSpace = llvm::AMDGPUAS::LOCAL_ADDRESS;
constexpr unsigned PrivateSpace = llvm::AMDGPUAS::PRIVATE_ADDRESS;

inline unsigned spaceOf(const llvm::Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace();
}
inline bool isInWindow(const llvm::Value *Pointer) {
  return spaceOf(Pointer) == SharedSpace || spaceOf(Pointer) == PrivateSpace;
}

/// Compiled code holds the addresses of these.
struct Descriptions {
  std::deque<Access> Accesses;
  std::deque<std::vector<Site>> Sites;
  llvm::StringSet<> Texts;

  const char *keep(llvm::StringRef Text) { return Texts.insert(Text).first->getKeyData(); }
};

/// A module while it is lowered.
struct Unit {
  llvm::Module &Code;
  Descriptions &Kept;
  std::string_view Target;
  unsigned WavefrontSize;
  bool ChecksAccesses;
  /// Those of the static shared variables.
  std::unordered_map<const llvm::GlobalVariable *, uint32_t> SharedOffsets;
  std::unordered_map<const llvm::DILocation *, const char *> Sources;
};

/// The parameters of the function that holds a kernel's code for one lane.
enum BodyParameter : uint8_t {
  BlockParameter,
  LaneParameter,
  FramesParameter,
  LaneIndexParameter,
  FirstIdParameter
};

/// Writes code into one function. It gives the function a new entry block, the prologue, for the
/// values that stay the same while a lane runs. It folds nothing, as a constant expression would
/// hide its operands from the later passes.
class Emitter : public llvm::IRBuilder<llvm::NoFolder> {
public:
  Emitter(Unit &Owner, llvm::Function &Code, bool IsKernel);

  Unit &Owner;
  llvm::Function &Code;
  llvm::BasicBlock &Prologue;
  const bool IsKernel;

  /// Emits what \p Emit emits in the prologue.
  llvm::Value *inPrologue(llvm::function_ref<llvm::Value *()> Emit);
  llvm::Value *blockField(llvm::Type *Of, size_t Offset);
  llvm::Value *threadId(unsigned Axis);
  llvm::Value *laneInWavefront();
  /// The address of the running Lane.
  llvm::Value *lane() const { return ThisLane; }
  llvm::Value *loadLaneField(llvm::Type *Of, size_t Offset);
  void storeLaneField(llvm::Value *Stored, size_t Offset);

  /// Accesses that are the emulator's own, and so are neither checked nor lowered.
  llvm::LoadInst *loadOwn(llvm::Type *Of, llvm::Value *Base, size_t Offset);
  llvm::LoadInst *loadInvariant(llvm::Type *Of, llvm::Value *Base, size_t Offset);
  void storeOwn(llvm::Value *Stored, llvm::Value *Base, size_t Offset);
  static bool isOwn(const llvm::Instruction &What);

  /// The bits of a value of at most 64, zero-extended; and back.
  llvm::Value *toBits(llvm::Value *Any);
  llvm::Value *fromBits(llvm::Value *Bits, llvm::Type *To);
  /// A pointer of any address space, but not null, as one of the host's.
  llvm::Value *toHostPointer(llvm::Value *Pointer);
  llvm::Value *offsetInWindow(llvm::Value *HostPointer);

  template <class T> llvm::Constant *hostPointer(T *Address) {
    return llvm::ConstantExpr::getIntToPtr(getInt64(reinterpret_cast<uintptr_t>(Address)),
                                           getPtrTy());
  }
  template <class T>
  llvm::CallInst *callHost(llvm::Type *Result, T *Function,
                           llvm::ArrayRef<llvm::Value *> Arguments = {}) {
    return callAt(Result, hostPointer(Function), Arguments);
  }

  /// Lines for a message that give the place of \p What in the source.
  const char *sourceOf(const llvm::Instruction &What);
  /// Ends the launch with a fault of \p Where.
  void fail(Fault::Kind What, const llvm::Twine &Cause, const llvm::Instruction &Where);
  /// Replaces \p What with a fault, which ends only a run that comes to it.
  void refuse(llvm::Instruction &What, const llvm::Twine &Description);
  /// Goes on, after this, in a new block that is entered only if \p Condition is false.
  void unless(llvm::Value *Condition, bool ComesBack = false);

  /// \p With is null if \p What has no result.
  static void replace(llvm::Instruction &What, llvm::Value *With);

  /// The function's instructions of a class, as a copy that stays valid while they are replaced.
  template <class T = llvm::Instruction> std::vector<T *> all() {
    std::vector<T *> Found;
    for (llvm::Instruction &Each : llvm::instructions(Code))
      if (auto *Match = llvm::dyn_cast<T>(&Each); Match && !isOwn(Each))
        Found.push_back(Match);
    return Found;
  }

private:
  llvm::CallInst *callAt(llvm::Type *Result, llvm::Value *Callee,
                         llvm::ArrayRef<llvm::Value *> Arguments);

  llvm::Value *Block = nullptr, *ThisLane = nullptr;
  llvm::SmallDenseMap<size_t, llvm::Value *, 8> BlockFields;
};

/// The name of a call's intrinsic after "llvm.amdgcn.", without its types. Else it is empty.
llvm::StringRef amdIntrinsicOf(const llvm::Instruction &What);

/// Whether the fence orders accesses only for the lanes of one block.
bool staysInBlock(const llvm::FenceInst &Fence);

/// The address that a load, store or atomic operation uses. Else null.
llvm::Use *addressOf(llvm::Instruction &What);

} // namespace hipshift::emulator

#endif
