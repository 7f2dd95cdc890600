#include "Exec/StandInPrograms.h"

#include "Build/MirrorPaths.h"
#include "Build/MirrorUpdate.h"
#include "Exec/Process.h"
#include "Files.h"

#include "hipshift/Project/Exec.h"
#include "hipshift/Toolchain/Words.h"

#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

namespace hipshift {
namespace {

constexpr StringRef ScriptStart = "#!/bin/sh\n# hipshift made this stand-in.\n";

Error writeScript(StringRef Path, StringRef Command) {
  const std::string Text = fmt::format("{}{}\n", ScriptStart, Command);
  // It takes the shell's mode, so that it can be run from the moment that it exists.
  return hasContent(Path, Text) && fs::can_execute(Path) ? Error::success()
                                                         : writeFile(Path, Text, "/bin/sh");
}

/// ccache knows a compiler by its file, so that must change whenever the objects would.
Error writeStandIn(const StandInToolkit &Kit, StringRef Path) {
  std::string Facts = Kit.encode();
  for (const std::string &Program : {Kit.Shared.WorkerProgram, Kit.Compiler})
    if (fs::file_status Status; !fs::status(Program, Status))
      Facts += std::to_string(Status.getLastModificationTime().time_since_epoch().count());
  return writeScript(Path, fmt::format("# Its settings and its programs have the hash {:016x}.\n"
                                       R"(exec {} {} "$0" "$@")",
                                       llvm::xxh3_64bits(Facts),
                                       quotedForShell(Kit.Shared.WorkerProgram), StandInArgument));
}

std::set<std::string> hostCompilersOnPath() {
  std::set<std::string> Names;
  const std::string Folders = environmentValue("PATH");
  std::error_code Code;
  for (const StringRef Folder : llvm::split(Folders, ':'))
    for (fs::directory_iterator It(Folder, Code), End; !Code && It != End; It.increment(Code))
      if (isHostCompilerName(path::filename(It->path())) && fs::can_execute(It->path()))
        Names.emplace(path::filename(It->path()));
  return Names;
}

} // namespace

bool isHostCompilerName(StringRef Name) {
  if (const StringRef Stem = Name.rtrim("0123456789."); Stem != Name && Stem.ends_with("-"))
    Name = Stem.drop_back();
  const auto [Target, Last] = Name.rsplit('-');
  return Last.empty() ? isOneOf(Name, "cc c++ gcc g++ clang clang++")
                      : Target.contains("-linux") && isHostCompilerName(Last);
}

bool isStandInProgram(StringRef Path) {
  const auto Start = llvm::MemoryBuffer::getFileSlice(Path, ScriptStart.size(), 0);
  return Start && (*Start)->getBuffer() == ScriptStart;
}

Error writeStandInPrograms(const StandInToolkit &Kit) {
  std::set<std::string> Names = hostCompilersOnPath();
  Names.emplace("nvcc");
  for (const std::string &Name : Names)
    if (Error Bad = writeStandIn(Kit, Kit.path("bin/" + Name)))
      return Bad;
  return writeScript(Kit.path("bin/__nvcc_device_query"),
                     fmt::format("printf {}", Kit.claim().architecture()));
}

Expected<std::string> standInFor(const StandInToolkit &Kit, StringRef Compiler) {
  const std::string ByName = Kit.path("bin/" + path::filename(Compiler).str());
  if (fs::exists(ByName) && llvm::expectedToOptional(realCompiler(ByName)) == Compiler)
    return ByName;
  const std::string ByPath = Kit.path("host" + withoutDots(absolutePath(Compiler)));
  if (Error Bad = writeStandIn(Kit, ByPath))
    return Bad;
  return ByPath;
}

std::string toolkitAround(StringRef Program) {
  return findAbove(path::parent_path(Program), ToolkitSettingsName);
}

Expected<std::string> realCompiler(StringRef Program) {
  std::string Wanted = Program.str();
  if (Program.contains('/') && isStandInProgram(Program)) {
    const std::string Script = resolve(Program);
    const std::string Inside = relativeTo(Script, toolkitAround(Script));
    Wanted = Inside.starts_with("host/") ? Inside.substr(Inside.find('/')) : baseName(Inside).str();
  }
  const auto Found = llvm::sys::findProgramByName(Wanted);
  if (!Found || !fs::can_execute(*Found))
    return failure("{}: there is no such compiler; install it, or correct the PATH", Wanted);
  if (isStandInProgram(*Found))
    return failure("{}: it leads to a stand-in, which hides the real compiler; put the toolkit's "
                   "bin folder on the PATH in place of this link",
                   *Found);
  return *Found;
}

void removeStandInsFromPath() {
  const std::string Path = environmentValue("PATH");
  auto Folders = llvm::to_vector(llvm::split(Path, ':'));
  llvm::erase_if(Folders,
                 [](StringRef Folder) { return isStandInToolkit(joinPath(Folder, "..")); });
  if (const std::string Kept = llvm::join(Folders, ":"); Kept != Path)
    setEnvironmentValue("PATH", Kept);
}

std::string quotedForShell(StringRef Word) {
  if (!Word.empty() && llvm::all_of(Word, [](char C) {
        return llvm::isAlnum(C) || StringRef("_-+=/.,:@%").contains(C);
      }))
    return Word.str();
  return "'" + llvm::join(llvm::to_vector(llvm::split(Word, '\'')), R"('\'')") + "'";
}

} // namespace hipshift
