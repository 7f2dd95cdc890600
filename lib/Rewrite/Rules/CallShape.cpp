// Calls whose arguments HIP's function does not take as they are.

#include "Declarations.h"
#include "Rule.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

using Argument = std::pair<const Token *, const Token *>;

class CallShape : public Rule {
public:
  void run(Context &File) override {
    for (const Token *Name : File.cudaNames()) {
      const Mapping &Row = *Name->Row;
      if (Row.Kind != NameKind::Function || Row.Hip.empty() || Row.Traits.empty())
        continue;
      const auto Arguments = argumentsOf(Name->next());
      if (!Arguments || Name->previous().is("define") || isPrototype(File, *Name))
        continue;
      castArgument(File, Row, "kernel", "const void *", *Arguments);
      castArgument(File, Row, "out-pointer", "void **", *Arguments);
      reshape(File, *Name, *Arguments);
    }
  }

private:
  static bool isPrototype(const Context &File, const Token &Name) {
    const std::optional<Declaration> D = declarationAt(File.source(), Name);
    return D && D->IsSure;
  }

  /// CUDA has a template here, and HIP takes only the untyped pointer.
  static void castArgument(Context &File, const Mapping &Row, StringRef Trait, StringRef Type,
                           ArrayRef<Argument> Arguments) {
    const size_t Position = integerValue(Row.trait(Trait).value_or("")).value_or(0);
    if (Position == 0 || Position > Arguments.size())
      return;
    const auto [First, Last] = Arguments[Position - 1];
    const Token &Inner = First->is("reinterpret_cast") ? First->next().next() : First->next();
    if (First->is("__VA_ARGS__") ||
        (First->isAny({"(", "reinterpret_cast"}) && (Inner.is("void") || Inner.next().is("void"))))
      return;
    bool NeedsBrackets = false;
    for (const Token *T = First; *T && T < Last; T = &T->skip())
      NeedsBrackets |= T->isAny({"?", "+", "-"});
    File.insertBefore(*First, fmt::format("({}){}", Type, NeedsBrackets ? "(" : ""));
    if (NeedsBrackets)
      File.insertAfter(*Last, ")");
  }

  static void reshape(Context &File, const Token &Name, ArrayRef<Argument> Arguments) {
    const Mapping &Row = *Name.Row;
    const bool IsCountKnown =
        Arguments.empty() || !Arguments.back().second->isAny({"__VA_ARGS__", "..."});
    const std::string Count = IsCountKnown ? std::to_string(Arguments.size()) : "";

    // `shape2=hipF+0`: with two arguments, call hipF and add a 0.
    if (const std::optional<StringRef> Shape = Row.trait("shape" + Count)) {
      const auto [Callee, Added] = Shape->split('+');
      File.replace(Name, Callee.str());
      for (const StringRef Value : llvm::split(Added, '+'))
        if (!Value.empty())
          File.insertBefore(Name.next().match(), ", " + Value.str());
      return;
    }

    const bool Misfits = Row.lists("misfit", Count) ||
                         (Row.lists("mixed", Count) && mayBeNewerShape(File, Row, Name.next()));
    const bool CanAdapt =
        Row.adapter() && (Row.has("c-adapter") || File.options().Lang != Language::C);
    if (CanAdapt && (Misfits || (!IsCountKnown && !Row.has("c-adapter"))))
      File.replace(Name, File.useAdapter(Row, Name));
    else if (Misfits)
      File.report(Severity::Error, Name,
                  fmt::format("'{}' does not take these {}{}{}", Row.Hip,
                              counted(Arguments.size(), "argument"), Row.Advice.empty() ? "" : "; ",
                              Row.Advice));
  }

  /// Two CUDA releases take this many arguments, and HIP takes only those of the older.
  static bool mayBeNewerShape(const Context &File, const Mapping &Row, const Token &Open) {
    const std::optional<StringRef> Type = Row.trait("when");
    const auto Hints = [&](const Token &T) { return T.is("{") || T.Text.contains("ocation"); };
    return !Type || llvm::any_of(ArrayRef(&Open, &Open.match()), Hints) ||
           llvm::any_of(File.reach().files(), [&](const ReachedFile *Reached) {
             return llvm::any_of(Reached->Source->tableNames(),
                                 [&](const Token *T) { return T->Row->Hip == *Type; });
           });
  }
};

} // namespace

HIPSHIFT_RULE(CallShape)

} // namespace hipshift
