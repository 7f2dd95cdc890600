// Reports inline PTX, which no AMD GPU runs.

#include "Declarations.h"
#include "Rule.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// The first instruction's name, if it is PTX. No CPU's or AMD's mnemonics have these stems with a
/// dot, and PTX's few without one are listed.
std::string ptxInstruction(const Token &Open) {
  std::string Text;
  for (const Token *T = &Open.next(); *T && !T->isAny({":", "::", ")"}); T = &T->skip())
    if (T->Kind == TokenKind::Literal)
      Text += T->Text.drop_until([](char C) { return C == '"'; }).drop_front().drop_back();
  for (size_t At = 0; (At = Text.find('\\', At)) != std::string::npos;)
    Text.replace(At, 2, " ");

  for (StringRef Statement : llvm::split(Text, ';')) {
    Statement = Statement.ltrim("({} \t\r\n");
    if (Statement.starts_with("@"))
      Statement = Statement.split(' ').second.ltrim();
    const StringRef Name = Statement.take_while(
        [](char C) { return llvm::isAlnum(C) || C == '.' || C == '_' || C == ':'; });
    const StringRef Stem = Name.split('.').first;
    const bool IsArm = Stem == "b" || Statement.contains(".4s");
    if ((Name.contains('.') && !Stem.empty() && !IsArm) || Name == "trap" || Name == "exit" ||
        Name == "brkpt")
      return Name.str();
  }
  return "";
}

class PtxUnsupported : public Rule {
public:
  void run(Context &File) override {
    for (const Token &T : File.source().tokens()) {
      if (!T.isAny({"asm", "__asm", "__asm__"}) || !File.isOpen(T))
        continue;
      const Token &Open = T.next().is("(") ? T.next() : T.next().next();
      if (const std::string Name = Open.is("(") ? ptxInstruction(Open) : ""; !Name.empty())
        File.report(
            Severity::Error, T,
            fmt::format("the inline PTX '{}' does not compile for AMD GPUs; write it in C++",
                        Name));
    }
  }
};

} // namespace

HIPSHIFT_RULE(PtxUnsupported)

} // namespace hipshift
