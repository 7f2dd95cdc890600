#include "Statistics.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace hipshift::hipify {
namespace {

struct Label {
  StringRef Key, DisplayPath;
};

/// By a part of the title of the table that a name is from.
constexpr Label Apis[] = {
    {"Driver", "CUDA Driver API"},
    {"Complex", "cuComplex API"},
    {"BLAS", "cuBLAS API"},
    {"RAND", "cuRAND API"},
    {"DNN", "cuDNN API"},
    {"MIOpen", "cuDNN API"},
    {"FFT", "cuFFT API"},
    {"SPARSE", "cuSPARSE API"},
    {"SOLVER", "cuSOLVER API"},
    {"CUB", "CUB API"},
    {"RTC", "RTC API"},
};

/// The tables do not say what a function is for, but its name does. The first that fits wins.
constexpr Label Topics[] = {
    {"Graphics", "graphics"}, {"Graph", "graph"},     {"Occupancy", "occupancy"},
    {"Error", "error"},       {"Version", "version"}, {"Profiler", "profiler"},
    {"Tex", "texture"},       {"Surf", "surface"},    {"Stream", "stream"},
    {"Event", "event"},       {"Mem", "memory"},      {"Malloc", "memory"},
    {"Free", "memory"},       {"Array", "memory"},    {"Symbol", "memory"},
    {"Launch", "execution"},  {"Host", "memory"},     {"Peer", "peer"},
    {"Ctx", "context"},       {"Module", "module"},   {"Func", "execution"},
    {"Init", "init"},         {"Thread", "thread"},
};

StringRef labelOf(StringRef Name, ArrayRef<Label> Labels, StringRef Otherwise) {
  const auto *Found = llvm::find_if(Labels, [&](const Label &L) { return Name.contains(L.Key); });
  return Found == Labels.end() ? Otherwise : Found->DisplayPath;
}

StringRef typeOf(const Reference &Use) {
  switch (Use.Kind) {
  case NameKind::Header:
    return llvm::is_contained({"cuda.h", "cuda_runtime.h"}, StringRef(Use.Cuda))
               ? "include_cuda_main_header"
               : "include";
  case NameKind::Guard:
  case NameKind::Macro:
    return "define";
  case NameKind::Namespace:
  case NameKind::Type:
  case NameKind::Tag:
    return "type";
  case NameKind::Enumerator:
    return "numeric_literal";
  case NameKind::Function:
    break;
  }
  const StringRef Table = Use.Library;
  if (Table == "Runtime API" || Table == "Driver API")
    return labelOf(Use.Cuda, Topics, "device");
  if (Table.starts_with("Device") || StringRef(Use.Cuda).starts_with("__"))
    return "device_function";
  return Table.starts_with("Complex") ? "complex" : "library";
}

template <class Value> void addRow(ClangStatistics &To, StringRef Name, const Value &Number) {
  To.Text += fmt::format("  {}: {}\n", Name, Number);
  To.Csv += fmt::format("{};{}\n", Name, Number);
}

void addHeading(ClangStatistics &To, StringRef Heading) {
  To.Text += fmt::format("\n[HIPIFY] info: {}\n", Heading);
  To.Csv += fmt::format("\n{}\n", Heading);
}

std::string percent(size_t Part, size_t Whole) {
  return fmt::format("{:.1f}", Whole ? 100.0 * Part / Whole : 0.0);
}

void addBreakdown(ClangStatistics &To, const PortStatistics &Counts, bool OfConverted) {
  using Tally = std::map<StringRef, size_t>;
  Tally ByType, ByApi, ByName;
  for (const Reference &Use : Counts.References) {
    if (Use.Hip.empty() == OfConverted)
      continue;
    ++ByType[typeOf(Use)];
    ++ByApi[labelOf(Use.Library, Apis, "CUDA RT API")];
    ++ByName[Use.Cuda];
  }
  if (OfConverted && Counts.Launches) {
    ByType["kernel_launch"] += Counts.Launches;
    ByApi["CUDA RT API"] += Counts.Launches;
    ByName["cudaLaunchKernel"] += Counts.Launches;
  }
  const auto AddSection = [&](StringRef InText, StringRef InCsv, const Tally &Rows) {
    if (Rows.empty())
      return;
    To.Text +=
        fmt::format("[HIPIFY] info: {}CONVERTED refs by {}:\n", OfConverted ? "" : "UN", InText);
    To.Csv += fmt::format("\n{};Count\n", InCsv);
    for (const auto &[Name, Count] : Rows)
      addRow(To, Name, Count);
  };
  AddSection("type", "CUDA ref type", ByType);
  AddSection("API", "CUDA API", ByApi);
  AddSection("names", "CUDA ref name", ByName);
}

} // namespace

