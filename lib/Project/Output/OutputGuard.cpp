#include "Output/OutputGuard.h"

#include "Build/MirrorPaths.h"
#include "Output/Merge.h"

#include "hipshift/BuildFiles/BuildFile.h"
#include "hipshift/Rewrite/Limits.h"
#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

using Kind = OutputGuard::Content::Kind;

constexpr StringRef SourceRole = "a source file";
constexpr StringRef BaselineRole = "the baseline";

template <class... Args> Error refusal(fmt::format_string<Args...> Format, Args &&...Values) {
  return llvm::make_error<OverwriteError>(fmt::format(Format, std::forward<Args>(Values)...));
}

struct Vocabulary {
  bool HasHip = false;
  bool HasCuda = false; ///< a name that a port would change, outside any #if
};

Vocabulary vocabularyOf(StringRef Text) {
  Vocabulary Found;
  const SourceFile Source(Text.str(), Tables::builtIn());
  for (const Include &Each : Source.includes()) {
    // No CUDA compiler could read such a file, whatever names are left in it.
    if (isHipHeader(Each.path()) && Source.isUnconditional(Each.Name->Branch))
      return {.HasHip = true};
    Found.HasHip |= isHipHeader(Each.path());
  }
  for (const Token &T : Source.tokens()) {
    Found.HasHip |= T.isIdentifier() && T.Text.starts_with("hip");
    Found.HasCuda |=
        T.Row && !T.Row->Hip.empty() && T.Row->Hip != T.Text && Source.isUnconditional(T.Branch);
  }
  Found.HasCuda |= !Found.HasHip && (Text.contains("__global__") || Text.contains("<<<"));
  return Found;
}

/// `build` starts what it writes with a #line, after a few pragmas at most.
bool isBuildOutput(StringRef Text) { return Text.take_front(1024).contains("#line 1 \""); }

/// A port carries no mark, so this goes by what the two texts hold.
bool isEarlierPort(StringRef Path, StringRef Old, StringRef Source, StringRef New) {
  const bool HasSourcesStem = path::filename(Path).starts_with(path::stem(Source).str() + ".");
  if ((isBuildOutput(Old) && isBuildOutput(New)) || (HasSourcesStem && Path.ends_with(".hip")))
    return true;
  if (errorToBool(checkSource(Old)) || readStamp(Old))
    return false;
  const Vocabulary Has = vocabularyOf(Old);
  const bool LooksLikeIt = areSimilar(Old, New) || Path.ends_with(".hip") ||
                           (HasSourcesStem && path::parent_path(Path) != path::parent_path(Source));
  // A port keeps the CUDA names that a project declares for itself.
  if (Has.HasCuda && Has.HasHip)
    return LooksLikeIt || Old.contains("namespace hipshift");
  if (Has.HasCuda)
    return areSimilar(Old, New) && vocabularyOf(New).HasCuda;
  return Has.HasHip || LooksLikeIt;
}

} // namespace

void OutputGuard::protect(StringRef Path, StringRef Role) {
  if (fs::file_status Status;
      !Path.empty() && !fs::status(Path, Status) && fs::is_regular_file(Status))
    Roles.try_emplace(Status.getUniqueID(), Role);
}

const std::string *OutputGuard::roleOf(const fs::file_status &File) {
  if (!std::exchange(HasRoles, true)) {
    llvm::DenseSet<const std::string *> Headers;
    llvm::DenseSet<const SettingsFile *> SettingsFiles;
    for (const InputFile &Each : Input.Files) {
      if (Each.isPorted())
        protect(Each.Path, "this input");
      Headers.insert(Each.Headers.begin(), Each.Headers.end());
      SettingsFiles.insert(Each.Folder->File);
    }
    for (const std::string &Path : Input.Settings->inputs())
      protect(Path, "this input");
    for (const std::string *Header : Headers)
      protect(*Header, "a header that an input includes");
    for (const std::string &Path : Input.Settings->filesRead())
      protect(Path, "a file of settings that this run reads");
    for (const std::string &Path : Input.Settings->compileCommandFiles())
      protect(Path, "a file of the compile commands");
    protect(Shared.WorkerProgram, "this program");
    protect(Shared.Flags.Baseline, BaselineRole);
    for (const SettingsFile *Each : SettingsFiles)
      protect(Each ? Each->Values.Baseline : "", BaselineRole);
  }
  const auto Found = Roles.find(File.getUniqueID());
  return Found == Roles.end() ? nullptr : &Found->second;
}

