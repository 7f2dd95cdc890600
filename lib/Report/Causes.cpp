// A message has the form "PROBLEM; ADVICE", and quotes the names that it is about.

#include "hipshift/Report/Causes.h"

#include "hipshift/Core/Catalogue.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

struct Feature {
  StringRef Name;
  StringRef Prefixes; ///< of its names, members, headers and PTX instructions, in either case
};

/// The first that fits counts. A missing name that fits none is a cause of its own.
constexpr Feature Features[] = {
    {"Tensor cores", "mma wmma wgmma ldmatrix stmatrix tcgen05 nvcuda"},
    {"Tensor maps", "cuTensorMap CU_TENSOR_MAP"},
    {"Thread block clusters", "cluster __cluster __isCluster __threadfence_cluster cudaCluster "
                              "cudaLaunchAttributeCluster cooperative_groups::this_cluster "
                              "cooperative_groups::cluster"},
    {"Asynchronous copies and barriers",
     "cp. mbarrier __mbarrier __pipeline cuda/barrier cuda/pipeline cuda_awbarrier cuda_pipeline "
     "cuda::barrier cuda::pipeline cuda::make_pipeline cuda::memcpy_async cuda::aligned_size_t"},
    {"libcu++'s atomics",
     "cuda/atomic cuda/std/atomic cuda::atomic cuda::std::atomic cuda::memory_order "
     "cuda::std::memory_order cuda::thread_scope"},
    {"Parts of libcu++ that ROCm lacks", "cuda/ cuda::"},
    {"Conditional graph nodes",
     "cudaGraphCond cudaGraphSetConditional cuGraphConditional "
     "cudaGraphNodeTypeConditional cudaConditional conditional CU_GRAPH_COND"},
    {"Green contexts", "cuGreenCtx cuCtxFromGreen cuDevResource cuDevSm CU_GREEN_CTX"},
    {"Sharing with EGL", "cudaEGL cuEGL cuda_egl CU_EGL cudaGraphicsEGL cuGraphicsEGL "
                         "cudaGraphicsResourceGetMappedEgl cuGraphicsResourceGetMappedEgl"},
    {"Sharing with Direct3D", "cudaD3D cuD3D cuda_d3d cudaGraphicsD3D cuGraphicsD3D"},
    {"cuDNN's graph API", "cudnn_frontend cudnn_backend cudnn_graph cudnnBackend CUDNN_BACKEND "
                          "CUDNN_ATTR_ CUDNN_TYPE_ CUDNN_HEUR CUDNN_KNOB CUDNN_POINTWISE"},
    {"Parts of cuDNN that are not ported", "cudnn"},
    {"cuBLASXt", "cublasXt"},
    {"Parts of cuBLASLt that ROCm lacks", "cublasLt"},
    {"Parts of cuBLAS that ROCm lacks", "cublas"},
    {"Parts of cuFFT that ROCm lacks", "cufft"},
    {"Parts of cuRAND that ROCm lacks", "curand"},
    {"Parts of cuSOLVER that ROCm lacks", "cusolver"},
    {"Parts of cuSPARSE that ROCm lacks", "cusparse"},
    {"Parts of CUB that ROCm lacks", "cub/ cub::"},
    {"Parts of NVML that are not ported", "nvml"},
    {"Parts of NVRTC that ROCm lacks", "nvrtc"},
    {"Parts of NVTX that ROCm lacks", "nvtx"},
};

/// The rules whose findings are all one piece of work, whatever names they quote.
constexpr std::pair<StringRef, StringRef> RuleCauses[] = {
    {"compute-capability", "Tests of the compute capability"},
    {"device-clock", "Timers in device code"},
    {"device-launch", "Launches and runtime calls in device code"},
    {"divergent-barrier", "Barriers that only some threads reach"},
    {"enum-number", "Code that depends on the values of constants"},
    {"loaded-code", "Device code that is loaded or compiled at run time"},
    {"loaded-symbol", "NVIDIA's libraries, loaded by name"},
    {"managed-atomic", "Atomics on managed memory"},
    {"missing-declaration", "Constants that HIP's functions do not accept"},
    {"nvrtc-option", "Options for NVRTC"},
    {"own-name", "CUDA's names, declared by the project itself"},
    {"parse-failed", "Files that could not be parsed in full"},
    {"random-stream", "Random numbers that differ from cuRAND's"},
    {"shift-count", "Shifts by 32 bits"},
    {"spin-loop", "Loops that wait for another thread"},
    {"warp-assumption", "Assumptions of 32 lanes"},
};

