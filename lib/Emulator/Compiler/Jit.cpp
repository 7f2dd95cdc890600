#include "Compiler/Jit.h"

#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"

#include <cmath>

using namespace llvm;

namespace hipshift::emulator {
namespace {

/// The IR has been optimised for the GPU. This tidies what lowering has added.
constexpr StringLiteral Tidying =
    "function(early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm),"
    "early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,sink),globaldce";

/// Optimised code generation takes time in the square of a function's blocks. An unrolled matrix
/// product has thousands, each too short to gain from it.
constexpr size_t MostBlocksToOptimise = 1500;

/// The host's code for bfloat calls this, which libgcc has only since version 13. A bfloat is
/// returned where a float has its low half.
template <class Real> float truncateToBfloat(Real Wide) {
  APFloat Number(Wide);
  bool IsInexact = false;
  Number.convert(APFloat::BFloat(), APFloat::rmNearestTiesToEven, &IsInexact);
  return std::bit_cast<float>(static_cast<uint32_t>(Number.bitcastToAPInt().getZExtValue()));
}

float truncateFloatToBfloat(float Wide) {
  const auto Bits = std::bit_cast<uint32_t>(Wide);
  return std::isnan(Wide) ? truncateToBfloat(Wide)
                          : std::bit_cast<float>((Bits + 0x7fff + (Bits >> 16 & 1)) >> 16);
}

/// Types keep the sizes that they have on the GPU, where shared and private pointers have 32 bits.
std::string layoutForHost(StringRef ForGpu) {
  std::string Kept;
  for (const StringRef Part : split(ForGpu, '-'))
    if (!StringRef("nSAG").contains(Part.front()))
      Kept += (Part + "-").str();
  return Kept + "n8:16:32:64-S128";
}

void makePrivate(Module &Code) {
  for (NamedMDNode &Each : make_early_inc_range(Code.named_metadata()))
    Each.eraseFromParent();
  for (GlobalObject &Each : Code.global_objects()) {
    Each.setComdat(nullptr);
    Each.setSection("");
    if (!Each.isDeclaration())
      Each.setLinkage(GlobalValue::InternalLinkage);
  }
}

} // namespace

void runPasses(Module &Code, StringRef Pipeline, TargetMachine *For) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  PassBuilder Builder(For);
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(CallGraph);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);
  ModulePassManager Passes;
  cantFail(Builder.parsePassPipeline(Passes, Pipeline));
  Passes.run(Code, Modules);
}

Jit::~Jit() = default;

Expected<std::unique_ptr<Jit>> Jit::create() {
  [[maybe_unused]] static const bool Failed =
      InitializeNativeTarget() || InitializeNativeTargetAsmPrinter();
  Expected<orc::JITTargetMachineBuilder> Machine = orc::JITTargetMachineBuilder::detectHost();
  if (!Machine)
    return Machine.takeError();
  Machine->setRelocationModel(Reloc::PIC_).setCodeModel(CodeModel::Small);

  std::unique_ptr<Jit> Made(new Jit);
  if (Error Failure = Machine->createTargetMachine().moveInto(Made->Host))
    return Failure;
  if (Error Failure = orc::LLJITBuilder()
                          .setJITTargetMachineBuilder(*Machine)
                          .setPlatformSetUp(orc::setUpInactivePlatform)
                          .create()
                          .moveInto(Made->Linker))
    return Failure;
  orc::SymbolMap Helpers;
  const auto Define = [&](StringRef Name, auto *Function) {
    Helpers[Made->Linker->mangleAndIntern(Name)] =
        orc::ExecutorSymbolDef::fromPtr(Function, JITSymbolFlags::Exported);
  };
  Define("__truncsfbf2", truncateFloatToBfloat);
  Define("__truncdfbf2", truncateToBfloat<double>);
  cantFail(Made->Linker->getMainJITDylib().define(orc::absoluteSymbols(Helpers)));
  return Made;
}

Expected<void *> Jit::load(GlobalValue &Wanted) {
  Module &Code = *Wanted.getParent();
  makePrivate(Code);
  const std::string Name = "hipshift." + std::to_string(Modules++);
  Wanted.setName(Name);
  Wanted.setLinkage(GlobalValue::ExternalLinkage);
  Code.setTargetTriple(Host->getTargetTriple());
  Code.setDataLayout(layoutForHost(Code.getDataLayoutStr()));

  std::string Faults;
  if (raw_string_ostream Out(Faults); verifyModule(Code, &Out))
    return createStringError(Faults);
  runPasses(Code, Tidying, Host.get());
  const bool IsHuge =
      any_of(Code, [](const Function &Each) { return Each.size() > MostBlocksToOptimise; });
  Host->setOptLevel(IsHuge ? CodeGenOptLevel::None : CodeGenOptLevel::Default);
  Host->setFastISel(IsHuge);
  Expected<std::unique_ptr<MemoryBuffer>> Object = orc::SimpleCompiler(*Host)(Code);
  if (!Object)
    return Object.takeError();
  if (Error Failure = Linker->addObjectFile(std::move(*Object)))
    return Failure;
  Expected<orc::ExecutorAddr> Address = Linker->lookup(Name);
  if (!Address)
    return Address.takeError();
  return Address->toPtr<void *>();
}

} // namespace hipshift::emulator
