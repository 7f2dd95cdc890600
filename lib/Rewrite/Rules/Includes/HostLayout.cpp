// Keeps a type's layout the same on the host and on the GPU, where long double has only 8 bytes.

#include "Analysis/DeviceCode.h"
#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

/// The name of the class in which `long double` at \p Double starts a data member, or none.
const Token &classWithMember(const Token &Double) {
  const Token &Member = Double.next(), &Keyword = keywordOfBrace(Double.parent());
  const bool IsData = Member.isIdentifier() && Member.next().isAny({";", ",", "[", "=", "{"}) &&
                      !startOfDeclaration(Double).isAny({"static", "typedef", "constexpr"});
  if (!Double.previous().is("long") || !IsData || !Double.parent().is("{") ||
      !isTagKeyword(Keyword))
    return Token::none();
  return Keyword.next().is("{") ? Double.parent().skip() : Keyword.next();
}

TokenList classesWithLongDouble(const SourceFile &File) {
  TokenList Names;
  for (const Token *T : File.uses("double"))
    if (T->previous().is("long") && classWithMember(*T).isIdentifier())
      Names.push_back(&classWithMember(*T));
  return Names;
}

class HostLayout : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (!Ctx.isOnlyForNvcc() || Ctx.isHipFile() || Ctx.buildsAsHip())
      return;
    llvm::DenseSet<StringRef> Classes;
    for (const ReachedFile *File : Ctx.reach().files())
      for (const Token *Name : File->Source->derived<classesWithLongDouble>())
        Classes.insert(Name->Text);
    for (const Function &F : Classes.empty() ? std::vector<Function>() : deviceFunctions(Ctx))
      for (const Token &T : through(F.First, &F.Body->match()))
        if (Classes.erase(T.Text))
          Out.report(
              Severity::Warning, T,
              fmt::format(
                  "'{}' has a long double, which has 8 bytes on AMD GPUs and more on the host, so "
                  "host and device lay the type out differently; make that member a double",
                  T.Text));

    if (Ctx.options().Lang == Language::Cuda)
      Ctx.reach().anyUse({"max_align_t"}, [&](Place Use) {
        const Token &First = Use.File == &Ctx.main() ? *Use.At : *Use.File->entry()->Name;
        Out.includes().needSupport("max_align.h", First);
        return false;
      });
  }
};

} // namespace

HIPSHIFT_RULE(HostLayout)

} // namespace hipshift
