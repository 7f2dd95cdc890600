/* Loads and stores with cache hints, and the address spaces of pointers. */
#ifndef HIPSHIFT_ADDRESSES_H
#define HIPSHIFT_ADDRESSES_H

#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE
HIPSHIFT_BEGIN

#ifdef __NVCC__

#define HIPSHIFT_LOAD(name, ...) HIPSHIFT_FORWARD(name, __##name)
#define HIPSHIFT_STORE HIPSHIFT_LOAD

#else

namespace detail {

/* The widest words, up to 8 bytes, in which a T can be moved. */
template <class T> struct Words {
  typedef typename Word<(alignof(T) < 8 ? alignof(T) : 8)>::Type __attribute__((may_alias)) Type;
  Type at[sizeof(T) / sizeof(Type)];
};

} // namespace detail

#define HIPSHIFT_LOAD(name, load)                                                                  \
  template <class T> __device__ inline T name(const T *address) {                                  \
    detail::Words<T> words;                                                                        \
    auto *from = (const typename detail::Words<T>::Type *)address;                                 \
    for (auto &word : words.at)                                                                    \
      word = load, ++from;                                                                         \
    return bits<T>(words);                                                                         \
  }
#define HIPSHIFT_STORE(name, store)                                                                \
  template <class T>                                                                               \
  __device__ inline void name(T *address, typename detail::Given<T>::Type value) {                 \
    auto *to = (typename detail::Words<T>::Type *)address;                                         \
    for (const auto word : bits<detail::Words<T>>(value).at)                                       \
      store, ++to;                                                                                 \
  }

#endif

/* Code uses the hints that skip a cache to see what other blocks, or the host, have written. */
HIPSHIFT_LOAD(ldca, *from)
HIPSHIFT_LOAD(ldcs, __builtin_nontemporal_load(from))
HIPSHIFT_LOAD(ldlu, __builtin_nontemporal_load(from))
HIPSHIFT_LOAD(ldcg, __hip_atomic_load(from, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT))
HIPSHIFT_LOAD(ldcv, __hip_atomic_load(from, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM))
HIPSHIFT_STORE(stwb, *to = word)
HIPSHIFT_STORE(stcs, __builtin_nontemporal_store(word, to))
HIPSHIFT_STORE(stcg, __hip_atomic_store(to, word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT))
HIPSHIFT_STORE(stwt, __hip_atomic_store(to, word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM))
#undef HIPSHIFT_STORE
#undef HIPSHIFT_LOAD

HIPSHIFT_INTRINSIC(unsigned, isShared, (const void *p), __builtin_amdgcn_is_shared(p))
HIPSHIFT_INTRINSIC(unsigned, isLocal, (const void *p), __builtin_amdgcn_is_private(p))
HIPSHIFT_INTRINSIC(unsigned, isGlobal, (const void *p), !isShared(p) && !isLocal(p))

#define HIPSHIFT_SPACE(name, number)                                                               \
  HIPSHIFT_INTRINSIC(size_t, cvta_generic_to_##name, (const void *p),                              \
                     (size_t)(const __attribute__((address_space(number))) void *)p)               \
  HIPSHIFT_INTRINSIC(void *, cvta_##name##_to_generic, (size_t address),                           \
                     (void *)(__attribute__((address_space(number))) void *)address)
HIPSHIFT_SPACE(global, 1)
HIPSHIFT_SPACE(shared, 3)
HIPSHIFT_SPACE(constant, 4)
HIPSHIFT_SPACE(local, 5)
#undef HIPSHIFT_SPACE

HIPSHIFT_END

/* This joins HIP's overloads, for the types that they leave out. */
#ifndef __NVCC__
extern "C++" {
struct __hip_bfloat16;
struct __hip_bfloat162;

HIPSHIFT_BEGIN
namespace detail {
template <class T> struct IfLoadIsMissing {};
template <> struct IfLoadIsMissing<__hip_bfloat16> : Given<__hip_bfloat16> {};
template <> struct IfLoadIsMissing<__hip_bfloat162> : Given<__hip_bfloat162> {};
template <> struct IfLoadIsMissing<ushort4> : Given<ushort4> {};
} // namespace detail
HIPSHIFT_END

template <class T>
__device__ inline typename hipshift::detail::IfLoadIsMissing<T>::Type __ldg(const T *address) {
  return *address;
}
}
#endif
#endif
#endif
