// What keeps an #if branch from AMD's GPUs, and how to change which branch they take.

#ifndef HIPSHIFT_LIB_REWRITE_GUARDS_H
#define HIPSHIFT_LIB_REWRITE_GUARDS_H

#include "InlineAsm.h"

namespace hipshift {

/// The tokens between a branch's directives.
ArrayRef<Token> bodyOf(const Branch &B);

/// Whether the branch's ladder tests the architecture or the toolkit's version.
bool testsLevel(const SourceFile &File, const Branch &B);

/// The first PTX instruction or CUDA name in the branch that cannot be ported, or nothing.
std::string obstacleIn(const Context &File, const Branch &B, ArrayRef<PtxStatement> Ptx);

/// Whether the branch does no work: it is empty, traps, or only keeps the compiler quiet.
bool isStub(const Branch &B);

/// Makes the condition true or false for HIP, and leaves it as it is for nvcc.
void decideForHip(Context &File, const Directive &Condition, bool Holds);

} // namespace hipshift

#endif
