/* cuDNN's classic API, on MIOpen. Handles, statuses and most descriptors are MIOpen's own. What
 * MIOpen cannot compute gives miopenStatusUnsupportedOp, which is CUDNN_STATUS_NOT_SUPPORTED. */
#ifndef HIPSHIFT_DNN_H
#define HIPSHIFT_DNN_H

#include "cuda_version.h"
#include "dnn_batch_norm.h"
#include "dnn_convolution.h"
#include "dnn_divisive.h"
#include "dnn_dropout.h"
#include "dnn_layers.h"
#include "dnn_tensors.h"
#include "library_version.h"

static inline size_t hipshift_cudnnGetVersion(void) { return HIPSHIFT_CUDNN_VERSION; }

static inline size_t hipshift_cudnnGetCudartVersion(void) { return HIPSHIFT_TOOLKIT_VERSION; }

static inline miopenStatus_t hipshift_cudnnGetProperty(hipLibraryPropertyType which, int *value) {
  const int parts[] = {HIPSHIFT_CUDNN_MAJOR, HIPSHIFT_CUDNN_MINOR, HIPSHIFT_CUDNN_PATCHLEVEL};
  if ((unsigned)which > 2 || !value)
    return miopenStatusInvalidValue;
  *value = parts[which];
  return miopenStatusSuccess;
}

/* It reports an overflow in CUDNN_BATCHNORM_SPATIAL_PERSISTENT, which is not how MIOpen works. */
static inline miopenStatus_t hipshift_cudnnQueryRuntimeError(miopenHandle_t handle,
                                                             miopenStatus_t *found,
                                                             hipshift_cudnnErrQueryMode_t mode,
                                                             hipshift_cudnnRuntimeTag_t *unused) {
  hipshift_DnnCall call = hipshift_dnnBegin(handle);
  (void)unused;
  if (!found)
    return miopenStatusBadParm;
  if (mode == hipshift_CUDNN_ERRQUERY_BLOCKING)
    HIPSHIFT_DNN_HIP_STEP(&call, hipStreamSynchronize(call.stream));
  *found = miopenStatusSuccess;
  return call.status;
}

#endif
