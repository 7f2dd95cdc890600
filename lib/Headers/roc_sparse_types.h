/* Data types and buffer sizes, which rocSPARSE has in other forms than cuSPARSE. */
#ifndef HIPSHIFT_ROC_SPARSE_TYPES_H
#define HIPSHIFT_ROC_SPARSE_TYPES_H

#include <hip/hip_runtime.h>
#include <rocsparse/rocsparse.h>

/* The two 16-bit types are numbers, as rocSPARSE 3 has no names for them. */
#define HIPSHIFT_SPARSE_TYPES(PAIR)                                                                \
  PAIR(HIP_R_16F, (rocsparse_datatype)150)                                                         \
  PAIR(HIP_R_16BF, (rocsparse_datatype)168)                                                        \
  PAIR(HIP_R_32F, rocsparse_datatype_f32_r)                                                        \
  PAIR(HIP_C_32F, rocsparse_datatype_f32_c)                                                        \
  PAIR(HIP_R_64F, rocsparse_datatype_f64_r)                                                        \
  PAIR(HIP_C_64F, rocsparse_datatype_f64_c)                                                        \
  PAIR(HIP_R_8I, rocsparse_datatype_i8_r)                                                          \
  PAIR(HIP_R_8U, rocsparse_datatype_u8_r)                                                          \
  PAIR(HIP_R_32I, rocsparse_datatype_i32_r)                                                        \
  PAIR(HIP_R_32U, rocsparse_datatype_u32_r)

/* Any other type gives 0, which rocSPARSE refuses. */
static inline rocsparse_datatype hipshift_rocsparseType(hipDataType type) {
#define HIPSHIFT_PAIR(hip, roc) type == (hip) ? (roc):
  return HIPSHIFT_SPARSE_TYPES(HIPSHIFT_PAIR)(rocsparse_datatype) 0;
#undef HIPSHIFT_PAIR
}

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

static constexpr auto rocsparseType = hipshift_rocsparseType;

namespace detail {

inline void giveBack(size_t size, int &callers) { callers = int(size); }

inline void giveBack(rocsparse_datatype type, hipDataType &callers) {
#define HIPSHIFT_PAIR(hip, roc) type == (roc) ? (hip):
  callers = HIPSHIFT_SPARSE_TYPES(HIPSHIFT_PAIR) callers;
#undef HIPSHIFT_PAIR
}

/* Takes a value from a call, and gives it to the caller's variable when the statement ends. */
template <class Callers, class Rocs> class RocOutput {
public:
  explicit RocOutput(Callers *variable) : callers(variable), rocs() {}
  RocOutput(const RocOutput &) = delete;
  ~RocOutput() {
    if (callers)
      giveBack(rocs, *callers);
  }
  operator Rocs *() { return callers ? &rocs : nullptr; }

private:
  Callers *callers;
  Rocs rocs;
};

} // namespace detail

using RocSizeOutput = detail::RocOutput<int, size_t>;
using RocTypeOutput = detail::RocOutput<hipDataType, rocsparse_datatype>;

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif
#undef HIPSHIFT_SPARSE_TYPES

#endif
