#include "Inputs/Discovery.h"

#include "hipshift/BuildFiles/BuildFile.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

using Kind = Item::Kind;

bool isVersionControl(StringRef Name) {
  return llvm::is_contained({".git", ".hg", ".svn", ".bzr", ".jj", "CVS"}, Name);
}

/// A folder with both a cache and a CMakeLists.txt was built in place, and holds sources too.
bool isBuildTree(StringRef Folder) {
  const auto Holds = [&](StringRef Name) { return fs::exists(joinPath(Folder, Name)); };
  return path::filename(Folder) == "CMakeFiles" || Holds("CACHEDIR.TAG") ||
         Holds("meson-private") || (Holds("CMakeCache.txt") && !Holds("CMakeLists.txt"));
}

class Walker {
public:
  Walker(const Request &Job, Setup &Settings, std::vector<std::string> &Notes)
      : Job(Job), Settings(Settings), Notes(Notes) {}

  Error addInput(StringRef Path, StringRef Given) {
    const bool IsFolder = fs::is_directory(Path);
    const FolderSetup *Around = nullptr;
    if (Error Bad = Settings.forFolder(IsFolder ? Path : path::parent_path(Path)).moveInto(Around))
      return Bad;
    if (IsFolder)
      return walk(Path, Given == "." ? "" : Given, *Around, /*IsExcluded=*/false);

    Item &File = addFile(Path, Given, *Around, Settings.isExcluded(Path, *Around));
    if (Job.Do == Action::Translate ||
        (Job.Do == Action::Build && !Settings.isExcluded(Path, *Around))) {
      File.What = Kind::Source;
    } else if (typeOf(Path) == fs::file_type::symlink_file && File.What != Kind::Other &&
               (Job.Do == Action::InPlace || Job.Do == Action::Diff)) {
      File.What = Kind::Other;
      if (const std::string Target = resolve(Path); !Settings.covers(Target))
        File.Failure = fmt::format("{}: it is a symbolic link to {}, which is outside the given "
                                   "paths; name that file to port it",
                                   Given, shown(Target));
    }
    return Error::success();
  }

  std::vector<Item> Items;

private:
  Item &add(Kind What, StringRef Path, StringRef Shown, const FolderSetup &Around) {
    Item &New = Items.emplace_back(Item{What, Path.str(), Shown.str(), &Around});
    New.NewPath = New.Path;
    return New;
  }

  std::string renamed(StringRef Path, const FolderSetup &Around) const {
    const std::string Extension = Settings.extension(Around);
    return Extension.empty() || !Path.ends_with_insensitive(".cu")
               ? Path.str()
               : Path.drop_back(2).str() + Extension;
  }

  Item &addFile(StringRef Path, StringRef Shown, const FolderSetup &Around, bool IsExcluded) {
    const StringRef Name = path::filename(Path);
    // macOS leaves a binary `._name` beside each file on other file systems.
    const Kind What = IsExcluded || Name.starts_with("._") ? Kind::Other
                      : isBuildFile(Name)                  ? Kind::BuildFile
                      : Settings.isSource(Path, Around)    ? Kind::Source
                                                           : Kind::Other;
    Item &File = add(What, Path, Shown, Around);
    if (What == Kind::Source)
      File.NewPath = renamed(Path, Around);
    return File;
  }

  void addLink(StringRef Path, StringRef Shown, const FolderSetup &Around, bool IsExcluded) {
    Item &Link = add(Kind::Link, Path, Shown, Around);
    if (Error Bad = readLink(Path).moveInto(Link.LinkTarget))
      Link.Failure = toString(std::move(Bad));
    if (IsExcluded || !Link.Failure.empty())
      return;

    const auto Warn = [&](const std::string &Message) {
      Link.Diagnostics.push_back({{"symbolic-link", Severity::Warning, 0, 0, Message}, Link.Shown});
    };
    const bool IsSource = Settings.isSource(Path, Around) && !isBuildFile(path::filename(Path));
    const std::string Target = resolve(Path);
    fs::file_status Status;
    if (const std::error_code Code = fs::status(Path, Status)) {
      const bool IsLoop = Code == std::errc::too_many_symbolic_link_levels;
      if (IsLoop && IsSource)
        Link.Failure = fmt::format("{}: cannot read: it is a loop of symbolic links", Shown);
      else if (IsLoop || IsSource)
        Warn(IsLoop ? "this is a loop of symbolic links; it is kept as it is"
                    : fmt::format("this link's target, '{}', does not exist", Link.LinkTarget));
    } else if (isWithin(Path, Target)) {
      Warn(
          "this symbolic link makes a loop, as it leads to a folder that holds it; it is kept, and "
          "not followed");
    } else if (!Settings.covers(Target)) {
      if (IsSource || fs::is_directory(Status))
        Warn(fmt::format("this link's target, '{}', is outside the given paths and is not ported",
                         Link.LinkTarget));
    } else if (renamed(Target, Around) != Target && !Settings.isExcluded(Target, Around)) {
      Link.LinkTarget = relativeTo(renamed(Target, Around), path::parent_path(Path));
      Link.NewPath = renamed(Path, Around);
    } else if (path::is_absolute(Link.LinkTarget) && Job.Do == Action::Copy) {
      Link.LinkTarget = relativeTo(Target, path::parent_path(Path)); // into the copy, not back
    }
  }

