/* casting(f)(a, b) calls f, and casts each pointer to the type of its parameter. It serves where
 * the casts cannot be written, as a macro holds the arguments. */
#ifndef HIPSHIFT_CASTING_H
#define HIPSHIFT_CASTING_H

extern "C++" {
namespace hipshift {
inline namespace HIPSHIFT_ABI {

template <class T> struct CastArgument {
  CastArgument(T given) : value(given) {}
  T value;
};

template <class T> struct CastArgument<T *> {
  CastArgument(decltype(nullptr)) : value(nullptr) {}
  template <class Given> CastArgument(Given *given) : value((T *)given) {}
  T *value;
};

template <class Result, class... Parameters> struct Casting {
  Result operator()(CastArgument<Parameters>... arguments) const {
    return function(arguments.value...);
  }
  Result (*function)(Parameters...);
};

template <class Result, class... Parameters>
Casting<Result, Parameters...> casting(Result (*function)(Parameters...)) {
  return {function};
}

} // namespace HIPSHIFT_ABI
} // namespace hipshift
}

#endif
