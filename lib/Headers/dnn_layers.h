/* cuDNN's pooling, softmax and local response normalisation. MIOpen's backward passes of max
 * pooling and of LRN read what its forward passes saved. cuDNN's get the forward input instead, so
 * these run the forward pass again. */
#ifndef HIPSHIFT_DNN_LAYERS_H
#define HIPSHIFT_DNN_LAYERS_H

#include "declared_dnn.h"
#include "dnn_call.h"

#define hipshift_CUDNN_LRN_MIN_K 1e-5
#define hipshift_CUDNN_LRN_MIN_BETA 0.01

/* A layer's input, and where its result goes before hipshift_dnnEndLayer blends it into `to`. */
typedef struct hipshift_DnnLayer {
  hipshift_DnnCall call;
  hipshift_DnnScales scales;
  hipshift_DnnTensor input, result, to;
} hipshift_DnnLayer;

static inline hipshift_DnnLayer
hipshift_dnnBeginLayer(miopenHandle_t handle, int keeps_shape, const void *alpha,
                       miopenTensorDescriptor_t from_shape, const void *from_data, const void *beta,
                       miopenTensorDescriptor_t to_shape, void *to_data) {
  hipshift_DnnLayer layer;
  hipshift_DnnCall *call = &layer.call;
  *call = hipshift_dnnBegin(handle);
  const hipshift_DnnTensor from = hipshift_dnnTensor(call, from_shape, from_data);
  const hipshift_DnnTensor to = layer.to = hipshift_dnnTensor(call, to_shape, to_data);
  hipshift_dnnValid(call, keeps_shape
                              ? hipshift_dnnSameShape(from, to)
                              : from.type == to.type && from.rank == to.rank &&
                                    from.dims[0] == to.dims[0] && from.dims[1] == to.dims[1]);
  hipshift_dnnSupported(call, hipshift_dnnIsUsual(to.type));
  layer.scales = hipshift_dnnScales(call, alpha, beta, to.type);
  layer.input = hipshift_dnnInput(call, from, 0);
  layer.result =
      hipshift_dnnOutput(call, to, 0, hipshift_dnnIsPlain(layer.scales) && to.data != from.data);
  return layer;
}

/* A further input of a backward pass, with the dimensions of `like`. The result may replace it. */
static inline hipshift_DnnTensor hipshift_dnnLayerInput(hipshift_DnnLayer *layer,
                                                        hipshift_DnnTensor like,
                                                        miopenTensorDescriptor_t shape,
                                                        const void *data) {
  if (data == layer->result.data)
    layer->result = hipshift_dnnScratch(&layer->call, layer->result, 0);
  return hipshift_dnnInput(&layer->call, hipshift_dnnTensorLike(&layer->call, like, shape, data),
                           0);
}

static inline miopenStatus_t hipshift_dnnEndLayer(hipshift_DnnLayer *layer) {
  hipshift_dnnBlend(&layer->call, layer->scales, layer->result, layer->to);
  return hipshift_dnnEnd(&layer->call);
}

#define HIPSHIFT_DNN_IMAGE(call, tensor) HIPSHIFT_DNN_TENSOR(call, hipshift_dnnAsImage(tensor))

/* MIOpen's maximum passes over NaN, whatever is asked here. */
static inline miopenStatus_t
hipshift_cudnnSetPoolingNdDescriptor(miopenPoolingDescriptor_t pooling, miopenPoolingMode_t mode,
                                     miopenNanPropagation_t nan, int rank, const int *window,
                                     const int *pads, const int *strides) {
  hipshift_DnnCall call = hipshift_dnnBeginQuery();
  hipshift_dnnValid(&call, (unsigned)nan <= MIOPEN_PROPAGATE_NAN && window && pads && strides);
  hipshift_dnnSupported(&call, rank == 2 || rank == 3);
  for (int i = 0; i < rank && call.status == miopenStatusSuccess; ++i)
    hipshift_dnnValid(&call, window[i] > 0 && pads[i] >= 0 && strides[i] > 0);
  HIPSHIFT_DNN_STEP(&call,
                    miopenSetNdPoolingDescriptor(pooling, mode, rank, window, pads, strides));
  /* The usual indices have 8 bits and count within the window, which 3D pooling refuses. */
  HIPSHIFT_DNN_STEP(&call, miopenSetPoolingIndexType(pooling, miopenIndexUint32));
  HIPSHIFT_DNN_STEP(&call,
                    miopenSetPoolingWorkSpaceIndexMode(pooling, miopenPoolingWorkspaceIndexImage));
  return call.status;
}

