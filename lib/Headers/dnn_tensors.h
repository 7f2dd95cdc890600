/* cuDNN's descriptors of tensors and filters, and its arithmetic on whole tensors. */
#ifndef HIPSHIFT_DNN_TENSORS_H
#define HIPSHIFT_DNN_TENSORS_H

#include "dnn_activation.h"

static inline miopenStatus_t
hipshift_cudnnSetTensorNdDescriptorEx(miopenTensorDescriptor_t tensor,
                                      hipshift_cudnnTensorFormat_t format, miopenDataType_t type,
                                      int rank, const int *dims) {
  const int last = format == hipshift_CUDNN_TENSOR_NHWC;
  int strides[hipshift_CUDNN_DIM_MAX];
  if (rank < 1 || !dims)
    return miopenStatusBadParm;
  if (rank > hipshift_CUDNN_DIM_MAX || (!last && format != hipshift_CUDNN_TENSOR_NCHW))
    return miopenStatusUnsupportedOp;
  for (int i = 0; i < rank; ++i)
    if (dims[i] < 1)
      return miopenStatusBadParm;
  return hipshift_dnnStrides(rank, dims, last, strides)
             ? miopenSetTensorDescriptor(tensor, type, rank, dims, strides)
             : miopenStatusUnsupportedOp;
}

static inline miopenStatus_t
hipshift_cudnnSetTensor4dDescriptor(miopenTensorDescriptor_t tensor,
                                    hipshift_cudnnTensorFormat_t format, miopenDataType_t type,
                                    int n, int c, int h, int w) {
  const int dims[] = {n, c, h, w};
  return hipshift_cudnnSetTensorNdDescriptorEx(tensor, format, type, 4, dims);
}

static inline miopenStatus_t hipshift_cudnnGetTensorNdDescriptor(miopenTensorDescriptor_t tensor,
                                                                 int room, miopenDataType_t *type,
                                                                 int *rank, int *dims,
                                                                 int *strides) {
  hipshift_DnnCall call = hipshift_dnnBeginQuery();
  int all_dims[hipshift_CUDNN_DIM_MAX], all_strides[hipshift_CUDNN_DIM_MAX], found = 0;
  hipshift_dnnValid(&call, type && rank && room >= 0 && (!room || (dims && strides)));
  HIPSHIFT_DNN_STEP(&call, miopenGetTensorDescriptorSize(tensor, &found));
  hipshift_dnnSupported(&call, found <= hipshift_CUDNN_DIM_MAX);
  HIPSHIFT_DNN_STEP(&call, miopenGetTensorDescriptor(tensor, type, all_dims, all_strides));
  if (call.status != miopenStatusSuccess)
    return call.status;
  *rank = found;
  for (int i = 0; i < room && i < found; ++i) {
    dims[i] = all_dims[i];
    strides[i] = all_strides[i];
  }
  return miopenStatusSuccess;
}

static inline miopenStatus_t
hipshift_cudnnSetFilterNdDescriptor(miopenTensorDescriptor_t filter, miopenDataType_t type,
                                    hipshift_cudnnTensorFormat_t format, int rank,
                                    const int *dims) {
  return hipshift_cudnnSetTensorNdDescriptorEx(filter, format, type, rank, dims);
}

static inline miopenStatus_t
hipshift_cudnnSetFilter4dDescriptor(miopenTensorDescriptor_t filter, miopenDataType_t type,
                                    hipshift_cudnnTensorFormat_t format, int k, int c, int h,
                                    int w) {
  return hipshift_cudnnSetTensor4dDescriptor(filter, format, type, k, c, h, w);
}

/* The strides tell the format. Both formats have the same ones only for one weight an output. */
static inline miopenStatus_t
hipshift_cudnnGetFilterNdDescriptor(miopenTensorDescriptor_t filter, int room,
                                    miopenDataType_t *type, hipshift_cudnnTensorFormat_t *format,
                                    int *rank, int *dims) {
  int all_dims[hipshift_CUDNN_DIM_MAX], strides[hipshift_CUDNN_DIM_MAX];
  int packed[hipshift_CUDNN_DIM_MAX];
  if (!format || (room > 0 && !dims))
    return miopenStatusBadParm;
  const miopenStatus_t status = hipshift_cudnnGetTensorNdDescriptor(filter, hipshift_CUDNN_DIM_MAX,
                                                                    type, rank, all_dims, strides);
  if (status != miopenStatusSuccess)
    return status;
  hipshift_dnnStrides(*rank, all_dims, 0, packed);
  *format = memcmp(strides, packed, (size_t)*rank * sizeof *packed) ? hipshift_CUDNN_TENSOR_NHWC
                                                                    : hipshift_CUDNN_TENSOR_NCHW;
  for (int i = 0; i < room && i < *rank; ++i)
    dims[i] = all_dims[i];
  return status;
}

