// Device code that is loaded or compiled at run time, and so is not ported with the source.

#include "Analysis/SourceStrings.h"
#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Literals.h"

namespace hipshift {
namespace {

bool namesBinary(StringRef Text) {
  return !Text.contains(' ') &&
         llvm::is_contained({"ptx", "cubin", "fatbin", "ltoir"}, Text.rsplit('.').second.lower());
}

bool isPtx(StringRef Text) {
  return Text.contains(".target sm_") || Text.contains(".target compute_");
}

class LoadedCode : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override { return sourceStringTriggers(Ctx); }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    bool HasSaid = false;
    for (const Token &T : each(Ctx.source().literals())) {
      const StringRef Text = stringIn(T);
      if (Text.empty() || !Ctx.isEditable(T) || !(namesBinary(Text) || isPtx(Text)))
        continue;
      // Other formats have these suffixes too.
      if (Text.rfind('.') == 0 && Ctx.source().tableNames().empty())
        continue;
      HasSaid = true;
      Out.report(
          Severity::Warning, T,
          fmt::format(
              "{} for NVIDIA's GPUs; build a code object with 'hipcc --genco', and load that",
              isPtx(Text) ? "this is PTX, which is" : fmt::format("'{}' is", Text)));
    }

    // What NVRTC has just compiled is a code object once ported.
    const bool Compiles = Ctx.reach().includes("nvrtc.h");
    for (const Token *T : Ctx.cudaNames()) {
      if (T->Row->Hip.empty() || !T->next().is("("))
        continue;
      if (llvm::any_of(createdPrograms(Ctx), [&](const CreatedProgram &Program) {
            return Program.Call.At == T && !Program.isFollowed();
          }))
        Out.report(
            Severity::Warning, *T,
            "not all of this source can be followed to string literals, so the rest is ported "
            "only if it is in a source file of its own; check where it comes from");
      else if (T->Row->traits().LoadsCode && !Compiles && !std::exchange(HasSaid, true))
        Out.report(
            Severity::Warning, *T,
            fmt::format(
                "'{}' takes neither PTX nor cubins; build what it loads with 'hipcc --genco'",
                T->Row->Hip));
    }
  }
};

} // namespace

HIPSHIFT_RULE(LoadedCode)

} // namespace hipshift
