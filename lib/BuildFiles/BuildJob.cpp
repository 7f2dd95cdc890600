#include "BuildJob.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace hipshift {

StringRef BuildJob::folder() const { return llvm::sys::path::parent_path(Options.Path); }

std::string BuildJob::targets() const {
  // The Instinct cards in wide use, and every Radeon from the RX 6000 on.
  return Options.Targets.empty() ? "gfx90a gfx942 gfx10-3-generic gfx11-generic gfx12-generic"
                                 : llvm::join(Options.Targets, " ");
}

std::string BuildJob::whyNotRelocatable(ArrayRef<Source> Sources) const {
  for (const Source &Each : Sources)
    if (Tree.needs(Each.Path).CopiesStaticSymbol)
      return fmt::format("with -fgpu-rdc, Clang may fail to link a static device variable "
                         "that the host copies, as in {}; remove that 'static'",
                         llvm::sys::path::filename(Each.Path));
  return "";
}

void BuildJob::markSatisfied(ArrayRef<Source> Sources) {
  for (const Source &Each : Sources)
    SatisfiedSources.insert(Each.Path);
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
  for (const StringRef Word : Words.drop_back(Text.empty() ? 0 : 1))
    Edits.removeWord(Word);
  if (!Text.empty())
    Edits.replace(Words.back(), std::move(Text));
}

} // namespace hipshift
