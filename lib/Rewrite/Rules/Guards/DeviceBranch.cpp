// Host functions that call device code where __CUDA_ARCH__ is defined. nvcc's pass for the device
// skips host functions, and Clang's checks them.

#include "Analysis/DeviceCode.h"
#include "Analysis/Namesakes.h"
#include "Rule.h"
#include "Syntax/Declarations.h"

namespace hipshift {
namespace {

constexpr StringRef Message =
    "under __CUDA_ARCH__ a host function here calls device code, which nvcc ignores and Clang "
    "rejects; mark the function `__host__ __device__`, or compile with -fgpu-defer-diag";

/// The branches that a test of the compiler's pass selects, with those inside them.
std::vector<bool> branchesOfOnePass(const SourceFile &File) {
  std::vector<bool> Found(File.branches().size());
  const auto NamesPass = [](const Token &T) {
    return T.isAny({"__CUDA_ARCH__", "__HIP_DEVICE_COMPILE__", "HIPSHIFT_CUDA_ARCH"});
  };
  for (const auto &[Index, B] : llvm::drop_begin(llvm::enumerate(File.branches())))
    Found[Index] = Found[B.Parent] || Found[B.First] || llvm::any_of(B.Open->operands(), NamesPass);
  return llvm::is_contained(Found, true) ? Found : std::vector<bool>();
}

bool isForDevicePass(const ReachedFile &File, const Token &T) {
  const std::vector<bool> &Selected = File.Source->derived<branchesOfOnePass>();
  return !Selected.empty() && Selected[T.Branch] && File.isPorted(T) &&
         File.state(T).TakenOnDevice != Truth::False && File.state(T).For == Vendor::Any;
}

bool callsDeviceCode(const Context &Ctx, const Token &T) {
  if (!T.isIdentifier() || !T.next().is("(") || isMemberAccess(T) ||
      !Ctx.reach().macros(T.Text).empty())
    return false;
  if (const ArrayRef<ReachedHead> All = namesakes(Ctx, T.Text); !All.empty())
    return llvm::all_of(All, [](const ReachedHead &H) { return H.Written == Space::Device; });
  // An intrinsic, unlike the compiler's own words such as __attribute__ and __builtin_expect.
  return qualifierOf(T).is("hipshift") ||
         (T.Text.starts_with("__") && !T.Text.ends_with("__") && !T.Text.starts_with("__builtin") &&
          !T.isAny({"__asm", "__attribute", "__declspec", "__typeof"}));
}

class DeviceBranch : public Rule {
public:
  Stage stage() const override { return Stage::Inspection; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    const ArrayRef<const ReachedFile *> Files = Ctx.reach().files();
    if (Ctx.options().Lang == Language::C || llvm::all_of(Files, [](const ReachedFile *In) {
          return In->Source->derived<branchesOfOnePass>().empty();
        }))
      return;
    for (const ReachedFile *In : Files) {
      // A source that is included often counts on its includer's macros.
      if (In->Via && !In->Via->path().ends_with_insensitive(".cu"))
        continue;
      const Token *Call = firstDeviceCall(Ctx, *In);
      if (!Call)
        continue;
      if (!Ctx.isHipFile())
        Out.report(Severity::Warning, In->Via ? *In->entry()->Name : *Call, Message.str());
      return Out.require(Requirement::Kind::Flag, "-fgpu-defer-diag", Message);
    }
  }

private:
  const Token *firstDeviceCall(const Context &Ctx, const ReachedFile &In) {
    for (const Function &F : functionsIn(*In.Source)) {
      if (writtenSpace(Ctx.reach(), *F.First, *F.Body) != Space::Host ||
          hasUnknownKeyword(Ctx, F) || (!In.Via && mayInheritSpace(Ctx, F)))
        continue;
      for (const Token &T : F.tokens())
        if (T.isIdentifier() && !T.inDirective() && In.isPorted(T) &&
            In.state(T).TakenOnDevice != Truth::False &&
            leadsToDeviceCode(Ctx, T, isForDevicePass(In, T)) &&
            writtenSpace(Ctx.reach(), {&In, &T}) == Space::Host)
          return &T;
    }
    return nullptr;
  }

  /// A macro from a header that is not in view may mark the function for the device.
  static bool hasUnknownKeyword(const Context &Ctx, const Function &F) {
    return F.First < F.Name && std::any_of(
                                   F.First, F.Name,
                                   [&](const Token &T) {
                                     return T.isIdentifier() && T.Text.size() > 2 &&
                                            T.Text.upper() == T.Text &&
                                            Ctx.reach().macros(T.Text).empty();
                                   });
  }

  /// \p IsSelected says that only the pass for the device gets to \p T.
  bool leadsToDeviceCode(const Context &Ctx, const Token &T, bool IsSelected, unsigned Depth = 0) {
    if (IsSelected && callsDeviceCode(Ctx, T))
      return true;
    const ArrayRef<ReachedMacro> Definitions =
        T.isIdentifier() ? Ctx.reach().macros(T.Text) : ArrayRef<ReachedMacro>();
    if (Definitions.empty() || Depth > MaxDepth)
      return false;
    if (const auto [Known, IsNew] = Leads[IsSelected].try_emplace(T.Text, false); !IsNew)
      return Known->second;
    const bool Result = llvm::any_of(Definitions, [&](const ReachedMacro &M) {
      const Token &Name = *M.Definition->Name;
      return M.File->state(Name).TakenOnDevice != Truth::False &&
             llvm::any_of(M.Definition->Body, [&](const Token &Part) {
               return leadsToDeviceCode(Ctx, Part, IsSelected || isForDevicePass(*M.File, Name),
                                        Depth + 1);
             });
    });
    return Leads[IsSelected][T.Text] = Result;
  }

  static constexpr unsigned MaxDepth = 64;
  std::array<llvm::StringMap<bool>, 2> Leads; ///< by IsSelected, and by the name of a macro
};

} // namespace

HIPSHIFT_RULE(DeviceBranch)

} // namespace hipshift
