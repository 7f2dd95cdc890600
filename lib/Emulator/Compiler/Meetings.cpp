// The hardware runs the lanes of a wavefront in step. The emulator runs each lane as far as it can,
// and lets them meet only where a program could tell the difference.

#include "Compiler/Passes.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

#include <map>

using namespace llvm;

namespace hipshift::emulator {
namespace {

using Kinds = MapVector<Instruction *, SiteKind>;

const Value *objectOf(const Use &Address) { return getUnderlyingObject(Address.get(), 0); }

/// The loop around it only tries again with the value that it found, so it waits for nobody.
bool isRetriedExchange(const Instruction &What) {
  const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&What);
  if (!Exchange)
    return false;
  const auto Strip = [](const Value *Converted) {
    while (isa<CastInst, ExtractValueInst, FreezeInst>(Converted))
      Converted = cast<Instruction>(Converted)->getOperand(0);
    return Converted;
  };
  const auto *Expected = dyn_cast<PHINode>(Strip(Exchange->getCompareOperand()));
  return Expected && any_of(Expected->incoming_values(),
                            [&](const Value *Each) { return Strip(Each) == Exchange; });
}

bool isPause(const Instruction &What) {
  if (const auto *Fence = dyn_cast<FenceInst>(&What))
    return !staysInBlock(*Fence);
  return clockReadBy(What) || amdIntrinsicOf(What) == "s.sleep";
}

/// Volatile accesses happen in step, which code from before Volta relies on. Those in a loop, and
/// atomic ones there, may wait for another lane.
void addOrderedAccesses(Emitter &Out, Kinds &Found) {
  CycleInfo Cycles;
  Cycles.compute(Out.Code);
  std::vector<Instruction *> Atomics, Pauses;
  SmallSetVector<const Cycle *, 4> Waits;
  bool AnyVolatile = false;
  for (Instruction *Each : Out.all()) {
    const Cycle *Loop = Cycles.getCycle(Each->getParent());
    if (Loop && isPause(*Each))
      Pauses.push_back(Each);
    const Use *Address = addressOf(*Each);
    if (!Address || !(Each->isVolatile() || Each->isAtomic()) ||
        spaceOf(objectOf(*Address)) == PrivateSpace)
      continue;
    // The loop may also be the caller's.
    const bool MayRepeat = Loop || (!Out.IsKernel && isa<LoadInst>(Each));
    const bool IsVolatile = Each->isVolatile() && !Each->isAtomic();
    AnyVolatile |= IsVolatile;
    if (MayRepeat && !Each->use_empty() && !isRetriedExchange(*Each)) {
      Found.try_emplace(Each, SiteKind::Poll);
      if (Loop)
        Waits.insert(Loop);
    } else if (IsVolatile) {
      Found.try_emplace(Each, SiteKind::Step);
    } else {
      Atomics.push_back(Each);
    }
  }
  // A poll says better what its loop waits for.
  for (Instruction *Each : Pauses)
    if (clockReadBy(*Each) || none_of(Waits, [&](const Cycle *Polling) {
          return Cycles.getCycle(Each->getParent())->contains(Polling);
        }))
      Found.try_emplace(Each, SiteKind::Pause);
  if (AnyVolatile)
    for (Instruction *Each : Atomics)
      Found.try_emplace(Each, SiteKind::Step);
  // A lane that has won a lock does not run on while others of its wavefront still try for it.
  for (const Cycle *Loop : Waits) {
    SmallVector<BasicBlock *> Exits;
    Loop->getExitBlocks(Exits);
    for (BasicBlock *Exit : Exits)
      Found.try_emplace(&*Exit->getFirstInsertionPt(), SiteKind::Step);
  }
}

/// The accesses to shared memory since the lanes last met.
class SharedAccesses {
public:
  void clear() { Addresses.clear(); }

  void merge(const SharedAccesses &Other) {
    for (const auto &[Key, Address] : Other.Addresses)
      add(Key, Address);
  }

  /// Returns whether another lane's earlier access could be at the same place, and must come first.
  bool addAndTest(const Instruction &What, const Value *Address, const Value *Object) {
    // Arrays of no size all start at the same place.
    const auto *Variable = dyn_cast<GlobalVariable>(Object);
    const Key Own{Variable && !Variable->isDeclaration() ? Variable : nullptr, What.getOpcode()};
    const bool Conflicts = any_of(Addresses, [&](const auto &Earlier) {
      const auto [Other, Opcode] = Earlier.first;
      return Opcode != Own.second && Earlier.second != Address &&
             (Other == Own.first || !Other || !Own.first);
    });
    if (Conflicts)
      clear();
    add(Own, Address);
    return Conflicts;
  }

private:
  /// The variable, or null for any, and the kind of access.
  using Key = std::pair<const Value *, unsigned>;

  void add(Key Which, const Value *Address) {
    if (const auto Entry = Addresses.try_emplace(Which, Address).first; Entry->second != Address)
      Entry->second = nullptr;
  }

