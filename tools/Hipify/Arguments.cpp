#include "Arguments.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

namespace hipshift::hipify {
namespace {

struct Match {
  const Option *Which = nullptr;
  std::optional<StringRef> Value;
};

Expected<Match> matchOption(StringRef Word, ArrayRef<Option> Known, Syntax How) {
  const StringRef Body = Word.drop_front(Word.starts_with("--") ? 2 : 1);
  const auto [Name, Rest] = Body.split('=');
  const std::optional<StringRef> Value = Body.contains('=') ? std::optional(Rest) : std::nullopt;
  std::vector<StringRef> Names, Longer;
  for (const Option &Each : Known) {
    if (How == Syntax::Perl ? Each.Name.equals_insensitive(Name) : Each.Name == Name)
      return Match{&Each, Value};
    if (How == Syntax::Perl && !Name.empty() && Each.Name.starts_with_insensitive(Name))
      Longer.push_back(Each.Name);
    Names.push_back(Each.Name);
  }
  if (Longer.size() > 1)
    return failure("the option '{}' is ambiguous: -{}", Word, llvm::join(Longer, ", -"));
  for (const Option &Each : Known) {
    if (llvm::is_contained(Longer, Each.Name))
      return Match{&Each, Value};
    if (Each.MayJoin && Body.starts_with(Each.Name))
      return Match{&Each, Body.drop_front(Each.Name.size())};
  }
  return failure("unknown option '{}'{}", Word, suggestion(Name, Names));
}

Expected<std::vector<std::string>> withResponseFiles(ArrayRef<std::string> Words) {
  llvm::SmallVector<const char *> Expanded;
  for (const std::string &Word : Words)
    Expanded.push_back(Word.c_str());
  llvm::BumpPtrAllocator Memory;
  if (Error Bad = llvm::cl::ExpansionContext(Memory, llvm::cl::TokenizeGNUCommandLine)
                      .expandResponseFiles(Expanded))
    return Bad;
  return std::vector<std::string>(Expanded.begin(), Expanded.end());
}

} // namespace

bool Arguments::has(StringRef Name) const {
  return llvm::is_contained(llvm::make_first_range(Options), Name);
}

std::string Arguments::last(StringRef Name) const {
  for (const auto &[Given, Value] : llvm::reverse(Options))
    if (Given == Name)
      return Value;
  return "";
}

std::vector<std::string> Arguments::list(StringRef Name) const {
  std::vector<std::string> Parts;
  for (const auto &[Given, Value] : Options)
    if (Given == Name)
      for (const StringRef Part : llvm::split(Value, ','))
        Parts.push_back(Part.str());
  return Parts;
}

Expected<Arguments> parseArguments(ArrayRef<std::string> Words, ArrayRef<Option> Known,
                                   Syntax How) {
  std::vector<std::string> Expanded;
  if (How == Syntax::Llvm) {
    if (Error Bad = withResponseFiles(Words).moveInto(Expanded))
      return Bad;
    Words = Expanded;
  }

  Arguments Given;
  for (; !Words.empty(); Words = Words.drop_front()) {
    const StringRef Word = Words.front();
    if (Word == "--") {
      llvm::append_range(How == Syntax::Perl ? Given.Inputs : Given.ForCompiler,
                         Words.drop_front());
      break;
    }
    if (!Word.starts_with("-") || Word == "-") {
      Given.Inputs.push_back(Word.str());
      continue;
    }
    Match Found;
    if (Error Bad = matchOption(Word, Known, How).moveInto(Found))
      return Bad;
    const StringRef Name = Found.Which->Name;
    if (!Found.Which->Value.empty()) {
      if (!Found.Value && Words.size() == 1)
        return failure("-{} needs a value: {}", Name, Found.Which->Value);
      Given.Options.emplace_back(Name, Found.Value ? Found.Value->str()
                                                   : (Words = Words.drop_front()).front());
      continue;
    }
    const auto Says = [&](StringRef Digit, StringRef Truth) {
      return How == Syntax::Llvm && (Found.Value == Digit || Found.Value->lower() == Truth);
    };
    if (!Found.Value || Says("1", "true"))
      Given.Options.emplace_back(Name, "");
    else if (Says("0", "false"))
      std::erase_if(Given.Options, [&](const auto &Earlier) { return Earlier.first == Name; });
    else
      return failure("-{} takes no value, and was given '{}'", Name, *Found.Value);
  }
  return Given;
}

std::string describe(ArrayRef<Option> Known) {
  std::string Text;
  for (const Option &Each : Known)
    Text += fmt::format(
        "  {:<31} {}\n",
        fmt::format("-{}{}{}", Each.Name, Each.Value.empty() ? "" : "=", Each.Value), Each.Help);
  return Text;
}

} // namespace hipshift::hipify
