// Arithmetic and logic on integers and predicates.

#include "Writer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift::ptx {
namespace {

/// A letter for the result and for each operand: T is the instruction's type, W twice as wide, and
/// U 32 bits without a sign.
struct Family {
  StringRef Shape;
  unsigned LeastBits, MostBits;
  StringRef Names; ///< as in ptx.h
};

constexpr Family Families[] = {
    {"TT", 1, 64, "bit_not"},
    {"TT", 16, 64, "neg abs cnot"},
    {"TT", 32, 64, "brev"},
    {"UT", 32, 64, "popc clz bfind bfind_shiftamt"},
    {"TTT", 1, 64, "bit_and bit_or bit_xor"},
    {"TTT", 16, 64, "add sub mul_lo mul_hi div rem minimum maximum"},
    {"TTT", 32, 64, "add_cc sub_cc addc subc addc_cc subc_cc"},
    {"TTT", 32, 32, "add_sat sub_sat mul24_lo mul24_hi"},
    {"WTT", 16, 32, "mul_wide"},
    {"TTU", 16, 64, "shl shr"},
    {"TUU", 32, 32, "bmsk_clamp bmsk_wrap"},
    {"TTTT", 16, 64, "mad_lo mad_hi sad"},
    {"TTTT", 32, 64, "mad_lo_cc mad_hi_cc madc_lo madc_hi madc_lo_cc madc_hi_cc"},
    {"TTTT", 32, 32, "mad_hi_sat mad24_lo mad24_hi prmt"},
    {"WTTW", 16, 32, "mad_wide"},
    {"TTTU", 32, 32, "shf_l_wrap shf_r_wrap shf_l_clamp shf_r_clamp"},
    {"TTUU", 32, 64, "bfe"},
    {"TTTUU", 32, 64, "bfi"},
    {"TTTTU", 32, 32, "lop3"},
};

std::string functionName(Writer &Out) {
  // It may come before or after `.lo`.
  const bool SetsCarry = !Out.take("cc").empty();
  const std::string Name = Out.takeName() + (SetsCarry ? "_cc" : "");
  if (llvm::is_contained({"and", "or", "xor", "not"}, Name))
    return "bit_" + Name;
  return Name == "min" || Name == "max" ? Name + "imum" : Name;
}

/// A source of a video instruction: the word, or the byte or half of it that is selected.
std::string selected(Writer &Out, size_t Index, Type Of) {
  Operand Source = Out.operand(Index);
  const std::string Selector = std::exchange(Source.Selector, "");
  if (Selector.empty())
    return fmt::format("({})({})", Of.Cxx, Out.read(Source, Of));
  if (!llvm::is_contained({"b0", "b1", "b2", "b3", "h0", "h1"}, Selector))
    Out.refuse();
  return Out.call("part", Type::integer(Of.isSigned(), Selector[0] == 'b' ? 8 : 16),
                  {Out.read(Source, Of), Selector.substr(1)});
}

void translateScalarVideo(Writer &Out, Type To, Type A, Type B) {
  const StringRef Mode = Out.stem().starts_with("vsh") ? Out.take("clamp wrap") : "";
  if (Out.stem().starts_with("vsh") && Mode.empty())
    Out.refuse();
  std::string Value =
      Out.call("ptx.h", fmt::format("ptx::{}{}{}", Out.stem(), Mode.empty() ? "" : "_", Mode),
               {selected(Out, 1, A), selected(Out, 2, B)});
  // With a selector, the result is that part of the last operand.
  Operand Target = Out.operand(0);
  const std::string Part = std::exchange(Target.Selector, "");
  const unsigned Bits = Part.empty() ? 32 : Part[0] == 'b' ? 8 : 16;
  if (!Out.take("sat").empty())
    Value = Out.call("saturate", Type::integer(To.isSigned(), Bits), {Value});
  if (!Part.empty()) {
    if (!llvm::is_contained({"b0", "b1", "b2", "b3", "h0", "h1"}, Part))
      Out.refuse();
    return Out.write(Target, To,
                     Out.call("bfi", Type::named("u32"),
                              {Value, Out.read(3, To), std::to_string((Part.back() - '0') * Bits),
                               std::to_string(Bits)}));
  }
  if (const StringRef Second = Out.take("add min max"); !Second.empty())
    Value = Out.call("ptx.h", fmt::format("ptx::v{}", Second),
                     {Value, fmt::format("({})({})", To.Cxx, Out.read(3, To))});
  Out.write(0, To, Value);
}

/// Those with all their lanes in place are CUDA's intrinsics.
void translatePackedVideo(Writer &Out, Type To, Type A, Type B) {
  const StringRef Operation = Out.stem().drop_back();
  const char Sign = A.isSigned() ? 's' : 'u';
  const bool Saturates = !Out.take("sat").empty();
  const bool Sums = Operation == "vabsdiff" && !Out.take("add").empty();
  const bool Wraps = Operation == "vadd" || Operation == "vsub";
  if (A.Name != B.Name || (Saturates && (!Wraps || To.Name != A.Name)))
    Out.refuse();
  const std::string Kind = Saturates ? fmt::format("{}s", Sign) : std::string(Wraps ? 0 : 1, Sign);
  const std::string Value =
      Out.call("simd.h", fmt::format("{}{}{}", Sums ? "vsad" : Operation, Kind, Out.stem().back()),
               {Out.read(1, A), Out.read(2, B)});
  const std::string Last = Out.read(3, To);
  Out.write(0, To, Sums ? Out.call("add", To, {Value, Last}) : Value);
}

/// `vset2` and `vset4` give 1 in each lane for which the comparison holds.
void translatePackedComparison(Writer &Out) {
  const Type A = Out.takeType(), B = Out.takeType();
  const StringRef Comparison = Out.take("eq ne lt le gt ge");
  if (A.Bits != 32 || A.Name != B.Name || Comparison.empty())
    Out.refuse();
  const StringRef Sign = Comparison == "eq" || Comparison == "ne" ? "" : A.isSigned() ? "s" : "u";
  const Type To = Type::named("u32");
  const std::string Lanes =
      Out.call("simd.h", fmt::format("vset{}{}{}", Comparison, Sign, Out.stem().back()),
               {Out.read(1, A), Out.read(2, B)});
  const std::string Last = Out.read(3, To);
  Out.write(0, To,
            Out.take("add").empty() ? Lanes
                                    : Out.call("add", To, {Out.call("popc", To, {Lanes}), Last}));
}

void translateDot(Writer &Out) {
  const bool IsHigh = Out.stem() == "dp2a" && Out.take("lo hi") == "hi";
  const Type A = Out.takeType(), B = Out.takeType();
  const std::string Name = fmt::format(
      "ptx::dot<{}, {}>", Type::integer(A.isSigned(), Out.stem() == "dp4a" ? 8 : 16).Cxx,
      Type::integer(B.isSigned(), 8).Cxx);
  std::vector<std::string> Arguments = {Out.read(1, A), Out.read(2, B), Out.read(3, A)};
  if (Out.stem() == "dp4a" && A.Name == B.Name) {
    for (std::string &Each : Arguments)
      Each = fmt::format("({})({})", A.Cxx, Each);
    return Out.write(0, A, Out.call("simd.h", "dp4a", Arguments));
  }
  if (IsHigh)
    Arguments.emplace_back("2");
  Out.write(0, A, Out.call("ptx.h", Name, Arguments));
}

} // namespace

