// Keeps the results of a function that several threads call.

#ifndef HIPSHIFT_CORE_SHAREDMEMOIZER_H
#define HIPSHIFT_CORE_SHAREDMEMOIZER_H

#include <map>
#include <mutex>

namespace hipshift {

template <class Key, class Value> class SharedMemoizer {
public:
  /// \p Compute runs without the lock. If two threads run it, the first result is kept.
  template <class Function> const Value &operator()(const Key &For, Function Compute) {
    std::unique_lock Guard(Lock);
    if (const auto Found = Results.find(For); Found != Results.end())
      return Found->second;
    Guard.unlock();
    Value Result = Compute();
    Guard.lock();
    return Results.try_emplace(For, std::move(Result)).first->second;
  }

private:
  std::mutex Lock;
  std::map<Key, Value> Results;
};

} // namespace hipshift

#endif