/// Empty for a name that says nothing.
StringRef OutputGuard::roleByName(StringRef Path) const {
  const StringRef Name = path::filename(Path);
  if (isBuildFile(Name))
    return "a build file";
  if (Name.ends_with_insensitive(".yaml") || Name.ends_with_insensitive(".yml"))
    return "a file of settings or mappings";
  if (Name == "compile_commands.json" || Name == "compile_flags.txt")
    return "a compile database";
  if (Name == ManifestName)
    return "the manifest of a ported tree";
  return Input.Settings->isSource(Path,
                                  Input.Files.empty() ? FolderSetup() : *Input.Files.front().Folder)
             ? SourceRole
             : "";
}

bool OutputGuard::isEarlierOutput(StringRef Path, const Content &New) const {
  const auto Bytes = llvm::expectedToOptional(readFile(Path));
  if (!Bytes)
    return false;
  const StringRef Old = (*Bytes)->getBuffer();
  if (Old.empty() || Old == New.Text || New.Is == Kind::KnownOutput)
    return true;
  if (New.Is == Kind::Depfile)
    return Old.split('\n').first.ends_with(": \\") &&
           Old.contains(path::filename(Shared.WorkerProgram));
  if (New.Is != Kind::Port)
    return false;
  if (originalOf(Path) == New.Source)
    return true;
  if (const std::string Tree = findAbove(path::parent_path(Path), "CMakeCache.txt");
      !Tree.empty() && isBuildTree(Tree) && !isWithin(New.Source, Tree))
    return true;
  return roleByName(Path) == SourceRole ? isEarlierPort(Path, Old, New.Source, New.Text)
                                        : areSimilar(Old, New.Text);
}

Error OutputGuard::approve(StringRef Option, StringRef Path, Content New,
                           std::optional<OutputFile> &File) {
  if (Path.empty())
    return Error::success();
  fs::file_status Status;
  const bool Exists = !fs::status(Path, Status);
  if (Path != "-" && (!Exists || fs::is_regular_file(Status))) {
    const std::string Real = resolve(Path);
    if (const std::string *Role = Exists ? roleOf(Status) : nullptr;
        Role && (New.Is != Kind::Baseline || *Role != BaselineRole))
      return refusal("{}: {} would overwrite {}", Path, Option, *Role);
    const StringRef Role = roleByName(Real).empty() ? roleByName(Path) : roleByName(Real);
    if (Exists && !Role.empty() && !isEarlierOutput(Real, New))
      return refusal("{}: {} would overwrite {}; choose another name, or remove the file first",
                     Path, Option, Role);
    if (const std::string &First = Approved.try_emplace(Real, Option).first->second;
        First != Option)
      return refusal("{}: {} and {} would both write this file", Path, First, Option);
  }
  File = OutputFile(Path.str());
  return Error::success();
}

Error OutputGuard::checkUnclaimed(StringRef Option, StringRef Path) const {
  if (const auto Other = Approved.find(Path); Other != Approved.end())
    return refusal("{}: {} and {} would both write this file", displayPath(Path), Other->second,
                   Option);
  return Error::success();
}

Error OutputGuard::checkReplaceable(StringRef Option, StringRef Path) {
  if (Error Bad = checkUnclaimed(Option, Path))
    return Bad;
  fs::file_status Status;
  if (const std::string *Role =
          fs::status(Path, Status, /*follow=*/false) ? nullptr : roleOf(Status))
    return refusal("{}: {} would overwrite {}", displayPath(Path), Option, *Role);
  return Error::success();
}

/// Empty if there is none but what builds have written.
std::string OutputGuard::findSourceIn(StringRef Folder) {
  std::error_code Code;
  for (fs::recursive_directory_iterator It(Folder, Code, /*follow_symlinks=*/false), End;
       !Code && It != End; It.increment(Code)) {
    const std::string &Path = It->path();
    fs::file_status Status;
    if (fs::status(Path, Status))
      continue;
    if (fs::is_directory(Status) && isBuildTree(Path))
      It.no_push();
    if (!fs::is_regular_file(Status) || roleByName(Path) != SourceRole)
      continue;
    const auto Bytes = llvm::expectedToOptional(readFile(Path));
    if (roleOf(Status) || !Bytes ||
        !(isBuildOutput((*Bytes)->getBuffer()) || readStamp((*Bytes)->getBuffer())))
      return Path;
  }
  return "";
}

Error OutputGuard::checkCacheFolder(StringRef Option, StringRef Folder) {
  if (isBuildTree(Folder))
    return Error::success();
  std::string Source = findSourceIn(Folder);
  for (const char *Name : {"CMakeLists.txt", SettingsFileName.data(), ".git"})
    if (Source.empty() && fs::exists(joinPath(Folder, Name)))
      Source = joinPath(Folder, Name);
  // Another step of the build may have made it a mirror meanwhile.
  if (Source.empty() || isBuildTree(Folder))
    return Error::success();
  return refusal(
      "{}: {} would mark this folder as a cache, but it holds {}; choose a folder of its own",
      displayPath(Folder), Option, displayPath(Source));
}

} // namespace hipshift