static inline miopenStatus_t
hipshift_cudnnSetPooling2dDescriptor(miopenPoolingDescriptor_t pooling, miopenPoolingMode_t mode,
                                     miopenNanPropagation_t nan, int height, int width, int pad_h,
                                     int pad_w, int stride_h, int stride_w) {
  const int window[] = {height, width}, pads[] = {pad_h, pad_w}, strides[] = {stride_h, stride_w};
  return hipshift_cudnnSetPoolingNdDescriptor(pooling, mode, nan, 2, window, pads, strides);
}

static inline miopenStatus_t
hipshift_cudnnGetPoolingNdDescriptor(miopenPoolingDescriptor_t pooling, int room,
                                     miopenPoolingMode_t *mode, miopenNanPropagation_t *nan,
                                     int *rank, int *window, int *pads, int *strides) {
  hipshift_DnnCall call = hipshift_dnnBeginQuery();
  int found = 0;
  /* MIOpen copies as many dimensions as it is asked for, even if it has fewer. */
  HIPSHIFT_DNN_STEP(&call,
                    miopenGetNdPoolingDescriptor(pooling, 0, mode, &found, window, pads, strides));
  HIPSHIFT_DNN_STEP(&call, miopenGetNdPoolingDescriptor(pooling, room < found ? room : found, mode,
                                                        rank, window, pads, strides));
  if (nan)
    *nan = MIOPEN_NOT_PROPAGATE_NAN;
  return call.status;
}

static inline miopenStatus_t
hipshift_cudnnGetPooling2dDescriptor(miopenPoolingDescriptor_t pooling, miopenPoolingMode_t *mode,
                                     miopenNanPropagation_t *nan, int *height, int *width,
                                     int *pad_h, int *pad_w, int *stride_h, int *stride_w) {
  if (nan)
    *nan = MIOPEN_NOT_PROPAGATE_NAN;
  return miopenGet2dPoolingDescriptor(pooling, mode, height, width, pad_h, pad_w, stride_h,
                                      stride_w);
}

static inline miopenPoolingMode_t hipshift_dnnPoolingMode(hipshift_DnnLayer *layer,
                                                          miopenPoolingDescriptor_t pooling) {
  miopenPoolingMode_t mode = miopenPoolingMax;
  int rank = 0;
  HIPSHIFT_DNN_STEP(&layer->call,
                    miopenGetNdPoolingDescriptor(pooling, 0, &mode, &rank, NULL, NULL, NULL));
  hipshift_dnnValid(&layer->call, rank + 2 == layer->to.rank);
  return mode;
}

static inline miopenStatus_t
hipshift_cudnnPoolingForward(miopenHandle_t handle, miopenPoolingDescriptor_t pooling,
                             const void *alpha, miopenTensorDescriptor_t x_shape, const void *x,
                             const void *beta, miopenTensorDescriptor_t y_shape, void *y) {
  hipshift_DnnLayer layer = hipshift_dnnBeginLayer(handle, 0, alpha, x_shape, x, beta, y_shape, y);
  hipshift_DnnCall *call = &layer.call;
  hipshift_dnnPoolingMode(&layer, pooling);
  HIPSHIFT_DNN_STEP(call,
                    miopenPoolingForward(handle, pooling, HIPSHIFT_DNN_ONE,
                                         HIPSHIFT_DNN_TENSOR(call, layer.input), HIPSHIFT_DNN_ZERO,
                                         HIPSHIFT_DNN_TENSOR(call, layer.result), 0, NULL, 0));
  return hipshift_dnnEndLayer(&layer);
}

