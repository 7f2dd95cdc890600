#include "hipshift/Rewrite/SourceFile.h"

#include "llvm/ADT/STLExtras.h"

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

ArrayRef<const Token *> SourceFile::uses(HashedWord Word) const {
  const auto Found = WordIndices.find(Word);
  return Found == WordIndices.end() ? ArrayRef<const Token *>() : usesOf(Found->second);
}

TokenList SourceFile::usesOfAny(std::initializer_list<StringRef> Spellings) const {
  TokenList Found;
  for (const StringRef Word : Spellings)
    llvm::append_range(Found, uses(Word));
  llvm::sort(Found);
  return Found;
}

TokenList SourceFile::usesIf(llvm::function_ref<bool(StringRef)> Test) const {
  TokenList Found;
  for (uint32_t Word = 0; Word < Words.size(); ++Word)
    if (Test(Words[Word].val()))
      llvm::append_range(Found, usesOf(Word));
  llvm::sort(Found);
  return Found;
}

size_t SourceFile::newSlot() {
  static std::atomic<size_t> Count = 0;
  const size_t Slot = Count++;
  if (Slot >= std::tuple_size_v<decltype(Derived)>)
    llvm::report_fatal_error("SourceFile::Derived needs more slots");
  return Slot;
}

const void *SourceFile::remember(size_t Slot, std::shared_ptr<const void> Made) const {
  const std::scoped_lock Guard(Lock);
  if (!Derived[Slot])
    Derived[Slot] = Owners.emplace_back(std::move(Made)).get();
  return Derived[Slot];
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
