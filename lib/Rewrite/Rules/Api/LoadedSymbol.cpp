// CUDA's libraries and functions that are looked up by name at run time.

#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Literals.h"

#include "llvm/Support/Regex.h"

namespace hipshift {
namespace {

/// AMD's library for the file that \p Path names, "" if it has none, or nothing for any other path.
std::optional<StringRef> libraryFor(StringRef Path) {
  constexpr std::pair<StringRef, StringRef> Libraries[] = {{"cuda", "amdhip64"},
                                                           {"nvcuda", "amdhip64"},
                                                           {"cudart", "amdhip64"},
                                                           {"cublas", "hipblas"},
                                                           {"cublasLt", "hipblaslt"},
                                                           {"cufft", "hipfft"},
                                                           {"curand", "hiprand"},
                                                           {"cusparse", "hipsparse"},
                                                           {"cusolver", "hipsolver"},
                                                           {"nvrtc", "hiprtc"},
                                                           {"nccl", "rccl"},
                                                           {"cudnn", "MIOpen"},
                                                           {"nvToolsExt", "roctx64"},
                                                           {"nvidia-ml", ""},
                                                           {"nvml", ""},
                                                           {"cupti", ""},
                                                           {"nvJitLink", ""}};
  static const llvm::Regex File(
      R"((^|[/\])(lib)?([A-Za-z-]+)(64_[0-9_]+)?\.(so|dll|dylib)[.0-9]*$)");
  llvm::SmallVector<StringRef> Parts;
  if (!Path.contains('.') || Path.contains_insensitive(" lib") || Path.size() > 200 ||
      (!Path.contains("cu") && !Path.contains("nv") && !Path.contains("nccl")) ||
      !File.match(Path, &Parts))
    return std::nullopt;
  const auto *Found =
      std::ranges::find(Libraries, Parts[3], &std::pair<StringRef, StringRef>::first);
  return Found == std::end(Libraries) ? std::nullopt : std::optional(Found->second);
}

std::string inForce(StringRef Library, const Tables &Rows) {
  const bool IsDirect =
      Rows.choice().Roc &&
      llvm::is_contained({"hipblas", "hiprand", "hipsparse", "hipsolver"}, Library);
  return IsDirect ? "roc" + Library.drop_front(3).str() : Library.str();
}

/// dlsym, GetProcAddress, CUDA's own forms, and a project's wrappers around them.
bool looksUpSymbols(const Token &Callee) {
  return llvm::any_of(ArrayRef<StringRef>{"sym", "proc", "entry", "load", "resolve"},
                      [&](StringRef Word) { return Callee.Text.contains_insensitive(Word); });
}

class LoadedSymbol : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const Token &T : each(Ctx.source().literals())) {
      const StringRef Text = stringIn(T);
      if (Text.empty() || !Ctx.isEditable(T))
        continue;
      if (const std::optional<StringRef> Library = libraryFor(Text))
        Out.report(
            Severity::Warning, T,
            withAdvice(
                fmt::format("'{}' is NVIDIA's library, and will not load on an AMD system", Text),
                Library->empty()
                    ? ""
                    : fmt::format("load AMD's {} instead", inForce(*Library, Ctx.tables()))));
      else if (const Mapping *Row = Ctx.tables().name(Text);
               Row && Row->Kind == NameKind::Function && Row->Hip != Text &&
               looksUpSymbols(calleeAround(T)))
        portOrReport(Ctx, Out, T, *Row);
    }
  }

private:
  /// HIPIFY renames in strings, so a project that builds with it already opens AMD's library.
  static void portOrReport(const Context &Ctx, ChangeBuilder &Out, const Token &T,
                           const Mapping &Row) {
    if (Ctx.profile().ExpectsRenamedStrings && !Row.Hip.empty() && T.Text.starts_with("\"") &&
        Row.Library != "NVTX")
      return Out.replace(T, fmt::format("\"{}\"", Row.Hip));
    Out.report(Severity::Warning, T,
               fmt::format("'{}' is looked up by name, and AMD's libraries do not have it; {}",
                           Row.Cuda,
                           Row.Hip.empty()
                               ? "it has no HIP counterpart, so make the program work without it"
                               : fmt::format("look up '{}' instead", Row.Hip)));
  }
};

} // namespace

HIPSHIFT_RULE(LoadedSymbol)

} // namespace hipshift
