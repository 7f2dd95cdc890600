#include "Output/Outputs.h"

#include "hipshift/Report/Diff.h"

namespace hipshift {
namespace {

/// git reads a patch's paths from the top of the repository, and outside one from where it is run.
std::string baseOf(const Inputs &Input, ArrayRef<SupportFile> Support) {
  const StringRef Root = Input.Settings->root();
  std::string Base = findAbove(Root, ".git");
  if (Base.empty())
    Base = isWithin(Root, resolve(".")) && resolve(".") != path::root_path(Root) ? resolve(".")
                                                                                 : Root.str();
  for (const SupportFile &Header : Support)
    while (Header.isChanged() && !isWithin(Header.Path, Base))
      Base = path::parent_path(Base).str();
  return Base;
}

} // namespace

Error writeDiff(const Inputs &Input, ArrayRef<SupportFile> Support, llvm::raw_ostream &Out,
                Outcome &Result) {
  const std::string Base = baseOf(Input, Support);
  Result.DiffBase = displayPath(Base);
  for (const InputFile &File : Input.Files) {
    if (!File.isChanged())
      continue;
    if (File.What == InputFile::Kind::Link) {
      Result.Notes.push_back(fmt::format("{}: the diff leaves this link alone; point it at {}",
                                         File.DisplayPath, File.LinkTarget));
      continue;
    }
    Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = originalBytes(File);
    if (!Bytes)
      return Bytes.takeError();
    printDiff(relativeTo(File.Path, Base), relativeTo(File.NewPath, Base), (*Bytes)->getBuffer(),
              File.Change.Edits, Out);
  }
  for (const SupportFile &Header : Support) {
    const std::string Path = relativeTo(Header.Path, Base);
    const std::string Old = Header.OldText.value_or("");
    printDiff(Header.OldText ? Path : "", Path, Old, Edit{0, Old.size(), Header.Text}, Out);
  }
  return Error::success();
}

} // namespace hipshift
