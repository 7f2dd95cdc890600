// The vector types, dim3, and the complex numbers.

#include "checks.h"
#include <cuComplex.h>

BOTH Word word(double2 a) { return word(a.x) * 1000003 + word(a.y); }
BOTH Word word(uint3 a) { return (Word(a.x) * 31 + a.y) * 31 + a.z; }

// The bytes of a vector, in memory's order.
template <class T> BOTH Word stored(T a) {
  Word sum = 0;
  for (unsigned at = 0; at < sizeof a; ++at)
    sum = sum * 257 + reinterpret_cast<const unsigned char *>(&a)[at];
  return sum;
}

#define VECTORS(T)                                                                                 \
  CHECK(T##_made, stored(make_##T##1(i)) ^ stored(make_##T##2(i, 1)) ^                             \
                      stored(make_##T##3(2, i, 3)) ^ stored(make_##T##4(4, 5, i, 6)))
VECTORS(char) VECTORS(uchar) VECTORS(short) VECTORS(ushort) VECTORS(int) VECTORS(uint)
VECTORS(long) VECTORS(ulong) VECTORS(longlong) VECTORS(ulonglong) VECTORS(float) VECTORS(double)

BOTH Word braces(unsigned i) {
  const uint4 none{}, one = {i}, two = {i, 7}, zero = uint4(), pairs[2] = {{i}, {1, 2, 3, i}};
  return stored(none) ^ stored(one) ^ stored(two) * 3 ^ stored(zero) ^ stored(pairs[0]) * 5 ^ stored(pairs[1]);
}
CHECK(braces_made, braces(i))
BOTH Word sizes(unsigned i) {
  const dim3 none, one(i), two = {i, 2}, copy = make_uint3(3, i, 4);
  const uint3 back = copy;
  return stored(none) ^ stored(one) * 3 ^ stored(two) * 5 ^ word(back);
}
CHECK(dim3_made, sizes(i))

// Parts of 8 bits make each product exact, so it does not matter where a compiler fuses.
BOTH float part(unsigned i) { return int(i % 251) - 125; }
BOTH cuFloatComplex c32(unsigned i) { return make_cuFloatComplex(part(i), part(i >> 8) / 4); }
BOTH cuDoubleComplex c64(unsigned i) { return cuComplexFloatToDouble(c32(i)); }
BOTH cuFloatComplex edge(unsigned i) { return make_cuComplex(f32(i), f32(other(i))); }
// A quotient and a magnitude may differ in their last bits.
BOTH Word rough(double a) { return word(__float2bfloat16(float(a) * 1.0001f)); }
template <class T> BOTH Word rough_pair(T a) { return rough(a.x + 1000) << 16 | rough(a.y + 1000); }

CHECK(complex_parts, word(cuCrealf(edge(i))) * 3 + word(cuCimagf(cuConjf(edge(i)))))
CHECK(complex_conversions, cuComplexDoubleToFloat(cuConj(make_cuDoubleComplex(f64(i), f64(other(i))))))
CHECK(complex_sums, word(cuCaddf(edge(i), edge(other(i)))) * 3 + word(cuCsubf(edge(i), c32(i))))
CHECK(complex_products, word(cuCmulf(c32(i), c32(other(i)))) * 3 + word(cuCfmaf(c32(i), c32(other(i)), c32(~i))))
CHECK(complex_quotient, rough_pair(cuCdivf(c32(i), c32(other(i)))))
CHECK(complex_magnitude, rough(cuCabsf(edge(i))))
CHECK(double_sums, word(cuCadd(c64(i), c64(other(i)))) * 3 + word(cuCsub(c64(i), c64(~i))))
CHECK(double_products, word(cuCmul(c64(i), c64(other(i)))) * 3 + word(cuCfma(c64(i), c64(other(i)), c64(~i))))
CHECK(double_quotient, rough_pair(cuCdiv(c64(i), c64(other(i)))))
CHECK(double_magnitude, rough(cuCabs(cuComplexFloatToDouble(edge(i)))))
