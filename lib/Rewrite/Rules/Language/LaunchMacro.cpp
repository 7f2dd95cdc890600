// On request, turns `kernel<<<grid, block>>>(arguments)` into a call of hipLaunchKernelGGL.

#include "Rule.h"
#include "Syntax/Declarations.h"
#include "Syntax/Ranges.h"

namespace hipshift {
namespace {

bool isName(const Token &T) {
  return T.isIdentifier() && !T.isAny({"return", "else", "do", "if", "for", "while", "switch",
                                       "constexpr", "void", "_Pragma"});
}

/// The first token of the kernel that ends at \p Last, such as `ns::k<T>`, `table[i]`, `(*f)` or
/// `k_##name`; or none.
const Token &startOfKernel(const Token &Last, const Macro *Around) {
  const auto IsCode = [&](const Token &T) { return T && (!Around || &T >= Around->Body.begin()); };
  const Token *First = &Last;
  if (Last.isAny({")", "]"}) || chevrons(Last, '>')) {
    First = chevrons(Last, '>') ? &openingAngle(Last) : &Last.match();
    const Token &Before = First->previous();
    const bool IsPostfix = IsCode(Before) && (isName(Before) || !First->is("(") || Before.is("]") ||
                                              chevrons(Before, '>'));
    return IsPostfix ? startOfKernel(Before, Around) : *First;
  }
  if (!IsCode(Last) || !(isName(Last) || Last.previous().is("##")))
    return Token::none();
  const Token &Link = Last.previous().is("template") ? Last.previous().previous() : Last.previous();
  if (!IsCode(Link) || !Link.isAny({"::", ".", "->", "##"}))
    return *First;
  const Token &Before = Link.previous();
  const bool IsGlobal =
      Link.is("::") && !(IsCode(Before) && (isName(Before) || chevrons(Before, '>')));
  return IsGlobal ? Link : startOfKernel(Before, Around);
}

struct Launch {
  const Token *Kernel, *Open, *OpenEnd;
  /// The tokens that hold the `>>>`. They may start with the end of a template's arguments.
  const Token *Close = nullptr, *CloseEnd = nullptr;
  int ExtraChevrons = 0;
  std::vector<Argument> Configuration;

  const Token &arguments() const { return CloseEnd->next(); }
};

/// Reads up to the `>>>` that a parenthesis follows.
bool readConfiguration(Launch &L) {
  const Token *First = &L.OpenEnd->next();
  const Chevrons Closing = launchClosing({L.Open, L.OpenEnd});
  if (!Closing || !Closing.Last->next().is("(") || !Closing.Last->next().match())
    return false;
  L.Close = Closing.First;
  L.CloseEnd = Closing.Last;
  L.ExtraChevrons = Closing.Extra;

  // A comma between a name's `<` and a later `>` belongs to a template.
  for (const Token *T = First; T != L.Close; T = &T->skip()) {
    const Token &End =
        T->is("<") && T->previous().isIdentifier() ? closingAngle(*T) : Token::none();
    if (End && &End < L.Close) {
      T = &End;
    } else if (End && L.ExtraChevrons) {
      break;
    } else if (T->is(",")) {
      L.Configuration.emplace_back(First, &T->previous());
      First = &T->next();
    }
  }
  L.Configuration.emplace_back(First, &L.Close->previous());
  return true;
}

/// Whether the preprocessor would split the tokens into several arguments of a macro.
bool hasBareComma(const Token &First, const Token &Last) {
  for (const Token *T = &First; *T && T <= &Last; T = T->is("(") ? &T->skip() : &T->next())
    if (T->is(","))
      return true;
  return false;
}

class LaunchMacro : public Rule {
public:
  Stage stage() const override { return Stage::Statements; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    if (!Ctx.options().LaunchesByMacro)
      return;
    for (const Token &T : Ctx.source().tokens()) {
      const Chevrons Opening = launchOpeningAt(T);
      if (!Opening || !Ctx.isEditable(T) || Out.hasClaimed(T))
        continue;
      Launch L{&startOfKernel(T.previous(), Ctx.source().macroOf(T)), &T, Opening.Last};
      if (const StringRef Obstacle = obstacleIn(Ctx, L);
          Obstacle.empty() && !Out.hasClaimed(*L.Close))
        rewrite(Ctx, Out, L);
      else
        Out.report(Severity::Warning, T,
                   fmt::format("this launch keeps its chevrons, as {}; nothing needs to change, "
                               "since HIP compiles <<<...>>> too",
                               Obstacle));
    }
  }

private:
  static StringRef obstacleIn(const Context &Ctx, Launch &L) {
    if (!*L.Kernel || !readConfiguration(L) || !Ctx.isEditable(*L.Close))
      return "its kernel or its arguments come from elsewhere, such as the user of a macro";
    const Token &Last = L.arguments().match();
    if (llvm::any_of(through(L.Kernel, &Last),
                     [&](const Token &T) { return T.Directive != L.Open->Directive; }))
      return "a preprocessor directive interrupts it";
    if (L.Configuration.size() < 2 || L.Configuration.size() > 4 ||
        llvm::any_of(L.Configuration, [&](const Argument &A) { return isList(Ctx, A); }))
      return "a macro or a parameter pack hides how many launch parameters it has";
    if (!isStatement(Ctx, *L.Kernel, Last))
      return "it is part of an expression, and hipLaunchKernelGGL is a statement";
    return "";
  }

