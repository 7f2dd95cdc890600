#include "Helpers.h"

#include "CaseLabels.h"
#include "Declarations.h"
#include "Functions.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

using Form = Helper::Form;

bool isLacking(const Context &File, const ReachedFile &In, const Token &T) {
  return T.Row &&
         (!T.Row->isPortable() || (callsRuntime(T) && functionAround(File, T).isOnlyOnDevice())) &&
         !File.isDisowned(*T.Row) && mustExist(T) && !In.isForNvidia(T) &&
         !In.Source->isSwitchedOff(T.Offset) && !T.previous().isAny({".", "->"}) &&
         !qualifierOf(T) && !T.Row->has("as-argument") &&
         (T.inDirective() || !labelAt(File.reach(), T)) && !declarationAt(*In.Source, T);
}

/// A macro that stands alone above a blank line, or an access specifier, is no part of it.
const Token &startOfDefinition(const SourceFile &Source, const Token &Brace) {
  const Token *First = &startOfStatement(Brace);
  for (const Token *T = First; *T && T < &Brace && !T->is("template"); T = &T->skip()) {
    const size_t Below = nextLine(Source.text(), T->skip().previous().End);
    const bool IsSetOff = T->skip().Offset > Below &&
                          Source.text().slice(Below, lineEnd(Source.text(), Below)).trim().empty();
    if (IsSetOff || (T->is(":") && T->previous().isAny({"public", "protected", "private"})))
      First = &T->skip();
  }
  return *First;
}

/// The function whose body \p Brace opens. Its Lacking is empty.
std::optional<Helper> functionAt(const ReachedFile &In, const Token &Brace, bool &CanGo) {
  const Token &Around = Brace.parent();
  const Token &Keyword = Around ? keywordOfBrace(Around) : Token::none();
  if (!Brace.match() || keywordOfBrace(Brace) || (Around && !Keyword && !opensLinkageBlock(Around)))
    return std::nullopt;
  const bool IsMember = Keyword && !Keyword.is("namespace");
  Helper Found{&In, &Token::none(), &startOfDefinition(*In.Source, Brace), &Brace.match(),
               IsMember ? Form::Member : Form::Function};
  CanGo = IsMember;
  bool MustStay = false;
  for (const Token *T = Found.First; *T && T < &Brace; T = &T->skip()) {
    if (T->is("=") && !*Found.Name && !Found.First->is("template"))
      return std::nullopt;
    CanGo |=
        T->isAny({"static", "template", "constexpr"}) || T->Text.contains_insensitive("inline");
    // Without these the compiler would pick another function, and say nothing.
    MustStay |= T->isAny({"virtual", "override", "final", "operator", "~"}) ||
                (T->is("template") && T->next().next().is(">"));
    if (!*Found.Name && T->isIdentifier() && T->next().is("(") &&
        !T->isAny({"__attribute__", "__declspec", "__launch_bounds__", "decltype", "alignas"}))
      Found.Name = T;
  }
  if (!*Found.Name)
    return std::nullopt;
  const bool IsConstructor = IsMember && Keyword.next().is(Found.Name->Text);
  CanGo &= !MustStay && !IsConstructor && !Found.Name->previous().is("::") &&
           Found.First->Branch == Found.Last->Branch;
  return Found;
}

bool isMarked(const SourceFile &Source, const Token &First) {
  const Directive *Open = Source.branches()[First.Branch].Open;
  return Open && Source.text().substr(Open->Bytes.End).ltrim(" ").starts_with(HelperMark);
}

class Finder {
public:
  explicit Finder(const Context &File) : File(File) {}

  std::vector<Helper> run() {
    for (const ReachedFile *In : File.reach().files())
      collect(*In);
    for (Helper &H : Candidates)
      H.IsOnly = Definitions.lookup(H.Name->Text) == 1;
    for (size_t Before = SIZE_MAX; Before != Found.size();) {
      Before = Found.size();
      for (Helper &H : Candidates)
        if (H.Lacking.empty() && !(H.Lacking = needOf(H)).empty())
          Found.push_back(H);
    }
    return std::move(Found);
  }

private:
  void collect(const ReachedFile &In) {
    const Language Lang = File.options().Lang;
    const bool IsHeader =
        &In != &File.main() || Lang == Language::Header || Lang == Language::CudaHeader;
    const auto Add = [&](Helper H, bool CanGo) {
      H.IsGuarded = isMarked(*In.Source, *H.First);
      if (In.isForNvidia(*H.Name) || (In.state(*H.Name).Taken == Truth::False && !H.IsGuarded))
        return;
      ++Definitions[H.Name->Text];
      if (IsHeader && CanGo && !In.Source->isSwitchedOff(H.First->Offset))
        Candidates.push_back(H);
    };
    for (const Token &T : In.Source->tokens()) {
      bool CanGo = false;
      if (T.is("{") && !T.inDirective())
        if (const std::optional<Helper> H = functionAt(In, T, CanGo))
          Add(*H, CanGo);
    }
    for (const Macro &M : In.Source->macros())
      Add({&In, M.Name, M.Name, M.Body.empty() ? M.Name : &M.Body.back(), Form::Macro}, true);
  }

  /// What only some builds of the helper lack is no reason to take it from the others.
  StringRef needOf(const Helper &H) const {
    const ReachedFile &In = *H.File;
    for (const Token &T : ArrayRef(H.First, H.Last + 1)) {
      const bool IsAlways = T.Branch == H.First->Branch || In.state(T).Taken == Truth::True;
      if (!T.isIdentifier() || &T == H.Name || !IsAlways || T.Directive != H.First->Directive)
        continue;
      if (isLacking(File, In, T))
        return T.Text;
      for (const Helper &Other : Found)
        if (Other.IsOnly && Other.isUsedBy(T) &&
            (Other.What != Form::Member || !T.previous().isAny({".", "->"})))
          return Other.Lacking;
    }
    return {};
  }

  const Context &File;
  std::vector<Helper> Candidates, Found;
  llvm::StringMap<unsigned> Definitions;
};

} // namespace

bool Helper::isUsedBy(const Token &T) const {
  if (!T.is(Name->Text) || &T == Name || isTestedForDefinition(T) || T.previous().is("undef"))
    return false;
  if (What == Form::Macro)
    return !T.previous().is("define");
  if (What == Form::Function && T.previous().isAny({".", "->"}))
    return false;
  // A prototype is no use, but an explicit instantiation is.
  const Token &Before = T.previous();
  const bool IsDeclared = Before.isIdentifier() && !Before.isAny({"return", "else", "do"}) &&
                          !Before.previous().is("define") && !T.next().is("<");
  return !IsDeclared && (T.next().isAny({"(", "<", "<<<"}) || Before.is("&"));
}

bool mustExist(const Token &T) {
  // A macro that stays undefined is what the code is testing for.
  if (T.Row->Kind == NameKind::Guard || isTestedForDefinition(T))
    return false;
  // Some device functions have names as plain as `umin`.
  return T.Row->Kind != NameKind::Function || T.Text.starts_with("cu") ||
         T.next().isAny({"(", "<"});
}

std::vector<Helper> findUnportableHelpers(const Context &File) {
  const bool AnyLacks = llvm::any_of(File.reach().files(), [&](const ReachedFile *In) {
    return llvm::any_of(In->Source->tableNames(),
                        [&](const Token *T) { return isLacking(File, *In, *T); });
  });
  return AnyLacks ? Finder(File).run() : std::vector<Helper>();
}

} // namespace hipshift
