// Keeps the results of a slow function of a string, which is called for many words or commands.

#ifndef HIPSHIFT_LIB_BUILDFILES_MEMOIZER_H
#define HIPSHIFT_LIB_BUILDFILES_MEMOIZER_H

#include "hipshift/Core/Support.h"

#include "llvm/ADT/StringMap.h"

namespace hipshift {

/// Not thread-safe.
template <class Value> class Memoizer {
public:
  template <class Function> const Value &operator()(StringRef Key, Function Compute) const {
    const auto Found = Known.find(Key);
    return (Found == Known.end() ? Known.try_emplace(Key, Compute()).first : Found)->second;
  }

private:
  mutable llvm::StringMap<Value> Known;
};

} // namespace hipshift

#endif
