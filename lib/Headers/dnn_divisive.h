/* cuDNN's divisive normalisation, with no means: y = x / (k + alpha * average(x * x)) ^ beta, over
 * a window in each channel. It is put together from pooling and arithmetic, as MIOpen's own takes a
 * smaller area at the borders. */
#ifndef HIPSHIFT_DNN_DIVISIVE_H
#define HIPSHIFT_DNN_DIVISIVE_H

#include "dnn_activation.h"
#include "dnn_layers.h"

/* The average around each element, in which the padding counts. */
static inline hipshift_DnnTensor hipshift_dnnAverageAround(hipshift_DnnCall *call, unsigned size,
                                                           hipshift_DnnTensor x) {
  const int n = (int)size, window[] = {n, n, n}, pads[] = {n / 2, n / 2, n / 2};
  const int strides[] = {1, 1, 1};
  const hipshift_DnnTensor y = hipshift_dnnScratch(call, x, 0);
  miopenPoolingDescriptor_t pooling = NULL;
  HIPSHIFT_DNN_STEP(call, miopenCreatePoolingDescriptor(&pooling));
  HIPSHIFT_DNN_STEP(call, miopenSetNdPoolingDescriptor(pooling, miopenPoolingAverageInclusive,
                                                       x.rank - 2, window, pads, strides));
  HIPSHIFT_DNN_STEP(call, miopenPoolingForward(call->handle, pooling, HIPSHIFT_DNN_ONE,
                                               HIPSHIFT_DNN_TENSOR(call, x), HIPSHIFT_DNN_ZERO,
                                               HIPSHIFT_DNN_TENSOR(call, y), 0, NULL, 0));
  if (pooling)
    hipshift_dnnNote(call, miopenDestroyPoolingDescriptor(pooling));
  return y;
}

/* Gives the layer's result: y, or the gradient of x if there is a dy. */
static inline miopenStatus_t hipshift_dnnDivide(hipshift_DnnLayer *layer, miopenLRNDescriptor_t lrn,
                                                const hipshift_DnnTensor *dy) {
  hipshift_DnnCall *call = &layer->call;
  const hipshift_DnnTensor x = layer->input, result = layer->result;
  double alpha = 0, beta = 0, k = 1;
  unsigned n = 1;
  HIPSHIFT_DNN_STEP(call, hipshift_cudnnGetLRNDescriptor(lrn, &n, &alpha, &beta, &k));
  /* Pooling has no window that lies off its centre, and the power of a tiny half is 0. */
  hipshift_dnnSupported(call, n % 2 && (x.type == miopenFloat || k > 2e-4));
  const hipshift_DnnTensor factor = hipshift_dnnScratch(call, x, 0);
  hipshift_dnnCombine(call, miopenTensorOpMul, 1, x, 1, x, 0, factor);
  const hipshift_DnnTensor base = hipshift_dnnAverageAround(call, n, factor);
  hipshift_dnnCombine(call, miopenTensorOpAdd, (float)alpha, base, (float)k,
                      hipshift_dnnUnit(call, x.type), 0, base);
  hipshift_dnnMap(call, miopenActivationPOWER, -beta, hipshift_dnnPlain, base, factor);
  hipshift_dnnCombine(call, miopenTensorOpMul, 1, dy ? *dy : x, 1, factor, 0, result);
  if (dy) { /* dy * factor - 2 * alpha * beta * x * average(dy * factor * x / base) */
    hipshift_dnnMap(call, miopenActivationPOWER, -1, hipshift_dnnPlain, base, base);
    hipshift_dnnCombine(call, miopenTensorOpMul, 1, base, 1, result, 0, base);
    hipshift_dnnCombine(call, miopenTensorOpMul, 1, base, 1, x, 0, base);
    hipshift_dnnCombine(call, miopenTensorOpMul, (float)(-2 * alpha * beta), x, 1,
                        hipshift_dnnAverageAround(call, n, base), 1, result);
  }
  return hipshift_dnnEndLayer(layer);
}

static inline miopenStatus_t hipshift_cudnnDivisiveNormalizationForward(
    miopenHandle_t handle, miopenLRNDescriptor_t lrn, hipshift_cudnnDivNormMode_t mode,
    const void *alpha, miopenTensorDescriptor_t x_shape, const void *x, const void *means,
    void *spare, void *other_spare, const void *beta, miopenTensorDescriptor_t y_shape, void *y) {
  hipshift_DnnLayer layer = hipshift_dnnBeginLayer(handle, 1, alpha, x_shape, x, beta, y_shape, y);
  (void)spare, (void)other_spare;
  hipshift_dnnSupported(&layer.call, mode == hipshift_CUDNN_DIVNORM_PRECOMPUTED_MEANS && !means);
  return hipshift_dnnDivide(&layer, lrn, NULL);
}

static inline miopenStatus_t hipshift_cudnnDivisiveNormalizationBackward(
    miopenHandle_t handle, miopenLRNDescriptor_t lrn, hipshift_cudnnDivNormMode_t mode,
    const void *alpha, miopenTensorDescriptor_t x_shape, const void *x, const void *means,
    const void *dy_data, void *spare, void *other_spare, const void *beta,
    miopenTensorDescriptor_t dx_shape, void *dx, void *dmeans) {
  hipshift_DnnLayer layer =
      hipshift_dnnBeginLayer(handle, 1, alpha, x_shape, x, beta, dx_shape, dx);
  const hipshift_DnnTensor dy = hipshift_dnnLayerInput(&layer, layer.to, x_shape, dy_data);
  (void)spare, (void)other_spare;
  hipshift_dnnSupported(&layer.call,
                        mode == hipshift_CUDNN_DIVNORM_PRECOMPUTED_MEANS && !means && !dmeans);
  return hipshift_dnnDivide(&layer, lrn, &dy);
}

#endif
