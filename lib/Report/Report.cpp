#include "Formats.h"

#include "hipshift/Report/TextReport.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {

size_t Report::errors() const {
  return llvm::count_if(Diagnostics, std::mem_fn(&Diagnostic::isError));
}

std::vector<std::string> fingerprints(ArrayRef<Diagnostic> Diagnostics) {
  llvm::StringMap<size_t> Seen;
  std::vector<std::string> Prints;
  for (const Diagnostic &D : Diagnostics) {
    // Without the message, which a later release may word otherwise.
    std::string Key = D.Code;
    std::erase_if(Key, llvm::isSpace);
    Key = fmt::format("{}\n{}\n{}", D.What.Rule, D.RepositoryPath, Key);
    const llvm::XXH128_hash_t Hash =
        llvm::xxh3_128bits(llvm::arrayRefFromStringRef(fmt::format("{}\n{}", Key, ++Seen[Key])));
    Prints.push_back(fmt::format("{:016x}{:016x}", Hash.high64, Hash.low64));
  }
  return Prints;
}

bool hasTextualFix(const Diagnostic &D) {
  return !D.Fix.empty() &&
         llvm::all_of(D.Fix, [](const Replacement &R) { return json::isUTF8(R.Text); });
}

std::string printReport(const Report &Run, Format As, llvm::raw_ostream &Out) {
  switch (As) {
  case Format::Text:
    printDiagnostics(Run.Diagnostics, Out);
    break;
  case Format::Json:
    printJson(Run, Out);
    break;
  case Format::Sarif:
    return printSarif(Run, Out);
  case Format::GitHub:
    printGitHub(Run, Out);
    break;
  case Format::GitLab:
    printGitLab(Run, Out);
    break;
  case Format::Html:
    printHtml(Run, Out);
    break;
  }
  return "";
}

} // namespace hipshift
