// What the translation of one instruction works with: its modifiers, and its operands as C++.

#ifndef HIPSHIFT_LIB_REWRITE_PTX_WRITER_H
#define HIPSHIFT_LIB_REWRITE_PTX_WRITER_H

#include "Syntax.h"
#include "Translation.h"

#include "llvm/ADT/StringSet.h"

namespace hipshift::ptx {

struct Type {
  StringRef Name, Cxx;
  unsigned Bits = 0;

  /// From "u32" or the like. An unknown one has no bits.
  static Type named(StringRef Name);
  static Type integer(bool IsSigned, unsigned Bits);

  bool is(StringRef Other) const { return Name == Other; }
  bool isSigned() const { return Name.starts_with("s"); }
  bool isFloat() const { return is("f32") || is("f64"); }
  /// Half or bfloat16, or a pair of those.
  bool isSmallFloat() const { return Name.contains("f16"); }
  bool isInteger() const { return Bits >= 8 && !isFloat() && !isSmallFloat(); }
};

/// A translation takes the modifiers that it knows. It has failed if it calls refuse(), or leaves
/// a modifier or an operand unused. So none needs to check each step.
class Writer {
public:
  Writer(ArrayRef<std::string> Constraints, bool HasNativeWarps, const Surroundings &Around);

  /// The error is the name of the first instruction that has no translation.
  Expected<Translation> translate(ArrayRef<Instruction> All);

  StringRef stem() const { return Stem; }
  /// Takes the first modifier that is among the blank-separated \p Choices, if there is one.
  StringRef take(StringRef Choices);
  void dropModifiers(llvm::function_ref<bool(StringRef)> IsHint);
  /// Takes the first type among the modifiers.
  Type takeType();
  /// The stem and all the modifiers that are left, which it takes.
  std::string takeName();
  void refuse() { HasFailed = true; }

  size_t operandCount() const { return Current->Operands.size(); }
  const Operand &operand(size_t Index);
  std::string read(size_t Index, Type As) { return read(operand(Index), As); }
  std::string read(const Operand &From, Type As);
  /// A `char *` for an operand in brackets. \p Space is "shared" or the like, or empty.
  std::string address(size_t Index, StringRef Space);
  void write(size_t Index, Type Of, StringRef Value) { write(operand(Index), Of, Value); }
  void write(const Operand &To, Type Of, StringRef Value);
  void emit(StringRef Expression);
  /// Keeps a value that later statements of this instruction use.
  std::string hold(StringRef Value);

  /// `hipshift::NAME(ARGUMENTS)`, from a support header.
  std::string call(StringRef Header, StringRef Name, ArrayRef<std::string> Arguments);
  /// Likewise from ptx.h, for a type.
  std::string call(StringRef Name, Type Of, ArrayRef<std::string> Arguments);
  void useCarry(bool Reads, bool Sets);
  void warn(StringRef Text) { Result.Warning = Text.str(); }
  /// Says that the instruction reads what another thread may be writing.
  void notePolling() { Polls = true; }

  const bool HasNativeWarps;
  const bool IsVolatile; ///< the asm statement, which then runs each time that it is reached

private:
  struct Register {
    std::string Name;
    Type Holds;
    bool MayBePointer = false, IsConstant = false;
    bool IsFromMacro = false;    ///< it is one of Surroundings::Numbers
    std::optional<size_t> Input; ///< its number, if it is an input operand
  };

  struct Scope {
    llvm::StringMap<Register> Registers;
    llvm::StringMap<std::string> Labels;
    bool OutlivesStatement = true;
  };

  /// \p Rest starts with the instruction. It and the next return false if there is no translation.
  bool translateFirst(ArrayRef<Instruction> Rest);
  bool translateOperation(const Instruction &Next);
  bool translateBranch();
  void openScope(ArrayRef<Instruction> Rest);
  std::string freshName(StringRef Name);
  bool declare(const Instruction &Declaration);
  std::string formula(const Operand &Given);
  std::optional<Register> find(const Operand &Name) const;
  std::string number(StringRef Text, Type As);
  std::string cast(StringRef Value, Type From, Type To);

  ArrayRef<std::string> Constraints;
  const Surroundings &Around;
  std::vector<Scope> Scopes;
  llvm::StringSet<> Declared, Targets, PassedLabels;
  Translation Result;
  size_t Declarations = 0; ///< how many of the statements, which a jump must not pass
  unsigned Held = 0;
  bool HasSetCarry = false, Polls = false;

  const Instruction *Current = nullptr;
  StringRef Stem;
  std::vector<StringRef> Modifiers;
  std::vector<std::string> Pending;
  size_t OperandsUsed = 0;
  bool HasFailed = false;
};

// The families of instructions. Each returns false if the stem is not its own.
bool translateInteger(Writer &Out, Type Of);
bool translateFloat(Writer &Out, Type Of);
bool translateChoice(Writer &Out);
bool translateVideo(Writer &Out);
bool translateMove(Writer &Out);
bool translateConversion(Writer &Out);
bool translateMemory(Writer &Out);
bool translateThreads(Writer &Out);
bool translateMatrices(Writer &Out);

/// `%laneid` and its kin, or nothing.
std::string specialRegister(Writer &Out, const Operand &Name);

/// CUDA's suffix for the instruction's rounding modifier, which it takes; or nothing.
StringRef takeRounding(Writer &Out, bool ToInteger = false);

} // namespace hipshift::ptx

#endif
