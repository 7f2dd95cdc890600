// Keeps warps at the 32 lanes that CUDA code assumes, also where a wavefront has 64.

#include "Declarations.h"
#include "Functions.h"
#include "Ranges.h"
#include "Rule.h"
#include "WarpCalls.h"
#include "WarpMasks.h"

#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

bool isDeclared(const SourceFile &File, const Token &T) {
  const Macro *M = File.macroOf(T);
  if (M && (M->Name == &T || M->hasParameter(T.Text)))
    return true;
  const Token &Before = T.previous();
  const bool IsPointedTo =
      Before.isAny({"*", "&"}) && Before.previous().isAny({"int", "unsigned", "(", ",", "="});
  if (T.is("warpSize") && (T.next().isAny({"=", "("}) || IsPointedTo) && !Before.isAny({".", "->"}))
    return true;
  return Before.isIdentifier() && !(M && M->Name == &Before) &&
         !Before.isAny({"return", "else", "do", "case", "and", "or", "not", "unroll", "if"});
}

/// Where a local variable or a parameter hides the built-in one. It is empty for any other.
Span localScope(const Context &File, const Token &Name) {
  const Token *End = &Name.parent();
  if (End->is("(")) {
    while (*End && !End->isAny({"{", ";"}))
      End = &End->skip();
  } else if (!*functionAround(File, Name).Body) {
    return {};
  }
  return {Name.Offset, End->is("{") ? End->match().End : End->End};
}

/// The first token of `a.b[i]->`, which ends at \p Dot; or none if it is not that simple.
const Token &startOfObject(const Token &Dot) {
  const Token *T = &Dot.previous();
  while (T->is("]") && &T->match().next() == &T->previous())
    T = &T->match().previous();
  if (!T->isIdentifier())
    return Token::none();
  return T->previous().isAny({".", "->", "::"}) ? startOfObject(T->previous()) : *T;
}

class WarpWidth : public Rule {
public:
  void run(Context &File) override {
    const bool IsNative = File.options().HasNativeWarps;
    const bool IsAdapted = File.options().Written == Dialect::Hipify && File.isHipFile();
    for (const Token *T : File.cudaNames())
      if (!IsNative && !IsAdapted && T->Row->Hip == "hipDeviceAttributeWarpSize" &&
          T->Row->adapter() && !T->previous().is("case"))
        File.replace(*T, File.useAdapter(*T->Row, *T));

    std::vector<const Token *> Uses;
    for (const Token &T : each(warpNames(File.source())))
      if (File.isOpen(T) && !qualifierOf(T) && !isDeclared(File.source(), T))
        Uses.push_back(&T);
    if (Uses.empty())
      return;
    findOwnNames(File);
    // Elsewhere `warpSize` comes from a header that we cannot see.
    const Language Lang = File.options().Lang;
    HasDeviceCode = Lang == Language::Cuda || Lang == Language::CudaHeader ||
                    llvm::any_of(File.source().tokens(), [](const Token &T) {
                      return T.isAny({"__device__", "__global__", "threadIdx"}) || isWarpCall(T) ||
                             (T.is("warpSize") && T.inDirective());
                    });
    const auto HasMask = [&](const Token *T, MaskWidth Width) {
      return File.isHip(*T) && maskWidth(File.reach(), {&File.main(), T}) == Width;
    };
    const bool IsCudaAfterAll =
        llvm::any_of(Uses, [&](const Token *T) { return HasMask(T, MaskWidth::Narrow); });
    for (const Token *T : Uses) {
      const bool IsCuda =
          !File.isHip(*T) || (IsCudaAfterAll && File.main().state(*T).For != Vendor::Amd);
      if (IsCuda && (!IsNative || T->Text.contains("sync")))
        port(File, *T);
      else if (File.options().Written == Dialect::Hipify && HasMask(T, MaskWidth::Unseen))
        warnOnce(File, *T,
                 "HIP needs a 64-bit mask, and this one's declaration was not found; if it has 32 "
                 "bits, set 'dialect: cuda' or its 'include' folder in .hipshift.yaml");
    }
    if (FirstPorted && !IsNative)
      reportHardwareWidth(File);
  }

private:
  void findOwnNames(const Context &File) {
    for (const ReachedFile *Reached : File.reach().files()) {
      for (const Token &T : each(warpNames(*Reached->Source))) {
        if (Reached->state(T).TakenOnDevice == Truth::False ||
            Reached->Source->isSwitchedOff(T.Offset) || !isDeclared(*Reached->Source, T))
          continue;
        if (const Span Local = T.is("warpSize") && !T.inDirective() ? localScope(File, T) : Span();
            !Local.End)
          Own.insert(T.Text);
        else if (Reached == &File.main())
          Hidden.push_back(Local);
      }
    }
  }

