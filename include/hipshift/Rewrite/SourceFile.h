// A file as tokens and directives, with every #if branch in view.

#ifndef HIPSHIFT_REWRITE_SOURCEFILE_H
#define HIPSHIFT_REWRITE_SOURCEFILE_H

#include "hipshift/Mappings/Tables.h"
#include "hipshift/Rewrite/Token.h"

#include <deque>
#include <string>
#include <vector>

namespace hipshift {

struct Span {
  size_t Begin = 0;
  size_t End = 0;

  bool contains(size_t Offset) const { return Begin <= Offset && Offset < End; }
};

struct Directive {
  StringRef Name;         ///< "if", "define"...
  ArrayRef<Token> Tokens; ///< from the '#'; only the name where the rest is prose, as in #error
  Span Bytes;             ///< to the end of its last token
  const Token *Scope;     ///< the innermost open bracket of the code around it, or none

  ArrayRef<Token> operands() const { return Tokens.drop_front(std::min<size_t>(2, Tokens.size())); }
  uint32_t branch() const { return Tokens.front().Branch; }
  bool isCondition() const { return Name.starts_with("if") || Name.starts_with("elif"); }
};

/// One arm of an #if ladder. Branch 0 is the whole file, and a branch follows its parent.
struct Branch {
  uint32_t Parent = 0;
  uint32_t First = 0; ///< the first branch of its ladder
  uint32_t Next = 0;  ///< the next branch of its ladder, or 0
  const Directive *Open = nullptr;
  const Directive *Close = nullptr; ///< null if the #endif is missing
  /// `#ifndef X` and `#define X` with no #else: taken once, so no condition at all.
  bool IsOnceGuard = false;
};

/// A header's name in an #include, in __has_include, or in a macro that an #include uses.
struct Include {
  const Token *Name;
  const Directive *Line;
  /// With forward slashes, and a toolkit header's name in its own letter case.
  StringRef Path;

  StringRef path() const { return Path; }
  StringRef spelling() const { return Name->Text.drop_front().drop_back(); }
  bool isAngled() const { return Name->Text.starts_with("<"); }
  /// Whether Line is itself the #include.
  bool isDirect() const { return Line->Name != "define" && !Line->isCondition(); }
};

struct Macro {
  const Token *Name;
  bool IsFunctionLike = false;
  bool IsVariadic = false;
  std::vector<StringRef> Parameters; ///< `...` is "__VA_ARGS__"
  ArrayRef<Token> Body;

  bool hasParameter(StringRef Word) const;
};

/// Immutable, so threads share it. It depends on the bytes and the tables alone.
class SourceFile {
public:
  explicit SourceFile(std::string Bytes, std::shared_ptr<const Tables> Rows = Tables::builtIn());
  SourceFile(const SourceFile &) = delete;
  SourceFile &operator=(const SourceFile &) = delete;

  StringRef text() const { return Text; }
  const Tables &tables() const { return *Rows; }
  ArrayRef<Token> tokens() const { return Tokens; }
  ArrayRef<Span> comments() const { return Comments; }
  ArrayRef<Directive> directives() const { return Directives; }
  ArrayRef<Branch> branches() const { return Branches; }
  ArrayRef<Include> includes() const { return Includes; }
  ArrayRef<Macro> macros() const { return Macros; }
  /// The tokens that have a row.
  ArrayRef<const Token *> tableNames() const { return TableNames; }

  /// The token that starts at \p Offset, or none.
  const Token &tokenAt(size_t Offset) const;
  const Directive *directiveOf(const Token &T) const;
  /// The macro whose #define holds \p T.
  const Macro *macroOf(const Token &T) const;
  /// The comment that holds \p Offset.
  const Span *commentAt(size_t Offset) const;

  /// Whether \p Offset lies between `// hipshift: off` and `// hipshift: on`.
  bool isSwitchedOff(size_t Offset) const;
  /// Whether branch \p Outer is \p Inner or holds it.
  bool encloses(uint32_t Outer, uint32_t Inner) const;
  /// Whether only include guards lie around the branch.
  bool isUnconditional(uint32_t Index) const;

private:
  friend class Scanner;

  std::string Text;
  std::shared_ptr<const Tables> Rows;
  std::deque<std::string> Unspliced;
  std::vector<Token> Tokens;
  std::vector<Span> Comments, SwitchedOff;
  std::vector<Directive> Directives;
  std::vector<Branch> Branches;
  std::vector<Include> Includes;
  std::vector<Macro> Macros;
  std::vector<const Token *> TableNames;
};

} // namespace hipshift

#endif
