#include <cstdio>
#include <torch/extension.h>

void run(int kind, torch::Tensor in, torch::Tensor out);
void run_weights(torch::Tensor out);

// The rows of 32 hold 1, 2 and 3 in every other place.
template <class T> void show(const char *name, at::ScalarType type) {
  const torch::Tensor in(96, type), out(96, type);
  for (int i = 0; i < 96; ++i)
    in.data_ptr<T>()[i] = float(i % 2 * (i / 32 + 1));
  std::printf("%s:", name);
  for (int kind = 0; kind < 3; ++kind) {
    run(kind, in, out);
    for (const int i : {0, 35, 95})
      std::printf(" %g", float(out.data_ptr<T>()[i]));
  }
  std::printf("\n");
}

int main() {
  show<float>("float", at::ScalarType::Float);
  show<at::Half>("half", at::ScalarType::Half);
  show<at::BFloat16>("bfloat16", at::ScalarType::BFloat16);
  const torch::Tensor sums(4, at::ScalarType::Half);
  run_weights(sums);
  const at::Half *each = sums.data_ptr<at::Half>();
  std::printf("weights: %g %g %g\n", float(each[0]), float(each[1]), float(each[2]));
}
