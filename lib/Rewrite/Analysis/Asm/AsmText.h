// What an asm statement says once the preprocessor has put it together.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_ASM_ASMTEXT_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_ASM_ASMTEXT_H

#include "Preprocessor/MacroExpander.h"
#include "Preprocessor/Reach.h"
#include "Ptx/Translation.h"

namespace hipshift {

struct AsmText {
  std::string Text;
  std::vector<std::string> Constraints;
  bool IsVolatile = false;
  /// The macros and parameters that stand in the text for numbers, as its last operands.
  std::vector<std::string> Numbers;
  /// False if a word is no string, such as a macro that is not in view. Text has the others.
  bool IsWhole = true;

  Expected<ptx::Translation> translate(bool HasNativeWarps, ptx::Surroundings Around = {}) const;
  /// The two arguments of `text_key` in ptx.h give this number.
  uint64_t key() const;
};

// Not constexpr, which GCC 12 rejects here.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): a StringRef of a literal cannot throw
inline const std::initializer_list<StringRef> AsmKeywords = {"asm", "__asm", "__asm__"};
/// The function in ptx.h, and what its second argument starts with for a volatile statement.
inline constexpr StringRef KeyFunction = "text_key", VolatileMark = "volatile:";

/// \p From starts with the keyword, or with the KeyFunction that a port has put in its place.
AsmText readAsmText(ArrayRef<Word> From);

/// The text of a string, with a space for each escape but `\n`.
std::string unescaped(StringRef Literal);

/// Expands every macro, once for each choice among the definitions that may be in force.
class AsmExpander : MacroExpander {
public:
  /// It sees what \p Use's file includes. With \p KeepsNumbers, a macro that is a number stays a
  /// name in the strings that it is written into, and ends up in AsmText::Numbers.
  AsmExpander(const Reach &Files, Place Use, bool KeepsNumbers)
      : Files(Files), Use(Use), KeepsNumbers(KeepsNumbers) {}

  /// Returns false if there are too many, or one is too large.
  bool forEachExpansion(const WordList &In, llvm::function_ref<void(const WordList &)> Take);

  /// Whether it has used a macro that the build may define in another way.
  bool usedDefault() const { return UsedDefault; }

  /// What stands for a macro's parameter until the text is read.
  static std::string placeholder(StringRef Name);

private:
  struct Choice {
    StringRef Name;
    size_t Taken, Count;
  };
  struct MadeMacro {
    std::string Text;
    Token Body;
    Macro Definition;
  };

  const Macro *definitionOf(const Word &Name) override;
  std::vector<ReachedMacro> candidates(StringRef Name);
  const Macro *standingFor(std::string Text, const Token &Name);

  const Reach &Files;
  Place Use;
  bool KeepsNumbers, UsedDefault = false;
  std::vector<const ReachedFile *> InView;
  std::vector<Choice> Choices;
  std::deque<MadeMacro> Made;
};

} // namespace hipshift

#endif
