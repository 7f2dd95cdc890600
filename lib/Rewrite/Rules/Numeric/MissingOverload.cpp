// Includes the overloads that CUDA has, and HIP lacks, under names that both have.

#include "Analysis/Candidates.h"
#include "Analysis/DeviceCode.h"
#include "Rule.h"
#include "Sema/Ast.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

bool isExtraMath(StringRef Name) {
  const auto IsStem = [](StringRef Stem) {
    return llvm::is_contained({"rsqrt", "rcbrt", "sinpi", "cospi", "sincospi", "erfinv", "erfcinv",
                               "erfcx", "normcdf", "normcdfinv"},
                              Stem);
  };
  return Name == "sincos" || Name == "exp10" || IsStem(Name) ||
         (Name.ends_with("f") && IsStem(Name.drop_back()));
}

bool isOldIntrinsic(StringRef Name) {
  static const llvm::StringSet<> Names = {"all",
                                          "any",
                                          "ballot",
                                          "syncthreads_and",
                                          "syncthreads_count",
                                          "syncthreads_or",
                                          "saturate",
                                          "mul24",
                                          "umul24",
                                          "mulhi",
                                          "mul64hi",
                                          "float_as_int",
                                          "float_as_uint",
                                          "int_as_float",
                                          "uint_as_float",
                                          "fdivide",
                                          "dadd",
                                          "dsub",
                                          "dmul",
                                          "float2int",
                                          "float2uint",
                                          "double2int",
                                          "double2uint",
                                          "double2ll",
                                          "double2ull",
                                          "int2float",
                                          "uint2float",
                                          "ll2double",
                                          "ull2double",
                                          "int2double",
                                          "uint2double",
                                          "float2double"};
  return Names.contains(Name);
}

TokenList qualifiedLibraryCalls(const SourceFile &File) {
  TokenList Calls = File.usesOfAny({"printf", "malloc", "free", "memcpy", "memset", "clock"});
  llvm::erase_if(Calls, [](const Token *T) { return !qualifierOf(*T).is("std"); });
  return Calls;
}

