#include "IncludePlan.h"

#include "Syntax/Lines.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

/// These define macros only, so they are harmless anywhere and in any build.
bool isVersionHeader(StringRef Name) { return Name.ends_with("_version.h"); }

bool serves(StringRef Included, StringRef Wanted) {
  return Included == Wanted || supportHeaderOfPath(Included) == Wanted ||
         (Included == RuntimeHeader && Wanted == RuntimeApiHeader);
}

bool sameCondition(const SourceFile &File, uint32_t A, uint32_t B) {
  const auto Words = [&](uint32_t I) {
    return llvm::map_range(File.branches()[I].Open->Tokens, [](const Token &T) { return T.Text; });
  };
  return A == B || (File.branches()[A].First == A && File.branches()[B].First == B &&
                    llvm::equal(Words(A), Words(B)));
}

/// The uses of macros such as `APP_NAMESPACE_BEGIN` and `END_NAMESPACE`.
TokenList namespaceMacros(const SourceFile &File) {
  TokenList Uses = File.usesIf([](StringRef Word) {
    return Word.contains("NAMESPACE") && (Word.contains("BEGIN") || Word.contains("END"));
  });
  llvm::erase_if(Uses, [](const Token *T) { return T->inDirective(); });
  llvm::sort(Uses);
  return Uses;
}

/// Whether a header that is included at \p Line would declare its names in the global namespace.
bool isAtFileScope(const SourceFile &File, const Directive &Line) {
  int Depth = 0;
  for (const Token *T : File.derived<namespaceMacros>())
    if (T->Offset < Line.Bytes.Begin)
      Depth += T->Text.contains("BEGIN") ? 1 : -1;
  return !*Line.Scope && Depth <= 0;
}

/// Above the comment that describes the first declaration, but below a licence.
size_t topOffset(const SourceFile &File) {
  const Token &First = firstTokenOfContent(File);
  if (!First)
    return File.text().size();
  const size_t Below = startOfLineIfFirst(File, First.Offset);
  size_t Top = Below;
  while (const Span *Comment = commentAbove(File, Top)) {
    const size_t Start = lineStart(File.text(), Comment->Begin);
    if (startOfLineIfFirst(File, Comment->Begin) != Start)
      break;
    Top = Start;
  }
  const StringRef Comments = File.text().slice(Top, Below);
  const bool OpensFile = File.text().slice(textStart(File.text()), Top).trim().empty();
  if (OpensFile && (First.inDirective() || Comments.contains_insensitive("copyright") ||
                    Comments.contains_insensitive("licen")))
    Top = aboveSuppressions(File, Below);
  for (const Span &Comment : llvm::reverse(File.comments()))
    if (Comment.Begin < Top && File.isSwitchedOff(Top))
      Top = startOfLineIfFirst(File, Comment.Begin);
  return Top;
}

} // namespace

const Token &firstTokenOfContent(const SourceFile &File) {
  const Token *At = File.tokens().begin();
  const auto GuardsFile = [&](const Directive &Line) {
    const Branch *Guard = File.branches().size() > 1 ? &File.branches()[1] : nullptr;
    return Guard && Guard->Open == &Line && Guard->IsOnceGuard &&
           Guard->Close->Tokens.end() == File.tokens().end();
  };
  bool AwaitsDefine = false;
  while (At != File.tokens().end() && At->inDirective()) {
    const Directive &Line = *File.directiveOf(*At);
    if (GuardsFile(Line))
      AwaitsDefine = true;
    else if (AwaitsDefine && Line.Name == "define")
      AwaitsDefine = false;
    else if (Line.Name != "pragma" || !Line.Tokens.back().is("once"))
      break;
    At = Line.Tokens.end();
  }
  return At == File.tokens().end() ? Token::none() : *At;
}

void IncludePlan::addAtTop(StringRef Header) { needOf(Header, false).AtTop = true; }

IncludePlan::Need &IncludePlan::needOf(StringRef Header, bool IsSupport) {
  const auto Found = std::ranges::lower_bound(Needs, Header, {}, &Need::Header);
  return Found != Needs.end() && Found->Header == Header
             ? *Found
             : *Needs.insert(Found, Need{Header, IsSupport});
}

void IncludePlan::merge(const IncludePlan &Other) {
  for (const Need &Added : Other.Needs) {
    Need &Known = needOf(Added.Header, Added.IsSupport);
    Known.AtTop |= Added.AtTop;
    llvm::append_range(Known.Uses, Added.Uses);
    llvm::sort(Known.Uses);
    Known.Uses.erase(llvm::unique(Known.Uses), Known.Uses.end());
  }
  Removed.insert(Other.Removed.begin(), Other.Removed.end());
  Surrounding.insert(Other.Surrounding.begin(), Other.Surrounding.end());
}

/// Whether every build that reaches \p Use has passed \p Offset in the branch \p Outer.
bool IncludePlan::precedes(size_t Offset, uint32_t Outer, const Token &Use) const {
  const SourceFile &File = *Main.Source;
  if (Offset > Use.Offset)
    return false;
  for (; Main.States[Outer].Taken != Truth::True; Outer = File.branches()[Outer].Parent) {
    uint32_t Inner = Use.Branch;
    while (Inner && !sameCondition(File, Outer, Inner))
      Inner = File.branches()[Inner].Parent;
    if (!Inner)
      return false;
  }
  return true;
}

bool IncludePlan::addsAtTop(StringRef Header) const {
  return llvm::any_of(Needs, [&](const Need &N) { return N.AtTop && serves(N.Header, Header); });
}

