#pragma once
#include <torch/types.h>

// These span the wavefront, so a port that leaves them computes something else.
template <class T> __device__ T WARP_SHFL(T value, int lane) { return __shfl(float(value), lane); }
template <class T> __device__ T WARP_SHFL_XOR(T value, int bits) { return __shfl_xor(float(value), bits); }
__device__ inline unsigned long long WARP_BALLOT(int vote) { return __ballot(vote); }
