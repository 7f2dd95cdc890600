/* cublasXt's matrix product, on hipBLAS. The matrices may lie in the host's memory and be larger
 * than the GPU's, as they are copied tile by tile. Only the first of the selected GPUs works. */
#ifndef HIPSHIFT_BLAS_XT_H
#define HIPSHIFT_BLAS_XT_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cublasXt.h>
#else
#include <algorithm>
#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hipblas/hipblas.h>
#endif

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)

using BlasXtHandle = cublasXtHandle_t;
static constexpr auto blasXtCreate = cublasXtCreate;
static constexpr auto blasXtDestroy = cublasXtDestroy;
static constexpr auto blasXtDeviceSelect = cublasXtDeviceSelect;
static constexpr auto blasXtSetBlockDim = cublasXtSetBlockDim;
static constexpr auto blasXtGetBlockDim = cublasXtGetBlockDim;
static constexpr auto blasXtSgemm = cublasXtSgemm;
static constexpr auto blasXtDgemm = cublasXtDgemm;
static constexpr auto blasXtCgemm = cublasXtCgemm;
static constexpr auto blasXtZgemm = cublasXtZgemm;

#else

struct BlasXtContext {
  hipblasHandle_t blas; /* null until a GPU is selected */
  int device, tile;
};
using BlasXtHandle = BlasXtContext *;

namespace detail {

/* Makes a GPU the current one while it lives. */
struct DeviceScope {
  explicit DeviceScope(int device)
      : isSet(hipGetDevice(&before) == hipSuccess && hipSetDevice(device) == hipSuccess) {}
  ~DeviceScope() { (void)(isSet && hipSetDevice(before)); }
  int before;
  const bool isSet;
};

/* A part of a matrix, in the GPU's memory. */
template <class T> struct BlasTile {
  explicit BlasTile(size_t side) : side(side) { (void)hipMalloc(&start, side * side * sizeof(T)); }
  ~BlasTile() { (void)hipFree(start); }

  /* The part is one of the matrix after `operation`, and is copied as it lies before that. */
  bool load(const T *matrix, size_t stride, hipblasOperation_t operation, size_t row, size_t column,
            size_t rows, size_t columns) {
    if (operation != HIPBLAS_OP_N)
      return load(matrix, stride, HIPBLAS_OP_N, column, row, columns, rows);
    return copy(start, side, matrix + column * stride + row, stride, rows, columns);
  }
  static bool copy(T *to, size_t toStride, const T *from, size_t fromStride, size_t rows,
                   size_t columns) {
    return !rows || !columns ||
           hipMemcpy2D(to, toStride * sizeof(T), from, fromStride * sizeof(T), rows * sizeof(T),
                       columns, hipMemcpyDefault) == hipSuccess;
  }

  T *start = nullptr;
  const size_t side;
};

/* `Own` is hipBLAS's type for T, which before ROCm 7 is another one for complex numbers. */
template <class T, class Own>
hipblasStatus_t
tiledGemm(hipblasStatus_t (*gemm)(hipblasHandle_t, hipblasOperation_t, hipblasOperation_t, int, int,
                                  int, const Own *, const Own *, int, const Own *, int, const Own *,
                                  Own *, int),
          T one, BlasXtHandle handle, hipblasOperation_t ofA, hipblasOperation_t ofB, size_t m,
          size_t n, size_t k, const T *alpha, const T *a, size_t lda, const T *b, size_t ldb,
          const T *beta, T *c, size_t ldc) {
  if (!handle || !handle->blas)
    return HIPBLAS_STATUS_NOT_INITIALIZED;
  if (lda < (ofA == HIPBLAS_OP_N ? m : k) || ldb < (ofB == HIPBLAS_OP_N ? k : n) || ldc < m)
    return HIPBLAS_STATUS_INVALID_VALUE;
  const size_t side = std::min<size_t>(handle->tile, std::max<size_t>({m, n, k, 1}));
  const DeviceScope scope(handle->device);
  BlasTile<T> left(side), right(side), sums(side);
  if (!scope.isSet || !left.start || !right.start || !sums.start)
    return HIPBLAS_STATUS_ALLOC_FAILED;

  for (size_t column = 0; column < n; column += side)
    for (size_t row = 0; row < m; row += side) {
      const size_t rows = std::min(side, m - row), columns = std::min(side, n - column);
      if (!sums.load(c, ldc, HIPBLAS_OP_N, row, column, rows, columns))
        return HIPBLAS_STATUS_MAPPING_ERROR;
      /* With no depth, C is still scaled. */
      for (size_t done = 0; done < k || !done; done += side) {
        const size_t depth = std::min(side, k - done);
        if (!left.load(a, lda, ofA, row, done, rows, depth) ||
            !right.load(b, ldb, ofB, done, column, depth, columns))
          return HIPBLAS_STATUS_MAPPING_ERROR;
        const hipblasStatus_t status =
            gemm(handle->blas, ofA, ofB, int(rows), int(columns), int(depth), (const Own *)alpha,
                 (const Own *)left.start, int(side), (const Own *)right.start, int(side),
                 (const Own *)(done ? &one : beta), (Own *)sums.start, int(side));
        if (status != HIPBLAS_STATUS_SUCCESS)
          return status;
      }
      if (!sums.copy(c + column * ldc + row, ldc, sums.start, side, rows, columns))
        return HIPBLAS_STATUS_MAPPING_ERROR;
    }
  return hipStreamSynchronize(nullptr) == hipSuccess ? HIPBLAS_STATUS_SUCCESS
                                                     : HIPBLAS_STATUS_EXECUTION_FAILED;
}

} // namespace detail

