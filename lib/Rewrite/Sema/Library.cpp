#include "Sema/Library.h"

#include "Syntax/Declarations.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace hipshift {
namespace {

constexpr EmbeddedFile Files[] = {
#include "Preludes.inc"
};

struct Paragraphs {
  std::vector<StringRef> Texts;
  std::vector<llvm::BitVector> Needs;
  llvm::StringMap<llvm::BitVector> ByWord;
  llvm::BitVector Always;
};

Paragraphs readParagraphs() {
  Paragraphs All;
  for (const EmbeddedFile &File : Files)
    llvm::append_range(All.Texts, llvm::split(File.Text, "\n\n"));
  const llvm::BitVector None(All.Texts.size());
  All.Always = None;
  for (auto [Index, Text] : llvm::enumerate(All.Texts)) {
    const bool IsOnDemand = Text.consume_front("// for: ");
    const auto [Words, Rest] = Text.split('\n');
    Text = IsOnDemand ? Rest : Text;
    All.Always[Index] = !IsOnDemand;
    All.Needs.push_back(None);
    llvm::SmallVector<StringRef> Used;
    llvm::SplitString(Text, Used, " \n()[]{}<>*&,:;=");
    for (const StringRef Word : Used)
      if (const auto Earlier = All.ByWord.find(Word); Earlier != All.ByWord.end())
        All.Needs.back() |= Earlier->second;
    if (IsOnDemand)
      for (const StringRef Word : llvm::split(Words, ' '))
        All.ByWord.try_emplace(Word, None).first->second.set(Index);
  }
  return All;
}

const Paragraphs &paragraphs() {
  static const Paragraphs All = readParagraphs();
  return All;
}

bool declaresGlobalType(const SourceFile &File, const Token &Name) {
  const std::optional<Declaration> Found = declarationAt(File, Name);
  return Found && Found->IsSure && Found->What == Declaration::Form::Type && !Name.Row &&
         Found->Where == Declaration::Scope::Global && File.isUnconditional(Name.Branch);
}

llvm::BitVector redefinedIn(const SourceFile &File) {
  const Paragraphs &All = paragraphs();
  llvm::BitVector Found(All.Texts.size());
  for (const auto &[Word, Named] : All.ByWord)
    if (!All.Texts[Named.find_first()].starts_with("namespace") &&
        llvm::any_of(each(File.uses(Word).take_front(2)),
                     [&](const Token &T) { return declaresGlobalType(File, T); }))
      Found |= Named;
  return Found;
}

} // namespace

Library::Library() : Wanted(paragraphs().Always), Replaced(Wanted.size()) {}

bool Library::add(StringRef Word) {
  const auto Found = paragraphs().ByWord.find(Word);
  if (Found == paragraphs().ByWord.end())
    return false;
  Wanted |= Found->second;
  return true;
}

void Library::removeRedefined(const SourceFile &File) { Replaced |= File.derived<redefinedIn>(); }

std::string Library::text() const {
  const Paragraphs &All = paragraphs();
  llvm::BitVector Chosen = Wanted;
  Chosen.reset(Replaced);
  // A paragraph needs only earlier ones.
  for (int Index = Chosen.find_last(); Index > 0; Index = Chosen.find_prev(Index))
    Chosen |= All.Needs[Index];
  std::string Text;
  for (const unsigned Index : Chosen.set_bits())
    Text.append(All.Texts[Index]).push_back('\n');
  return Text;
}

} // namespace hipshift
