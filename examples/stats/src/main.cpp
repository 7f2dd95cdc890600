#include "stats/reduce.h"

extern "C" int print_device(void);

int main() {
  if (print_device() != 0)
    return 1;
  constexpr int count = 1000;
  int values[count], *copy;
  for (int i = 0; i < count; ++i)
    values[i] = i - 400;
  CHECK(cudaMalloc(&copy, sizeof values));
  CHECK(cudaMemcpy(copy, values, sizeof values, cudaMemcpyHostToDevice));
  const Totals totals = reduce(copy, count, nullptr);
  CHECK(cudaFree(copy));
  std::printf("sum %d, %d positive\n", totals.sum, totals.positives);
  return totals.sum == 99500 && totals.positives == 599 ? 0 : 1;
}
