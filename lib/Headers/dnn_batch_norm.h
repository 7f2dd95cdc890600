/* cuDNN's batch normalisation. Both libraries keep an unbiased running variance, and save the
 * inverse of the standard deviation. */
#ifndef HIPSHIFT_DNN_BATCH_NORM_H
#define HIPSHIFT_DNN_BATCH_NORM_H

#include "dnn_activation.h"
#include "dnn_layers.h"

#define hipshift_CUDNN_BN_MIN_EPSILON 0.0

/* The shape of the scales, the biases and the statistics, which are floats for halves too. */
static inline hipshift_DnnTensor hipshift_dnnStatistics(hipshift_DnnLayer *layer,
                                                        miopenBatchNormMode_t mode,
                                                        miopenTensorDescriptor_t shape) {
  const hipshift_DnnTensor found = hipshift_dnnShape(&layer->call, shape);
  hipshift_dnnValid(&layer->call, found.type == miopenFloat);
  for (int i = 0; i < 5; ++i) {
    const int is_shared = i == 0 || (i > 1 && mode == miopenBNSpatial);
    hipshift_dnnValid(&layer->call, found.dims[i] == (is_shared ? 1 : layer->to.dims[i]));
  }
  return found;
}

static inline hipshift_DnnTensor hipshift_dnnAt(hipshift_DnnTensor shape, const void *data) {
  memcpy(&shape.data, &data, sizeof data);
  return shape;
}

/* One of those, packed as NCHW. It may be null. */
static inline void *hipshift_dnnStatistic(hipshift_DnnCall *call, hipshift_DnnTensor shape,
                                          const void *data) {
  return data ? hipshift_dnnInput(call, hipshift_dnnAt(shape, data), 0).data : NULL;
}

static inline miopenStatus_t hipshift_cudnnBatchNormalizationForwardInference(
    miopenHandle_t handle, miopenBatchNormMode_t mode, const void *alpha, const void *beta,
    miopenTensorDescriptor_t x_shape, const void *x, miopenTensorDescriptor_t y_shape, void *y,
    miopenTensorDescriptor_t statistics, const void *scale, const void *bias, const void *mean,
    const void *variance, double epsilon) {
  hipshift_DnnLayer layer = hipshift_dnnBeginLayer(handle, 1, alpha, x_shape, x, beta, y_shape, y);
  hipshift_DnnCall *call = &layer.call;
  hipshift_DnnScales plain = hipshift_dnnPlain;
  const hipshift_DnnTensor shape = hipshift_dnnStatistics(&layer, mode, statistics);
  const void *given[] = {scale, bias, mean, variance};
  void *packed[4];
  hipshift_dnnValid(call, scale && bias && mean && variance && epsilon >= 0);
  for (int i = 0; i < 4; ++i)
    packed[i] = hipshift_dnnStatistic(call, shape, given[i]);
  HIPSHIFT_DNN_STEP(call, miopenBatchNormalizationForwardInference(
                              handle, mode, &plain.alpha, &plain.beta,
                              HIPSHIFT_DNN_IMAGE(call, layer.input),
                              HIPSHIFT_DNN_IMAGE(call, layer.result),
                              hipshift_dnnDescribe(call, hipshift_dnnAsImage(shape)), packed[0],
                              packed[1], packed[2], packed[3], epsilon));
  return hipshift_dnnEndLayer(&layer);
}