  void port(Context &File, const Token &T) {
    if (T.previous().isAny({".", "->"})) {
      if (T.is("warpSize") && !Own.contains(T.Text))
        portProperty(File, T);
    } else if (T.is("warpSize") &&
               llvm::any_of(Hidden, [&](Span S) { return S.contains(T.Offset); })) {
      return;
    } else if (Own.contains(T.Text)) {
      // The body of a macro is ported where it stands.
      if (File.reach().macros(T.Text).empty())
        warnOnce(File, T,
                 fmt::format("the project declares '{}' too, so it stays; where it means CUDA's, "
                             "it follows the hardware, which may have 64 lanes",
                             T.Text));
    } else if (T.is("warpSize") ? HasDeviceCode : !T.is("__syncwarp") || !T.next().next().is(")")) {
      if (!T.is("warpSize"))
        File.includes().needSupport(warpHeader(File.options()), T);
      File.replace(T.previous().is("::") ? T.previous() : T, T,
                   T.is("warpSize") ? "32" : fmt::format("hipshift::{}", T.Text.drop_front(2)));
      FirstPorted = FirstPorted ? FirstPorted : &T;
    }
  }

  /// The host must shape its launches by the width that the kernels see.
  void portProperty(Context &File, const Token &T) {
    const Token &First = startOfObject(T.previous());
    const bool IsRead =
        !T.next().isAny({"=", "("}) &&
        !(First.previous().is("&") && First.previous().previous().isAny({"(", ",", "="}));
    const bool IsCudas = anyUse(File, {"cudaDeviceProp"});
    if (First && IsRead && IsCudas && llvm::all_of(upTo(&First, &T), [&](const Token &Part) {
          return File.isOpen(Part) && !Part.Row;
        }))
      File.replace(First, T, "32");
    else if (IsRead)
      warnOnce(File, T,
               "this is the hardware's width, which may be 64, while ported kernels have warps "
               "of 32; use 32 if it shapes a launch");
  }

  void reportHardwareWidth(Context &File) {
    for (const ReachedFile *Reached : File.reach().files()) {
      const bool IsHipHeader =
          Reached != &File.main() &&
          (File.options().Written == Dialect::Hipify
               ? !assumes32Lanes(File.reach(), *Reached)
               : llvm::any_of(Reached->Source->includes(), [&](const Include &I) {
                   return isHipHeader(I.path()) && Reached->Source->isUnconditional(I.Name->Branch);
                 }));
      for (const Token &T : each(warpNames(*Reached->Source)))
        if (!T.is("__syncwarp") && (IsHipHeader || Reached->isForAmd(T)) && !Own.contains(T.Text) &&
            !Reached->Source->isSwitchedOff(T.Offset))
          return warnOnce(
              File, *FirstPorted,
              fmt::format("this now means a warp of 32 lanes, while the HIP code of this "
                          "file or its headers uses '{}' for the hardware's width",
                          T.Text));
    }
  }

  void warnOnce(Context &File, const Token &T, const std::string &Message) {
    if (Said.insert(Message).second)
      File.report(Severity::Warning, T, Message);
  }

  llvm::StringSet<> Own, Said;
  std::vector<Span> Hidden;
  const Token *FirstPorted = nullptr;
  bool HasDeviceCode = false;
};

} // namespace

HIPSHIFT_RULE(WarpWidth)

} // namespace hipshift
