#include "Inputs/Discovery.h"

#include "Inputs/UnusedSettings.h"
#include "Python/PythonScripts.h"

#include "hipshift/BuildFiles/BuildFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

using Kind = InputFile::Kind;

bool isTaggedSourceFolder(StringRef Folder) {
  std::error_code Code;
  if (fs::exists(joinPath(Folder, "CACHEDIR.TAG")))
    for (fs::directory_iterator It(Folder, Code), End; !Code && It != End; It.increment(Code))
      if (llvm::is_contained({".cu", ".cuh"}, path::extension(It->path()).lower()))
        return true;
  return false;
}

class Walker {
public:
  Walker(Setup &Settings, std::vector<std::string> &Notes)
      : Policy(Settings.policy()), Settings(Settings), Notes(Notes) {}

  Error addInput(StringRef Path, StringRef Given) {
    const bool IsFolder = fs::is_directory(Path);
    const FolderSetup *Around = nullptr;
    if (Error Bad = Settings.forFolder(IsFolder ? Path : path::parent_path(Path)).moveInto(Around))
      return Bad;
    if (IsFolder)
      return walk(Path, Given == "." ? "" : Given, *Around, /*IsExcluded=*/false);

    InputFile &File = addFile(Path, Given, *Around, Settings.isExcluded(Path, *Around));
    if (Policy.IsSelfContained || (Policy.IsBuildStep && !Settings.isExcluded(Path, *Around))) {
      File.What = Kind::Source;
    } else if (typeOf(Path) == fs::file_type::symlink_file && File.What != Kind::Other &&
               Policy.EditsOriginals) {
      File.What = Kind::Other;
      if (const std::string Target = resolve(Path); !Settings.covers(Target))
        File.Failure = fmt::format("{}: it is a symbolic link to {}, which is outside the given "
                                   "paths; name that file to port it",
                                   Given, displayPath(Target));
    } else if (File.What == Kind::Other && Policy.CopyDir.empty() &&
               !Settings.isExcluded(Path, *Around)) {
      Notes.push_back(fmt::format("{}: left out, as it is neither a source nor a build file; to "
                                  "port it, add its suffix to 'suffixes' in .hipshift.yaml",
                                  Given));
    }
    return Error::success();
  }

  std::vector<InputFile> Files;

private:
  InputFile &add(Kind What, StringRef Path, StringRef DisplayPath, const FolderSetup &Around) {
    InputFile &New = Files.emplace_back(InputFile{What, Path.str(), DisplayPath.str(), &Around});
    New.NewPath = New.Path;
    return New;
  }

  std::string renamed(StringRef Path, const FolderSetup &Around) const {
    const std::string Extension = Settings.extension(Around);
    return Extension.empty() || !Path.ends_with_insensitive(".cu")
               ? Path.str()
               : Path.drop_back(2).str() + Extension;
  }

  InputFile &addFile(StringRef Path, StringRef DisplayPath, const FolderSetup &Around,
                     bool IsExcluded) {
    const StringRef Name = path::filename(Path);
    // macOS leaves a binary `._name` beside each file on other file systems.
    const Kind What = IsExcluded || Name.starts_with("._")               ? Kind::Other
                      : isBuildFile(Name) || isExtensionScriptFile(Path) ? Kind::BuildFile
                      : Settings.isSource(Path, Around)                  ? Kind::Source
                                                                         : Kind::Other;
    InputFile &File = add(What, Path, DisplayPath, Around);
    if (What == Kind::Source)
      File.NewPath = renamed(Path, Around);
    return File;
  }

  void addLink(StringRef Path, StringRef DisplayPath, const FolderSetup &Around, bool IsExcluded) {
    InputFile &Link = add(Kind::Link, Path, DisplayPath, Around);
    if (Error Bad = readLink(Path).moveInto(Link.LinkTarget))
      Link.Failure = toString(std::move(Bad));
    if (IsExcluded || !Link.Failure.empty())
      return;

    const auto Warn = [&](const std::string &Message) {
      Link.Diagnostics.push_back(
          {{"symbolic-link", Severity::Warning, 0, 0, Message}, Link.DisplayPath});
    };
    const bool IsSource = Settings.isSource(Path, Around) && !isBuildFile(path::filename(Path));
    const std::string Target = resolve(Path);
    fs::file_status Status;
    if (const std::error_code Code = fs::status(Path, Status)) {
      const bool IsLoop = Code == std::errc::too_many_symbolic_link_levels;
      if (IsLoop && IsSource)
        Link.Failure = fmt::format("{}: cannot read: it is a loop of symbolic links", DisplayPath);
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
    } else if (path::is_absolute(Link.LinkTarget) && !Policy.CopyDir.empty()) {
      Link.LinkTarget = relativeTo(Target, path::parent_path(Path)); // into the copy, not back
    }
  }

