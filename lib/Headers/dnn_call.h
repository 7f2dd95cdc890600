/* What the adapters for cuDNN share. cuDNN takes tensors with any strides, and stores
 * alpha * result + beta * output. Most of MIOpen's calls refuse both, and some ignore them. So
 * MIOpen only ever sees packed tensors, an alpha of 1 and a beta of 0, and anything else passes
 * through scratch memory. That is allocated in the stream's order, so no call waits for the GPU. */
#ifndef HIPSHIFT_DNN_CALL_H
#define HIPSHIFT_DNN_CALL_H

#include "c_types.h"

#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>
#include <limits.h>
#include <miopen/miopen.h>
#include <stdlib.h>
#include <string.h>

/* Creates and destroys a descriptor that is a struct of these headers, with these first values. */
#define HIPSHIFT_DNN_DESCRIPTOR(Name, ...)                                                         \
  static inline miopenStatus_t hipshift_cudnnCreate##Name##Descriptor(                             \
      hipshift_cudnn##Name##Descriptor_t *made) {                                                  \
    const struct hipshift_cudnn##Name##Struct first = {__VA_ARGS__};                               \
    if (!made)                                                                                     \
      return miopenStatusBadParm;                                                                  \
    if (!(*made = (hipshift_cudnn##Name##Descriptor_t)malloc(sizeof first)))                       \
      return miopenStatusAllocFailed;                                                              \
    **made = first;                                                                                \
    return miopenStatusSuccess;                                                                    \
  }                                                                                                \
  static inline miopenStatus_t hipshift_cudnnDestroy##Name##Descriptor(                            \
      hipshift_cudnn##Name##Descriptor_t made) {                                                   \
    free(made);                                                                                    \
    return miopenStatusSuccess;                                                                    \
  }

/* It has four or five dimensions. Fewer are filled up with ones. */
typedef struct hipshift_DnnTensor {
  miopenDataType_t type;
  int rank, dims[5], strides[5];
  void *data;
} hipshift_DnnTensor;

typedef struct hipshift_DnnScales {
  float alpha, beta;
} hipshift_DnnScales;

/* One call of cuDNN's. Once a step has failed, the later ones do nothing. */
typedef struct hipshift_DnnCall {
  miopenHandle_t handle;
  hipStream_t stream;
  miopenStatus_t status;
  int described, allocated;
  miopenTensorDescriptor_t descriptors[4];
  void *scratch[32];
} hipshift_DnnCall;

static inline void hipshift_dnnNote(hipshift_DnnCall *call, miopenStatus_t status) {
  if (call->status == miopenStatusSuccess)
    call->status = status == miopenStatusNotImplemented ? miopenStatusUnsupportedOp : status;
}

#define HIPSHIFT_DNN_STEP(call, step)                                                              \
  hipshift_dnnNote(call, (call)->status == miopenStatusSuccess ? (step) : miopenStatusSuccess)
#define HIPSHIFT_DNN_HIP_STEP(call, step)                                                          \
  HIPSHIFT_DNN_STEP(call, (step) == hipSuccess ? miopenStatusSuccess : miopenStatusInternalError)

static inline void hipshift_dnnValid(hipshift_DnnCall *call, int holds) {
  hipshift_dnnNote(call, holds ? miopenStatusSuccess : miopenStatusBadParm);
}

static inline void hipshift_dnnSupported(hipshift_DnnCall *call, int holds) {
  hipshift_dnnNote(call, holds ? miopenStatusSuccess : miopenStatusUnsupportedOp);
}

/* For a call that only reads descriptors. */
static inline hipshift_DnnCall hipshift_dnnBeginQuery(void) {
  hipshift_DnnCall call;
  memset(&call, 0, sizeof call);
  return call;
}

static inline hipshift_DnnCall hipshift_dnnBegin(miopenHandle_t handle) {
  hipshift_DnnCall call = hipshift_dnnBeginQuery();
  call.handle = handle;
  hipshift_dnnNote(&call, miopenGetStream(handle, &call.stream));
  return call;
}

static inline miopenStatus_t hipshift_dnnEnd(hipshift_DnnCall *call) {
  for (int i = 0; i < 4; ++i)
    if (call->descriptors[i])
      hipshift_dnnNote(call, miopenDestroyTensorDescriptor(call->descriptors[i]));
  for (int i = 0; i < call->allocated; ++i)
    if (hipFreeAsync(call->scratch[i], call->stream) != hipSuccess)
      hipshift_dnnNote(call, miopenStatusInternalError);
  return call->status;
}

static inline void *hipshift_dnnAllocate(hipshift_DnnCall *call, size_t bytes) {
  void *memory = NULL;
  if (call->status != miopenStatusSuccess || !bytes)
    return NULL;
  if ((size_t)call->allocated < sizeof call->scratch / sizeof memory &&
      hipMallocAsync(&memory, bytes, call->stream) == hipSuccess)
    return call->scratch[call->allocated++] = memory;
  hipshift_dnnNote(call, miopenStatusAllocFailed);
  return NULL;
}

static inline size_t hipshift_dnnWidth(miopenDataType_t type) {
  if (type == miopenHalf || type == miopenBFloat16)
    return 2;
  if (type == miopenFloat || type == miopenInt32)
    return 4;
  return type == miopenDouble || type == miopenInt64 ? 8 : 1;
}

/* The types that all of MIOpen's kernels have. */
static inline int hipshift_dnnIsUsual(miopenDataType_t type) {
  return type == miopenFloat || type == miopenHalf;
}

static inline size_t hipshift_dnnCount(hipshift_DnnTensor tensor) {
  size_t count = 1;
  for (int i = 0; i < tensor.rank; ++i)
    count *= (size_t)tensor.dims[i];
  return count;
}

static inline size_t hipshift_dnnBytes(hipshift_DnnTensor tensor) {
  return hipshift_dnnCount(tensor) * hipshift_dnnWidth(tensor.type);
}

/* The strides of NCHW or of NHWC. Returns whether an int holds the number of elements. */
static inline int hipshift_dnnStrides(int rank, const int *dims, int channels_last, int *strides) {
  long long stride = 1;
  for (int i = rank - 1; i >= 0; --i) {
    const int axis = !channels_last || i == 0 ? i : i == rank - 1 ? 1 : i + 1;
    strides[axis] = (int)stride;
    if ((stride *= dims[axis]) > INT_MAX)
      return 0;
  }
  return 1;
}

static inline hipshift_DnnTensor hipshift_dnnPacked(hipshift_DnnTensor tensor, int channels_last) {
  hipshift_dnnStrides(tensor.rank, tensor.dims, channels_last, tensor.strides);
  return tensor;
}

static inline hipshift_DnnTensor hipshift_dnnOneElement(miopenDataType_t type) {
  hipshift_DnnTensor tensor = {type, 4, {1, 1, 1, 1, 1}, {1, 1, 1, 1, 1}, NULL};
  return tensor;
}

/* The shape that a descriptor holds, with no data. */
static inline hipshift_DnnTensor hipshift_dnnShape(hipshift_DnnCall *call,
                                                   miopenTensorDescriptor_t descriptor) {
  hipshift_DnnTensor tensor = hipshift_dnnOneElement(miopenFloat);
  int rank = 0, packed[5];
  HIPSHIFT_DNN_STEP(call, miopenGetTensorDescriptorSize(descriptor, &rank));
  hipshift_dnnValid(call, rank > 0);
  hipshift_dnnSupported(call, rank <= 5);
  HIPSHIFT_DNN_STEP(
      call, miopenGetTensorDescriptor(descriptor, &tensor.type, tensor.dims, tensor.strides));
  tensor.rank = rank == 5 ? 5 : 4;
  hipshift_dnnSupported(call, hipshift_dnnStrides(tensor.rank, tensor.dims, 0, packed));
  return tensor;
}

static inline hipshift_DnnTensor
hipshift_dnnTensor(hipshift_DnnCall *call, miopenTensorDescriptor_t descriptor, const void *data) {
  hipshift_DnnTensor tensor = hipshift_dnnShape(call, descriptor);
  hipshift_dnnValid(call, data != NULL);
  memcpy(&tensor.data, &data, sizeof data);
  return tensor;
}

static inline int hipshift_dnnSameShape(hipshift_DnnTensor a, hipshift_DnnTensor b) {
  return a.type == b.type && a.rank == b.rank && !memcmp(a.dims, b.dims, sizeof a.dims);
}

/* A tensor that must have the type and the dimensions of another. */
static inline hipshift_DnnTensor hipshift_dnnTensorLike(hipshift_DnnCall *call,
                                                        hipshift_DnnTensor other,
                                                        miopenTensorDescriptor_t descriptor,
                                                        const void *data) {
  const hipshift_DnnTensor tensor = hipshift_dnnTensor(call, descriptor, data);
  hipshift_dnnValid(call, hipshift_dnnSameShape(tensor, other));
  return tensor;
}

static inline int hipshift_dnnIsPacked(hipshift_DnnTensor tensor, int channels_last) {
  const hipshift_DnnTensor packed = hipshift_dnnPacked(tensor, channels_last);
  for (int i = 0; i < tensor.rank; ++i)
    if (tensor.dims[i] > 1 && tensor.strides[i] != packed.strides[i])
      return 0;
  return 1;
}

static inline int hipshift_dnnIsChannelsLast(hipshift_DnnTensor tensor) {
  return !hipshift_dnnIsPacked(tensor, 0) && hipshift_dnnIsPacked(tensor, 1);
}

/* A packed NCDHW tensor as NCHW, for the calls that treat all positions alike. */
static inline hipshift_DnnTensor hipshift_dnnAsImage(hipshift_DnnTensor tensor) {
  tensor.dims[3] *= tensor.dims[4];
  tensor.dims[4] = 1;
  tensor.rank = 4;
  return hipshift_dnnPacked(tensor, 0);
}

/* The result holds until four more tensors have been described. */
static inline miopenTensorDescriptor_t hipshift_dnnDescribe(hipshift_DnnCall *call,
                                                            hipshift_DnnTensor tensor) {
  miopenTensorDescriptor_t *descriptor = &call->descriptors[call->described++ % 4];
  if (!*descriptor)
    HIPSHIFT_DNN_STEP(call, miopenCreateTensorDescriptor(descriptor));
  HIPSHIFT_DNN_STEP(call, miopenSetTensorDescriptor(*descriptor, tensor.type, tensor.rank,
                                                    tensor.dims, tensor.strides));
  return call->status == miopenStatusSuccess ? *descriptor : NULL;
}

/* The two arguments by which MIOpen takes a tensor. */
#define HIPSHIFT_DNN_TENSOR(call, tensor) hipshift_dnnDescribe(call, tensor), (tensor).data

/* cuDNN reads a factor as a double for a tensor of doubles, and else as a float. */
static inline float hipshift_dnnFactor(hipshift_DnnCall *call, const void *factor,
                                       miopenDataType_t type) {
  hipshift_dnnValid(call, factor != NULL);
  if (call->status != miopenStatusSuccess)
    return 0;
  if (type != miopenDouble)
    return *(const float *)factor;
  double wide;
  memcpy(&wide, factor, sizeof wide);
  hipshift_dnnSupported(call, wide == 0 || wide == 1);
  return (float)wide;
}

static inline hipshift_DnnScales hipshift_dnnScales(hipshift_DnnCall *call, const void *alpha,
                                                    const void *beta, miopenDataType_t type) {
  const hipshift_DnnScales scales = {hipshift_dnnFactor(call, alpha, type),
                                     hipshift_dnnFactor(call, beta, type)};
  return scales;
}

static inline int hipshift_dnnIsPlain(hipshift_DnnScales scales) {
  return scales.alpha == 1 && scales.beta == 0;
}

static const hipshift_DnnScales hipshift_dnnPlain = {1, 0};

/* The two arguments by which MIOpen takes an alpha of 1 and a beta of 0. */
#define HIPSHIFT_DNN_ONE (&hipshift_dnnPlain.alpha)
#define HIPSHIFT_DNN_ZERO (&hipshift_dnnPlain.beta)

static inline hipshift_DnnTensor hipshift_dnnScratch(hipshift_DnnCall *call,
                                                     hipshift_DnnTensor shape, int channels_last) {
  shape.data = hipshift_dnnAllocate(call, hipshift_dnnBytes(shape));
  return hipshift_dnnPacked(shape, channels_last);
}

static inline void hipshift_dnnCopy(hipshift_DnnCall *call, hipshift_DnnTensor from,
                                    hipshift_DnnTensor to) {
  const size_t width = hipshift_dnnWidth(from.type);
  if (from.data == to.data)
    return;
  if ((hipshift_dnnIsPacked(from, 0) && hipshift_dnnIsPacked(to, 0)) ||
      (hipshift_dnnIsPacked(from, 1) && hipshift_dnnIsPacked(to, 1))) {
    HIPSHIFT_DNN_HIP_STEP(call, hipMemcpyAsync(to.data, from.data, hipshift_dnnBytes(from),
                                               hipMemcpyDeviceToDevice, call->stream));
    return;
  }
  /* MIOpen's kernel has only these two types, but a copy needs no more than the width. */
  hipshift_dnnSupported(call, width == 2 || width == 4);
  from.type = to.type = width == 2 ? miopenHalf : miopenFloat;
  HIPSHIFT_DNN_STEP(call, miopenTransformTensor(call->handle, HIPSHIFT_DNN_ONE,
                                                HIPSHIFT_DNN_TENSOR(call, from), HIPSHIFT_DNN_ZERO,
                                                HIPSHIFT_DNN_TENSOR(call, to)));
}

/* The tensor if it is packed as asked, and else a copy that is. */
static inline hipshift_DnnTensor hipshift_dnnInput(hipshift_DnnCall *call,
                                                   hipshift_DnnTensor tensor, int channels_last) {
  if (hipshift_dnnIsPacked(tensor, channels_last))
    return hipshift_dnnPacked(tensor, channels_last);
  const hipshift_DnnTensor copy = hipshift_dnnScratch(call, tensor, channels_last);
  hipshift_dnnCopy(call, tensor, copy);
  return copy;
}

/* Where MIOpen is to write a result, which hipshift_dnnBlend then takes to the tensor. */
static inline hipshift_DnnTensor hipshift_dnnOutput(hipshift_DnnCall *call,
                                                    hipshift_DnnTensor tensor, int channels_last,
                                                    int may_overwrite) {
  return may_overwrite && hipshift_dnnIsPacked(tensor, channels_last)
             ? hipshift_dnnPacked(tensor, channels_last)
             : hipshift_dnnScratch(call, tensor, channels_last);
}

/* miopenOpTensor takes the last dimension to be the innermost. So this puts the dimensions of two
 * packed tensors in the order of memory, and joins neighbours that `part` broadcasts alike. */
static inline void hipshift_dnnJoinDimensions(hipshift_DnnTensor *whole, hipshift_DnnTensor *part,
                                              int channels_last) {
  hipshift_DnnTensor joined = hipshift_dnnOneElement(whole->type), joined_part = joined;
  int at = -1, was_broadcast = -1;
  for (int i = 0; i < whole->rank; ++i) {
    const int axis = !channels_last || i == 0 ? i : i == whole->rank - 1 ? 1 : i + 1;
    if (whole->dims[axis] == 1)
      continue;
    at += was_broadcast != (part->dims[axis] == 1);
    was_broadcast = part->dims[axis] == 1;
    joined.dims[at] *= whole->dims[axis];
    joined_part.dims[at] *= part->dims[axis];
  }
  joined.rank = joined_part.rank = at == 4 ? 5 : 4;
  /* For rows that all get the same vector, as an NHWC bias, only three dimensions are fast. */
  if (at == 1 && !was_broadcast) {
    joined.dims[2] = joined_part.dims[2] = joined.dims[1];
    joined.dims[1] = joined.dims[0];
    joined.dims[0] = joined_part.dims[1] = 1;
    joined.rank = joined_part.rank = 3;
  }
  joined.data = whole->data;
  joined_part.data = part->data;
  *whole = hipshift_dnnPacked(joined, 0);
  *part = hipshift_dnnPacked(joined_part, 0);
}

/* c = op(a_factor * a, b_factor * b) + c_factor * c, where b may have 1 for any dimension. */
static inline void hipshift_dnnCombine(hipshift_DnnCall *call, miopenTensorOp_t op, float a_factor,
                                       hipshift_DnnTensor a, float b_factor, hipshift_DnnTensor b,
                                       float c_factor, hipshift_DnnTensor c) {
  const int last = hipshift_dnnIsChannelsLast(c);
  hipshift_dnnSupported(call, hipshift_dnnIsUsual(c.type) && a.type == c.type && b.type == c.type);
  for (int i = 0; i < 5; ++i)
    hipshift_dnnValid(call, a.dims[i] == c.dims[i] && (b.dims[i] == 1 || b.dims[i] == c.dims[i]));
  const hipshift_DnnTensor result =
      c_factor == 0 ? hipshift_dnnOutput(call, c, last, 1) : hipshift_dnnInput(call, c, last);
  hipshift_DnnTensor whole = hipshift_dnnInput(call, a, last);
  hipshift_DnnTensor part = hipshift_dnnInput(call, b, last);
  hipshift_dnnJoinDimensions(&whole, &part, last);
  HIPSHIFT_DNN_STEP(call,
                    miopenOpTensor(call->handle, op, &a_factor, HIPSHIFT_DNN_TENSOR(call, whole),
                                   &b_factor, HIPSHIFT_DNN_TENSOR(call, part), &c_factor,
                                   hipshift_dnnDescribe(call, whole), result.data));
  hipshift_dnnCopy(call, result, c);
}

/* to = alpha * from + beta * to. With a beta of 0, `to` is not read. */
static inline void hipshift_dnnBlend(hipshift_DnnCall *call, hipshift_DnnScales scales,
                                     hipshift_DnnTensor from, hipshift_DnnTensor to) {
  if (hipshift_dnnIsPlain(scales)) {
    hipshift_dnnCopy(call, from, to);
    return;
  }
  from = hipshift_dnnInput(call, from, hipshift_dnnIsChannelsLast(to));
  /* The larger of two equal values, as adding 0 * from would turn an infinity into NaN. */
  hipshift_dnnCombine(call, miopenTensorOpMax, scales.alpha, from, scales.alpha, from, scales.beta,
                      to);
}

static inline void hipshift_dnnClear(hipshift_DnnCall *call, hipshift_DnnTensor packed) {
  HIPSHIFT_DNN_HIP_STEP(call,
                        hipMemsetAsync(packed.data, 0, hipshift_dnnBytes(packed), call->stream));
}

/* A tensor whose one element is 1. */
static inline hipshift_DnnTensor hipshift_dnnUnit(hipshift_DnnCall *call, miopenDataType_t type) {
  const unsigned short half_one = 0x3c00;
  const void *one = type == miopenHalf ? (const void *)&half_one : HIPSHIFT_DNN_ONE;
  hipshift_dnnSupported(call, hipshift_dnnIsUsual(type));
  const hipshift_DnnTensor unit = hipshift_dnnScratch(call, hipshift_dnnOneElement(type), 0);
  HIPSHIFT_DNN_STEP(call, miopenSetTensor(call->handle, HIPSHIFT_DNN_TENSOR(call, unit), one));
  return unit;
}

#endif
