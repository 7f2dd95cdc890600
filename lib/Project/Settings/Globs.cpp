#include "Settings/Globs.h"

#include "Files.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {

Error Globs::add(StringRef Text) {
  Pattern &New = Patterns.emplace_back();
  New.Given = Text;
  Text = Text.rtrim('/');
  New.IsName = !Text.contains('/');
  Text.consume_front("./");
  New.Texts.emplace_back(Text);
  // `**/` also stands for no folder at all.
  if (const auto [Before, After] = Text.split("**/"); !After.empty())
    New.Texts.push_back((Before + After).str());
  for (const std::string &Form : New.Texts) {
    Expected<llvm::GlobPattern> Glob = llvm::GlobPattern::create(Form, /*MaxSubPatterns=*/256);
    if (!Glob)
      return failure("bad pattern '{}': {}", Text, toString(Glob.takeError()));
    New.Forms.push_back(std::move(*Glob));
  }
  return Error::success();
}

bool Globs::match(StringRef Path, StringRef Base) const {
  bool Matches = false;
  for (; !empty() && !Matches && Path != Base && isWithin(Path, Base);
       Path = path::parent_path(Path)) {
    const std::string Relative = relativeTo(Path, Base), Rooted = "/" + Relative;
    for (const Pattern &Each : Patterns) {
      const auto Fits = [&](const llvm::GlobPattern &Form) {
        return Each.IsName ? Form.match(path::filename(Path))
                           : Form.match(Relative) || Form.match(Rooted);
      };
      if (llvm::any_of(Each.Forms, Fits) || Each.Texts.front() == Path)
        Each.HasMatched = Matches = true;
    }
  }
  return Matches;
}

std::vector<StringRef> Globs::unmatched() const {
  std::vector<StringRef> Texts;
  for (const Pattern &Each : Patterns)
    if (!Each.HasMatched)
      Texts.emplace_back(Each.Given);
  return Texts;
}

} // namespace hipshift
