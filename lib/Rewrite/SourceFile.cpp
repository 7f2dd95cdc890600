#include "hipshift/Rewrite/SourceFile.h"

#include <algorithm>

namespace hipshift {
namespace {

const Span *spanAt(ArrayRef<Span> Sorted, size_t Offset) {
  const Span *Found = std::ranges::upper_bound(Sorted, Offset, {}, &Span::End);
  return Found != Sorted.end() && Found->contains(Offset) ? Found : nullptr;
}

} // namespace

bool Macro::hasParameter(StringRef Word) const {
  return std::ranges::find(Parameters, Word) != Parameters.end();
}

const Token &SourceFile::tokenAt(size_t Offset) const {
  const auto Found = std::ranges::lower_bound(Tokens, Offset, {}, &Token::Offset);
  return Found != Tokens.end() && Found->Offset == Offset ? *Found : Token::none();
}

const Directive *SourceFile::directiveOf(const Token &T) const {
  return T.inDirective() ? &Directives[T.Directive] : nullptr;
}

const Macro *SourceFile::macroOf(const Token &T) const {
  const auto Found = std::ranges::lower_bound(Macros, T.Directive, {},
                                              [](const Macro &M) { return M.Name->Directive; });
  return Found != Macros.end() && Found->Name->Directive == T.Directive ? &*Found : nullptr;
}

const Span *SourceFile::commentAt(size_t Offset) const { return spanAt(Comments, Offset); }

bool SourceFile::isSwitchedOff(size_t Offset) const { return spanAt(SwitchedOff, Offset); }

bool SourceFile::encloses(uint32_t Outer, uint32_t Inner) const {
  while (Inner > Outer)
    Inner = Branches[Inner].Parent;
  return Inner == Outer;
}

bool SourceFile::isUnconditional(uint32_t Index) const {
  while (Index && Branches[Index].IsOnceGuard)
    Index = Branches[Index].Parent;
  return Index == 0;
}

} // namespace hipshift
