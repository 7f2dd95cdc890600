// Leaves NVTX and a project's own nccl.h alone in code that is written for HIPIFY.

#include "Rule.h"

namespace hipshift {
namespace {

/// HIPIFY ports neither, so a project that builds with it brings a copy, a wrapper or stubs. The
/// stand-ins are given no include folders, and cannot count on finding those.
class SuppliedLibrary : public Rule {
public:
  Stage stage() const override { return Stage::Ownership; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (Ctx.profile().SuppliedLibraries.empty())
      return;
    for (const ReachedFile *Reached : Ctx.reach().files())
      for (const Token *T : Reached->Source->tableNames())
        if (isSupplied(Ctx, *T->Row))
          Out.markUserDefined(*T->Row);

    for (const Include &I : Ctx.source().includes()) {
      const Mapping *Row = Ctx.main().toolkitHeader(I);
      if (!Row || !isSupplied(Ctx, *Row) || !Ctx.isEditable(*I.Name) ||
          (Row->Library == "NCCL" && I.isAngled()))
        continue;
      if (I.isAngled() && I.isDirect())
        Out.report(Severity::Warning, *I.Name,
                   "NVTX is left unported, as HIPIFY leaves it; unless the build supplies this "
                   "header, set 'dialect: cuda' in .hipshift.yaml to port it to ROCTX");
      Out.keep(*I.Name);
    }
  }

private:
  static bool isSupplied(const Context &Ctx, const Mapping &Row) {
    return Ctx.profile().supplies(Row) && Ctx.tables().origin(Row).empty();
  }
};

} // namespace

HIPSHIFT_RULE(SuppliedLibrary)

} // namespace hipshift
