/* NVTX's events and domains, on ROCTx. A profile shows each event's message. It has no place for
 * colours, categories, payloads or domains, which never change what a program computes. */
#ifndef HIPSHIFT_NVTX_H
#define HIPSHIFT_NVTX_H

#define HIPSHIFT_NVTX_VERSION 3
#define HIPSHIFT_NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(hipshift_NvtxEventAttributes))
enum {
  HIPSHIFT_NVTX_COLOR_UNKNOWN = 0,
  HIPSHIFT_NVTX_COLOR_ARGB = 1,
  HIPSHIFT_NVTX_MESSAGE_UNKNOWN = 0,
  HIPSHIFT_NVTX_MESSAGE_TYPE_ASCII = 1,
  HIPSHIFT_NVTX_MESSAGE_TYPE_REGISTERED = 3,
  HIPSHIFT_NVTX_PAYLOAD_UNKNOWN = 0,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_UNSIGNED_INT64 = 1,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_INT64 = 2,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_DOUBLE = 3,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_UNSIGNED_INT32 = 4,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_INT32 = 5,
  HIPSHIFT_NVTX_PAYLOAD_TYPE_FLOAT = 6
};

#if defined(__NVCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <nvtx3/nvToolsExt.h>

typedef nvtxEventAttributes_t hipshift_NvtxEventAttributes;
typedef nvtxDomainHandle_t hipshift_NvtxDomainHandle;
typedef nvtxStringHandle_t hipshift_NvtxStringHandle;
#define hipshift_nvtxMarkEx nvtxMarkEx
#define hipshift_nvtxRangePushEx nvtxRangePushEx
#define hipshift_nvtxRangeStartEx nvtxRangeStartEx
#define hipshift_nvtxDomainCreateA nvtxDomainCreateA
#define hipshift_nvtxDomainDestroy nvtxDomainDestroy
#define hipshift_nvtxDomainRegisterStringA nvtxDomainRegisterStringA
#define hipshift_nvtxDomainMarkEx nvtxDomainMarkEx
#define hipshift_nvtxDomainRangePushEx nvtxDomainRangePushEx
#define hipshift_nvtxDomainRangePop nvtxDomainRangePop
#define hipshift_nvtxDomainRangeStartEx nvtxDomainRangeStartEx
#define hipshift_nvtxDomainRangeEnd nvtxDomainRangeEnd
#else
#include <roctracer/roctx.h>
#include <stdlib.h>
#include <string.h>

typedef const struct hipshift_NvtxDomain *hipshift_NvtxDomainHandle;
typedef const struct hipshift_NvtxString *hipshift_NvtxStringHandle;

typedef struct hipshift_NvtxEventAttributes {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  union {
    const char *ascii;
    hipshift_NvtxStringHandle registered;
  } message;
} hipshift_NvtxEventAttributes;

static inline const char *hipshift_nvtxMessage(const hipshift_NvtxEventAttributes *event) {
  const char *text = NULL;
  if (event && event->messageType == HIPSHIFT_NVTX_MESSAGE_TYPE_ASCII)
    text = event->message.ascii;
  if (event && event->messageType == HIPSHIFT_NVTX_MESSAGE_TYPE_REGISTERED)
    text = (const char *)event->message.registered;
  return text ? text : "";
}

static inline void hipshift_nvtxMarkEx(const hipshift_NvtxEventAttributes *event) {
  roctxMarkA(hipshift_nvtxMessage(event));
}
static inline int hipshift_nvtxRangePushEx(const hipshift_NvtxEventAttributes *event) {
  return roctxRangePushA(hipshift_nvtxMessage(event));
}
static inline roctx_range_id_t
hipshift_nvtxRangeStartEx(const hipshift_NvtxEventAttributes *event) {
  return roctxRangeStartA(hipshift_nvtxMessage(event));
}

/* As in NVTX, a registered string lives as long as the program. */
static inline hipshift_NvtxStringHandle
hipshift_nvtxDomainRegisterStringA(hipshift_NvtxDomainHandle domain, const char *text) {
  void *copy = text ? malloc(strlen(text) + 1) : NULL;
  (void)domain;
  return (hipshift_NvtxStringHandle)(copy ? strcpy((char *)copy, text) : NULL);
}

static inline hipshift_NvtxDomainHandle hipshift_nvtxDomainCreateA(const char *name) {
  return (hipshift_NvtxDomainHandle)name;
}
static inline void hipshift_nvtxDomainDestroy(hipshift_NvtxDomainHandle domain) { (void)domain; }
static inline void hipshift_nvtxDomainMarkEx(hipshift_NvtxDomainHandle domain,
                                             const hipshift_NvtxEventAttributes *event) {
  (void)domain;
  hipshift_nvtxMarkEx(event);
}
static inline int hipshift_nvtxDomainRangePushEx(hipshift_NvtxDomainHandle domain,
                                                 const hipshift_NvtxEventAttributes *event) {
  (void)domain;
  return hipshift_nvtxRangePushEx(event);
}
static inline int hipshift_nvtxDomainRangePop(hipshift_NvtxDomainHandle domain) {
  (void)domain;
  return roctxRangePop();
}
static inline roctx_range_id_t
hipshift_nvtxDomainRangeStartEx(hipshift_NvtxDomainHandle domain,
                                const hipshift_NvtxEventAttributes *event) {
  (void)domain;
  return hipshift_nvtxRangeStartEx(event);
}
static inline void hipshift_nvtxDomainRangeEnd(hipshift_NvtxDomainHandle domain,
                                               roctx_range_id_t range) {
  (void)domain;
  roctxRangeStop(range);
}
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {
using NvtxEventAttributes = hipshift_NvtxEventAttributes;
using NvtxDomainHandle = hipshift_NvtxDomainHandle;
using NvtxStringHandle = hipshift_NvtxStringHandle;
static constexpr auto nvtxMarkEx = hipshift_nvtxMarkEx;
static constexpr auto nvtxRangePushEx = hipshift_nvtxRangePushEx;
static constexpr auto nvtxRangeStartEx = hipshift_nvtxRangeStartEx;
static constexpr auto nvtxDomainCreateA = hipshift_nvtxDomainCreateA;
static constexpr auto nvtxDomainDestroy = hipshift_nvtxDomainDestroy;
static constexpr auto nvtxDomainRegisterStringA = hipshift_nvtxDomainRegisterStringA;
static constexpr auto nvtxDomainMarkEx = hipshift_nvtxDomainMarkEx;
static constexpr auto nvtxDomainRangePushEx = hipshift_nvtxDomainRangePushEx;
static constexpr auto nvtxDomainRangePop = hipshift_nvtxDomainRangePop;
static constexpr auto nvtxDomainRangeStartEx = hipshift_nvtxDomainRangeStartEx;
static constexpr auto nvtxDomainRangeEnd = hipshift_nvtxDomainRangeEnd;
} // namespace HIPSHIFT_ABI
} // namespace hipshift
}
#endif

#endif
