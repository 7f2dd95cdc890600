#include "Analysis/Collision.h"

#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

StringRef ported(const Token &T) { return T.Row && !T.Row->Hip.empty() ? T.Row->Hip : T.Text; }

std::string negated(StringRef Condition) {
  if (Condition.contains(' '))
    return fmt::format("!({})", Condition);
  return Condition.consume_front("!") ? Condition.str() : "!" + Condition.str();
}

std::string conditionOf(ChangeBuilder &Out, const Directive &Line, bool IsHandPorted,
                        const Token &Use) {
  std::string Text;
  for (const Token &T : Line.operands()) {
    if (!Text.empty() && T.previous().End != T.Offset)
      Text += ' ';
    if (IsHandPorted)
      Text += T.Text;
    else if (T.Row && T.Row->traits().Level && !isTestedForDefinition(T))
      Text += Out.useAdapter(*T.Row, Use);
    else
      Text += ported(T);
  }
  if (Line.Name.ends_with("def"))
    return fmt::format("{}defined({})", Line.Name.ends_with("ndef") ? "!" : "", Text);
  // Brackets, so that it can stand beside others.
  return llvm::all_of(Text, [](char C) { return llvm::isAlnum(C) || C == '_'; }) ? Text
                                                                                 : "(" + Text + ")";
}

/// What must hold, beyond what already holds at \p Use, for a build to have \p Other.
std::string extraConditions(const Context &Ctx, ChangeBuilder &Out, Place Other, const Token &Use) {
  std::vector<std::string> Parts;
  for (Place P = Other; P.File; P = {P.File->Includer, P.File->Via ? P.File->Via->Name : nullptr}) {
    const ArrayRef<Branch> Branches = P.File->Source->branches();
    for (uint32_t I = P.At->Branch; I; I = Branches[I].Parent) {
      if (Branches[I].IsOnceGuard ||
          (P.File == &Ctx.main() && Ctx.source().encloses(I, Use.Branch)))
        continue;
      const bool IsHandPorted = P.File->States[I].IsHandPorted;
      for (uint32_t Earlier = Branches[I].First; Earlier != I; Earlier = Branches[Earlier].Next)
        Parts.push_back(negated(conditionOf(Out, *Branches[Earlier].Open, IsHandPorted, Use)));
      if (Branches[I].Open->isCondition())
        Parts.push_back(conditionOf(Out, *Branches[I].Open, IsHandPorted, Use));
    }
  }
  return llvm::join(Parts, " && ");
}

} // namespace

bool canMeet(Place A, Place B) {
  if (A.File->state(*A.At).Taken == Truth::False || B.File->state(*B.At).Taken == Truth::False)
    return false;
  if (A.File != B.File)
    return true;
  const ArrayRef<Branch> Branches = A.File->Source->branches();
  for (uint32_t I = A.At->Branch; I; I = Branches[I].Parent)
    for (uint32_t J = B.At->Branch; J; J = Branches[J].Parent)
      if (I != J && Branches[I].First == Branches[J].First)
        return false;
  return true;
}

bool portToSameText(const Token &FirstA, const Token &LastA, const Token &FirstB,
                    const Token &LastB) {
  return std::ranges::equal(through(&FirstA, &LastA), through(&FirstB, &LastB), {}, ported, ported);
}

bool leaveOut(const Context &Ctx, ChangeBuilder &Out, const Token &First, const Token &Last,
              ArrayRef<Place> Duplicates, bool IsRedundant, StringRef Reason) {
  if (!Last || First.inDirective() || First.Branch != Last.Branch ||
      Ctx.source().isSwitchedOff(First.Offset) || Ctx.source().isSwitchedOff(Last.Offset))
    return false;
  std::vector<std::string> Absent;
  bool IsAlways = false;
  for (const Place Other : Duplicates) {
    const std::string Present = extraConditions(Ctx, Out, Other, First);
    IsAlways |= Present.empty();
    Absent.push_back(negated(Present));
  }
  if (IsAlways && IsRedundant) {
    Out.remove(First, Last);
    return true;
  }
  Out.insertLinesBefore(
      First, fmt::format("#if {} /* {} */\n", IsAlways ? "0" : llvm::join(Absent, " && "), Reason));
  Out.insertLinesAfter(Last, "#endif\n");
  return true;
}

void preferOverHip(ChangeBuilder &Out, const Token &Name) {
  Out.includes().needSupport("prefer.h", Name);
  Out.insertBefore(startOfSpecifiers(Name), "HIPSHIFT_PREFER ");
}

} // namespace hipshift
