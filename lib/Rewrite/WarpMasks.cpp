#include "WarpMasks.h"

#include "Declarations.h"
#include "Functions.h"
#include "WarpCalls.h"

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

/// The last word of the type that \p Name is declared with here, or none.
const Token &typeBefore(const Token &Name) {
  const Token &Type = Name.previous().is("const") ? Name.previous().previous() : Name.previous();
  const bool Declares = Type.isIdentifier() && !Type.isAny({"return", "else", "case", "do"}) &&
                        Name.next().isAny({"=", ",", ")", ";", "{"});
  return Declares ? Type : Token::none();
}

class Masks {
public:
  explicit Masks(const Reach &Files) : Files(Files) {}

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
    for (const auto &[Where, M] : Files.macros(Name.Text))
      Add(M->Body.empty() ? MaskWidth::Other
                          : of(*Where, M->Body.front(), M->Body.back(), Depth + 1));
    if (Width)
      return *Width;

    const auto Declares = [&](const ReachedFile &In, const Token &T) {
      if (!typeBefore(T) || In.isForNvidia(T))
        return false;
      Add(isNarrowType(typeBefore(T)) ? MaskWidth::Narrow : MaskWidth::Other);
      return true;
    };
    // The nearest declaration, or each of those that an #if chooses among.
    const ArrayRef<const Token *> Uses = File.Source->uses(Name.Text);
    for (const Token *T : llvm::reverse(ArrayRef(Uses.begin(), llvm::lower_bound(Uses, &Name))))
      if (Declares(File, *T) && File.Source->encloses(T->Branch, Name.Branch))
        break;
    for (const ReachedFile *Header : Width ? ArrayRef<const ReachedFile *>() : Files.files())
      for (const Token &T : each(Header->Source->uses(Name.Text)))
        if (!T.parent().is("("))
          Declares(*Header, T);
    return Width.value_or(MaskWidth::Unseen);
  }

  const Reach &Files;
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

} // namespace

MaskWidth maskWidth(const Reach &Files, Place Call) {
  const Token &Name = *Call.At;
  if (!isWarpCall(Name) || !Name.Text.contains("sync") || !isPorted(*Call.File, Name) ||
      Call.File->state(Name).IsRuledOut)
    return MaskWidth::Other;
  const std::optional<std::vector<Argument>> Arguments = argumentsOf(Name.next());
  if (!Arguments || Arguments->empty())
    return MaskWidth::Other;
  const auto [First, Last] = Arguments->front();
  const MaskWidth Width =
      First > Last ? MaskWidth::Other : Masks(Files).of(*Call.File, *First, *Last, 0);
  return Width == MaskWidth::Other || isProjectsOwn(Files, Name.Text) ? MaskWidth::Other : Width;
}

bool dependsOnWarpWidth(const Token &T) {
  return T.is("warpSize") || (isWarpCall(T) && !T.next().next().is(")")) || T.is("__activemask");
}

bool assumes32Lanes(const Reach &Files, const ReachedFile &File) {
  if (llvm::none_of(each(File.Source->where<dependsOnWarpWidth>()),
                    [&](const Token &T) { return isPorted(File, T); }))
    return false;
  const std::string PortedMark = supportGuardMacro("warp.h");
  return llvm::any_of(Files.closure(File), [&](const ReachedFile *Each) {
    return (Each != &File && !Each->Source->uses(PortedMark).empty()) ||
           llvm::any_of(warpNames(*Each->Source), [&](const Token *T) {
             return maskWidth(Files, {Each, T}) == MaskWidth::Narrow && !Each->isForAmd(*T);
           });
  });
}

} // namespace hipshift
