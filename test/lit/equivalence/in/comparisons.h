// A header is ported alone, so its templates do not know their types.

template <class T> __host__ __device__ int comparisons(T a, T b) {
  return (a == b) | (a != b) << 1 | (a < b) << 2 | (a > b) << 3 | (a <= b) << 4 | (a >= b) << 5;
}
