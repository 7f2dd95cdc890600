#include "Context.h"

#include "Lines.h"
#include "Shims.h"
#include "WarpMasks.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Mappings/Unported.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

bool hasCxxSyntax(const SourceFile &File) {
  return llvm::any_of(File.tokens(), [&](const Token &T) {
    return T.isAny({"::", "template", "namespace", "<<<", "__global__"}) && !T.inDirective() &&
           File.isUnconditional(T.Branch);
  });
}

/// A file with 32-bit warp masks cannot have built through HIPIFY, so it has not adapted to it.
Dialect dialectOf(const Unit &Files, const Options &Settings) {
  if (Settings.Written != Dialect::Hipify ||
      llvm::none_of(Files.Files.front().Source->tokens(), dependsOnWarpWidth))
    return Settings.Written;
  const Reach AsAdapted(Files, Settings);
  return assumes32Lanes(AsAdapted, AsAdapted.main()) ? Dialect::Cuda : Dialect::Hipify;
}

Reach reachOf(const Unit &Files, Options Settings) {
  Settings.Written = dialectOf(Files, Settings);
  return {Files, Settings};
}

} // namespace

Context::Context(const Unit &Files, const Options &Settings)
    : Files(Files), Settings(Settings), Reached(reachOf(Files, Settings)),
      Includes(main(), Settings), Closed(source().tokens().size()),
      MayBeC(Settings.Lang == Language::C ||
             (Settings.Lang == Language::Header && !hasCxxSyntax(source()))) {
  for (const auto &[B, State] : llvm::zip(source().branches(), main().States))
    if (State.IsHandPorted)
      keep(B.Open->Tokens.front(), B.Open->Tokens.back());
}

bool Context::isOpen(const Token &T) const {
  return T && !Closed[&T - source().tokens().data()] && !main().isForNvidia(T) &&
         !source().isSwitchedOff(T.Offset);
}

const Mapping *Context::cudaRow(const Token &T) const {
  return T.Row && isOpen(T) && !isDisowned(*T.Row) ? T.Row : nullptr;
}

std::vector<const Token *> Context::cudaNames() const {
  std::vector<const Token *> Names;
  llvm::copy_if(source().tableNames(), std::back_inserter(Names),
                [&](const Token *T) { return cudaRow(*T); });
  return Names;
}

void Context::decideDialect() {
  const bool IncludesHip = llvm::any_of(source().includes(), [&](const Include &I) {
    return I.isDirect() && isHipHeader(I.path()) && source().isUnconditional(I.Name->Branch);
  });
  const bool IncludesCuda = llvm::any_of(source().includes(), [&](const Include &I) {
    return isOpen(*I.Name) && !main().findsProjectFile(I) &&
           (main().toolkitHeader(I) || unportedLibraryOfHeader(I.path()));
  });
  const std::vector<const Token *> Names = cudaNames();
  const bool HasCudaName =
      IncludesCuda || llvm::any_of(Names, [](const Token *T) {
        return !T->Row->has("mends") && (!T->Row->isOnlyTested() || T->Row->isPortable());
      });
  const bool ReachesHip = Reached.anyInclude(
      [](const ReachedFile &, const Include &I) { return isHipHeader(I.path()); });
  const Dialect Written = dialectOf(Files, Settings);
  IsHipFile = Written == Dialect::Auto ? IncludesHip || (ReachesHip && !HasCudaName)
                                       : Written != Dialect::Cuda;

  const bool HasHandPort = Reached.anyInclude([](const ReachedFile &From, const Include &I) {
    return isHipHeader(I.path()) && From.isForAmd(*I.Name);
  });
  const bool NeedsCuda = IncludesCuda || llvm::any_of(Names, [&](const Token *T) {
                           return !T->Row->has("mends") && !T->Row->isOnlyTested() &&
                                  source().isUnconditional(T->Branch);
                         });
  BuildsAsHip = Written == Dialect::Hipify ||
                ((IncludesHip || HasHandPort) && !NeedsCuda && Written != Dialect::Cuda);

  // CUDA's spelling is this project's way of writing HIP.
  if (BuildsAsHip && Written == Dialect::Auto && reachesHipShim(Reached)) {
    IsHipFile = true;
    for (const Branch *B : branchesSkippedByShim(Reached))
      for (const Token &T : ArrayRef(B->Open->Tokens.end(), B->Close->Tokens.begin()))
        keep(T);
  }
}

void Context::keep(const Token &First, const Token &Last) {
  for (const Token *T = &First; T <= &Last; ++T)
    keep(*T);
}

void Context::replace(const Token &First, const Token &Last, std::string Text) {
  keep(First, Last);
  if (source().text().slice(First.Offset, Last.End) != Text)
    Result.Edits.push_back({First.Offset, Last.End - First.Offset, std::move(Text)});
}

void Context::replace(Span Bytes, std::string Text) {
  const ArrayRef<Token> All = source().tokens();
  for (const Token *T = std::ranges::lower_bound(All, Bytes.Begin, {}, &Token::Offset);
       T != All.end() && T->End <= Bytes.End; ++T)
    keep(*T);
  Result.Edits.push_back({Bytes.Begin, Bytes.End - Bytes.Begin, std::move(Text)});
}

