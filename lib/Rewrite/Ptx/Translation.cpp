#include "Writer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace hipshift::ptx {
namespace {

Expected<Translation> translateAsWritten(StringRef Text, ArrayRef<std::string> Constraints,
                                         bool HasNativeWarps, const Surroundings &Around) {
  Expected<std::vector<Instruction>> All = parse(Text);
  if (!All)
    return All.takeError();
  return Writer(Constraints, HasNativeWarps, Around).translate(*All);
}

/// The "n" operand that is a part of an instruction's name, as in `ld.L2::%2B` or `mul.lo.u%3`.
std::optional<size_t> operandInName(StringRef Text, ArrayRef<std::string> Constraints) {
  static const llvm::Regex Glued("(\\.[A-Za-z0-9]+|::)%([0-9]+)");
  llvm::SmallVector<StringRef, 3> Groups;
  size_t Index = 0;
  if (Glued.match(Text, &Groups) && llvm::to_integer(Groups[2], Index, 10) &&
      Index < Constraints.size() && Constraints[Index] == "n")
    return Index;
  return std::nullopt;
}

std::string withValue(StringRef Text, size_t Index, unsigned Value) {
  const std::string Name = fmt::format("%{}", Index);
  std::string Result = Text.split(Name).first.str();
  for (const StringRef Rest : llvm::drop_begin(llvm::split(Text, Name)))
    Result +=
        (!Rest.empty() && llvm::isDigit(Rest.front()) ? Name : std::to_string(Value)) + Rest.str();
  return Result;
}

/// The numbers in names are small powers of two. Each that gives an instruction gets a branch.
std::optional<Translation>
forEachValue(size_t Index, llvm::function_ref<Expected<Translation>(unsigned)> Translate) {
  Translation All{.NeedsConstants = true};
  std::vector<std::string> Tests, Texts;
  for (unsigned Value = 1; Value <= 256; Value *= 2) {
    const std::optional<Translation> One = llvm::expectedToOptional(Translate(Value));
    if (!One || !One->Labels.empty() || !One->WrittenInputs.empty())
      continue;
    Tests.push_back(fmt::format("{} == {}", parameterName(Index), Value));
    Texts.push_back(llvm::join(One->Statements, " "));
    All.Statements.push_back(fmt::format("if ({}) {{ {} }}", Tests.back(), Texts.back()));
    All.Headers.insert(One->Headers.begin(), One->Headers.end());
    All.TakesCarry |= One->TakesCarry;
    All.Warning = std::max(All.Warning, One->Warning);
  }
  if (Tests.empty())
    return std::nullopt;
  if (llvm::all_equal(Texts))
    All.Statements = {Texts.front()};
  All.Statements.insert(All.Statements.begin(),
                        fmt::format("static_assert({}, \"this instruction is not ported\");",
                                    llvm::join(Tests, " || ")));
  return All;
}

} // namespace

Expected<Translation> translate(StringRef Text, ArrayRef<std::string> Constraints,
                                bool HasNativeWarps, const Surroundings &Around) {
  if (const std::optional<size_t> Index = operandInName(Text, Constraints))
    if (std::optional<Translation> All = forEachValue(*Index, [&](unsigned Value) {
          return translateAsWritten(withValue(Text, *Index, Value), Constraints, HasNativeWarps,
                                    Around);
        }))
      return std::move(*All);
  return translateAsWritten(Text, Constraints, HasNativeWarps, Around);
}

} // namespace hipshift::ptx
