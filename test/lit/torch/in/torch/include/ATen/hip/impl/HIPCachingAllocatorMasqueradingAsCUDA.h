#pragma once
#include <torch/types.h>

namespace c10 {
struct DataPtr;
namespace hip {
using HIPStreamMasqueradingAsCUDA = hipStream_t;
namespace HIPCachingAllocator {}
namespace HIPCachingAllocatorMasqueradingAsCUDA {
void *get();
void recordStreamMasqueradingAsCUDA(const DataPtr &, hipStream_t);
} // namespace HIPCachingAllocatorMasqueradingAsCUDA
} // namespace hip
} // namespace c10
