// Reports the code that a comment in Shift-JIS, GBK or Big5 hides from Clang.

#include "Rule.h"

#include "hipshift/Core/Text.h"

#include "llvm/Support/ConvertUTF.h"

namespace hipshift {
namespace {

/// Whether \p Line ends in a backslash that may be the second byte of a character. In all three
/// encodings the first is 0x81 or more.
bool endsInDoubleByte(StringRef Line) {
  const auto *First = reinterpret_cast<const llvm::UTF8 *>(Line.begin());
  return Line.size() > 1 && Line.back() == '\\' &&
         static_cast<uint8_t>(Line[Line.size() - 2]) >= 0x81 &&
         !llvm::isLegalUTF8String(&First, First + Line.size());
}

class HiddenLine : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const StringRef Text = Ctx.source().text();
    for (const Span Comment : Ctx.source().comments()) {
      if (!Text.substr(Comment.Begin).starts_with("//") ||
          Ctx.source().isSwitchedOff(Comment.Begin))
        continue;
      const StringRef Whole = Text.take_front(Comment.End);
      for (size_t Line = Comment.Begin, Next = 0; (Next = nextLine(Whole, Line)) < Whole.size();
           Line = Next) {
        const StringRef Below = Whole.slice(Next, lineEnd(Whole, Next)), Code = Below.trim();
        if (endsInDoubleByte(Whole.slice(Line, lineEnd(Whole, Line)).rtrim(" \t")) &&
            !Code.empty() && !Code.starts_with("//"))
          Out.report(
              Severity::Warning,
              Span{size_t(Code.begin() - Text.begin()), size_t(Code.end() - Text.begin())},
              "the comment above ends in a multibyte character whose last byte is a backslash, so "
              "Clang reads this line as part of the comment, and it is neither ported nor "
              "compiled; save the file as UTF-8, or put a full stop after that comment");
      }
    }
  }
};

} // namespace

HIPSHIFT_RULE(HiddenLine)

} // namespace hipshift
