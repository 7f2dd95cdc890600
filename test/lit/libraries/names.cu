// RUN: %check_port
// What code does with cuDNN's and NVML's names, besides calling them.

//--- handles.h
struct cudnnContext;
struct cudnnConvolutionStruct;
struct Layer {
  struct cudnnContext *handle;
  struct cudnnConvolutionStruct *convolution;
};
// CHECK: struct miopenHandle *handle;
// CHECK: struct hipshift_cudnnConvolutionStruct *convolution;

//--- wrappers.cpp
#include "handles.h"
#include <cudnn.h>
#include <memory>
// CHECK: #include <miopen/miopen.h>
// CHECK: #include "hipshift/dnn.h"

template <class T, cudnnStatus_t (*Create)(T **), cudnnStatus_t (*Destroy)(T *)> struct Owner {
  T *raw;
  Owner() { Create(&raw); }
  ~Owner() { Destroy(raw); }
};
Owner<cudnnConvolutionStruct, &cudnnCreateConvolutionDescriptor, &cudnnDestroyConvolutionDescriptor> convolution;
Owner<cudnnTensorStruct, cudnnCreateTensorDescriptor, ::cudnnDestroyTensorDescriptor> tensor;
std::unique_ptr<cudnnDropoutStruct, decltype(&cudnnDestroyDropoutDescriptor)> dropout(nullptr, cudnnDestroyDropoutDescriptor);

cudnnStatus_t groups(Layer &layer) { return ::cudnnSetConvolutionGroupCount(layer.convolution, 2); }
// CHECK: miopenStatus_t groups(Layer &layer) { return hipshift_cudnnSetConvolutionGroupCount(layer.convolution, 2); }

#if CUDNN_VERSION < 7000 || CUDNN_MAJOR > 8
#error
#endif
static_assert(CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD == 6 && cudnnTensorFormat_t::CUDNN_TENSOR_NHWC == 1, "");
const cudnnNanPropagation_t nan_option = CUDNN_PROPAGATE_NAN; // EXPECT: warning cuda-name: pass over NaN

//--- graph.cpp
#include <cudnn.h>
void run(cudnnHandle_t handle) { cudnnBackendExecute(handle, 0, 0); } // EXPECT: error unsupported-name: miopenFindSolutions
// CHECK: #include <miopen/miopen.h>

//--- monitor.cu
#include <nvml.h>
// CHECK: #include <amd_smi/amdsmi.h>
struct Calls {
  nvmlReturn_t (*nvmlInit)(void);
};
__global__ void kernel(nvmlUtilization_t load, unsigned *out) { *out = load.gpu; }
bool start(Calls &calls, struct nvmlMemory_st *memory, nvmlDevice_t device) {
  calls.nvmlInit = nvmlInit_v2;
  return calls.nvmlInit() == NVML_SUCCESS && nvmlDeviceGetMemoryInfo(device, memory) != nvmlReturn_t::NVML_ERROR_GPU_IS_LOST;
}
// CHECK: calls.nvmlInit = hipshift_nvmlInit;

//--- events.c
#include <nvml.h>
int watch(nvmlEventSet_t *set) { return nvmlEventSetCreate(set); } // EXPECT: error unsupported-name: 'nvmlEventSetCreate'
// CHECK: #include <amd_smi/amdsmi.h>
