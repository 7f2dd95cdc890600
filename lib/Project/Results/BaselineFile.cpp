#include "Results/BaselineFile.h"

#include "Results/Summary.h"

#include "hipshift/Core/Json.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

size_t total(const Baseline &Entries) {
  size_t Sum = 0;
  for (const auto &[Entry, Count] : Entries)
    Sum += Count;
  return Sum;
}

bool isGoneOrExcluded(const Inputs &Input, StringRef Path) {
  if (typeOf(Path) == fs::file_type::file_not_found)
    return true;
  // The nearest entry on its path has the settings. A run that has none says nothing of the file.
  for (StringRef Above = Path; !Above.empty(); Above = path::parent_path(Above))
    if (const auto Found = std::ranges::lower_bound(Input.Files, Above.str(), {}, &InputFile::Path);
        Found != Input.Files.end() && Found->Path == Above)
      return Input.Settings->isExcluded(Path, *Found->Folder);
  return false;
}

} // namespace

Expected<BaselineFile> BaselineFile::open(const SharedOptions &Shared, const CheckOptions &Check,
                                          const Inputs &Input, Outcome &Result) {
  BaselineFile File(Check);
  const auto HasOne = [](const InputFile &Each) {
    return Each.Folder->File && !Each.Folder->File->Values.Baseline.empty();
  };
  if (!Check.NewBaseline.empty())
    File.Path = resolve(Check.NewBaseline);
  else if (!Shared.Flags.Baseline.empty())
    File.Path = resolve(Shared.Flags.Baseline);
  else if (const auto First = llvm::find_if(Input.Files, HasOne); First != Input.Files.end())
    File.Path = First->Folder->File->Values.Baseline;
  else if (Check.PrunesBaseline)
    return failure("--prune-baseline needs --baseline FILE, or 'baseline' in the settings");
  else
    return File;

  for (const InputFile &Each : Input.Files) {
    if (HasOne(Each) && Check.NewBaseline.empty() && Shared.Flags.Baseline.empty() &&
        Each.Folder->File->Values.Baseline != File.Path) {
      Result.Notes.push_back(
          fmt::format("{}: its 'baseline' is not used, as a run has one baseline: {}",
                      displayPath(Each.Folder->File->Path), displayPath(File.Path)));
      break;
    }
  }
  File.Base = repositoryOf(*Input.Settings, path::parent_path(File.Path));
  if (Error Bad = File.read(Shared.Force))
    return Bad;
  return File;
}

Error BaselineFile::approveOutput(OutputGuard &Guard) {
  if (Check.NewBaseline.empty() && !Check.PrunesBaseline)
    return Error::success();
  return Guard.approve(Check.PrunesBaseline ? "--prune-baseline" : "--write-baseline",
                       displayPath(Path), {OutputGuard::Content::Kind::Baseline}, Output);
}

Error BaselineFile::read(bool Force) {
  const bool IsReplaced = !Check.NewBaseline.empty();
  if (IsReplaced && !fs::is_regular_file(Path))
    return Error::success();

  Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(Path);
  if (!Bytes)
    return failure("{}; --write-baseline makes a baseline", toString(Bytes.takeError()));
  const StringRef Text = (*Bytes)->getBuffer();
  const std::string Fault = toString(parseBaseline(Text).moveInto(Entries));
  if (Fault.empty())
    return Error::success();
  if (isNewerBaseline(Text) && !(IsReplaced && Force))
    return failure("{}: cannot use this baseline: {}; upgrade hipshift, or replace it with "
                   "--write-baseline and --force",
                   displayPath(Path), Fault);
  if (!IsReplaced)
    return failure(
        "{}: cannot use this baseline: {}; restore it, or replace it with --write-baseline",
        displayPath(Path), Fault);
  if (!Text.empty())
    Damage = Fault;
  return Error::success();
}