/* An average needs neither x nor y, which may then be null. */
static inline miopenStatus_t hipshift_cudnnPoolingBackward(
    miopenHandle_t handle, miopenPoolingDescriptor_t pooling, const void *alpha,
    miopenTensorDescriptor_t y_shape, const void *y_data, miopenTensorDescriptor_t dy_shape,
    const void *dy_data, miopenTensorDescriptor_t x_shape, const void *x_data, const void *beta,
    miopenTensorDescriptor_t dx_shape, void *dx_data) {
  hipshift_DnnLayer layer =
      hipshift_dnnBeginLayer(handle, 0, alpha, dy_shape, dy_data, beta, dx_shape, dx_data);
  hipshift_DnnCall *call = &layer.call;
  hipshift_DnnTensor x = layer.result, y = layer.input;
  void *indices = NULL;
  if (hipshift_dnnPoolingMode(&layer, pooling) == miopenPoolingMax) {
    size_t bytes = 0;
    hipshift_dnnTensorLike(call, layer.input, y_shape, y_data);
    x = hipshift_dnnLayerInput(&layer, layer.to, x_shape, x_data);
    y = hipshift_dnnScratch(call, layer.input, 0);
    HIPSHIFT_DNN_STEP(
        call, miopenPoolingGetWorkSpaceSizeV2(pooling, hipshift_dnnDescribe(call, y), &bytes));
    indices = hipshift_dnnAllocate(call, bytes);
    HIPSHIFT_DNN_STEP(call, miopenPoolingForward(handle, pooling, HIPSHIFT_DNN_ONE,
                                                 HIPSHIFT_DNN_TENSOR(call, x), HIPSHIFT_DNN_ZERO,
                                                 HIPSHIFT_DNN_TENSOR(call, y), 1, indices, bytes));
  }
  HIPSHIFT_DNN_STEP(call, miopenPoolingBackward(
                              handle, pooling, HIPSHIFT_DNN_ONE, HIPSHIFT_DNN_TENSOR(call, y),
                              HIPSHIFT_DNN_TENSOR(call, layer.input), HIPSHIFT_DNN_TENSOR(call, x),
                              HIPSHIFT_DNN_ZERO, HIPSHIFT_DNN_TENSOR(call, layer.result), indices));
  return hipshift_dnnEndLayer(&layer);
}

static inline miopenStatus_t
hipshift_cudnnSoftmaxForward(miopenHandle_t handle, miopenSoftmaxAlgorithm_t algorithm,
                             miopenSoftmaxMode_t mode, const void *alpha,
                             miopenTensorDescriptor_t x_shape, const void *x, const void *beta,
                             miopenTensorDescriptor_t y_shape, void *y) {
  hipshift_DnnLayer layer = hipshift_dnnBeginLayer(handle, 1, alpha, x_shape, x, beta, y_shape, y);
  hipshift_DnnCall *call = &layer.call;
  HIPSHIFT_DNN_STEP(
      call, miopenSoftmaxForward_V2(handle, HIPSHIFT_DNN_ONE, HIPSHIFT_DNN_IMAGE(call, layer.input),
                                    HIPSHIFT_DNN_ZERO, HIPSHIFT_DNN_IMAGE(call, layer.result),
                                    algorithm, mode));
  return hipshift_dnnEndLayer(&layer);
}

static inline miopenStatus_t
hipshift_cudnnSoftmaxBackward(miopenHandle_t handle, miopenSoftmaxAlgorithm_t algorithm,
                              miopenSoftmaxMode_t mode, const void *alpha,
                              miopenTensorDescriptor_t y_shape, const void *y_data,
                              miopenTensorDescriptor_t dy_shape, const void *dy_data,
                              const void *beta, miopenTensorDescriptor_t dx_shape, void *dx_data) {
  hipshift_DnnLayer layer =
      hipshift_dnnBeginLayer(handle, 1, alpha, dy_shape, dy_data, beta, dx_shape, dx_data);
  hipshift_DnnCall *call = &layer.call;
  const hipshift_DnnTensor y = hipshift_dnnLayerInput(&layer, layer.to, y_shape, y_data);
  HIPSHIFT_DNN_STEP(
      call, miopenSoftmaxBackward_V2(handle, HIPSHIFT_DNN_ONE, HIPSHIFT_DNN_IMAGE(call, y),
                                     HIPSHIFT_DNN_IMAGE(call, layer.input), HIPSHIFT_DNN_ZERO,
                                     HIPSHIFT_DNN_IMAGE(call, layer.result), algorithm, mode));
  return hipshift_dnnEndLayer(&layer);
}