StringRef headerOf(StringRef Function) {
  if (isOldIntrinsic(Function))
    return "old_intrinsics.h";
  if (Function == "min" || Function == "max")
    return "minmax.h";
  if (llvm::is_contained({"atomicAdd", "atomicAdd_system", "atomicAnd", "atomicOr", "atomicXor",
                          "atomicAnd_system", "atomicOr_system", "atomicXor_system"},
                         Function))
    return "atomics.h";
  if (Function == "__ldg")
    return "addresses.h";
  if (llvm::is_contained({"jn", "jnf", "yn", "ynf", "cyl_bessel_i1"}, Function))
    return "bessel.h";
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

bool isPointedTo(Place Type) { return Type.At->next().is("*"); }

/// The words for the types that HIP has no atomicAdd(), or no bitwise atomics, for.
TokenList rareAtomicTypes(const SourceFile &File) {
  TokenList Types = File.usesOfAny({"float2", "float4", "long"});
  llvm::erase_if(Types, [](const Token *T) {
    return T->is("long") && (!T->previous().is("long") || T->previous().previous().is("unsigned") ||
                             T->next().is("unsigned"));
  });
  return Types;
}

class MissingOverload : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  std::vector<Place> triggers(const Context &Ctx) override {
    std::optional<WordSet> Rare;
    for (const Token *Call : Ctx.source().derived<callsIn>()) {
      const auto Arguments =
          headerOf(Call->Text) == "atomics.h" ? argumentsOf(Call->next()) : std::nullopt;
      if (!Arguments || Arguments->empty() || (Call->is("atomicAdd") && hasSmallFloats(Ctx)))
        continue;
      if (!Rare)
        Rare = namesWithTypes(Ctx, cached<rareAtomicTypes>);
      const auto [First, Last] = Arguments->front();
      const bool IsComponent =
          Last->isAny({"x", "y", "z", "w"}) && isMemberAccess(*Last) && !Rare->has(Last->Text);
      if (!IsComponent && llvm::any_of(through(First, Last), [&](const Token &T) {
            return !T.parent().is("[") && Rare->has(T.Text);
          }))
        Doubtful.push_back(Call);
    }
    return Ctx.places(Doubtful);
  }

  void match(const Context & /*Ctx*/, const Ast &Tree) override {
    using namespace clang;
    using namespace ast_matchers;
    const auto Unresolved = has(expr(ignoringImpCasts(unresolvedLookupExpr())));
    Tree.forEach<Expr>(expr(anyOf(callExpr(), Unresolved)), [&](const Expr &Call) {
      const Token &Name = Tree.tokenAt(Call.getBeginLoc());
      const auto Parts = llvm::to_vector(Call.children());
      const auto *Address = Parts.size() == 3 ? dyn_cast_or_null<Expr>(Parts[1]) : nullptr;
      if (!Address || !std::ranges::binary_search(Doubtful, &Name) || !isKnown(Address->getType()))
        return;
      const std::string Type =
          Tree.nameOf(QualType(Address->getType()->getPointeeOrArrayElementType(), 0));
      IsLacking[&Name] |= Name.Text.starts_with("atomicAdd") ? Type == "float2" || Type == "float4"
                                                             : Type == "long long";
    });
  }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const Language Lang = Ctx.options().Lang;
    if (Ctx.isHipFile() || Lang == Language::C)
      return;
    includeForBuild(Ctx, Out);
    // nvcc gives the overloads to every header of its file, and no other compiler has them.
    const bool IsCompiled = Lang == Language::Cuda;
    if (!IsCompiled && Lang != Language::CudaHeader && !hasDeviceCode(Ctx.source()))
      return;
    for (const ReachedFile *In :
         IsCompiled ? Ctx.reach().files() : Ctx.reach().files().take_front()) {
      // A header with device code gets the include in its own port.
      if (In != &Ctx.main() && hasDeviceCode(*In->Source))
        continue;
      for (const Token *T : In->Source->derived<callsIn>())
        if (const StringRef Header = headerFor(Ctx, *In, *T); !Header.empty())
          need(Ctx, Out, Header, In == &Ctx.main() ? *T : *In->entry()->Name);
    }
    for (const Token *T : Ctx.source().uses("fma"))
      if (const auto Arguments = argumentsOf(T->next()); Arguments && Arguments->size() == 4 &&
                                                         isPlainCall(*T) &&
                                                         meansOldIntrinsic(Ctx, Ctx.main(), *T))
        need(Ctx, Out, "old_intrinsics.h", *T);
    // A macro may paste the name of a family, or call it.
    for (const Token *T : Ctx.source().usesOfAny({"jn", "yn", "cyl_bessel_i1"}))
      if (T->next().isAny({",", ")"}) && !Ctx.reach().macros(calleeAround(*T).Text).empty() &&
          !isMemberAccess(*T) && meansOldIntrinsic(Ctx, Ctx.main(), *T))
        need(Ctx, Out, "bessel.h", *T);
    for (const Token *T : Ctx.source().derived<qualifiedLibraryCalls>())
      if (Ctx.isCuda(*T) && mayRunOnDevice(Ctx, *T))
        need(Ctx, Out, "std_calls.h", *T);
  }