static inline miopenStatus_t
hipshift_cudnnGetFilter4dDescriptor(miopenTensorDescriptor_t filter, miopenDataType_t *type,
                                    hipshift_cudnnTensorFormat_t *format, int *k, int *c, int *h,
                                    int *w) {
  int dims[4] = {1, 1, 1, 1}, rank;
  if (!k || !c || !h || !w)
    return miopenStatusBadParm;
  const miopenStatus_t status =
      hipshift_cudnnGetFilterNdDescriptor(filter, 4, type, format, &rank, dims);
  *k = dims[0], *c = dims[1], *h = dims[2], *w = dims[3];
  return status;
}

static inline miopenStatus_t hipshift_cudnnTransformTensor(miopenHandle_t handle, const void *alpha,
                                                           miopenTensorDescriptor_t x_shape,
                                                           const void *x_data, const void *beta,
                                                           miopenTensorDescriptor_t y_shape,
                                                           void *y_data) {
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  const hipshift_DnnTensor x = hipshift_dnnTensor(&call, x_shape, x_data);
  const hipshift_DnnTensor y = hipshift_dnnTensor(&call, y_shape, y_data);
  hipshift_dnnSupported(&call, x.type == y.type);
  hipshift_dnnValid(&call, hipshift_dnnSameShape(x, y));
  hipshift_dnnSupported(&call, x.data != y.data || !memcmp(x.strides, y.strides, sizeof x.strides));
  hipshift_dnnBlend(&call, hipshift_dnnScales(&call, alpha, beta, y.type), x, y);
  return hipshift_dnnEnd(&call);
}

/* miopenScaleTensor would read alpha in the tensor's type. */
static inline miopenStatus_t hipshift_cudnnScaleTensor(miopenHandle_t handle,
                                                       miopenTensorDescriptor_t shape, void *data,
                                                       const void *alpha) {
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  const hipshift_DnnTensor y = hipshift_dnnTensor(&call, shape, data);
  const hipshift_DnnScales scales = {hipshift_dnnFactor(&call, alpha, y.type), 0};
  if (y.type == miopenDouble) {
    hipshift_dnnEnd(&call);
    return miopenScaleTensor(handle, shape, data, alpha);
  }
  hipshift_dnnBlend(&call, scales, y, y);
  return hipshift_dnnEnd(&call);
}

static inline miopenStatus_t hipshift_cudnnAddTensor(miopenHandle_t handle, const void *alpha,
                                                     miopenTensorDescriptor_t a_shape,
                                                     const void *a_data, const void *beta,
                                                     miopenTensorDescriptor_t c_shape,
                                                     void *c_data) {
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  const hipshift_DnnTensor a = hipshift_dnnTensor(&call, a_shape, a_data);
  const hipshift_DnnTensor c = hipshift_dnnTensor(&call, c_shape, c_data);
  const hipshift_DnnScales scales = hipshift_dnnScales(&call, alpha, beta, c.type);
  hipshift_DnnTensor before = c;
  /* With a beta of 0, what the output held must not count, even if it is NaN. */
  if (scales.beta == 0) {
    before = hipshift_dnnScratch(&call, c, hipshift_dnnIsChannelsLast(c));
    hipshift_dnnClear(&call, before);
  }
  hipshift_dnnCombine(&call, miopenTensorOpAdd, scales.beta, before, scales.alpha, a, 0, c);
  return hipshift_dnnEnd(&call);
}

struct hipshift_cudnnOpTensorStruct {
  hipshift_cudnnOpTensorOp_t op;
  miopenDataType_t type;
  miopenNanPropagation_t nan;
};

HIPSHIFT_DNN_DESCRIPTOR(OpTensor, hipshift_CUDNN_OP_TENSOR_ADD, miopenFloat,
                        MIOPEN_NOT_PROPAGATE_NAN)

static inline miopenStatus_t
hipshift_cudnnSetOpTensorDescriptor(hipshift_cudnnOpTensorDescriptor_t operation,
                                    hipshift_cudnnOpTensorOp_t op, miopenDataType_t type,
                                    miopenNanPropagation_t nan) {
  if (!operation || (unsigned)op > hipshift_CUDNN_OP_TENSOR_NOT)
    return miopenStatusBadParm;
  operation->op = op, operation->type = type, operation->nan = nan;
  return miopenStatusSuccess;
}

