// Arithmetic on floats, and the comparisons and choices of any type.

#include "Writer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace hipshift::ptx {
namespace {

size_t sourceCount(StringRef Stem) {
  if (Stem == "fma" || Stem == "mad")
    return 3;
  return llvm::is_contained({"add", "sub", "mul", "div", "min", "max", "copysign"}, Stem) ? 2 : 1;
}

std::string plainCall(StringRef Name, ArrayRef<std::string> Arguments) {
  return fmt::format("{}({})", Name, llvm::join(Arguments, ", "));
}

/// On float or double. An approximation gets the accurate function.
std::string wideResult(Writer &Out, Type Of, ArrayRef<std::string> Sources) {
  const StringRef Stem = Out.stem(), F = Of.is("f32") ? "f" : "";
  if (Stem == "min" || Stem == "max")
    return Out.call(fmt::format("float_{}{}", Stem, Out.take("NaN").empty() ? "" : "_nan"), Of,
                    Sources);
  if (Stem == "copysign")
    return Out.call("sign_onto", Of, Sources);
  if (Stem == "neg")
    return fmt::format("-({})", Sources[0]);
  if (Stem == "abs")
    return plainCall("fabs" + F.str(), Sources);

  Out.take("approx full");
  if (llvm::is_contained({"sin", "cos", "tanh", "ex2", "lg2"}, Stem))
    return plainCall(fmt::format("{}{}",
                                 Stem == "ex2"   ? "exp2"
                                 : Stem == "lg2" ? "log2"
                                                 : Stem,
                                 F),
                     Sources);
  if (Stem == "rsqrt")
    return fmt::format("1 / {}", plainCall("sqrt" + F.str(), Sources));
  StringRef Mode = takeRounding(Out);
  Mode = Mode.empty() ? "rn" : Mode;
  if (Stem == "fma" || Stem == "mad")
    return Out.call("rounding.h", fmt::format("fma{}_{}", F, Mode), Sources);
  if (llvm::is_contained({"add", "sub", "mul", "div", "rcp", "sqrt"}, Stem))
    return Out.call("rounding.h", fmt::format("{}{}_{}", F.empty() ? "d" : "f", Stem, Mode),
                    Sources);
  return "";
}

std::string smallResult(Writer &Out, Type Of, ArrayRef<std::string> Sources) {
  const StringRef Stem = Out.stem(), Two = Of.Bits == 32 ? "2" : "";
  const bool IsUnfused = Out.take("rn approx") == "rn";
  if (Stem == "tanh")
    return Out.call("half_math.h", fmt::format("half{}_tanh", Two), Sources);
  if (Stem == "ex2")
    return plainCall(fmt::format("h{}exp2", Two), Sources);
  if (Stem == "min" || Stem == "max")
    return Out.call("half_math.h",
                    fmt::format("h{}{}{}", Stem, Two, Out.take("NaN").empty() ? "" : "_nan"),
                    Sources);
  if (const StringRef Finish = Out.take(Stem == "fma" ? "sat relu" : "sat");
      !Finish.empty() && llvm::is_contained({"add", "sub", "mul", "fma"}, Stem))
    return Out.call("half_math.h", fmt::format("h{}{}_{}", Stem, Two, Finish), Sources);
  // HIP's own may be fused with their neighbours, and round a bfloat16's fma twice.
  if (Stem == "fma" ? Of.Name.starts_with("b")
                    : IsUnfused && llvm::is_contained({"add", "sub", "mul"}, Stem))
    return Out.call("half_math.h", fmt::format("h{}{}{}", Stem, Two, Stem == "fma" ? "" : "_rn"),
                    Sources);
  if (llvm::is_contained({"add", "sub", "mul", "fma", "neg", "abs"}, Stem))
    return plainCall(fmt::format("__h{}{}", Stem, Two), Sources);
  return "";
}

/// Reads the sources, with tiny values as zero if the instruction says so.
std::vector<std::string> sourcesOf(Writer &Out, Type Of, size_t Count, bool Flushes) {
  std::vector<std::string> Sources;
  for (size_t I = 1; I <= Count; ++I)
    Sources.push_back(Flushes ? Out.call("ftz", Of, {Out.read(I, Of)}) : Out.read(I, Of));
  return Sources;
}

/// The test of `setp` and `set`, without the predicate that may be joined to it.
std::string comparison(Writer &Out, Type Of) {
  StringRef Test = Out.take("eq ne lt le gt ge lo ls hi hs equ neu ltu leu gtu geu num nan");
  const StringRef Plain = llvm::StringSwitch<StringRef>(Test)
                              .Case("lo", "lt")
                              .Case("ls", "le")
                              .Case("hi", "gt")
                              .Case("hs", "ge")
                              .Default(Test);
  if (Test.empty() || Of.isSmallFloat() || (Plain != Test && Of.isSigned()))
    Out.refuse();
  return Out.call(Plain, Of, sourcesOf(Out, Of, 2, Of.is("f32") && !Out.take("ftz").empty()));
}

std::string joined(Writer &Out, StringRef Operation, const std::string &Test) {
  const Type Truth = Type::named("pred");
  return Operation.empty() ? Test
                           : Out.call("bit_" + Operation.str(), Truth, {Test, Out.read(3, Truth)});
}

void translateSetp(Writer &Out) {
  const Type Truth = Type::named("pred");
  const std::string Test = comparison(Out, Out.takeType());
  const StringRef Operation = Out.take("and or xor");
  const Operand &To = Out.operand(0);
  if (To.What != Operand::Form::Pair)
    return Out.write(To, Truth, joined(Out, Operation, Test));
  const std::string Opposite = Out.hold(joined(Out, Operation, "!" + Test));
  Out.write(To.Parts[0], Truth, joined(Out, Operation, Test));
  Out.write(To.Parts[1], Truth, Opposite);
}

void translateTestp(Writer &Out) {
  const Type Of = Out.takeType();
  const StringRef Class = Out.take("finite infinite number notanumber normal subnormal");
  if (Class.empty() || !Of.isFloat())
    Out.refuse();
  Out.write(0, Type::named("pred"), Out.call("is_" + Class.str(), Of, {Out.read(1, Of)}));
}

} // namespace

