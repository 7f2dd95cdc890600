#include "Branches.h"

#include "hipshift/Mappings/Unported.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringSet.h"

#include <forward_list>

namespace hipshift {
namespace {

bool isNvidiaPlatformMacro(const Token &T) {
  return T.isAny({"__HIP_PLATFORM_NVIDIA__", "__HIP_PLATFORM_NVCC__"});
}

/// Defined in some compiles for AMD and in none for NVIDIA.
bool isAmdTargetMacro(const Token &T) {
  return T.isAny({"__HIP_DEVICE_COMPILE__", "__HIPCC_RTC__", "__AMDGCN__", "__AMDGPU__"}) ||
         T.Text.starts_with("__gfx") || T.Text.starts_with("__GFX");
}

bool mentionsNvidia(const Token &T) {
  return T.Text.contains("CUDA") || T.Text.contains("NVCC") || T.Text.contains("NVIDIA");
}

/// The row of a macro that has a level, under its own name or the one that a port gives it.
const Mapping *levelRow(const Token &T) {
  const Mapping *Row = T.Row;
  if (StringRef Stem = T.Text; Stem.consume_front("HIPSHIFT_"))
    Row = findName(Stem) ? findName(Stem) : findName(fmt::format("__{}__", Stem));
  return Row && Row->has("level") ? Row : nullptr;
}

llvm::DenseSet<StringRef> redefinedNames(const SourceFile &File) {
  llvm::DenseSet<StringRef> Tested, Names;
  for (const Directive &Line : File.directives())
    for (const Token &T : Line.isCondition() ? Line.operands() : ArrayRef<Token>())
      Tested.insert(T.Text);
  for (const Directive &Line : File.directives())
    if ((Line.Name == "define" || Line.Name == "undef") && !Line.operands().empty() &&
        Tested.contains(Line.operands().front().Text))
      Names.insert(Line.operands().front().Text);
  return Names;
}

class Analysis {
public:
  Analysis(const SourceFile &File, const Options &Settings,
           llvm::function_ref<bool(StringRef)> CouldBeDefined)
      : File(File), Branches(File.branches()), Settings(Settings), CouldBeDefined(CouldBeDefined),
        States(Branches.size()) {}

  std::vector<BranchState> run() {
    findHandPorts();
    findVendors();
    const auto Taken = [this](bool OnDevice, bool WithFlags) {
      return taken([&](const Token &T) { return ported(T, OnDevice, WithFlags); });
    };
    const std::vector<Truth> Host = Taken(false, false);
    const std::vector<Truth> Device = Taken(true, false);
    const bool HasFlags = !Settings.Macros.empty() || Settings.MacrosAreComplete;
    const std::vector<Truth> FlaggedHost = HasFlags ? Taken(false, true) : Host;
    const std::vector<Truth> FlaggedDevice = HasFlags ? Taken(true, true) : Device;
    for (size_t I = 0; I < States.size(); ++I) {
      States[I].Taken = Host[I] == Device[I] ? Host[I] : Truth::Unknown;
      States[I].TakenOnDevice = Device[I];
      States[I].IsRuledOut = FlaggedHost[I] == Truth::False && FlaggedDevice[I] == Truth::False;
    }
    return std::move(States);
  }

private:
  bool isHandPortMacro(const Token &T) const {
    if (const auto Given = Settings.Macros.find(T.Text.str());
        Given != Settings.Macros.end() && !Given->second)
      return false;
    return T.isAny({"__HIP__", "__HIPCC__", "__HIP_PLATFORM_AMD__", "__HIP_PLATFORM_HCC__"}) ||
           llvm::any_of(Settings.HandPortMacros, [&](StringRef Pattern) {
             return Pattern.consume_front("*") ? T.Text.ends_with(Pattern) : T.is(Pattern);
           });
  }

  bool testsAny(uint32_t First, llvm::function_ref<bool(const Token &)> Wanted) const {
    for (uint32_t I = First; I; I = Branches[I].Next)
      if (llvm::any_of(Branches[I].Open->operands(),
                       [&](const Token &T) { return T.isIdentifier() && Wanted(T); }))
        return true;
    return false;
  }

  bool testsForAmd(uint32_t First) const {
    return testsAny(First, [&](const Token &T) {
      return isHandPortMacro(T) || isNvidiaPlatformMacro(T) || isAmdTargetMacro(T);
    });
  }

  ArrayRef<Token> body(uint32_t I) const {
    return {Branches[I].Open->Tokens.end(),
            Branches[I].Close ? Branches[I].Close->Tokens.begin() : File.tokens().end()};
  }

