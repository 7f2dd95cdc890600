#include "BuildJob.h"
#include "SourceNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace hipshift {

StringRef BuildJob::folder() const { return llvm::sys::path::parent_path(Options.Path); }

std::string BuildJob::targets(StringRef At, llvm::function_ref<SourceNeeds()> Needs) {
  if (!Options.Targets.empty())
    return llvm::join(Options.Targets, " ");
  // The Instinct cards in wide use, and every Radeon from the RX 6000 on.
  std::vector<std::string> Gpus = {"gfx90a", "gfx942", "gfx10-3-generic", "gfx11-generic",
                                   "gfx12-generic"};
  const SourceNeeds All = Needs();
  for (const std::string &Gpu : All.UnfitGpus)
    if (std::erase(Gpus, Gpu))
      warn(At, fmt::format("the build leaves out {}, which has no texture hardware; the "
                           "sources use textures or surfaces that the port cannot read in software",
                           Gpu));
  return llvm::join(Gpus, " ");
}

std::string BuildJob::whyNotRelocatable(ArrayRef<Source> Sources) const {
  for (const Source &Each : Sources)
    if (Tree.needs(Each.Path).CopiesStaticSymbol)
      return fmt::format(
          "with -fgpu-rdc, Clang may fail to link a static device variable that the host copies to "
          "or from, such as one in {}; remove that 'static', or port with -D __CUDACC_RDC__",
          llvm::sys::path::filename(Each.Path));
  return "";
}

void BuildJob::markSatisfied(ArrayRef<Source> Sources) {
  for (const Source &Each : Sources)
    SatisfiedSources.insert(Each.Path);
}

bool BuildJob::dropOrReport(StringRef At, const LibraryPort &Port) {
  const bool IsDropped = IsUnused(Port.Unported, [&] {
    bool HasSource = false;
    for (const std::string &Path : Tree.filesUnder(Scope)) {
      if (isBuildFile(llvm::sys::path::filename(Path)))
        continue;
      if (Tree.isExcluded(Path) || Tree.needs(Path).UnportedLibraries.contains(Port.Unported.str()))
        return false;
      HasSource = true;
    }
    return HasSource;
  });
  if (IsDropped)
    warn(At, fmt::format("{} is no longer linked, as it is not ported and no source uses it; "
                         "nothing more needs to change",
                         Port.Unported));
  else
    error(At, Port.Message);
  return IsDropped;
}

bool BuildJob::allowsStreamPerThread() {
  if (!NeedsLegacyStream)
    NeedsLegacyStream = llvm::any_of(Tree.filesUnder(Scope), [&](StringRef Path) {
      return isSourceName(Path) && Tree.needs(Path).NeedsLegacyStream;
    });
  return !*NeedsLegacyStream;
}

void BuildJob::warnOfLegacyStream(StringRef At) {
  reportFlag(
      Severity::Warning, At,
      fmt::format("the per-thread default stream is dropped, as HIP's version of it lacks the "
                  "symbol copies or the cooperative launch that the sources call, so threads now "
                  "share one default stream and synchronise more; to keep it, port with -D {}",
                  CudaStreamMacro));
}

void BuildJob::reportDropped(StringRef At, const GccFlags &Flags) {
  for (const std::string &Flag : Flags.Dropped)
    if (gccOptionKind(Flag) == GccOptionKind::Meaningful)
      reportFlag(Severity::Warning, At, whyDropped(Flag));
}

void BuildJob::warnOfLto(StringRef At) {
  reportFlag(Severity::Warning, At,
             "link-time optimisation is turned off, as Clang cannot link the objects that GCC "
             "makes for it; to get it back, compile every file with Clang");
}

void BuildJob::warn(StringRef At, std::string Message) {
  Edits.report({"build-file", Severity::Warning, 0, 0, std::move(Message)}, At);
}

void BuildJob::error(StringRef At, std::string Message) {
  Edits.report({"build-file", Severity::Error, 0, 0, std::move(Message)}, At);
}

void BuildJob::reportFlag(Severity Level, StringRef At, std::string Message) {
  Finding Found{"build-flag", Severity::Warning, 0, 0, std::move(Message)};
  Found.Level = Level;
  Edits.report(std::move(Found), At);
}

void BuildJob::applyFlag(ArrayRef<StringRef> Words, const FlagPort &Port, std::string Text) {
  if (!Port.Message.empty())
    reportFlag(Port.Level, Words.front(), Port.Message);
  if (Port.IsKept)
    return;
  if ((Text == nvccOption(NvccOptionId::DefaultStream).Clang ||
       StringRef(Text).contains(HipStreamMacro)) &&
      !allowsStreamPerThread()) {
    warnOfLegacyStream(Words.front());
    Text.clear();
  }
  for (const StringRef Word : Words.drop_back(Text.empty() ? 0 : 1))
    Edits.removeWord(Word);
  if (!Text.empty())
    Edits.replace(Words.back(), std::move(Text));
}

} // namespace hipshift
