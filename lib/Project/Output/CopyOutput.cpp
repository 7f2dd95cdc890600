#include "Output/CopiedFile.h"
#include "Output/CopyLayout.h"
#include "Output/Merge.h"
#include "Output/Outputs.h"
#include "Output/TreeLock.h"
#include "Results/Summary.h"

#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ThreadPool.h"

#include <set>

namespace hipshift {
namespace {

class Copier {
public:
  /// The caller holds the lock of \p Folder.
  Copier(const SharedOptions &Shared, const Inputs &Input, const std::string &Folder,
         OutputGuard &Guard, Outcome &Result)
      : Shared(Shared), Input(Input), Guard(Guard), Result(Result),
        Target{Folder, MergeBases(Folder), ManifestLog(Folder), Shared.Force},
        ManifestPath(joinPath(Folder, ManifestName)),
        Pool(llvm::hardware_concurrency(Shared.Jobs)) {}

  Error run(ArrayRef<SupportFile> Support) {
    if (Error Bad = readManifest(ManifestPath).moveInto(Recorded)) {
      if (!Shared.Force)
        return Bad;
      llvm::consumeError(std::move(Bad));
    }
    if (Error Bad = Target.Log.replay(Recorded) ? saveManifest() : Error::success())
      return Bad;
    plan(Support);
    findStale();
    inspectAll();
    if (Error Refusals = checkAll())
      return Refusals;

    // The manifest is written whatever fails, so that a later run knows what is ours.
    Error Written = writeAll();
    Error Saved = saveManifest();
    if (!Saved && !Written)
      Target.Bases.prune(Recorded);
    return llvm::joinErrors(std::move(Written), std::move(Saved));
  }

private:
  std::string nameOf(StringRef InputPath) const {
    return relativeTo(InputPath, Input.Settings->root());
  }
  std::string pathOf(StringRef Name) const { return joinPath(Target.Folder, Name); }
  std::string displayed(StringRef Name) const {
    return joinPath(Input.Settings->policy().CopyDir, Name);
  }

  Error saveManifest() {
    const std::string Text = manifestText(Recorded);
    if (hashOnDisk(ManifestPath) != hashOfBytes(Text))
      if (Error Bad = writeFile(ManifestPath, Text))
        return Bad;
    return Target.Log.remove();
  }

  CopiedFile &add(const std::string &Name) {
    CopiedFile &File = Outputs[Name] = CopiedFile();
    File.Name = Name;
    if (const auto Known = Recorded.find(manifestKey(Name)); Known != Recorded.end())
      File.RecordedHash = Known->second;
    addFolder(path::parent_path(Name));
    return File;
  }

  /// Returns whether the folder, or one above it, is private.
  bool addFolder(StringRef Name) {
    if (Name.empty())
      return false;
    if (const auto Known = Folders.find(Name.str()); Known != Folders.end())
      return Known->second;
    const bool IsPrivate = addFolder(path::parent_path(Name)) ||
                           isPrivateFolder(joinPath(Input.Settings->root(), Name));
    return Folders[Name.str()] = IsPrivate;
  }

  void plan(ArrayRef<SupportFile> Support) {
    for (const InputFile &File : Input.Files) {
      const bool IsFolder = File.What == InputFile::Kind::Folder,
                 IsLink = File.What == InputFile::Kind::Link;
      if (IsFolder)
        addFolder(nameOf(File.Path));
      // A file that is only not source is still copied. One that cannot be read keeps its old copy.
      if (!File.Failure.empty() && !IsLink && (IsFolder || errorToBool(checkReadable(File.Path)))) {
        Unreadable.push_back(File.Path);
      } else if (!IsFolder) {
        CopiedFile &Copy = add(nameOf(File.NewPath));
        Copy.From = &File;
        Copy.IsInPrivateFolder = addFolder(path::parent_path(Copy.Name));
        Copy.LinkTarget = IsLink ? linkTargetInCopy(File, *Input.Settings, Target.Folder) : "";
      }
    }
    for (const SupportFile &Header : Support) {
      const std::string Name = nameOf(Header.Path);
      // A newer release may have written the copy.
      const auto There = llvm::expectedToOptional(planSupportFile(pathOf(Name), /*Force=*/true));
      const bool IsNewer = There && readStamp(There->Text).value_or(Stamp()).Version >
                                        readStamp(Header.Text).value_or(Stamp()).Version;
      add(Name).SupportText = IsNewer ? There->Text : Header.Text;
    }
  }

  /// The name of a link or a file that stands where \p Name needs a folder, or nothing.
  std::string obstacleAbove(StringRef Name) {
    for (size_t End = Name.find('/'); End != StringRef::npos; End = Name.find('/', End + 1)) {
      const auto [Known, IsNew] = FolderTypes.try_emplace(Name.take_front(End));
      if (IsNew)
        Known->second = typeOf(pathOf(Known->first()));
      if (Known->second != fs::file_type::directory_file)
        return Known->second == fs::file_type::file_not_found ? "" : Known->first().str();
    }
    return "";
  }

