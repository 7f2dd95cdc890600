#include "Build/Depfile.h"

#include "Build/MirrorPaths.h"
#include "Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <map>
#include <set>

namespace hipshift {
namespace {

/// Whether \p Path can be written with no escapes but those that both tools know.
bool isSpellable(StringRef Path, DepfileFormat Format) {
  const StringRef Punctuation =
      Format == DepfileFormat::Ninja ? "/._-+,@!~{}() #$%=[]" : "/._-+,@!~{}() #$";
  // To Make, `~name` is a home folder and `name(member)` an archive's member.
  return !Path.starts_with("~") && !Path.ends_with(")") && !Path.ends_with(" ") &&
         llvm::all_of(Path.drop_front(path::root_name(Path).size()), [&](char C) {
           return llvm::isAlnum(C) || !llvm::isASCII(C) || Punctuation.contains(C);
         });
}

enum class Side : uint8_t { Target, Prerequisite };

std::string escapeForMake(char C, Side Where) {
  switch (C) {
  case ';': // Make looks for it both before and after it expands the line.
    return R"(\\\;)";
  case '=':
    return "$(strip =)";
  case '%':
    return Where == Side::Target ? "\\%" : "%";
  case '|':
    return Where == Side::Target ? "|" : "\\|";
  default:
    return std::string(1, C);
  }
}

std::string escape(StringRef Path, Side Where, DepfileFormat Format) {
  std::string Text = path::root_name(Path).str();
  for (const char C : Path.drop_front(Text.size()))
    Text += C == '$'                           ? "$$"
            : C == ' ' || C == '#' || C == ':' ? std::string{'\\', C}
            : Format == DepfileFormat::Make    ? escapeForMake(C, Where)
                                               : std::string(1, C);
  return Text;
}

/// Makes \p Folder hold just \p Links, each with its target.
Error writeLinks(StringRef Folder, const std::map<std::string, std::string> &Links) {
  std::error_code Code;
  for (fs::directory_iterator It(Folder, Code, /*follow_symlinks=*/false), End; !Code && It != End;
       It.increment(Code))
    if (typeOf(It->path()) == fs::file_type::symlink_file &&
        !Links.contains(path::filename(It->path()).str()))
      if (Error Bad = removeFile(It->path()))
        return Bad;
  for (const auto &[Name, Target] : Links)
    if (Error Bad = writeLink(joinPath(Folder, Name), Target))
      return Bad;
  return Error::success();
}

} // namespace

Error writeDepfile(StringRef Depfile, StringRef Target, ArrayRef<std::string> Paths,
                   DepfileFormat Format) {
  for (const StringRef Own : {Depfile, Target})
    if (Own.find_first_of("\t\r\n") != StringRef::npos)
      return failure("{}: a depfile cannot name a path with a tab or a line break", Own);
  // As a compiler does, so that the name of the project's own folder does not matter.
  const std::string Base = path::is_absolute(Target) ? "" : resolve(".");
  const std::string LinkFolder = Depfile.str() + ".links";
  std::map<std::string, std::string> Links;
  std::set<std::string> Names;
  for (const std::string &Path : Paths) {
    std::string Name = path::convert_to_slash(
        !Base.empty() && Path != Base && isWithin(Path, Base) ? relativeTo(Path, Base) : Path);
    if (!isSpellable(Name, Format)) {
      const std::string Link = fmt::format("{:016x}", llvm::xxh3_64bits(Path));
      Links[Link] = Path;
      Name = path::convert_to_slash(joinPath(LinkFolder, Link));
    }
    Names.insert(std::move(Name));
  }
  if (Error Bad = writeLinks(absolutePath(LinkFolder), Links))
    return Bad;

  std::string Text = escape(path::convert_to_slash(Target), Side::Target, Format) + ":";
  for (const std::string &Name : Names)
    Text += " \\\n  " + escape(Name, Side::Prerequisite, Format);
  Text += "\n";
  // So that Make goes on when one is deleted.
  if (Format == DepfileFormat::Make)
    for (const std::string &Name : Names)
      Text += escape(Name, Side::Target, Format) + ":\n";
  return writeFile(resolve(Depfile), Text);
}

} // namespace hipshift
