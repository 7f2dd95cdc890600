#include "hipshift/Mappings/Mappings.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

#include "Tables.inc"

/// The hash is FNV-1a, as in utils/embed.py.
const Mapping *findRow(StringRef Name) {
  uint32_t Hash = 2166136261U;
  for (const unsigned char Byte : Name.bytes())
    Hash = (Hash ^ Byte) * 16777619U;
  for (size_t Slot = Hash % std::size(Slots); Slots[Slot]; Slot = (Slot + 1) % std::size(Slots))
    if (const Mapping &Row = Rows[Slots[Slot] - 1]; Row.Cuda == Name)
      return &Row;
  return nullptr;
}

} // namespace

bool Mapping::isLibraryFunction() const {
  return Kind == NameKind::Function &&
         !llvm::is_contained({"Device functions that HIP lacks", "Half and bfloat16",
                              "8-, 6- and 4-bit floats", "Cooperative groups"},
                             Library);
}

StringRef Mapping::parameter(size_t Index) const {
  StringRef Rest = CudaForm.split('(').second.rsplit(')').first;
  for (; Index; --Index)
    Rest = Rest.split(", ").second;
  return Rest.split(", ").first;
}

ArrayRef<Mapping> allMappings() { return Rows; }

const Mapping *findName(StringRef Identifier) {
  const Mapping *Row = findRow(Identifier);
  return Row && Row->Kind != NameKind::Header ? Row : nullptr;
}

const Mapping *findHeader(StringRef Path) {
  const Mapping *Row = findRow(Path);
  return Row && Row->Kind == NameKind::Header ? Row : nullptr;
}

StringRef kindName(NameKind Kind) {
  constexpr StringRef Names[] = {"header", "macro",    "namespace", "type",
                                 "type",   "constant", "macro",     "function"};
  return Names[static_cast<size_t>(Kind)];
}

const Mapping *findHeaderInAnyCase(StringRef Path) {
  // Most includes are turned away here, before any row is read.
  if (llvm::none_of(ArrayRef<StringRef>{"cu", "nv", "nccl", "thrust/", "device_", "vector_",
                                        "cooperative_", "driver_", "math_"},
                    [&](StringRef Start) { return Path.starts_with_insensitive(Start); }))
    return nullptr;
  static const auto Headers = llvm::to_vector(llvm::make_pointer_range(llvm::make_filter_range(
      allMappings(), [](const Mapping &Row) { return Row.Kind == NameKind::Header; })));
  const auto *Found = llvm::find_if(
      Headers, [&](const Mapping *Row) { return Row->Cuda.equals_insensitive(Path); });
  return Found == Headers.end() ? nullptr : *Found;
}

bool isHipHeader(StringRef Path) {
  constexpr StringRef Libraries[] = {"hipblas",   "hipblaslt", "hipcub",    "hipfft",  "hiprand",
                                     "hipsolver", "hipsparse", "miopen",    "rccl",    "rocblas",
                                     "rocfft",    "rocprim",   "rocrand",   "rocwmma", "rocsolver",
                                     "rocsparse", "roctracer", "hiptensor", "hiprtc",  "amd_smi"};
  if (Path.empty() || !StringRef("ahmr").contains(Path.front()))
    return false;
  // Before ROCm 6 the libraries' headers had no folder.
  return Path.starts_with("hip/") ||
         llvm::is_contained(Libraries,
                            Path.take_until([](char C) { return C == '/' || C == '.'; }));
}

bool looksLikeHipName(StringRef Identifier) {
  return Identifier.consume_front("hip") && !Identifier.empty() && llvm::isUpper(Identifier[0]);
}

} // namespace hipshift
