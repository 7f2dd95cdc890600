#include "Output/Manifest.h"
#include "Output/Outputs.h"
#include "Output/TreeLock.h"

#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ThreadPool.h"

#include <set>

namespace hipshift {
namespace {

/// One file or link of the copy.
struct Output {
  const InputFile *From = nullptr;
  std::string SupportText; ///< where From is null

  // What is in its place now.
  std::string Obstacle; ///< a link or a file that stands where it needs a folder
  fs::file_type Type = fs::file_type::file_not_found;
  std::string Hash;
  bool HasBytes = false, HasMode = false; ///< those that it should have

  bool WasWritten = false;
  std::string Failure; ///< why its source could not be read
};

class Copier {
public:
  Copier(const SharedOptions &Shared, const Inputs &Input, Outcome &Result)
      : Shared(Shared), Input(Input), Result(Result), GivenFolder(Input.Settings->policy().CopyDir),
        Folder(resolve(GivenFolder)), ManifestPath(joinPath(Folder, ManifestName)),
        Pool(llvm::hardware_concurrency(Shared.Jobs)) {}

  Error run(ArrayRef<SupportFile> Support) {
    if (Error Bad = checkWritableFolder(Folder))
      return Bad;
    // If this fails, so does the first write.
    std::ignore = fs::create_directories(Folder, true, fs::all_all);
    const TreeLock Lock(Folder);
    if (Error Bad = readManifest(ManifestPath).moveInto(Recorded)) {
      if (!Shared.Force)
        return Bad;
      llvm::consumeError(std::move(Bad));
    }
    plan(Support);
    findStale();
    inspectAll();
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
    for (const InputFile &File : Input.Files) {
      // A file that is only not source is still copied. One that cannot be read keeps its old copy.
      const bool IsUnreadable =
          !File.Failure.empty() && File.What != InputFile::Kind::Link &&
          (File.What == InputFile::Kind::Folder || hashOnDisk(File.Path).empty());
      if (IsUnreadable)
        Unreadable.push_back(File.Path);
      else if (File.What != InputFile::Kind::Folder)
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
  std::string obstacleAbove(StringRef Name) {
    for (size_t End = Name.find('/'); End != StringRef::npos; End = Name.find('/', End + 1)) {
      const auto [Known, IsNew] = FolderTypes.try_emplace(Name.take_front(End));
      if (IsNew)
        Known->second = typeOf(joinPath(Folder, Known->first()));
      if (Known->second != fs::file_type::directory_file)
        return Known->second == fs::file_type::file_not_found ? "" : Known->first().str();
    }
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
                                           joinPath(GivenFolder, Name)));
      Recorded.erase(Name);
    }
  }

  static Expected<std::unique_ptr<llvm::MemoryBuffer>> bytesOf(const Output &Out) {
    if (!Out.From)
      return llvm::MemoryBuffer::getMemBuffer(Out.SupportText);
    if (Out.From->What == InputFile::Kind::Link)
      return llvm::MemoryBuffer::getMemBuffer(Out.From->LinkTarget);
    return portedBytes(*Out.From);
  }

  static bool isLink(const Output &Out) {
    return Out.From && Out.From->What == InputFile::Kind::Link;
  }

  static std::string hashOf(const Output &Out, const llvm::MemoryBuffer &Bytes) {
    return isLink(Out) ? hashOfLink(Bytes.getBuffer()) : hashOfBytes(Bytes.getBuffer());
  }

  void inspect(const std::string &Name, Output &Out, llvm::sys::TimePoint<> RecordedAt) const {
    const std::string Path = joinPath(Folder, Name);
    fs::file_status There, Model;
    if (fs::status(Path, There, /*follow=*/false))
      return;
    Out.Type = There.type();
    Out.HasMode =
        !Out.From || isLink(Out) ||
        (!fs::status(Out.From->Path, Model) && Model.permissions() == There.permissions());
    const auto Ours = llvm::expectedToOptional(bytesOf(Out));
    const auto Found = fs::is_regular_file(There) && !isLink(Out)
                           ? llvm::expectedToOptional(readFile(Path))
                           : std::nullopt;
    Out.HasBytes = Ours && Found && (*Ours)->getBuffer() == (*Found)->getBuffer();
    // Comparing is faster than hashing. A hash that this leaves stale can only make a later run
    // refuse to overwrite the file.
    const auto Known = Recorded.find(manifestKey(Name));
    const bool IsAsRecorded =
        Out.HasBytes && Known != Recorded.end() && There.getLastModificationTime() < RecordedAt;
    Out.Hash = IsAsRecorded ? Known->second : hashOnDisk(Path);
    Out.HasBytes |= isLink(Out) && Out.Hash == hashOfLink(Out.From->LinkTarget);
  }

