// Gives a script's questions about CUDA the answers that the ported sources get.

#include "Python/PythonPort.h"

#include "hipshift/Core/Paths.h"

namespace hipshift::python {
namespace {

std::string claimedRelease(const ClaimedCuda &Claim) {
  return fmt::format("{}.{}", Claim.majorVersion(), Claim.minorVersion());
}

bool namesRoot(const Node *N) { return N && N->is("Str") && isOneOf(N->Value, UsualRootNames); }

bool isEnvironment(const Node *N) { return N && N->is("Name Attribute") && N->Value == "environ"; }

} // namespace

void Porter::portToolkitTests() {
  for (const Node &N : Nodes) {
    if (N.Text.empty())
      continue;
    if (N.is("alias") && StringRef(N.Parent->Value).ends_with("cpp_extension") &&
        StringRef(N.Value).split(' ').first == "CUDA_HOME")
      Job.Edits.replace(N.Text, "ROCM_HOME as " + N.Value.substr(N.Value.find(' ') + 1));
    else if (N.is("Attribute") && Values.extensionName(N) == "CUDA_HOME")
      Job.Edits.replace(N.Text.take_back(N.Value.size()), "ROCM_HOME");
    else if (N.dottedName() == "torch.version.cuda" && N.Field != "targets" &&
             !(N.Parent->is("BoolOp") && N.Parent->Children.back()->is("Str")))
      Job.Edits.replace(
          N.Text, fmt::format("({} or {})", N.Text, literal(claimedRelease(Job.Options.Claim))));
    else if (N.is("Subscript") && N.Field != "targets" && isEnvironment(N.child("value")) &&
             namesRoot(N.child("slice")))
      useRocmHome(N, "ROCM_HOME");
    else if (N.is("Compare") && isOneOf(N.Value, "In NotIn") && namesRoot(N.Children.front()) &&
             isEnvironment(N.Children.back()))
      useRocmHome(N, N.Value == "In" ? "ROCM_HOME is not None" : "ROCM_HOME is None");
    else if (N.is("Call"))
      portToolkitCall(N);
  }
}

void Porter::portToolkitCall(const Node &Call) {
  const StringRef Name = Call.callee();
  const Node &Function = *Call.child("func");
  const Node *First = Call.argument("", 0);
  const int64_t Capability = Job.Options.Claim.architecture();
  // Any other script may ask about the GPU for its own reasons.
  const bool IsSetup = path::filename(Job.Options.Path) == "setup.py";
  const bool ReadsVariable =
      Name == "getenv" || (Name == "get" && isEnvironment(Function.child("value")));
  if ((ReadsVariable && namesRoot(First)) || Values.extensionName(Function) == "_find_cuda_home")
    useRocmHome(Call, "ROCM_HOME");
  else if (Values.extensionName(Function) == "_get_cuda_arch_flags")
    Job.Edits.replace(Call.Text, "[]");
  else if (IsSetup && Function.dottedName() == "torch.cuda.get_device_capability")
    Job.Edits.replace(Call.Text, fmt::format("({}, {})", Capability / 10, Capability % 10));
  else if (IsSetup && Function.dottedName() == "torch.cuda.get_arch_list")
    Job.Edits.replace(Call.Text, fmt::format(R"(["sm_{}"])", Capability));
  else if (Name == "which" && First && First->isString("nvcc"))
    Job.Edits.replace(First->Text, literal("hipcc"));
  else if (First &&
           isOneOf(Name, "check_output check_call call run Popen popen getoutput system") &&
           (Function.is("Name") || isOneOf(Function.child("value")->Value, "subprocess os sp")))
    portCommand(Call);
}

void Porter::portCommand(const Node &Call) {
  const Node *Command = Call.argument("", 0);
  if (Command->is("Name") && Values.valuesOf(*Command).size() == 1)
    Command = Values.valuesOf(*Command).front();
  const Node *Start = Command;
  while (Start->is("BinOp") && Start->child("left")->is("List BinOp"))
    Start = Start->child("left");
  const Node &Program =
      Start->is("List Tuple") && !Start->Children.empty() ? *Start->Children.front() : *Command;
  const auto Runs = [&](StringRef Name) {
    return llvm::any_of(Values.origins(&Program),
                        [&](const Node *Each) { return Each->Text.contains_insensitive(Name); });
  };
  if (Runs("nvidia-smi"))
    return Job.warn(Command->Text, "a machine with an AMD GPU has no nvidia-smi; make sure that "
                                   "the script goes on when this command fails");
  if (!Runs("nvcc") || Program.isString("echo") || Program.Text.contains("echo "))
    return;
  if (!containsOneOf(Command->Text, "-V --version"))
    return Job.error(Command->Text, "this command runs nvcc, and is not ported; change it to run "
                                    "hipcc, or build the original under 'hipshift exec'");
  const std::string Answer =
      fmt::format("Cuda compilation tools, release {0}, V{0}.0", claimedRelease(Job.Options.Claim));
  Job.Edits.replace(Command->Text, &Program == Command
                                       ? literal("echo " + Answer)
                                       : "[" + ScriptEditor::elements({"echo", Answer}) + "]");
}

void Porter::useRocmHome(const Node &Old, StringRef Text) {
  Job.Edits.replace(Old.Text, Text.str());
  const Node &Place = Old.statement();
  if (Inserted.emplace(&Place, "ROCM_HOME").second)
    Script.runBefore(Place, "from torch.utils.cpp_extension import ROCM_HOME\n");
}

} // namespace hipshift::python
