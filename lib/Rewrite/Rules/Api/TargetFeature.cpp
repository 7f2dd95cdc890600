// Reports what the GPUs of --arch lack.

#include "Analysis/Corrections.h"
#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

#include "hipshift/Mappings/Gpus.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

bool lacksImages(StringRef Target) {
  return Target.starts_with("gfx94") || Target.starts_with("gfx95") || Target.starts_with("gfx9-4");
}
int64_t sharedBytes(StringRef Target) { return (Target.starts_with("gfx950") ? 160 : 64) * 1024LL; }

bool isImageAccess(const Token &T) {
  StringRef Name = T.Text;
  return (Name.consume_front("tex") || Name.consume_front("surf")) && T.next().isAny({"(", "<"}) &&
         llvm::any_of(ArrayRef<StringRef>{"1D", "2D", "3D", "Cubemap"},
                      [&](StringRef Shape) { return Name.starts_with(Shape); });
}

/// What \p T uses that the support headers cannot stand in for, or nothing.
StringRef hardwareImageUse(const Context &Ctx, const Token &T) {
  if (isImageAccess(T) && !expectsCudaResults(Ctx, T))
    return "textures or surfaces";
  if (isImageAccess(T))
    return T.Text.contains("Cubemap") ? "cube maps" : "";
  const bool DeclaresReference = T.isAny({"texture", "surface"}) && T.next().is("<") &&
                                 closingAngle(T.next()).next().isIdentifier() && !qualifierOf(T) &&
                                 (Ctx.isOnlyForNvcc() || Ctx.reach().includesRocm());
  if (DeclaresReference || (T.Text.starts_with("cudaBindTexture") && Ctx.cudaRow(T)))
    return "texture or surface references";
  return Ctx.cudaRow(T) && T.Text.starts_with("cu") && !T.Text.starts_with("cuda")
             ? "arrays, textures or surfaces of the driver API"
             : "";
}

/// The value of a product of numbers.
std::optional<int64_t> valueOf(const Argument &Given) {
  int64_t Value = 1;
  for (const Token &T : through(Given.first, Given.second)) {
    const std::optional<int64_t> Factor = T.isAny({"*", "(", ")"}) ? 1 : integerValue(T.Text);
    if (!Factor || *Factor > INT32_MAX || (Value *= *Factor) > INT32_MAX)
      return std::nullopt;
  }
  return Value;
}

class TargetFeature : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    bool HasImages = false;
    const auto MayMatter = [](StringRef Word) {
      return Word.starts_with("tex") || Word.starts_with("surf") ||
             Word.starts_with("cudaFuncAttribute") || Word.starts_with("cudaBindTexture") ||
             llvm::is_contained({"cuArrayCreate", "cuArray3DCreate", "cuTexObjectCreate"}, Word);
    };
    checkFilter(Ctx, Out);
    for (const Token &T : each(Ctx.source().usesIf(MayMatter))) {
      if (T.isAny({"texCubemapGrad", "texCubemapLayeredGrad"}) && isImageAccess(T) && Ctx.isCuda(T))
        Out.report(Severity::Error, T,
                   fmt::format("HIP's '{}' always returns zeros; choose the level and call '{}Lod'",
                               T.Text, T.Text.drop_back(4)));
      if (const StringRef What = hardwareImageUse(Ctx, T);
          !What.empty() && Ctx.isEditable(T) && isFirst(Ctx, T, HasImages)) {
        if (const std::string Lacking = need(Ctx, Out, T, lacksImages, "textures and surfaces");
            !Lacking.empty())
          Out.report(Severity::Error, T,
                     fmt::format("there are no {} on {}; {}read the memory directly", What, Lacking,
                                 expectsCudaResults(Ctx, T)
                                     ? "use the runtime's texture objects, or "
                                     : ""));
      } else if (T.is("cudaFuncAttributeMaxDynamicSharedMemorySize") && Ctx.cudaRow(T)) {
        checkSharedSize(Ctx, Out, T);
      }
    }
  }

private:
  /// Only the first use is reported, but one that the build rules out does not count.
  static bool isFirst(const Context &Ctx, const Token &Use, bool &IsSeen) {
    return !std::exchange(IsSeen, IsSeen || !Ctx.main().state(Use).IsRuledOut);
  }

  /// Notes the families that lack \p What, and names the targets of --arch that do.
  static std::string need(const Context &Ctx, ChangeBuilder &Out, const Token &Use,
                          llvm::function_ref<bool(StringRef)> Lacks, StringRef What) {
    for (const GpuFamily &Family : gpuFamilies())
      if (Lacks(Family.firstTarget()) && !Ctx.main().state(Use).IsRuledOut)
        Out.require(Requirement::Kind::OtherGpu, Family.firstTarget(), What);
    return llvm::join(llvm::to_vector(llvm::make_filter_range(Ctx.options().Targets, Lacks)),
                      " and ");
  }

  static void checkFilter(const Context &Ctx, ChangeBuilder &Out) {
    const std::vector<std::string> &Targets = Ctx.options().Targets;
    if (!Targets.empty() &&
        llvm::none_of(Targets, [](StringRef Target) { return Target.starts_with("gfx90a"); }))
      return;
    for (const Token &T :
         each(Ctx.source().usesOfAny({"cudaFilterModeLinear", "CU_TR_FILTER_MODE_LINEAR"})))
      if (Ctx.cudaRow(T) && !T.previous().isAny({"==", "!=", "case"}))
        return Out.report(
            Severity::Warning, T,
            "on gfx90a, ROCm refuses linear filtering for 3D and layered arrays, and users report "
            "that it refuses other textures too; check the status of the call that creates the "
            "texture, and interpolate in the kernel if it fails");
  }

  static void checkSharedSize(const Context &Ctx, ChangeBuilder &Out, const Token &Attribute) {
    const auto Arguments = argumentsOf(Attribute.parent());
    if (!Arguments || Arguments->size() != 3)
      return;
    const std::vector<std::string> &Targets = Ctx.options().Targets;
    const StringRef Smallest = Targets.empty()
                                   ? StringRef("most AMD GPUs")
                                   : StringRef(*std::ranges::min_element(Targets, {}, sharedBytes));
    const std::optional<int64_t> Size = valueOf(Arguments->back());
    need(
        Ctx, Out, Attribute, [&](StringRef Target) { return Size > sharedBytes(Target); },
        "more shared memory for a block");
    if (!Size || *Size > sharedBytes(Smallest))
      Out.report(Size && !Targets.empty() ? Severity::Error : Severity::Warning, Attribute,
                 fmt::format(
                     "a block has at most {} KiB of shared memory on {}, and a launch that asks "
                     "for more fails; ask for less, or take the limit from the device's properties",
                     sharedBytes(Smallest) / 1024, Smallest));
  }
};

} // namespace

HIPSHIFT_RULE(TargetFeature)

} // namespace hipshift
