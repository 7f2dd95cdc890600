#include "Results/Summary.h"

#include "Results/FindingFilter.h"

#include "hipshift/Mappings/Gpus.h"
#include "hipshift/Report/Diff.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

using Kind = Requirement::Kind;

std::string diffOf(const InputFile &File, StringRef Base) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  if (const auto Bytes = llvm::expectedToOptional(originalBytes(File)))
    printDiff(relativeTo(File.Path, Base), relativeTo(File.NewPath, Base), (*Bytes)->getBuffer(),
              File.Change.Edits, Out);
  return Text;
}

class Needs {
public:
  void add(const Requirement &What, StringRef Path) {
    Need &Known = All.try_emplace(What, Need{What.Name, What.Detail, 0, Path.str()}).first->second;
    ++Known.Files;
  }

  void describe(Report &Run) const {
    Run.Libraries = of(Kind::Library);
    Run.MissingLibraries = of(Kind::MissingLibrary);
    describeRelease(Run);
    for (const GpuFamily &Family : gpuFamilies())
      Run.Families.push_back(
          {Family.Name.str(), Family.Cards.str(),
           (Family.IsRadeon && !Family.Generic.empty() ? Family.Generic : Family.Targets).str(),
           Family.Lanes, obstaclesOn(Family)});
  }

private:
  std::vector<Need> of(Kind What) const {
    std::vector<Need> Found;
    for (const auto &[Key, Each] : All)
      if (Key.What == What)
        Found.push_back(Each);
    return Found;
  }

  void describeRelease(Report &Run) const {
    Run.Release = checkedReleases().back();
    const std::vector<Need> Names = of(Kind::Release);
    if (Names.empty())
      return;
    // A row may be new only in its form, and an older release have the name all the same.
    const Tables Oldest(TableChoice{Run.Release});
    for (const Need &Each : Names) {
      const Mapping *Row =
          Oldest.name(Each.Detail) ? Oldest.name(Each.Detail) : Oldest.header(Each.Detail);
      if (Row && Row->isPortable())
        continue;
      if (llvm::find(checkedReleases(), Each.Name) < llvm::find(checkedReleases(), Run.Release))
        Run.Release = Each.Name;
      Run.NewNames.push_back({Each.Detail, Each.Name, Each.Files, Each.FirstFile});
    }
  }

  std::vector<Need> obstaclesOn(const GpuFamily &Family) const {
    std::vector<Need> Found;
    for (const Need &Lack : of(Kind::OtherGpu))
      if (Lack.Name == Family.firstTarget())
        Found.push_back({Lack.Detail, "", Lack.Files, Lack.FirstFile});
    for (const Need &Library : of(Kind::Library))
      if (!Family.HasMatrixCores && (Library.Name == "hipBLASLt" || Library.Name == "rocWMMA"))
        Found.push_back({"matrix cores", "for " + Library.Name, Library.Files, Library.FirstFile});
    return Found;
  }

  std::map<Requirement, Need> All;
};

/// With the hardware's width, code that assumes 32 lanes is wrong where there are 64.
void addWarpObstacle(const InputFile &File, StringRef Path, Needs &All) {
  if (llvm::any_of(File.Diagnostics,
                   [](const Diagnostic &D) { return D.What.Rule == "warp-assumption"; }))
    for (const GpuFamily &Family : gpuFamilies())
      if (Family.Lanes != 32)
        All.add({Kind::OtherGpu, Family.firstTarget().str(), "warps of 32 lanes"}, Path);
}

} // namespace

std::string repositoryOf(const Setup &Settings, StringRef Otherwise) {
  const StringRef Root = Settings.root();
  // The outer one first: a submodule is checked as part of the repository that it is run from.
  for (const std::string &Folder :
       {findAbove(resolve("."), ".git"), findAbove(Root, ".git"), Otherwise.str()})
    if (!Folder.empty() && isWithin(Root, Folder) &&
        (Folder != Otherwise || path::has_relative_path(Folder)))
      return Folder;
  return Root.str();
}

void summarise(const SharedOptions &Shared, Inputs &Input, Outcome &Result) {
  const std::string Base = repositoryOf(*Input.Settings, resolve("."));
  Result.Project = path::filename(Input.Settings->root());
  Result.HasRun = true;
  Needs All;
  for (InputFile &File : Input.Files) {
    if (!File.Failure.empty())
      Result.Failures.push_back(File.Failure);
    const std::string Path = relativeTo(File.Path, Base);
    for (const Requirement &Need : File.Change.Requirements)
      All.add(Need, Path);
    addWarpObstacle(File, Path, All);
    for (Diagnostic &D : std::exchange(File.Diagnostics, {})) {
      D.RepositoryPath = Path;
      Result.HasBlockingFindings |= failsRun(Shared, *File.Folder, D);
      Result.Diagnostics.push_back(std::move(D));
    }
    Result.Sources += File.What == InputFile::Kind::Source;
    Result.Changed += File.isChanged();
    Result.Edits += File.Change.Edits.size();
    if (File.isPorted() && Shared.KeepsDiffs)
      Result.Files.push_back({Path, File.What == InputFile::Kind::Source, File.isChanged(),
                              !File.Failure.empty(), File.Change.Edits.size(),
                              File.isChanged() ? diffOf(File, Base) : ""});
  }
  All.describe(Result);
}

void addOutputFinding(const SharedOptions &Shared, const Inputs &Input, const InputFile &From,
                      Diagnostic Found, Outcome &Result) {
  Found.RepositoryPath =
      relativeTo(resolve(Found.Path), repositoryOf(*Input.Settings, resolve(".")));
  InputFile Filtered{.Path = From.Path, .Folder = From.Folder, .Diagnostics = {std::move(Found)}};
  filterFindings(*Input.Settings, Filtered, /*ReportsEdits=*/false);
  for (Diagnostic &D : Filtered.Diagnostics) {
    Result.HasBlockingFindings |= failsRun(Shared, *From.Folder, D);
    Result.Diagnostics.push_back(std::move(D));
  }
}

} // namespace hipshift
