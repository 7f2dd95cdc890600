// One parse of a unit. This header brings in Clang's, so only rules that match the AST include it.

#ifndef HIPSHIFT_LIB_REWRITE_AST_H
#define HIPSHIFT_LIB_REWRITE_AST_H

#include "Reach.h"

#include "clang/AST/ASTContext.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

namespace hipshift {

/// The parse has carried on past errors, so expect invalid declarations and missing statements.
/// The bodies of functions in headers are skipped.
class Ast {
public:
  Ast(clang::ASTContext &Context, const Reach &Files) : Context(Context), Files(Files) {}

  enum class Scope : uint8_t { MainFile, Project };

  /// Calls \p Use with the nodes that \p Matcher binds, for each match in \p Where.
  template <class MatcherT>
  void forEach(Scope Where, const MatcherT &Matcher,
               llvm::function_ref<void(const clang::ast_matchers::BoundNodes &)> Use) const {
    limitTo(Where);
    for (const auto &Nodes : clang::ast_matchers::match(Matcher, Context))
      Use(Nodes);
  }

  clang::ASTContext &context() const { return Context; }
  const Tables &tables() const { return Files.main().Source->tables(); }
  /// The token that is spelt at \p Location, in a macro's body or argument too. It has no file if
  /// it is the prelude's, or was made by `##`.
  Place spelling(clang::SourceLocation Location) const;
  /// The first and the last of the main file's tokens that spell \p Range. They are null if it
  /// starts or ends inside a macro.
  std::pair<const Token *, const Token *> tokensOf(clang::SourceRange Range) const;
  /// Whether the prelude declares it, which makes it CUDA's or the standard library's.
  bool isFromPrelude(const clang::Decl &D) const;
  /// It is slow the first time, so ask only about the nodes that matter.
  bool isInInstance(const clang::Expr &E) const;

private:
  const ReachedFile *fileOf(clang::FileID Id) const;
  void limitTo(Scope Where) const;

  clang::ASTContext &Context;
  const Reach &Files;
};

} // namespace hipshift

#endif
