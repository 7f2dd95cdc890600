/* CUDA's nvcuda::wmma, for halves, bfloat16, TF32, 8-bit integers and doubles. A fragment is one or
 * two tiles of PTX's mma.sync; see matrix.h.
 *
 * CUDA does not promise that layout. Code that does not rely on it may define
 * HIPSHIFT_OPAQUE_FRAGMENTS. Under RDNA 3 and 4, a fragment of 16 by 16 by 16 then has the layout
 * of the matrix core, and a product needs no shuffles. */
#ifndef HIPSHIFT_WMMA_H
#define HIPSHIFT_WMMA_H

#include "matrix.h"

#ifdef __NVCC__
#include <mma.h>
#elif defined(HIPSHIFT_HAS_DEVICE)
#include <hip/hip_bf16.h>

extern "C++" {
namespace nvcuda {
namespace wmma {
inline namespace HIPSHIFT_ABI {
#ifdef HIPSHIFT_OPAQUE_FRAGMENTS
inline namespace opaque {
#endif

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
namespace precision {
struct tf32;
}
enum layout_t { mem_row_major, mem_col_major };

/* To nearest, with ties away from zero. */
__device__ inline float __float_to_tf32(float value) {
  const unsigned word = hipshift::bits<unsigned>(value);
  return value != value ? value : hipshift::bits<float>((word + 0x1000) & ~0x1fffu);
}

namespace hipshift_tiles {

namespace ptx = hipshift::matrix;

/* PyTorch turns off the conversions of half, so a sum converts through the built-in type. */
template <class T> struct Plain : hipshift::detail::Given<T> {};
template <> struct Plain<__half> : hipshift::detail::Given<_Float16> {};

template <class T, class P> struct Stores {
  using Stored = T;
  using Packed = P;
};
template <class T> struct Element : Stores<T, ptx::Whole<T>> {};
template <> struct Element<__half> : Stores<__half, ptx::f16> {};
template <> struct Element<__hip_bfloat16> : Stores<__hip_bfloat16, ptx::bf16> {};
template <> struct Element<precision::tf32> : Stores<float, ptx::tf32> {};
template <> struct Element<signed char> : Stores<signed char, ptx::s8> {};
template <> struct Element<unsigned char> : Stores<unsigned char, ptx::u8> {};

/* The product is that of a left and a right matrix. For 8 by 32, those are B and A transposed. */
template <int M, int N> struct Shape {
  static constexpr bool is_transposed = M < N;
  static constexpr int rows = is_transposed ? N : M, columns = is_transposed ? M : N;
  static constexpr int tile_rows = rows < 16 ? rows : 16, strips = tile_rows / 8;
  static constexpr int row_tiles = rows / tile_rows, column_tiles = columns / 8;
};

/* Where a lane's element lies in its matrix. */
struct Place {
  unsigned row, column;

  __device__ Place transposed(bool is) const { return is ? Place{column, row} : *this; }
  __device__ size_t offset(unsigned stride) const { return size_t(row) * stride + column; }
};

template <class Use, int M, int N, int K, class T> struct Layout : Shape<M, N> {
  using S = Shape<M, N>;
  static constexpr int per_word = Element<T>::Packed::count, words_along_k = K / 4 / per_word;
  static constexpr bool is_left = __is_same(Use, matrix_a) != S::is_transposed;
  static constexpr int distinct = (is_left ? S::rows : S::columns) * K / 32;
  /* A fragment of halves always has 16, and repeats them. */
  static constexpr int size = __is_same(T, __half) ? 16 : distinct;

  __device__ static Place place(int index) {
    const int word = index % distinct / per_word, strips = is_left ? S::strips : 1;
    const unsigned across =
        ptx::quad() + 8 * (word % strips + word / strips / words_along_k * strips);
    const unsigned k =
        (word / strips % words_along_k * 4 + ptx::place_in_quad()) * per_word + index % per_word;
    return Place{across, k}.transposed(__is_same(Use, matrix_b));
  }
};

template <int M, int N, int K, class T> struct Layout<accumulator, M, N, K, T> {
  using S = Shape<M, N>;
  static constexpr int size = M * N / 32;

  __device__ static Place place(int index) {
    const int tile = index / 2 / S::strips;
    return Place{ptx::quad() + 8 * (index / 2 % S::strips) + 16 * (tile % S::row_tiles),
                 2 * ptx::place_in_quad() + index % 2 + 8 * (tile / S::row_tiles)}
        .transposed(S::is_transposed);
  }
};

template <int M, int N, int K> struct Product {
  using S = Shape<M, N>;

  template <class Packed, class Sum>
  __device__ static void add(const void *left, const void *right, Sum *sums, bool saturates) {
    constexpr int words = K / 4 / Packed::count;
#pragma unroll
    for (int tile = 0; tile < S::row_tiles * S::column_tiles; ++tile) {
      typename Packed::Word a[words * S::strips], b[words];
      __builtin_memcpy(a, (const char *)left + sizeof a * (tile % S::row_tiles), sizeof a);
      __builtin_memcpy(b, (const char *)right + sizeof b * (tile / S::row_tiles), sizeof b);
      ptx::accumulate<S::tile_rows, K, Packed, Packed>(a, b, sums + tile * 2 * S::strips,
                                                       saturates);
    }
  }
};

#if defined(HIPSHIFT_OPAQUE_FRAGMENTS) && defined(HIPSHIFT_RDNA_CORES)
template <class Use, class T> struct Layout<Use, 16, 16, 16, T> {
  static constexpr int distinct = 4 * ptx::holders_per_lane;
  static constexpr int size = __is_same(T, __half) ? 16 : distinct;

  __device__ static Place place(int index) {
    const unsigned lane = hipshift::laneid();
    return Place{lane % 16, lane / 16 * distinct % 16 + index % distinct}.transposed(
        __is_same(Use, matrix_b));
  }
};

template <class T> struct Layout<accumulator, 16, 16, 16, T> {
  static constexpr int size = 8;

  __device__ static Place place(int index) {
    const unsigned lane = hipshift::laneid();
    return Place{HIPSHIFT_RDNA_CORES == 3 ? 2 * index + lane / 16 : lane / 16 * 8 + index,
                 lane % 16};
  }
};

template <> struct Product<16, 16, 16> {
  template <class Packed, class Sum>
  __device__ static void add(const void *left, const void *right, Sum *sums, bool saturates) {
    using On = ptx::Core<Packed, Packed>;
    typename On::Factor a, b;
    typename On::Sums c = {};
    __builtin_memcpy(&a, left, sizeof a);
    __builtin_memcpy(&b, right, sizeof b);
    if (!saturates)
      __builtin_memcpy(&c, sums, sizeof c);
    c = On::run(a, b, c);
#pragma unroll
    for (int i = 0; i < 8; ++i)
      sums[i] = saturates ? ptx::add(sums[i], c[i], true) : c[i];
  }
};
#endif

template <class Fragment, class T>
__device__ inline void load(Fragment &to, const T *from, unsigned stride, bool by_columns) {
  hipshift::syncwarp();
#pragma unroll
  for (int i = 0; i < Fragment::num_elements; ++i)
    __builtin_memcpy((void *)&to.x[i],
                     from + Fragment::Layout::place(i).transposed(by_columns).offset(stride),
                     sizeof(T));
}

} // namespace hipshift_tiles

template <class Use, int M, int N, int K, class T, class Order = void> class alignas(8) fragment {
public:
  using Layout = hipshift_tiles::Layout<Use, M, N, K, T>;
  using element_type = T;
  using storage_element_type = typename hipshift_tiles::Element<T>::Stored;
  enum { num_elements = Layout::size, num_storage_elements = Layout::size };

  storage_element_type x[Layout::size];
};

template <class Use, int M, int N, int K, class T, class Order>
__device__ inline void fill_fragment(fragment<Use, M, N, K, T, Order> &to,
                                     const typename hipshift_tiles::Element<T>::Stored &value) {
  for (auto &each : to.x)
    each = value;
}

template <class Use, int M, int N, int K, class T, class Order>
__device__ inline void load_matrix_sync(fragment<Use, M, N, K, T, Order> &to,
                                        const typename hipshift_tiles::Element<T>::Stored *from,
                                        unsigned stride) {
  static_assert(!__is_same(Use, accumulator), "an accumulator is loaded with a layout");
  hipshift_tiles::load(to, from, stride, __is_same(Order, col_major));
}

template <int M, int N, int K, class T>
__device__ inline void load_matrix_sync(fragment<accumulator, M, N, K, T> &to,
                                        const typename hipshift_tiles::Element<T>::Stored *from,
                                        unsigned stride, layout_t layout) {
  hipshift_tiles::load(to, from, stride, layout == mem_col_major);
}

template <int M, int N, int K, class T>
__device__ inline void store_matrix_sync(typename hipshift_tiles::Element<T>::Stored *to,
                                         const fragment<accumulator, M, N, K, T> &from,
                                         unsigned stride, layout_t layout) {
  using Layout = hipshift_tiles::Layout<accumulator, M, N, K, T>;
  hipshift::syncwarp();
#pragma unroll
  for (int i = 0; i < Layout::size; ++i)
    __builtin_memcpy(
        (void *)(to + Layout::place(i).transposed(layout == mem_col_major).offset(stride)),
        &from.x[i], sizeof(T));
  hipshift::syncwarp();
}

template <int M, int N, int K, class D, class T, class OrderA, class OrderB, class C>
__device__ inline void mma_sync(fragment<accumulator, M, N, K, D> &d,
                                const fragment<matrix_a, M, N, K, T, OrderA> &a,
                                const fragment<matrix_b, M, N, K, T, OrderB> &b,
                                const fragment<accumulator, M, N, K, C> &c, bool satf = false) {
  using Packed = typename hipshift_tiles::Element<T>::Packed;
  using Number = typename Packed::Number;
  Number sums[M * N / 32];
#pragma unroll
  for (int i = 0; i < M * N / 32; ++i)
    sums[i] = Number(hipshift::bits<typename hipshift_tiles::Plain<C>::Type>(c.x[i]));
  hipshift_tiles::Product<M, N, K>::template add<Packed>(M < N ? b.x : a.x, M < N ? a.x : b.x, sums,
                                                         satf);
#pragma unroll
  for (int i = 0; i < M * N / 32; ++i)
    d.x[i] = hipshift::bits<D>(typename hipshift_tiles::Plain<D>::Type(
        satf && __is_same(D, __half) ? Number(fminf(fmaxf(sums[i], -65504), 65504)) : sums[i]));
}

#ifdef HIPSHIFT_OPAQUE_FRAGMENTS
} // namespace opaque
#endif
} // namespace HIPSHIFT_ABI
} // namespace wmma
} // namespace nvcuda
}

#endif
#endif
