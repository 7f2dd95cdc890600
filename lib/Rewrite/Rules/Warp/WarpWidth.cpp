// Keeps warps at the 32 lanes that CUDA code assumes, also where a wavefront has 64.

#include "Analysis/WarpCalls.h"
#include "Analysis/WarpMasks.h"
#include "Preprocessor/Shims.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"
#include "Syntax/TopLevel.h"

#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

/// As a macro, a macro's parameter, or anything else.
bool isDeclared(const SourceFile &File, const Token &T) {
  const Macro *M = File.macroOf(T);
  return (M && (M->Name == &T || M->hasParameter(T.Text))) || isSurelyDeclared(File, T);
}

/// The uses of the warp functions and of `warpSize`, without those of members.
TokenList usesIn(const Context &Ctx) {
  TokenList Uses;
  llvm::copy_if(warpNames(Ctx.source()), std::back_inserter(Uses), [&](const Token *T) {
    return Ctx.isEditable(*T) && !qualifierOf(*T) && !isMemberAccess(*T) &&
           !isDeclared(Ctx.source(), *T);
  });
  return Uses;
}

/// Each `.warpSize` that is read.
TokenList memberReads(const Context &Ctx) {
  TokenList Reads;
  llvm::copy_if(Ctx.source().uses("warpSize"), std::back_inserter(Reads), [&](const Token *T) {
    return Ctx.isEditable(*T) && isMemberAccess(*T) &&
           !T->next().isAny({"=", "(", "+=", "-=", "*=", "/=", "<<=", ">>=", "++", "--"});
  });
  return Reads;
}

/// Whether the tokens can go without losing an effect: `a.b[i]->warpSize` or `(*p).warpSize`.
bool isPlainAccess(ArrayRef<Token> Tokens) {
  return llvm::all_of(Tokens, [&](const Token &T) {
    const bool IsCall = T.is("(") && &T != Tokens.begin() && !T.previous().isAny({"(", "*"});
    return T.Directive == Tokens.front().Directive && !IsCall &&
           (T.isIdentifier() || T.Kind == TokenKind::Number ||
            T.isAny({".", "->", "::", "[", "]", "(", ")", "*"}));
  });
}

/// Whether a file that this port does not see may instantiate the template around \p T.
bool mayBeInstantiatedElsewhere(const Context &Ctx, const Token &T) {
  const Language Lang = Ctx.options().Lang;
  const TopLevelDeclaration *Around = topLevelDeclarationOf(Ctx.source(), T);
  return Lang == Language::Header || Lang == Language::CudaHeader || !Around ||
         llvm::any_of(Around->Names, [&](const Token *Name) {
           return Ctx.reach().anyUse({Name->Text},
                                     [&](Place Use) { return Use.File != &Ctx.main(); });
         });
}

class WarpWidth : public Rule {
public:
  Stage stage() const override { return Stage::Phrases; }

  std::vector<Place> triggers(const Context &Ctx) override {
    if (warpNames(Ctx.source()).empty())
      return {};
    findOwnNames(Ctx);
    TokenList Names = memberReads(Ctx);
    for (const Token *T : usesIn(Ctx))
      if (T->is("warpSize") && MayBeHidden && !Own.contains(T->Text))
        Names.push_back(T);
    std::vector<Place> Places =
        Ctx.options().HasNativeWarps ? std::vector<Place>() : Ctx.places(Names);
    // Only in code that may be HIP does the width of a mask tell anything.
    const bool MayBeHip = Ctx.profile().IsHip == Truth::True || Ctx.reach().includesHipAlready();
    const ArrayRef<const ReachedFile *> Files = Ctx.reach().files();
    for (const ReachedFile *In :
         Files.take_front(Ctx.profile().ExpectsHardwareWarps ? Files.size() : size_t{MayBeHip}))
      for (const Token *Call : warpNames(*In->Source))
        addMaskTriggers(Ctx, {In, Call}, Places);
    return Places;
  }

