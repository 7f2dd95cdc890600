// Two case labels that have one value in HIP.

#include "Collision.h"
#include "Rule.h"

#include "llvm/ADT/MapVector.h"

namespace hipshift {
namespace {

struct Label {
  const Token *First, *Last, *Name;
  bool IsWholeArm; ///< a macro that brings its statements along
};

bool isPlainLabel(const Token &T) { return T.is("case") || (T.is("default") && T.next().is(":")); }

class CaseCollision : public Rule {
public:
  Stage stage() const override { return Stage::Structure; }

  void run(Context &File) override {
    // By the switch's brace, and the value.
    llvm::MapVector<std::pair<const Token *, StringRef>, std::vector<Label>> Switches;
    for (const Token *Name : File.cudaNames())
      if (const std::optional<Label> L = labelAt(File, *Name); L && !Name->Row->HipForm.empty())
        Switches[{&L->First->parent(), Name->Row->HipForm}].push_back(*L);

    for (const auto &[Key, Labels] : Switches) {
      for (size_t I = 1; I < Labels.size(); ++I) {
        std::vector<Place> Rivals;
        for (const Label &Earlier : ArrayRef(Labels).take_front(I))
          if (Earlier.Name->Row != Labels[I].Name->Row &&
              canMeet({&File.main(), Earlier.Name}, {&File.main(), Labels[I].Name}))
            Rivals.push_back({&File.main(), Earlier.Name});
        if (!Rivals.empty())
          resolve(File, Labels[I], Rivals);
      }
    }
  }

private:
  static const Macro *caseMacro(const Context &File, const Token &Name) {
    for (const ReachedMacro &M : File.reach().macros(Name.Text))
      if (const ArrayRef<Token> Body = M.Definition->Body;
          Body.size() > 2 && Body[0].is("case") && M.Definition->hasParameter(Body[1].Text))
        return M.Definition;
    return nullptr;
  }

  static std::optional<Label> labelAt(const Context &File, const Token &Name) {
    const Token *First = &Name.previous();
    if (First->is("::"))
      First = First->previous().is("case") ? &First->previous() : &First->previous().previous();
    if (First->is("case") && Name.next().is(":"))
      return Label{First, &Name.next(), &Name, false};
    if (First->is("(") && First->match() && caseMacro(File, First->previous())) {
      const Token &Close = First->match();
      return Label{&First->previous(), Close.next().is(";") ? &Close.next() : &Close, &Name, true};
    }
    return std::nullopt;
  }

  static bool startsArm(const Context &File, const Token &T) {
    return isPlainLabel(T) || caseMacro(File, T);
  }

  /// Whether control can reach \p T from the statement before it.
  static bool isFallenInto(const Token &T) {
    const Token *End = &T.previous();
    if (End->is("}") && End->match().previous().is(":"))
      End = &End->previous();
    if (!End->is(";"))
      return !End->is("{");
    const Token *First = &End->previous();
    while (First->previous() && !First->previous().isAny({";", "{", "}", ":"}))
      First = First->is(")") ? &First->match() : &First->previous();
    return !First->isAny({"break", "return", "continue", "throw", "goto"});
  }

  static void resolve(Context &File, const Label &L, ArrayRef<Place> Rivals) {
    const Token &Other = *Rivals.front().At;
    // `case A: case B:` lead to the same statements, so nothing is lost with B.
    const Token *Sibling = &L.First->previous();
    while (Sibling->is(":") && &Sibling->previous() != &Other &&
           Sibling->previous().previous().is("case"))
      Sibling = &Sibling->previous().previous().previous();
    const bool IsRedundant = !L.IsWholeArm && &Sibling->previous() == &Other && Sibling->is(":");

    // Statements that only this label reaches go with it.
    const Token *Last = L.Last;
    if (!L.IsWholeArm && !isFallenInto(*L.First)) {
      const Token *Next = &L.Last->next();
      while (*Next && !Next->is("}") && !startsArm(File, *Next))
        Next = &Next->skip();
      if (*Next && Next->previous().Branch == L.First->Branch)
        Last = &Next->previous();
    }

    const std::string Cause =
        fmt::format("'{}' and '{}' have one value in HIP", L.Name->Text, Other.Text);
    if (IsRedundant && L.First->inDirective() && Other.Directive == L.First->Directive)
      File.remove(*L.First, *L.Last);
    else if (!leaveOut(File, *L.First, *Last, Rivals, IsRedundant,
                       fmt::format("the same value as {}", Other.Row->Hip)))
      File.report(Severity::Error, *L.Name, Cause + "; remove one of the two labels");
    else if (!IsRedundant)
      File.report(Severity::Warning, *L.Name, Cause + ", so the first label now handles both");
  }
};

} // namespace

HIPSHIFT_RULE(CaseCollision)

} // namespace hipshift
