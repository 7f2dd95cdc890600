#include "Manifest.h"
#include "Outputs.h"
#include "TreeLock.h"

#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace hipshift {
namespace {

/// One file or link of the copy.
struct Output {
  const Item *From = nullptr;
  std::string SupportText; ///< where From is null
};

class Copier {
public:
  Copier(const Request &Job, const Inputs &Input, Outcome &Result)
      : Job(Job), Input(Input), Result(Result), Folder(resolve(Job.OutputDir)),
        ManifestPath(joinPath(Folder, ManifestName)) {}

  Error run(ArrayRef<SupportFile> Support) {
    if (Error Bad = checkWritableFolder(Folder))
      return Bad;
    // If this fails, so does the first write.
    std::ignore = fs::create_directories(Folder, true, fs::all_all);
    const TreeLock Turn(Folder);
    if (Error Bad = readManifest(ManifestPath).moveInto(Recorded)) {
      if (!Job.Force)
        return Bad;
      llvm::consumeError(std::move(Bad));
    }
    plan(Support);
    findStale();
    Error Refusals = Error::success();
    for (const auto &[Name, Out] : Outputs)
      Refusals = llvm::joinErrors(std::move(Refusals), checkDestination(Name, Out));
    if (Refusals)
      return Refusals;

    // The manifest is written whatever fails, so that a later run knows what is ours.
    Error Written = writeAll();
    const std::string Text = manifestText(Recorded);
    if (hashOnDisk(ManifestPath) == hashOfBytes(Text))
      return Written;
    return llvm::joinErrors(std::move(Written), writeFile(ManifestPath, Text));
  }

private:
  std::string nameOf(StringRef InputPath) const {
    return relativeTo(InputPath, Input.Settings->root());
  }

  void plan(ArrayRef<SupportFile> Support) {
    for (const Item &File : Input.Items) {
      // A file that is only not source is still copied. One that cannot be read keeps its old copy.
      const bool IsUnreadable = !File.Failure.empty() && File.What != Item::Kind::Link &&
                                (File.What == Item::Kind::Folder || hashOnDisk(File.Path).empty());
      if (IsUnreadable)
        Unreadable.push_back(File.Path);
      else if (File.What != Item::Kind::Folder)
        Outputs[nameOf(File.NewPath)] = {&File};
    }
    for (const SupportFile &Header : Support) {
      const std::string Name = nameOf(Header.Path);
      // A newer release may have written the copy.
      const auto There =
          llvm::expectedToOptional(planSupportFile(joinPath(Folder, Name), /*Force=*/true));
      const bool IsNewer = There && readStamp(There->Text).value_or(Stamp()).Version >
                                        readStamp(Header.Text).value_or(Stamp()).Version;
      Outputs[Name] = {nullptr, IsNewer ? There->Text : Header.Text};
    }
  }

  /// Whether a link or a file stands where \p Name needs a folder; then the name of that one.
  std::string obstacleAbove(StringRef Name) const {
    for (size_t End = Name.find('/'); End != StringRef::npos; End = Name.find('/', End + 1))
      if (const fs::file_type Type = typeOf(joinPath(Folder, Name.take_front(End)));
          Type != fs::file_type::directory_file)
        return Type == fs::file_type::file_not_found ? "" : Name.take_front(End).str();
    return "";
  }

  /// Only what this run's paths would have produced: another run may have had other paths.
  void findStale() {
    std::set<std::string> Current;
    for (const auto &[Name, Out] : Outputs)
      Current.insert(manifestKey(Name));
    for (const auto &[Name, Hash] : Manifest(Recorded)) {
      const std::string Origin = joinPath(Input.Settings->root(), Name);
      if (Current.contains(Name) || !Input.Settings->covers(Origin) ||
          llvm::any_of(Unreadable, [&](StringRef Path) { return isWithin(Origin, Path); }))
        continue;
      const std::string Found =
          obstacleAbove(Name).empty() ? hashOnDisk(joinPath(Folder, Name)) : "";
      if (Found == Hash) {
        Stale.insert(Name);
        continue;
      }
      if (!Found.empty())
        Result.Notes.push_back(fmt::format("{}: its source is gone, but it was edited, so it stays",
                                           joinPath(Job.OutputDir, Name)));
      Recorded.erase(Name);
    }
  }

  static Expected<std::unique_ptr<llvm::MemoryBuffer>> bytesOf(const Output &Out) {
    if (!Out.From)
      return llvm::MemoryBuffer::getMemBuffer(Out.SupportText);
    if (Out.From->What == Item::Kind::Link)
      return llvm::MemoryBuffer::getMemBuffer(Out.From->LinkTarget);
    return portedBytes(*Out.From);
  }

  static bool isLink(const Output &Out) { return Out.From && Out.From->What == Item::Kind::Link; }

