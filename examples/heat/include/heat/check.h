#pragma once

#include <cuda.h>
#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

inline const char *describe(cudaError_t status) { return cudaGetErrorString(status); }

inline const char *describe(CUresult status) {
  const char *text = "unknown driver error";
  cuGetErrorString(status, &text);
  return text;
}

template <class Status> void check(Status status, const char *call) {
  if (status != 0)
    throw std::runtime_error(std::string(call) + ": " + describe(status));
}

#define CHECK(call) check(call, #call)
#define GPU(name, ...) CHECK(cuda##name(__VA_ARGS__))
