#include "UnitLoader.h"

#include "Files.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/StringMap.h"

namespace hipshift {

std::string findInclude(StringRef Spelling, StringRef From, const FileSetup &Settings) {
  const StringRef Name = Spelling.drop_front().drop_back();
  const bool IsAngled = Spelling.starts_with("<");
  if (isHipHeader(Name) && IsAngled)
    return "";
  std::string Found;
  const auto Has = [&](StringRef Folder) {
    const std::string Candidate = joinPath(Folder, Name);
    // A project's cuda.h may itself include the toolkit's.
    if (fs::is_regular_file(Candidate) && resolve(Candidate) != From)
      Found = resolve(Candidate);
    return !Found.empty();
  };
  if (path::is_absolute(Name) && !isWithin(Name, Settings.ProjectRoot) &&
      llvm::none_of(Settings.IncludeDirs, [&](StringRef Dir) { return isWithin(Name, Dir); }))
    return "";
  const StringRef Here = path::parent_path(From);
  if ((!IsAngled && Has(Here)) || llvm::any_of(Settings.IncludeDirs, Has) ||
      !Settings.GuessesFolders)
    return Found;
  for (StringRef Folder = Here; !Folder.empty() && isWithin(Folder, Settings.ProjectRoot);
       Folder = path::parent_path(Folder))
    if (Has(joinPath(Folder, "include")) || (!IsAngled && Folder != Here && Has(Folder)))
      break;
  return Found;
}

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
      const std::string Found = findInclude(I.Name->Text, From, Settings);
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
