/* cuDNN's activation functions. MIOpen's descriptor has three coefficients: the first holds cuDNN's
 * one, the second Swish's beta, and the third how to treat NaN, which none of these modes reads. */
#ifndef HIPSHIFT_DNN_ACTIVATION_H
#define HIPSHIFT_DNN_ACTIVATION_H

#include "declared_dnn.h"
#include "dnn_call.h"

/* MIOpen has no such mode, but its enum reaches this value. */
#define hipshift_CUDNN_ACTIVATION_SWISH ((miopenActivationMode_t)15)

typedef struct hipshift_DnnActivation {
  miopenActivationMode_t mode;
  double coefficient, swish_beta, propagates_nan;
} hipshift_DnnActivation;

static inline hipshift_DnnActivation hipshift_dnnActivation(hipshift_DnnCall *call,
                                                            miopenActivationDescriptor_t from) {
  hipshift_DnnActivation found = {miopenActivationPASTHRU, 0, 1, 0};
  HIPSHIFT_DNN_STEP(call, miopenGetActivationDescriptor(from, &found.mode, &found.coefficient,
                                                        &found.swish_beta, &found.propagates_nan));
  return found;
}

static inline miopenStatus_t
hipshift_cudnnCreateActivationDescriptor(miopenActivationDescriptor_t *activation) {
  /* MIOpen's new descriptor has no coefficients, and reading them would crash. */
  const miopenStatus_t status = miopenCreateActivationDescriptor(activation);
  return status != miopenStatusSuccess
             ? status
             : miopenSetActivationDescriptor(*activation, miopenActivationLOGISTIC, 0, 1, 0);
}

static inline miopenStatus_t
hipshift_cudnnSetActivationDescriptor(miopenActivationDescriptor_t activation,
                                      miopenActivationMode_t mode, miopenNanPropagation_t nan,
                                      double coefficient) {
  hipshift_DnnCall call = hipshift_dnnBeginQuery();
  const double swish_beta = hipshift_dnnActivation(&call, activation).swish_beta;
  HIPSHIFT_DNN_STEP(&call, miopenSetActivationDescriptor(activation, mode, coefficient, swish_beta,
                                                         nan == MIOPEN_PROPAGATE_NAN));
  return call.status;
}

static inline miopenStatus_t
hipshift_cudnnGetActivationDescriptor(miopenActivationDescriptor_t activation,
                                      miopenActivationMode_t *mode, miopenNanPropagation_t *nan,
                                      double *coefficient) {
  hipshift_DnnCall call = hipshift_dnnBeginQuery();
  const hipshift_DnnActivation found = hipshift_dnnActivation(&call, activation);
  if (!mode || !nan || !coefficient)
    return miopenStatusBadParm;
  *mode = found.mode;
  *nan = found.propagates_nan != 0 ? MIOPEN_PROPAGATE_NAN : MIOPEN_NOT_PROPAGATE_NAN;
  *coefficient = found.coefficient;
  return call.status;
}

static inline miopenStatus_t
hipshift_cudnnSetActivationDescriptorSwishBeta(miopenActivationDescriptor_t activation,
                                               double beta) {
  hipshift_DnnCall call = hipshift_dnnBeginQuery();
  const hipshift_DnnActivation found = hipshift_dnnActivation(&call, activation);
  HIPSHIFT_DNN_STEP(&call, miopenSetActivationDescriptor(activation, found.mode, found.coefficient,
                                                         beta, found.propagates_nan));
  return call.status;
}

static inline miopenStatus_t
hipshift_cudnnGetActivationDescriptorSwishBeta(miopenActivationDescriptor_t activation,
                                               double *beta) {
  hipshift_DnnCall call = hipshift_dnnBeginQuery();
  if (!beta)
    return miopenStatusBadParm;
  *beta = hipshift_dnnActivation(&call, activation).swish_beta;
  return call.status;
}