/* The workspace and the reserve are not needed, and their sizes are 0. */
static inline miopenStatus_t hipshift_cudnnBatchNormalizationForwardTrainingEx(
    miopenHandle_t handle, miopenBatchNormMode_t mode, hipshift_cudnnBatchNormOps_t ops,
    const void *alpha, const void *beta, miopenTensorDescriptor_t x_shape, const void *x,
    miopenTensorDescriptor_t z_shape, const void *z_data, miopenTensorDescriptor_t y_shape, void *y,
    miopenTensorDescriptor_t statistics, const void *scale, const void *bias, double momentum,
    void *running_mean, void *running_variance, double epsilon, void *saved_mean,
    void *saved_inverse, miopenActivationDescriptor_t activation, void *workspace,
    size_t workspace_bytes, void *reserve, size_t reserve_bytes) {
  hipshift_DnnLayer layer = hipshift_dnnBeginLayer(handle, 1, alpha, x_shape, x, beta, y_shape, y);
  hipshift_DnnCall *call = &layer.call;
  hipshift_DnnScales plain = hipshift_dnnPlain;
  const hipshift_DnnTensor shape = hipshift_dnnStatistics(&layer, mode, statistics);
  const int adds = ops == hipshift_CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION;
  const hipshift_DnnTensor z =
      adds ? hipshift_dnnLayerInput(&layer, layer.to, z_shape, z_data) : layer.input;
  const void *given[] = {scale, bias, running_mean, running_variance, saved_mean, saved_inverse};
  void *packed[6];
  (void)workspace, (void)workspace_bytes, (void)reserve, (void)reserve_bytes;
  hipshift_dnnValid(call, scale && bias && !running_mean == !running_variance &&
                              !saved_mean == !saved_inverse && epsilon >= 0);
  for (int i = 0; i < 6; ++i)
    packed[i] = hipshift_dnnStatistic(call, shape, given[i]);
  HIPSHIFT_DNN_STEP(
      call, miopenBatchNormalizationForwardTraining(
                handle, mode, &plain.alpha, &plain.beta, HIPSHIFT_DNN_IMAGE(call, layer.input),
                HIPSHIFT_DNN_IMAGE(call, layer.result),
                hipshift_dnnDescribe(call, hipshift_dnnAsImage(shape)), packed[0], packed[1],
                momentum, packed[2], packed[3], epsilon, packed[4], packed[5]));
  for (int i = 2; i < 6; ++i)
    hipshift_dnnCopy(call, hipshift_dnnAt(hipshift_dnnPacked(shape, 0), packed[i]),
                     hipshift_dnnAt(shape, given[i]));
  if (adds)
    hipshift_dnnCombine(call, miopenTensorOpAdd, 1, layer.result, 1, z, 0, layer.result);
  if (ops != hipshift_CUDNN_BATCHNORM_OPS_BN)
    hipshift_dnnActivate(call, hipshift_dnnActivation(call, activation), plain, layer.result,
                         layer.result);
  return hipshift_dnnEndLayer(&layer);
}

static inline miopenStatus_t hipshift_cudnnBatchNormalizationForwardTraining(
    miopenHandle_t handle, miopenBatchNormMode_t mode, const void *alpha, const void *beta,
    miopenTensorDescriptor_t x_shape, const void *x, miopenTensorDescriptor_t y_shape, void *y,
    miopenTensorDescriptor_t statistics, const void *scale, const void *bias, double momentum,
    void *running_mean, void *running_variance, double epsilon, void *saved_mean,
    void *saved_inverse) {
  return hipshift_cudnnBatchNormalizationForwardTrainingEx(
      handle, mode, hipshift_CUDNN_BATCHNORM_OPS_BN, alpha, beta, x_shape, x, NULL, NULL, y_shape,
      y, statistics, scale, bias, momentum, running_mean, running_variance, epsilon, saved_mean,
      saved_inverse, NULL, NULL, 0, NULL, 0);
}

static inline miopenStatus_t hipshift_cudnnBatchNormalizationBackwardEx(
    miopenHandle_t handle, miopenBatchNormMode_t mode, hipshift_cudnnBatchNormOps_t ops,
    const void *data_alpha, const void *data_beta, const void *parameter_alpha,
    const void *parameter_beta, miopenTensorDescriptor_t x_shape, const void *x_data,
    miopenTensorDescriptor_t y_shape, const void *y_data, miopenTensorDescriptor_t dy_shape,
    const void *dy_data, miopenTensorDescriptor_t dz_shape, void *dz_data,
    miopenTensorDescriptor_t dx_shape, void *dx_data, miopenTensorDescriptor_t statistics,
    const void *scale, const void *bias, void *dscale, void *dbias, double epsilon,
    const void *saved_mean, const void *saved_inverse, miopenActivationDescriptor_t activation,
    void *workspace, size_t workspace_bytes, void *reserve, size_t reserve_bytes) {
  hipshift_DnnLayer layer = hipshift_dnnBeginLayer(handle, 1, data_alpha, dy_shape, dy_data,
                                                   data_beta, dx_shape, dx_data);
  hipshift_DnnCall *call = &layer.call;
  const hipshift_DnnTensor shape = hipshift_dnnStatistics(&layer, mode, statistics);
  const hipshift_DnnTensor x = hipshift_dnnLayerInput(&layer, layer.to, x_shape, x_data);
  const hipshift_DnnScales scales =
      hipshift_dnnScales(call, parameter_alpha, parameter_beta, miopenFloat);
  hipshift_DnnTensor dy = layer.input;
  (void)bias, (void)workspace, (void)workspace_bytes, (void)reserve, (void)reserve_bytes;
  hipshift_dnnValid(call,
                    scale && dscale && dbias && !saved_mean == !saved_inverse && epsilon >= 0);
  if (ops != hipshift_CUDNN_BATCHNORM_OPS_BN) { /* the output of a ReLU tells its slope */
    const hipshift_DnnTensor y = hipshift_dnnLayerInput(&layer, layer.to, y_shape, y_data);
    hipshift_dnnSupported(call,
                          hipshift_dnnActivation(call, activation).mode == miopenActivationRELU);
    dy = hipshift_dnnScratch(call, dy, 0);
    hipshift_dnnMapBack(call, miopenActivationRELU, 0, hipshift_dnnPlain, y, layer.input, y, dy);
  }
  if (ops == hipshift_CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION)
    hipshift_dnnBlend(call, layer.scales, dy, hipshift_dnnTensorLike(call, dy, dz_shape, dz_data));

  const hipshift_DnnTensor to[] = {hipshift_dnnAt(shape, dscale), hipshift_dnnAt(shape, dbias)};
  const hipshift_DnnTensor sums[] = {
      hipshift_dnnOutput(call, to[0], 0, hipshift_dnnIsPlain(scales)),
      hipshift_dnnOutput(call, to[1], 0, hipshift_dnnIsPlain(scales))};
  scale = hipshift_dnnStatistic(call, shape, scale);
  saved_mean = hipshift_dnnStatistic(call, shape, saved_mean);
  saved_inverse = hipshift_dnnStatistic(call, shape, saved_inverse);
  HIPSHIFT_DNN_STEP(call, miopenBatchNormalizationBackward(
                              handle, mode, HIPSHIFT_DNN_ONE, HIPSHIFT_DNN_ZERO, HIPSHIFT_DNN_ONE,
                              HIPSHIFT_DNN_ZERO, HIPSHIFT_DNN_IMAGE(call, x),
                              HIPSHIFT_DNN_IMAGE(call, dy), HIPSHIFT_DNN_IMAGE(call, layer.result),
                              hipshift_dnnDescribe(call, hipshift_dnnAsImage(shape)), scale,
                              sums[0].data, sums[1].data, epsilon, saved_mean, saved_inverse));
  hipshift_dnnBlend(call, scales, sums[0], to[0]);
  hipshift_dnnBlend(call, scales, sums[1], to[1]);
  return hipshift_dnnEndLayer(&layer);
}