  void match(const Context &Ctx, const Ast &Tree) override {
    using namespace clang;
    Tree.forEachMember([&](const Token &Name, QualType Class, const Expr &Whole) {
      if (Name.is("warpSize") && Tree.toolkitClass(Class) == "cudaDeviceProp")
        OfDevice[&Name] = Tree.tokensOf(Whole.getSourceRange()).first;
      else if (Name.is("warpSize"))
        OfOther.insert(&Name);
    });
    Tree.forEach<CXXDependentScopeMemberExpr>(
        ast_matchers::cxxDependentScopeMemberExpr(),
        [&](const CXXDependentScopeMemberExpr &Pattern) {
          if (const Token &Name = Tree.tokenAt(Pattern.getMemberLoc());
              Name.is("warpSize") && mayBeInstantiatedElsewhere(Ctx, Name))
            Open.insert(&Name);
        });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const bool IsNative = Ctx.options().HasNativeWarps;
    for (const Token *T : Ctx.cudaNames())
      if (!IsNative && !Ctx.keepsHardwareWarps() && T->Row->Hip == "hipDeviceAttributeWarpSize" &&
          T->Row->adapter() && !T->previous().is("case"))
        Out.replace(*T, Out.useAdapter(*T->Row, *T));

    const TokenList Uses = usesIn(Ctx);
    const auto HasMask = [&](const Token *T, MaskWidth Width) {
      return Ctx.isHip(*T) && maskWidth(Ctx, Ctx.place(*T)) == Width;
    };
    // HIP refuses a 32-bit mask, so a file that has one is CUDA whatever it includes.
    const bool IsCudaAfterAll =
        llvm::any_of(Uses, [&](const Token *T) { return HasMask(T, MaskWidth::Narrow); });
    const auto IsCuda = [&](const Token &T) {
      return !Ctx.isHip(T) || (IsCudaAfterAll && Ctx.main().state(T).For != Vendor::Amd);
    };
    for (const Token *T : Uses) {
      if (IsCuda(*T) && (!IsNative || T->Text.contains("sync")))
        port(Ctx, Out, *T);
      else if (Ctx.profile().ExpectsHardwareWarps && HasMask(T, MaskWidth::Unseen))
        warnOnce(Out, *T,
                 "HIP needs a 64-bit mask, and the declaration of this mask was not found; if it "
                 "has 32 bits, set 'dialect: cuda' in .hipshift.yaml, or name its header's folder "
                 "under 'include' there");
    }
    for (const Token *T : memberReads(Ctx))
      if (IsCuda(*T) && !IsNative)
        portProperty(Ctx, Out, *T);
    if (FirstPorted && !IsNative)
      reportHardwareWidth(Ctx, Out);
  }

private:
  void findOwnNames(const Context &Ctx) {
    for (const ReachedFile *Reached : Ctx.reach().files()) {
      const SourceFile &File = *Reached->Source;
      for (const Token &T : each(warpNames(File))) {
        if (Reached->state(T).TakenOnDevice == Truth::False || File.isSwitchedOff(T.Offset))
          continue;
        const std::optional<Declaration> Found = declarationAt(File, T);
        const bool IsMacro = T.inDirective() && T.previous().is("define");
        if (IsMacro || (Found && Found->IsSure &&
                        (!T.is("warpSize") || Found->Where == Declaration::Scope::Global)))
          Own.insert(T.Text);
        else if (Found && T.is("warpSize"))
          MayBeHidden |= Reached == &Ctx.main() || Found->Where != Declaration::Scope::Local;
      }
    }
  }

  /// Elsewhere `warpSize` comes from a header that is not the project's.
  static bool hasDeviceCode(const SourceFile &File) {
    return !File.usesOfAny({"__device__", "__global__", "threadIdx"}).empty() ||
           llvm::any_of(each(warpNames(File)),
                        [](const Token &T) { return isWarpCall(T) || T.inDirective(); });
  }

