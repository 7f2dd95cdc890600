AC_INIT([scale], [1.0])
AM_INIT_AUTOMAKE([foreign subdir-objects])
AC_PROG_CC
AC_PROG_CXX
AC_PATH_PROG([NVCC], [nvcc])
cuda=$(dirname "$(dirname "$(readlink -f "$NVCC")")")
CPPFLAGS="$CPPFLAGS -I$cuda/include"
LDFLAGS="$LDFLAGS -L$cuda/lib64"
AC_CHECK_HEADER([cuda_runtime_api.h], [], [AC_MSG_ERROR([no CUDA])])
AC_CHECK_LIB([cudart], [cudaMalloc])
AC_CHECK_LIB([cublas], [cublasInit])
AC_CHECK_LIB([nvidia-ml], [nvmlInit])
AC_CHECK_LIB([cupti], [cuptiFinalize])
AC_COMPUTE_INT([version], [CUDA_VERSION], [#include <cuda.h>])
AC_MSG_NOTICE([CUDA_VERSION is $version])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
