// Includes the overloads that CUDA has, and HIP lacks, under names that both have.

#include "Declarations.h"
#include "Functions.h"
#include "Ranges.h"
#include "Rule.h"
#include "TypeNames.h"

namespace hipshift {
namespace {

bool isExtraMath(StringRef Name) {
  const auto IsStem = [](StringRef Stem) {
    return llvm::is_contained({"rsqrt", "rcbrt", "sinpi", "cospi", "sincospi", "erfinv", "erfcinv",
                               "normcdf", "normcdfinv"},
                              Stem);
  };
  return Name == "sincos" || Name == "exp10" || IsStem(Name) ||
         (Name.ends_with("f") && IsStem(Name.drop_back()));
}

StringRef headerOf(StringRef Function) {
  if (Function == "min" || Function == "max")
    return "minmax.h";
  if (llvm::is_contained({"atomicAdd", "atomicAnd", "atomicOr", "atomicXor", "atomicAnd_system",
                          "atomicOr_system", "atomicXor_system"},
                         Function))
    return "atomics.h";
  if (Function == "__ldg")
    return "addresses.h";
  return isExtraMath(Function) ? "float_math.h" : "";
}

TokenList callsIn(const SourceFile &File) {
  TokenList Calls = File.usesIf([](StringRef Word) { return !headerOf(Word).empty(); });
  std::erase_if(Calls, [](const Token *T) { return !isPlainCall(*T) || T->next().next().is(")"); });
  return Calls;
}

bool hasDeviceCode(const SourceFile &File) {
  return !File.uses("__global__").empty() || !File.uses("__device__").empty();
}

bool isPointedTo(const Token &Type) { return Type.next().is("*"); }

class MissingOverload : public Rule {
public:
  void run(Context &File) override {
    const Language Lang = File.options().Lang;
    if (File.isHipFile() || Lang == Language::C)
      return;
    // nvcc gives the overloads to every header of its file, and no other compiler has them.
    const bool IsCompiled = Lang == Language::Cuda;
    if (!IsCompiled && Lang != Language::CudaHeader && !hasDeviceCode(File.source()))
      return;
    for (const ReachedFile *In :
         IsCompiled ? File.reach().files() : File.reach().files().take_front()) {
      // A header with device code gets its own includes, and one that is HIP wants none.
      if (In != &File.main() && hasDeviceCode(*In->Source))
        continue;
      for (const Token *T : In->Source->derived<callsIn>())
        if (const StringRef Header = headerFor(File, *In, *T); !Header.empty())
          need(File, Header, In == &File.main() ? *T : *In->entry()->Name);
    }
  }

private:
  static void need(Context &File, StringRef Header, const Token &Use) {
    if (!File.main().isForNvidia(Use))
      File.includes().needSupport(Header, Use);
  }

  StringRef headerFor(const Context &File, const ReachedFile &In, const Token &Call) {
    const StringRef Header = headerOf(Call.Text);
    if (In.state(Call).For != Vendor::Any || In.Source->isSwitchedOff(Call.Offset) ||
        isAlwaysMacro(File, Call))
      return "";
    if (Header == "float_math.h" && Call.Text.ends_with("f") && !Call.is("normcdf") &&
        (Call.is("sincosf") || functionAround(File, Call).isOnlyOnDevice()))
      return "";
    if (Header == "addresses.h")
      return mayLackLoad(File) ? Header : "";
    return Header != "atomics.h" || mayLackAtomic(File, In, Call) ? Header : "";
  }

  bool mayLackLoad(const Context &File) {
    if (!HasRareLoads)
      HasRareLoads = File.reach().includes("cuda_bf16.h") || anyUse(File, {"ushort4"}, isPointedTo);
    return *HasRareLoads;
  }

  static bool isAlwaysMacro(const Context &File, const Token &Name) {
    return llvm::any_of(File.reach().macros(Name.Text), [](const ReachedMacro &M) {
      return M.File->IsCertain && M.File->Source->isUnconditional(M.Definition->Name->Branch);
    });
  }

  bool mayLackAtomic(const Context &File, const ReachedFile &In, const Token &Call) {
    const auto Arguments = argumentsOf(Call.next());
    if (!Arguments || Arguments->empty() || &In != &File.main())
      return false;
    if (!HasSmallFloats)
      HasSmallFloats = File.reach().includes("cuda_fp16.h") ||
                       File.reach().includes("cuda_bf16.h") ||
                       anyUse(File,
                              {"half", "half2", "__half", "__half2", "nv_bfloat16", "nv_bfloat162",
                               "__nv_bfloat16", "__nv_bfloat162"},
                              isPointedTo);
    if (Call.is("atomicAdd") && *HasSmallFloats)
      return true;
    const ArrayRef<Token> Address = through(Arguments->front().first, Arguments->front().second);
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
