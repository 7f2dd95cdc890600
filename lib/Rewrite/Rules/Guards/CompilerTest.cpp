// Keeps HIP in nvcc's branch of an #if that a test of `__clang__` would now take it out of, and
// gives both of Clang's passes the keywords that only nvcc's pass for the device got.

#include "Analysis/Guards.h"
#include "Rule.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

bool isClangMacro(const Token &T) { return T.Text.starts_with("__clang") || T.is("__llvm__"); }

bool isNvccMacro(const Token &T) {
  return T.isAny({"__CUDACC__", "__NVCC__", "__CUDA_ARCH__", "__CUDACC_VER_MAJOR__"});
}

bool tests(const Branch &B, bool (*Wanted)(const Token &)) {
  return llvm::any_of(B.Open->operands(), Wanted);
}

/// The first branch that surely holds for nvcc with GCC, or once ported, for Clang.
const Branch *branchTaken(ArrayRef<Branch> Branches, uint32_t First, bool IsClang) {
  const auto Lookup = [&](const Token &T) {
    if (isClangMacro(T) || T.is("__CUDA__"))
      return IsClang ? MacroState::defined() : MacroState::undefined();
    if (isNvccMacro(T) || T.is("__GNUC__"))
      return MacroState::defined();
    // The macros of other compilers.
    return T.Text.starts_with("_") ? MacroState::undefined() : MacroState();
  };
  for (uint32_t I = First; I; I = Branches[I].Next)
    if (evaluate(*Branches[I].Open, Lookup) == Truth::True)
      return &Branches[I];
  return nullptr;
}

bool marksDeviceCode(const Branch *B) {
  return B && llvm::any_of(bodyOf(*B), [](const Token &T) {
           return T.isAny({"__device__", "__global__"}) ||
                  (T.isAny({"device", "global"}) && T.previous().is("("));
         });
}

/// Whether \p B defines a macro as one word or as nothing, by which later code can know the
/// compiler.
bool namesCompiler(const Branch &B) {
  return llvm::any_of(bodyOf(B), [](const Token &T) {
    const Token &Value = T.next().next();
    return T.is("define") && T.inDirective() && !Value.next() && Value.Kind != TokenKind::Literal;
  });
}

/// Whether \p Line asks only if this is the pass for the device, and not for which GPU.
bool testsPassOnly(const Directive &Line) {
  return llvm::all_of(Line.operands(), [](const Token &T) {
    return T.isAny({"__CUDA_ARCH__", "__CUDACC__", "defined", "(", ")", "!", "&&", "||", ">",
                    "==", "!=", "0"});
  });
}

/// Whether the branch does nothing but define macros as the keywords of a function.
bool definesOnlyKeywords(const SourceFile &File, const Branch &B) {
  return B.Close && llvm::all_of(bodyOf(B), [&](const Token &T) {
           const Macro *M = File.macroOf(T);
           return T.isAny({"#", "define"}) ||
                  (M &&
                   (&T == M->Name || T.isAny({"__host__", "__device__", "__forceinline__",
                                              "__noinline__", "__inline__", "inline", "static"})));
         });
}

class CompilerTest : public Rule {
public:
  Stage stage() const override { return Stage::Clauses; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const SourceFile &File = Ctx.source();
    llvm::DenseSet<uint32_t> Seen;
    for (const Token *T : File.usesOfAny({"__clang__", "__llvm__"})) {
      const Directive *Line = File.directiveOf(*T);
      if (!Line || !Line->isCondition() || !Ctx.isCuda(*T) || Ctx.buildsAsHip())
        continue;
      const auto *B =
          llvm::find_if(File.branches(), [&](const Branch &Each) { return Each.Open == Line; });
      if (B != File.branches().end() && Seen.insert(B->First).second)
        choose(Ctx, Out, B->First);
    }
    if (!File.uses("__CUDA_ARCH__").empty() && !Ctx.buildsAsHip())
      for (const Branch &B : llvm::drop_begin(File.branches()))
        if (&File.branches()[B.First] == &B)
          markInBothPasses(Ctx, Out, B);
  }

private:
  /// Clang checks kernels in its pass for the host too, where they could not call such a function.
  static void markInBothPasses(const Context &Ctx, ChangeBuilder &Out, const Branch &If) {
    const SourceFile &File = Ctx.source();
    const Branch *Else = If.Next ? &File.branches()[If.Next] : nullptr;
    if (!Else || Else->Open->isCondition() || !testsPassOnly(*If.Open) ||
        !definesOnlyKeywords(File, If) || !definesOnlyKeywords(File, *Else) ||
        marksDeviceCode(&If) == marksDeviceCode(Else))
      return;
    const auto IsHost = [](const Token &T) { return T.is("__host__"); };
    const ArrayRef<Token> Marked = bodyOf(marksDeviceCode(&If) ? If : *Else);
    // Without `__host__` the macros may be for variables, of which each pass has its own.
    if (llvm::none_of(Marked, IsHost))
      return;
    bool IsChanged = false;
    for (const Token &T : If.Open->operands())
      if (T.is("__CUDA_ARCH__") && Ctx.isCuda(T)) {
        Out.replace(T, "__HIPCC__");
        IsChanged = true;
      }
    for (const Token &T : Marked)
      if (const Macro *M = File.macroOf(T);
          IsChanged && T.is("__device__") && llvm::none_of(M->Body, IsHost))
        Out.report(
            Severity::Warning, *M->Name,
            fmt::format("'{}' now expands to `__device__` in the host compilation too; make sure "
                        "that host code does not read a variable that is declared with it",
                        M->Name->Text));
  }

  static void choose(const Context &Ctx, ChangeBuilder &Out, uint32_t First) {
    const ArrayRef<Branch> Branches = Ctx.source().branches();
    const Branch *Nvcc = branchTaken(Branches, First, false);
    const Branch *Clang = branchTaken(Branches, First, true);
    if (!Nvcc || Nvcc == Clang || marksDeviceCode(Clang))
      return;
    const bool IsEarlier = Clang && Clang < Nvcc;
    // A branch that asks for Clang and for CUDA is written for a compiler like HIP's.
    const bool HidesNvcc = IsEarlier && tests(*Nvcc, isNvccMacro) && namesCompiler(*Nvcc) &&
                           !tests(*Clang, [](const Token &T) { return T.Text.contains("CUDA"); });
    if (!marksDeviceCode(Nvcc) && !HidesNvcc)
      return;
    // Each test of Clang above nvcc's branch could win.
    for (uint32_t I = First; &Branches[I] != Nvcc; I = Branches[I].Next)
      if (tests(Branches[I], isClangMacro))
        decideForHip(Out, *Branches[I].Open, false);
    if (tests(*Nvcc, isClangMacro))
      decideForHip(Out, *Nvcc->Open, true);
    Out.keep(Branches[First].Open->Tokens.front());
  }
};

} // namespace

HIPSHIFT_RULE(CompilerTest)

} // namespace hipshift
