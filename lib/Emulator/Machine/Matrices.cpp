// The layouts are tested against AMD's Matrix Instruction Calculator. The hardware's rounding
// inside a product is not documented, so here a float is rounded once, at the end.

#include "Machine/Matrices.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace hipshift::emulator {
namespace {

using Element = MatrixInstruction::Element;
using Family = MatrixInstruction::Family;

constexpr unsigned LargestFactor = 512;

/// Where an element lies in the registers of a wavefront.
struct RegisterSlot {
  unsigned Lane, Item;
};

template <class T> T itemOf(std::span<const std::byte> Bytes, unsigned Item) {
  T Value{};
  std::memcpy(&Value, &Bytes[Item * sizeof Value], sizeof Value);
  return Value;
}

template <class T> void setItem(std::span<std::byte> Bytes, unsigned Item, T Value) {
  std::memcpy(&Bytes[Item * sizeof Value], &Value, sizeof Value);
}

/// A 16-bit float whose mantissa has \p Width bits.
double widenFloat(uint16_t Bits, int Width, bool FlushesSubnormals) {
  const int Mantissa = Bits & ((1 << Width) - 1), Exponent = (Bits & 0x7fff) >> Width;
  const int Highest = 0x7fff >> Width, Scale = -Highest / 2 - Width;
  double Magnitude = std::ldexp(Mantissa + (1 << Width), Exponent + Scale);
  if (Exponent == Highest)
    Magnitude = Mantissa ? NAN : INFINITY;
  else if (Exponent == 0)
    Magnitude = FlushesSubnormals ? 0 : std::ldexp(Mantissa, 1 + Scale);
  return Bits >> 15 ? -Magnitude : Magnitude;
}

double readElement(const MatrixInstruction &What, Element Type, std::span<const std::byte> Bytes,
                   unsigned Item) {
  switch (Type) {
  case Element::F16:
    return widenFloat(itemOf<uint16_t>(Bytes, Item), 10, What.FlushesSubnormals);
  case Element::BF16:
    return widenFloat(itemOf<uint16_t>(Bytes, Item), 7, What.FlushesSubnormals);
  case Element::F32:
    return itemOf<float>(Bytes, Item);
  case Element::F64:
    return itemOf<double>(Bytes, Item);
  case Element::I8:
    return itemOf<int8_t>(Bytes, Item);
  case Element::U8:
    return itemOf<uint8_t>(Bytes, Item);
  case Element::I32:
    break;
  }
  return itemOf<int32_t>(Bytes, Item);
}

void writeSum(const MatrixInstruction &What, std::span<std::byte> Bytes, unsigned Item,
              double Sum) {
  if (What.Sum == Element::F64)
    return setItem(Bytes, Item, Sum);
  if (What.Sum == Element::F32)
    return setItem(Bytes, Item, static_cast<float>(Sum));
  const auto Whole = static_cast<int64_t>(Sum);
  setItem(Bytes, Item,
          static_cast<int32_t>(What.Saturates ? std::clamp<int64_t>(Whole, INT32_MIN, INT32_MAX)
                                              : Whole));
}

/// \p Across is a row of A or a column of B. Both have their elements along K in one order, and
/// which order that is makes no difference to the product.
RegisterSlot factorSlot(const MatrixInstruction &What, unsigned Block, unsigned Across,
                        unsigned K) {
  return {Across + What.Size * (Block + What.Blocks * (K / What.FactorsPerLane)),
          K % What.FactorsPerLane};
}

RegisterSlot sumSlot(const MatrixInstruction &What, unsigned Block, unsigned Row, unsigned Column) {
  if (What.Of == Family::Rdna3)
    return {Column + 16 * (Row % 2), Row / 2};
  if (What.Of == Family::Rdna4)
    return {Column + 16 * (Row / 8), Row % 8};
  // CDNA deals out runs of rows, block after block, to groups of lanes.
  const unsigned RunLength = What.Sum == Element::F64 ? 1 : 4, Groups = 64 / What.Size;
  const unsigned Run = (Block * What.Size + Row) / RunLength;
  return {Column + What.Size * (Run % Groups), Run / Groups * RunLength + Row % RunLength};
}

} // namespace

bool hasDefinedProduct(const MatrixInstruction &What, std::span<const MatrixRegisters> Wavefront) {
  return What.Of != Family::Rdna3 ||
         std::ranges::equal(Wavefront.first(16), Wavefront.last(16),
                            [](const MatrixRegisters &Low, const MatrixRegisters &High) {
                              return Low.A == High.A && Low.B == High.B;
                            });
}

void multiplyMatrices(const MatrixInstruction &What, std::span<MatrixRegisters> Wavefront) {
  const unsigned Size = What.Size, Depth = What.Depth;
  for (unsigned Block = 0; Block < What.Blocks; ++Block) {
    std::array<double, LargestFactor> Left{}, Right{};
    for (unsigned Index = 0; Index < Size * Depth; ++Index) {
      const auto [Lane, Item] = factorSlot(What, Block, Index / Depth, Index % Depth);
      Left[Index] = readElement(What, What.A, Wavefront[Lane].A, Item);
      Right[Index] = readElement(What, What.B, Wavefront[Lane].B, Item);
    }
    for (unsigned Row = 0; Row < Size; ++Row)
      for (unsigned Column = 0; Column < Size; ++Column) {
        const auto [Lane, Item] = sumSlot(What, Block, Row, Column);
        double Sum = readElement(What, What.Sum, Wavefront[Lane].Sums, Item);
        for (unsigned K = 0; K < Depth; ++K) {
          const double A = Left[Row * Depth + K], B = Right[Column * Depth + K];
          // The narrower types' products are exact in a double.
          Sum = What.Sum == Element::F64 ? std::fma(A, B, Sum) : A * B + Sum;
        }
        writeSum(What, Wavefront[Lane].Sums, Item, Sum);
      }
  }
}

} // namespace hipshift::emulator
