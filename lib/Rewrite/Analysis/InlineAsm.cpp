#include "Analysis/InlineAsm.h"

#include "Analysis/DeviceCode.h"
#include "Syntax/Literals.h"
#include "Syntax/Ranges.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace hipshift {
namespace {

std::string unescaped(const Token &Literal) {
  const StringRef Text = stringIn(Literal);
  if (Literal.Text.starts_with("R"))
    return Text.str();
  std::string Plain;
  for (size_t I = 0; I < Text.size(); ++I)
    Plain += Text[I] != '\\' ? Text[I] : Text.substr(++I).starts_with("n") ? '\n' : ' ';
  return Plain;
}

/// RISC-V's and Arm's mnemonics have dots too, but not both such a stem and such a modifier.
bool isSurelyPtx(StringRef Name) {
  static const llvm::Regex Instruction(
      "^(trap|exit|brkpt)$|"
      "^(abs|activemask|addc?|and|applypriority|atom|bar|barrier|bfe|bfi|bfind|bmsk|bra|brev|call|"
      "clusterlaunchcontrol|clz|cnot|copysign|cos|cp|createpolicy|cvta?|discard|div|dp[24]a|elect|"
      "ex2|fence|fma|fns|getctarank|griddepcontrol|isspacep|ldu?|ldmatrix|lg2|lop3|madc?|mad24|"
      "mapa|match|max|mbarrier|membar|min|mma|mov|movmatrix|mul|mul24|multimem|nanosleep|neg|not|"
      "or|popc|prefetchu?|prmt|rcp|red|redux|rem|rsqrt|sad|selp|set|setmaxnreg|setp|shf|shfl|shl|"
      "shr|sin|slct|sqrt|st|stmatrix|subc?|suld|sust|szext|tanh|tcgen05|tensormap|testp|tex|tld4|"
      "vote|wgmma|wmma|xor|v[a-z]+[24]?\\.[su]32\\.[su]32)"
      "(\\.[^.]*)*\\.((b|s|u|f|bf|tf)[0-9]+(x2)?|pred|sync|aligned|async|arrive|wait|uni|gl|cta|"
      "gpu|sys|cluster|proxy|global|shared|tensormap|launch_dependents)?($|[.:])");
  return Instruction.match(Name);
}

/// The first instruction's name, if it may be PTX: it has a dot, or is one of the few without.
std::string firstInstruction(StringRef Text) {
  for (StringRef Statement : llvm::split(Text, ';')) {
    Statement = Statement.ltrim("({} \t\r\n");
    while (Statement.starts_with("//"))
      Statement = Statement.split('\n').second.ltrim("{} \t\r\n");
    if (Statement.starts_with("@"))
      Statement = Statement.drop_until(llvm::isSpace).ltrim();
    if (const StringRef Label = Statement.take_until(llvm::isSpace); Label.ends_with(":"))
      Statement = Statement.drop_front(Label.size()).ltrim();
    const StringRef Name = Statement.take_while(
        [](char C) { return llvm::isAlnum(C) || C == '.' || C == '_' || C == ':'; });
    const StringRef Stem = Name.split('.').first;
    const bool IsArm = Stem == "b" || Statement.contains(".4s");
    if ((Name.contains('.') && !Stem.empty() && !IsArm) ||
        llvm::is_contained({"trap", "exit", "brkpt"}, Name))
      return Name.str();
    // A blank may stand before a modifier, as it does before a CPU's label.
    if (std::string Joined =
            (Name + Statement.substr(Name.size()).ltrim().take_until(llvm::isSpace)).str();
        !Stem.empty() && isSurelyPtx(Joined))
      return Joined;
  }
  return "";
}

bool isAmdInstruction(StringRef Text) {
  return Text.contains('_') &&
         llvm::is_contained({"buffer", "ds", "flat", "global", "image", "s", "scratch", "v"},
                            Text.ltrim().split('_').first);
}

/// Returns false if a macro stands for a part of the list.
bool readOperands(const Token *T, PtxStatement &Found) {
  for (size_t Colons = 0; *T && T != Found.Close; T = &T->skip()) {
    if (T->isAny({":", "::"})) {
      Colons += T->Text.size();
    } else if (Colons < 3 && T->Kind == TokenKind::Literal && T->next().is("(")) {
      Found.Operands.push_back({T, &T->next()});
      T = &T->next();
    } else if (!T->is(",") && !(Colons == 3 && T->Kind == TokenKind::Literal)) {
      return false;
    }
  }
  return true;
}

std::optional<PtxStatement> statementAt(const Context &Ctx, const Token &Keyword) {
  const Token &Open = Keyword.next().is("(") ? Keyword.next() : Keyword.next().next();
  if (!Open.is("(") || !Open.match() || Keyword.next().isAny({"asm", "__asm", "__asm__"}))
    return std::nullopt;
  PtxStatement Found{&Keyword, &Open.match()};
  std::string Text;
  bool IsWhole = llvm::all_of(through(&Keyword, Found.Close),
                              [&](const Token &T) { return T.Directive == Keyword.Directive; });
  const Token *T = &Open.next();
  for (; *T && !T->isAny({":", "::", ")"}); T = &T->skip()) {
    Text += unescaped(*T);
    IsWhole &= T->Kind == TokenKind::Literal;
  }
  IsWhole &= readOperands(T, Found);
  Found.IsComposed = !IsWhole;

  if (isAmdInstruction(Text))
    return std::nullopt;
  Found.Obstacle = firstInstruction(Text);
  const bool IsOnDevice = runsOnDevice(writtenSpace(Ctx.reach(), Ctx.place(Keyword)));
  if (!Found.Obstacle.empty() && !Ctx.isOnlyForNvcc() && !IsOnDevice &&
      !isSurelyPtx(Found.Obstacle))
    return std::nullopt;
  if (Found.Obstacle.empty()) {
    if (!IsOnDevice || Ctx.isHip(Keyword) ||
        Ctx.main().state(Keyword).TakenOnDevice == Truth::False)
      return std::nullopt;
    const auto Parsed = llvm::expectedToOptional(ptx::translate(Text, {}, false));
    Found.IsEmpty = IsWhole && Parsed && Parsed->Statements.empty();
    const StringRef First = StringRef(Text).ltrim().take_until(llvm::isSpace);
    Found.Obstacle = Found.IsEmpty                                 ? ""
                     : First.empty() || Open.next().isIdentifier() ? Open.next().Text
                                                                   : First;
    return Found;
  }
  std::vector<std::string> Constraints;
  Constraints.reserve(Found.Operands.size());
  for (const AsmOperand &Each : Found.Operands)
    Constraints.push_back(stringIn(*Each.Constraint).str());
  if (!IsWhole) {
    Found.Obstacle = StringRef(Found.Obstacle).split("..").first.rtrim('.').str();
    return Found;
  }
  Expected<ptx::Translation> Result =
      ptx::translate(Text, Constraints, Ctx.options().HasNativeWarps);
  // The instruction after a label says more than the label.
  if (std::string Cause = Result ? "" : toString(Result.takeError()); !Cause.ends_with(':'))
    Found.Obstacle = std::move(Cause);
  if (Found.Obstacle.empty())
    Found.Ported = std::move(*Result);
  return Found;
}

/// A function that is called between the two could set the carry itself.
bool callsBetween(const Token &First, const Token &Last) {
  return llvm::any_of(upTo(&First, &Last), [](const Token &T) {
    return T.isIdentifier() && T.next().is("(") && !T.isAny({"if", "for", "while", "sizeof"});
  });
}

/// A statement may take its carry from the one before it, in the same function.
void linkCarries(const Context &Ctx, std::vector<PtxStatement> &All) {
  PtxStatement *Setter = nullptr;
  const Token *End = nullptr;
  for (PtxStatement &S : All) {
    if (End && callsBetween(*End, *S.Keyword))
      Setter = nullptr;
    End = S.Close;
    if (S.Ported && S.Ported->Takes != ptx::Carry::None) {
      const Token *Body = functionAround(Ctx.source(), *S.Keyword).Body;
      if (*Body && Setter && Setter->Ported->Leaves == S.Ported->Takes &&
          functionAround(Ctx.source(), *Setter->Keyword).Body == Body) {
        S.SharesCarryIn = Setter->SharesCarryIn = Body;
      } else {
        S.Obstacle = S.Ported->Takes == ptx::Carry::OfSum ? "addc" : "subc";
        S.Ported.reset();
      }
    }
    if (!S.Ported || S.Ported->Leaves != ptx::Carry::None)
      Setter = S.Ported ? &S : nullptr;
  }
  // Through a branch or a loop, any other setter in that function may come last too.
  const Token *Done = nullptr;
  for (const PtxStatement &Taker : All) {
    const Token *Body =
        Taker.Ported && Taker.Ported->Takes != ptx::Carry::None ? Taker.SharesCarryIn : nullptr;
    if (!Body || std::exchange(Done, Body) == Body)
      continue;
    for (auto S = std::ranges::upper_bound(All, Body, {}, &PtxStatement::Keyword);
         S != All.end() && S->Keyword < &Body->match(); ++S)
      if (S->Ported && S->Ported->Leaves != ptx::Carry::None)
        S->SharesCarryIn = Body;
  }
}

std::vector<PtxStatement> translateAll(const Context &Ctx) {
  std::vector<PtxStatement> All;
  for (const Token &T : each(Ctx.source().usesOfAny({"asm", "__asm", "__asm__"})))
    if (Ctx.isEditable(T))
      if (std::optional<PtxStatement> Found = statementAt(Ctx, T))
        All.push_back(std::move(*Found));
  return All;
}

} // namespace

std::vector<PtxStatement> findPtx(const Context &Ctx) {
  std::vector<PtxStatement> All;
  llvm::copy_if(Ctx.derived<translateAll>(), std::back_inserter(All),
                [&](const PtxStatement &S) { return Ctx.isEditable(*S.Keyword); });
  linkCarries(Ctx, All);
  return All;
}

std::vector<Place> emptyAsmStatements(const Context &Ctx) {
  std::vector<Place> Keywords;
  for (const Token &T : each(Ctx.source().usesOfAny({"asm", "__asm", "__asm__"}))) {
    const Token &Text = (T.next().is("(") ? T.next() : T.next().next()).next();
    const bool HasNoInstruction = Text.Kind == TokenKind::Literal &&
                                  Text.next().isAny({":", "::"}) &&
                                  firstInstruction(unescaped(Text)).empty();
    if (HasNoInstruction && Ctx.isCuda(T) && mayRunOnDevice(Ctx, T))
      Keywords.push_back(Ctx.place(T));
  }
  return Keywords;
}

} // namespace hipshift