  /// As in `#ifdef __CUDACC__ ... #else`, with HIP after the #else.
  bool fallsBackToHip(uint32_t First) const {
    bool HasHip = false;
    bool HasCuda = false;
    for (uint32_t I = First; I; I = Branches[I].Next) {
      const bool IsHip = llvm::any_of(body(I), [](const Token &T) {
        return T.Kind == TokenKind::HeaderName ? isHipHeader(T.Text.drop_front())
                                               : T.isIdentifier() && looksLikeHipName(T.Text);
      });
      const Truth WithoutCuda = evaluate(*Branches[I].Open, [](const Token &T) {
        return mentionsNvidia(T) ? MacroState::undefined() : MacroState();
      });
      HasHip |= IsHip && WithoutCuda == Truth::True;
      HasCuda |= !IsHip;
    }
    return HasHip && HasCuda;
  }

  /// The macros, functions and types that a branch seems to define, and "#include" for a header.
  llvm::DenseSet<StringRef> definedIn(uint32_t I) const {
    llvm::DenseSet<StringRef> Names;
    for (const Token &T : body(I)) {
      const bool IsAtTop = !T.inDirective() && &T.parent() == Branches[I].Open->Scope;
      if (T.Kind == TokenKind::HeaderName)
        Names.insert("#include");
      else if (T.previous().is("define") ||
               (IsAtTop && T.isIdentifier() && T.next().isAny({"(", ";", "=", "{"})))
        Names.insert(T.Text);
    }
    return Names;
  }

  /// `#ifdef __CUDACC__` beside an `#ifdef __HIPCC__` that defines the same is one hand port.
  bool hasTwinForAmd(uint32_t I, ArrayRef<uint32_t> AmdLadders) const {
    const auto Follows = [&](uint32_t A, uint32_t B) {
      return Branches[B].Close &&
             Branches[B].Close->Tokens.end() == Branches[A].Open->Tokens.begin();
    };
    return llvm::any_of(AmdLadders, [&](uint32_t Other) {
      return (Follows(I, Other) || Follows(Other, I)) &&
             !llvm::set_intersection(definedIn(I), definedIn(Other)).empty();
    });
  }

  void findHandPorts() {
    std::vector<uint32_t> AmdLadders;
    for (uint32_t I = 1; I < Branches.size(); ++I) {
      States[I].IsHandPorted = Branches[I].First == I && testsForAmd(I);
      if (States[I].IsHandPorted && !Branches[I].Next && !testsAny(I, mentionsNvidia))
        AmdLadders.push_back(I);
    }
    const auto IsNvcc = [](const Token &T) { return T.isAny({"__CUDACC__", "__NVCC__"}); };
    const auto IsSwitch = [&](const Token &T) {
      return IsNvcc(T) || (mentionsNvidia(T) && !T.Row);
    };
    for (uint32_t I = 1; I < Branches.size(); ++I) {
      const Branch &B = Branches[I];
      if (B.First != I)
        States[I].IsHandPorted = States[B.First].IsHandPorted;
      else if (B.Next)
        States[I].IsHandPorted |= testsAny(I, IsSwitch) && fallsBackToHip(I);
      else if (B.Open->Name != "ifndef" && testsAny(I, IsNvcc))
        States[I].IsHandPorted |= hasTwinForAmd(I, AmdLadders);
    }
  }

  MacroState onAmd(const Token &T) const {
    if (isHandPortMacro(T))
      return MacroState::defined();
    return mentionsNvidia(T) && !T.Text.starts_with("HIPSHIFT_") ? MacroState::undefined()
                                                                 : MacroState();
  }

  MacroState onNvidia(const Token &T) const {
    if (isHandPortMacro(T) || isAmdTargetMacro(T))
      return MacroState::undefined();
    return T.isAny({"__CUDACC__", "__NVCC__"}) ? MacroState::defined() : MacroState();
  }

  void findVendors() {
    std::vector<Truth> Amd(Branches.size());
    std::vector<Truth> Nvidia(Branches.size());
    for (uint32_t I = 1; I < Branches.size(); ++I) {
      States[I].For = States[Branches[I].Parent].For;
      if (!States[I].IsHandPorted || States[I].For == Vendor::Nvidia)
        continue;
      if (Branches[I].First == I) {
        chooseInLadder(I, [&](const Token &T) { return onAmd(T); }, Amd);
        chooseInLadder(I, [&](const Token &T) { return onNvidia(T); }, Nvidia);
      }
      if ((Amd[I] == Truth::False) != (Nvidia[I] == Truth::False))
        States[I].For = Amd[I] == Truth::False ? Vendor::Nvidia : Vendor::Amd;
    }
  }

  bool isRedefined(const Token &Name) const {
    return File.derived<redefinedNames>().contains(Name.Text);
  }

