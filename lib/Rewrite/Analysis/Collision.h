// Two things that a port makes equal, of which one must give way.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_COLLISION_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_COLLISION_H

#include "ChangeBuilder.h"

namespace hipshift {

/// Whether some build compiles both tokens. No build takes two branches of one #if.
bool canMeet(Place A, Place B);

/// Whether the two runs of tokens read the same once ported.
bool portToSameText(const Token &FirstA, const Token &LastA, const Token &FirstB,
                    const Token &LastB);

/// Leaves the tokens out of every build that has one of \p Duplicates. They are deleted only if
/// that is all builds and \p IsRedundant; otherwise an #if with the comment \p Reason goes around
/// them. Fails where no directive can stand.
bool leaveOut(const Context &Ctx, ChangeBuilder &Out, const Token &First, const Token &Last,
              ArrayRef<Place> Duplicates, bool IsRedundant, StringRef Reason);

/// Makes the project's function \p Name win over one of HIP's that takes the same arguments.
void preferOverHip(ChangeBuilder &Out, const Token &Name);

} // namespace hipshift

#endif