StringRef featureOf(StringRef Name) {
  for (const Feature &Each : Features)
    for (const StringRef Prefix : llvm::split(Each.Prefixes, ' '))
      if (Name.starts_with_insensitive(Prefix))
        return Each.Name;
  return "";
}

/// Without the remark in brackets that says why an error has become a warning.
StringRef messageOf(const Diagnostic &D) {
  const StringRef Message = D.What.Message;
  const auto [Start, Remark] = Message.rsplit(" (");
  return Remark.ends_with(")") && Remark.contains("default") ? Start : Message;
}

StringRef lastQuoted(StringRef Text) { return Text.rsplit('\'').first.rsplit('\'').second; }

std::string nameOf(const Diagnostic &D) {
  // A compiler's own message does not have our form.
  const StringRef Problem =
      D.What.Rule == "compile-error" ? D.What.Message : messageOf(D).split("; ").first;
  if (StringRef Library = Problem; Library.consume_front("hipshift does not port "))
    return Library.str();
  if (StringRef Library = Problem.split("' is part of ").second;
      Library.consume_back(", which is not ported"))
    return Library.str();
  for (const auto &[Rule, Name] : RuleCauses)
    if (D.What.Rule == Rule)
      return Name.str();
  if (const StringRef Name = featureOf(Problem.split(" has no member '").second); !Name.empty())
    return Name.str();
  const bool IsPtx = Problem.starts_with("the inline PTX '");
  if (!IsPtx && !Problem.contains("has no HIP counterpart") &&
      !Problem.contains("has no direct counterpart"))
    return Problem.str();
  const StringRef Missing = lastQuoted(Problem.split(" has no ").first);
  if (const StringRef Name = featureOf(Missing); !Name.empty())
    return Name.str();
  return fmt::format(fmt::runtime(IsPtx ? "The PTX instruction '{}'" : "'{}', which HIP lacks"),
                     IsPtx ? Missing.split('.').first : Missing);
}

/// The paragraph of the rule's page that starts with "Fix:", on one line.
std::string fixOfRule(StringRef Name) {
  static const std::vector<RuleEntry> Rules = ruleCatalogue();
  const auto Rule = std::ranges::find(Rules, Name, &RuleEntry::Name);
  if (Rule == Rules.end())
    return "";
  std::string Fix = Rule->Explanation.split("\nFix: ").second.split("\n\n").first.trim().str();
  std::ranges::replace(Fix, '\n', ' ');
  return Fix;
}

} // namespace

std::vector<Cause> causesOf(const Report &Run) {
  std::map<std::pair<std::string, Severity>, Cause> ByName;
  for (const Diagnostic &D : llvm::concat<const Diagnostic>(Run.Diagnostics, Run.Accepted)) {
    if (D.What.Rule == "not-ported")
      continue;
    const std::string Name = nameOf(D);
    Cause &Known =
        ByName.try_emplace({Name, D.What.Level}, Cause{Name, D.What.Level}).first->second;
    const bool IsNewFile =
        Known.Findings.empty() || Known.Findings.back()->RepositoryPath != D.RepositoryPath;
    Known.Findings.push_back(&D);
    Known.Paths.insert(D.RepositoryPath);
    if (const auto Users = Run.Includers.find(D.RepositoryPath);
        IsNewFile && D.isError() && Users != Run.Includers.end())
      Known.Paths.insert(Users->second.begin(), Users->second.end());
  }
  std::vector<Cause> Causes;
  Causes.reserve(ByName.size());
  for (Cause &Each : llvm::make_second_range(ByName))
    Causes.push_back(std::move(Each));
  std::ranges::stable_sort(Causes, std::greater(), [](const Cause &C) {
    return std::tuple(C.Level, C.Paths.size(), C.Findings.size());
  });
  return Causes;
}

bool hasOwnAdvice(const Diagnostic &D) {
  return D.What.Rule != "compile-error" && messageOf(D).contains("; ");
}

std::string adviceFor(const Diagnostic &D) {
  if (!hasOwnAdvice(D))
    return fixOfRule(D.What.Rule);
  const StringRef Own = messageOf(D).split("; ").second;
  // A table's advice may only name AMD's nearest library, and not say what to do with this line.
  return StringRef(D.What.Rule).starts_with("unsupported-")
             ? fmt::format("{} ({}).", StringRef(fixOfRule(D.What.Rule)).rtrim('.'), Own)
             : Own.str();
}

} // namespace hipshift
