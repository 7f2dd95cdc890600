// `hipshift lookup`.

#include "SharedArguments.h"

#include "hipshift/Core/Text.h"
#include "hipshift/Mappings/Declared.h"
#include "hipshift/Mappings/Gpus.h"
#include "hipshift/Mappings/Torch.h"
#include "hipshift/Mappings/Unported.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

std::string describe(const Mapping &Row, const Tables &Rows) {
  const StringRef Origin = Rows.origin(Row);
  if (!Origin.empty() && Row.Hip == Row.Cuda)
    return fmt::format("{} stays as it is\n  turned off at {}", Row.Cuda, Origin);

  const std::optional<Adapter> Support = Row.adapter();
  const std::string Adapted =
      !Support ? ""
               : fmt::format("{}{}",
                             Support->Name.starts_with_insensitive("hipshift_") ? "" : "hipshift::",
                             Support->Name);
  const StringRef Target = !Row.Hip.empty() ? Row.Hip : Support ? StringRef(Adapted) : "(nothing)";
  std::string Text = Row.isPortable() ? fmt::format("{} -> {}", Row.Cuda, Target)
                                      : fmt::format("{} has no {} counterpart", Row.Cuda,
                                                    Row.traits().NeedsHipLayer ? "direct" : "HIP");
  Text += Origin.empty() ? fmt::format("\n  {}, {}", kindName(Row.Kind), Row.Library)
                         : fmt::format("\n  from {}", Origin);
  if (!Row.Rocm.empty() && Row.isPortable())
    Text += fmt::format("; since ROCm {}", Row.Rocm);
  if (Support)
    Text += fmt::format(
        "\n  {} from the support header hipshift/{}",
        Row.Hip.empty() ? "comes" : fmt::format("where that does not serve, {} comes", Adapted),
        Support->Header);
  if (const DeclaredName *Declared = declarationOf(Row, Rows))
    Text += fmt::format("\n  code that only names it gets {}{} from the support header hipshift/{}",
                        DeclaredPrefix, Row.Cuda, Declared->Header);
  if (!Row.Advice.empty())
    Text += fmt::format("\n  {}", Row.Advice);
  return Text;
}

/// Nothing if \p Name is no card and no target.
std::string describeGpu(StringRef Name) {
  const std::vector<std::string> Targets =
      llvm::expectedToOptional(targetsOf(Name)).value_or(std::vector<std::string>());
  if (Targets.size() > 1)
    return fmt::format(
        "{} -> {}\n  the fewest targets that run on every Radeon since the RX 400; 32 or 64 lanes",
        Name, llvm::join(Targets, ","));
  if (Targets.empty())
    return "";
  const StringRef Target = Targets.front();
  if (Target == "amdgcnspirv")
    return "amdgcnspirv is finished by the runtime for whichever GPU it finds\n  32 or 64 lanes; "
           "building it needs a SPIR-V translator";
  const GpuFamily *Family = familyOf(Target);
  if (!Family)
    return "";
  std::vector<StringRef> Cards;
  for (const Card &Each : allCards())
    if (Each.Target == Target)
      Cards.push_back(Each.Name);
  const Card Named = findCard(Name);
  std::string Text = !Named.Name.empty() ? fmt::format("{} -> {}", Named.Name, Target)
                     : Cards.empty()
                         ? fmt::format("{} is a target", Target)
                         : fmt::format("{} is the target of {}", Target, llvm::join(Cards, ", "));
  return Text + fmt::format("\n  {}, {} lanes; {}", Family->Name, Family->Lanes,
                            Family->Generic.empty()
                                ? "it has no family target"
                                : fmt::format("the family target is {}", Family->Generic));
}

/// Fails if nothing is known of the name.
Expected<std::string> lookUp(StringRef Name, const Tables &Rows) {
  if (Name.trim().empty())
    return failure("an empty name cannot be looked up");
  for (const Mapping *Row : {Rows.name(Name), Rows.header(Name), Rows.verbatim(Name)})
    if (Row)
      return describe(*Row, Rows);
  if (std::string Gpu = describeGpu(Name); !Gpu.empty())
    return Gpu;
  if (const auto [Scope, Member] = Name.rsplit("::"); !Member.empty())
    if (const Mapping *Row = Rows.name(Scope); Row && Row->Kind == NameKind::Namespace)
      return describe(*Row, Rows);
  if (const std::string Header = torchHeaderForRocm(Name); !Header.empty())
    return fmt::format("{} is PyTorch's, and its build for ROCm has {}", Name, Header);
  const UnportedLibrary *Library = unportedLibraryOfHeader(Name);
  if (Library || (Library = unportedLibraryOfName(Name)))
    return fmt::format("{} is part of {}, which hipshift does not port\n  {}", Name, Library->Name,
                       Library->Advice);

  std::vector<StringRef> Known;
  std::vector<StringRef> Sources;
  for (const Mapping *Row : Rows.rows()) {
    Known.push_back(Row->Cuda);
    if (Row->Hip == Name)
      Sources.push_back(Row->Cuda);
  }
  for (const Card &Each : allCards())
    Known.push_back(Each.Name);
  if (!Sources.empty())
    return fmt::format("{} is HIP's name for {}", Name, llvm::join(Sources, ", "));
  const std::string Hint = suggestion(Name, Known);
  return failure("'{}' is in no table{}", Name,
                 Hint.empty()
                     ? ", so a port leaves it as it is, as it does with the names that HIP shares"
                     : Hint);
}

class LookupCommand : public Command {
public:
  LookupCommand()
      : Command("lookup", "Say what a CUDA name becomes, and since which ROCm",
                "Examples:\n"
                "  hipshift lookup cudaMallocAsync CUresult cuda_gl_interop.h\n"
                "  hipshift lookup --rocm 6.4 cublasCgemm cub::DeviceScan\n"
                "  hipshift lookup \"RX 6700 XT\" gfx90a") {}

  void addOptions(OptionList &List) override {
    List.add("NAME", &Names, "", "Functions, types, constants, headers and cards").IsRequired =
        true;
    addTableOptions(List, Shared);
  }

  ExitCode run(const std::string &) override {
    std::vector<std::string> Notes;
    Expected<std::shared_ptr<const Tables>> Rows = tablesHere(Shared, Notes);
    if (!Rows) {
      printError(toString(Rows.takeError()));
      return Trouble;
    }
    llvm::for_each(Notes, printNote);
    ExitCode Code = Done;
    for (const StringRef Each : Names) {
      if (Expected<std::string> Text = lookUp(Each.trim("<>\"()"), **Rows)) {
        llvm::outs() << *Text << '\n';
      } else {
        llvm::outs().flush();
        printError(toString(Text.takeError()));
        Code = Trouble;
      }
    }
    return Code;
  }

private:
  SharedOptions Shared;
  std::vector<std::string> Names;
};

} // namespace

std::unique_ptr<Command> lookupCommand() { return std::make_unique<LookupCommand>(); }

} // namespace hipshift
