// Moves between registers, and conversions between types.

#include "Writer.h"

#include "llvm/ADT/StringSwitch.h"

namespace hipshift::ptx {
namespace {

/// How CUDA's conversions spell the type. Narrow integers go through 32 bits.
StringRef wordFor(Type T) {
  if (T.isInteger())
    return T.Bits == 64 ? (T.isSigned() ? "ll" : "ull") : (T.isSigned() ? "int" : "uint");
  return T.isFloat() ? T.Cxx : T.Name.starts_with("f") ? "half" : "bfloat16";
}

std::string conversionName(Type From, Type To, StringRef Mode) {
  return fmt::format("{}2{}_{}", wordFor(From), wordFor(To), Mode);
}

std::string toInteger(Writer &Out, Type From, Type To, const std::string &Value) {
  const bool Saturates = !Out.take("sat").empty();
  if (From.isInteger())
    return Saturates ? Out.call("saturate", To, {Value}) : fmt::format("({}){}", To.Cxx, Value);
  const StringRef Mode = takeRounding(Out, true);
  if (Mode.empty())
    Out.refuse();
  const std::string Whole = Out.call(From.isFloat() ? "convert.h" : "half_math.h",
                                     conversionName(From, To, Mode), {Value});
  return To.Bits < 32 ? Out.call("saturate", To, {Whole}) : Whole;
}

std::string toSmallFloat(Writer &Out, Type From, Type To, StringRef Mode,
                         const std::string &Value) {
  if (Mode.empty() || From.isSmallFloat() || (From.is("f64") && Mode != "rn"))
    Out.refuse();
  return Out.call("half_math.h",
                  From.is("f64") ? "double2" + wordFor(To).str() : conversionName(From, To, Mode),
                  {Value});
}

std::string toFloat(Writer &Out, Type From, Type To, const std::string &Value) {
  if (From.isSmallFloat())
    return fmt::format("__{}2float({})", wordFor(From), Value);
  if (const StringRef Mode = From.Name == To.Name ? takeRounding(Out, true) : ""; !Mode.empty()) {
    const StringRef Function = llvm::StringSwitch<StringRef>(Mode)
                                   .Case("rn", "rint")
                                   .Case("rz", "trunc")
                                   .Case("rd", "floor")
                                   .Default("ceil");
    return fmt::format("{}{}({})", Function, To.is("f32") ? "f" : "", Value);
  }
  const StringRef Mode = takeRounding(Out);
  const bool IsExact = From.Bits < To.Bits || From.Name == To.Name;
  if (IsExact || Mode == "rn")
    return fmt::format("({}){}", To.Cxx, Value);
  if (Mode.empty())
    Out.refuse();
  return fmt::format("__{}({})", conversionName(From, To, Mode), Value);
}

void translateCvt(Writer &Out) {
  const Type To = Out.takeType(), From = Out.takeType();
  const bool Flushes = !Out.take("ftz").empty();
  const auto Flushed = [&](Type T, const std::string &Value) {
    return Flushes && T.is("f32") ? Out.call("ftz", T, {Value}) : Value;
  };
  const auto Source = [&](size_t Index) {
    return Flushed(From, fmt::format("({})({})", From.Cxx, Out.read(Index, From)));
  };
  if (From.Bits < 8 || To.Bits < 8 || From.Name.ends_with("x2"))
    return Out.refuse();
  if (To.isInteger())
    return Out.write(0, To, toInteger(Out, From, To, Source(1)));
  if (To.isFloat()) {
    const std::string Value = Flushed(To, toFloat(Out, From, To, Source(1)));
    return Out.write(0, To, Out.take("sat").empty() ? Value : Out.call("float_sat", To, {Value}));
  }
  const StringRef Mode = takeRounding(Out);
  if (To.Bits == 16)
    return Out.write(0, To, toSmallFloat(Out, From, To, Mode, Source(1)));
  // The first source goes to the upper half.
  const auto Lane = [&](size_t Index) {
    return Out.call("device.h", "bits<unsigned short>",
                    {toSmallFloat(Out, From, To, Mode, Source(Index))});
  };
  Out.write(0, Type::named("b32"), fmt::format("(unsigned){} << 16 | {}", Lane(1), Lane(2)));
}

void translateCvta(Writer &Out) {
  const bool IsToSpace = !Out.take("to").empty();
  StringRef Space = Out.take("global shared shared::cta local const").split(':').first;
  Space = Space == "const" ? "constant" : Space;
  const Type Of = Out.takeType();
  if (Space.empty() || !Of.isInteger())
    Out.refuse();
  Out.write(0, Of,
            IsToSpace
                ? Out.call("addresses.h", "cvta_generic_to_" + Space.str(),
                           {fmt::format("(void *)(size_t)({})", Out.read(1, Of))})
                : "(size_t)" + Out.call("addresses.h", fmt::format("cvta_{}_to_generic", Space),
                                        {Out.read(1, Of)}));
}

} // namespace

bool translateConversion(Writer &Out) {
  if (Out.stem() != "cvt" && Out.stem() != "cvta")
    return false;
  Out.stem() == "cvt" ? translateCvt(Out) : translateCvta(Out);
  return true;
}

bool translateMove(Writer &Out) {
  if (Out.stem() != "mov")
    return false;
  const Type Of = Out.takeType();
  const Operand &To = Out.operand(0), &From = Out.operand(1);
  const Operand &List = To.What == Operand::Form::Vector ? To : From;
  if (List.What != Operand::Form::Vector) {
    Out.write(To, Of, Out.read(From, Of));
    return true;
  }
  const Type Part = Type::integer(false, Of.Bits / List.Parts.size());
  if (!Of.isInteger() || !Part.Bits || (List.Parts.size() != 2 && List.Parts.size() != 4))
    Out.refuse();
  std::vector<std::string> Parts;
  for (const auto &[Index, Each] : llvm::enumerate(List.Parts)) {
    if (&List == &From)
      Parts.push_back(Out.read(Each, Part));
    else if (Each.Text != "_")
      Out.write(Each, Part, Out.call("part", Part, {Out.read(From, Of), std::to_string(Index)}));
  }
  if (&List == &From)
    Out.write(To, Of, Out.call("pack", Part, Parts));
  return true;
}

} // namespace hipshift::ptx