  /// What \p T is once the file is ported.
  MacroState ported(const Token &T, bool OnDevice, bool WithFlags) const {
    const bool IsCuda = Settings.Lang == Language::Cuda;
    if (T.is("__HIP_DEVICE_COMPILE__"))
      return OnDevice ? MacroState::defined() : MacroState::undefined();
    if (T.isAny({"__HIP__", "__HIPCC__"}))
      return IsCuda ? MacroState::defined() : MacroState();
    if (InHandPort && (isHandPortMacro(T) || isNvidiaPlatformMacro(T) || T.Row))
      return onAmd(T);
    const bool IsAdapted = Settings.Written == Dialect::Hipify;
    if (T.is("__CUDACC__") || (T.is("__NVCC__") && !IsAdapted))
      return IsCuda ? MacroState::defined() : MacroState();
    if (isRedefined(T))
      return {};
    if (IsAdapted && T.Row && T.Row->isOnlyTested())
      return MacroState::undefined();
    if (const Mapping *Row = levelRow(T)) {
      const std::optional<int64_t> Level = integerValue(Row->trait("level").value_or(""));
      if (Row->Hip != "__HIP_DEVICE_COMPILE__")
        return {Truth::Unknown, Level};
      return OnDevice ? MacroState::defined(Level) : MacroState::undefined();
    }
    // The guard of a header that the port cannot include.
    if (T.Row ? T.Row->has("include") && T.Row->Hip.empty()
              : T.Text.upper() == T.Text && unportedLibraryOfName(T.Text))
      return MacroState::undefined();
    return WithFlags ? fromFlags(T) : MacroState();
  }

  MacroState fromFlags(const Token &T) const {
    if (const auto Given = Settings.Macros.find(T.Text.str()); Given != Settings.Macros.end()) {
      const std::optional<std::string> &Value = Given->second;
      return Value ? MacroState::defined(integerValue(*Value)) : MacroState::undefined();
    }
    const bool IsAbsent = Settings.MacrosAreComplete && !T.Row && !CouldBeDefined(T.Text);
    return IsAbsent ? MacroState::undefined() : MacroState();
  }

  void chooseInLadder(uint32_t First, MacroLookup Lookup, std::vector<Truth> &Chosen) const {
    Truth NoneYet = Truth::True;
    for (uint32_t I = First; I; I = Branches[I].Next) {
      const Truth Holds =
          Branches[I].IsOnceGuard ? Truth::True : evaluate(*Branches[I].Open, Lookup);
      Chosen[I] = std::min(NoneYet, Holds);
      NoneYet = std::min(NoneYet, !Holds);
    }
  }

  std::vector<Truth> taken(MacroLookup Lookup) {
    std::vector<Truth> Taken(Branches.size(), Truth::True);
    for (uint32_t I = 1; I < Branches.size(); ++I) {
      InHandPort = States[I].IsHandPorted;
      if (Branches[I].First == I)
        chooseInLadder(I, Lookup, Taken);
      Taken[I] = std::min(Taken[I], Taken[Branches[I].Parent]);
    }
    return Taken;
  }

  const SourceFile &File;
  ArrayRef<Branch> Branches;
  const Options &Settings;
  llvm::function_ref<bool(StringRef)> CouldBeDefined;
  std::vector<BranchState> States;
  bool InHandPort = false;
};

/// An analysis of a file, with all that it depended on. Most includers of a header share one.
struct Analysed {
  Options Settings;
  llvm::DenseMap<StringRef, bool> Answers; ///< whether each macro could be defined
  std::vector<BranchState> States;

  bool holdsFor(const Options &Other, llvm::function_ref<bool(StringRef)> CouldBeDefined) const {
    const auto Inputs = [](const Options &O) {
      return std::tuple_cat(std::tuple(O.Lang == Language::Cuda),
                            std::tie(O.Written, O.Macros, O.MacrosAreComplete, O.HandPortMacros));
    };
    return Inputs(Settings) == Inputs(Other) && llvm::all_of(Answers, [&](const auto &Given) {
             return CouldBeDefined(Given.first) == Given.second;
           });
  }
};

struct Analyses {
  mutable std::mutex Lock;
  mutable std::forward_list<Analysed> All;
};

Analyses noAnalyses(const SourceFile & /*File*/) { return {}; }

} // namespace

std::vector<std::string> defaultHandPortMacros() {
  return {"*USE_ROCM",    "*USE_HIP",    "*WITH_ROCM", "*WITH_HIP",
          "*ENABLE_ROCM", "*ENABLE_HIP", "*HAVE_ROCM", "*HAVE_HIP"};
}

ArrayRef<BranchState> analyseBranches(const SourceFile &File, const Options &Settings,
                                      llvm::function_ref<bool(StringRef)> CouldBeDefined) {
  const Analyses &Known = File.derived<noAnalyses>();
  const std::scoped_lock Guard(Known.Lock);
  for (const Analysed &Earlier : Known.All)
    if (Earlier.holdsFor(Settings, CouldBeDefined))
      return Earlier.States;
  Analysed &New = Known.All.emplace_front();
  New.Settings = Settings;
  const auto Ask = [&](StringRef Name) -> bool { return New.Answers[Name] = CouldBeDefined(Name); };
  return New.States = Analysis(File, Settings, Ask).run();
}

} // namespace hipshift
