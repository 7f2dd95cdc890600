/* Stand-ins for the version macros of CUDA's libraries: those that came with CUDA 12.2, whose
 * calls have the shapes of ROCm's. ROCm's own version numbers are on other scales. */
#ifndef HIPSHIFT_LIBRARY_VERSION_H
#define HIPSHIFT_LIBRARY_VERSION_H

#if defined(__NVCC__)
#define HIPSHIFT_CUBLAS_VERSION CUBLAS_VERSION
#define HIPSHIFT_CUBLAS_VER_MAJOR CUBLAS_VER_MAJOR
#define HIPSHIFT_CUBLAS_VER_MINOR CUBLAS_VER_MINOR
#define HIPSHIFT_CUBLAS_VER_PATCH CUBLAS_VER_PATCH
#define HIPSHIFT_CUB_VERSION CUB_VERSION
#define HIPSHIFT_CUDNN_VERSION CUDNN_VERSION
#define HIPSHIFT_CUDNN_MAJOR CUDNN_MAJOR
#define HIPSHIFT_CUDNN_MINOR CUDNN_MINOR
#define HIPSHIFT_CUDNN_PATCHLEVEL CUDNN_PATCHLEVEL
#define HIPSHIFT_CUFFT_VERSION CUFFT_VERSION
#define HIPSHIFT_CUFFT_VER_MAJOR CUFFT_VER_MAJOR
#define HIPSHIFT_CUFFT_VER_MINOR CUFFT_VER_MINOR
#define HIPSHIFT_CURAND_VERSION CURAND_VERSION
#define HIPSHIFT_CURAND_VER_MAJOR CURAND_VER_MAJOR
#define HIPSHIFT_CUSOLVER_VERSION CUSOLVER_VERSION
#define HIPSHIFT_CUSOLVER_VER_MAJOR CUSOLVER_VER_MAJOR
#define HIPSHIFT_CUSPARSE_VERSION CUSPARSE_VERSION
#define HIPSHIFT_CUSPARSE_VER_MAJOR CUSPARSE_VER_MAJOR
#define HIPSHIFT_CUSPARSE_VER_MINOR CUSPARSE_VER_MINOR
#else
#define HIPSHIFT_CUBLAS_VERSION 120205
#define HIPSHIFT_CUBLAS_VER_MAJOR 12
#define HIPSHIFT_CUBLAS_VER_MINOR 2
#define HIPSHIFT_CUBLAS_VER_PATCH 5
#define HIPSHIFT_CUB_VERSION 200100
#define HIPSHIFT_CUDNN_VERSION 8907
#define HIPSHIFT_CUDNN_MAJOR 8
#define HIPSHIFT_CUDNN_MINOR 9
#define HIPSHIFT_CUDNN_PATCHLEVEL 7
#define HIPSHIFT_CUFFT_VERSION 11008
#define HIPSHIFT_CUFFT_VER_MAJOR 11
#define HIPSHIFT_CUFFT_VER_MINOR 0
#define HIPSHIFT_CURAND_VERSION 10303
#define HIPSHIFT_CURAND_VER_MAJOR 10
#define HIPSHIFT_CUSOLVER_VERSION 11502
#define HIPSHIFT_CUSOLVER_VER_MAJOR 11
#define HIPSHIFT_CUSPARSE_VERSION 12102
#define HIPSHIFT_CUSPARSE_VER_MAJOR 12
#define HIPSHIFT_CUSPARSE_VER_MINOR 1

/* Defines the calls that give such a version at run time. A library's header must come first. */
#define HIPSHIFT_VERSION_CALLS(library, Status, invalid, version)                                  \
  static inline Status hipshift_##library##GetVersion(int *value) {                                \
    return value ? (*value = version, (Status)0) : invalid;                                        \
  }                                                                                                \
  static inline Status hipshift_##library##GetProperty(int part, int *value) {                     \
    const Status status = hipshift_##library##GetVersion(value);                                   \
    if (value)                                                                                     \
      *value = part == HIP_LIBRARY_MAJOR_VERSION   ? version / 1000                                \
               : part == HIP_LIBRARY_MINOR_VERSION ? version / 100 % 10                            \
                                                   : version % 100;                                \
    return status;                                                                                 \
  }
#endif

#endif