static inline miopenStatus_t
hipshift_cudnnGetOpTensorDescriptor(hipshift_cudnnOpTensorDescriptor_t operation,
                                    hipshift_cudnnOpTensorOp_t *op, miopenDataType_t *type,
                                    miopenNanPropagation_t *nan) {
  if (!operation || !op || !type || !nan)
    return miopenStatusBadParm;
  *op = operation->op, *type = operation->type, *nan = operation->nan;
  return miopenStatusSuccess;
}

static inline miopenStatus_t
hipshift_cudnnOpTensor(miopenHandle_t handle, hipshift_cudnnOpTensorDescriptor_t operation,
                       const void *alpha1, miopenTensorDescriptor_t a_shape, const void *a_data,
                       const void *alpha2, miopenTensorDescriptor_t b_shape, const void *b_data,
                       const void *beta, miopenTensorDescriptor_t c_shape, void *c_data) {
  const miopenTensorOp_t ops[] = {miopenTensorOpAdd, miopenTensorOpMul, miopenTensorOpMin,
                                  miopenTensorOpMax};
  if (!operation)
    return miopenStatusBadParm;
  if (operation->op == hipshift_CUDNN_OP_TENSOR_SQRT) /* MIOpen's power gives 0 for small values */
    return miopenStatusUnsupportedOp;
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  const hipshift_DnnTensor a = hipshift_dnnTensor(&call, a_shape, a_data);
  const hipshift_DnnTensor c = hipshift_dnnTensor(&call, c_shape, c_data);
  const hipshift_DnnScales scales = hipshift_dnnScales(&call, alpha1, beta, c.type);
  if (operation->op == hipshift_CUDNN_OP_TENSOR_NOT) { /* 1 - alpha1 * a */
    hipshift_dnnCombine(&call, miopenTensorOpAdd, -scales.alpha, a, 1,
                        hipshift_dnnUnit(&call, c.type), scales.beta, c);
  } else {
    const hipshift_DnnTensor b = hipshift_dnnTensor(&call, b_shape, b_data);
    hipshift_dnnCombine(&call, ops[operation->op], scales.alpha, a,
                        hipshift_dnnFactor(&call, alpha2, c.type), b, scales.beta, c);
  }
  return hipshift_dnnEnd(&call);
}

/* MIOpen refuses to reduce a tensor to its own shape. */
static inline miopenStatus_t
hipshift_cudnnReduceTensor(miopenHandle_t handle, miopenReduceTensorDescriptor_t reduction,
                           void *indices, size_t index_bytes, void *workspace, size_t bytes,
                           const void *alpha, miopenTensorDescriptor_t a_shape, const void *a_data,
                           const void *beta, miopenTensorDescriptor_t c_shape, void *c_data) {
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  const hipshift_DnnTensor a = hipshift_dnnTensor(&call, a_shape, a_data);
  const hipshift_DnnTensor c = hipshift_dnnTensor(&call, c_shape, c_data);
  if (call.status != miopenStatusSuccess || !hipshift_dnnSameShape(a, c))
    return miopenReduceTensor(handle, reduction, indices, index_bytes, workspace, bytes, alpha,
                              a_shape, a_data, beta, c_shape, c_data);
  miopenReduceTensorOp_t op = MIOPEN_REDUCE_TENSOR_ADD;
  miopenReduceTensorIndices_t wanted = MIOPEN_REDUCE_TENSOR_NO_INDICES;
  miopenIndicesType_t index_type;
  miopenNanPropagation_t nan;
  miopenDataType_t type;
  HIPSHIFT_DNN_STEP(
      &call, miopenGetReduceTensorDescriptor(reduction, &op, &type, &nan, &wanted, &index_type));
  const int is_norm = op == MIOPEN_REDUCE_TENSOR_AMAX || op == MIOPEN_REDUCE_TENSOR_NORM1 ||
                      op == MIOPEN_REDUCE_TENSOR_NORM2;
  hipshift_dnnMap(&call, is_norm ? miopenActivationABS : miopenActivationPASTHRU, 0,
                  hipshift_dnnScales(&call, alpha, beta, c.type), a, c);
  if (wanted == MIOPEN_REDUCE_TENSOR_FLATTENED_INDICES && indices)
    HIPSHIFT_DNN_HIP_STEP(&call, hipMemsetAsync(indices, 0, index_bytes, call.stream));
  return hipshift_dnnEnd(&call);
}

#endif
