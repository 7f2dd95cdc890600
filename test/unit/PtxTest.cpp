// The PTX parser on generated statements, and what the translator must refuse.

#include "Rewrite/Ptx/Syntax.h"
#include "Rewrite/Ptx/Translation.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

#include <random>

namespace hipshift::ptx {
namespace {

using Form = Operand::Form;

/// Makes instructions, and writes their text with any blanks and comments between the tokens.
class PtxGenerator {
public:
  explicit PtxGenerator(unsigned Seed) : Random(Seed) {}

  std::vector<Instruction> statement() {
    std::vector<Instruction> All(1 + (Random() % 4));
    for (Instruction &Each : All)
      Each = instruction();
    return All;
  }

  void damage() {
    for (size_t Left = 1 + (Random() % 3); Left; --Left)
      Text.replace(Random() % (Text.size() + 1), Random() % 3,
                   pick({"", "%", "{", "}", "[", ";", ",", ".", "|", "<", "-", "@", "/*", "9"}));
  }

  std::string Text;

private:
  std::string pick(std::initializer_list<const char *> Choices) {
    return Choices.begin()[Random() % Choices.size()];
  }

  std::string write(std::string Word) {
    Text += Word + pick({"", "", " ", "\t", "\n ", " /* ; */", " // }\n"});
    return Word;
  }

  Instruction instruction() {
    if (Random() % 8 == 0)
      return {write(pick({"{", "}"}))};
    Instruction Made;
    if (Random() % 4 == 0) {
      write("@");
      Made.Guard = predicate();
      write(" ");
    }
    Made.Name =
        pick({"add.cc.u32", "mov.b64", "setp.lt.and.s32", "ld.global.L2::128B.v2.f32", "trap",
              "shfl.sync.up.b32", "cvt.rn.f16x2.f32", "vadd.u32.u32.u32", "atom.cas.b64",
              ".reg.b32", "selp.f32", "dp2a.lo.s32.u32", "vote.any.pred", "bar.sync"});
    write(Made.Name + " ");
    for (size_t Left = Random() % 5; Left; --Left) {
      Made.Operands.push_back(operand());
      write(Left > 1 ? "," : "");
    }
    write(";");
    return Made;
  }

  Operand operand() {
    switch (Random() % 8) {
    case 0:
      return compound(Form::Vector, "{", ",", "}", 1 + (Random() % 4));
    case 1:
      return compound(Form::Address, "[", "+", "]", 1 + (Random() % 2));
    case 2:
      return compound(Form::Pair, "", "|", "", 2);
    default:
      return simple();
    }
  }

  Operand compound(Form What, const char *Open, const char *Between, const char *Close,
                   size_t Count) {
    Operand Made{What};
    for (size_t I = 0; I < Count; ++I) {
      write(I ? Between : Open);
      Made.Parts.push_back(simple());
    }
    write(Close);
    return Made;
  }

  Operand predicate() {
    const bool IsNegated = !write(pick({"", "!"})).empty();
    return {Form::Name, write(pick({"p", "%p1", "$q", "_"})), "", IsNegated};
  }

  Operand simple() {
    const std::string Index = std::to_string(Random() % 5);
    switch (Random() % 6) {
    case 0:
      return {Form::Number, write(pick({"0", "-17", "0xFFU", "0f3F800000", "1.5e-3", "2."}))};
    case 1:
      return predicate();
    case 2:
      write(pick({"%tid.y", "%%tid.y"}));
      return {Form::Name, "%tid", "y"};
    case 3:
      write("%" + Index + ".b2");
      return {Form::Parameter, Index, "b2"};
    default:
      write("%" + Index);
      return {Form::Parameter, Index};
    }
  }

  std::mt19937 Random;
};

/// The C++, or the name of the instruction that has none.
std::string translated(StringRef Text, bool HasNativeWarps = false) {
  Expected<Translation> Result = translate(Text, {"=r", "r", "l", "f"}, HasNativeWarps);
  return Result ? llvm::join(Result->Statements, " ") : "refused " + toString(Result.takeError());
}

TEST(Ptx, ParsesWhatWasGenerated) {
  for (unsigned Seed = 0; Seed < 3000; ++Seed) {
    PtxGenerator Source(Seed);
    const std::vector<Instruction> Wanted = Source.statement();
    ASSERT_TRUE(llvm::expectedToOptional(parse(Source.Text)) == Wanted) << Source.Text;
  }
}

TEST(Ptx, GivesWholeStatementsOrNoneForDamagedText) {
  size_t Translated = 0;
  for (unsigned Seed = 0; Seed < 20000; ++Seed) {
    PtxGenerator Source(Seed);
    Source.statement();
    if (Seed % 2)
      Source.damage();
    const std::string Text = translated(Source.Text);
    const StringRef Code = Text;
    if (Code.empty() || Code.starts_with("refused "))
      continue;
    ++Translated;
    ASSERT_EQ(Code.count('('), Code.count(')')) << Source.Text;
    for (const StringRef Flaw : {"%", "ptx_4", "(, ", ", )", "= ;", "<>"})
      ASSERT_FALSE(Code.contains(Flaw)) << Source.Text << " gives " << Text;
  }
  EXPECT_GT(Translated, 20U);
}

TEST(Ptx, RefusesWhatItDoesNotFullyUnderstand) {
  EXPECT_EQ(translated("add.u32 %0, %1, 1;"), "ptx_0 = hipshift::ptx::add<unsigned>(ptx_1, 1);");
  for (const StringRef Text : {
           "add.u32 %0, %1, 1",                   // it may go on in the next statement
           "add.u32 %0, %1;",                     // an operand too few
           "add.u32 %0, %1, %1, %1;",             // and one too many
           "add.u32 %0, %0, %1 + 1;",             // a formula of what is not constant
           "add.u32 %0, %4, 1;",                  // there is no such operand
           "add.u32 %0, t, 1;",                   // another statement's register
           "min.relu.s32 %0, %1, 1;",             // a modifier that changes the result
           "prmt.b32.f4e %0, %1, %1, 1;",         // likewise
           "cvt.s32.f32 %0, %3;",                 // no rounding mode
           "mov.u32 %0, %%smid;",                 // a register that has no counterpart
           "ld.param.u32 %0, [%2];",              // a space that has none
           "ld.v2.u32 %0, [%2];",                 // too few elements
           "bar.arrive 1;",                       // it needs a count of threads
           "bra elsewhere;",                      // another statement's label
           "vmad.u32.u32.u32.sat %0, %1, %1, 0;", // it needs the whole product
       })
    EXPECT_EQ(translated(Text), "refused " + Text.split(' ').first.str());
  EXPECT_EQ(translated("{ mov.u32 %0, 1;"), "refused {");
  EXPECT_EQ(translated("{ inner: trap; } bra inner;"), "refused bra");
  EXPECT_EQ(translated("twice: bra twice; twice:"), "refused twice:");
  EXPECT_EQ(translated("activemask.b32 %0;", true), "refused activemask.b32");
}

} // namespace
} // namespace hipshift::ptx
