// Keeps the answers to a question that is asked at each word or command, and reads many others.

#ifndef HIPSHIFT_LIB_BUILDFILES_MEMO_H
#define HIPSHIFT_LIB_BUILDFILES_MEMO_H

#include "hipshift/Core/Support.h"

#include "llvm/ADT/StringMap.h"

namespace hipshift {

/// For one thread.
template <class Answer> class Memo {
public:
  template <class Finder> const Answer &operator()(StringRef Key, Finder Find) const {
    const auto Found = Known.find(Key);
    return (Found == Known.end() ? Known.try_emplace(Key, Find()).first : Found)->second;
  }

private:
  mutable llvm::StringMap<Answer> Known;
};

} // namespace hipshift

#endif