bool IncludePlan::provides(StringRef Header, const Token &Use) const {
  return addsAtTop(Header) || llvm::any_of(Main.Source->includes(), [&](const Include &I) {
           return I.isDirect() && !Removed.contains(&I) && serves(Main.portedHeader(I), Header) &&
                  precedes(I.Name->End, I.Name->Branch, Use);
         });
}

bool IncludePlan::isMet(const Need &N) const {
  const std::string Guard = supportGuardMacro(N.Header);
  const auto Copy = llvm::find_if(Main.Source->macros(),
                                  [&](const Macro &M) { return N.IsSupport && M.Name->is(Guard); });
  // Another header for the same uses may include it.
  const auto Brings = [&](const Need &Other) {
    return &Other != &N && Other.IsSupport && std::ranges::includes(Other.Uses, N.Uses) &&
           llvm::is_contained(withDependencies(Other.Header), N.Header);
  };
  if (N.IsSupport && llvm::any_of(Needs, Brings))
    return true;
  return !N.AtTop && llvm::all_of(N.Uses, [&](const Token *Use) {
    return provides(N.Header, *Use) ||
           (Copy != Main.Source->macros().end() && Copy->Name->Offset < Use->Offset);
  });
}

size_t IncludePlan::placeOf(const Need &N) const {
  const SourceFile &File = *Main.Source;
  if (N.AtTop)
    return topOffset(File);

  // Best is beside the file's other GPU includes.
  for (const Include &I : llvm::reverse(File.includes())) {
    if (I.isDirect() && isAtFileScope(File, *I.Line) && !Removed.contains(&I) &&
        (isHipHeader(Main.portedHeader(I)) || I.path().starts_with("thrust/")) &&
        !File.isSwitchedOff(I.Name->Offset) && Main.state(*I.Name).For == Vendor::Any &&
        llvm::all_of(N.Uses,
                     [&](const Token *Use) { return precedes(I.Name->End, I.Name->Branch, *Use); }))
      return nextLineIfLast(File, I.Line->Bytes.End);
  }

  uint32_t Shared = N.IsSupport && isVersionHeader(N.Header) ? 0 : N.Uses.front()->Branch;
  const auto Serves = [&](const Branch &B) {
    return !B.IsOnceGuard && isAtFileScope(File, *B.Open) &&
           !File.isSwitchedOff(B.Open->Bytes.End) && llvm::all_of(N.Uses, [&](const Token *Use) {
             return precedes(B.Open->Bytes.End, Shared, *Use);
           });
  };
  while (Shared && !Serves(File.branches()[Shared]))
    Shared = File.branches()[Shared].Parent;
  return Shared ? nextLineIfLast(File, File.branches()[Shared].Open->Bytes.End) : topOffset(File);
}

std::string IncludePlan::textOf(const Addition &Added, llvm::DenseSet<StringRef> &Copied) const {
  if (!Added.IsSupport)
    return fmt::format("#include <{}>\n", Added.Header);
  if (!Settings.InlineSupport)
    return fmt::format("#include \"{}{}\"\n", Settings.SupportPrefix, Added.Header);
  std::string Text;
  for (const StringRef Name : withDependencies(Added.Header))
    if (Copied.insert(Name).second)
      Text += fmt::format("/* hipshift: off */\n{}/* hipshift: on */\n",
                          inlinedSupportHeader(Name, Settings.Claim));
  return Text;
}

size_t IncludePlan::top() const { return topOffset(*Main.Source); }

std::vector<IncludePlan::Addition> IncludePlan::additions() const {
  std::vector<Addition> All;
  for (const Need &N : Needs)
    if (!isMet(N))
      All.push_back({N.Header, N.IsSupport, placeOf(N)});
  std::ranges::sort(All, {}, [](const Addition &Added) {
    return std::tuple(Added.Header != RuntimeHeader, Added.IsSupport, Added.Header);
  });
  return All;
}

std::vector<Edit> IncludePlan::edits() const {
  const SourceFile &File = *Main.Source;
  std::map<size_t, std::string> Lines;
  std::map<size_t, llvm::DenseSet<StringRef>> Copied;
  for (const Addition &Added : additions())
    Lines[Added.Offset] += textOf(Added, Copied[Added.Offset]);
  for (const auto &[Offset, Before, After] : llvm::reverse(Surrounding))
    Lines[Offset].insert(0, Before).append(After);
  std::vector<Edit> Edits;
  for (auto &[Offset, Text] : Lines) {
    // A blank line sets them off from code, but not from other includes.
    const StringRef Next = File.text().slice(Offset, lineEnd(File.text(), Offset)).ltrim("# \t");
    if (!Next.empty() && !Next.starts_with("include") && Offset == topOffset(File))
      Text += "\n";
    Edits.push_back(linesAt(File, Offset, Text));
  }
  return Edits;
}

std::vector<std::string> IncludePlan::supportFilesInUse() const {
  std::vector<std::string> Names;
  const auto Add = [&](StringRef Header) {
    for (const StringRef Name : withDependencies(Header))
      Names.push_back(Name.str());
  };
  for (const Need &N : Needs)
    if (N.IsSupport && !Settings.InlineSupport && !isMet(N))
      Add(N.Header);
  for (const Include &I : Main.Source->includes())
    if (const StringRef Name = supportHeaderOfPath(I.path());
        !Name.empty() && I.path() == Settings.SupportPrefix + Name.str())
      Add(Name);
  return Names;
}

} // namespace hipshift