/// A run says nothing of the files that it did not check, nor of the rules that it did not run.
Baseline BaselineFile::takeEntriesOf(const Inputs &Input) {
  std::map<std::string, const InputFile *> Checked;
  for (const InputFile &File : Input.Files)
    if (File.isPorted() || File.What == InputFile::Kind::Link)
      Checked[unicode(relativeTo(File.Path, Base))] = &File;
  Baseline Own;
  std::erase_if(Entries, [&](const Baseline::value_type &Each) {
    const BaselineEntry &E = Each.first;
    const auto Found = Checked.find(E.Path);
    const bool IsOwn = Found == Checked.end()
                           ? isGoneOrExcluded(Input, joinPath(Base, E.Path)) && !E.Path.empty() &&
                                 !StringRef(E.Path).contains("\xEF\xBF\xBD")
                           : Found->second->Failure.empty() &&
                                 (E.Rule != "not-ported" || Check.IsPorted) &&
                                 (E.Rule != "compile-error" || Check.Compiles);
    if (IsOwn)
      Own.insert(Each);
    return IsOwn;
  });
  return Own;
}

void BaselineFile::noteStale(const Baseline &Stale, Outcome &Result) const {
  if (Stale.empty())
    return;
  Result.Stale = total(Stale);
  const BaselineEntry &First = Stale.begin()->first;
  Result.Notes.push_back(fmt::format("{}: {} {} stale, {} {} in {}; --prune-baseline removes {}",
                                     displayPath(Path), counted(Result.Stale, "accepted finding"),
                                     Result.Stale == 1 ? "is" : "are",
                                     Result.Stale == 1 ? "the" : "such as the", First.Rule,
                                     First.Path, Result.Stale == 1 ? "it" : "them"));
}

Error BaselineFile::apply(Inputs &Input, Outcome &Result) {
  if (Path.empty())
    return Error::success();
  Baseline Own = takeEntriesOf(Input);
  std::vector<BaselineEntry> Found;
  for (const InputFile &File : Input.Files)
    for (const Diagnostic &D : File.Diagnostics)
      Found.push_back(BaselineEntry::of(D, relativeTo(File.Path, Base)));
  const bool AcceptsAll = !Check.NewBaseline.empty();
  const std::vector<bool> IsAccepted =
      AcceptsAll ? std::vector(Found.size(), true) : accept(Found, Own);

  size_t Index = 0;
  for (InputFile &File : Input.Files) {
    for (Diagnostic &D : std::exchange(File.Diagnostics, {})) {
      const BaselineEntry &Entry = Found[Index];
      if (IsAccepted[Index++]) {
        ++Entries[Entry];
        File.Accepted.push_back(std::move(D));
        continue;
      }
      if (const auto Twin = Entries.find(Entry); Twin != Entries.end() && Result.Notes.size() < 10)
        Result.Notes.push_back(
            fmt::format("{}:{}: the baseline accepts {} like this one, so the finding that is "
                        "really new may be an earlier one in the file",
                        D.Path, D.Line, counted(Twin->second, "finding")));
      File.Diagnostics.push_back(std::move(D));
    }
  }

  if (!Output) {
    // What is gone outside the given paths is for a run over those to tell.
    std::erase_if(Own, [&](const auto &Each) {
      return !Input.Settings->covers(resolve(Each.first.Path, Base));
    });
    noteStale(Own, Result);
    return Error::success();
  }
  if (llvm::any_of(Input.Files, [](const InputFile &File) { return !File.Failure.empty(); }))
    return failure("{}: the baseline is not written, as some files could not be checked",
                   displayPath(Path));
  if (!Damage.empty())
    Result.Notes.push_back(fmt::format("{}: this is replaced whole, as it could not be read: {}",
                                       displayPath(Path), Damage));
  Result.Notes.push_back(fmt::format(
      "{}: the baseline now holds {}{}", displayPath(Path), counted(total(Entries), "finding"),
      AcceptsAll ? "" : fmt::format(", without {} stale", total(Own))));
  return Output->write(baselineText(Entries));
}

} // namespace hipshift
