/* cuSPARSE calls whose arguments hipSPARSE does not take as they are. */
#ifndef HIPSHIFT_SPARSE_H
#define HIPSHIFT_SPARSE_H

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cusparse.h>
#else
#include <hipsparse/hipsparse.h>
#include <map>
#include <mutex>
#endif

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)

inline int *SizeAsInt(int *size) { return size; }
static constexpr auto sparseSpSM_analysis = cusparseSpSM_analysis;
static constexpr auto sparseSpSM_solve = cusparseSpSM_solve;

#else

/* Takes a size_t from a call, and gives it to the caller's int when the statement ends. */
class SizeAsInt {
public:
  explicit SizeAsInt(int *size) : narrow(size), wide(0) {}
  SizeAsInt(const SizeAsInt &) = delete;
  ~SizeAsInt() {
    if (narrow)
      *narrow = int(wide);
  }
  operator size_t *() { return narrow ? &wide : nullptr; }

private:
  int *narrow;
  size_t wide;
};

namespace detail {

/* hipSPARSE wants the buffer of the analysis again for each solve. A null one only asks. */
inline void *spsmBuffer(hipsparseSpSMDescr_t solver, void *given) {
  static std::mutex lock;
  static std::map<hipsparseSpSMDescr_t, void *> buffers;
  const std::lock_guard<std::mutex> held(lock);
  return given ? buffers[solver] = given : buffers[solver];
}

} // namespace detail

inline hipsparseStatus_t sparseSpSM_analysis(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                             hipsparseOperation_t opB, const void *alpha,
                                             hipsparseConstSpMatDescr_t a,
                                             hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c,
                                             hipDataType type, hipsparseSpSMAlg_t algorithm,
                                             hipsparseSpSMDescr_t solver, void *buffer) {
  detail::spsmBuffer(solver, buffer);
  return hipsparseSpSM_analysis(handle, opA, opB, alpha, a, b, c, type, algorithm, solver, buffer);
}

inline hipsparseStatus_t sparseSpSM_solve(hipsparseHandle_t handle, hipsparseOperation_t opA,
                                          hipsparseOperation_t opB, const void *alpha,
                                          hipsparseConstSpMatDescr_t a,
                                          hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c,
                                          hipDataType type, hipsparseSpSMAlg_t algorithm,
                                          hipsparseSpSMDescr_t solver) {
  return hipsparseSpSM_solve(handle, opA, opB, alpha, a, b, c, type, algorithm, solver,
                             detail::spsmBuffer(solver, nullptr));
}

#endif

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif
