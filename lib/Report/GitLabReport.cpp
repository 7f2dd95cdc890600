// GitLab's Code Quality report.

#include "Formats.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

void printGitLab(const Report &Run, llvm::raw_ostream &Out) {
  using json::Object;
  const std::vector<std::string> Prints = fingerprints(Run.Diagnostics);
  json::OStream Json(Out, 2);
  Json.array([&] {
    for (const auto &[D, Print] : llvm::zip(Run.Diagnostics, Prints))
      Json.value(
          Object{// A merge request shows the description alone.
                 {"description", unicode(fmt::format("{} [{}]", D.What.Message, D.What.Rule))},
                 {"check_name", D.What.Rule},
                 {"fingerprint", Print},
                 {"severity", D.isError() ? "major" : "minor"},
                 {"location", Object{{"path", unicode(D.RepositoryPath)},
                                     {"lines", Object{{"begin", std::max<size_t>(D.Line, 1)}}}}}});
  });
  Out << '\n';
}

} // namespace hipshift
