#include "RocRows.h"

#include "llvm/ADT/StringExtras.h"

#include <array>

namespace hipshift {
namespace {

constexpr EmbeddedFile Files[] = {
#include "RocTables.inc"
};

} // namespace

std::vector<Mapping> rocRows() {
  std::vector<Mapping> Rows;
  for (const EmbeddedFile &File : Files) {
    for (StringRef Line : llvm::split(File.Text, '\n')) {
      if (Line.empty() || Line.starts_with("#"))
        continue;
      std::array<StringRef, 8> Cells;
      for (StringRef &Cell : Cells)
        std::tie(Cell, Line) = Line.split('\t');
      const auto [Cuda, Kind, Hip, Rocm, CudaForm, HipForm, Traits, Advice] = Cells;
      // Only types that HIP spells as CUDA does have no usual row. A table's headers come first.
      const Mapping *Usual = Kind == "header" ? findHeader(Cuda) : findName(Cuda);
      assert(Usual || (Kind == "type" && !Rows.empty()));
      Rows.push_back({Cuda, Usual ? Usual->Kind : NameKind::Type, Hip, Rocm,
                      Usual && CudaForm.empty() ? Usual->CudaForm : CudaForm, HipForm, Traits,
                      Advice, (Usual ? *Usual : Rows.back()).Library});
    }
  }
  return Rows;
}

} // namespace hipshift
