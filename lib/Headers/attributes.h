/* Texture and surface limits that CUDA has as attributes, and HIP only in hipDeviceProp_t. Each
 * gets a number beyond HIP's own, which says where in that struct its value is. The attributes
 * of features that a port never has are here too, and read as 0. */
#ifndef HIPSHIFT_ATTRIBUTES_H
#define HIPSHIFT_ATTRIBUTES_H

#include "cuda_version.h"

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <cuda.h>
#include <cuda_runtime_api.h>

#define HIPSHIFT_CONSTANT(name, member)                                                            \
  static const enum cudaDeviceAttr hipshift_max##name = cudaDevAttrMax##name;
#define HIPSHIFT_ABSENT(name, number)                                                              \
  static const enum cudaDeviceAttr hipshift_attribute##name = (enum cudaDeviceAttr)number;
#define hipshift_deviceGetAttribute cudaDeviceGetAttribute
#define hipshift_deviceComputeCapability cuDeviceComputeCapability
static const enum cudaDeviceAttr hipshift_attributeWarpSize = cudaDevAttrWarpSize;
static const enum cudaDeviceAttr hipshift_attributeMajor = cudaDevAttrComputeCapabilityMajor;
static const enum cudaDeviceAttr hipshift_attributeMinor = cudaDevAttrComputeCapabilityMinor;
static const enum cudaDeviceAttr hipshift_attributeFileDescriptorsSupported =
    (enum cudaDeviceAttr)CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED;
static const enum cudaDeviceAttr hipshift_attributeUnifiedAddressing = cudaDevAttrUnifiedAddressing;
#else
#include <hip/hip_runtime_api.h>
#include <stddef.h>
#include <string.h>

enum { HIPSHIFT_FIRST_ABSENT = 29000, HIPSHIFT_FIRST_LIMIT = 30000 };
#define HIPSHIFT_ABSENT(name, number)                                                              \
  static const hipDeviceAttribute_t hipshift_attribute##name =                                     \
      (hipDeviceAttribute_t)(HIPSHIFT_FIRST_ABSENT + number);
