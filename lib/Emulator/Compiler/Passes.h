// The steps from AMD's IR to the host's, in their order.

#ifndef HIPSHIFT_EMULATOR_COMPILER_PASSES_H
#define HIPSHIFT_EMULATOR_COMPILER_PASSES_H

#include "Compiler/CodeObject.h"
#include "Compiler/Emitter.h"

namespace hipshift::emulator {

// Inlining.cpp

/// Inlines each function in which lanes may meet, unless it is recursive, and the small ones.
void inlineCalls(llvm::Module &Code);
/// Whether a lane runs the function as if it were the only one in its wavefront. These are parts of
/// the device library that gather their lanes only to be faster, and would cost a kernel its loop.
bool runsAlone(const llvm::Function &Code);
/// Whether the host does the function's work, so that its code is not needed.
bool isReplacedByHost(const llvm::Function &Code);

// Entry.cpp

/// Moves the kernel's code into a function with the parameters of BodyParameter.
std::unique_ptr<Emitter> makeBody(Unit &Owner, llvm::Function &Kernel, const KernelInfo &Info);
/// Makes CompiledKernel::Entry from the lowered body, which it uses up.
llvm::Function *makeEntry(llvm::Function &Body, const CompiledKernel &Kernel);

// Assembly.cpp

/// Replaces the inline assembly that is known with IR, and refuses the rest.
void lowerAssembly(Emitter &Out);

// Meetings.cpp

/// Where the lanes of a wavefront wait for each other.
struct Meeting {
  llvm::Instruction *Before;
  SiteKind Kind;
};
/// Those that the function's own instructions need.
std::vector<Meeting> findMeetings(Emitter &Out);
/// Adds those that keep the rounds of a loop apart, and puts all in the order of their sites.
void orderMeetings(Emitter &Out, std::vector<Meeting> &Meetings);

// MatrixCalls.cpp

/// Empty also for a matrix instruction that is not emulated.
std::optional<MatrixInstruction> matrixInstructionOf(const Unit &Whole,
                                                     const llvm::Instruction &What);
/// These go before and after the instruction's site.
void passMatrices(Emitter &Out, llvm::CallInst &Call);
llvm::Value *loadMatrixSums(Emitter &Out, llvm::Type *Of);

// Sites.cpp

/// The kind of a barrier or cross-lane instruction.
std::optional<SiteKind> siteKindOf(const llvm::Instruction &What);
/// Makes the meetings sites, and returns the calls of meetOnFibre that it has put there.
std::vector<llvm::CallInst *> emitSites(Emitter &Out, llvm::ArrayRef<Meeting> Meetings);
/// In place of sites, for a function that runs alone.
void lowerForOneLane(Emitter &Out);

// Intrinsics.cpp, Arithmetic.cpp and Accesses.cpp

using Clock = uint64_t (*)();
/// The service that answers the instruction. Null if it reads no clock.
Clock clockReadBy(const llvm::Instruction &What);

void lowerIntrinsics(Emitter &Out);
void lowerArithmetic(Emitter &Out);
/// Gives the variables on the stack their place in private memory, and returns their size.
uint64_t lowerStack(Emitter &Out, bool IsLoop);
void lowerAccesses(Emitter &Out);

// Textures.cpp

/// What takes the place of an image instruction. Null if \p Name is none that is known.
llvm::Value *lowerImage(Emitter &Out, llvm::StringRef Name, llvm::CallInst &Call);

// Resumable.cpp

/// Makes the body return at each of \p Waits, and go on there when it is next called. Returns the
/// size of the frame that holds a lane's values in between.
uint32_t makeResumable(Emitter &Out, llvm::ArrayRef<llvm::CallInst *> Waits);

} // namespace hipshift::emulator

#endif
