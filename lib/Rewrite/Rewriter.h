// Takes one file through every rule.

#ifndef HIPSHIFT_LIB_REWRITE_REWRITER_H
#define HIPSHIFT_LIB_REWRITE_REWRITER_H

#include "Merge.h"

namespace hipshift {

class Rewriter {
public:
  struct Entry {
    StringRef Name;
    std::unique_ptr<Rule> Body;
    bool HasTriggers = false;
  };

  /// One new instance of each rule.
  static std::vector<Entry> allRules();

  /// The order of \p Rules makes no difference.
  Rewriter(const Unit &Files, const Options &Settings, const Profile &Conventions,
           std::vector<Entry> Rules = allRules());

  const Context &context() const { return Ctx; }
  bool needsParse() const { return !Triggers.empty() || Ctx.options().ParseAlways; }
  void parse();
  /// The finding for a parser that died of \p Cause.
  Finding parseFailure(StringRef Cause) const;
  Expected<Changes> run();

private:
  Finding parseFinding(std::string Message) const;
  void runStage(llvm::MutableArrayRef<Entry> Members, std::vector<NamedOutput> &Outputs);

  Context Ctx;
  std::vector<Entry> Rules;
  std::vector<Place> Triggers;
  bool IsParsedInPart = false;
};

} // namespace hipshift

#endif
