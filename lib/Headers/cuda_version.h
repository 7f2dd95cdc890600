/* Stand-ins for the macros by which CUDA code learns its architecture and toolkit version.
 * HIP's headers test the real names, so those must stay undefined. */
#ifndef HIPSHIFT_CUDA_VERSION_H
#define HIPSHIFT_CUDA_VERSION_H

#if defined(__NVCC__)

#ifdef __CUDA_ARCH__
#define HIPSHIFT_CUDA_ARCH __CUDA_ARCH__
#endif
#define HIPSHIFT_CUDA_VERSION CUDART_VERSION
#define HIPSHIFT_CUDACC_VER_MAJOR __CUDACC_VER_MAJOR__
#define HIPSHIFT_CUDACC_VER_MINOR __CUDACC_VER_MINOR__
#define HIPSHIFT_CUDACC_VER_BUILD __CUDACC_VER_BUILD__

#else

/* The last level before clusters and tensor-memory copies, which AMD GPUs lack. */
#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_CUDA_ARCH 800
#endif

/* The toolkit whose calls have HIP's shapes. Like CUDA's macro, it is 0 in an #if until a
 * runtime header is included, so a build without a GPU takes the branch it took before. */
#define HIPSHIFT_CUDA_VERSION (HIP_VERSION_MAJOR ? 12020 : 0)

#ifdef __HIPCC__
#define HIPSHIFT_CUDACC_VER_MAJOR 12
#define HIPSHIFT_CUDACC_VER_MINOR 2
#define HIPSHIFT_CUDACC_VER_BUILD 0
#endif

#endif
#endif
