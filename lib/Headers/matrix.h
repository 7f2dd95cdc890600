/* PTX's matrix instructions, with NVIDIA's layout of fragments, on any AMD GPU. Where no matrix
 * core serves, a product is made of shuffles and ordinary arithmetic. */
#ifndef HIPSHIFT_MATRIX_H
#define HIPSHIFT_MATRIX_H

#include "addresses.h"
#include "matrix_cores.h"

#ifdef HIPSHIFT_HAS_DEVICE
HIPSHIFT_BEGIN
namespace matrix {

__device__ inline float add(float c, float products, bool saturates) {
  const float sum = c + products, most = 3.402823466e38f;
  return !saturates ? sum : sum != sum ? 0 : fminf(fmaxf(sum, -most), most);
}
__device__ inline int add(int c, int products, bool saturates) {
  const long long sum = (long long)c + products, most = 0x7fffffff;
  return int(!saturates ? sum : sum > most ? most : sum < ~most ? ~most : sum);
}

/* Adds to `sums` the product of an M by K and a K by 8 matrix, in the order of K. */
template <int M, int K, class A, class B, class Number>
__device__ inline void multiply(const typename A::Word *a, const typename B::Word *b,
                                Number *sums) {
  /* As a core's fallback, it is kept small. */
  constexpr int unrolled = Core<A, B>::words ? 1 : 4;
#pragma unroll
  for (int word = 0; word < K / 4 / A::count; ++word) {
#pragma unroll unrolled
    for (int holder = 0; holder < 4; ++holder) {
      const unsigned first = 8 * place_in_quad() + holder;
      const typename B::Word columns[] = {shfl_sync(~0u, b[word], first),
                                          shfl_sync(~0u, b[word], first + 4)};
#pragma unroll
      for (int strip = 0; strip < M / 8; ++strip) {
        const typename A::Word row = shfl_sync(~0u, a[word * (M / 8) + strip], 4 * quad() + holder);
#pragma unroll
        for (int i = 0; i < 2 * A::count; ++i)
          sums[2 * strip + i % 2] += A::get(row, i / 2) * B::get(columns[i % 2], i / 2);
      }
    }
  }
}

/* Doubles are a chain of fused operations that starts from C. Others add C to the products' sum. */
template <int M, int K, class A, class B>
__device__ inline void accumulate(const double *a, const double *b, double *c, bool) {
  multiply<M, K, A, B>(a, b, c);
}
template <int M, int K, class A, class B, class Number>
__device__ inline void accumulate(const unsigned *a, const unsigned *b, Number *c, bool saturates) {
  Number products[M / 4] = {};
  if (!multiply_on_core<M, K>(Core<A, B>(), a, b, products))
    multiply<M, K, A, B>(a, b, products);
#pragma unroll
  for (int i = 0; i < M / 4; ++i)
    c[i] = add(c[i], products[i], saturates);
}

/* mma.sync.aligned.mMn8kK.row.col.D.A.B.C */
template <int M, int K, class D, class A, class B, class C, bool Saturates = false>
__device__ inline Registers<typename D::Word, M / 4 / D::count>
mma(const typename A::Word (&a)[M * K / 32 / A::count],
    const typename B::Word (&b)[K / 4 / B::count], const typename C::Word (&c)[M / 4 / C::count]) {
  typename C::Number sums[M / 4];
#pragma unroll
  for (int i = 0; i < M / 4; ++i)
    sums[i] = C::get(c[i / C::count], i % C::count);
  accumulate<M, K, A, B>(a, b, sums, Saturates);
  Registers<typename D::Word, M / 4 / D::count> d;
#pragma unroll
  for (int i = 0; i < M / 4 / D::count; ++i)
    d.at[i] = D::pack(sums + i * D::count);
  return d;
}

/* Transposes an 8 by 8 matrix of 16-bit elements. */
__device__ inline unsigned movmatrix(unsigned word) {
  const unsigned first = 8 * place_in_quad() + quad() / 2, shift = quad() % 2 * 16;
  return (shfl_sync(~0u, word, first) >> shift & 0xffff) |
         shfl_sync(~0u, word, first + 4) >> shift << 16;
}

typedef unsigned __attribute__((may_alias)) SharedWord;

/* Eight lanes give the addresses of the rows of each 8 by 8 matrix. */
__device__ inline SharedWord *own_word(const void *row, int matrix) {
  const unsigned start = shfl_sync(~0u, unsigned(cvta_generic_to_shared(row)), 8 * matrix + quad());
  return (SharedWord *)cvta_shared_to_generic(start) + place_in_quad();
}

template <int Count>
__device__ inline Registers<unsigned, Count> ldmatrix(const void *row, bool transposes) {
  Registers<unsigned, Count> words;
  syncwarp();
#pragma unroll
  for (int i = 0; i < Count; ++i)
    words.at[i] = transposes ? movmatrix(*own_word(row, i)) : *own_word(row, i);
  return words;
}

template <int Count>
__device__ inline void stmatrix(void *row, bool transposes, const unsigned (&words)[Count]) {
#pragma unroll
  for (int i = 0; i < Count; ++i)
    *own_word(row, i) = transposes ? movmatrix(words[i]) : words[i];
  syncwarp();
}

} // namespace matrix
HIPSHIFT_END

#endif
#endif
