// String helpers for the words of command lines and build files.

#ifndef HIPSHIFT_TOOLCHAIN_WORDS_H
#define HIPSHIFT_TOOLCHAIN_WORDS_H

#include "hipshift/Core/Support.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <vector>

namespace hipshift {

inline bool isIdentifierCharacter(char C) { return llvm::isAlnum(C) || C == '_'; }

/// Whether \p Word is among \p List, which has spaces between its words.
inline bool isOneOf(StringRef Word, StringRef List) {
  for (size_t At = 0; !Word.empty() && (At = List.find(Word, At)) != StringRef::npos; ++At)
    if (const size_t End = At + Word.size();
        (At == 0 || List[At - 1] == ' ') && (End == List.size() || List[End] == ' '))
      return !Word.contains(' ');
  return false;
}

/// Whether any word of \p List is part of \p Text.
inline bool containsOneOf(StringRef Text, StringRef List) {
  return llvm::any_of(llvm::split(List, ' '), [&](StringRef Part) { return Text.contains(Part); });
}

inline std::vector<StringRef> identifiersIn(StringRef Text) {
  std::vector<StringRef> Names;
  while (!(Text = Text.drop_until(isIdentifierCharacter)).empty()) {
    Names.push_back(Text.take_while(isIdentifierCharacter));
    Text = Text.drop_front(Names.back().size());
  }
  return Names;
}

/// Without the quotes around it, plain or escaped.
inline StringRef unquoted(StringRef Word) {
  for (const StringRef Quote : {"\\\"", "\"", "'", "\\\"", "\""})
    if (Word.size() >= 2 * Quote.size() && Word.starts_with(Quote) && Word.ends_with(Quote))
      Word = Word.drop_front(Quote.size()).drop_back(Quote.size());
  return Word;
}

/// What follows the last slash.
inline StringRef baseName(StringRef Path) { return Path.substr(Path.rfind('/') + 1); }

} // namespace hipshift

#endif
