/* cuda::std::identity, which the standard library has only from C++20 on. */
#ifndef HIPSHIFT_IDENTITY_H
#define HIPSHIFT_IDENTITY_H

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

/* A temporary is returned by value. rocThrust's iterators cannot take a reference to one. */
struct identity {
  using is_transparent = void;
  template <class T>
#if defined(__NVCC__) || defined(__HIPCC__)
  __attribute__((host, device))
#endif
  constexpr T operator()(T &&value) const {
    return static_cast<T &&>(value);
  }
};

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif
