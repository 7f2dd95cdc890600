/* cuDNN's dropout. It drops the same share of the elements as cuDNN does, but other ones. */
#ifndef HIPSHIFT_DNN_DROPOUT_H
#define HIPSHIFT_DNN_DROPOUT_H

#include "dnn_layers.h"

/* MIOpen's descriptor does not give its states back. */
struct hipshift_cudnnDropoutStruct {
  float rate;
  void *states;
  size_t bytes;
  unsigned long long seed;
};

HIPSHIFT_DNN_DESCRIPTOR(Dropout, 0, NULL, 0, 0)

static inline miopenStatus_t
hipshift_cudnnGetDropoutDescriptor(hipshift_cudnnDropoutDescriptor_t dropout, miopenHandle_t handle,
                                   float *rate, void **states, unsigned long long *seed) {
  if (!dropout || !handle || !rate || !states || !seed)
    return miopenStatusBadParm;
  *rate = dropout->rate, *states = dropout->states, *seed = dropout->seed;
  return miopenStatusSuccess;
}

/* With no states, only the rate changes. */
static inline miopenStatus_t
hipshift_cudnnRestoreDropoutDescriptor(hipshift_cudnnDropoutDescriptor_t dropout,
                                       miopenHandle_t handle, float rate, void *states,
                                       size_t bytes, unsigned long long seed) {
  size_t needed = 0;
  if (!dropout || !(rate >= 0 && rate <= 1))
    return miopenStatusBadParm;
  const miopenStatus_t status = miopenDropoutGetStatesSize(handle, &needed);
  if (status != miopenStatusSuccess)
    return status;
  if (states && bytes < needed)
    return miopenStatusInvalidValue;
  dropout->rate = rate;
  if (states)
    dropout->states = states, dropout->bytes = needed, dropout->seed = seed;
  return miopenStatusSuccess;
}

static inline void hipshift_dnnSeed(hipshift_DnnCall *call,
                                    hipshift_cudnnDropoutDescriptor_t dropout,
                                    unsigned long long seed) {
  miopenDropoutDescriptor_t made = NULL;
  HIPSHIFT_DNN_STEP(call, miopenCreateDropoutDescriptor(&made));
  HIPSHIFT_DNN_STEP(call, miopenSetDropoutDescriptor(made, call->handle, dropout->rate,
                                                     dropout->states, dropout->bytes, seed, 0, 0,
                                                     MIOPEN_RNG_PSEUDO_XORWOW));
  if (made)
    hipshift_dnnNote(call, miopenDestroyDropoutDescriptor(made));
}

static inline miopenStatus_t
hipshift_cudnnSetDropoutDescriptor(hipshift_cudnnDropoutDescriptor_t dropout, miopenHandle_t handle,
                                   float rate, void *states, size_t bytes,
                                   unsigned long long seed) {
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  HIPSHIFT_DNN_STEP(
      &call, hipshift_cudnnRestoreDropoutDescriptor(dropout, handle, rate, states, bytes, seed));
  if (states)
    hipshift_dnnSeed(&call, dropout, seed);
  return hipshift_dnnEnd(&call);
}

/* MIOpen's kernel never advances its generators, so every pass would drop the same elements. This
 * seeds them from their own states, which keeps the whole sequence in the states, as cuDNN does.
 * Reading those waits for the stream. */
static inline void hipshift_dnnAdvance(hipshift_DnnCall *call,
                                       hipshift_cudnnDropoutDescriptor_t dropout) {
  unsigned long long words[6] = {0, 0, 0, 0, 0, 0}, seed = 0;
  HIPSHIFT_DNN_HIP_STEP(call, hipMemcpyAsync(words, dropout->states, sizeof words,
                                             hipMemcpyDeviceToHost, call->stream));
  HIPSHIFT_DNN_HIP_STEP(call, hipStreamSynchronize(call->stream));
  for (int i = 0; i < 6; ++i)
    seed = (seed ^ seed >> 29 ^ words[i]) * 0x9e3779b97f4a7c15ULL + 1;
  hipshift_dnnSeed(call, dropout, seed);
}

static inline miopenStatus_t hipshift_dnnDropout(int is_forward, miopenHandle_t handle,
                                                 hipshift_cudnnDropoutDescriptor_t dropout,
                                                 miopenTensorDescriptor_t from_shape,
                                                 const void *from,
                                                 miopenTensorDescriptor_t to_shape, void *to,
                                                 void *mask, size_t bytes) {
  if (!dropout)
    return miopenStatusBadParm;
  hipshift_DnnLayer layer = hipshift_dnnBeginLayer(handle, 1, HIPSHIFT_DNN_ONE, from_shape, from,
                                                   HIPSHIFT_DNN_ZERO, to_shape, to);
  hipshift_DnnCall *call = &layer.call;
  miopenDropoutDescriptor_t made = NULL;
  if (dropout->rate == 0) {
    layer.result = layer.input;
    return hipshift_dnnEndLayer(&layer);
  }
  hipshift_dnnValid(call, dropout->states && mask && bytes >= hipshift_dnnCount(layer.to));
  if (is_forward)
    hipshift_dnnAdvance(call, dropout);
  /* The seed is always 0 here, as MIOpen keeps a kernel for each one that it is given. */
  HIPSHIFT_DNN_STEP(call, miopenCreateDropoutDescriptor(&made));
  HIPSHIFT_DNN_STEP(call, miopenRestoreDropoutDescriptor(made, handle, dropout->rate,
                                                         dropout->states, dropout->bytes, 0, 0, 0,
                                                         MIOPEN_RNG_PSEUDO_XORWOW));
  HIPSHIFT_DNN_STEP(call, (is_forward ? miopenDropoutForward : miopenDropoutBackward)(
                              handle, made, hipshift_dnnDescribe(call, layer.input),
                              HIPSHIFT_DNN_TENSOR(call, layer.input),
                              HIPSHIFT_DNN_TENSOR(call, layer.result), mask, bytes));
  if (made)
    hipshift_dnnNote(call, miopenDestroyDropoutDescriptor(made));
  return hipshift_dnnEndLayer(&layer);
}

static inline miopenStatus_t
hipshift_cudnnDropoutForward(miopenHandle_t handle, hipshift_cudnnDropoutDescriptor_t dropout,
                             miopenTensorDescriptor_t x_shape, const void *x,
                             miopenTensorDescriptor_t y_shape, void *y, void *mask, size_t bytes) {
  return hipshift_dnnDropout(1, handle, dropout, x_shape, x, y_shape, y, mask, bytes);
}

static inline miopenStatus_t
hipshift_cudnnDropoutBackward(miopenHandle_t handle, hipshift_cudnnDropoutDescriptor_t dropout,
                              miopenTensorDescriptor_t dy_shape, const void *dy,
                              miopenTensorDescriptor_t dx_shape, void *dx, void *mask,
                              size_t bytes) {
  return hipshift_dnnDropout(0, handle, dropout, dy_shape, dy, dx_shape, dx, mask, bytes);
}

#endif
