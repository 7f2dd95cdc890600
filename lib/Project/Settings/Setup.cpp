#include "Settings/Setup.h"

#include "Files.h"
#include "Settings/FlagFiles.h"
#include "Settings/TableSetup.h"

#include "hipshift/Mappings/Gpus.h"
#include "hipshift/Rewrite/SupportHeaders.h"
#include "hipshift/Toolchain/Toolkit.h"

#include "llvm/ADT/STLExtras.h"

namespace hipshift {
namespace {

constexpr StringRef SourceSuffixes[] = {".cu",  ".cuh", ".hip", ".c",   ".cc",  ".cpp",
                                        ".cxx", ".c++", ".h",   ".hh",  ".hpp", ".hxx",
                                        ".h++", ".inl", ".inc", ".ipp", ".tpp", ".tcc"};

Language languageOf(StringRef Path) {
  const StringRef Suffix = path::extension(withoutTemplateSuffix(Path));
  const std::string Lower = Suffix.lower();
  if (Lower == ".cu")
    return Language::Cuda;
  if (Lower == ".cuh")
    return Language::CudaHeader;
  // `.C` is C++ to GCC and C on Windows. What is written for C serves both.
  if (Lower == ".c")
    return Language::C;
  return llvm::is_contained({".cc", ".cpp", ".cxx", ".c++", ".hip"}, Lower) ? Language::Cxx
                                                                            : Language::Header;
}

} // namespace

StringRef withoutTemplateSuffix(StringRef Path) {
  const auto [Stem, Suffix] = Path.rsplit('.');
  return llvm::is_contained({"in", "cmake", "cmakein", "template", "tmpl", "cuda", "gpu"},
                            Suffix.lower())
             ? Stem
             : Path;
}

Setup::Setup(const SharedOptions &Shared, InputPolicy Policy, std::vector<std::string> Inputs,
             std::string Root, std::vector<std::string> &Notes)
    : Shared(Shared), Policy(std::move(Policy)), Notes(Notes), Inputs(std::move(Inputs)),
      Root(std::move(Root)), WorkingDir(resolve(".")) {}

Expected<std::unique_ptr<Setup>> Setup::create(const SharedOptions &Shared, InputPolicy Policy,
                                               std::vector<std::string> Inputs, std::string Root,
                                               std::vector<std::string> &Notes) {
  std::unique_ptr<Setup> Result(
      new Setup(Shared, std::move(Policy), std::move(Inputs), std::move(Root), Notes));
  if (Error Bad = Result->readFlags())
    return Bad;
  return Result;
}

Error Setup::readFlags() {
  const Settings &Flags = Shared.Flags;
  for (const std::string &Pattern : Flags.Exclude)
    if (Error Bad = Excluded.add(Pattern))
      return failure("--exclude: {}", toString(std::move(Bad)));
  for (const std::string &Macro : llvm::concat<const std::string>(Flags.Define, Flags.Undefine))
    if (const std::string Fault = validateMacro(Macro); !Fault.empty())
      return failure("-D or -U: {}", Fault);
  if (!Flags.Extension.empty() && !validateExtension(Flags.Extension).empty())
    return failure("--extension: {}", validateExtension(Flags.Extension));
  for (const std::string &Name : Flags.Arch)
    if (const std::string Fault = validateArch(Name); !Fault.empty())
      return failure("--arch: {}", Fault);
  if (const std::string Fault = validateCapability(Flags.ComputeCapability); !Fault.empty())
    return failure("--compute-capability: {}", Fault);
  if (const std::string Fault = validateCudaVersion(Flags.CudaVersion); !Fault.empty())
    return failure("--cuda-version: {}", Fault);

  for (const std::string &Folder : Flags.Include) {
    // `port tree -I include` means the tree's folder if the working directory has none.
    IncludeFlags.push_back(resolve(Folder, fs::is_directory(Folder) ? WorkingDir : Root));
  }
  if (Error Bad = readFlagFiles(Shared.FlagFiles).moveInto(GivenFlags))
    return Bad;
  for (const std::string &Problem : GivenFlags.Problems)
    Notes.push_back("--flags-file: " + Problem);
  return Error::success();
}

Expected<const FolderSetup *> Setup::forFolder(StringRef Folder) {
  if (const auto Known = Folders.find(Folder); Known != Folders.end())
    return &Known->second;

  FolderSetup Result;
  std::string Path = settingsFileFor(Shared, Folder);
  // A build's generated and outside files belong to the project that it is run in.
  if (Path.empty() && Policy.IsBuildStep)
    Path = settingsFileFor(Shared, WorkingDir);
  if (!Path.empty()) {
    std::unique_ptr<SettingsFile> &File = SettingsFiles[Path];
    if (!File)
      if (Error Bad = loadSettingsFile(Path, Notes).moveInto(File))
        return Bad;
    Result.File = File.get();
  }
  std::shared_ptr<const Tables> &Rows = TablesByFile[Result.File];
  if (!Rows)
    if (Error Bad = chooseTables(Shared.Flags, Result.File, Notes).moveInto(Rows))
      return Bad;
  Result.Rows = Rows;
  const auto Chosen = [&](std::string Settings::*Key) -> StringRef {
    return ((Shared.Flags.*Key).empty() && Result.File ? Result.File->Values : Shared.Flags).*Key;
  };
  Result.Claim = cantFail(
      ClaimedCuda::parse(Chosen(&Settings::ComputeCapability), Chosen(&Settings::CudaVersion)));
  Result.ProjectRoot = Result.File && isWithin(Folder, Result.File->Folder)
                           ? Result.File->Folder
                           : findAbove(Folder, ".git");
  if (Result.ProjectRoot.empty())
    Result.ProjectRoot = Root;
  if (Error Bad = supportDir(Result).moveInto(Result.SupportDir))
    return Bad;

  const std::string BuildDir = !Shared.Flags.BuildDir.empty() ? resolve(Shared.Flags.BuildDir)
                               : Result.File                  ? Result.File->Values.BuildDir
                                                              : "";
  // A build's own database names the ported files, and may not be there yet.
  if (!BuildDir.empty() && Shared.FlagFiles.empty() && !Policy.Command) {
    if (!Databases.contains(BuildDir))
      if (Error Bad = CompileDatabase::load(BuildDir, Notes).moveInto(Databases[BuildDir]))
        return Bad;
    Result.Database = &Databases[BuildDir];
  }
  return &Folders.emplace(Folder, std::move(Result)).first->second;
}

Expected<std::string> Setup::supportDir(const FolderSetup &Folder) const {
  const std::string &Flag = Shared.Flags.SupportDir;
  const std::string Chosen = !Flag.empty() ? resolve(Flag)
                             : Folder.File && !Folder.File->Values.SupportDir.empty()
                                 ? Folder.File->Values.SupportDir
                                 : Folder.ProjectRoot;
  if (Policy.CopyDir.empty())
    return Chosen;
  if (Flag.empty())
    return isWithin(Chosen, Root) ? Chosen : Root;

  // The copy must stand alone. The flag may name a folder of the copy, of the input, or of both.
  const std::string Output = resolve(Policy.CopyDir);
  if (isWithin(Chosen, Output))
    return joinPath(Root, relativeTo(Chosen, Output));
  for (const std::string &Candidate : {Chosen, resolve(Flag, Root)})
    if (isWithin(Candidate, Root))
      return Candidate;
  return failure("--support-dir {}: it must be inside the output folder, {}", Flag, Policy.CopyDir);
}

FileSetup Setup::forFile(StringRef Path, const FolderSetup &Folder) const {
  static const SettingsFile NoFile;
  const SettingsFile &File = Folder.File ? *Folder.File : NoFile;
  const CompileFlags Command = commandFor(Path, Folder);

  FileSetup Result{{}, Folder.Rows, IncludeFlags, Folder.ProjectRoot, Folder.SupportDir};
  const Settings &Listed = (Policy.Command ? NoFile : File).Values;
  if (Policy.Command)
    Result.ProjectRoot = path::root_path(Path);
  llvm::append_range(Result.IncludeDirs, Listed.Include);
  llvm::append_range(Result.IncludeDirs, Command.Include);
  // What is installed on this machine must not change the result.
  llvm::copy_if(Command.SystemInclude, std::back_inserter(Result.IncludeDirs),
                [&](StringRef Dir) { return isWithin(Dir, Result.ProjectRoot); });
  llvm::erase_if(Result.IncludeDirs, [](StringRef Dir) {
    return isToolkitFolder(Dir) || isRocmFolder(Dir) || isTorchFolder(Dir);
  });
  Result.GuessesFolders = !Policy.IsBuildStep;

  Options &O = Result.Rewriting;
  O.Lang = Command.IsCuda || (Policy.NamedFileIsCuda && covers(Path)) ? Language::Cuda
                                                                      : languageOf(Path);
  O.Macros = Command.Macros;
  O.MacrosAreComplete = Command.IsComplete;
  for (const Settings *Layer : {&Listed, &Shared.Flags}) {
    for (const std::string &Definition : Layer->Define)
      addDefinition(O.Macros, Definition);
    for (const std::string &Name : Layer->Undefine)
      O.Macros[Name] = std::nullopt;
  }
  llvm::append_range(O.HandPortMacros, File.HandPortMacros);
  O.Written = File.Written.value_or(Shared.DefaultDialect);
  for (const SettingsFile::Override &Override : File.Overrides)
    if (Override.Paths.match(Path, File.Folder))
      O.Written = Override.Written.value_or(O.Written);

  O.InlineSupport = !Shared.Flags.Support.empty()
                        ? Shared.Flags.Support == "inline"
                        : Policy.IsSelfContained || File.Values.Support == "inline";
  const std::string Way =
      relativeTo(joinPath(Folder.SupportDir, SupportFolder), path::parent_path(Path));
  O.SupportPrefix = (Way.empty() ? "../" + SupportFolder.str() : Way) + "/";
  O.Extension = extension(Folder);
  O.LaunchesByMacro = Shared.LaunchesByMacro;
  O.ParseAlways = Shared.ParseAlways;
  O.HasNativeWarps = (Shared.Flags.Warp.empty() ? File.Values : Shared.Flags).Warp == "native";
  O.Targets = targets(Folder);
  O.Claim = Folder.Claim;
  return Result;
}

std::vector<std::string> Setup::targets(const FolderSetup &Folder) const {
  std::vector<std::string> Targets;
  for (const std::string &Typed :
       (Shared.Flags.Arch.empty() && Folder.File ? Folder.File->Values : Shared.Flags).Arch)
    for (std::string &Target : cantFail(targetsOf(Typed)))
      if (!llvm::is_contained(Targets, Target))
        Targets.push_back(std::move(Target));
  return Targets;
}

CompileFlags Setup::commandFor(StringRef Path, const FolderSetup &Folder) const {
  if (Policy.Command)
    return *Policy.Command;
  return Folder.Database ? Folder.Database->flagsFor(Path) : GivenFlags;
}

std::vector<std::string> Setup::filesRead() const {
  std::vector<std::string> Paths = Shared.FlagFiles;
  llvm::append_range(Paths, Shared.Flags.Mappings);
  for (const auto &[Path, File] : SettingsFiles) {
    Paths.push_back(Path);
    llvm::append_range(Paths, File->Values.Mappings);
  }
  return Paths;
}

std::vector<std::string> Setup::compileCommandFiles() const {
  std::vector<std::string> Paths = GivenFlags.ForcedIncludes;
  llvm::append_range(Paths, GivenFlags.ResponseFiles);
  for (const auto &[Where, Database] : Databases) {
    Paths.push_back(fs::is_directory(Where) ? joinPath(Where, "compile_commands.json") : Where);
    for (const std::string &Source : Database.files()) {
      const CompileFlags Command = Database.flagsFor(Source);
      llvm::append_range(
          Paths, llvm::concat<const std::string>(Command.ForcedIncludes, Command.ResponseFiles));
    }
  }
  return Paths;
}

std::string Setup::extension(const FolderSetup &Folder) const {
  StringRef Suffix = Shared.Flags.Extension;
  if (Suffix.empty() && Folder.File)
    Suffix = Folder.File->Values.Extension;
  Suffix.consume_front(".");
  return Suffix == "cu" || Policy.IsBuildStep ? "" : Suffix.str();
}

bool Setup::isExcluded(StringRef Path, const FolderSetup &Folder) const {
  // From the working directory only what is under the inputs counts, not a name on the way there.
  return Excluded.match(Path, Root) ||
         (Excluded.match(Path, WorkingDir) &&
          (!Excluded.match(Root, WorkingDir) || llvm::is_contained(Inputs, Path))) ||
         (Folder.File && Folder.File->Excluded.match(Path, Folder.File->Folder));
}

bool Setup::isSource(StringRef Path, const FolderSetup &Folder) const {
  const auto EndsInOneOf = [](StringRef Name, const auto &Suffixes) {
    return llvm::any_of(Suffixes, [&](StringRef Suffix) {
      StringRef Stem = Name;
      return Stem.consume_back_insensitive(Suffix.ltrim("*.")) && Stem.ends_with(".");
    });
  };
  return EndsInOneOf(withoutTemplateSuffix(Path), SourceSuffixes) ||
         (Folder.File && EndsInOneOf(Path, Folder.File->Suffixes));
}

bool Setup::covers(StringRef Path) const {
  return llvm::any_of(Inputs, [&](StringRef Input) { return isWithin(Path, Input); });
}

} // namespace hipshift
