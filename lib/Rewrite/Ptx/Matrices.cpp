// The matrix instructions of a warp: mma.sync, ldmatrix, stmatrix and movmatrix.

#include "Writer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::ptx {
namespace {

/// An operand's element type, and the registers that hold it.
struct Elements {
  StringRef Name, Register;
  unsigned PerRegister;
  /// As A or B: the blank-separated shapes that it has, and the types that C and D may have.
  StringRef Shapes, Sums;
};

constexpr Elements ElementTypes[] = {{"f16", "b32", 2, "m16n8k8 m16n8k16", "f16 f32"},
                                     {"bf16", "b32", 2, "m16n8k8 m16n8k16", "f32"},
                                     {"tf32", "b32", 1, "m16n8k4 m16n8k8", "f32"},
                                     {"s8", "b32", 4, "m8n8k16 m16n8k16 m16n8k32", "s32"},
                                     {"u8", "b32", 4, "m8n8k16 m16n8k16 m16n8k32", "s32"},
                                     {"f64", "f64", 1, "m16n8k4 m16n8k8 m16n8k16", "f64"},
                                     {"f32", "f32", 1},
                                     {"s32", "s32", 1}};

/// The registers of an operand, which must be so many.
ArrayRef<Operand> registersOf(Writer &Out, size_t Index, size_t Count) {
  const Operand &Whole = Out.operand(Index);
  const ArrayRef<Operand> Parts =
      Whole.What == Operand::Form::Vector ? ArrayRef(Whole.Parts) : ArrayRef(Whole);
  if (Parts.size() != Count)
    Out.refuse();
  return Parts;
}

std::string readRegisters(Writer &Out, size_t Index, size_t Count, Type Of) {
  llvm::SmallVector<std::string> Values;
  for (const Operand &Each : registersOf(Out, Index, Count))
    Values.push_back(fmt::format("({})({})", Of.Cxx, Out.read(Each, Of)));
  return "{" + llvm::join(Values, ", ") + "}";
}

void writeRegisters(Writer &Out, size_t Count, Type Of, StringRef Call) {
  // The parentheses keep a template's commas from parting the arguments of a macro.
  const std::string Result = Out.hold(fmt::format("({})", Call));
  for (const auto &[Index, Each] : llvm::enumerate(registersOf(Out, 0, Count)))
    Out.write(Each, Of, fmt::format("{}.at[{}]", Result, Index));
}

void translateProduct(Writer &Out) {
  const StringRef Shape = Out.take("m8n8k16 m16n8k4 m16n8k8 m16n8k16 m16n8k32");
  const bool IsRowByColumn = !Out.take("row").empty() && !Out.take("col").empty();
  const bool Saturates = !Out.take("satfinite").empty();
  Out.take("rn");
  std::array<const Elements *, 4> Kinds{};
  for (const Elements *&Each : Kinds) {
    const StringRef Name = Out.take("f16 bf16 tf32 s8 u8 f64 f32 s32");
    Each = std::ranges::find(ElementTypes, Name, &Elements::Name);
    if (Name.empty())
      return Out.refuse();
  }
  const auto [D, A, B, C] = Kinds;
  const auto Lists = [](StringRef Choices, StringRef One) {
    return !One.empty() && llvm::is_contained(llvm::split(Choices, ' '), One);
  };
  if (!IsRowByColumn || !Lists(A->Shapes, Shape) ||
      (A != B && (A->Sums != "s32" || B->Sums != "s32")) || !Lists(A->Sums, C->Name) ||
      !Lists(A->Sums, D->Name))
    return Out.refuse();

  const unsigned M = Shape.starts_with("m8") ? 8 : 16;
  unsigned K = 0;
  llvm::to_integer(Shape.split('k').second, K);
  std::string Function = fmt::format("matrix::mma<{}, {}", M, K);
  for (const Elements *Each : Kinds)
    Function += fmt::format(", hipshift::matrix::{}", Each->Name);
  Function += Saturates ? ", true>" : ">";
  const auto Read = [&](size_t Index, unsigned Size) {
    const Elements &Of = *Kinds[Index];
    return readRegisters(Out, Index, Size / 32 / Of.PerRegister, Type::named(Of.Register));
  };
  writeRegisters(Out, M / 4 / D->PerRegister, Type::named(D->Register),
                 Out.call("matrix.h", Function, {Read(1, M * K), Read(2, K * 8), Read(3, M * 8)}));
  Out.warn("it keeps NVIDIA's layout of fragments through shuffles, so it is much slower than a "
           "matrix core alone, and a sum of floats can differ in its last bits");
}

void translateMatrixMove(Writer &Out) {
  const Type Word = Type::named("b32");
  const std::string Transposes = Out.take("trans").empty() ? "false" : "true";
  if (Out.take("m8n8").empty() || Out.take("b16").empty())
    return Out.refuse();
  if (Out.stem() == "movmatrix")
    return Out.write(0, Word, Out.call("matrix.h", "matrix::movmatrix", {Out.read(1, Word)}));

  const StringRef Matrices = Out.take("x1 x2 x4");
  const StringRef Space = Out.take("shared shared::cta").split(':').first;
  if (Matrices.empty())
    return Out.refuse();
  const unsigned Count = Matrices[1] - '0';
  const std::string Function = fmt::format("matrix::{}<{}>", Out.stem(), Count);
  if (Out.stem() == "ldmatrix")
    return writeRegisters(Out, Count, Word,
                          Out.call("matrix.h", Function, {Out.address(1, Space), Transposes}));
  Out.emit(Out.call("matrix.h", Function,
                    {Out.address(0, Space), Transposes, readRegisters(Out, 1, Count, Word)}));
}

} // namespace

bool translateMatrices(Writer &Out) {
  if (!llvm::is_contained({"mma", "ldmatrix", "stmatrix", "movmatrix"}, Out.stem()))
    return false;
  Out.take("aligned");
  // The layouts are those of 32 lanes.
  if (Out.take("sync").empty() || Out.HasNativeWarps)
    Out.refuse();
  else if (Out.stem() == "mma")
    translateProduct(Out);
  else
    translateMatrixMove(Out);
  return true;
}

} // namespace hipshift::ptx
