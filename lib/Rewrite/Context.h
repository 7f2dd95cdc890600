// What a rule reads. It does not change while a stage runs, so no rule sees the work of another in
// its stage.

#ifndef HIPSHIFT_LIB_REWRITE_CONTEXT_H
#define HIPSHIFT_LIB_REWRITE_CONTEXT_H

#include "IncludePlan.h"
#include "Preprocessor/Reach.h"
#include "Sema/Semantics.h"
#include "Sema/UserDeclarations.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"

namespace hipshift {

class Context {
public:
  Context(const Unit &Files, const Options &Settings, const Profile &Conventions);

  const Options &options() const { return Settings; }
  const Profile &profile() const { return Conventions; }
  const Unit &unit() const { return Files; }
  const Reach &reach() const { return Reached; }
  const ReachedFile &main() const { return Reached.main(); }
  const SourceFile &source() const { return *main().Source; }
  const Tables &tables() const { return source().tables(); }
  /// The includes that the earlier stages have added and removed.
  const IncludePlan &includes() const { return Includes; }
  /// A token of the main file, as a rule names it in Rule::triggers().
  Place place(const Token &T) const { return {&main(), &T}; }
  std::vector<Place> places(ArrayRef<const Token *> Tokens) const;

  /// Clang's answers for a token that the rule named in its triggers.
  const Meaning &meaningOf(const Token &T) const { return Answers.meaningOf(T); }
  Space spaceOf(const Token &T) const { return Answers.spaceOf(T); }

  /// False where the file is switched off, in what a hand port keeps for NVIDIA, and for a token
  /// that an earlier stage has replaced or kept. Rules edit and report editable tokens only.
  bool isEditable(const Token &T) const;
  /// The row, if \p T is editable and means CUDA's name.
  const Mapping *cudaRow(const Token &T) const;
  /// The tokens that have such a row.
  std::vector<const Token *> cudaNames() const;
  /// Whether the name is the project's own in every file of the unit.
  bool isUserDefined(const Mapping &Row) const { return UserDefined.contains(&Row); }
  const UserDeclarations &declarationsOf(const Mapping &Row) const;

  /// Whether \p T is in code that is already HIP, where HIP's meaning is the intended one. Until
  /// the Ownership stage is over, only a hand port's branches count.
  bool isHip(const Token &T) const { return IsHipFile || main().state(T).For == Vendor::Amd; }
  /// Editable, and not in code that is already HIP.
  bool isCuda(const Token &T) const { return isEditable(T) && !isHip(T); }
  bool isHipFile() const { return IsHipFile; }
  /// Whether the file has HIP, itself or by a hand port, and compiles with it as it stands.
  bool buildsAsHip() const { return BuildsAsHip; }
  /// Whether the file is written for warps of the hardware's width, and stays so.
  bool keepsHardwareWarps() const { return Conventions.ExpectsHardwareWarps && IsHipFile; }
  /// Whether a C compiler may see the file.
  bool mayBeC() const { return MayBeC; }
  /// Whether only nvcc reads the file.
  bool isOnlyForNvcc() const {
    return Settings.Lang == Language::Cuda || Settings.Lang == Language::CudaHeader;
  }

  /// What \p Make returns, worked out once for all the rules. It must not depend on the stage.
  template <auto Make> const auto &derived() const {
    using Value = decltype(Make(*this));
    static char Key;
    if (!Derived.contains(&Key)) {
      std::shared_ptr<const void> Made(new const Value(Make(*this)));
      Derived[&Key] = std::move(Made);
    }
    return *static_cast<const Value *>(Derived[&Key].get());
  }

private:
  friend class Rewriter;

  void claim(ArrayRef<Token> Tokens);
  void detectHip();

  const Unit &Files;
  const Options &Settings;
  Profile Conventions;
  Reach Reached;
  IncludePlan Includes;
  UserDeclarationMap Declarations;
  llvm::DenseSet<const Mapping *> UserDefined;
  Semantics Answers;
  llvm::BitVector Claimed; ///< for each token of the main file
  mutable llvm::SmallDenseMap<const void *, std::shared_ptr<const void>> Derived;
  bool MayBeC;
  bool IsHipFile = false;
  bool BuildsAsHip = false;
};

} // namespace hipshift

#endif