private:
  static void need(const Context &Ctx, ChangeBuilder &Out, StringRef Header, const Token &Use) {
    if (!Ctx.main().isForNvidia(Use))
      Out.includes().needSupport(Header, Use);
  }

  /// HIP lacks some overloads only for one GPU, or under one option.
  static void includeForBuild(const Context &Ctx, ChangeBuilder &Out) {
    constexpr StringRef PerThread = "CUDA_API_PER_THREAD_DEFAULT_STREAM";
    const auto Given = Ctx.options().Macros.find(PerThread.str());
    const bool IsPerThread = (Given != Ctx.options().Macros.end() && Given->second) ||
                             !Ctx.reach().macros(PerThread).empty();
    for (const Token *T : IsPerThread ? Ctx.cudaNames() : std::vector<const Token *>())
      if (T->Text.starts_with("cudaLaunch") || T->Text.contains("Symbol"))
        need(Ctx, Out, "per_thread.h", *T);
    // It goes first, as the header of a library may include HIP's own.
    if (Ctx.options().Lang == Language::Cuda && Ctx.reach().includes("cuda_fp8.h"))
      Out.includes().needSupport("fp8.h", firstTokenOfContent(Ctx.source()));
  }

  /// These are plain words, which projects and other libraries use too.
  static bool meansOldIntrinsic(const Context &Ctx, const ReachedFile &In, const Token &Call) {
    return &In == &Ctx.main() && !Ctx.reach().anyUse({Call.Text}, [](Place Use) {
      return Use.At->previous().is("define") || isSurelyDeclared(*Use.File->Source, *Use.At);
    });
  }

  StringRef headerFor(const Context &Ctx, const ReachedFile &In, const Token &Call) {
    const StringRef Header = headerOf(Call.Text);
    if (In.state(Call).For != Vendor::Any || In.Source->isSwitchedOff(Call.Offset) ||
        isAlwaysMacro(Ctx, Call))
      return "";
    if (Header == "float_math.h" && Call.Text.ends_with("f") && !Call.is("normcdf") &&
        (Call.is("sincosf") || runsOnlyOnDevice(writtenSpace(Ctx.reach(), {&In, &Call}))))
      return "";
    if (Header == "old_intrinsics.h" || Header == "bessel.h")
      return meansOldIntrinsic(Ctx, In, Call) ? Header : "";
    if (Header == "addresses.h")
      return mayLackLoad(Ctx) ? Header : "";
    return Header != "atomics.h" || mayLackAtomic(Ctx, In, Call) ? Header : "";
  }

  bool mayLackLoad(const Context &Ctx) {
    if (!HasRareLoads)
      HasRareLoads =
          Ctx.reach().includes("cuda_bf16.h") || Ctx.reach().anyUse({"ushort4"}, isPointedTo) ||
          Ctx.reach().anyUse({"nv_bfloat16", "nv_bfloat162", "__nv_bfloat16", "__nv_bfloat162"});
    return *HasRareLoads;
  }

  static bool isAlwaysMacro(const Context &Ctx, const Token &Name) {
    return llvm::any_of(Ctx.reach().macros(Name.Text), [](const ReachedMacro &M) {
      return M.File->IsCertain && M.File->Source->isUnconditional(M.Definition->Name->Branch);
    });
  }

  /// The header is right for any type, so an unknown one gets it.
  bool mayLackAtomic(const Context &Ctx, const ReachedFile &In, const Token &Call) {
    if (&In != &Ctx.main())
      return false;
    if (Call.is("atomicAdd") && hasSmallFloats(Ctx))
      return true;
    return std::ranges::binary_search(Doubtful, &Call) &&
           (IsLacking.lookup(&Call) || !IsLacking.contains(&Call));
  }

  bool hasSmallFloats(const Context &Ctx) {
    if (!HasSmallFloats)
      HasSmallFloats = Ctx.reach().includes("cuda_fp16.h") || Ctx.reach().includes("cuda_bf16.h") ||
                       Ctx.reach().anyUse({"half", "half2", "__half", "__half2", "nv_bfloat16",
                                           "nv_bfloat162", "__nv_bfloat16", "__nv_bfloat162"},
                                          isPointedTo);
    return *HasSmallFloats;
  }

  std::optional<bool> HasSmallFloats, HasRareLoads;
  TokenList Doubtful; ///< the atomics whose address may have a type that HIP has none for
  llvm::DenseMap<const Token *, bool> IsLacking;
};

} // namespace

HIPSHIFT_RULE(MissingOverload)

} // namespace hipshift