/* MIOpen's tanh is beta * tanh(alpha * x), and its power is (alpha + beta * x) ^ gamma. */
static inline miopenActivationDescriptor_t
hipshift_dnnFunction(hipshift_DnnCall *call, miopenActivationMode_t mode, double coefficient) {
  miopenActivationDescriptor_t function = NULL;
  const int is_power = mode == miopenActivationPOWER;
  const double alpha = mode == miopenActivationTANH ? 1 : is_power ? 0 : coefficient;
  HIPSHIFT_DNN_STEP(call, miopenCreateActivationDescriptor(&function));
  HIPSHIFT_DNN_STEP(
      call, miopenSetActivationDescriptor(function, mode, alpha, 1, is_power ? coefficient : 1));
  return function;
}

/* y = alpha * f(x) + beta * y, for one of MIOpen's functions. */
static inline void hipshift_dnnMap(hipshift_DnnCall *call, miopenActivationMode_t mode,
                                   double coefficient, hipshift_DnnScales scales,
                                   hipshift_DnnTensor x, hipshift_DnnTensor y) {
  if (mode == miopenActivationPASTHRU) {
    hipshift_dnnBlend(call, scales, x, y);
    return;
  }
  const int last = hipshift_dnnIsChannelsLast(y);
  hipshift_dnnSupported(call, hipshift_dnnIsUsual(y.type));
  x = hipshift_dnnInput(call, x, last);
  const hipshift_DnnTensor result = hipshift_dnnOutput(call, y, last, hipshift_dnnIsPlain(scales));
  const miopenActivationDescriptor_t function = hipshift_dnnFunction(call, mode, coefficient);
  HIPSHIFT_DNN_STEP(call, miopenActivationForward(call->handle, function, HIPSHIFT_DNN_ONE,
                                                  HIPSHIFT_DNN_TENSOR(call, x), HIPSHIFT_DNN_ZERO,
                                                  HIPSHIFT_DNN_TENSOR(call, result)));
  if (function)
    hipshift_dnnNote(call, miopenDestroyActivationDescriptor(function));
  hipshift_dnnBlend(call, scales, result, y);
}

/* dx = alpha * f'(x) * dy + beta * dx, where y = f(x). */
static inline void hipshift_dnnMapBack(hipshift_DnnCall *call, miopenActivationMode_t mode,
                                       double coefficient, hipshift_DnnScales scales,
                                       hipshift_DnnTensor y, hipshift_DnnTensor dy,
                                       hipshift_DnnTensor x, hipshift_DnnTensor dx) {
  const int last = hipshift_dnnIsChannelsLast(dx);
  hipshift_dnnSupported(call, hipshift_dnnIsUsual(dx.type));
  y = hipshift_dnnInput(call, y, last);
  dy = hipshift_dnnInput(call, dy, last);
  x = hipshift_dnnInput(call, x, last);
  const hipshift_DnnTensor result = hipshift_dnnOutput(call, dx, last, hipshift_dnnIsPlain(scales));
  const miopenActivationDescriptor_t function = hipshift_dnnFunction(call, mode, coefficient);
  HIPSHIFT_DNN_STEP(call, miopenActivationBackward(call->handle, function, HIPSHIFT_DNN_ONE,
                                                   HIPSHIFT_DNN_TENSOR(call, y),
                                                   HIPSHIFT_DNN_TENSOR(call, dy),
                                                   HIPSHIFT_DNN_TENSOR(call, x), HIPSHIFT_DNN_ZERO,
                                                   HIPSHIFT_DNN_TENSOR(call, result)));
  if (function)
    hipshift_dnnNote(call, miopenDestroyActivationDescriptor(function));
  hipshift_dnnBlend(call, scales, result, dx);
}

/* sigmoid(beta * x), by which Swish multiplies x. */
static inline hipshift_DnnTensor hipshift_dnnSwishGate(hipshift_DnnCall *call, double beta,
                                                       hipshift_DnnTensor x) {
  const hipshift_DnnScales scales = {(float)beta, 0};
  const hipshift_DnnTensor gate = hipshift_dnnScratch(call, x, hipshift_dnnIsChannelsLast(x));
  hipshift_dnnBlend(call, scales, x, gate);
  hipshift_dnnMap(call, miopenActivationLOGISTIC, 0, hipshift_dnnPlain, gate, gate);
  return gate;
}

