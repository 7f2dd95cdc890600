#include "Invocation.h"

#include "../Console.h"
#include "StandIns.h"

#include "hipshift/Report/TextReport.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace hipshift {
namespace hipify {
namespace {

constexpr Option CommonOptions[] = {
    {"cuda-kernel-execution-syntax", "", "keep <<<...>>> launches, as is the default"},
    {"examine", "", "-no-output and -print-stats"},
    {"experimental", "", "no effect: all that ROCm has is used"},
    {"help", "", "print this"},
    {"hip-kernel-execution-syntax", "", "write launches as hipLaunchKernelGGL"},
    {"miopen", "", "port cuDNN to MIOpen"},
    {"no-output", "", "write no source"},
    {"o", "FILE", "write the port of the one input to FILE"},
    {"print-stats", "", "print statistics on standard error"},
    {"roc", "", "call rocBLAS, rocSPARSE, rocSOLVER, rocRAND and MIOpen directly"},
    {"version", "", "print the version"},
};

Expected<std::vector<StringRef>> suffixesOf(StringRef Filter) {
  if (!llvm::is_contained({"", "all", "sources", "headers", "custom"}, Filter))
    return failure("-filter={}: it must be all, headers, sources or custom", Filter);
  std::vector<StringRef> Suffixes;
  if (Filter != "headers")
    Suffixes.emplace_back(".cu");
  if (Filter != "headers" && Filter != "custom")
    Suffixes.insert(Suffixes.end(), {".c", ".cc", ".cpp", ".cxx"});
  if (Filter != "sources" && Filter != "custom")
    Suffixes.insert(Suffixes.end(), {".cuh", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".hdl"});
  return Suffixes;
}

} // namespace

std::vector<Option> Invocation::options(ArrayRef<Option> Own) const {
  std::vector<Option> All(Own.begin(), Own.end());
  llvm::append_range(All, CommonOptions);
  if (TakesFolders)
    All.push_back({"filter", "KIND", "all, headers, sources, or custom for .cu files"});
  std::ranges::sort(All, {}, &Option::Name);
  return All;
}

SharedOptions Invocation::sharedOptions(const Arguments &Given) const {
  SharedOptions Shared;
  Shared.DefaultDialect = Dialect::Hipify;
  Shared.WorkerProgram = WorkerProgram;
  Shared.LaunchesByMacro = Given.has("hip-kernel-execution-syntax");
  Shared.Flags.Roc = Given.has("roc");
  Shared.Flags.Miopen = Given.has("miopen") || Given.has("roc");
  return Shared;
}

Expected<std::vector<std::string>> Invocation::inputs(const Arguments &Given) const {
  if (!TakesFolders)
    return Given.Inputs;
  if (Given.Inputs.empty())
    return failure("name the folder to work on; see '{} -help'", Program);
  Expected<std::vector<StringRef>> Suffixes = suffixesOf(Given.last("filter"));
  if (!Suffixes)
    return Suffixes.takeError();
  std::vector<std::string> Paths, Notes;
  for (const std::string &Input : Given.Inputs) {
    std::vector<std::string> Found = {Input};
    if (llvm::sys::fs::is_directory(Input))
      if (Error Bad = filesUnder(Input, *Suffixes, Notes).moveInto(Found))
        return Bad;
    llvm::append_range(Paths, Found);
  }
  printNotes(Notes);
  return Paths;
}

void Invocation::printNotes(ArrayRef<std::string> Notes) const {
  for (const std::string &Note : Notes)
    if (PrintedNotes.insert(Note).second)
      printMessage("note", Note);
}

int Invocation::exitStatus(Expected<bool> IsComplete, int Failed) const {
  if (IsComplete)
    return *IsComplete ? 0 : Failed;
  const bool IsRefusal = IsComplete.errorIsA<OverwriteError>();
  printMessage("error", toString(IsComplete.takeError()));
  return IsRefusal ? Trouble : Failed;
}

Expected<Conversions> Invocation::convert(SharedOptions Shared,
                                          const ConversionOutputs &Outputs) const {
  std::vector<std::string> Notes;
  Expected<Conversions> Files = convertFiles(std::move(Shared), Outputs, Notes);
  printNotes(Notes);
  return Files;
}

void Invocation::printMessage(StringRef Label, StringRef Message) const {
  llvm::errs() << fmt::format("{}: {}: {}\n", Program, Label, printable(Message));
}

const Reference *unsupportedIn(const Conversion &File, const Diagnostic &Finding) {
  const ArrayRef<Reference> All = File.Counts.References;
  const Reference *Use = std::ranges::lower_bound(All, Finding.What.Offset, {}, &Reference::Offset);
  const bool IsIt =
      Use != All.end() && Use->Offset == Finding.What.Offset &&
      llvm::is_contained({"unsupported-name", "unsupported-header"}, StringRef(Finding.What.Rule));
  return IsIt && !Use->Library.empty() ? Use : nullptr;
}

StringRef targetOf(const Reference &Use, const Settings &Flags) {
  const auto IsOf = [&](StringRef Table) {
    return StringRef(Use.Library).contains_insensitive(Table);
  };
  if (Flags.Miopen && (IsOf("dnn") || IsOf("miopen")))
    return "MIOpen";
  const bool HasRocTable = IsOf("blas") || IsOf("sparse") || IsOf("solver") || IsOf("rand");
  return Flags.Roc && HasRocTable ? "ROC" : "HIP";
}

} // namespace hipify

std::optional<int> runStandIn(ArrayRef<const char *> Words) {
  if (Words.empty())
    return std::nullopt;
  const std::string Lower = llvm::sys::path::filename(Words.front()).lower();
  StringRef Name = Lower;
  Name.consume_back(".exe");
  hipify::Invocation Call{Name.str(), {Words.begin() + 1, Words.end()}};
  Name.consume_back(".sh");
  const bool IsPerl = Name.consume_back("-perl");
  Call.TakesFolders = Name == "hipconvertinplace" || Name == "hipexamine";
  if (!Call.TakesFolders && Name != (IsPerl ? "hipify" : "hipify-clang"))
    return std::nullopt;

  if (Call.TakesFolders)
    Call.Words.insert(Call.Words.begin(),
                      {Name == "hipexamine" ? "-examine" : "-inplace", "-print-stats"});
  Call.WorkerProgram =
      llvm::sys::fs::getMainExecutable(Words.front(), reinterpret_cast<void *>(&runStandIn));
  return IsPerl ? hipify::runPerl(Call) : hipify::runClang(Call);
}

} // namespace hipshift
