// Keeps tests of the architecture and of the toolkit's version working.

#include "Rule.h"

namespace hipshift {
namespace {

class VersionGuard : public Rule {
public:
  void run(Context &File) override {
    if (File.buildsAsHip())
      keepTests(File);
    for (const auto &[Index, B] : llvm::enumerate(File.source().branches()))
      if (Index && B.First == Index)
        reportIfLeftOut(File, Index);

    for (const Token *T : File.cudaNames()) {
      // Where only its being defined matters, the rename serves and no support header is needed.
      if (T->Row->has("level") && (!isTestedForDefinition(*T) || isArchWithValue(File, *T)) &&
          !T->previous().isAny({"define", "undef"}))
        Values.push_back(T);
    }
    for (const Token *T : Values)
      File.replace(*T, File.useAdapter(*T->Row, *T));
  }

private:
  /// The file works today with these macros undefined. Defining them could change what it computes.
  static void keepTests(Context &File) {
    bool HasWarned = false;
    const bool IsAdapted = File.options().Written == Dialect::Hipify;
    for (const Token *T : File.cudaNames()) {
      if (IsAdapted ? !staysUndefined(File, *T) : !isTest(File, *T))
        continue;
      if (T->Row->isPortable() && !T->previous().is("define") && !std::exchange(HasWarned, true))
        File.report(
            Severity::Warning, *T,
            IsAdapted ? fmt::format("'{}' stays undefined, as with HIPIFY; 'dialect: cuda' in "
                                    ".hipshift.yaml ports this file's tests of CUDA's macros",
                                    T->Text)
                      : fmt::format("this file already builds as HIP, where '{}' is undefined; its "
                                    "tests of CUDA's macros are left as they are",
                                    T->Text));
      File.keep(*T);
    }
  }

  /// A macro's body is code like any other.
  static bool isTest(const Context &File, const Token &T) {
    return T.Row->Kind == NameKind::Guard ||
           (T.inDirective() && (T.Row->isOnlyTested() || !File.source().macroOf(T)));
  }

  /// HIPIFY renames only `__CUDACC__`. A use in code cannot have compiled, so it is ported.
  static bool staysUndefined(const Context &File, const Token &T) {
    return T.Row->isOnlyTested() && !T.is("__CUDACC__") && !T.is(T.Row->Hip) &&
           (T.inDirective() || File.main().state(T).Taken == Truth::False ||
            !File.reach().macros(T.Text).empty());
  }

  /// `defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600` reads best with one name.
  static bool isArchWithValue(const Context &File, const Token &Name) {
    return Name.is("__CUDA_ARCH__") &&
           llvm::any_of(File.source().directiveOf(Name)->Tokens, [&](const Token &T) {
             return T.Row == Name.Row && !isTestedForDefinition(T);
           });
  }

  /// Code for particular architectures, with nothing for the others, would vanish without a word.
  static void reportIfLeftOut(Context &File, uint32_t First) {
    const ArrayRef<Branch> Branches = File.source().branches();
    const Token *Test = nullptr;
    for (uint32_t I = First; I; I = Branches[I].Next) {
      if (File.main().States[I].TakenOnDevice != Truth::False)
        return;
      for (const Token &T : Branches[I].Open->operands())
        if (!Test && T.is("__CUDA_ARCH__") && File.cudaRow(T) && T.next().isAny({">=", ">", "=="}))
          Test = &T;
    }
    const Directive &Open = *Branches[First].Open;
    if (!Test || File.main().States[Branches[First].Parent].TakenOnDevice == Truth::False ||
        (Branches[First].Close && Open.Tokens.end()->next().is("error")))
      return;
    File.reportAlike(
        *Test, fmt::format("the port stands for architecture {}, so this code is left out and "
                           "nothing takes its place",
                           Test->Row->trait("level").value_or("")));
  }

  std::vector<const Token *> Values;
};

} // namespace

HIPSHIFT_RULE(VersionGuard)

} // namespace hipshift