bool translateFloat(Writer &Out, Type Of) {
  const bool Flushes = Of.isFloat() && !Out.take("ftz").empty();
  const std::vector<std::string> Sources = sourcesOf(Out, Of, sourceCount(Out.stem()), Flushes);
  std::string Value = Of.isFloat() ? wideResult(Out, Of, Sources) : smallResult(Out, Of, Sources);
  if (Value.empty())
    return false;
  if (Flushes)
    Value = Out.call("ftz", Of, {Value});
  if (Of.is("f32") && !Out.take("sat").empty())
    Value = Out.call("float_sat", Of, {Value});
  Out.write(0, Of, Value);
  return true;
}

bool translateChoice(Writer &Out) {
  if (Out.stem() == "testp") {
    translateTestp(Out);
    return true;
  }
  if (Out.stem() == "setp") {
    translateSetp(Out);
    return true;
  }
  if (!llvm::is_contained({"set", "selp", "slct"}, Out.stem()))
    return false;
  const Type Of = Out.takeType();
  if (Of.isSmallFloat())
    Out.refuse();
  if (Out.stem() == "set") {
    const std::string Test = comparison(Out, Out.takeType());
    Out.write(0, Of,
              fmt::format("{} ? {} : 0", joined(Out, Out.take("and or xor"), Test),
                          Of.isFloat() ? "1.0f" : "~0u"));
    return true;
  }
  const Type Judged = Out.stem() == "selp" ? Type::named("pred") : Out.takeType();
  const std::string Test =
      Judged.is("pred") ? Out.read(3, Judged) : Out.call("ge", Judged, {Out.read(3, Judged), "0"});
  Out.write(
      0, Of,
      fmt::format("{1} ? ({0})({2}) : ({0})({3})", Of.Cxx, Test, Out.read(1, Of), Out.read(2, Of)));
  return true;
}

} // namespace hipshift::ptx