bool translateInteger(Writer &Out, Type Of) {
  const std::string Name = functionName(Out);
  const auto *Found = llvm::find_if(Families, [&](const Family &F) {
    return F.LeastBits <= Of.Bits && Of.Bits <= F.MostBits &&
           llvm::is_contained(llvm::split(F.Names, ' '), Name);
  });
  if (Found == std::end(Families))
    return false;
  const auto TypeAt = [&](size_t Index) {
    const char Letter = Found->Shape[Index];
    return Letter == 'T'   ? Of
           : Letter == 'W' ? Type::integer(Of.isSigned(), 2 * Of.Bits)
                           : Type::named("u32");
  };
  std::vector<std::string> Arguments;
  for (size_t I = 1; I < Found->Shape.size(); ++I)
    Arguments.push_back(Out.read(I, TypeAt(I)));
  const bool Reads = llvm::is_contained({"addc", "subc", "madc"}, Out.stem());
  if (const bool Sets = Name.ends_with("_cc"); Reads || Sets)
    Out.useCarry(Reads, Sets);
  Out.write(0, TypeAt(0), Out.call(Name, Of, Arguments));
  return true;
}

bool translateVideo(Writer &Out) {
  if (Out.stem() == "dp4a" || Out.stem() == "dp2a") {
    translateDot(Out);
    return true;
  }
  if (Out.stem() == "vset2" || Out.stem() == "vset4") {
    translatePackedComparison(Out);
    return true;
  }
  // The low word of the product is the same whatever the signs.
  if (Out.stem() == "vmad") {
    const Type To = Out.takeType(), A = Out.takeType(), B = Out.takeType();
    Out.write(0, To,
              Out.call("mad_lo", Type::named("u32"),
                       {selected(Out, 1, A), selected(Out, 2, B), Out.read(3, To)}));
    return true;
  }
  const StringRef Operation = Out.stem().rtrim("24");
  const bool IsScalar = Operation == Out.stem();
  if (!llvm::is_contained({"vadd", "vsub", "vabsdiff", "vmin", "vmax"}, Operation) &&
      !llvm::is_contained({"vshl", "vshr"}, Out.stem()))
    return false;
  const Type To = Out.takeType(), A = Out.takeType(), B = Out.takeType();
  if (Out.stem().size() > Operation.size() + 1 || To.Bits != 32 || A.Bits != 32 || B.Bits != 32)
    Out.refuse();
  (IsScalar ? translateScalarVideo : translatePackedVideo)(Out, To, A, B);
  return true;
}

} // namespace hipshift::ptx
