// Turns the toolkit's includes into ROCm's.

#include "Declarations.h"
#include "Lines.h"
#include "Rule.h"
#include "WarpCalls.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

class CudaInclude : public Rule {
public:
  Stage stage() const override { return Stage::Includes; }

  void run(Context &File) override {
    for (const Include &I : File.source().includes()) {
      const Mapping *Row = File.main().toolkitHeader(I);
      if (!File.isOpen(*I.Name))
        continue;
      if (Row && !Row->Hip.empty() && Row->Hip != I.path())
        port(File, I, *Row);
      else if (const ReachedFile *Header = File.reach().file(File.main().targetOf(I));
               Header && *I.Line->Scope)
        prepareForNested(File, I, *Header);
      else if (Header && I.isDirect())
        Earlier.push_back(&I);
    }
    for (const Macro &M : File.source().macros())
      portStandardFolder(File, M);
  }

private:
  /// `#define STD_HEADER(name) <cuda/std/name>`
  static void portStandardFolder(Context &File, const Macro &M) {
    const ArrayRef<Token> Body = M.Body;
    if (Body.size() == 7 && M.hasParameter(Body[5].Text) && File.isOpen(Body[0]) &&
        File.source().text().slice(Body[0].Offset, Body[5].Offset) == "<cuda/std/")
      File.replace(Body[1], Body[4], "");
  }

  static void port(Context &File, const Include &I, const Mapping &Row) {
    if (I.isDirect() && isRedundant(File, I, Row)) {
      File.includes().forget(I);
      return File.remove(I.Line->Tokens.front(), I.Line->Tokens.back());
    }
    // HIP's headers hold templates, which CUDA's C headers do not.
    const bool HasCLinkage = I.isDirect() && opensLinkageBlock(*I.Line->Scope) &&
                             !File.includes().provides(Row.Hip, *I.Name);
    const bool Wraps = HasCLinkage && !File.source().isUnconditional(I.Name->Branch);
    if (Wraps)
      File.insertLinesBefore(I.Line->Tokens.front(),
                             "#ifdef __cplusplus\nextern \"C++\" {\n#endif\n");
    else if (HasCLinkage)
      File.includes().addAtTop(Row.Hip);

    for (const StringRef First : llvm::split(Row.trait("after").value_or(""), ','))
      if (I.isDirect() && !First.empty() && !isInForce(File, First, I))
        File.insertLinesBefore(I.Line->Tokens.front(), fmt::format("#include <{}>\n", First));
    File.replace(*I.Name,
                 fmt::format("{}{}{}", I.Name->Text.front(), Row.Hip, I.Name->Text.back()));
    if (Row.has("differs"))
      File.report(Severity::Warning, *I.Name,
                  fmt::format("'{}' differs from '{}': {}", Row.Hip, Row.Cuda, Row.Advice));
    if (Row.has("cxx-only") && File.options().Lang == Language::C)
      File.report(Severity::Error, *I.Name,
                  fmt::format("'{}' is not C; compile this file as C++", Row.Hip));
    if (Wraps)
      File.insertLinesAfter(*I.Name, "#ifdef __cplusplus\n}\n#endif\n");
  }

  static bool isInForce(Context &File, StringRef Header, const Include &I) {
    // Any OpenGL header will do, and a loader such as GLEW must come before GL/gl.h.
    if (Header.starts_with("GL/"))
      return File.reach().anyInclude([](const ReachedFile &, const Include &Other) {
        return Other.path().starts_with("GL") || Other.path().starts_with("glad");
      });
    return File.includes().provides(Header, *I.Name);
  }

  /// Several CUDA headers become one. A line that a comment describes stays all the same.
  static bool isRedundant(Context &File, const Include &I, const Mapping &Row) {
    const SourceFile &Source = File.source();
    const Token &Hash = I.Line->Tokens.front();
    const bool IsDescribed =
        commentAbove(Source, Hash.Offset) ||
        !Source.text().slice(I.Name->End, lineEnd(Source.text(), I.Name->End)).trim().empty();
    const Branch &Around = Source.branches()[Hash.Branch];
    const bool FillsBranch = Around.Open && Around.Open->Tokens.end() == &Hash;
    return !IsDescribed && !FillsBranch && File.includes().provides(Row.Hip, Hash);
  }

  /// What a header adds for itself cannot go inside the braces that it is included in. Included
  /// here first, those headers are empty by the time it asks for them.
  void prepareForNested(Context &File, const Include &I, const ReachedFile &Header) const {
    llvm::DenseSet<const ReachedFile *> Done;
    for (const Include *Outer : Earlier)
      if (const ReachedFile *Other = File.reach().file(File.main().targetOf(*Outer));
          !Done.contains(Other) && File.source().encloses(Outer->Name->Branch, I.Name->Branch))
        for (const ReachedFile *Reached : File.reach().closure(*Other))
          Done.insert(Reached);
    for (const ReachedFile *Reached : File.reach().closure(Header)) {
      if (Done.contains(Reached))
        continue;
      for (const Include &Inner : Reached->Source->includes())
        if (const Mapping *Row = Reached->toolkitHeader(Inner);
            Row && !Row->Hip.empty() && !Reached->isForNvidia(*Inner.Name))
          File.includes().need(Row->Hip, *I.Name);
      if (llvm::any_of(each(warpNames(*Reached->Source)), isWarpCall) && !File.isHipFile())
        File.includes().needSupport(warpHeader(File.options()), *I.Name);
      for (const Token *Name : Reached->Source->tableNames())
        if (const auto Target = Name->Row->adapter();
            Target && !Name->Row->has("level") && !(Name->Row->has("mends") && File.isHipFile()) &&
            !Reached->isForNvidia(*Name) && !File.isDisowned(*Name->Row))
          File.includes().needSupport(Target->Header, *I.Name);
    }
  }

  std::vector<const Include *> Earlier; ///< of the project's headers, outside any braces
};

} // namespace

HIPSHIFT_RULE(CudaInclude)

} // namespace hipshift
