#include "Build/Mirror.h"

#include "Build/MirrorPaths.h"

#include "hipshift/Rewrite/KeptLines.h"
#include "hipshift/Rewrite/SupportHeaders.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

/// What `#include MACRO` may name in \p File, by the definitions in the unit and the flags.
std::vector<std::string> computedIncludes(const SourceFile &File, const Unit &Files,
                                          const Options &Settings) {
  std::vector<std::string> Names;
  for (const Directive &Line : File.directives()) {
    if (Line.Name != "include" || Line.operands().size() != 1 || !Line.Tokens.back().isIdentifier())
      continue;
    const StringRef Name = Line.Tokens.back().Text;
    if (const auto Flag = Settings.Macros.find(Name.str()); Flag != Settings.Macros.end())
      Names.push_back(Flag->second.value_or(""));
    for (const Unit::File &Each : Files.Files)
      for (const Macro &M : Each.Source->macros())
        if (M.Name->is(Name) && !M.Body.empty())
          Names.emplace_back(Each.Source->text().slice(M.Body.front().Offset, M.Body.back().End));
  }
  std::erase_if(
      Names, [](StringRef Name) { return Name.size() < 3 || !StringRef("<\"").contains(Name[0]); });
  return Names;
}

void replaceAll(std::string &Text, StringRef Old, StringRef New) {
  for (size_t At = 0; (At = Text.find(Old, At)) != std::string::npos; At += New.size())
    Text.replace(At, Old.size(), New);
}

} // namespace

Expected<std::set<std::string>> Mirror::add(StringRef Path, bool IsUnconditional) {
  const FolderSetup *Around = nullptr;
  if (Error Bad = Input.Settings->forFolder(path::parent_path(Path)).moveInto(Around))
    return Bad;
  const FileSetup Settings = Input.Settings->forFile(Path, *Around);
  std::vector<std::string> Roots = {Path.str()};
  for (const std::string &Forced : Input.Settings->commandFor(Path, *Around).ForcedIncludes)
    if (path::is_absolute(Forced) && fs::is_regular_file(Forced))
      Roots.push_back(resolve(Forced));
    else if (std::string Found = Analysis.loader().find('"' + Forced + '"', Path, Settings);
             !Found.empty())
      Roots.push_back(std::move(Found));
  Included.insert(Roots.begin() + 1, Roots.end());

  const Root From{Around->File, Settings};
  std::set<std::string> Reached;
  for (const std::string &Each : Roots) {
    if (Error Bad = reach(Each, From, Reached))
      return Bad;
    if (IsUnconditional)
      markUnconditional(Copies[Each]);
  }
  return Reached;
}

Error Mirror::reach(StringRef Path, const Root &From, std::set<std::string> &Reached) {
  const FileSetup &Settings = From.Settings;
  if (Reached.contains(Path.str()))
    return Error::success();
  Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(Path);
  if (!Bytes)
    return Bytes.takeError();
  Expected<UnitLoader::Loaded> Loaded =
      Analysis.loader().load(Path, (*Bytes)->getBuffer(), Settings);
  if (!Loaded)
    return failure("{}: {}", displayPath(Path), toString(Loaded.takeError()));
  const Unit &Files = Loaded->Files;
  std::vector<std::string> Extra; // what the unit does not hold
  for (const auto &[Index, File] : llvm::enumerate(Files.Files)) {
    const std::string Own = Index ? *Loaded->Headers[Index - 1] : Path.str();
    if (!Reached.insert(Own).second)
      continue;
    for (const std::string &Name : computedIncludes(*File.Source, Files, Settings.Rewriting))
      Extra.push_back(Analysis.loader().find(Name, Own, Settings));
    const auto [Place, IsNew] = Copies.try_emplace(Own, Copy{mirrored(Own, Folder), File.Source});
    if (IsNew)
      if (Error Bad = findTargets(Own, Place->second, From, Extra))
        return Bad;
  }
  Included.insert(Extra.begin(), Extra.end());
  for (const std::string &Found : Extra)
    if (!Found.empty())
      if (Error Bad = reach(Found, From, Reached))
        return Bad;
  return Error::success();
}

/// Build steps share a copy, so its includes are found by its own settings, whoever reaches it.
Error Mirror::findTargets(StringRef Path, Copy &File, const Root &From,
                          std::vector<std::string> &Extra) {
  std::optional<FileSetup> Own;
  if (Input.Settings->policy().IsBuildStep) {
    Expected<const FolderSetup *> Around = Input.Settings->forFolder(path::parent_path(Path));
    if (!Around)
      return Around.takeError();
    if ((*Around)->File != From.File)
      Own = Input.Settings->forFile(Path, **Around);
  }
  for (const Include &I : File.Source->includes()) {
    std::string Target = Analysis.loader().find(I.Name->Text, Path, From.Settings);
    if (Own)
      if (std::string Other = Analysis.loader().find(I.Name->Text, Path, *Own); Other != Target)
        Target = Extra.emplace_back(std::move(Other));
    // The finder passes over the includer, for a cuda.h that wraps the toolkit's. A file that
    // iterates does mean itself, and is found from a sibling.
    if (Target.empty() && !I.Row)
      Target = Analysis.loader().find(I.Name->Text, Path.str() + ".sibling", From.Settings) == Path
                   ? Path.str()
                   : "";
    Included.insert(Target);
    File.Targets.push_back(std::move(Target));
  }
  return Error::success();
}

