// Includes the overloads that CUDA has, and HIP lacks, under names that both have.

#include "Declarations.h"
#include "Functions.h"
#include "Rule.h"
#include "TypeNames.h"

namespace hipshift {
namespace {

bool isSmallFloat(const Token &T) {
  return T.isAny({"half", "half2", "__half", "__half2"}) || T.Text.ends_with("nv_bfloat16") ||
         T.Text.ends_with("nv_bfloat162");
}

class MissingOverload : public Rule {
public:
  void run(Context &File) override {
    const Language Lang = File.options().Lang;
    if (File.isHipFile() || Lang == Language::C)
      return;
    // nvcc gives the overloads to every header of its file, and no other compiler has them.
    const bool IsCompiled = Lang == Language::Cuda;
    if (!IsCompiled && Lang != Language::CudaHeader &&
        llvm::none_of(File.source().tokens(),
                      [](const Token &T) { return T.isAny({"__global__", "__device__"}); }))
      return;
    for (const ReachedFile *In :
         IsCompiled ? File.reach().files() : File.reach().files().take_front())
      for (const Token &T : In->Source->tokens())
        if (const StringRef Header =
                T.isIdentifier() && T.next().is("(") ? headerFor(File, *In, T) : "";
            !Header.empty())
          need(File, Header, In == &File.main() ? T : *In->entry()->Name);
  }

private:
  static void need(Context &File, StringRef Header, const Token &Use) {
    if (!File.main().isForNvidia(Use))
      File.includes().needSupport(Header, Use);
  }

  StringRef headerFor(const Context &File, const ReachedFile &In, const Token &Call) {
    const StringRef Header = headerOf(Call);
    if (Header.empty() || !isPlainCall(Call) || Call.next().next().is(")") ||
        In.state(Call).For != Vendor::Any || In.Source->isSwitchedOff(Call.Offset) ||
        isAlwaysMacro(File, Call) || (&In != &File.main() && servesItself(In)))
      return "";
    if (Header == "float_math.h" && Call.Text.ends_with("f") && !Call.is("normcdf") &&
        (Call.is("sincosf") || functionAround(File, Call).isOnlyOnDevice()))
      return "";
    if (Header == "addresses.h")
      return mayLackLoad(File) ? Header : "";
    return Header != "atomics.h" || mayLackAtomic(File, In, Call) ? Header : "";
  }

  static StringRef headerOf(const Token &Call) {
    if (Call.isAny({"min", "max"}))
      return "minmax.h";
    if (Call.isAny({"atomicAdd", "atomicAnd", "atomicOr", "atomicXor", "atomicAnd_system",
                    "atomicOr_system", "atomicXor_system"}))
      return "atomics.h";
    if (Call.is("__ldg"))
      return "addresses.h";
    return isExtraMath(Call) ? "float_math.h" : "";
  }

  bool mayLackLoad(const Context &File) {
    if (!HasRareLoads)
      HasRareLoads = File.reach().includes("cuda_bf16.h") || anyToken(File, [](const Token &T) {
                       return T.is("ushort4") && T.next().is("*");
                     });
    return *HasRareLoads;
  }

  static bool isExtraMath(const Token &T) {
    const auto IsName = [](StringRef Name) {
      return llvm::is_contained({"rsqrt", "rcbrt", "sinpi", "cospi", "sincospi", "erfinv",
                                 "erfcinv", "normcdf", "normcdfinv"},
                                Name);
    };
    return T.isAny({"sincos", "exp10"}) || IsName(T.Text) ||
           (T.Text.ends_with("f") && IsName(T.Text.drop_back()));
  }

  static bool isAlwaysMacro(const Context &File, const Token &Name) {
    return llvm::any_of(File.reach().macros(Name.Text), [](const ReachedMacro &M) {
      return M.File->IsCertain && M.File->Source->isUnconditional(M.Definition->Name->Branch);
    });
  }

  /// A header with device code gets its own includes, and one that is HIP wants none.
  static bool servesItself(const ReachedFile &In) {
    return llvm::any_of(In.Source->tokens(),
                        [](const Token &T) { return T.isAny({"__global__", "__device__"}); });
  }

  bool mayLackAtomic(const Context &File, const ReachedFile &In, const Token &Call) {
    const auto Arguments = argumentsOf(Call.next());
    if (!Arguments || Arguments->empty() || &In != &File.main())
      return false;
    if (!HasSmallFloats)
      HasSmallFloats =
          File.reach().includes("cuda_fp16.h") || File.reach().includes("cuda_bf16.h") ||
          anyToken(File, [](const Token &T) { return isSmallFloat(T) && T.next().is("*"); });
    if (Call.is("atomicAdd") && *HasSmallFloats)
      return true;
    const ArrayRef<Token> Address(Arguments->front().first, Arguments->front().second + 1);
    const auto IsLacking = [&](const Token &Type) {
      return Call.is("atomicAdd") ? Type.isAny({"float2", "float4"})
                                  : Type.is("long") && Type.previous().is("long") &&
                                        !Type.previous().previous().is("unsigned");
    };
    return llvm::none_of(Address,
                         [](const Token &T) {
                           return T.isAny({"x", "y", "z", "w"}) &&
                                  T.previous().isAny({".", "->"}) && !T.parent().is("[");
                         }) &&
           llvm::any_of(Address, [&](const Token &T) {
             return T.isIdentifier() && !T.parent().is("[") &&
                    (IsLacking(T) || IsLacking(declaredType(File, T)));
           });
  }

  std::optional<bool> HasSmallFloats, HasRareLoads;
};

} // namespace

HIPSHIFT_RULE(MissingOverload)

} // namespace hipshift
