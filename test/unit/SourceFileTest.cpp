#include "Rewrite/Preprocessor/Condition.h"
#include "Rewrite/Syntax/Declarations.h"

#include <gtest/gtest.h>

namespace hipshift {
namespace {

/// A file, and the token that followed `^` in its text.
struct Marked {
  explicit Marked(std::string Text) : Offset(Text.find('^')), File(Text.erase(Offset, 1)) {}
  const Token &token() const { return File.tokenAt(Offset); }

  size_t Offset;
  SourceFile File;
};

TEST(Tokens, LinkAlongOneBranch) {
  const Marked Code("a\n#if X\nb\n#else\n^c\n#endif\nd");
  EXPECT_EQ(Code.token().previous().Text, "a");
  EXPECT_EQ(Code.token().next().Text, "d");
  EXPECT_FALSE(Code.token().next().next().next());
}

TEST(Tokens, BranchesShareAClosingBrace) {
  const Marked Code("#if X\nvoid f() {\n#else\nvoid g() ^{\n#endif\n} after");
  EXPECT_EQ(Code.token().match().next().Text, "after");
  EXPECT_FALSE(Code.token().match().next().parent());
}

TEST(Tokens, ADirectiveMayFollowAComment) {
  EXPECT_TRUE(Marked("/* c */ #define A \\\n ^b").token().inDirective());
  EXPECT_FALSE(Marked("#define A // c\n^b").token().inDirective());
}

Truth truthOf(const std::string &Condition) {
  const SourceFile File("#if " + Condition);
  return evaluate(File.directives().front(), [](const Token &T) {
    return T.is("SIX")  ? MacroState::defined(6)
           : T.is("NO") ? MacroState::undefined()
                        : MacroState();
  });
}

TEST(Conditions, AreDecidedWhereTheUnknownCannotMatter) {
  EXPECT_EQ(truthOf("X || defined SIX"), Truth::True);
  EXPECT_EQ(truthOf("F(1, 2) && defined(NO)"), Truth::False);
  EXPECT_EQ(truthOf("SIX * 100 + 2 >= 0x25AL && !NO"), Truth::True);
  EXPECT_EQ(truthOf("X && SIX"), Truth::Unknown);
  EXPECT_EQ(truthOf("1 / NO"), Truth::Unknown);
  EXPECT_EQ(truthOf("0 && X ? 1 : 1"), Truth::Unknown);
  EXPECT_EQ(truthOf(std::string(100000, '(')), Truth::Unknown);
}

bool isSurelyDeclared(const std::string &Text) {
  const Marked Code(Text);
  const std::optional<Declaration> Found = declarationAt(Code.File, Code.token());
  return Found && Found->IsSure;
}

TEST(Declarations, AreToldFromUses) {
  for (const char *Text :
       {"int ^cudaFree;", "extern Entry *^cuInit;", "void f(Thing ^cudaArray);",
        "int a, ^cudaError = 0;", "enum E { A, ^cudaSuccess };", "typedef struct {} ^cudaPos;",
        "void (*^cuInit)(int);", "using ^CUresult = int;", "auto f = [^cudaArray = 1] {};"})
    EXPECT_TRUE(isSurelyDeclared(Text)) << Text;
  for (const char *Text :
       {"return ^cudaFree(p);", "x = flags & ^cudaEventDefault;", "API ^cudaError_t f();",
        "f(a, ^cudaSuccess);", "#define X ^cudaSuccess", "void f(const ^cudaError_t);",
        "if (a) {} ^cudaFree(p);", "template <class T> ^cudaError_t f();", "struct ^cudaPos p;"})
    EXPECT_FALSE(isSurelyDeclared(Text)) << Text;
}

TEST(Arguments, AreNotSplitInsideTemplatesOrBrackets) {
  const auto Count = [](const std::string &Text) {
    return argumentsOf(Marked(Text).token()).value().size();
  };
  EXPECT_EQ(Count("f^()"), 0U);
  EXPECT_EQ(Count("f^(k<A, B<1, 2>>, {1, 2}, g(3, 4))"), 3U);
  EXPECT_EQ(Count("f^(a < b, c > d)"), 2U);
}

} // namespace
} // namespace hipshift
