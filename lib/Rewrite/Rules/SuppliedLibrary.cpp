// Leaves NVTX and a project's own nccl.h alone in code that is written for HIPIFY.

#include "Rule.h"

namespace hipshift {
namespace {

/// HIPIFY ports neither, so a project that builds with it brings a copy, a wrapper or stubs. The
/// stand-ins are given no include folders, and cannot count on finding those.
class SuppliedLibrary : public Rule {
public:
  Stage stage() const override { return Stage::Meaning; }

  void run(Context &File) override {
    if (File.options().Written != Dialect::Hipify)
      return;
    for (const ReachedFile *Reached : File.reach().files())
      for (const Token *T : Reached->Source->tableNames())
        if (isSupplied(File, *T->Row))
          File.disown(*T->Row);

    for (const Include &I : File.source().includes()) {
      const Mapping *Row = File.main().toolkitHeader(I);
      if (!Row || !isSupplied(File, *Row) || !File.isOpen(*I.Name) ||
          (Row->Library == "NCCL" && I.isAngled()))
        continue;
      if (I.isAngled() && I.isDirect())
        File.report(Severity::Warning, *I.Name,
                    "NVTX stays, as with HIPIFY; unless the project supplies it, 'dialect: cuda' "
                    "in .hipshift.yaml ports it to ROCTX");
      File.keep(*I.Name);
    }
  }

private:
  static bool isSupplied(const Context &File, const Mapping &Row) {
    return (Row.Library == "NVTX" || Row.Library == "NCCL") && File.tables().origin(Row).empty();
  }
};

} // namespace

HIPSHIFT_RULE(SuppliedLibrary)

} // namespace hipshift
