#include "Python/PythonScripts.h"

#include "Files.h"

#include "hipshift/BuildFiles/BuildFile.h"

#include "llvm/Support/Program.h"

namespace hipshift {
namespace {

StringRef embeddedScript(StringRef Name) {
  static constexpr EmbeddedFile Scripts[] = {
#include "PythonScripts.inc"
  };
  return std::ranges::find(Scripts, Name, &EmbeddedFile::Name)->Text;
}

} // namespace

StringRef startupModuleText() { return embeddedScript(StartupModuleName); }

bool isExtensionScriptFile(StringRef Path) {
  const auto Bytes =
      Path.ends_with(".py") ? llvm::expectedToOptional(readFile(Path)) : std::nullopt;
  return Bytes && isExtensionScript(Path, (*Bytes)->getBuffer());
}

Expected<std::string> listSyntaxWithPython(StringRef Text) {
  const llvm::ErrorOr<std::string> Python = llvm::sys::findProgramByName("python3");
  if (!Python)
    return failure("there is no Python on the PATH to parse it");
  std::unique_ptr<ScratchFile> Input, Output;
  if (Error Bad =
          joinErrors(ScratchFile::create().moveInto(Input), ScratchFile::create().moveInto(Output)))
    return Bad;
  if (Error Bad = writeFile(Input->path(), Text))
    return Bad;
  // With -I and -S it imports nothing from the project, or from the user's packages.
  const StringRef Command[] = {*Python, "-I", "-S", "-c", embeddedScript("list_syntax.py")};
  const std::optional<StringRef> Redirects[] = {Input->path(), Output->path(), ""};
  if (llvm::sys::ExecuteAndWait(*Python, Command, std::nullopt, Redirects) != 0)
    return failure("{} failed to parse it", *Python);
  Expected<std::unique_ptr<llvm::MemoryBuffer>> Listing = readFile(Output->path());
  if (!Listing)
    return Listing.takeError();
  return (*Listing)->getBuffer().str();
}

} // namespace hipshift
