// Device code that is loaded or compiled at run time, and so is not ported with the source.

#include "Declarations.h"
#include "Literals.h"
#include "Rule.h"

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
  void run(Context &File) override {
    bool HasSaid = false;
    for (const Token &T : each(File.source().literals())) {
      const StringRef Text = stringIn(T);
      if (Text.empty() || !File.isOpen(T) || !(namesBinary(Text) || isPtx(Text)))
        continue;
      // Other formats have these suffixes too.
      if (Text.rfind('.') == 0 && File.source().tableNames().empty())
        continue;
      HasSaid = true;
      File.report(
          Severity::Warning, T,
          fmt::format(
              "{} for NVIDIA's GPUs; build a code object with 'hipcc --genco', and load that",
              isPtx(Text) ? "this is PTX, which is" : fmt::format("'{}' is", Text)));
    }

    // What NVRTC has just compiled is a code object once ported.
    const bool Compiles = File.reach().includes("nvrtc.h");
    for (const Token *T : File.cudaNames()) {
      if (T->Row->Hip.empty() || !T->next().is("("))
        continue;
      if (T->is("nvrtcCreateProgram"))
        File.report(Severity::Warning, *T,
                    "source that is compiled at run time is ported only if it is in a source file "
                    "of its own, and not in a string");
      else if (T->Row->has("loads-code") && !Compiles && !std::exchange(HasSaid, true))
        File.report(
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
