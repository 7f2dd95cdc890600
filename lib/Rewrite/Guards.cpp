#include "Guards.h"

#include "Helpers.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

ArrayRef<Token> bodyOf(const Branch &B) {
  return B.Close ? ArrayRef(B.Open->Tokens.end(), B.Close->Tokens.begin()) : ArrayRef<Token>();
}

bool testsLevel(const SourceFile &File, const Branch &B) {
  for (uint32_t I = B.First; I; I = File.branches()[I].Next)
    for (const Token &T : File.branches()[I].Open->operands())
      if (T.Row && T.Row->has("level") && !isTestedForDefinition(T))
        return true;
  return false;
}

std::string obstacleIn(const Context &File, const Branch &B, ArrayRef<PtxStatement> Ptx) {
  const ArrayRef<Token> Body = bodyOf(B);
  const auto From = [&](const Token *T) {
    return std::ranges::lower_bound(Ptx, T, {}, &PtxStatement::Keyword);
  };
  for (const PtxStatement &S : ArrayRef(From(Body.begin()), From(Body.end())))
    if (!S.Obstacle.empty() && File.isOpen(*S.Keyword))
      return S.Obstacle;
  for (const Token &T : Body)
    if ((File.cudaRow(T) && !T.Row->isPortable() && mustExist(T)) ||
        (T.isAny({"wmma", "this_cluster"}) && T.next().isAny({"::", "("}) && File.isOpen(T)))
      return testsLevel(File.source(), B) ? T.Text.str() : "";
  return "";
}

bool isStub(const Branch &B) {
  bool Works = false;
  for (const Token &T : bodyOf(B)) {
    const bool Fails = T.isAny({"assert", "static_assert"}) &&
                       (T.next().next().isAny({"0", "false", "!"}) &&
                        T.next().next().next().Kind != TokenKind::Identifier);
    if (Fails || T.isAny({"__trap", "abort"}) || (T.is("error") && T.inDirective()))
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

void decideForHip(Context &File, const Directive &Condition, bool Holds) {
  const Token &Keyword = Condition.Tokens[1];
  const ArrayRef<Token> Operands = Condition.operands();
  if (Operands.empty())
    return;
  const StringRef Test = Keyword.Text.ends_with("ndef")  ? "!defined"
                         : Keyword.Text.ends_with("def") ? "defined"
                                                         : "";
  File.replace({Keyword.Offset, Operands.front().Offset},
               fmt::format("{} {} {}(", Keyword.Text.starts_with("el") ? "elif" : "if",
                           Holds ? "defined(__HIP__) ||" : "!defined(__HIP__) &&", Test));
  File.keep(Operands.front(), Operands.back());
  File.insertAfter(Operands.back(), ")");
}

} // namespace hipshift