static inline miopenStatus_t hipshift_cudnnBatchNormalizationBackward(
    miopenHandle_t handle, miopenBatchNormMode_t mode, const void *data_alpha,
    const void *data_beta, const void *parameter_alpha, const void *parameter_beta,
    miopenTensorDescriptor_t x_shape, const void *x, miopenTensorDescriptor_t dy_shape,
    const void *dy, miopenTensorDescriptor_t dx_shape, void *dx,
    miopenTensorDescriptor_t statistics, const void *scale, void *dscale, void *dbias,
    double epsilon, const void *saved_mean, const void *saved_inverse) {
  return hipshift_cudnnBatchNormalizationBackwardEx(
      handle, mode, hipshift_CUDNN_BATCHNORM_OPS_BN, data_alpha, data_beta, parameter_alpha,
      parameter_beta, x_shape, x, NULL, NULL, dy_shape, dy, NULL, NULL, dx_shape, dx, statistics,
      scale, NULL, dscale, dbias, epsilon, saved_mean, saved_inverse, NULL, NULL, 0, NULL, 0);
}

static inline miopenStatus_t hipshift_cudnnGetBatchNormalizationTrainingExReserveSpaceSize(
    miopenHandle_t handle, miopenBatchNormMode_t mode, hipshift_cudnnBatchNormOps_t ops,
    miopenActivationDescriptor_t activation, miopenTensorDescriptor_t x, size_t *bytes) {
  if (!handle || (unsigned)mode > miopenBNSpatial || !x || !bytes ||
      (ops != hipshift_CUDNN_BATCHNORM_OPS_BN && !activation))
    return miopenStatusBadParm;
  *bytes = 0;
  return miopenStatusSuccess;
}

static inline miopenStatus_t hipshift_cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(
    miopenHandle_t handle, miopenBatchNormMode_t mode, hipshift_cudnnBatchNormOps_t ops,
    miopenTensorDescriptor_t x, miopenTensorDescriptor_t z, miopenTensorDescriptor_t y,
    miopenTensorDescriptor_t statistics, miopenActivationDescriptor_t activation, size_t *bytes) {
  (void)z, (void)y, (void)statistics;
  return hipshift_cudnnGetBatchNormalizationTrainingExReserveSpaceSize(handle, mode, ops,
                                                                       activation, x, bytes);
}

static inline miopenStatus_t hipshift_cudnnGetBatchNormalizationBackwardExWorkspaceSize(
    miopenHandle_t handle, miopenBatchNormMode_t mode, hipshift_cudnnBatchNormOps_t ops,
    miopenTensorDescriptor_t x, miopenTensorDescriptor_t y, miopenTensorDescriptor_t dy,
    miopenTensorDescriptor_t dz, miopenTensorDescriptor_t dx, miopenTensorDescriptor_t statistics,
    miopenActivationDescriptor_t activation, size_t *bytes) {
  (void)y, (void)dy, (void)dz, (void)dx, (void)statistics;
  return hipshift_cudnnGetBatchNormalizationTrainingExReserveSpaceSize(handle, mode, ops,
                                                                       activation, x, bytes);
}

#endif
