/* PTX's carry flag, which passes between statements, macros and functions.
 *
 * Each thread has a flag in shared memory. Once a chain is inlined the optimiser hands the flag on
 * in a register, and then drops the array, which nothing reads. A chain that it cannot follow, as
 * through a call that is not inlined, is still right, and costs 4 kB of shared memory. */
#ifndef HIPSHIFT_PTX_CARRY_H
#define HIPSHIFT_PTX_CARRY_H

#include "ptx.h"

#ifdef HIPSHIFT_HAS_DEVICE
HIPSHIFT_BEGIN
namespace ptx {

/* No pointer of the program has this type, so none of its stores hides the flag's value. */
enum class Flag : bool {};

/* The same word. The optimiser cannot see that, so it does not regroup the operations around it in
 * a different way at each use. */
__device__ __forceinline__ unsigned pinned(unsigned word) {
#ifdef __NVCC__
  return word;
#else
  return __builtin_amdgcn_perm(0, word, 0x03020100);
#endif
}

/* A place below 4096 that no other thread of the block has. It leaves out blockDim, which is read
 * from memory, and so would keep the optimiser from seeing that two places are the same. A block's
 * three indices have at most 12 bits together, and each bit adds a row of a matrix: the identity
 * for x, its mirror image for y, and Pascal's triangle for z. Any 12 first rows are independent. */
__device__ __forceinline__ unsigned place_of_flag(unsigned x, unsigned y, unsigned z) {
  z ^= (z & 0x555) << 1;
  z ^= (z & 0x333) << 2;
  z ^= (z & 0x00f) << 4;
  z ^= (z & 0x00f) << 8;
  return pinned(pinned(z) ^ __brev(y) >> 20) ^ x;
}

/* The optimiser only drops an array that other files cannot see. With relocatable device code they
 * must see it, and the linker drops it. */
#if defined(__CLANG_RDC__) || defined(__CUDACC_RDC__)
#define HIPSHIFT_LINKAGE
#else
#define HIPSHIFT_LINKAGE static
#endif
HIPSHIFT_LINKAGE __device__ __forceinline__ Flag &carry_flag() {
  __shared__ Flag flags[4096];
#ifdef __NVCC__
  return flags[place_of_flag(threadIdx.x, threadIdx.y, threadIdx.z)];
#else
  /* HIP's threadIdx is a call, which a large kernel may not inline. */
  return flags[place_of_flag(__builtin_amdgcn_workitem_id_x(), __builtin_amdgcn_workitem_id_y(),
                             __builtin_amdgcn_workitem_id_z())];
#endif
}
#undef HIPSHIFT_LINKAGE

/* As on NVIDIA's GPUs, a subtraction leaves the flag set if it did not borrow. */
#define HIPSHIFT_CHAINED(name, reads, sets, borrows)                                               \
  template <class T> __device__ __forceinline__ T name(T a, T b) {                                 \
    bool carry = reads && bool(carry_flag()) != borrows;                                           \
    const T result = borrows ? subc_cc(a, b, carry) : addc_cc(a, b, carry);                        \
    if (sets)                                                                                      \
      carry_flag() = Flag(carry != borrows);                                                       \
    return result;                                                                                 \
  }
HIPSHIFT_CHAINED(add_cc, false, true, false)
HIPSHIFT_CHAINED(addc_cc, true, true, false)
HIPSHIFT_CHAINED(addc, true, false, false)
HIPSHIFT_CHAINED(sub_cc, false, true, true)
HIPSHIFT_CHAINED(subc_cc, true, true, true)
HIPSHIFT_CHAINED(subc, true, false, true)
#undef HIPSHIFT_CHAINED

#define HIPSHIFT_CHAINED(name, multiply, add)                                                      \
  template <class T> __device__ __forceinline__ T name(T a, T b, T c) {                            \
    return add(multiply(a, b), c);                                                                 \
  }
HIPSHIFT_CHAINED(mad_lo_cc, mul_lo, add_cc)
HIPSHIFT_CHAINED(mad_hi_cc, mul_hi, add_cc)
HIPSHIFT_CHAINED(madc_lo_cc, mul_lo, addc_cc)
HIPSHIFT_CHAINED(madc_hi_cc, mul_hi, addc_cc)
HIPSHIFT_CHAINED(madc_lo, mul_lo, addc)
HIPSHIFT_CHAINED(madc_hi, mul_hi, addc)
#undef HIPSHIFT_CHAINED

} // namespace ptx
HIPSHIFT_END
#endif
#endif
