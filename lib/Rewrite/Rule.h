// The interface that a rule implements. docs/architecture.md walks through adding one.

#ifndef HIPSHIFT_LIB_REWRITE_RULE_H
#define HIPSHIFT_LIB_REWRITE_RULE_H

#include "ChangeBuilder.h"

#include <memory>

namespace hipshift {

class Ast;

/// The order of the rules. A token that one stage has claimed is not editable in the later ones, so
/// the particular comes before the general. The rules of one stage all see the same file, and none
/// may depend on another or replace the same tokens.
enum class Stage : uint8_t {
  Ownership,    ///< decides which names are CUDA's at all
  Declarations, ///< takes out whole declarations
  Clauses,      ///< takes out parts of what is left: case labels, launch bounds
  Pasting,      ///< ports the names that `##` builds
  Fallbacks,    ///< closes the #if branches that cannot be ported and have a fallback
  Guards,       ///< opens or closes whole functions
  Inspection,   ///< reports and includes, while no expression has been touched
  Statements,   ///< rewrites a statement around its operands
  Conversions,  ///< wraps expressions in casts and braces
  Calls,        ///< fits calls and launches
  Phrases,      ///< replaces a few tokens that belong together
  Includes,
  Names,     ///< renames what is left, one token at a time
  Leftovers, ///< reports the CUDA names that no rule has ported
};

/// An instance serves one file, so it may keep what triggers() and match() learn for run().
class Rule {
public:
  virtual ~Rule() = default;

  virtual Stage stage() const = 0;

  /// The tokens whose meaning the rule needs: at least one in each function where match() could
  /// find something. A file without any is not parsed. Otherwise it is parsed with the #if branches
  /// and the function bodies that hold them.
  virtual std::vector<Place> triggers(const Context & /*Ctx*/) { return {}; }

  /// Called once for each parse, before any rule runs, if the rule has triggers or the user asked
  /// for `--parse always`. What it does not find is unknown, as it is if the parser dies.
  virtual void match(const Context & /*Ctx*/, const Ast & /*Tree*/) {}

  /// Whether match() should also see a parse for each type that an #if may give to an alias.
  virtual bool matchesAlternatives() const { return false; }

  virtual void run(const Context &Ctx, ChangeBuilder &Out) = 0;
};

} // namespace hipshift

/// Ends Rules/Family/Name.cpp. The rule's name is Name in lower case with hyphens.
#define HIPSHIFT_RULE(Name)                                                                        \
  std::unique_ptr<Rule> create##Name() { return std::make_unique<Name>(); }

#endif