  Error walk(StringRef Folder, StringRef DisplayFolder, const FolderSetup &Around,
             bool IsExcluded) {
    std::vector<std::string> Paths;
    std::error_code Code;
    for (fs::directory_iterator It(Folder, Code, /*follow_symlinks=*/false), End;
         !Code && It != End; It.increment(Code))
      Paths.push_back(It->path());
    if (InputFile &Self = add(Kind::Folder, Folder, DisplayFolder, Around); Code)
      Self.Failure = fmt::format("{}: cannot read the folder: {}", DisplayFolder, Code.message());

    llvm::sort(Paths);
    for (const std::string &Path : Paths) {
      const StringRef Name = path::filename(Path);
      const std::string DisplayPath = joinPath(DisplayFolder, Name);
      const bool Excludes = IsExcluded || Settings.isExcluded(Path, Around);
      if (isVersionControl(Name) || isTemporaryName(Name) || Name == ManifestName ||
          Name == BasesName || (Excludes && Policy.CopyDir.empty() && !Policy.IsBuildStep))
        continue;
      fs::file_status Status;
      if (const std::error_code Bad = fs::status(Path, Status, /*follow=*/false)) {
        add(Kind::Other, Path, DisplayPath, Around).Failure =
            fmt::format("{}: cannot read: {}", DisplayPath, Bad.message());
      } else if (fs::is_regular_file(Status)) {
        addFile(Path, DisplayPath, Around, Excludes);
      } else if (fs::is_symlink_file(Status)) {
        addLink(Path, DisplayPath, Around, Excludes);
      } else if (!fs::is_directory(Status)) {
        Notes.push_back(
            fmt::format("{}: left out, as it is neither a file nor a folder", DisplayPath));
      } else if (!isBuildTree(Path)) {
        Expected<const FolderSetup *> Inner = Excludes ? &Around : Settings.forFolder(Path);
        if (Error Bad = Inner ? walk(Path, DisplayPath, **Inner, Excludes) : Inner.takeError())
          return Bad;
      } else if (!Excludes && isTaggedSourceFolder(Path)) {
        Notes.push_back(fmt::format("{}: left out, as CACHEDIR.TAG marks it as a cache; remove "
                                    "that file if it holds your sources",
                                    DisplayPath));
      }
    }
    return Error::success();
  }

  const InputPolicy &Policy;
  Setup &Settings;
  std::vector<std::string> &Notes;
};

Expected<std::string> resolveInput(const InputPolicy &Policy, StringRef Given) {
  if (Policy.StdinName && Given == "-")
    return resolve(*Policy.StdinName);
  fs::file_status Status;
  if (const std::error_code Code = fs::status(Given, Status))
    return failure("{}: cannot read: {}", Given, Code.message());
  if (fs::is_directory(Status) && Policy.IsSelfContained)
    return failure("{}: it is a folder; use 'hipshift port' for folders", Given);
  if (fs::is_directory(Status))
    return resolve(Given);
  if (!fs::is_regular_file(Status) && !Policy.IsSelfContained)
    return failure("{}: it is neither a file nor a folder", Given);
  return joinPath(resolve(path::parent_path(Given)), path::filename(Given));
}

} // namespace

bool isVersionControl(StringRef Name) {
  return llvm::is_contained({".git", ".hg", ".svn", ".bzr", ".jj", "CVS"}, Name);
}

/// A folder with both a cache and a CMakeLists.txt was built in place, and holds sources too.
bool isBuildTree(StringRef Folder) {
  const auto Holds = [&](StringRef Name) { return fs::exists(joinPath(Folder, Name)); };
  return path::filename(Folder) == "CMakeFiles" || Holds("CACHEDIR.TAG") ||
         Holds("meson-private") || (Holds("CMakeCache.txt") && !Holds("CMakeLists.txt"));
}

Expected<Inputs> discover(const SharedOptions &Shared, const InputPolicy &Policy,
                          std::vector<std::string> &Notes) {
  std::vector<std::string> Paths;
  std::string Root;
  for (const std::string &Given : Shared.Paths) {
    if (Error Bad = resolveInput(Policy, Given).moveInto(Paths.emplace_back()))
      return Bad;
    const StringRef Path = Paths.back();
    if (Root.empty())
      Root = fs::is_directory(Path) ? Path : path::parent_path(Path);
    while (!isWithin(Path, Root) && path::has_parent_path(Root))
      Root = path::parent_path(Root).str();
  }

  if (!Policy.CopyDir.empty()) {
    const std::string Output = resolve(Policy.CopyDir);
    for (const auto &[Path, Given] : llvm::zip(Paths, Shared.Paths))
      if (isWithin(Output, Path))
        return failure("{}: the output is inside the input, {}; choose a folder outside it, or use "
                       "--in-place",
                       Policy.CopyDir, Given);
  }

  Inputs Found;
  if (Error Bad = Setup::create(Shared, Policy, Paths, Root, Notes).moveInto(Found.Settings))
    return Bad;
  Walker Walk(*Found.Settings, Notes);
  for (const auto &[Path, Given] : llvm::zip(Paths, Shared.Paths))
    if (Error Bad =
            Walk.addInput(Path, Policy.StdinName && Given == "-" ? *Policy.StdinName : Given))
      return Bad;

  Found.Files = std::move(Walk.Files);

  std::ranges::stable_sort(Found.Files, {}, &InputFile::Path);
  const auto Repeats = std::ranges::unique(Found.Files, {}, &InputFile::Path);
  Found.Files.erase(Repeats.begin(), Repeats.end());
  noteUnusedSettings(Shared, Found, Notes);
  return Found;
}

Error checkForSources(const SharedOptions &Shared, const Inputs &Input, bool BuildFilesSuffice) {
  const auto Counts = [&](const InputFile &File) {
    const bool IsNamed = File.What != InputFile::Kind::Folder &&
                         llvm::is_contained(Input.Settings->inputs(), File.Path);
    return File.What == InputFile::Kind::Source || !File.Failure.empty() ||
           (File.What == InputFile::Kind::BuildFile &&
            (IsNamed || BuildFilesSuffice || isExtensionScriptFile(File.Path))) ||
           (IsNamed && (Input.Settings->isSource(File.Path, *File.Folder) ||
                        Input.Settings->isExcluded(File.Path, *File.Folder)));
  };
  if (llvm::any_of(Input.Files, Counts))
    return Error::success();
  return failure("{}: no source file found; if the sources have unusual suffixes, list them under "
                 "'suffixes' in .hipshift.yaml",
                 llvm::join(Shared.Paths, ", "));
}

} // namespace hipshift
