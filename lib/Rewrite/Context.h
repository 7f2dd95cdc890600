// What a rule sees of a file, and how it edits and reports.

#ifndef HIPSHIFT_LIB_REWRITE_CONTEXT_H
#define HIPSHIFT_LIB_REWRITE_CONTEXT_H

#include "IncludePlan.h"
#include "Reach.h"

#include "llvm/ADT/DenseSet.h"

namespace hipshift {

class Context {
public:
  Context(const Unit &Files, const Options &Settings);

  const Options &options() const { return Settings; }
  const Unit &unit() const { return Files; }
  const Reach &reach() const { return Reached; }
  const ReachedFile &main() const { return Reached.main(); }
  const SourceFile &source() const { return *main().Source; }
  const Tables &tables() const { return source().tables(); }
  IncludePlan &includes() { return Includes; }

  /// False where the file is switched off, in what a hand port keeps for NVIDIA, and for a token
  /// that a rule has already replaced or kept. Rules edit and report open tokens only.
  bool isOpen(const Token &T) const;
  /// The row, if \p T is open and means CUDA's name.
  const Mapping *cudaRow(const Token &T) const;
  /// The tokens that have such a row.
  std::vector<const Token *> cudaNames() const;
  /// Whether \p T is in code that is already HIP, where HIP's meaning is the intended one.
  /// Known once the Meaning stage is over.
  bool isHip(const Token &T) const { return IsHipFile || main().state(T).For == Vendor::Amd; }
  /// Open, and not in code that is already HIP.
  bool isCuda(const Token &T) const { return isOpen(T) && !isHip(T); }
  bool isHipFile() const { return IsHipFile; }
  /// Whether the file has HIP, itself or by a hand port, and compiles with it as it stands.
  bool buildsAsHip() const { return BuildsAsHip; }
  /// Whether a C compiler may see the file.
  bool mayBeC() const { return MayBeC; }

  /// Closes a token without changing it.
  void keep(const Token &T) { Closed[&T - source().tokens().data()] = true; }
  void keep(const Token &First, const Token &Last);
  /// Declares a name to be the project's own in every file of the unit.
  void disown(const Mapping &Row) { Disowned.insert(&Row); }
  bool isDisowned(const Mapping &Row) const { return Disowned.contains(&Row); }

  void replace(const Token &T, std::string Text) { replace(T, T, std::move(Text)); }
  void replace(const Token &First, const Token &Last, std::string Text);
  void replace(Span Bytes, std::string Text);
  void insertBefore(const Token &T, std::string Text);
  void insertAfter(const Token &T, std::string Text);
  /// Removes the tokens, and their lines if nothing else is on them.
  void remove(const Token &First, const Token &Last);
  /// Adds whole lines, which end in "\n". The file's own line ending is used.
  void insertLinesBefore(const Token &T, StringRef Lines);
  void insertLinesAfter(const Token &T, StringRef Lines);

  /// How \p Use spells the row's adapter. This also includes the support header.
  std::string useAdapter(const Mapping &Row, const Token &Use);

  /// Tells that the tokens are not compiled unless something uses them, which gets its own finding.
  void excuse(const Token &First, const Token &Last);
  /// An error among those, or in a branch that the build rules out, becomes a warning.
  void report(Severity Level, const Token &At, std::string Message);
  /// A warning that is as well said once, if the file has many with the same message.
  void reportAlike(const Token &At, std::string Message);
  void require(Requirement::Kind What, StringRef Name, StringRef Detail);

private:
  friend class Rewriter;
  friend const Token &declaredType(const Context &File, const Token &Name);

  void decideDialect();
  bool isExcused(size_t Offset) const { return Offset < Excused.size() && Excused[Offset]; }
  bool isLeftOut(const Token &At) const;
  void foldRepeats();
  Expected<Changes> finish();

  const Unit &Files;
  const Options &Settings;
  Reach Reached;
  IncludePlan Includes;
  std::vector<bool> Closed;
  llvm::DenseSet<const Mapping *> Disowned;
  std::vector<bool> Excused;    ///< for each byte, or empty
  llvm::DenseSet<size_t> Alike; ///< indices of findings
  /// The declarations of each word that has been asked for, with their types.
  mutable llvm::DenseMap<StringRef, std::vector<std::pair<const Token *, const Token *>>>
      DeclaredTypes;
  bool MayBeC;
  bool IsHipFile = false;
  bool BuildsAsHip = false;
  std::string RunningRule;
  Changes Result;
};

} // namespace hipshift

#endif