  static bool isList(const Context &Ctx, const Argument &A) {
    const auto Expands = [&](const ReachedMacro &M) {
      const ArrayRef<Token> Body = M.Definition->Body;
      return !Body.empty() && hasBareComma(Body.front(), Body.back());
    };
    return A.first > A.second || A.second->isAny({"__VA_ARGS__", "..."}) ||
           llvm::any_of(Ctx.reach().macros(A.first->Text), Expands);
  }

  static bool isStatement(const Context &Ctx, const Token &First, const Token &Last) {
    const Macro *Around = Ctx.source().macroOf(First);
    const Token &Before = First.previous();
    const bool Starts =
        (Around && &First == Around->Body.begin()) ||
        (Before.isAny({";", "{", "}", ")", ":", "else", "do"}) && !Before.previous().is("void")) ||
        (isName(Before) && !First.parent().is("("));
    return Starts && !First.parent().is("(") && (!Last.next() || Last.next().is(";"));
  }

  /// Only the chevrons are replaced, so that other rules can edit all that lies between them.
  static void rewrite(const Context &Ctx, ChangeBuilder &Out, const Launch &L) {
    const Token &KernelEnd = L.Open->previous();
    // A macro's parameter may bring a template's commas with it.
    const Macro *Around = Ctx.source().macroOf(*L.Open);
    const bool IsWrapped = !L.Kernel->is("HIP_KERNEL_NAME") &&
                           llvm::any_of(upTo(L.Kernel, L.Open), [&](const Token &T) {
                             return T.isAny({"<", ","}) || (Around && Around->hasParameter(T.Text));
                           });
    Out.insertBefore(*L.Kernel,
                     IsWrapped ? "hipLaunchKernelGGL(HIP_KERNEL_NAME(" : "hipLaunchKernelGGL(");
    replaceChevrons(Ctx, Out, KernelEnd, *L.OpenEnd, IsWrapped ? ")," : ",");

    std::string Tail(L.ExtraChevrons, '>');
    for (const auto &[First, Last] : L.Configuration) {
      if (!hasBareComma(*First, *Last))
        continue;
      Out.insertBefore(*First, "(");
      if (&Last->next() == L.Close)
        Tail += ")";
      else
        Out.insertBefore(Last->next(), ")");
    }
    for (size_t Given = L.Configuration.size(); Given < 4; ++Given)
      Tail += ", 0";
    const bool HasArguments = !L.arguments().next().is(")");
    replaceChevrons(Ctx, Out, L.Close->previous(), L.arguments(), HasArguments ? Tail + "," : Tail);
  }

  /// Puts \p Text right after \p Before, in place of the tokens up to \p Last. The comments and
  /// line breaks among those stay.
  static void replaceChevrons(const Context &Ctx, ChangeBuilder &Out, const Token &Before,
                              const Token &Last, std::string Text) {
    const StringRef Source = Ctx.source().text();
    for (const Token *T = &Before; T < &Last; ++T)
      if (const StringRef Gap = Source.slice(T->End, T[1].Offset); !Gap.trim(" \t").empty())
        Text += Gap;
    if (Last.End == Last.next().Offset && StringRef(Text).ends_with(","))
      Text += ' ';
    Out.replace({Before.End, Last.End}, std::move(Text));
  }
};

} // namespace

HIPSHIFT_RULE(LaunchMacro)

} // namespace hipshift