  Error walk(StringRef Folder, StringRef ShownFolder, const FolderSetup &Around, bool IsExcluded) {
    std::vector<std::string> Paths;
    std::error_code Code;
    for (fs::directory_iterator It(Folder, Code, /*follow_symlinks=*/false), End;
         !Code && It != End; It.increment(Code))
      Paths.push_back(It->path());
    if (Item &Self = add(Kind::Folder, Folder, ShownFolder, Around); Code)
      Self.Failure = fmt::format("{}: cannot read the folder: {}", ShownFolder, Code.message());

    llvm::sort(Paths);
    for (const std::string &Path : Paths) {
      const StringRef Name = path::filename(Path);
      const std::string Shown = joinPath(ShownFolder, Name);
      const bool Excludes = IsExcluded || Settings.isExcluded(Path, Around);
      if (isVersionControl(Name) || isTemporaryName(Name) || Name == ManifestName ||
          (Excludes && Job.Do != Action::Copy && Job.Do != Action::Build))
        continue;
      fs::file_status Status;
      if (const std::error_code Bad = fs::status(Path, Status, /*follow=*/false)) {
        add(Kind::Other, Path, Shown, Around).Failure =
            fmt::format("{}: cannot read: {}", Shown, Bad.message());
      } else if (fs::is_regular_file(Status)) {
        addFile(Path, Shown, Around, Excludes);
      } else if (fs::is_symlink_file(Status)) {
        addLink(Path, Shown, Around, Excludes);
      } else if (!fs::is_directory(Status)) {
        Notes.push_back(fmt::format("{}: left out, as it is neither a file nor a folder", Shown));
      } else if (!isBuildTree(Path)) {
        Expected<const FolderSetup *> Inner = Excludes ? &Around : Settings.forFolder(Path);
        if (Error Bad = Inner ? walk(Path, Shown, **Inner, Excludes) : Inner.takeError())
          return Bad;
      }
    }
    return Error::success();
  }

  const Request &Job;
  Setup &Settings;
  std::vector<std::string> &Notes;
};

Expected<std::string> resolveInput(const Request &Job, StringRef Given) {
  if (Job.Do == Action::Translate && Given == "-")
    return resolve(Job.StdinName);
  fs::file_status Status;
  if (const std::error_code Code = fs::status(Given, Status))
    return failure("{}: cannot read: {}", Given, Code.message());
  if (fs::is_directory(Status) && Job.Do == Action::Translate)
    return failure("{}: it is a folder; 'hipshift port' takes those", Given);
  if (fs::is_directory(Status))
    return resolve(Given);
  if (!fs::is_regular_file(Status) && Job.Do != Action::Translate)
    return failure("{}: it is neither a file nor a folder", Given);
  return joinPath(resolve(path::parent_path(Given)), path::filename(Given));
}

} // namespace

Expected<Inputs> discover(const Request &Job, std::vector<std::string> &Notes) {
  std::vector<std::string> Paths;
  std::string Root;
  for (const std::string &Given : Job.Paths) {
    if (Error Bad = resolveInput(Job, Given).moveInto(Paths.emplace_back()))
      return Bad;
    const StringRef Path = Paths.back();
    if (Root.empty())
      Root = fs::is_directory(Path) ? Path : path::parent_path(Path);
    while (!isWithin(Path, Root) && path::has_parent_path(Root))
      Root = path::parent_path(Root).str();
  }

  if (Job.Do == Action::Copy) {
    const std::string Output = resolve(Job.OutputDir);
    for (const auto &[Path, Given] : llvm::zip(Paths, Job.Paths))
      if (isWithin(Output, Path))
        return failure("{}: the output is inside the input, {}; choose a folder outside it, or use "
                       "--in-place",
                       Job.OutputDir, Given);
  }

  Inputs Found;
  if (Error Bad = Setup::create(Job, Paths, Root, Notes).moveInto(Found.Settings))
    return Bad;
  Walker Walk(Job, *Found.Settings, Notes);
  for (const auto &[Path, Given] : llvm::zip(Paths, Job.Paths))
    if (Error Bad = Walk.addInput(Path, Given == "-" && Job.Do == Action::Translate ? Job.StdinName
                                                                                    : Given))
      return Bad;

  Found.Items = std::move(Walk.Items);
  std::ranges::stable_sort(Found.Items, {}, &Item::Path);
  const auto Repeats = std::ranges::unique(Found.Items, {}, &Item::Path);
  Found.Items.erase(Repeats.begin(), Repeats.end());
  return Found;
}

} // namespace hipshift
