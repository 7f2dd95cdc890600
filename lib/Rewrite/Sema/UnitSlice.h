// The part of a unit that the parser reads: the roots, and every declaration and macro that their
// words lead to, name by name. A file often needs a small part of its headers, and of most
// functions no body.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_UNITSLICE_H
#define HIPSHIFT_LIB_REWRITE_SEMA_UNITSLICE_H

#include "Sema/Roots.h"
#include "Syntax/TopLevel.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"

namespace hipshift {

/// Whether the unit's headers are so many that a slice of them may be cut short.
bool isHugeUnit(const Reach &Files, const Options &Settings);

struct Omissible;

class UnitSlice {
public:
  /// With `--parse always` it has every declaration, and every body of the main file.
  explicit UnitSlice(const ParseInput &Input);

  /// Whether the file has any of it, or decides whether a file that has is included.
  bool contains(const ReachedFile &File) const { return Parts[File.Index].IsNeeded; }
  bool leadsToNeeded(const ReachedFile &File) const { return Parts[File.Index].LeadsToNeeded; }
  /// Whether the parser needs the macro of that name.
  bool hasWord(StringRef Word) const { return IsWhole || Words.contains(HashedWord(Word)); }
  /// Whether it needs the body of the function whose declaration holds \p Name.
  bool hasBody(Place Name) const;
  /// The runs of code that are left out of the file, in order. Their directives are not.
  std::vector<ArrayRef<Token>> omissions(const ReachedFile &File) const;
  /// Of all the code in it, once each.
  ArrayRef<HashedWord> words() const { return Words.getArrayRef(); }
  /// Whether it has a macro that builds names with `##`.
  bool pastes() const { return Pastes; }
  /// The aliases in it that an #if chooses among, where one of the choices is a type of CUDA's.
  std::vector<Place> conditionalAliases(const Options &Settings) const;
  /// Whether it was cut short at MaxSliceTokens, and holds only the nearest declarations.
  bool isPartial() const { return IsPartial; }

private:
  /// What a macro may expand to, of which no name tells.
  enum class MacroEffect : uint8_t { None, Declarations, LoneBrace };

  struct Part {
    bool IsNeeded = false;
    bool IsFragment = false; ///< it is included inside a declaration, so it is read as it is
    llvm::BitVector Declarations, Words;
    llvm::SmallVector<Place, 2> Includers;
    bool LeadsToNeeded = false;
  };
  struct Entry {
    const ReachedFile *File;
    const TopLevelDeclaration *Declaration;
  };

  void index();
  /// What the parser needs whatever the roots are: for the brackets to pair, or else for its
  /// effects.
  void addUnnamed(const ReachedFile &File, MacroEffect Least);
  void grow();
  void addFile(const ReachedFile &File);
  void addDeclaration(const ReachedFile &File, const TopLevelDeclaration &D,
                      bool AtAnyCost = false);
  void addWords(const ReachedFile &File, ArrayRef<Token> Tokens);
  void follow(HashedWord Word);
  void addPastedWords(const Macro &M);
  MacroEffect effectOf(StringRef Macro, unsigned Depth = 0);
  void addFunction(const ReachedFile &File, const Omissible &Part);
  bool isOmitted(const ReachedFile &File, const Omissible &Part) const;

  const Reach &Files;
  Roots Start;
  bool IsWhole;
  std::vector<Part> Parts; ///< by the file's index
  llvm::DenseMap<HashedWord, llvm::SmallVector<Entry, 1>> ByName;
  /// The member functions of the classes so far, which count once their names do.
  llvm::DenseMap<HashedWord, std::vector<std::pair<const ReachedFile *, const Omissible *>>>
      Methods;
  llvm::DenseSet<const TopLevelDeclaration *> RootDeclarations;
  llvm::SetVector<HashedWord, std::vector<HashedWord>> Words;
  llvm::SmallVector<const ReachedFile *> Opened; ///< needed files that addUnnamed() has yet to see
  size_t Followed = 0;                           ///< of the words
  llvm::DenseMap<StringRef, MacroEffect> Effects;
  llvm::DenseSet<StringRef> Pieces; ///< of pasted names
  bool Pastes = false;
  size_t TokensLeft = SIZE_MAX; ///< for the headers
  bool IsPartial = false;
};

} // namespace hipshift

#endif