  /// Only what this run's paths would have produced: another run may have had other paths.
  void findStale() {
    std::set<std::string> Current;
    for (const std::string &Name : llvm::make_first_range(Outputs))
      Current.insert(manifestKey(Name));
    for (const auto &[Name, Hash] : Manifest(Recorded)) {
      const std::string Origin = joinPath(Input.Settings->root(), Name);
      if (Current.contains(Name) || !Input.Settings->covers(Origin) ||
          llvm::any_of(Unreadable, [&](StringRef Path) { return isWithin(Origin, Path); }))
        continue;
      const std::string Found = obstacleAbove(Name).empty() ? hashOnDisk(pathOf(Name)) : "";
      if (Found.empty())
        Recorded.erase(Name);
      else
        (Found == Hash ? Stale : EditedStale).insert(Name);
    }
  }

  void inspectAll() {
    fs::file_status OfManifest;
    std::ignore = fs::status(ManifestPath, OfManifest);
    for (CopiedFile &File : llvm::make_second_range(Outputs))
      if (obstacleAbove(File.Name).empty())
        Pool.async([&] { File.inspect(Target, OfManifest.getLastModificationTime()); });
    Pool.wait();
  }

  Error checkAll() {
    Error Refusals = Error::success();
    const auto Add = [&](Error Bad) {
      Refusals = llvm::joinErrors(std::move(Refusals), std::move(Bad));
    };
    for (const CopiedFile &File : llvm::make_second_range(Outputs))
      Add(checkDestination(File));
    for (const std::string &Name : Stale)
      Add(Guard.checkReplaceable("-o", pathOf(Name)));
    Add(Guard.checkReplaceable("-o", ManifestPath));
    return Refusals;
  }

  Error checkDestination(const CopiedFile &File) {
    const std::string &Name = File.Name;
    if (Input.Settings->covers(pathOf(Name)))
      return failure(
          "{}: the output would overwrite the input; choose another folder, or use --in-place",
          displayed(Name));
    if (const std::string Obstacle = obstacleAbove(Name); !Obstacle.empty()) {
      if (Stale.insert(Obstacle).second && !Shared.Force)
        return failure("{}: this must be a folder, but is a file or a link; --force replaces it",
                       displayed(Obstacle));
      return Error::success();
    }
    const bool Stays = File.isCurrent() ||
                       (File.isEdited() && File.PortHash == File.RecordedHash && !Shared.Force);
    if (Error Bad = Stays ? Guard.checkUnclaimed("-o", pathOf(Name))
                          : Guard.checkReplaceable("-o", pathOf(Name)))
      return Bad;
    if (File.Type == fs::file_type::directory_file) {
      const auto Inside = Stale.lower_bound(Name + "/");
      const bool IsOurs = Inside != Stale.end() && Inside->starts_with(Name + "/");
      return IsOurs ? Error::success()
                    : failure("{}: this must be a file, but is a folder; move or remove it",
                              displayed(Name));
    }
    if (File.Type == fs::file_type::file_not_found || Shared.Force || Stays ||
        File.PortHash.empty())
      return Error::success();
    if (File.RecordedHash.empty() || File.DiskHash.empty())
      return failure("{}: {}; --force overwrites it", displayed(Name),
                     File.RecordedHash.empty() ? "hipshift did not write this file"
                                               : "this file cannot be read");
    return Error::success();
  }

  /// The new file that the source of \p Old has become, or null. As in git, the contents tell.
  CopiedFile *findRenamed(const std::string &Old) {
    const std::string &Hash = Recorded[Old];
    const std::optional<std::string> Base = Target.Bases.find(Hash, pathOf(Old));
    CopiedFile *Best = nullptr;
    double BestScore = 0;
    for (CopiedFile &File : llvm::make_second_range(Outputs)) {
      if (!File.From || File.isLink() || !File.RecordedHash.empty() ||
          File.Type != fs::file_type::file_not_found || File.isStreamed())
        continue;
      if (nameOf(File.From->Path) == Old) // by --extension
        return &File;
      const auto Port = llvm::expectedToOptional(File.portedText());
      const StringRef Text = Port ? (*Port)->getBuffer() : "";
      const bool IsSame = !Text.empty() && hashOfBytes(Text) == Hash;
      if (!IsSame && !(Base && areSimilar(*Base, Text)))
        continue;
      const double Score = (IsSame ? 2 : similarity(*Base, Text)) +
                           (path::filename(File.Name) == path::filename(Old) ? 0.25 : 0);
      if (Score > BestScore)
        std::tie(Best, BestScore) = std::pair(&File, Score);
    }
    return Best;
  }

