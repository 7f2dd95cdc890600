// Takes one of two things that a port makes equal out of the build.

#ifndef HIPSHIFT_LIB_REWRITE_COLLISION_H
#define HIPSHIFT_LIB_REWRITE_COLLISION_H

#include "Context.h"

namespace hipshift {

/// Whether some build has both. Branches of one ladder never meet.
bool canMeet(Place A, Place B);

/// Whether the two runs of tokens read the same once ported.
bool portToSameText(const Token &FirstA, const Token &LastA, const Token &FirstB,
                    const Token &LastB);

/// Leaves the tokens out of every build that has one of \p Rivals. They are deleted only if that
/// is all builds and \p IsRedundant; otherwise an #if with the comment \p Reason goes around them.
/// Fails where no directive can stand.
bool leaveOut(Context &File, const Token &First, const Token &Last, ArrayRef<Place> Rivals,
              bool IsRedundant, StringRef Reason);

} // namespace hipshift

#endif
