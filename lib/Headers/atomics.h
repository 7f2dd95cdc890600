/* The atomic functions that HIP lacks: those of a block's scope, and those on more types. */
#ifndef HIPSHIFT_ATOMICS_H
#define HIPSHIFT_ATOMICS_H

#include "device.h"

#ifdef HIPSHIFT_HAS_DEVICE

#ifndef __NVCC__
extern "C++" {
struct __half;
struct __half2;
struct __hip_bfloat16;
struct __hip_bfloat162;
}

HIPSHIFT_BEGIN
namespace detail {

/* Each of these has a member Type only for the types that HIP's own overloads do not take. */
template <class T> struct IfSmallFloat {};
template <> struct IfSmallFloat<__half> : Given<__half> {};
template <> struct IfSmallFloat<__half2> : Given<__half2> {};
template <> struct IfSmallFloat<__hip_bfloat16> : Given<__hip_bfloat16> {};
template <> struct IfSmallFloat<__hip_bfloat162> : Given<__hip_bfloat162> {};
template <class T> struct IfFloats {};
template <> struct IfFloats<float2> : Given<float2> {};
template <> struct IfFloats<float4> : Given<float4> {};
template <class T> struct IfLongLong {};
template <> struct IfLongLong<long long> : Given<long long> {};

/* PyTorch turns off the operators of half and of its pairs. */
template <class T> __device__ inline T small_sum(T a, T b, const void *) { return a + b; }
template <class T> __device__ inline T small_sum(T a, T b, __half *) { return __hadd(a, b); }
template <class T> __device__ inline T small_sum(T a, T b, __half2 *) { return __hadd2(a, b); }

} // namespace detail
HIPSHIFT_END

/* These join HIP's overloads. As templates they give way to any that the project has itself. */
extern "C++" {

template <class T>
__device__ inline T atomicAdd(T *address, typename hipshift::detail::IfSmallFloat<T>::Type value) {
  using Word = hipshift::detail::Unsigned<T>;
  Word *word = (Word *)address;
  Word old = __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  while (!__hip_atomic_compare_exchange_weak(
      word, &old,
      hipshift::bits<Word>(hipshift::detail::small_sum(hipshift::bits<T>(old), value, address)),
      __ATOMIC_RELAXED, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) {
  }
  return hipshift::bits<T>(old);
}

/* As in CUDA, each component is atomic on its own. */
#define HIPSHIFT_SUM(name)                                                                         \
  template <class T>                                                                               \
  __device__ inline T name(T *address, typename hipshift::detail::IfFloats<T>::Type value) {       \
    for (unsigned i = 0; i < sizeof(T) / sizeof(float); ++i)                                       \
      ((float *)&value)[i] = name((float *)address + i, ((float *)&value)[i]);                     \
    return value;                                                                                  \
  }
HIPSHIFT_SUM(atomicAdd)
HIPSHIFT_SUM(atomicAdd_system)
#undef HIPSHIFT_SUM

#define HIPSHIFT_BITWISE(name)                                                                     \
  template <class T>                                                                               \
  __device__ inline T name(T *address, typename hipshift::detail::IfLongLong<T>::Type value) {     \
    return name((unsigned long long *)address, (unsigned long long)value);                         \
  }
HIPSHIFT_BITWISE(atomicAnd)
HIPSHIFT_BITWISE(atomicOr)
HIPSHIFT_BITWISE(atomicXor)
HIPSHIFT_BITWISE(atomicAnd_system)
HIPSHIFT_BITWISE(atomicOr_system)
HIPSHIFT_BITWISE(atomicXor_system)
#undef HIPSHIFT_BITWISE
}
#endif

HIPSHIFT_BEGIN

#ifdef __NVCC__

#define HIPSHIFT_IN_BLOCK(name, ...) HIPSHIFT_FORWARD(block_atomic##name, atomic##name##_block)
HIPSHIFT_IN_BLOCK(CAS)
HIPSHIFT_FORWARD(system_atomicInc, atomicInc_system)
HIPSHIFT_FORWARD(system_atomicDec, atomicDec_system)

#else

/* What is atomic for the device is atomic for the block. */
#define HIPSHIFT_IN_BLOCK(name)                                                                    \
  template <class T>                                                                               \
  __device__ inline T block_atomic##name(T *address, typename detail::Given<T>::Type value) {      \
    return ::atomic##name(address, value);                                                         \
  }
template <class T>
__device__ inline T block_atomicCAS(T *address, typename detail::Given<T>::Type expected,
                                    typename detail::Given<T>::Type value) {
  return ::atomicCAS(address, expected, value);
}
__device__ inline unsigned system_atomicInc(unsigned *address, unsigned limit) {
  return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "");
}
__device__ inline unsigned system_atomicDec(unsigned *address, unsigned limit) {
  return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "");
}

#endif

HIPSHIFT_IN_BLOCK(Add)
HIPSHIFT_IN_BLOCK(Sub)
HIPSHIFT_IN_BLOCK(Exch)
HIPSHIFT_IN_BLOCK(Min)
HIPSHIFT_IN_BLOCK(Max)
HIPSHIFT_IN_BLOCK(Inc)
HIPSHIFT_IN_BLOCK(Dec)
HIPSHIFT_IN_BLOCK(And)
HIPSHIFT_IN_BLOCK(Or)
HIPSHIFT_IN_BLOCK(Xor)
#undef HIPSHIFT_IN_BLOCK

HIPSHIFT_END
#endif
#endif
