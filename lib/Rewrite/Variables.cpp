#include "Variables.h"

#include "Declarations.h"

namespace hipshift {

Variables::Variables(const Context &File) : File(File) {
  for (const ReachedFile *Header : File.reach().files().drop_front()) {
    for (const Token *Type : Header->Source->tableNames()) {
      // Parameters and locals mean nothing outside the header.
      const Token &Around = Type->parent();
      if (!Type->Row->isType() || (Around && !(Around.is("{") && keywordOfBrace(Around))))
        continue;
      const Token *Name = &Type->next();
      while (Name->isAny({"*", "&", "const"}))
        Name = &Name->next();
      note(*Name);
    }
  }
}

void Variables::note(const Token &T) {
  if (!T.isIdentifier() || T.is("const") || T.next().is("("))
    return;
  const Token *Type = &T.previous();
  while (Type->isAny({"*", "&", "const"}))
    Type = &Type->previous();
  // The second of `cudaDeviceProp a, b;`
  if (Type->is(",") && !T.parent().isAny({"(", "["}) && T.next().isAny({";", ",", "="})) {
    const Token &First = startOfStatement(T);
    Type = First.Row && First.Row->isType() ? &First : &Token::none();
  }
  if (Type->Row && Type->Row->isType() && !File.isDisowned(*Type->Row))
    Types[T.Text] = Type->Row;
  else if (Type->isIdentifier() && !Type->isAny({"return", "else", "case"}) &&
           (Type == &T.previous() || !Types.contains(Type->Text)))
    Types[T.Text] = nullptr;
}

const Mapping *Variables::typeOf(const Token &Last) const {
  return Types.lookup(Last.is("]") ? Last.match().previous().Text : Last.Text);
}

} // namespace hipshift