static inline void hipshift_dnnActivate(hipshift_DnnCall *call, hipshift_DnnActivation f,
                                        hipshift_DnnScales scales, hipshift_DnnTensor x,
                                        hipshift_DnnTensor y) {
  if (f.mode == hipshift_CUDNN_ACTIVATION_SWISH)
    hipshift_dnnCombine(call, miopenTensorOpMul, scales.alpha, x, 1,
                        hipshift_dnnSwishGate(call, f.swish_beta, x), scales.beta, y);
  /* MIOpen's ReLU is x * (x > 0), which is NaN for NaN and for minus infinity. An ELU that is 0
   * below 0 keeps only the first, and a clipped ReLU with no ceiling keeps neither. */
  else if (f.mode == miopenActivationRELU && f.propagates_nan != 0)
    hipshift_dnnMap(call, miopenActivationELU, 0, scales, x, y);
  else if (f.mode == miopenActivationRELU)
    hipshift_dnnMap(call, miopenActivationCLIPPEDRELU, __builtin_inf(), scales, x, y);
  else
    hipshift_dnnMap(call, f.mode, f.coefficient, scales, x, y);
}

static inline miopenStatus_t
hipshift_cudnnActivationForward(miopenHandle_t handle, miopenActivationDescriptor_t activation,
                                const void *alpha, miopenTensorDescriptor_t x_shape,
                                const void *x_data, const void *beta,
                                miopenTensorDescriptor_t y_shape, void *y_data) {
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  const hipshift_DnnTensor x = hipshift_dnnTensor(&call, x_shape, x_data);
  const hipshift_DnnTensor y = hipshift_dnnTensorLike(&call, x, y_shape, y_data);
  hipshift_dnnActivate(&call, hipshift_dnnActivation(&call, activation),
                       hipshift_dnnScales(&call, alpha, beta, y.type), x, y);
  return hipshift_dnnEnd(&call);
}

static inline miopenStatus_t hipshift_cudnnActivationBackward(
    miopenHandle_t handle, miopenActivationDescriptor_t activation, const void *alpha,
    miopenTensorDescriptor_t y_shape, const void *y_data, miopenTensorDescriptor_t dy_shape,
    const void *dy_data, miopenTensorDescriptor_t x_shape, const void *x_data, const void *beta,
    miopenTensorDescriptor_t dx_shape, void *dx_data) {
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  const hipshift_DnnActivation f = hipshift_dnnActivation(&call, activation);
  const hipshift_DnnTensor y = hipshift_dnnTensor(&call, y_shape, y_data);
  const hipshift_DnnTensor dy = hipshift_dnnTensorLike(&call, y, dy_shape, dy_data);
  const hipshift_DnnTensor x = hipshift_dnnTensorLike(&call, y, x_shape, x_data);
  const hipshift_DnnTensor dx = hipshift_dnnTensorLike(&call, y, dx_shape, dx_data);
  const hipshift_DnnScales scales = hipshift_dnnScales(&call, alpha, beta, dx.type);
  if (f.mode == hipshift_CUDNN_ACTIVATION_SWISH) { /* dy * gate + beta * x * dy * gate' */
    const hipshift_DnnTensor gate = hipshift_dnnSwishGate(&call, f.swish_beta, x);
    const hipshift_DnnTensor sum = hipshift_dnnScratch(&call, x, hipshift_dnnIsChannelsLast(x));
    hipshift_dnnMapBack(&call, miopenActivationLOGISTIC, 0, hipshift_dnnPlain, gate, dy, gate, sum);
    hipshift_dnnCombine(&call, miopenTensorOpMul, (float)f.swish_beta, x, 1, sum, 0, sum);
    hipshift_dnnCombine(&call, miopenTensorOpMul, 1, dy, 1, gate, 1, sum);
    hipshift_dnnBlend(&call, scales, sum, dx);
  } else {
    hipshift_dnnMapBack(&call, f.mode, f.coefficient, scales, y, dy, x, dx);
  }
  return hipshift_dnnEnd(&call);
}

#endif
