#include "Commands.h"

#include "hipshift/Core/Catalogue.h"
#include "hipshift/Core/Text.h"
#include "hipshift/Mappings/Unported.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

std::string describe(const Mapping &Row) {
  const std::optional<Adapter> Support = Row.adapter();
  const std::string Adapted =
      !Support
          ? ""
          : fmt::format("{}{}",
                        Support->Name.starts_with("HIPSHIFT_") ? "" : "hipshift::", Support->Name);
  const StringRef Target = !Row.Hip.empty() ? Row.Hip : Support ? StringRef(Adapted) : "(nothing)";
  std::string Text = Row.isPortable() ? fmt::format("{} -> {}", Row.Cuda, Target)
                                      : fmt::format("{} has no HIP counterpart", Row.Cuda);
  Text += fmt::format("\n  {}, {}", kindName(Row.Kind), Row.Library);
  if (!Row.Rocm.empty())
    Text += fmt::format("; since ROCm {}", Row.Rocm);
  if (Support)
    Text += fmt::format(
        "\n  {} from the support header hipshift/{}",
        Row.Hip.empty() ? "comes" : fmt::format("where that does not serve, {} comes", Adapted),
        Support->Header);
  if (!Row.Advice.empty())
    Text += fmt::format("\n  {}", Row.Advice);
  return Text;
}

/// Fails if nothing is known of the name.
Expected<std::string> lookUp(StringRef Name) {
  if (const Mapping *Row = findName(Name) ? findName(Name) : findHeader(Name))
    return describe(*Row);
  const UnportedLibrary *Library = unportedLibraryOfHeader(Name);
  if (Library || (Library = unportedLibraryOfName(Name)))
    return fmt::format("{} is part of {}, which hipshift does not port\n  {}", Name, Library->Name,
                       Library->Advice);

  std::vector<StringRef> Known;
  std::vector<StringRef> Sources;
  for (const Mapping &Row : allMappings()) {
    Known.push_back(Row.Cuda);
    if (Row.Hip == Name)
      Sources.push_back(Row.Cuda);
  }
  if (!Sources.empty())
    return fmt::format("{} is HIP's name for {}", Name, llvm::join(Sources, ", "));
  const std::string Hint = suggestion(Name, Known);
  return failure("'{}' is in no table{}", Name,
                 Hint.empty()
                     ? ", so a port leaves it as it is, as it does with the names that HIP shares"
                     : Hint);
}

} // namespace

ExitCode runLookup(ArrayRef<std::string> Names) {
  ExitCode Code = Done;
  for (const StringRef Name : Names) {
    if (Expected<std::string> Text = lookUp(Name.trim("<>\"()"))) {
      llvm::outs() << *Text << '\n';
    } else {
      llvm::outs().flush();
      printError(toString(Text.takeError()));
      Code = Trouble;
    }
  }
  return Code;
}

ExitCode runExplain(StringRef Rule) {
  if (Rule.empty()) {
    for (const RuleEntry &Entry : ruleCatalogue())
      llvm::outs() << fmt::format("{:<21}{}\n", Entry.Name, Entry.Summary);
    return Done;
  }
  Expected<RuleEntry> Entry = findRule(Rule.trim("[]"));
  if (!Entry) {
    printError(toString(Entry.takeError()));
    return Trouble;
  }
  llvm::outs().changeColor(llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true) << Entry->Name;
  llvm::outs().resetColor() << fmt::format(": {}\n\n{}", Entry->Summary, Entry->Explanation);
  return Done;
}

} // namespace hipshift
