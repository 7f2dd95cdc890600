// Reads the intrinsics of the matrix instructions, whose names give their shape and types.

#include "Compiler/Passes.h"
#include "Machine/Services.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace hipshift::emulator {
namespace {

using Element = MatrixInstruction::Element;
using Family = MatrixInstruction::Family;

struct ElementType {
  Element Which;
  unsigned Bits;
};

std::optional<ElementType> elementTypeNamed(StringRef Name) {
  return StringSwitch<std::optional<ElementType>>(Name)
      .Case("f16", ElementType{Element::F16, 16})
      .Cases({"bf16", "bf16.1k"}, ElementType{Element::BF16, 16})
      .Case("f32", ElementType{Element::F32, 32})
      .Case("f64", ElementType{Element::F64, 64})
      .Cases({"i8", "iu8"}, ElementType{Element::I8, 8})
      .Case("i32", ElementType{Element::I32, 32})
      .Default(std::nullopt);
}

bool isSet(const CallInst &Call, unsigned Argument) {
  return !cast<ConstantInt>(Call.getArgOperand(Argument))->isZero();
}

/// A, B and the sums. The other arguments are constants.
SmallVector<Value *, 3> matricesOf(const CallInst &Call) {
  SmallVector<Value *, 3> Matrices;
  for (const auto [Index, Argument] : enumerate(Call.args()))
    if (!Call.paramHasAttr(Index, Attribute::ImmArg))
      Matrices.push_back(Argument);
  return Matrices;
}

/// Returns false if the call has a modifier that is not emulated.
bool readModifiers(const CallInst &Call, MatrixInstruction &What) {
  // These broadcast or negate a factor.
  if (What.Of == Family::Cdna)
    return !isSet(Call, 3) && !isSet(Call, 4) && !isSet(Call, 5);
  if (What.Sum != Element::I32)
    return Call.arg_size() == 3;
  What.A = isSet(Call, 0) ? Element::I8 : Element::U8;
  What.B = isSet(Call, 2) ? Element::I8 : Element::U8;
  What.Saturates = isSet(Call, 5);
  return true;
}

} // namespace

std::optional<MatrixInstruction> matrixInstructionOf(const Unit &Whole, const Instruction &What) {
  StringRef Name = amdIntrinsicOf(What);
  const bool IsCdna = Name.consume_front("mfma.");
  if (!IsCdna && (!Name.consume_front("wmma.") || Whole.WavefrontSize != 32))
    return std::nullopt;
  auto [SumName, Shape] = Name.split('.');
  uint8_t Rows = 0, Columns = 0, Depth = 0;
  if (Shape.consumeInteger(10, Rows) || !Shape.consume_front("x") ||
      Shape.consumeInteger(10, Columns) || !Shape.consume_front("x") ||
      Shape.consumeInteger(10, Depth))
    return std::nullopt;
  const std::optional<ElementType> Sum = elementTypeNamed(SumName);
  const std::optional<ElementType> Factor = elementTypeNamed(Shape.ltrim('.'));
  // The small product of doubles has a layout of its own.
  if (!Sum || !Factor || Sum->Bits < 32 || (Sum->Bits == 64 && Rows == 4) ||
      (!IsCdna && Depth != 16))
    return std::nullopt;

  const auto &Call = cast<CallInst>(What);
  const Family Rdna = Whole.Target.starts_with("gfx11") ? Family::Rdna3 : Family::Rdna4;
  const unsigned PerLane = matricesOf(Call)[0]->getType()->getPrimitiveSizeInBits() / Factor->Bits;
  MatrixInstruction Found{.Of = IsCdna ? Family::Cdna : Rdna,
                          .A = Factor->Which,
                          .B = Factor->Which,
                          .Sum = Sum->Which,
                          .Size = Rows,
                          .Depth = Depth,
                          .Blocks =
                              static_cast<uint8_t>(IsCdna ? 64 * PerLane / (Rows * Depth) : 1),
                          .FactorsPerLane = static_cast<uint8_t>(PerLane),
                          .FlushesSubnormals = Whole.Target.starts_with("gfx90a")};
  return readModifiers(Call, Found) ? std::optional(Found) : std::nullopt;
}

void passMatrices(Emitter &Out, CallInst &Call) {
  Value *Registers = Out.callHost(Out.getPtrTy(), matrixRegistersOf, {Out.lane()});
  const std::array Offsets{offsetof(MatrixRegisters, A), offsetof(MatrixRegisters, B),
                           offsetof(MatrixRegisters, Sums)};
  const SmallVector<Value *, 3> Matrices = matricesOf(Call);
  // What a narrow factor leaves over is zero, so that the lanes' factors can be compared.
  Type *Factors = FixedVectorType::get(Out.getInt8Ty(), offsetof(MatrixRegisters, Sums));
  Out.storeOwn(Constant::getNullValue(Factors), Registers, 0);
  for (const auto [Matrix, Offset] : zip_equal(Matrices, Offsets))
    Out.storeOwn(Out.CreateFreeze(Matrix), Registers, Offset);
}

Value *loadMatrixSums(Emitter &Out, Type *Of) {
  return Out.loadOwn(Of, Out.callHost(Out.getPtrTy(), matrixRegistersOf, {Out.lane()}),
                     offsetof(MatrixRegisters, Sums));
}

} // namespace hipshift::emulator
