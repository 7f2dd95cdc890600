// RUN: %check_port
#include <curand.h>
void make(curandGenerator_t *one, curandGenerator_t *two) {
  curandCreateGenerator(one, CURAND_RNG_PSEUDO_DEFAULT); // EXPECT: warning random-stream: other numbers
  curandCreateGenerator(two, CURAND_RNG_PSEUDO_MTGP32);
}
// CHECK: hiprandCreateGenerator(one, HIPRAND_RNG_PSEUDO_DEFAULT);