  static std::string hashOf(const Output &Out, const llvm::MemoryBuffer &Bytes) {
    return isLink(Out) ? hashOfLink(Bytes.getBuffer()) : hashOfBytes(Bytes.getBuffer());
  }

  Error checkDestination(const std::string &Name, const Output &Out) {
    const std::string Path = joinPath(Folder, Name);
    const std::string Shown = joinPath(Job.OutputDir, Name);
    if (Input.Settings->covers(Path))
      return failure(
          "{}: the output would overwrite the input; choose another folder, or use --in-place",
          Shown);
    if (const std::string Obstacle = obstacleAbove(Name); !Obstacle.empty()) {
      if (Stale.insert(Obstacle).second && !Job.Force)
        return failure("{}: a file or link stands where a folder must go; --force replaces it",
                       joinPath(Job.OutputDir, Obstacle));
      return Error::success();
    }
    if (typeOf(Path) == fs::file_type::file_not_found)
      return Error::success();
    if (typeOf(Path) == fs::file_type::directory_file) {
      const auto Inside = Stale.lower_bound(Name + "/");
      const bool IsOurs = Inside != Stale.end() && Inside->starts_with(Name + "/");
      return IsOurs ? Error::success()
                    : failure("{}: a folder stands where this file must go", Shown);
    }

    const std::string Found = hashOnDisk(Path);
    const auto Known = Recorded.find(manifestKey(Name));
    if (Job.Force || (Known != Recorded.end() && Known->second == Found))
      return Error::success();
    // An interrupted run wrote it, or it was edited into just what we would write.
    if (const auto Bytes = llvm::expectedToOptional(bytesOf(Out));
        !Bytes || hashOf(Out, **Bytes) == Found)
      return Error::success();
    return failure("{}: {}; --force overwrites it", Shown,
                   Known == Recorded.end() ? "hipshift did not write this file"
                                           : "this file was edited after hipshift wrote it");
  }

  void removeLeftovers() const {
    std::set<StringRef> Folders = {""};
    for (const std::string &Name : llvm::make_first_range(Outputs))
      Folders.insert(path::parent_path(Name));
    for (const StringRef Name : Folders)
      if (obstacleAbove(Name.str() + "/").empty())
        removeUnfinishedWrites(joinPath(Folder, Name));
  }

  Error writeAll() {
    removeLeftovers();
    for (const std::string &Name : Stale) {
      if (Error Bad = removeFile(joinPath(Folder, Name)))
        return Bad;
      Result.StaleRemoved += Recorded.erase(Name);
      StringRef Parent = path::parent_path(Name);
      while (!Parent.empty() && !fs::remove(joinPath(Folder, Parent))) // only if it is empty
        Parent = path::parent_path(Parent);
    }
    for (const auto &[Name, Out] : Outputs)
      if (Error Bad = write(Name, Out))
        return Bad;
    for (const Item &File : Input.Items)
      if (const std::string Name = nameOf(File.Path) + "/";
          File.What == Item::Kind::Folder && obstacleAbove(Name).empty())
        if (const std::error_code Code =
                fs::create_directories(Folder + "/" + Name, true, fs::all_all))
          return failure("{}: cannot make the folder: {}", joinPath(Job.OutputDir, Name),
                         Code.message());
    return Error::success();
  }

  Error write(const std::string &Name, const Output &Out) {
    Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = bytesOf(Out);
    if (!Bytes) {
      Result.Failures.push_back(toString(Bytes.takeError()));
      return Error::success();
    }
    const std::string Path = joinPath(Folder, Name);
    const std::string Hash = hashOf(Out, **Bytes);
    const auto ModeOf = [](StringRef File) {
      return fs::getPermissions(File) ? *fs::getPermissions(File) : fs::perms_not_known;
    };
    // An unchanged file keeps its time, so that a build does not compile it again.
    if (hashOnDisk(Path) != Hash ||
        (Out.From && !isLink(Out) && ModeOf(Path) != ModeOf(Out.From->Path))) {
      if (Error Bad = isLink(Out)
                          ? writeLink(Path, Out.From->LinkTarget)
                          : writeFile(Path, (*Bytes)->getBuffer(), Out.From ? Out.From->Path : ""))
        return Bad;
      ++Result.Written;
    }
    Recorded[manifestKey(Name)] = Hash;
    return Error::success();
  }

  const Request &Job;
  const Inputs &Input;
  Outcome &Result;
  std::string Folder, ManifestPath;
  Manifest Recorded;
  std::map<std::string, Output> Outputs; ///< by relative path
  std::set<std::string> Stale;
  std::vector<std::string> Unreadable;
};

} // namespace

Error writeCopy(const Request &Job, const Inputs &Input, ArrayRef<SupportFile> Support,
                Outcome &Result) {
  return Copier(Job, Input, Result).run(Support);
}

} // namespace hipshift