  void inspectAll() {
    fs::file_status OfManifest;
    std::ignore = fs::status(ManifestPath, OfManifest);
    for (auto &Entry : Outputs)
      if ((Entry.second.Obstacle = obstacleAbove(Entry.first)).empty())
        Pool.async(
            [&] { inspect(Entry.first, Entry.second, OfManifest.getLastModificationTime()); });
    Pool.wait();
  }

  Error checkDestination(const std::string &Name, const Output &Out) {
    const std::string Path = joinPath(Folder, Name);
    const std::string DisplayPath = joinPath(GivenFolder, Name);
    if (Input.Settings->covers(Path))
      return failure(
          "{}: the output would overwrite the input; choose another folder, or use --in-place",
          DisplayPath);
    if (!Out.Obstacle.empty()) {
      if (Stale.insert(Out.Obstacle).second && !Shared.Force)
        return failure("{}: a file or link stands where a folder must go; --force replaces it",
                       joinPath(GivenFolder, Out.Obstacle));
      return Error::success();
    }
    if (Out.Type == fs::file_type::file_not_found)
      return Error::success();
    if (Out.Type == fs::file_type::directory_file) {
      const auto Inside = Stale.lower_bound(Name + "/");
      const bool IsOurs = Inside != Stale.end() && Inside->starts_with(Name + "/");
      return IsOurs ? Error::success()
                    : failure("{}: a folder stands where this file must go", DisplayPath);
    }

    // With our bytes, an interrupted run wrote it, or it was edited into just what we would write.
    const auto Known = Recorded.find(manifestKey(Name));
    if (Shared.Force || Out.HasBytes || (Known != Recorded.end() && Known->second == Out.Hash) ||
        errorToBool(bytesOf(Out).takeError()))
      return Error::success();
    return failure("{}: {}; --force overwrites it", DisplayPath,
                   Known == Recorded.end() ? "hipshift did not write this file"
                                           : "this file was edited after hipshift wrote it");
  }

  void removeLeftovers() {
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
    FolderTypes.clear();
    if (Error Bad = writeOutputs())
      return Bad;
    for (const InputFile &File : Input.Files)
      if (const std::string Name = nameOf(File.Path) + "/";
          File.What == InputFile::Kind::Folder && obstacleAbove(Name).empty())
        if (const std::error_code Code =
                fs::create_directories(Folder + "/" + Name, true, fs::all_all))
          return failure("{}: cannot make the folder: {}", joinPath(GivenFolder, Name),
                         Code.message());
    return Error::success();
  }

  /// An unchanged file keeps its time, so that a build does not compile it again.
  Error writeOutputs() {
    std::atomic<bool> HasFailed = false;
    std::string Failure;
    for (auto &Entry : Outputs)
      if (!Entry.second.HasBytes || !Entry.second.HasMode)
        Pool.async([&] {
          std::string Own = HasFailed ? "" : toString(write(Entry.first, Entry.second));
          if (!Own.empty() && !HasFailed.exchange(true))
            Failure = std::move(Own);
        });
    Pool.wait();
    for (const auto &[Name, Out] : Outputs) {
      if (!Out.Failure.empty())
        Result.Failures.push_back(Out.Failure);
      if (Out.HasBytes || Out.WasWritten)
        Recorded[manifestKey(Name)] = Out.Hash;
      Result.Written += Out.WasWritten;
    }
    return HasFailed ? failure("{}", Failure) : Error::success();
  }

  Error write(const std::string &Name, Output &Out) const {
    Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = bytesOf(Out);
    if (!Bytes) {
      Out.Failure = toString(Bytes.takeError());
      return Error::success();
    }
    const std::string Path = joinPath(Folder, Name);
    if (Error Bad = isLink(Out)
                        ? writeLink(Path, Out.From->LinkTarget)
                        : writeFile(Path, (*Bytes)->getBuffer(), Out.From ? Out.From->Path : ""))
      return Bad;
    Out.Hash = hashOf(Out, **Bytes);
    Out.WasWritten = true;
    return Error::success();
  }

  const SharedOptions &Shared;
  const Inputs &Input;
  Outcome &Result;
  std::string GivenFolder, Folder, ManifestPath;
  Manifest Recorded;
  std::map<std::string, Output> Outputs; ///< by relative path
  std::set<std::string> Stale;
  std::vector<std::string> Unreadable;
  llvm::StringMap<fs::file_type> FolderTypes;
  llvm::DefaultThreadPool Pool;
};

} // namespace

Error writeCopy(const SharedOptions &Shared, const Inputs &Input, ArrayRef<SupportFile> Support,
                Outcome &Result) {
  return Copier(Shared, Input, Result).run(Support);
}

} // namespace hipshift