  /// Moves an edited file whose source was renamed, so that it is merged under its new name.
  Error followRename(const std::string &Old) {
    CopiedFile *New = Shared.Force || errorToBool(Guard.checkReplaceable("-o", pathOf(Old)))
                          ? nullptr
                          : findRenamed(Old);
    if (!New) {
      Result.Notes.push_back(
          fmt::format("{}: its source is gone, but it was edited, so it stays", displayed(Old)));
      Recorded.erase(Old);
      return Error::success();
    }
    if (Error Bad = Target.Log.intend(New->Name, Recorded[Old], hashOnDisk(pathOf(Old))))
      return Bad;
    if (const std::error_code Code = fs::rename(pathOf(Old), pathOf(New->Name)))
      return failure("{}: cannot rename it: {}", displayed(Old), Code.message());
    Result.Notes.push_back(fmt::format("{}: its hand edits move to {}, as its source was renamed",
                                       displayed(Old), displayed(New->Name)));
    New->RecordedHash = Recorded[manifestKey(New->Name)] = Recorded.extract(Old).mapped();
    New->inspect(Target, {});
    removeEmptyFoldersAbove(Old);
    return Error::success();
  }

  void removeEmptyFoldersAbove(StringRef Name) const {
    StringRef Parent = path::parent_path(Name);
    while (!Parent.empty() && !Folders.contains(Parent.str()) && !fs::remove(pathOf(Parent)))
      Parent = path::parent_path(Parent);
  }

  Error writeAll() {
    removeUnfinishedWrites(Target.Folder);
    for (const std::string &Name : Stale) {
      if (Error Bad = removeFile(pathOf(Name)))
        return Bad;
      Result.StaleRemoved += Recorded.erase(Name);
      removeEmptyFoldersAbove(Name);
    }
    // Before the files, so that none is ever in a folder that is too open.
    FolderTypes.clear();
    for (const std::string &Name : llvm::make_first_range(Folders)) {
      if (!obstacleAbove(Name + "/").empty())
        continue;
      if (Error Bad = makeFolderLike(pathOf(Name), joinPath(Input.Settings->root(), Name)))
        return Bad;
      removeUnfinishedWrites(pathOf(Name));
    }
    for (const std::string &Name : EditedStale)
      if (Error Bad = Stale.contains(Name) ? Error::success() : followRename(Name))
        return Bad;
    noteDeleted();
    return updateFiles();
  }

  void noteDeleted() {
    std::vector<StringRef> Names;
    for (const CopiedFile &File : llvm::make_second_range(Outputs))
      if (!File.RecordedHash.empty() && File.Type == fs::file_type::file_not_found)
        Names.emplace_back(File.Name);
    if (!Names.empty() && !Shared.Force)
      Result.Notes.push_back(
          fmt::format("{}{}: deleted from the copy, and written again", displayed(Names.front()),
                      Names.size() > 1 ? fmt::format(" and {} more", Names.size() - 1) : ""));
  }

  Error updateFiles() {
    std::atomic<bool> HasFailed = false;
    std::string Failure;
    for (CopiedFile &File : llvm::make_second_range(Outputs))
      Pool.async([&] {
        std::string Own = HasFailed ? "" : toString(File.update(Target));
        if (!Own.empty() && !HasFailed.exchange(true))
          Failure = std::move(Own);
      });
    Pool.wait();
    for (CopiedFile &File : llvm::make_second_range(Outputs)) {
      if (!File.Failure.empty())
        Result.Failures.push_back(File.Failure);
      if (!File.RecordedHash.empty())
        Recorded[manifestKey(File.Name)] = File.RecordedHash;
      if (File.Conflict) {
        File.Conflict->Path = displayed(File.Name);
        addOutputFinding(Shared, Input, File.From ? *File.From : Input.Files.front(),
                         std::move(*File.Conflict), Result);
      }
      Result.Written += File.WasWritten;
      Result.Merged += File.WasMerged;
    }
    return HasFailed ? failure("{}", Failure) : Error::success();
  }

  const SharedOptions &Shared;
  const Inputs &Input;
  OutputGuard &Guard;
  Outcome &Result;
  CopyTarget Target;
  std::string ManifestPath;
  Manifest Recorded;
  // By their names, which are paths from the folder of the copy.
  std::map<std::string, CopiedFile> Outputs;
  std::map<std::string, bool> Folders; ///< whether each is private
  std::set<std::string> Stale, EditedStale;
  std::vector<std::string> Unreadable;
  llvm::StringMap<fs::file_type> FolderTypes;
  llvm::DefaultThreadPool Pool;
};

} // namespace

Error writeCopy(const SharedOptions &Shared, const Inputs &Input, ArrayRef<SupportFile> Support,
                OutputGuard &Guard, Outcome &Result) {
  const std::string Folder = resolve(Input.Settings->policy().CopyDir);
  if (Error Bad = checkWritableFolder(Folder))
    return Bad;
  if (!fs::exists(Folder)) {
    // If this fails, so does the next step.
    std::ignore = fs::create_directories(path::parent_path(Folder), true, fs::all_all);
    const StringRef Root = Input.Settings->root();
    if (Error Bad = makeFolderLike(Folder, Input.Settings->covers(Root) ? Root : ""))
      return Bad;
  }
  const TreeLock Lock(Folder);
  return Copier(Shared, Input, Folder, Guard, Result).run(Support);
}

} // namespace hipshift
