#include "Analysis/Guards.h"

#include "Analysis/Helpers.h"
#include "Analysis/Scopes.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

/// By the first branch of each ladder.
llvm::BitVector laddersWithLevels(const SourceFile &File) {
  llvm::BitVector Found(File.branches().size());
  for (const Branch &B : File.branches().drop_front())
    for (const Token &T : B.Open->operands())
      if (T.Row && T.Row->traits().Level && !isTestedForDefinition(T))
        Found.set(B.First);
  return Found;
}

bool isFailure(const Token &T) {
  const Token &Condition = T.next().next();
  if (T.isAny({"assert", "static_assert"}))
    return Condition.isAny({"0", "false", "!"}) && Condition.next().Kind != TokenKind::Identifier;
  return T.isAny({"__trap", "abort"}) || (T.is("error") && T.inDirective());
}

} // namespace

bool testsLevel(const SourceFile &File, const Branch &B) {
  return File.derived<laddersWithLevels>()[B.First];
}

Obstacles::Obstacles(const Context &Ctx) : File(Ctx.source()) {
  for (const PtxStatement &S : findPtx(Ctx))
    if (!S.Obstacle.empty())
      Instructions.emplace_back(S.Keyword, S.Obstacle);
    // Whether such a macro can be ported depends on its users, so plain C++ is the safer choice.
    else if (S.SelectsByText && S.Keyword->inDirective())
      Instructions.emplace_back(S.Keyword, S.Keyword->Text);
  for (const Token *T : Ctx.cudaNames())
    if (!T->Row->isPortable() && mustExist(*T))
      Names.emplace_back(T, T->Text);
  for (const ScopedName &Name : findScopedNames(Ctx))
    for (const auto &[At, Full] : Name.Parts)
      if (const Mapping *Row = Ctx.tables().name(Full);
          Row && Row->Library == "Cooperative groups" && !Row->isPortable() && Ctx.isEditable(*At))
        Names.emplace_back(At, At->Text);
  // A namespace that has no table, and is ported only for warps of 32 lanes.
  for (const Token &T : each(File.uses("wmma")))
    if (Ctx.options().HasNativeWarps && T.next().is("::") && Ctx.isEditable(T))
      Names.emplace_back(&T, T.Text);
  llvm::sort(Names);
}

StringRef Obstacles::firstIn(const Branch &B, const ChangeBuilder &Out) const {
  const ArrayRef<Token> Body = bodyOf(B);
  const auto First = [&](const List &All) -> StringRef {
    for (auto At = std::ranges::lower_bound(All, Body.begin(), {}, &List::value_type::first);
         At != All.end() && At->first < Body.end(); ++At)
      if (!Out.hasClaimed(*At->first))
        return At->second;
    return {};
  };
  if (const StringRef Instruction = First(Instructions); !Instruction.empty())
    return Instruction;
  const StringRef Name = First(Names);
  return !Name.empty() && testsLevel(File, B) ? Name : "";
}

bool isUnconditionalIn(const Branch &B, const Token &Statement) {
  const ArrayRef<Token> Before(bodyOf(B).begin(), &Statement);
  const auto Last =
      llvm::find_if(llvm::reverse(Before), [](const Token &T) { return !T.inDirective(); });
  return &Statement.parent() == B.Open->Scope && (Last == Before.rend() || Last->isAny({";", "}"}));
}

bool alwaysFails(const Branch &B) {
  return llvm::any_of(bodyOf(B), [&](const Token &T) {
    return isFailure(T) && T.Branch == bodyOf(B).front().Branch &&
           (T.inDirective() || isUnconditionalIn(B, T));
  });
}

bool isStub(const Branch &B) {
  bool Works = false;
  for (const Token &T : bodyOf(B)) {
    if (isFailure(T))
      return true;
    const bool IsCall = T.isIdentifier() && T.next().is("(") && T.Text.upper() != T.Text &&
                        !T.isAny({"printf", "assert", "if", "pragma", "message", "defined"});
    const bool IsValue =
        T.isAny({"return", "="}) && !T.next().is(";") &&
        !((T.next().Kind == TokenKind::Number || T.next().isAny({"false", "true"})) &&
          T.next().next().is(";"));
    Works |= IsCall || IsValue || (T.Text.size() == 2 && T.Text[1] == '=');
  }
  return !Works;
}

void decideForHip(ChangeBuilder &Out, const Directive &Condition, bool Holds) {
  const Token &Keyword = Condition.Tokens[1];
  const ArrayRef<Token> Operands = Condition.operands();
  if (Operands.empty())
    return;
  const StringRef Test = Keyword.Text.ends_with("ndef")  ? "!defined"
                         : Keyword.Text.ends_with("def") ? "defined"
                                                         : "";
  Out.replace({Keyword.Offset, Operands.front().Offset},
              fmt::format("{} {} {}(", Keyword.Text.starts_with("el") ? "elif" : "if",
                          Holds ? "defined(__HIP__) ||" : "!defined(__HIP__) &&", Test));
  Out.keep(Operands.front(), Operands.back());
  Out.insertAfter(Operands.back(), ")");
}

} // namespace hipshift
