/* What NVRTC declares for every source, and hipRTC does not. */
#ifndef HIPSHIFT_RTC_BUILTINS_H
#define HIPSHIFT_RTC_BUILTINS_H

#ifdef __HIPCC_RTC__
#ifndef NULL
#define NULL __null
#endif
#if !defined(assert) && defined(NDEBUG)
#define assert(...) ((void)0)
#elif !defined(assert)
#define assert(...)                                                                                \
  ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __func__))
#endif

__device__ inline void *operator new(size_t, void *place) noexcept { return place; }
__device__ inline void *operator new[](size_t, void *place) noexcept { return place; }

namespace std {
template <class T> struct hipshift_value {
  using Type = T;
};
template <class T> struct hipshift_value<T &> {
  using Type = T;
};
template <class T> constexpr typename hipshift_value<T>::Type &&move(T &&value) noexcept {
  return static_cast<typename hipshift_value<T>::Type &&>(value);
}
template <class T> constexpr T &&forward(typename hipshift_value<T>::Type &value) noexcept {
  return static_cast<T &&>(value);
}
template <class T> constexpr T &&forward(typename hipshift_value<T>::Type &&value) noexcept {
  return static_cast<T &&>(value);
}

template <class T> class initializer_list {
public:
  constexpr initializer_list() : first(nullptr), count(0) {}
  constexpr const T *begin() const { return first; }
  constexpr const T *end() const { return first + count; }
  constexpr size_t size() const { return count; }

private:
  const T *first;
  size_t count;
};
} // namespace std
#endif

#endif