void Mirror::markUnconditional(Copy &File) {
  if (std::exchange(File.IsUnconditional, true))
    return;
  for (const auto &[I, Target] : llvm::zip(File.Source->includes(), File.Targets))
    if (I.isDirect() && File.Source->isUnconditional(I.Name->Branch) && Copies.contains(Target))
      markUnconditional(Copies[Target]);
}

Error Mirror::analyseRest() {
  std::set<StringRef> Known;
  for (const InputFile &File : Input.Files)
    Known.insert(File.Path);
  std::vector<InputFile> Rest;
  for (const std::string &Path : llvm::make_first_range(Copies)) {
    if (Known.contains(Path))
      continue;
    InputFile &File = Rest.emplace_back(
        InputFile{InputFile::Kind::Source, Path,
                  Input.Settings->policy().IsBuildStep ? Path : displayPath(Path)});
    if (Error Bad = Input.Settings->forFolder(path::parent_path(Path)).moveInto(File.Folder))
      return Bad;
    File.NewPath = Path;
    if (Input.Settings->isExcluded(Path, *File.Folder))
      File.What = InputFile::Kind::Other;
  }
  Analysis.analyseAll(Rest);
  std::ranges::move(Rest, std::back_inserter(Input.Files));
  for (InputFile &File : Input.Files)
    if (const auto Found = Copies.find(File.Path); Found != Copies.end())
      Found->second.From = &File;
  return Error::success();
}

std::string Mirror::render(Copy &File, ArrayRef<Finding> Errors) const {
  const InputFile &From = *File.From;
  const StringRef Here = path::parent_path(File.Path);
  std::vector<Edit> Edits = From.Change.Edits;
  if (!From.Change.SupportHeaders.empty()) {
    const std::string Old =
        Input.Settings->forFile(From.Path, *From.Folder).Rewriting.SupportPrefix;
    const std::string New = relativeTo(joinPath(Folder, SupportFolder), Here) + "/";
    for (Edit &E : Edits)
      replaceAll(E.Text, "#include \"" + Old, "#include \"" + New);
  }

  for (const auto &[I, Target] : llvm::zip(File.Source->includes(), File.Targets)) {
    // An include that the port has changed to a ROCm header keeps that edit.
    const auto Own =
        std::ranges::upper_bound(From.Change.Edits, size_t{I.Name->Offset}, {}, &Edit::end);
    const bool IsEdited = Own != From.Change.Edits.end() && Own->Offset < I.Name->End;
    const bool IsRenamed = IsEdited && !File.Source->tables().header(I.path()) &&
                           Own->Offset == I.Name->Offset && Own->end() == I.Name->End;
    if (Target.empty() || (IsEdited && !IsRenamed) || I.Line->Name == "include_next")
      continue;
    if (IsRenamed) // by --extension, or in its spelling
      std::erase(Edits, *Own);
    const auto Found = Copies.find(Target);
    const std::string Name =
        fmt::format("\"{}\"", Found == Copies.end() ? path::convert_to_slash(Target)
                                                    : relativeTo(Found->second.Path, Here));
    if (!I.Name->is(Name))
      Edits.push_back({I.Name->Offset, I.Name->End - I.Name->Offset, Name});
  }
  cantFail(sortEdits(Edits));

  File.Edits = keepLines(*File.Source, File.IsNamed ? From.DisplayPath : From.Path, Edits, Errors);
  return applyEdits(File.Source->text(), File.Edits);
}

std::map<std::string, std::string> Mirror::supportHeaders() const {
  std::map<std::string, std::string> Texts;
  for (const Copy &File : llvm::make_second_range(Copies))
    for (const std::string &Name : File.From->Change.SupportHeaders)
      if (std::string &Text = Texts[joinPath(joinPath(Folder, SupportFolder), Name)]; Text.empty())
        Text = stampedSupportHeader(Name, File.From->Folder->Claim);
  return Texts;
}

std::vector<Finding> takeStops(const SharedOptions &Shared, const Mirror::Copy &File,
                               bool KeepsWarnings) {
  InputFile &From = *File.From;
  std::vector<Finding> Errors;
  for (Diagnostic &D : std::exchange(From.Diagnostics, {})) {
    const bool Fails = failsRun(Shared, *From.Folder, D);
    if (Fails)
      Errors.push_back(D.What);
    const Token *At = llvm::partition_point(File.Source->tokens(),
                                            [&](const Token &T) { return T.End <= D.What.Offset; });
    const bool IsAlwaysCompiled =
        File.IsUnconditional &&
        (At == File.Source->tokens().end() || File.Source->isUnconditional(At->Branch));
    if (Fails ? IsAlwaysCompiled : KeepsWarnings)
      From.Diagnostics.push_back(std::move(D));
  }
  return Errors;
}

} // namespace hipshift