  /// The one address that was used, or null for several.
  SmallDenseMap<Key, const Value *, 4> Addresses;
};

/// The GPU copies or fills a struct with loads and then stores, which other lanes make in step.
void splitSharedCopies(Emitter &Out) {
  constexpr uint64_t LargestStruct = 128;
  for (MemIntrinsic *Each : Out.all<MemIntrinsic>()) {
    auto *Copy = dyn_cast<MemTransferInst>(Each);
    const auto *Size = dyn_cast<ConstantInt>(Each->getLength());
    const auto IsShared = [](const Use &Address) {
      return spaceOf(objectOf(Address)) == SharedSpace;
    };
    if (!Size || Size->isZero() || Size->getZExtValue() > LargestStruct ||
        !(IsShared(Each->getRawDestUse()) || (Copy && IsShared(Copy->getRawSourceUse()))))
      continue;
    Out.SetInsertPoint(Each);
    const unsigned Count = Size->getZExtValue();
    // A vector of words becomes far fewer instructions than one of bytes.
    Type *Whole = Count % 4 ? FixedVectorType::get(Out.getInt8Ty(), Count)
                            : FixedVectorType::get(Out.getInt32Ty(), Count / 4);
    Value *Bytes = Copy ? Out.CreateLoad(Whole, Copy->getRawSource(), Each->isVolatile())
                        : Out.CreateVectorSplat(Count, cast<MemSetInst>(Each)->getValue());
    Out.CreateStore(Bytes, Each->getRawDest(), Each->isVolatile());
    Each->eraseFromParent();
  }
}

/// What one lane writes to shared memory, the next instruction of another lane reads.
void addSharedHazards(Emitter &Out, Kinds &Found) {
  const ReversePostOrderTraversal<Function *> Order(&Out.Code);
  DenseMap<const BasicBlock *, SharedAccesses> AtEnd;
  // The second pass sees what comes along the back edges.
  for (unsigned Pass = 0; Pass < 2; ++Pass)
    for (BasicBlock *Block : Order) {
      SharedAccesses Pending;
      for (const BasicBlock *Before : predecessors(Block))
        Pending.merge(AtEnd[Before]);
      for (Instruction &Each : *Block) {
        if (Found.contains(&Each))
          Pending.clear();
        const Use *Address = addressOf(Each);
        const Value *Object = Address ? objectOf(*Address) : nullptr;
        if (Object && spaceOf(Object) == SharedSpace && Pending.addAndTest(Each, *Address, Object))
          Found.try_emplace(&Each, SiteKind::Step);
      }
      AtEnd[Block] = std::move(Pending);
    }
}

/// Each block comes after all that lead to it, back edges aside, and a loop's blocks stay together.
class WavefrontOrder {
public:
  /// Compared from the front: the loops around it, its block, and its place in that.
  using Position = std::vector<unsigned>;

  explicit WavefrontOrder(Function &Code) {
    Cycles.compute(Code);
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Code)) {
      Numbers.try_emplace(Block, Numbers.size());
      for (const Instruction &Each : *Block)
        Numbers.try_emplace(&Each, Numbers.size());
    }
  }

  Position of(const Instruction &What) const {
    return within(Cycles.getCycle(What.getParent()), Numbers.lookup(&What));
  }
  Position endOf(const Cycle &Loop) const { return within(&Loop, UINT_MAX); }

  CycleInfo Cycles;

private:
  Position within(const Cycle *Loop, unsigned Number) const {
    Position Path{Number};
    for (; Loop; Loop = Loop->getParentCycle())
      Path.insert(Path.begin(), Numbers.lookup(Loop->getHeader()));
    return Path;
  }

  DenseMap<const Value *, unsigned> Numbers;
};

} // namespace

std::vector<Meeting> findMeetings(Emitter &Out) {
  splitSharedCopies(Out);
  Kinds Found;
  for (Instruction *Each : Out.all())
    if (const std::optional<SiteKind> Kind = siteKindOf(*Each))
      Found.try_emplace(Each, *Kind);
    else if (matrixInstructionOf(Out.Owner, *Each))
      Found.try_emplace(Each, SiteKind::Matrix);
  addOrderedAccesses(Out, Found);
  if (Out.IsKernel || !Found.empty())
    addSharedHazards(Out, Found);
  std::vector<Meeting> Meetings;
  for (const auto &[Before, Kind] : Found)
    Meetings.push_back({Before, Kind});
  return Meetings;
}

void orderMeetings(Emitter &Out, std::vector<Meeting> &Meetings) {
  if (Meetings.empty())
    return;
  const WavefrontOrder Order(Out.Code);
  const DominatorTree Dominators(Out.Code);
  std::multimap<WavefrontOrder::Position, Meeting> Sorted;
  for (const Meeting &Each : Meetings)
    Sorted.emplace(Order.of(*Each.Before), Each);

  // A lane that goes round a loop must wait for those that are still in the last round, unless all
  // of them pass the loop's last site anyway.
  MapVector<const Cycle *, Meeting> LastInLoop;
  for (const Meeting &Each : make_second_range(Sorted))
    for (const Cycle *Loop = Order.Cycles.getCycle(Each.Before->getParent()); Loop;
         Loop = Loop->getParentCycle())
      LastInLoop[Loop] = Each;
  std::vector<std::pair<const Cycle *, SmallSetVector<BasicBlock *, 4>>> Unguarded;
  for (const auto &[Loop, Last] : LastInLoop) {
    const BasicBlock *Block = Last.Before->getParent();
    bool AllPass = Last.Kind != SiteKind::Call && Order.Cycles.getCycle(Block) == Loop;
    SmallSetVector<BasicBlock *, 4> Latches;
    for (BasicBlock *Before : predecessors(Loop->getHeader()))
      if (Loop->contains(Before) && Latches.insert(Before))
        AllPass &= Dominators.dominates(Block, Before);
    if (!AllPass)
      Unguarded.emplace_back(Loop, Latches);
  }
  for (const auto &[Loop, Latches] : Unguarded) {
    BasicBlock *Latch = SplitBlockPredecessors(Loop->getHeader(), Latches.getArrayRef(), "");
    Sorted.emplace(Order.endOf(*Loop), Meeting{Latch->getTerminator(), SiteKind::Step});
  }
  Meetings.clear();
  append_range(Meetings, make_second_range(Sorted));
}

} // namespace hipshift::emulator
