/* The calls of cublas.h, on hipBLAS. They take no handle, give options as letters and scalars by
 * value, return their result, and leave their status for blasGetError(). */
#ifndef HIPSHIFT_BLAS_LEGACY_H
#define HIPSHIFT_BLAS_LEGACY_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cublas.h>
#else
#include <hipblas/hipblas.h>
#include <tuple>
#include <type_traits>
#endif

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)

template <class Function> Function legacyBlas(Function function) { return function; }
static constexpr auto blasInit = cublasInit;
static constexpr auto blasShutdown = cublasShutdown;
static constexpr auto blasGetError = cublasGetError;
static constexpr auto blasAlloc = cublasAlloc;
static constexpr auto blasFree = cublasFree;
static constexpr auto blasSetKernelStream = cublasSetKernelStream;

#else

namespace detail {

struct BlasState {
  hipblasHandle_t handle;
  hipblasStatus_t last;
};

inline BlasState &blasState() {
  static BlasState state = {nullptr, HIPBLAS_STATUS_SUCCESS};
  return state;
}

inline hipblasStatus_t noteBlasStatus(hipblasStatus_t status) {
  if (status != HIPBLAS_STATUS_SUCCESS)
    blasState().last = status;
  return status;
}

template <class T> struct BlasArgument {
  BlasArgument(T given) : value(given) {}
  T get() { return value; }
  T value;
};

/* An array, or a scalar that hipBLAS takes by address. */
template <class T> struct BlasArgument<T *> {
  using Scalar = typename std::remove_const<T>::type;
  BlasArgument(T *given) : array(given), scalar(), isScalar(false) {}
  BlasArgument(Scalar given) : array(nullptr), scalar(given), isScalar(true) {}
  T *get() { return isScalar ? &scalar : array; }
  T *array;
  Scalar scalar;
  bool isScalar;
};

/* Any other letter gives 0, which hipBLAS refuses. */
#define HIPSHIFT_LETTERS(Option, choice)                                                           \
  template <> struct BlasArgument<Option> {                                                        \
    BlasArgument(char given) : letter(given & ~0x20) {}                                            \
    Option get() { return choice : Option(); }                                                     \
    int letter;                                                                                    \
  };
HIPSHIFT_LETTERS(hipblasOperation_t, letter == 'N' ? HIPBLAS_OP_N : letter == 'T' ? HIPBLAS_OP_T : letter == 'C' ? HIPBLAS_OP_C)
HIPSHIFT_LETTERS(hipblasFillMode_t, letter == 'U' ? HIPBLAS_FILL_MODE_UPPER : letter == 'L' ? HIPBLAS_FILL_MODE_LOWER)
HIPSHIFT_LETTERS(hipblasDiagType_t, letter == 'U' ? HIPBLAS_DIAG_UNIT : letter == 'N' ? HIPBLAS_DIAG_NON_UNIT)
HIPSHIFT_LETTERS(hipblasSideMode_t, letter == 'L' ? HIPBLAS_SIDE_LEFT : letter == 'R' ? HIPBLAS_SIDE_RIGHT)
#undef HIPSHIFT_LETTERS

} // namespace detail

inline hipblasStatus_t blasInit() {
  hipblasHandle_t &handle = detail::blasState().handle;
  return handle ? HIPBLAS_STATUS_SUCCESS : detail::noteBlasStatus(hipblasCreate(&handle));
}

inline hipblasStatus_t blasShutdown() {
  const hipblasHandle_t handle = detail::blasState().handle;
  detail::blasState().handle = nullptr;
  return handle ? hipblasDestroy(handle) : HIPBLAS_STATUS_SUCCESS;
}

inline hipblasStatus_t blasGetError() {
  const hipblasStatus_t last = detail::blasState().last;
  detail::blasState().last = HIPBLAS_STATUS_SUCCESS;
  return last;
}

inline hipblasStatus_t blasAlloc(int count, int size, void **memory) {
  if (count <= 0 || size <= 0)
    return detail::noteBlasStatus(HIPBLAS_STATUS_INVALID_VALUE);
  const bool isDone = hipMalloc(memory, size_t(count) * size) == hipSuccess;
  return detail::noteBlasStatus(isDone ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_ALLOC_FAILED);
}

inline hipblasStatus_t blasFree(void *memory) {
  const bool isDone = hipFree(memory) == hipSuccess;
  return detail::noteBlasStatus(isDone ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INTERNAL_ERROR);
}

inline hipblasStatus_t blasSetKernelStream(hipStream_t stream) {
  const hipblasStatus_t status = blasInit();
  return status ? status : hipblasSetStream(detail::blasState().handle, stream);
}

template <class... Parameters> struct LegacyBlasCall {
  template <size_t Given, size_t Lacking, class Result = void>
  using IfLacks = typename std::enable_if<Given + Lacking == sizeof...(Parameters), Result>::type;
  using Last =
      typename std::tuple_element<sizeof...(Parameters) - 1, std::tuple<Parameters...>>::type;
  using Result = typename std::remove_pointer<Last>::type;

  template <class... Given> IfLacks<sizeof...(Given), 0> operator()(Given... given) const {
    call(given...);
  }

  /* dot, nrm2, asum, amax and amin */
  template <class... Given> IfLacks<sizeof...(Given), 1, Result> operator()(Given... given) const {
    Result result = Result();
    call(given..., &result);
    return result;
  }

  /* trmm overwrites its last matrix. */
  template <class... Given> IfLacks<sizeof...(Given), 2> operator()(Given... given) const {
    const std::tuple<Given...> all(given...);
    call(given..., std::get<sizeof...(Given) - 2>(all), std::get<sizeof...(Given) - 1>(all));
  }

  void call(detail::BlasArgument<Parameters>... arguments) const {
    if (blasInit() == HIPBLAS_STATUS_SUCCESS)
      detail::noteBlasStatus(function(detail::blasState().handle, arguments.get()...));
  }

  hipblasStatus_t (*function)(hipblasHandle_t, Parameters...);
};

template <class... Parameters>
LegacyBlasCall<Parameters...> legacyBlas(hipblasStatus_t (*function)(hipblasHandle_t,
                                                                     Parameters...)) {
  return {function};
}

#endif

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif
