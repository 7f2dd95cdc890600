#include "hipshift/Toolchain/NvccOptions.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Option/Option.h"

namespace hipshift {
namespace {

using namespace llvm::opt;
using enum NvccOption::ValueKind;
using enum NvccOption::GenericNames;
using enum NvccOption::TreatmentKind;

constexpr NvccOption Options[] = {
#define NVCC_OPTION(Id, ...) {NvccOptionId::Id, __VA_ARGS__},
#include "hipshift/Toolchain/NvccOptions.def"
};

// NvccOptions.inc is TableGen's output for the same rows. It has an option for each spelling, and a
// group for each row.
enum SpellingId : uint16_t {
  OPT_INVALID = 0,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "NvccOptions.inc"
#undef OPTION
};

#if LLVM_VERSION_MAJOR >= 20
#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "NvccOptions.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE
#define STRING_TABLES OptionStrTable, OptionPrefixesTable,
#else
#define PREFIX(Name, Values)                                                                       \
  constexpr llvm::StringLiteral Name##Terminated[] = Values;                                       \
  constexpr ArrayRef<llvm::StringLiteral> Name(Name##Terminated, std::size(Name##Terminated) - 1);
#include "NvccOptions.inc"
#undef PREFIX
#define STRING_TABLES
#endif

constexpr OptTable::Info Spellings[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "NvccOptions.inc"
#undef OPTION
};

class NvccOptTable : public GenericOptTable {
public:
  NvccOptTable() : GenericOptTable(STRING_TABLES Spellings) {}
};

const NvccOption *rowOf(const Option &Spelling) {
  switch (Spelling.getGroup().isValid() ? Spelling.getGroup().getID() : 0) {
#define NVCC_OPTION(Id, ...)                                                                       \
  case OPT_##Id:                                                                                   \
    return &nvccOption(NvccOptionId::Id);
#include "hipshift/Toolchain/NvccOptions.def"
  default:
    return nullptr;
  }
}

bool isGeneric(const NvccOption &Row, StringRef Name) {
  return Row.Generic == BothGeneric || (Row.Generic == LongGeneric && Name == Row.LongName) ||
         (Row.Generic == ShortGeneric && Name == Row.ShortName);
}

} // namespace

ArrayRef<NvccOption> nvccOptions() { return Options; }

std::optional<NvccArgument> parseNvccArgument(ArrayRef<StringRef> Words) {
  using Form = NvccArgument::ValueForm;
  const StringRef Word = Words.front();
  if (!Word.starts_with("-"))
    return std::nullopt;

  // llvm::opt needs C strings. The value is taken from the caller's words, so any will do here.
  static const NvccOptTable Table;
  const std::string Terminated = Word.str();
  const char *const Command[] = {Terminated.c_str(), "value"};
  const InputArgList List(std::begin(Command), std::end(Command));
  unsigned Consumed = 0;
  const std::unique_ptr<Arg> Parsed = Table.ParseOneArg(List, Consumed);
  const NvccOption *Row = Parsed ? rowOf(Parsed->getOption()) : nullptr;
  if (!Row)
    return std::nullopt;

  NvccArgument Found{Row, Word.take_front(Parsed->getSpelling().size())};
  if (Consumed == 2 && Row->Value == Optional && (Words.size() == 1 || Words[1].starts_with("-"))) {
    Found.Form = Form::None;
  } else if (Consumed == 2) {
    Found.Form = Words.size() > 1 ? Form::Separate : Form::Missing;
    Found.Value = Words.size() > 1 ? Words[1] : "";
  } else if (Row->takesValue()) {
    Found.Value = Word.drop_front(Found.Spelling.size());
    Found.Form = Found.Spelling.consume_back("=") ? Form::Equals : Form::Joined;
  }
  // `-march=native` and `-Ofast` are the host compiler's.
  if (Row->Value == Number && Found.Form == Form::Joined &&
      !llvm::all_of(Found.Value, llvm::isDigit))
    return std::nullopt;
  Found.IsGeneric = isGeneric(*Row, Found.Spelling.ltrim('-'));
  return Found;
}

} // namespace hipshift
