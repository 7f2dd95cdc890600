// Prints rows for rows.py: what the host computes under each rounding mode, on seeded arguments.

#include <bit>
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <limits>
#include <random>
#include <string>

namespace {

constexpr int Rows = 512;
std::mt19937_64 Random(1);

template <class T> unsigned long long bitsOf(T Value) {
  unsigned long long Bits = 0;
  std::memcpy(&Bits, &Value, sizeof Value);
  return Bits;
}

/// Many have few bits set, or nearly all, so that results are exact, or nearly so.
uint64_t pattern() {
  const uint64_t Few = uint64_t{1} << Random() % 64 | uint64_t{1} << Random() % 64;
  const uint64_t Choices[] = {Random(), Random(), Random() << Random() % 64, Few, ~Few, 0};
  return Choices[Random() % std::size(Choices)];
}

template <class T> T sample() {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(pattern()) >> (Random() % 2 ? 0 : Random() % (8 * sizeof(T)));
  } else {
    using Limits = std::numeric_limits<T>;
    const T Edges[] = {0, Limits::denorm_min(), Limits::max(), Limits::infinity(), NAN};
    const int Centres[] = {0, 0, 0, 16, -20, 40, Limits::min_exponent, Limits::max_exponent};
    const int Exponent =
        Centres[Random() % std::size(Centres)] / static_cast<int>(1 + Random() % 2);
    const T Fraction = 1 + std::ldexp(T(pattern() >> (65 - Limits::digits)), 1 - Limits::digits);
    const T Size = Random() % 12
                       ? std::ldexp(Fraction, Exponent - static_cast<int>(Random() % 30) + 8)
                       : Edges[Random() % std::size(Edges)];
    return Random() % 2 ? Size : -Size;
  }
}

/// The rows of CUDA's Name_rn and its kin. \p Kinds has a letter for each argument.
template <class T, class Function>
void print(const std::string &Name, const std::string &Kinds, Function Compute) {
  const std::pair<const char *, int> Modes[] = {
      {"rn", FE_TONEAREST}, {"rz", FE_TOWARDZERO}, {"ru", FE_UPWARD}, {"rd", FE_DOWNWARD}};
  for (const auto &[Suffix, Mode] : Modes) {
    for (int Row = 0; Row < Rows; ++Row) {
      volatile T Given[] = {sample<T>(), sample<T>(), sample<T>()};
      if (Kinds.size() == 3 && Row % 4 == 0)
        Given[2] = -Given[0] * Given[1];
      std::fesetround(Mode);
      const volatile auto Result = Compute(Given[0], Given[1], Given[2]);
      std::fesetround(FE_TONEAREST);
      std::printf("__%s_%s(%.*s)\t%s\t", Name.c_str(), Suffix,
                  static_cast<int>(3 * Kinds.size() - 2), "a, b, c", Kinds.c_str());
      for (size_t I = 0; I < Kinds.size(); ++I)
        std::printf("%llx ", bitsOf(Given[I]));
      std::printf("\t%llx\n", bitsOf(Result));
    }
  }
}

template <class T> void printArithmetic(const std::string &K, const std::string &Fma) {
  print<T>(K + "add", K + K, [](T A, T B, T) { return A + B; });
  print<T>(K + "sub", K + K, [](T A, T B, T) { return A - B; });
  print<T>(K + "mul", K + K, [](T A, T B, T) { return A * B; });
  print<T>(K + "div", K + K, [](T A, T B, T) { return A / B; });
  print<T>(K + "rcp", K, [](T A, T, T) { return 1 / A; });
  print<T>(K + "sqrt", K, [](T A, T, T) { return std::sqrt(A); });
  print<T>(Fma, K + K + K, [](T A, T B, T C) { return std::fma(A, B, C); });
}

/// The bits of \p Exact in a 16-bit format with so many bits of fraction.
uint16_t narrowed(long double Exact, int Fraction) {
  const int Bias = (1 << (14 - Fraction)) - 1, Infinity = (2 * Bias + 1) << Fraction;
  const int Sign = std::signbit(Exact) << 15;
  if (!std::isfinite(Exact))
    return Sign | Infinity | std::isnan(Exact);
  const int Exponent = std::max(std::ilogb(Exact), 1 - Bias);
  const int Steps = std::fabs(std::rint(std::ldexp(Exact, Fraction - Exponent)));
  const bool RoundsAway = std::fabs(std::rint(std::copysign(0.75L, Exact))) == 1;
  return Sign | std::min(((Exponent + Bias - 1) << Fraction) + Steps, Infinity - !RoundsAway);
}

template <class T> void printNarrowing(const std::string &From, const std::string &Kind) {
  print<T>(From + "2half", Kind, [](T A, T, T) { return narrowed(A, 10); });
  print<T>(From + "2bfloat16", Kind, [](T A, T, T) { return narrowed(A, 7); });
}

} // namespace

int main() {
  std::puts("call\tkinds\targuments\tresult");
  printArithmetic<float>("f", "fmaf");
  printArithmetic<double>("d", "fma");
  printNarrowing<float>("float", "f");
  printNarrowing<int32_t>("int", "u");
  printNarrowing<uint32_t>("uint", "u");
  printNarrowing<int64_t>("ll", "l");
  printNarrowing<uint64_t>("ull", "l");
  printNarrowing<int16_t>("short", "u");
}
