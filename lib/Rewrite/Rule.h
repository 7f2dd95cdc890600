// The interface that a rule implements. docs/architecture.md walks through adding one.

#ifndef HIPSHIFT_LIB_REWRITE_RULE_H
#define HIPSHIFT_LIB_REWRITE_RULE_H

#include "Context.h"

#include <memory>

namespace hipshift {

class Ast;

/// Rules run stage by stage, and by name within a stage. A token that one rule has replaced or
/// kept is closed to the later ones, so the particular comes before the general.
enum class Stage : uint8_t {
  Meaning,   ///< which names are CUDA's at all
  Structure, ///< whole declarations and statements
  Idioms,    ///< a few tokens that belong together
  Includes,
  Names, ///< what is left, one token at a time
};

/// An instance serves one file, so it may keep what match() learns for run().
class Rule {
public:
  virtual ~Rule() = default;

  virtual Stage stage() const { return Stage::Idioms; }

  /// The tokens whose meaning the rule needs. A file where no rule names any is not parsed, and
  /// otherwise it is parsed with the #if branches that hold them.
  virtual std::vector<Place> triggers(Context & /*File*/) { return {}; }

  /// Called once for each parse, before any rule runs. It may be called without triggers, and
  /// is not called if the parser dies.
  virtual void match(Context & /*File*/, const Ast & /*Tree*/) {}

  virtual void run(Context &File) = 0;
};

} // namespace hipshift

/// Ends Rules/Name.cpp. The rule's name is Name in lower case with hyphens.
#define HIPSHIFT_RULE(Name)                                                                        \
  std::unique_ptr<Rule> create##Name() { return std::make_unique<Name>(); }

#endif
