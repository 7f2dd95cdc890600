// Turns the toolkit's includes into ROCm's.

#include "Analysis/WarpCalls.h"
#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Lines.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Mappings/Scope.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// By the file's own includes, or by one that this rule or an earlier one has put at its top.
bool provides(const Context &Ctx, ChangeBuilder &Out, StringRef Header, const Token &Use) {
  return Ctx.includes().provides(Header, Use) || Out.includes().addsAtTop(Header);
}

class CudaInclude : public Rule {
public:
  Stage stage() const override { return Stage::Includes; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Include &I : Ctx.source().includes()) {
      const Mapping *Row = Ctx.main().toolkitHeader(I);
      if (!Ctx.isEditable(*I.Name))
        continue;
      if (Row && !Row->Hip.empty() && Row->Hip != I.path())
        port(Ctx, Out, I, *Row);
      else if (const ReachedFile *Header = Ctx.reach().file(Ctx.main().targetOf(I));
               Header && *I.Line->Scope)
        prepareForNested(Ctx, Out, I, *Header);
      else if (Header && I.isDirect())
        Earlier.push_back(&I);
    }
    for (const Macro &M : Ctx.source().macros())
      portStandardFolder(Ctx, Out, M);
  }

private:
  /// `#define STD_HEADER(name) <cuda/std/name>`
  static void portStandardFolder(const Context &Ctx, ChangeBuilder &Out, const Macro &M) {
    const ArrayRef<Token> Body = M.Body;
    if (Body.size() == 7 && M.hasParameter(Body[5].Text) && Ctx.isEditable(Body[0]) &&
        Ctx.source().text().slice(Body[0].Offset, Body[5].Offset) == "<cuda/std/")
      Out.replace(Body[1], Body[4], "");
  }

  static void port(const Context &Ctx, ChangeBuilder &Out, const Include &I, const Mapping &Row) {
    if (I.isDirect() && isRedundant(Ctx, Out, I, Row)) {
      Out.includes().forget(I);
      return Out.remove(I.Line->Tokens.front(), I.Line->Tokens.back());
    }
    // HIP's headers hold templates, which CUDA's C headers do not.
    const bool HasCLinkage =
        I.isDirect() && opensLinkageBlock(*I.Line->Scope) && !provides(Ctx, Out, Row.Hip, *I.Name);
    const bool Wraps = HasCLinkage && !Ctx.source().isUnconditional(I.Name->Branch);
    if (Wraps)
      Out.insertLinesBefore(I.Line->Tokens.front(),
                            "#ifdef __cplusplus\nextern \"C++\" {\n#endif\n");
    else if (HasCLinkage)
      Out.includes().addAtTop(Row.Hip);

    for (const StringRef First : Row.traits().Prerequisites)
      if (I.isDirect() && !isInForce(Ctx, Out, First, I))
        Out.insertLinesBefore(I.Line->Tokens.front(), fmt::format("#include <{}>\n", First));
    Out.replace(*I.Name, fmt::format("{}{}{}", I.Name->Text.front(), Row.Hip, I.Name->Text.back()));
    if (Row.traits().Differs)
      Out.report(Severity::Warning, *I.Name,
                 fmt::format("'{}' differs from '{}': {}", Row.Hip, Row.Cuda, Row.Advice));
    if (Row.traits().IsCxxOnly && Ctx.options().Lang == Language::C &&
        hostPrerequisite(Row.Hip, CompileMode::C).value_or("").empty())
      Out.report(Severity::Error, *I.Name,
                 fmt::format("'{}' is not valid C; compile this file as C++", Row.Hip));
    if (Wraps)
      Out.insertLinesAfter(*I.Name, "#ifdef __cplusplus\n}\n#endif\n");
  }

  static bool isInForce(const Context &Ctx, ChangeBuilder &Out, StringRef Header,
                        const Include &I) {
    // Any OpenGL header will do, and a loader such as GLEW must come before GL/gl.h.
    if (Header.starts_with("GL/"))
      return Ctx.reach().anyInclude([](const ReachedFile &, const Include &Other) {
        return Other.path().starts_with("GL") || Other.path().starts_with("glad");
      });
    return provides(Ctx, Out, Header, *I.Name);
  }

  /// Several CUDA headers become one. A line that a comment describes stays all the same.
  static bool isRedundant(const Context &Ctx, ChangeBuilder &Out, const Include &I,
                          const Mapping &Row) {
    const SourceFile &Source = Ctx.source();
    const Token &Hash = I.Line->Tokens.front();
    const bool IsDescribed =
        commentAbove(Source, Hash.Offset) ||
        !Source.text().slice(I.Name->End, lineEnd(Source.text(), I.Name->End)).trim().empty();
    const Branch &Around = Source.branches()[Hash.Branch];
    const bool FillsBranch = Around.Open && Around.Open->Tokens.end() == &Hash;
    return !IsDescribed && !FillsBranch && provides(Ctx, Out, Row.Hip, Hash);
  }

  /// A header that is included inside braces cannot include HIP's headers there. So they are
  /// included here first, and their include guards make its own includes empty.
  void prepareForNested(const Context &Ctx, ChangeBuilder &Out, const Include &I,
                        const ReachedFile &Header) const {
    llvm::DenseSet<const ReachedFile *> Done;
    for (const Include *Outer : Earlier)
      if (const ReachedFile *Other = Ctx.reach().file(Ctx.main().targetOf(*Outer));
          !Done.contains(Other) && Ctx.source().encloses(Outer->Name->Branch, I.Name->Branch))
        for (const ReachedFile *Reached : Ctx.reach().closure(*Other))
          Done.insert(Reached);
    for (const ReachedFile *Reached : Ctx.reach().closure(Header)) {
      if (Done.contains(Reached))
        continue;
      for (const Include &Inner : Reached->Source->includes())
        if (const Mapping *Row = Reached->toolkitHeader(Inner);
            Row && !Row->Hip.empty() && !Reached->isForNvidia(*Inner.Name))
          Out.includes().need(Row->Hip, *I.Name);
      if (llvm::any_of(each(warpNames(*Reached->Source)), isWarpCall) && !Ctx.isHipFile())
        Out.includes().needSupport(warpHeader(Ctx.options()), *I.Name);
      for (const Token *Name : Reached->Source->tableNames())
        if (const auto Target = Name->Row->adapter();
            Target && !Name->Row->traits().Level &&
            !(Name->Row->traits().CorrectsHip && Ctx.isHipFile()) && !Reached->isForNvidia(*Name) &&
            !Ctx.isUserDefined(*Name->Row))
          Out.includes().needSupport(Target->Header, *I.Name);
    }
  }

  std::vector<const Include *> Earlier; ///< of the project's headers, outside any braces
};

} // namespace

HIPSHIFT_RULE(CudaInclude)

} // namespace hipshift
