// Decisions on the compute capability, which on AMD is the generation of the gfx name.

#include "Declarations.h"
#include "Ranges.h"
#include "Rule.h"
#include "Variables.h"

namespace hipshift {
namespace {

bool isOnlyPrinted(const Token &T) {
  const Token &Callee = calleeAround(T);
  if (Callee.Text.contains("print") || Callee.isAny({"format", "to_string"}))
    return T.next().isAny({",", ")"});
  const Token *Start = &T;
  while (Start->previous().isAny({".", "->"}))
    Start = &Start->previous().previous();
  return Start->previous().is("<<") && T.next().isAny({"<<", ";"});
}

bool asksForCapability(const Token &T) {
  return T.isAny({"cudaDevAttrComputeCapabilityMajor",
                  "CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR", "cuDeviceComputeCapability"});
}

class ComputeCapability : public Rule {
public:
  void run(Context &File) override {
    for (const Token *T : File.cudaNames())
      if (asksForCapability(*T) && isResultUsed(*T))
        report(File, *T);
    if (File.source().uses("major").empty())
      return;

    Variables Seen(File);
    for (const Token &T : File.source().tokens()) {
      Seen.note(T);
      if (!T.is("major") || !T.previous().isAny({".", "->"}) || !File.isOpen(T) || isOnlyPrinted(T))
        continue;
      if (const Mapping *Type = Seen.typeOf(T.previous().previous());
          Type && Type->Cuda == "cudaDeviceProp")
        report(File, T);
    }
  }

private:
  /// Whether the variable that takes the answer goes anywhere but into a message.
  static bool isResultUsed(const Token &Query) {
    const Token &Open = Query.next().is("(") ? Query.next() : Query.parent();
    const Token &Result = Open.next().next();
    const Token *Body = &Open;
    while (Body->parent() && !keywordOfBrace(Body->parent()))
      Body = &Body->parent();
    if (!Open.next().is("&") || !Result.next().is(",") || !Body->is("{") || !Body->match())
      return true;
    const auto IsUse = [&](const Token &T) { return T.is(Result.Text) && !T.previous().is("&"); };
    const ArrayRef<Token> After = upTo(&Result, &Body->match());
    return llvm::none_of(After, IsUse) ||
           llvm::any_of(After, [&](const Token &T) { return IsUse(T) && !isOnlyPrinted(T); });
  }

  void report(Context &File, const Token &T) {
    const Token *Statement = &startOfStatement(T);
    if (std::exchange(LastStatement, Statement) != Statement)
      File.report(Severity::Warning, T,
                  "on AMD GPUs the compute capability is the gfx generation, 9 to 12, so tests for "
                  "NVIDIA's features pass and tables by capability miss");
  }

  const Token *LastStatement = nullptr;
};

} // namespace

HIPSHIFT_RULE(ComputeCapability)

} // namespace hipshift
