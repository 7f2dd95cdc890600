// Code that depends on the number of a constant that HIP numbers differently.

#include "Declarations.h"
#include "Rule.h"
#include "Variables.h"

namespace hipshift {
namespace {

bool isArithmetic(const Token &T) {
  return T.isAny({"+", "-", "*", "/", "%", "<", ">", "<=", ">=", "++", "--", "+=", "-="});
}

bool isIntegerType(const Token &T) {
  return T.isAny(
      {"int", "unsigned", "long", "short", "char", "size_t", "int32_t", "uint32_t", "int64_t"});
}

StringRef cudaValue(const Mapping &Row) { return Row.CudaForm.rsplit(' ').second; }

bool isRenumbered(const Mapping &Row) {
  return Row.Kind == NameKind::Enumerator && !Row.HipForm.empty() && !Row.CudaForm.empty() &&
         cudaValue(Row) != Row.HipForm;
}

/// Whether \p Operand, which ends at \p Last, is all of a subscript.
bool isSubscript(const Token &Operand, const Token &Last) {
  const Token *Before = &Operand.previous();
  if (Before->is(")") && isIntegerType(Before->previous()))
    Before = &Before->match().previous();
  return Before->is("[") && Last.next().is("]");
}

class EnumNumber : public Rule {
public:
  void run(Context &File) override {
    bool HasVariables = false;
    for (const Token *T : File.cudaNames()) {
      if (isRenumbered(*T->Row))
        checkConstant(File, *T);
      else if (T->Row->has("renumbered"))
        checkCast(File, *T);
      else if (T->Row->Kind == NameKind::Function && File.mayBeC())
        checkArguments(File, *T);
      HasVariables |= T->Row->has("renumbered") && T->Row->Hip != "hipError_t";
    }
    if (!HasVariables &&
        llvm::none_of(File.source().tokens(), [&](const Token &T) { return mayTestCode(T); }))
      return;
    Variables Seen(File);
    for (const Token &T : File.source().tokens()) {
      Seen.note(T);
      if (const Mapping *Type = T.isIdentifier() && File.isOpen(T) ? Seen.typeOf(T) : nullptr;
          Type && Type->has("renumbered"))
        checkVariable(File, T, *Type);
    }
  }

private:
  static bool mayTestCode(const Token &T) {
    return T.Kind == TokenKind::Number && !T.is("0") && T.previous().isAny({"==", "!=", "case"});
  }

  static void checkConstant(Context &File, const Token &T) {
    const Token &Before = T.previous();
    // `f<CUBLAS_OP_N>` is no comparison, nor is a range up to a last constant a number.
    const bool InTemplate = Before.isAny({"<", ","}) && T.next().isAny({">", ",", ">>"});
    const bool IsCompared = !InTemplate && (isArithmetic(Before) || isArithmetic(T.next()));
    const bool IsWithNumber =
        (Before.isAny({"==", "!="}) && Before.previous().Kind == TokenKind::Number) ||
        (T.next().isAny({"==", "!="}) && T.next().next().Kind == TokenKind::Number);
    const bool IsStored = (Before.is(")") && isIntegerType(Before.previous())) ||
                          (Before.is("(") && Before.previous().is(">") &&
                           isIntegerType(Before.previous().previous()));
    if (IsCompared || IsWithNumber || IsStored || isSubscript(T, T))
      File.report(
          Severity::Warning, T,
          fmt::format("this depends on the number of '{}', which is {} in CUDA and {} in HIP",
                      T.Text, cudaValue(*T.Row), T.Row->HipForm));
  }

  /// `(type)value`, `static_cast<type>(value)` and `type(value)`.
  static void checkCast(Context &File, const Token &Type) {
    const Token &Before =
        isTagKeyword(Type.previous()) ? Type.previous().previous() : Type.previous();
    const Token *Value = &Token::none();
    const bool IsInBrackets = Before.is("(") && Type.next().is(")") &&
                              (!Before.previous().isIdentifier() || Before.previous().is("return"));
    const bool IsCalled = Type.next().is("(") && !Type.next().next().isAny({"*", ")", "&"}) &&
                          Before.isAny({"=", "(", ",", "return"});
    if (IsInBrackets || IsCalled)
      Value = &Type.next().next();
    else if (Before.is("<") && Before.previous().is("static_cast"))
      Value = &Type.next().next().next();
    while (Value->is("("))
      Value = &Value->next();

    if (Value->Kind == TokenKind::Number)
      checkNumber(File, *Value, *Type.Row);
    // A status that went through an int and comes back has kept HIP's number.
    else if (Value->isIdentifier() && !Value->Row && !isStatus(*Type.Row) &&
             !Value->isAny({"const", "noexcept", "override"}))
      File.report(
          Severity::Warning, Type,
          fmt::format("HIP numbers the constants of '{}' differently, so this is right only "
                      "if the number came from one of them",
                      Type.Text));
  }

  static bool isStatus(const Mapping &Type) {
    return Type.Hip.contains_insensitive("status") || Type.Hip.contains("Result") ||
           Type.Hip == "hipError_t";
  }

  /// C converts a number to an enum without a cast.
  static void checkArguments(Context &File, const Token &Function) {
    const std::vector<Argument> Arguments =
        argumentsOf(Function.next()).value_or(std::vector<Argument>());
    if (Function.Row->lists("legacy", std::to_string(Arguments.size())))
      return;
    for (const auto &[Index, Given] : llvm::enumerate(Arguments)) {
      StringRef Name = Function.Row->parameter(Index);
      Name.consume_front("enum ");
      if (const Mapping *Type = File.tables().name(Name);
          Type && Type->has("renumbered") && Given.first == Given.second)
        checkNumber(File, *Given.first, *Type);
    }
  }

  static void checkVariable(Context &File, const Token &T, const Mapping &Type) {
    const Token &After = T.next();
    if (After.isAny({"==", "!=", "="}) && !isArithmetic(After.next().next()))
      checkNumber(File, After.next(), Type);
    if (T.previous().isAny({"==", "!="}) && !After.isAny({".", "->", "["}))
      checkNumber(File, T.previous().previous(), Type);
    if (T.previous().is("(") && T.previous().previous().is("switch") && After.is(")"))
      for (const Token *In = &After.next().next(); *In && !In->is("}"); In = &In->skip())
        if (In->is("case"))
          checkNumber(File, In->next(), Type);
    if (isSubscript(T, T))
      File.report(
          Severity::Warning, T,
          fmt::format("this index is a '{}', whose constants HIP numbers differently", Type.Cuda));
  }

  static void checkNumber(Context &File, const Token &Number, const Mapping &Type) {
    const std::optional<int64_t> Value =
        Number.Kind == TokenKind::Number && !Number.previous().is("-") ? integerValue(Number.Text)
                                                                       : std::nullopt;
    if (!Value || (*Value == 0 && isStatus(Type)))
      return;
    const std::string Form = fmt::format("{} {}", Type.trait("renumbered").value_or(""), *Value);
    for (const Mapping *Row : File.tables().rows())
      if (Row->CudaForm == Form && isRenumbered(*Row))
        return File.report(Severity::Warning, Number,
                           fmt::format("{} is '{}' in CUDA, but '{}' is {}; write the name", *Value,
                                       Row->Cuda, Row->Hip, Row->HipForm));
  }
};

} // namespace

HIPSHIFT_RULE(EnumNumber)

} // namespace hipshift
