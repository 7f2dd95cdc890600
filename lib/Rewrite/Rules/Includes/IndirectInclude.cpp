// Adds the headers that a CUDA library's header brings along, and that AMD's does not.

#include "Analysis/Candidates.h"
#include "Rule.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

/// HIP spells half as CUDA does, so those names have no rows.
bool isHalf(const Token &T) {
  if (T.isAny({"half", "half2"}))
    return T.next().isIdentifier() || T.next().isAny({"*", "&", ">", ")"});
  return T.Text.starts_with("__") && T.Text.contains("half");
}

bool mayBeBrought(const Token &T) {
  return T.isIdentifier() && (T.Row || isHalf(T) || isVectorType(T) ||
                              (T.Text.starts_with("__") && T.Text.contains("bfloat16")));
}

class IndirectInclude : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token *T : Ctx.cudaNames())
      if (const StringRef Header = T->Row->traits().DeclaredIn;
          !Header.empty() && !Ctx.reach().includes(Header))
        Out.includes().need(Header, *T);

    for (const Mapping *Header : brought(Ctx, Ctx.main())) {
      if (Ctx.reach().includes(Header->Cuda))
        continue;
      for (const ReachedFile *Reached : Ctx.reach().files()) {
        const bool IsMain = Reached == &Ctx.main();
        for (const Token &T : each(Reached->Source->where<mayBeBrought>())) {
          if (!isFrom(Ctx, T, *Header) || (IsMain ? !Ctx.isEditable(T) : Reached->isForNvidia(T)))
            continue;
          // A header that has the library's include itself is ported on its own.
          if (IsMain || !llvm::is_contained(brought(Ctx, *Reached), Header))
            Out.includes().need(Header->Hip, IsMain ? T : *Reached->entry()->Name);
          if (!IsMain)
            break;
        }
      }
    }
  }

private:
  static std::vector<const Mapping *> brought(const Context &Ctx, const ReachedFile &From) {
    std::vector<const Mapping *> Headers;
    for (const ReachedFile *Reached : Ctx.reach().closure(From)) {
      for (const Include &I : Reached->Source->includes()) {
        const Mapping *Row = Reached->isForNvidia(*I.Name) ? nullptr : Reached->toolkitHeader(I);
        if (!Row || Ctx.profile().supplies(*Row))
          continue;
        for (const StringRef Name : Row->traits().Includes)
          if (const Mapping *Header = Ctx.tables().header(Name);
              Header && !Header->Hip.empty() && !llvm::is_contained(Headers, Header))
            Headers.push_back(Header);
      }
    }
    return Headers;
  }

  static bool isFrom(const Context &Ctx, const Token &T, const Mapping &Header) {
    if (!T.isIdentifier() || isTestedForDefinition(T))
      return false;
    if (Header.Cuda == "cuda_fp16.h")
      return isHalf(T);
    if (Header.Cuda == "cuda_bf16.h")
      return T.Text.contains("bfloat16") && (T.Row || T.Text.starts_with("__"));
    if (Header.Cuda == "cuda_runtime.h" && isVectorType(T))
      return true;
    return T.Row && T.Row->Library == Header.Library && !Ctx.isUserDefined(*T.Row);
  }
};

} // namespace

HIPSHIFT_RULE(IndirectInclude)

} // namespace hipshift