#define HIPSHIFT_CONSTANT(name, member)                                                            \
  static const hipDeviceAttribute_t hipshift_max##name =                                           \
      (hipDeviceAttribute_t)(HIPSHIFT_FIRST_LIMIT + offsetof(hipDeviceProp_t, max##member));

/* Ported kernels have warps of 32, whatever the hardware's width. */
static const hipDeviceAttribute_t hipshift_attributeWarpSize =
    (hipDeviceAttribute_t)(HIPSHIFT_FIRST_LIMIT + offsetof(hipDeviceProp_t, warpSize));
/* The compute capability is the one that the port stands for. */
static const hipDeviceAttribute_t hipshift_attributeMajor =
    (hipDeviceAttribute_t)(HIPSHIFT_FIRST_LIMIT + offsetof(hipDeviceProp_t, major));
static const hipDeviceAttribute_t hipshift_attributeMinor =
    (hipDeviceAttribute_t)(HIPSHIFT_FIRST_LIMIT + offsetof(hipDeviceProp_t, minor));
/* ROCm can export all virtual memory as file descriptors. */
static const hipDeviceAttribute_t hipshift_attributeFileDescriptorsSupported =
    hipDeviceAttributeVirtualMemoryManagementSupported;
/* The host and every AMD GPU share one address space. HIP reports something else by this name. */
static const hipDeviceAttribute_t hipshift_attributeUnifiedAddressing =
    (hipDeviceAttribute_t)(HIPSHIFT_FIRST_LIMIT + offsetof(hipDeviceProp_t, unifiedAddressing));

/* HIP leaves these limits 0, though it holds such textures to those of the plain ones. */
static inline void hipshift_fillLimits(hipDeviceProp_t *properties) {
  memcpy(properties->maxTexture2DGather, properties->maxTexture2D, 2 * sizeof(int));
  memcpy(properties->maxTexture2DLinear, properties->maxTexture2D, 2 * sizeof(int));
  properties->maxTexture2DLinear[2] = 16 * properties->maxTexture2D[0];
  memcpy(properties->maxTexture3DAlt, properties->maxTexture3D, 3 * sizeof(int));
}

static inline hipError_t hipshift_deviceGetAttribute(int *value, hipDeviceAttribute_t attribute,
                                                     int device) {
  const int offset = (int)attribute - HIPSHIFT_FIRST_LIMIT;
  hipDeviceProp_t properties;
  hipError_t status;
  if (value && offset < 0 && (int)attribute >= HIPSHIFT_FIRST_ABSENT) {
    /* Any attribute that HIP has tells whether the device exists. */
    status = hipDeviceGetAttribute(value, hipDeviceAttributeWarpSize, device);
    *value = 0;
    return status;
  }
  if (!value || offset < 0 || offset + sizeof *value > sizeof properties)
    return hipDeviceGetAttribute(value, attribute, device);
  status = hipGetDeviceProperties(&properties, device);
  if (status != hipSuccess)
    return status;
  properties.warpSize = 32;
  properties.unifiedAddressing = 1;
  properties.major = HIPSHIFT_CUDA_MAJOR(properties.major);
  properties.minor = HIPSHIFT_CUDA_MINOR(properties.minor);
  hipshift_fillLimits(&properties);
  memcpy(value, (const char *)&properties + offset, sizeof *value);
  return hipSuccess;
}

static inline hipError_t hipshift_deviceComputeCapability(int *major, int *minor, int device) {
  const hipError_t status = hipshift_deviceGetAttribute(major, hipshift_attributeMajor, device);
  return status == hipSuccess ? hipshift_deviceGetAttribute(minor, hipshift_attributeMinor, device)
                              : status;
}
#endif

#ifdef __cplusplus
#define HIPSHIFT_LIMIT(name, member)                                                               \
  HIPSHIFT_CONSTANT(name, member)                                                                  \
  namespace hipshift {                                                                             \
  inline namespace HIPSHIFT_ABI {                                                                  \
  static constexpr auto max##name = hipshift_max##name;                                            \
  }                                                                                                \
  }
#define HIPSHIFT_FEATURE(name, number)                                                             \
  HIPSHIFT_ABSENT(name, number)                                                                    \
  namespace hipshift {                                                                             \
  inline namespace HIPSHIFT_ABI {                                                                  \
  static constexpr auto attribute##name = hipshift_attribute##name;                                \
  }                                                                                                \
  }
#else
#define HIPSHIFT_LIMIT HIPSHIFT_CONSTANT
#define HIPSHIFT_FEATURE HIPSHIFT_ABSENT
#endif
HIPSHIFT_LIMIT(Surface1DLayeredLayers, Surface1DLayered[1])
HIPSHIFT_LIMIT(Surface1DLayeredWidth, Surface1DLayered[0])
HIPSHIFT_LIMIT(Surface2DHeight, Surface2D[1])
HIPSHIFT_LIMIT(Surface2DLayeredHeight, Surface2DLayered[1])
HIPSHIFT_LIMIT(Surface2DLayeredLayers, Surface2DLayered[2])
HIPSHIFT_LIMIT(Surface2DLayeredWidth, Surface2DLayered[0])
HIPSHIFT_LIMIT(Surface2DWidth, Surface2D[0])
HIPSHIFT_LIMIT(Surface3DDepth, Surface3D[2])
HIPSHIFT_LIMIT(Surface3DHeight, Surface3D[1])
HIPSHIFT_LIMIT(Surface3DWidth, Surface3D[0])
HIPSHIFT_LIMIT(SurfaceCubemapLayeredLayers, SurfaceCubemapLayered[1])
HIPSHIFT_LIMIT(SurfaceCubemapLayeredWidth, SurfaceCubemapLayered[0])
HIPSHIFT_LIMIT(SurfaceCubemapWidth, SurfaceCubemap)
HIPSHIFT_LIMIT(Texture1DLayeredLayers, Texture1DLayered[1])
HIPSHIFT_LIMIT(Texture1DLayeredWidth, Texture1DLayered[0])
HIPSHIFT_LIMIT(Texture2DGatherHeight, Texture2DGather[1])
HIPSHIFT_LIMIT(Texture2DGatherWidth, Texture2DGather[0])
HIPSHIFT_LIMIT(Texture2DLayeredHeight, Texture2DLayered[1])
HIPSHIFT_LIMIT(Texture2DLayeredLayers, Texture2DLayered[2])
HIPSHIFT_LIMIT(Texture2DLayeredWidth, Texture2DLayered[0])
HIPSHIFT_LIMIT(Texture2DLinearHeight, Texture2DLinear[1])
HIPSHIFT_LIMIT(Texture2DLinearPitch, Texture2DLinear[2])
HIPSHIFT_LIMIT(Texture2DLinearWidth, Texture2DLinear[0])
HIPSHIFT_LIMIT(Texture2DMipmappedHeight, Texture2DMipmap[1])
HIPSHIFT_LIMIT(Texture2DMipmappedWidth, Texture2DMipmap[0])
HIPSHIFT_LIMIT(Texture3DDepthAlt, Texture3DAlt[2])
HIPSHIFT_LIMIT(Texture3DHeightAlt, Texture3DAlt[1])
HIPSHIFT_LIMIT(Texture3DWidthAlt, Texture3DAlt[0])
HIPSHIFT_LIMIT(TextureCubemapLayeredLayers, TextureCubemapLayered[1])
HIPSHIFT_LIMIT(TextureCubemapLayeredWidth, TextureCubemapLayered[0])
HIPSHIFT_FEATURE(TccDriver, 35)
HIPSHIFT_FEATURE(CanFlushRemoteWrites, 98)
HIPSHIFT_FEATURE(Win32HandlesSupported, 104)
HIPSHIFT_FEATURE(Win32KmtHandlesSupported, 105)
HIPSHIFT_FEATURE(CompressionSupported, 107)
HIPSHIFT_FEATURE(MaxPersistingL2CacheSize, 108)
HIPSHIFT_FEATURE(MaxAccessPolicyWindowSize, 109)
HIPSHIFT_FEATURE(ReservedSharedMemoryPerBlock, 111)
HIPSHIFT_FEATURE(SparseCudaArraySupported, 112)
HIPSHIFT_FEATURE(TimelineSemaphoreInteropSupported, 114)
HIPSHIFT_FEATURE(ClusterLaunch, 120)
HIPSHIFT_FEATURE(DeferredMappingCudaArraySupported, 121)
HIPSHIFT_FEATURE(TensorMapSupported, 127)
HIPSHIFT_FEATURE(FabricSupported, 128)
HIPSHIFT_FEATURE(MulticastSupported, 132)
HIPSHIFT_FEATURE(MpsEnabled, 133)
#undef HIPSHIFT_FEATURE
#undef HIPSHIFT_ABSENT
#undef HIPSHIFT_LIMIT
#undef HIPSHIFT_CONSTANT

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
static constexpr auto attributeWarpSize = hipshift_attributeWarpSize;
static constexpr auto attributeMajor = hipshift_attributeMajor;
static constexpr auto attributeMinor = hipshift_attributeMinor;
static constexpr auto attributeFileDescriptorsSupported =
    hipshift_attributeFileDescriptorsSupported;
static constexpr auto attributeUnifiedAddressing = hipshift_attributeUnifiedAddressing;
static constexpr auto deviceComputeCapability = hipshift_deviceComputeCapability;
static constexpr auto deviceGetAttribute = hipshift_deviceGetAttribute;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif
