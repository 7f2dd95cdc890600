// Collects the headers that a port needs, and adds each once, where it takes effect.

#ifndef HIPSHIFT_LIB_REWRITE_INCLUDEPLAN_H
#define HIPSHIFT_LIB_REWRITE_INCLUDEPLAN_H

#include "Reach.h"

#include "llvm/ADT/DenseSet.h"

namespace hipshift {

inline constexpr StringRef RuntimeHeader = "hip/hip_runtime.h";
inline constexpr StringRef RuntimeApiHeader = "hip/hip_runtime_api.h";

class IncludePlan {
public:
  IncludePlan(const ReachedFile &Main, const Options &Settings) : Main(Main), Settings(Settings) {}

  /// Includes \p Header before all else in the file, even if the file includes it further down.
  void addAtTop(StringRef Header);
  /// Includes \p Header before \p Use unless the file does. Where every use is under one #if, so is
  /// the include: a build without a GPU must not need ROCm.
  void need(StringRef Header, const Token &Use) { add(Header, false, &Use); }
  void needSupport(StringRef Name, const Token &Use) { add(Name, true, &Use); }

  /// Whether \p Header is in force at \p Use, by an include of the file's or one added at the top.
  bool provides(StringRef Header, const Token &Use) const;
  /// Tells that a rule has removed an include.
  void forget(const Include &I) { Removed.insert(&I); }

  std::vector<Edit> edits() const;
  std::vector<std::string> supportFilesInUse() const;

private:
  struct Need {
    StringRef Header;
    bool IsSupport = false;
    bool AtTop = false;
    std::vector<const Token *> Uses;
  };

  void add(StringRef Header, bool IsSupport, const Token *Use);
  bool precedes(size_t Offset, uint32_t Outer, const Token &Use) const;
  bool isMet(const Need &N) const;
  size_t placeOf(const Need &N) const;
  std::string textOf(const Need &N, llvm::DenseSet<StringRef> &Copied) const;

  const ReachedFile &Main;
  const Options &Settings;
  std::vector<Need> Needs;
  llvm::DenseSet<const Include *> Removed;
};

/// The first token after the file's include guard and `#pragma once`, or none.
const Token &firstTokenOfContent(const SourceFile &File);

} // namespace hipshift

#endif
