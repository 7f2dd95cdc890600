#pragma once

#include "stats/check.h"

struct Totals {
  int sum, positives;
};

// `values` is in device memory.
Totals reduce(const int *values, int count, cudaStream_t stream);
