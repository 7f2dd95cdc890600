#include "UnitLoader.h"

#include "Files.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/StringMap.h"

namespace hipshift {

Error checkSource(StringRef Text) {
  constexpr size_t Megabytes = 256;
  if (Text.size() > Megabytes << 20)
    return failure("the file is over {} MB, too large for source; leave it out with --exclude",
                   Megabytes);
  return checkEditable(Text);
}

const UnitLoader::Header &UnitLoader::header(const std::string &Path,
                                             const std::shared_ptr<const Tables> &Rows) {
  {
    const std::scoped_lock Guard(Lock);
    const Cache &Read = Headers[Rows.get()];
    if (const auto Known = Read.find(Path); Known != Read.end())
      return *Known;
  }
  // A header that cannot be read is reported when it is ported itself.
  std::shared_ptr<const SourceFile> Source;
  if (const auto Bytes = llvm::expectedToOptional(readFile(Path)))
    if (const StringRef Text = (*Bytes)->getBuffer();
        !errorToBool(checkSource(Text)) && !readStamp(Text))
      Source = std::make_shared<const SourceFile>(Text.str(), Rows);
  const std::scoped_lock Guard(Lock);
  return *Headers[Rows.get()].try_emplace(Path, std::move(Source)).first;
}

UnitLoader::Loaded UnitLoader::load(StringRef Path, std::string Text, const FileSetup &Settings) {
  Loaded Result;
  std::vector<Unit::File> &Files = Result.Files.Files;
  Files.push_back({std::make_shared<const SourceFile>(std::move(Text), Settings.Rows)});
  llvm::StringMap<int32_t> Indices = {{Path, 0}};
  for (size_t Next = 0; Next < Files.size(); ++Next) {
    const StringRef From = Next ? StringRef(*Result.Headers[Next - 1]) : Path;
    for (const Include &I : Files[Next].Source->includes()) {
      const auto [Found, Name] = Finder.find(I.Name->Text, From, Settings);
      if (Next == 0)
        Files.front().Spellings.push_back(Found.empty() || Name == I.path() ? "" : Name);
      const auto [Index, IsNew] = Indices.try_emplace(Found, Unit::Unresolved);
      if (IsNew && !Found.empty()) {
        if (const Header &Target = header(Found, Settings.Rows); Target.second) {
          Index->second = static_cast<int32_t>(Files.size());
          Files.push_back({Target.second});
          Result.Headers.push_back(&Target.first);
        }
      }
      Files[Next].Targets.push_back(Index->second);
    }
  }
  return Result;
}

} // namespace hipshift
