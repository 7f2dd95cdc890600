/* Stand-ins for the macros by which CUDA code learns its architecture and toolkit version.
 * HIP's headers test the real names, so those must stay undefined. */
#ifndef HIPSHIFT_CUDA_VERSION_H
#define HIPSHIFT_CUDA_VERSION_H

#if defined(__NVCC__)

#ifdef __CUDA_ARCH__
#define HIPSHIFT_CUDA_ARCH __CUDA_ARCH__
#endif
#define HIPSHIFT_CUDA_MAJOR(major) (major)
#define HIPSHIFT_CUDA_MINOR(minor) (minor)
#define HIPSHIFT_CUDA_VERSION CUDART_VERSION
#define HIPSHIFT_CUDACC_VER_MAJOR __CUDACC_VER_MAJOR__
#define HIPSHIFT_CUDACC_VER_MINOR __CUDACC_VER_MINOR__
#define HIPSHIFT_CUDACC_VER_BUILD __CUDACC_VER_BUILD__

#else

/* hipshift's settings `compute-capability` and `cuda-version` choose these two. A build may also
 * define them. */
#ifndef HIPSHIFT_COMPUTE_CAPABILITY
#define HIPSHIFT_COMPUTE_CAPABILITY 800
#endif
#ifndef HIPSHIFT_TOOLKIT_VERSION
#define HIPSHIFT_TOOLKIT_VERSION 12020
#endif

#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_CUDA_ARCH HIPSHIFT_COMPUTE_CAPABILITY
#endif

/* The same at run time, where HIP's properties hold the gfx generation. Those of no device stay 0.
 */
#define HIPSHIFT_CUDA_MAJOR(major) ((major) ? HIPSHIFT_COMPUTE_CAPABILITY / 100 : 0)
#define HIPSHIFT_CUDA_MINOR(minor) ((void)(minor), HIPSHIFT_COMPUTE_CAPABILITY / 10 % 10)

/* Like CUDA's macro, this is 0 in an #if until a runtime header is included, so a build without a
 * GPU takes the branch it took before. */
#define HIPSHIFT_CUDA_VERSION (HIP_VERSION_MAJOR ? HIPSHIFT_TOOLKIT_VERSION : 0)

#ifdef __HIPCC__
/* Plain numbers where they can be, as builds read them from the preprocessor's output. */
#if HIPSHIFT_TOOLKIT_VERSION == 12020
#define HIPSHIFT_CUDACC_VER_MAJOR 12
#define HIPSHIFT_CUDACC_VER_MINOR 2
#else
#define HIPSHIFT_CUDACC_VER_MAJOR (HIPSHIFT_TOOLKIT_VERSION / 1000)
#define HIPSHIFT_CUDACC_VER_MINOR (HIPSHIFT_TOOLKIT_VERSION / 10 % 100)
#endif
#define HIPSHIFT_CUDACC_VER_BUILD 0
#endif

#endif
#endif