  void port(const Context &Ctx, ChangeBuilder &Out, const Token &T) {
    const bool IsSize = T.is("warpSize");
    const Meaning::Origin Origin = Own.contains(T.Text)    ? Meaning::Origin::Unknown
                                   : IsSize && MayBeHidden ? Ctx.meaningOf(T).DeclaredBy
                                                           : Meaning::Origin::Toolkit;
    if (Origin == Meaning::Origin::Unknown && Ctx.reach().macros(T.Text).empty() &&
        Ctx.main().state(T).TakenOnDevice != Truth::False)
      warnOnce(Out, T,
               fmt::format("the project declares '{}' too, so the name is left as it is, and any "
                           "use that means CUDA's gets the hardware's width, which may be 64 "
                           "lanes; rename the project's declaration, and port it again",
                           T.Text));
    const bool IsPortable = IsSize ? Ctx.isOnlyForNvcc() || Ctx.source().derived<hasDeviceCode>()
                                   : !T.is("__syncwarp") || !T.next().next().is(")");
    if (Origin != Meaning::Origin::Toolkit || !IsPortable)
      return;
    if (!IsSize)
      Out.includes().needSupport(warpHeader(Ctx.options()), T);
    Out.replace(T.previous().is("::") ? T.previous() : T, T,
                IsSize ? "32" : fmt::format("hipshift::{}", T.Text.drop_front(2)));
    FirstPorted = FirstPorted ? FirstPorted : &T;
  }

  /// The host must shape its launches by the width that the kernels see.
  void portProperty(const Context &Ctx, ChangeBuilder &Out, const Token &T) {
    if (OfOther.contains(&T) && !OfDevice.contains(&T))
      return;
    const Token &First = OfDevice.lookup(&T) ? *OfDevice.lookup(&T) : Token::none();
    const Token &Before = First.previous(), &Earlier = Before.previous();
    const bool NeedsVariable =
        Before.isAny({"++", "--"}) ||
        (Before.is("&") && (Earlier.Kind == TokenKind::Punctuator || Earlier.is("return")) &&
         !Earlier.is("]"));
    const auto CanGo = [&](const Token &Part) {
      return Ctx.isEditable(Part) && !Part.Row && !Out.hasClaimed(Part);
    };
    if (First && !NeedsVariable && !OfOther.contains(&T) && !Open.contains(&T) &&
        isPlainAccess(through(&First, &T)) && llvm::all_of(upTo(&First, &T), CanGo))
      Out.replace(First, T, "32");
    else
      warnOnce(Out, T,
               "if this is the device property, it gives the hardware's width, which may be 64, "
               "while ported kernels have warps of 32; write 32 if the value sizes a launch");
  }

  void reportHardwareWidth(const Context &Ctx, ChangeBuilder &Out) {
    for (const ReachedFile *Reached : Ctx.reach().files()) {
      const bool IsHipHeader =
          Reached != &Ctx.main() &&
          (Ctx.profile().ExpectsHardwareWarps ? !assumes32Lanes(Ctx, *Reached)
                                              : includesHipAlways(*Reached->Source));
      for (const Token &T : each(warpNames(*Reached->Source)))
        if (!T.is("__syncwarp") && (IsHipHeader || Reached->isForAmd(T)) && !Own.contains(T.Text) &&
            !Reached->Source->isSwitchedOff(T.Offset))
          return warnOnce(
              Out, *FirstPorted,
              fmt::format("this now means a warp of 32 lanes, while the HIP code of this file or "
                          "its headers uses '{}' for the hardware's width; check that the two do "
                          "not share lane numbers or masks",
                          T.Text));
    }
  }

  void warnOnce(ChangeBuilder &Out, const Token &T, const std::string &Message) {
    if (Said.insert(Message).second)
      Out.report(Severity::Warning, T, Message);
  }

  /// The names that the project declares in a way that Clang could not tell from CUDA's.
  llvm::StringSet<> Own;
  bool MayBeHidden = false; ///< whether a local variable or a member may be called `warpSize`
  /// The members `warpSize` by their classes in any instantiation: the device's, each with the
  /// first token of its object; another's; and those that further instantiations may give any
  /// class.
  llvm::DenseMap<const Token *, const Token *> OfDevice;
  llvm::DenseSet<const Token *> OfOther, Open;
  llvm::StringSet<> Said;
  const Token *FirstPorted = nullptr;
};

} // namespace

HIPSHIFT_RULE(WarpWidth)

} // namespace hipshift
