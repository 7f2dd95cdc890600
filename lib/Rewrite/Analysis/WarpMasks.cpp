#include "Analysis/WarpMasks.h"

#include "Analysis/WarpCalls.h"
#include "Syntax/Declarations.h"

#include "hipshift/Rewrite/SupportHeaders.h"

namespace hipshift {
namespace {

/// \p Last is the last word of a type.
bool isNarrowType(const Token &Last) {
  return Last.isAny({"unsigned", "int", "uint", "uint32_t", "int32_t"}) &&
         !Last.previous().is("long") && !Last.previous().previous().is("long");
}

bool isNarrowNumber(const Token &T) {
  StringRef Digits = T.Text.rtrim("uU");
  uint32_t Value = 0;
  return !Digits.consumeInteger(0, Value) && Digits.empty();
}

class Masks {
public:
  /// Each name that it asks Clang about is added to \p Asked, if that is given.
  Masks(const Context &Ctx, std::vector<Place> *Asked) : Ctx(Ctx), Asked(Asked) {}

  /// Of the expression from \p First to \p Last, by C's rule that the widest operand decides.
  MaskWidth of(const ReachedFile &File, const Token &First, const Token &Last, unsigned Depth) {
    const Token &Cast = First.is("static_cast") ? closingAngle(First.next())
                        : First.is("(")         ? First.match()
                                                : Token::none();
    if (isNarrowType(Cast.previous()) && &Cast.next().skip() == &Last.next())
      return MaskWidth::Narrow;
    MaskWidth Width = MaskWidth::Narrow;
    for (const Token *T = &First; *T && T <= &Last; T = &T->next()) {
      if (T->isIdentifier() && !isNarrowType(*T))
        Width = std::max(Width, ofName(File, *T, Depth));
      else if (T->Kind == TokenKind::Number ? !isNarrowNumber(*T) : T->isAny({".", "->", "["}))
        return MaskWidth::Other;
    }
    return Width;
  }

private:
  MaskWidth ofName(const ReachedFile &File, const Token &Name, unsigned Depth) {
    const Macro *Around = File.Source->macroOf(Name);
    if (Depth > 4 || Name.next().is("(") || Name.is("long") ||
        (Around && Around->hasParameter(Name.Text)))
      return MaskWidth::Other;
    if (Name.next().is("::"))
      return MaskWidth::Narrow; // the name after it decides
    if (Name.isAny({"UINT_MAX", "UINT32_MAX"}))
      return MaskWidth::Narrow;

    std::optional<MaskWidth> Width;
    const auto Add = [&](MaskWidth One) { Width = std::max(Width.value_or(One), One); };
    for (const auto &[Where, M] : Ctx.reach().macros(Name.Text))
      Add(M->Body.empty() ? MaskWidth::Other
                          : of(*Where, M->Body.front(), M->Body.back(), Depth + 1));
    if (Width)
      return *Width;

    if (Asked)
      Asked->push_back({&File, &Name});
    const Meaning &Is = Ctx.meaningOf(Name);
    return Is.Type.empty()        ? MaskWidth::Unseen
           : Is.IntegerBits == 32 ? MaskWidth::Narrow
                                  : MaskWidth::Other;
  }

  const Context &Ctx;
  std::vector<Place> *Asked;
};

/// As a project does that maps the masked functions to the older ones.
bool isProjectsOwn(const Reach &Files, StringRef Function) {
  return llvm::any_of(Files.files(), [&](const ReachedFile *File) {
    return llvm::any_of(each(File->Source->uses(Function)), [&](const Token &T) {
      return (T.previous().is("define") || T.next().skip().is("{")) && !File->isForNvidia(T) &&
             File->state(T).TakenOnDevice != Truth::False;
    });
  });
}

MaskWidth widthOf(const Context &Ctx, Place Call, std::vector<Place> *Asked) {
  const Token &Name = *Call.At;
  if (!isWarpCall(Name) || !Name.Text.contains("sync") || !Call.File->isPorted(Name) ||
      Call.File->state(Name).IsRuledOut)
    return MaskWidth::Other;
  const std::optional<std::vector<Argument>> Arguments = argumentsOf(Name.next());
  if (!Arguments || Arguments->empty())
    return MaskWidth::Other;
  const auto [First, Last] = Arguments->front();
  const MaskWidth Width =
      First > Last ? MaskWidth::Other : Masks(Ctx, Asked).of(*Call.File, *First, *Last, 0);
  return Width == MaskWidth::Other || isProjectsOwn(Ctx.reach(), Name.Text) ? MaskWidth::Other
                                                                            : Width;
}

} // namespace

MaskWidth maskWidth(const Context &Ctx, Place Call) { return widthOf(Ctx, Call, nullptr); }

void addMaskTriggers(const Context &Ctx, Place Call, std::vector<Place> &Triggers) {
  widthOf(Ctx, Call, &Triggers);
}

bool dependsOnWarpWidth(const Token &T) {
  return T.is("warpSize") || (isWarpCall(T) && !T.next().next().is(")")) || T.is("__activemask");
}

bool assumes32Lanes(const Context &Ctx, const ReachedFile &File) {
  if (llvm::none_of(each(File.Source->where<dependsOnWarpWidth>()),
                    [&](const Token &T) { return File.isPorted(T); }))
    return false;
  const std::string PortedMark = supportGuardMacro("warp.h");
  return llvm::any_of(Ctx.reach().closure(File), [&](const ReachedFile *Each) {
    return (Each != &File && !Each->Source->uses(PortedMark).empty()) ||
           llvm::any_of(warpNames(*Each->Source), [&](const Token *T) {
             return maskWidth(Ctx, {Each, T}) == MaskWidth::Narrow && !Each->isForAmd(*T);
           });
  });
}

} // namespace hipshift
