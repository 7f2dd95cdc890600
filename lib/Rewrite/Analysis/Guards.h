// What keeps an #if branch from AMD's GPUs, and how to change which branch they take.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_GUARDS_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_GUARDS_H

#include "Analysis/Asm/InlineAsm.h"
#include "ChangeBuilder.h"

namespace hipshift {

/// Whether the branch's ladder tests the architecture or the toolkit's version.
bool testsLevel(const SourceFile &File, const Branch &B);

/// What cannot be ported in a file: PTX instructions and CUDA names.
class Obstacles {
public:
  explicit Obstacles(const Context &Ctx);

  /// The first in the branch, or nothing. Those in branches that \p Out has closed do not count.
  StringRef firstIn(const Branch &B, const ChangeBuilder &Out) const;

private:
  using List = std::vector<std::pair<const Token *, std::string>>; ///< in file order

  const SourceFile &File;
  List Instructions, Names;
};

/// Whether a statement of the branch starts at \p Statement, outside any `if`, loop or block.
bool isUnconditionalIn(const Branch &B, const Token &Statement);

/// Whether the branch traps, or does not compile, whatever the values.
bool alwaysFails(const Branch &B);

/// Whether the branch does no work: it is empty, traps, or only keeps the compiler quiet.
bool isStub(const Branch &B);

/// Makes the condition true or false for HIP, and leaves it as it is for nvcc.
void decideForHip(ChangeBuilder &Out, const Directive &Condition, bool Holds);

} // namespace hipshift

#endif