void Context::insertBefore(const Token &T, std::string Text) {
  Result.Edits.push_back({T.Offset, 0, std::move(Text)});
}

void Context::insertAfter(const Token &T, std::string Text) {
  Result.Edits.push_back({T.End, 0, std::move(Text)});
}

void Context::remove(const Token &First, const Token &Last) {
  keep(First, Last);
  const Span Bytes = removalSpan(source(), {First.Offset, Last.End});
  Result.Edits.push_back({Bytes.Begin, Bytes.End - Bytes.Begin, ""});
}

void Context::insertLinesBefore(const Token &T, StringRef Lines) {
  Result.Edits.push_back(linesAt(
      source(), aboveSuppressions(source(), startOfLineIfFirst(source(), T.Offset)), Lines));
}

void Context::insertLinesAfter(const Token &T, StringRef Lines) {
  Result.Edits.push_back(linesAt(source(), nextLineIfLast(source(), T.End), Lines));
}

std::string Context::useAdapter(const Mapping &Row, const Token &Use) {
  const Adapter Target = Row.adapter().value_or(Adapter());
  Includes.needSupport(Target.Header, Use);
  if (Target.Name.starts_with("HIPSHIFT_"))
    return Target.Name.str();
  return fmt::format("hipshift{}{}", MayBeC && Row.has("c-adapter") ? "_" : "::", Target.Name);
}

void Context::excuse(const Token &First, const Token &Last) {
  Excused.resize(source().text().size());
  std::fill(Excused.begin() + First.Offset, Excused.begin() + std::max(First.End, Last.End), true);
}

bool Context::isLeftOut(const Token &At) const {
  return main().state(At).IsRuledOut || isExcused(At.Offset);
}

void Context::report(Severity Level, const Token &At, std::string Message) {
  if (isLeftOut(At))
    Level = Severity::Warning;
  // One use of a macro can repeat a fault.
  for (const Finding &Earlier : llvm::reverse(Result.Findings)) {
    if (Earlier.Offset != At.Offset)
      break;
    if (Earlier.Message == Message)
      return;
  }
  Result.Findings.push_back(
      {RunningRule, Level, At.Offset, At.End - At.Offset, std::move(Message)});
}

void Context::reportAlike(const Token &At, std::string Message) {
  const size_t Index = Result.Findings.size();
  report(Severity::Warning, At, std::move(Message));
  if (Result.Findings.size() > Index)
    Alike.insert(Index);
}

/// Of a flood of warnings that ask for one decision, the first stands for all.
void Context::foldRepeats() {
  constexpr size_t MostListed = 5;
  std::vector<Finding> &All = Result.Findings;
  // A comment that allows a finding is a fault where that finding is missing.
  if (All.size() <= MostListed || llvm::any_of(source().comments(), [&](Span Comment) {
        const StringRef Text = source().text().slice(Comment.Begin, Comment.End);
        return Text.split("hipshift:").second.ltrim().starts_with("allow");
      }))
    return;
  std::map<std::pair<std::string, std::string>, std::vector<Finding *>> Groups;
  for (const auto &[Index, Each] : llvm::enumerate(All)) {
    if (isLeftOut(source().tokenAt(Each.Offset)) && Each.Rule != "unportable-helper")
      Groups[{Each.Rule, ""}].push_back(&Each);
    else if (Alike.contains(Index))
      Groups[{Each.Rule, Each.Message}].push_back(&Each);
  }
  for (const auto &[Key, Group] : Groups) {
    if (Group.size() <= MostListed)
      continue;
    Finding *First = *std::ranges::min_element(Group, {}, &Finding::Offset);
    First->Message += fmt::format(" (and {} more {})", Group.size() - 1,
                                  Key.second.empty() ? "in code that the build leaves out"
                                                     : "like it in this file");
    for (Finding *Each : Group)
      if (Each != First)
        Each->Message.clear();
  }
  llvm::erase_if(All, [](const Finding &Each) { return Each.Message.empty(); });
}

void Context::require(Requirement::Kind What, StringRef Name, StringRef Detail) {
  Requirement Need{What, Name.str(), Detail.str()};
  if (!llvm::is_contained(Result.Requirements, Need))
    Result.Requirements.push_back(std::move(Need));
}

Expected<Changes> Context::finish() {
  for (Finding &Each : Result.Findings)
    if (isExcused(Each.Offset))
      Each.Level = Severity::Warning;
  foldRepeats();
  // First, so that an added include precedes whatever else is inserted at its place.
  const std::vector<Edit> Added = Includes.edits();
  Result.Edits.insert(Result.Edits.begin(), Added.begin(), Added.end());
  Result.SupportHeaders = Includes.supportFilesInUse();
  if (Error Overlap = sortEdits(Result.Edits))
    return Overlap;
  return std::move(Result);
}

} // namespace hipshift