void addTo(PortStatistics &Total, const PortStatistics &Part) {
  llvm::append_range(Total.References, Part.References);
  for (size_t PortStatistics::*Field :
       {&PortStatistics::Launches, &PortStatistics::Lines, &PortStatistics::ChangedLines,
        &PortStatistics::Bytes, &PortStatistics::ReplacedBytes})
    Total.*Field += Part.*Field;
  Total.Seconds += Part.Seconds;
}

size_t convertedCount(const PortStatistics &Counts) {
  return Counts.Launches +
         llvm::count_if(Counts.References, [](const Reference &Use) { return !Use.Hip.empty(); });
}

std::string perlStatistics(StringRef Path, const PortStatistics &Counts, size_t Warnings) {
  std::string Text = fmt::format("\n[HIPIFY] info: file '{}' statistics:\n"
                                 "  CONVERTED refs count: {}\n"
                                 "  TOTAL lines of code: {}\n"
                                 "  WARNINGS: {}\n"
                                 "[HIPIFY] info: CONVERTED refs by names:\n",
                                 Path, convertedCount(Counts), Counts.Lines, Warnings);
  std::map<std::pair<StringRef, StringRef>, size_t> ByName;
  for (const Reference &Use : Counts.References)
    if (!Use.Hip.empty())
      ++ByName[{Use.Cuda, Use.Hip}];
  for (const auto &[Names, Count] : ByName)
    Text += fmt::format("  {} => {}: {}\n", Names.first, Names.second, Count);
  return Text;
}

void ClangStatistics::addFile(StringRef Path, const PortStatistics &Counts) {
  const size_t Converted = convertedCount(Counts);
  const size_t All = Counts.References.size() + Counts.Launches;
  addHeading(*this, fmt::format("file '{}' statistics:", Path));
  addRow(*this, "CONVERTED refs count", Converted);
  addRow(*this, "UNCONVERTED refs count", All - Converted);
  addRow(*this, "CONVERSION %", percent(Converted, All));
  addRow(*this, "REPLACED bytes", Counts.ReplacedBytes);
  addRow(*this, "TOTAL bytes", Counts.Bytes);
  addRow(*this, "CHANGED lines of code", Counts.ChangedLines);
  addRow(*this, "TOTAL lines of code", Counts.Lines);
  addRow(*this, "CODE CHANGED (in bytes) %", percent(Counts.ReplacedBytes, Counts.Bytes));
  addRow(*this, "CODE CHANGED (in lines) %", percent(Counts.ChangedLines, Counts.Lines));
  addRow(*this, "TIME ELAPSED s", fmt::format("{:.2f}", Counts.Seconds));
  addBreakdown(*this, Counts, /*OfConverted=*/true);
  addBreakdown(*this, Counts, /*OfConverted=*/false);
}

void ClangStatistics::addTotals(size_t ConvertedFiles, size_t ProcessedFiles) {
  addHeading(*this, "TOTAL statistics:");
  addRow(*this, "CONVERTED files", ConvertedFiles);
  addRow(*this, "PROCESSED files", ProcessedFiles);
}

} // namespace hipshift::hipify
