/* A product on AMD's matrix cores, of fragments that have NVIDIA's layout. Shuffles take the
 * factors to where the instruction wants them, and bring the sums back. Defining
 * HIPSHIFT_NO_MATRIX_CORES turns this off. */
#ifndef HIPSHIFT_MATRIX_CORES_H
#define HIPSHIFT_MATRIX_CORES_H

#include "matrix_elements.h"

#ifdef HIPSHIFT_HAS_DEVICE

#if defined(__HIP_DEVICE_COMPILE__) && !defined(__NVCC__) && !defined(HIPSHIFT_NO_MATRIX_CORES)
#if defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
#define HIPSHIFT_RDNA_CORES 3
#elif defined(__GFX12__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12)
#define HIPSHIFT_RDNA_CORES 4
#elif defined(__GFX9__) && __has_builtin(__builtin_amdgcn_mfma_f32_16x16x16f16)
#define HIPSHIFT_CDNA_CORES
#endif
#endif

HIPSHIFT_BEGIN
namespace matrix {

/* An instruction that multiplies two matrices into one of 16 by 16. It takes as much of K as lies
 * in `words` registers of each lane of a quad. */
struct NoCore {
  static constexpr int words = 0;
};
template <class A, class B> struct Core : NoCore {};

/* Sets `products` to an M by K times a K by 8 matrix, or returns false. */
template <int M, int K, class Number>
__device__ inline bool multiply_on_core(NoCore, const unsigned *, const unsigned *, Number *) {
  return false;
}

#if defined(HIPSHIFT_RDNA_CORES) || defined(HIPSHIFT_CDNA_CORES)
template <class T, int Count> using Vector = T __attribute__((ext_vector_type(Count)));

/* The same bits, as a vector of T. */
template <class T, class From> __device__ inline auto vector_of(const From &from) {
  return bits<Vector<T, sizeof(From) / sizeof(T)>>(from);
}

/* `Takers` is a mask for each four quads. Their lanes get the value that is offered by the lane
 * `From`, which is a control of the DPP instruction. The others keep their own. */
enum Pattern { same_lane = 0xe4, lane_xor_4 = 0x164 };
template <int Takers, Pattern From, class T> __device__ inline T offer(T own, T offered) {
  return bits<T>(
      __builtin_amdgcn_update_dpp(bits<int>(own), bits<int>(offered), From, 15, Takers, false));
}
#endif

#ifdef HIPSHIFT_RDNA_CORES

/* Lanes N and N + 16 hold row N of the left factor, and column N of the right one and of the sums.
 * Under RDNA 3 both have all of a factor's row, and they take the sums in turn. Under RDNA 4 each
 * has one half of either. */
constexpr int holders_per_lane = HIPSHIFT_RDNA_CORES == 3 ? 4 : 2;

template <class Number, int Words> struct RdnaCore {
  static constexpr int words = Words;
  using Factor = Registers<unsigned, Words * holders_per_lane>;
  using Sums = Vector<Number, 8>;
};

#if HIPSHIFT_RDNA_CORES == 3
#define HIPSHIFT_WMMA(name) __builtin_amdgcn_wmma_##name##_w32
#else
#define HIPSHIFT_WMMA(name) __builtin_amdgcn_wmma_##name##_w32_gfx12
#endif
template <> struct Core<f16, f16> : RdnaCore<float, 2> {
  __device__ static Sums run(Factor a, Factor b, Sums c) {
    return HIPSHIFT_WMMA(f32_16x16x16_f16)(vector_of<_Float16>(a), vector_of<_Float16>(b), c);
  }
};
template <> struct Core<bf16, bf16> : RdnaCore<float, 2> {
  __device__ static Sums run(Factor a, Factor b, Sums c) {
    return HIPSHIFT_WMMA(f32_16x16x16_bf16)(vector_of<short>(a), vector_of<short>(b), c);
  }
};
template <bool SignedA, bool SignedB> struct ByteCore : RdnaCore<int, 1> {
  __device__ static Sums run(Factor a, Factor b, Sums c) {
    return HIPSHIFT_WMMA(i32_16x16x16_iu8)(SignedA, vector_of<int>(a), SignedB, vector_of<int>(b),
                                           c, false);
  }
};
template <> struct Core<s8, s8> : ByteCore<true, true> {};
template <> struct Core<s8, u8> : ByteCore<true, false> {};
template <> struct Core<u8, s8> : ByteCore<false, true> {};
template <> struct Core<u8, u8> : ByteCore<false, false> {};
#undef HIPSHIFT_WMMA

/* Rows and columns are put in the order that leaves each sum in the right lane, or four away. */
template <int M, int K, class A, class B, class Number, class = typename Core<A, B>::Sums>
__device__ inline bool multiply_on_core(Core<A, B>, const unsigned *a, const unsigned *b,
                                        Number *products) {
  using On = Core<A, B>;
  constexpr int words = K / 4 / A::count, strips = M / 8;
  const unsigned lane = laneid(), line = lane % 16;
  const unsigned sum_half = HIPSHIFT_RDNA_CORES == 3 ? line % 2 : line / 8;
  const unsigned sum_index = HIPSHIFT_RDNA_CORES == 3 ? line / 2 : line % 8;
  const unsigned first_holder = lane / 16 * holders_per_lane % 4;
  const unsigned row = 4 * (4 * sum_half + sum_index % 4) + first_holder;
  const unsigned column = 4 * (2 * place_in_quad() + quad() % 2) + first_holder;

  typename On::Sums sums = {};
#pragma unroll
  for (int start = 0; start < words; start += On::words) {
    typename On::Factor left = {}, right = {};
#pragma unroll
    for (int i = 0; i < (words < On::words ? words : On::words) * holders_per_lane; ++i) {
      const int word = start + i / holders_per_lane, holder = i % holders_per_lane;
      const unsigned top = shfl_sync(~0u, a[word * strips], row + holder);
      const unsigned bottom = shfl_sync(~0u, a[word * strips + strips - 1], row + holder);
      left.at[i] = sum_index < 4 ? top : bottom;
      right.at[i] = shfl_sync(~0u, b[word], column + holder);
    }
    sums = On::run(left, right, sums);
  }
#pragma unroll
  for (int strip = 0; strip < strips; ++strip) {
    const Number even = offer<0xc, same_lane>(sums[4 * strip], sums[4 * strip + 2]);
    const Number odd = offer<0xc, same_lane>(sums[4 * strip + 1], sums[4 * strip + 3]);
    products[2 * strip] = offer<0xa, lane_xor_4>(even, odd);
    products[2 * strip + 1] = offer<0x5, lane_xor_4>(odd, even);
  }
  return true;
}

#elif defined(HIPSHIFT_CDNA_CORES)

/* Lanes N, N + 16, N + 32 and N + 48 each hold a quarter of row N of the left factor, and of column
 * N of the right one and of the sums. */
template <class Number, int Words> struct CdnaCore {
  static constexpr int words = Words;
  using Factor = Registers<unsigned, Words>;
  using Sums = Vector<Number, 4>;

  __device__ static bool misreads(unsigned) { return false; }
};

/* gfx90a takes a subnormal factor of 16 bits for zero, and NVIDIA's GPUs do not. */
template <unsigned short SmallestNormal> struct ShortFloatCore : CdnaCore<float, 2> {
#ifdef __gfx90a__
  __device__ static bool misreads(unsigned word) {
    const Vector<unsigned short, 2> below = vector_of<unsigned short>(word & 0x7fff7fff) - 1;
    return __builtin_reduce_min(below) < SmallestNormal - 1;
  }
#endif
};

template <> struct Core<f16, f16> : ShortFloatCore<0x400> {
  __device__ static Sums run(Factor a, Factor b, Sums c) {
    return __builtin_amdgcn_mfma_f32_16x16x16f16(vector_of<_Float16>(a), vector_of<_Float16>(b), c,
                                                 0, 0, 0);
  }
};
#ifndef __gfx908__
template <> struct Core<bf16, bf16> : ShortFloatCore<0x80> {
  __device__ static Sums run(Factor a, Factor b, Sums c) {
    return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(vector_of<short>(a), vector_of<short>(b), c, 0,
                                                     0, 0);
  }
};
#endif
template <> struct Core<tf32, tf32> : CdnaCore<float, 1> {
  __device__ static Sums run(Factor a, Factor b, Sums c) {
    return __builtin_amdgcn_mfma_f32_16x16x4f32(tf32::get(a.at[0], 0), tf32::get(b.at[0], 0), c, 0,
                                                0, 0);
  }
};
#if defined(__gfx908__) || defined(__gfx90a__)
template <> struct Core<s8, s8> : CdnaCore<int, 1> {
  __device__ static Sums run(Factor a, Factor b, Sums c) {
    return __builtin_amdgcn_mfma_i32_16x16x16i8(a.at[0], b.at[0], c, 0, 0, 0);
  }
};
#else
template <> struct Core<s8, s8> : CdnaCore<int, 2> {
  __device__ static Sums run(Factor a, Factor b, Sums c) {
    return __builtin_amdgcn_mfma_i32_16x16x32_i8(bits<long>(a), bits<long>(b), c, 0, 0, 0);
  }
};
#endif

/* One instruction serves a strip of both warps. Its left factor is the columns of their two B, and
 * its right one the rows of their two A; the sums that mix the warps are dropped. It uses and
 * writes the registers of inactive lanes too, so both warps must have come here. */
template <int M, int K, class A, class B, class Number, class = typename Core<A, B>::Sums>
__device__ inline bool multiply_on_core(Core<A, B>, const unsigned *a, const unsigned *b,
                                        Number *products) {
  using On = Core<A, B>;
  constexpr int words = K / 4 / A::count, strips = M / 8;
  bool is_misread = false;
#pragma unroll
  for (int i = 0; i < words * strips; ++i)
    is_misread |= On::misreads(a[i]) | On::misreads(b[i / strips]);
  if (__builtin_expect(~__builtin_amdgcn_ballot_w64(!is_misread) != 0, false))
    return false;

  const unsigned lane = detail::wavefront_lane(), line = lane % 16, holder = lane / 16;
  const unsigned column = 32 * (line / 2 % 2) + 4 * (line / 4 * 2 + line % 2) + holder;
  typename On::Sums sums[strips] = {};
#pragma unroll
  for (int start = 0; start < words; start += On::words) {
    typename On::Factor left = {}, right[strips] = {};
#pragma unroll
    for (int i = 0; i < (words < On::words ? words : On::words); ++i) {
      left.at[i] = detail::from_lane(b[start + i], column);
#pragma unroll
      for (int strip = 0; strip < strips; ++strip)
        right[strip].at[i] = detail::from_lane(a[(start + i) * strips + strip], 4 * line + holder);
    }
#pragma unroll
    for (int strip = 0; strip < strips; ++strip)
      sums[strip] = On::run(left, right[strip], sums[strip]);
  }
#pragma unroll
  for (int i = 0; i < 2 * strips; ++i) {
    const Number of_own_warp = offer<0xc, same_lane>(sums[i / 2][i % 2], sums[i / 2][2 + i % 2]);
    products[i] = detail::from_lane(of_own_warp, 16 * (lane % 4) + lane / 4);
  }
  return true;
}

#endif

} // namespace matrix
HIPSHIFT_END

#endif
#endif
