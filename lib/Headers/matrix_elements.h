/* The elements of the matrices that PTX's mma.sync multiplies, and where a warp keeps them.
 *
 * The 32 lanes of a warp form eight quads. A quad holds one row of each strip of eight rows of A
 * and C, and one column of B. Its four lanes hold consecutive words along that row or column. */
#ifndef HIPSHIFT_MATRIX_ELEMENTS_H
#define HIPSHIFT_MATRIX_ELEMENTS_H

#include "warp.h"

#ifdef HIPSHIFT_HAS_DEVICE
#ifdef __NVCC__
#include <cuda_fp16.h>
#else
#include <hip/hip_fp16.h>
#endif

HIPSHIFT_BEGIN
namespace matrix {

__device__ inline unsigned quad() { return laneid() / 4; }
__device__ inline unsigned place_in_quad() { return laneid() % 4; }

template <class T, int Count> struct Registers {
  T at[Count];
};

/* PTX's types: how many elements a register holds, and the type in which they are multiplied. */
template <class W, class N, int Count> struct Packing {
  using Word = W;
  using Number = N;
  static constexpr int count = Count;
};
struct f16 : Packing<unsigned, float, 2> {
  __device__ static float get(unsigned word, int i) {
    return __half2float(bits<__half>(word >> 16 * i));
  }
  __device__ static unsigned pack(const float *pair) {
    return bits<unsigned>(__floats2half2_rn(pair[0], pair[1]));
  }
};
struct bf16 : Packing<unsigned, float, 2> {
  __device__ static float get(unsigned word, int i) { return bits<float>(word >> 16 * i << 16); }
};
struct tf32 : Packing<unsigned, float, 1> {
  __device__ static float get(unsigned word, int) { return bits<float>(word & ~0x1fffu); }
};
struct s8 : Packing<unsigned, int, 4> {
  __device__ static int get(unsigned word, int i) { return (signed char)(word >> 8 * i); }
};
struct u8 : Packing<unsigned, int, 4> {
  __device__ static int get(unsigned word, int i) { return (unsigned char)(word >> 8 * i); }
};
template <class T> struct Whole : Packing<T, T, 1> {
  __device__ static T get(T word, int) { return word; }
  __device__ static T pack(const T *one) { return *one; }
};
using f32 = Whole<float>;
using f64 = Whole<double>;
using s32 = Whole<int>;

} // namespace matrix
HIPSHIFT_END

#endif
#endif