static inline miopenStatus_t hipshift_cudnnSetLRNDescriptor(miopenLRNDescriptor_t lrn, unsigned n,
                                                            double alpha, double beta, double k) {
  return n < hipshift_CUDNN_LRN_MIN_N || n > hipshift_CUDNN_LRN_MAX_N ||
                 k < hipshift_CUDNN_LRN_MIN_K || beta < hipshift_CUDNN_LRN_MIN_BETA
             ? miopenStatusBadParm
             : miopenSetLRNDescriptor(lrn, miopenLRNCrossChannel, n, alpha, beta, k);
}

/* Any of the results may be null. */
static inline miopenStatus_t hipshift_cudnnGetLRNDescriptor(miopenLRNDescriptor_t lrn, unsigned *n,
                                                            double *alpha, double *beta,
                                                            double *k) {
  miopenLRNMode_t mode;
  unsigned spare_n;
  double spare;
  return miopenGetLRNDescriptor(lrn, &mode, n ? n : &spare_n, alpha ? alpha : &spare,
                                beta ? beta : &spare, k ? k : &spare);
}

static inline miopenStatus_t
hipshift_cudnnLRNCrossChannelForward(miopenHandle_t handle, miopenLRNDescriptor_t lrn,
                                     hipshift_cudnnLRNMode_t mode, const void *alpha,
                                     miopenTensorDescriptor_t x_shape, const void *x,
                                     const void *beta, miopenTensorDescriptor_t y_shape, void *y) {
  hipshift_DnnLayer layer = hipshift_dnnBeginLayer(handle, 1, alpha, x_shape, x, beta, y_shape, y);
  hipshift_DnnCall *call = &layer.call;
  hipshift_dnnValid(call, mode == hipshift_CUDNN_LRN_CROSS_CHANNEL_DIM1);
  HIPSHIFT_DNN_STEP(call, miopenLRNForward(handle, lrn, HIPSHIFT_DNN_ONE,
                                           HIPSHIFT_DNN_IMAGE(call, layer.input), HIPSHIFT_DNN_ZERO,
                                           HIPSHIFT_DNN_IMAGE(call, layer.result), 0, NULL));
  return hipshift_dnnEndLayer(&layer);
}

static inline miopenStatus_t hipshift_cudnnLRNCrossChannelBackward(
    miopenHandle_t handle, miopenLRNDescriptor_t lrn, hipshift_cudnnLRNMode_t mode,
    const void *alpha, miopenTensorDescriptor_t y_shape, const void *y_data,
    miopenTensorDescriptor_t dy_shape, const void *dy_data, miopenTensorDescriptor_t x_shape,
    const void *x_data, const void *beta, miopenTensorDescriptor_t dx_shape, void *dx_data) {
  hipshift_DnnLayer layer =
      hipshift_dnnBeginLayer(handle, 1, alpha, dy_shape, dy_data, beta, dx_shape, dx_data);
  hipshift_DnnCall *call = &layer.call;
  size_t bytes = 0;
  hipshift_dnnValid(call, mode == hipshift_CUDNN_LRN_CROSS_CHANNEL_DIM1);
  hipshift_dnnTensorLike(call, layer.to, y_shape, y_data);
  const hipshift_DnnTensor x = hipshift_dnnLayerInput(&layer, layer.to, x_shape, x_data);
  const hipshift_DnnTensor y = hipshift_dnnAsImage(hipshift_dnnScratch(call, x, 0));
  HIPSHIFT_DNN_STEP(call, miopenLRNGetWorkSpaceSize(hipshift_dnnDescribe(call, y), &bytes));
  void *scales = hipshift_dnnAllocate(call, bytes);
  HIPSHIFT_DNN_STEP(call,
                    miopenLRNForward(handle, lrn, HIPSHIFT_DNN_ONE, HIPSHIFT_DNN_IMAGE(call, x),
                                     HIPSHIFT_DNN_ZERO, HIPSHIFT_DNN_TENSOR(call, y), 1, scales));
  HIPSHIFT_DNN_STEP(
      call, miopenLRNBackward(handle, lrn, HIPSHIFT_DNN_ONE, HIPSHIFT_DNN_TENSOR(call, y),
                              HIPSHIFT_DNN_IMAGE(call, layer.input), HIPSHIFT_DNN_IMAGE(call, x),
                              HIPSHIFT_DNN_ZERO, HIPSHIFT_DNN_IMAGE(call, layer.result), scales));
  return hipshift_dnnEndLayer(&layer);
}

#endif