inline hipblasStatus_t blasXtCreate(BlasXtHandle *handle) {
  *handle = new BlasXtContext{nullptr, 0, 1024};
  return HIPBLAS_STATUS_SUCCESS;
}

inline hipblasStatus_t blasXtDestroy(BlasXtHandle handle) {
  if (!handle)
    return HIPBLAS_STATUS_NOT_INITIALIZED;
  const hipblasStatus_t status =
      handle->blas ? hipblasDestroy(handle->blas) : HIPBLAS_STATUS_SUCCESS;
  delete handle;
  return status;
}

/* As under CUDA, a handle's GPUs are selected only once. */
inline hipblasStatus_t blasXtDeviceSelect(BlasXtHandle handle, int count, const int *devices) {
  if (!handle)
    return HIPBLAS_STATUS_NOT_INITIALIZED;
  if (count < 1 || handle->blas)
    return HIPBLAS_STATUS_INVALID_VALUE;
  const detail::DeviceScope scope(handle->device = devices[0]);
  return scope.isSet ? hipblasCreate(&handle->blas) : HIPBLAS_STATUS_INVALID_VALUE;
}

inline hipblasStatus_t blasXtSetBlockDim(BlasXtHandle handle, int side) {
  if (side < 1)
    return HIPBLAS_STATUS_INVALID_VALUE;
  handle->tile = side;
  return HIPBLAS_STATUS_SUCCESS;
}

inline hipblasStatus_t blasXtGetBlockDim(BlasXtHandle handle, int *side) {
  *side = handle->tile;
  return HIPBLAS_STATUS_SUCCESS;
}

#define HIPSHIFT_XT_GEMM(name, T, one)                                                             \
  inline hipblasStatus_t blasXt##name(BlasXtHandle handle, hipblasOperation_t ofA,                 \
                                      hipblasOperation_t ofB, size_t m, size_t n, size_t k,        \
                                      const T *alpha, const T *a, size_t lda, const T *b,          \
                                      size_t ldb, const T *beta, T *c, size_t ldc) {               \
    return detail::tiledGemm<T>(hipblas##name, one, handle, ofA, ofB, m, n, k, alpha, a, lda, b,   \
                                ldb, beta, c, ldc);                                                \
  }
HIPSHIFT_XT_GEMM(Sgemm, float, 1)
HIPSHIFT_XT_GEMM(Dgemm, double, 1)
HIPSHIFT_XT_GEMM(Cgemm, hipFloatComplex, make_hipFloatComplex(1, 0))
HIPSHIFT_XT_GEMM(Zgemm, hipDoubleComplex, make_hipDoubleComplex(1, 0))
#undef HIPSHIFT_XT_GEMM

#endif

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif
