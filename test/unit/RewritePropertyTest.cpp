// Seeded properties of the token rules, on well-formed programs and on noise.

#include "hipshift/Core/Text.h"
#include "hipshift/Rewrite/Rewrite.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

#include <random>

namespace hipshift {
namespace {

std::string port(const std::string &Text, Language Lang) {
  Unit Files;
  const auto Source = std::make_shared<const SourceFile>(Text);
  Files.Files.push_back({Source, std::vector(Source->includes().size(), Unit::Unresolved)});
  Expected<Changes> Result = rewriteAfterParserDied(Files, {.Lang = Lang}, "");
  if (Result)
    return applyEdits(Text, Result->Edits);
  ADD_FAILURE() << toString(Result.takeError()) << " in:\n" << Text;
  return Text;
}

class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}

  Language language() { return static_cast<Language>(Random() % 5); }

  std::string program(int Depth = 0) {
    std::string Text;
    for (size_t Left = 1 + (Random() % 5); Left; --Left) {
      if (Depth < 2 && Random() % 4 == 0) {
        Text += pick({"#ifdef A\n", "#if __CUDA_ARCH__ >= 600\n", "#ifndef USE_ROCM\n",
                      "#ifdef __CUDACC__\n", "#if 0\n"});
        Text += program(Depth + 1);
        if (Random() % 2)
          Text += "#else\n" + program(Depth + 1);
        Text += "#endif\n";
      } else {
        Text += pick(
            {"#include <cuda.h>\n", "#include \"cuda_runtime_api.h\" // why\n",
             "#include <cuda_gl_interop.h>\n", "extern \"C\" {\n#include <cuda_runtime_api.h>\n}\n",
             "// cudaFree \xB5\n", "\n", "#define GPU(x) \\\n cuda##x\n", "GPU(DeviceProp) p;\n",
             "struct cudaGraphicsResource;\n",
             "void f() { k << <1, 2>> >(); cudaProfilerStop(); }\n",
             "CUlimit l = CU_LIMIT_STACK_SIZE;\n",
             "int g(int cudaArray) { return strlen(\"cudaFree\") + cudaArray; }\n",
             "void h() { switch (e) { case cudaSuccess: break; case CUDA_SUCCESS: break; } }\n",
             "// hipshift: off\ncudaStream_t s;\n// hipshift: on\n"});
      }
    }
    return Text;
  }

  std::string noise() {
    std::string Text;
    for (size_t Left = Random() % 40; Left; --Left)
      Text += pick({"\n",
                    "\n#",
                    "\n#if ",
                    "\n#else\n",
                    "\n#endif\n",
                    "\n#define ",
                    "\n#include ",
                    "<cuda.h>",
                    "(",
                    ")",
                    "{",
                    "}",
                    "[",
                    ",",
                    ";",
                    ":",
                    "::",
                    "##",
                    "<<",
                    "<",
                    ">>",
                    ">",
                    "*",
                    "=",
                    "\\\n",
                    "\"",
                    "/*",
                    "*/",
                    " A",
                    " A(",
                    " cuda",
                    " case",
                    " struct",
                    " enum",
                    " typedef",
                    " template",
                    " int",
                    " asm",
                    " cudaSuccess",
                    " CUDA_SUCCESS",
                    " cudaError_t",
                    " CUresult",
                    " cudaDeviceProp",
                    " CUDART_CB",
                    " cudaEventCreate(",
                    " cudaLaunchKernel(",
                    " __CUDA_ARCH__",
                    " __HIPCC__",
                    " extern \"C\" {"});
    return Text;
  }

private:
  const char *pick(std::initializer_list<const char *> Choices) {
    return Choices.begin()[Random() % Choices.size()];
  }

  std::mt19937 Random;
};

TEST(RewriteProperties, ASecondPortChangesNothing) {
  for (unsigned Seed = 0; Seed < 2000; ++Seed) {
    Generator Make(Seed);
    const Language Lang = Make.language();
    const std::string Text = Make.program();
    const std::string Once = port(Text, Lang);
    ASSERT_EQ(port(Once, Lang), Once) << "seed " << Seed << ":\n" << Text;
  }
}

TEST(RewriteProperties, LineEndingsAndAByteOrderMarkChangeNothingElse) {
  const auto AsOnWindows = [](const std::string &Text) {
    return "\xEF\xBB\xBF" + withLineEnding(Text, "\r\n");
  };
  for (unsigned Seed = 0; Seed < 1000; ++Seed) {
    Generator Make(Seed);
    const Language Lang = Make.language();
    const std::string Text = Make.program();
    ASSERT_EQ(port(AsOnWindows(Text), Lang), AsOnWindows(port(Text, Lang))) << "seed " << Seed;
  }
}

/// \p Text with \p Words in a comment at the end of each line that stays and has room for one.
std::string withComments(StringRef Text, StringRef Words) {
  std::string Result;
  for (const StringRef Line : llvm::split(Text.drop_back(), '\n'))
    Result += Line.str() + (Line.ends_with("\\") || Line.contains("//") || Line.contains("#include")
                                ? "\n"
                                : " /* " + Words.str() + " */\n");
  return Result;
}

TEST(RewriteProperties, CommentsSurviveInAnyEncodingAndChangeNothingElse) {
  const StringRef Ascii = "cudaFree ?", Latin1 = "cudaFree \xE9";
  for (unsigned Seed = 0; Seed < 1000; ++Seed) {
    Generator Make(Seed);
    const Language Lang = Make.language();
    const std::string Text = Make.program();
    const std::string Given = withComments(Text, Latin1), Ported = port(Given, Lang);
    ASSERT_EQ(StringRef(Ported).count(Latin1), StringRef(Given).count(Latin1)) << "seed " << Seed;
    ASSERT_EQ(llvm::join(llvm::split(Ported, Latin1), Ascii), port(withComments(Text, Ascii), Lang))
        << "seed " << Seed;
  }
}

TEST(RewriteProperties, BytesOutsideEditsSurvive) {
  const std::string Plain = "int\tplain\\\n= '\xB5' ;\f \r\n";
  for (unsigned Seed = 0; Seed < 1000; ++Seed) {
    Generator Make(Seed);
    const Language Lang = Make.language();
    std::string Text;
    for (int Part = 0; Part < 3; ++Part)
      Text += Make.program() + Plain;
    ASSERT_EQ(StringRef(port(Text, Lang)).count(Plain), 3U) << "seed " << Seed;
  }
}

TEST(RewriteProperties, NoiseGivesNoOverlappingEdits) {
  for (unsigned Seed = 0; Seed < 20000 && !HasFailure(); ++Seed) {
    Generator Make(Seed);
    const Language Lang = Make.language();
    port(Make.noise(), Lang);
  }
}

} // namespace
} // namespace hipshift
