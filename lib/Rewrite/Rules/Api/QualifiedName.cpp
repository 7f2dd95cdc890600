// Ports what changes inside the namespaces of the C++ libraries, and reports what they lack.

#include "Analysis/Scopes.h"
#include "Requirements.h"
#include "Rule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

class QualifiedName : public Rule {
public:
  Stage stage() const override { return Stage::Phrases; }

  void run(const Context &Ctx, ChangeBuilder &Out) override {
    for (const ScopedName &Name : findScopedNames(Ctx))
      if (Name.Parts.front().Full != "cuda" || meansLibcu(Ctx, Name))
        port(Ctx, Out, Name);
    // The directive is not followed, as many projects have a namespace of that name.
    for (const Token &T : each(Ctx.source().uses("cuda")))
      if (T.previous().is("namespace") && T.next().is(";") && Ctx.isEditable(T) &&
          llvm::any_of(std::array{"cuda/atomic", "cuda/barrier", "cuda/pipeline"},
                       [&](StringRef Header) { return Ctx.reach().includes(Header); }))
        Out.report(Severity::Error, T,
                   "libcu++'s names are ported only where they are qualified; write cuda:: before "
                   "each, and remove this directive");
  }

private:
  /// Many projects have a namespace `cuda`, but none has `cuda::std`.
  static bool meansLibcu(const Context &Ctx, const ScopedName &Name) {
    return Name.part("cuda::std") ||
           Ctx.reach().anyInclude([](const ReachedFile &From, const Include &I) {
             return !From.findsProjectFile(I) &&
                    llvm::is_contained({"cuda", "cub", "thrust"}, I.path().split('/').first);
           });
  }

  void port(const Context &Ctx, ChangeBuilder &Out, const ScopedName &Name) {
    const ScopedName::Part *Longest = nullptr;
    const Mapping *Row = nullptr;
    for (const ScopedName::Part &Part : Name.Parts) {
      // A namespace that is renamed as one token, or behind an alias, is not this rule's.
      const bool IsQualifier = &Part == &Name.Parts.front() &&
                               !StringRef(Part.Full).ends_with(("::" + Part.At->Text).str());
      if (const Mapping *Found = IsQualifier ? nullptr : Ctx.tables().name(Part.Full)) {
        Longest = &Part;
        Row = Found;
      }
    }
    if (!Row || Row->traits().IsSwitchedOff || !Ctx.isEditable(*Longest->At))
      return;
    const Token &Last = *Longest->At;
    if (Row->traits().CorrectsHip && Ctx.isHip(Last))
      return;
    if (!Row->isPortable())
      return Out.report(
          Severity::Error, Last,
          withAdvice(fmt::format("'{}' has no HIP counterpart", Row->Cuda), Row->Advice));

    const Token &Member = Last.next().is("::") ? Last.next().next() : Token::none();
    if (Member && llvm::is_contained(Row->traits().MissingMembers, Member.Text))
      Out.report(Severity::Error, Member,
                 fmt::format("'{}' has no member '{}'", Row->Hip, Member.Text));
    if (Row->traits().NeedsCxx20 && Said.insert(Row->Cuda).second) {
      const std::string Message = fmt::format(
          "'{}' needs -std=c++20, at least in device code; add that flag to the build", Row->Hip);
      Out.report(Severity::Warning, Last, Message);
      Out.require(Requirement::Kind::Flag, "-std=c++20", Message);
    }
    if (Row->traits().Differs && Row->adapter() && Said.insert(Row->Cuda).second)
      Out.report(Severity::Warning, Last,
                 fmt::format("'{}' differs on AMD GPUs: {}", Row->Cuda, Row->Advice));
    if (!Ctx.main().state(Last).IsRuledOut)
      noteRelease(Out, *Row);
    if (const StringRef Header = Row->traits().DeclaredIn; !Header.empty())
      need(Ctx, Out, Header, *Row, Last);
    rename(Ctx, Out, Name, *Longest, *Row);
  }

  static void need(const Context &Ctx, ChangeBuilder &Out, StringRef Header, const Mapping &Row,
                   const Token &Use) {
    const bool HasAll = Row.Cuda.starts_with("cub::") && Ctx.reach().includes("cub/cub.cuh");
    if (!HasAll && !Ctx.reach().includes(Header))
      Out.includes().need(Header, Use);
  }

  static void rename(const Context &Ctx, ChangeBuilder &Out, const ScopedName &Name,
                     const ScopedName::Part &Last, const Mapping &Row) {
    const Token &First = *Name.Parts.front().At;
    if (Row.adapter() && Row.Hip.empty())
      return Out.replace(First.previous().is("::") ? First.previous() : First, *Last.At,
                         Out.useAdapter(Row, First));
    const auto [OldScope, OldName] = Row.Cuda.rsplit("::");
    const auto [NewScope, NewName] = Row.Hip.rsplit("::");
    const Mapping *Scope = Ctx.tables().name(OldScope);
    const bool FollowsScope = NewScope == (Scope ? Scope->Hip : OldScope);
    // The usual case keeps the bytes between the parts.
    if (FollowsScope && (!Name.IsSpeltOut || !OldScope.contains(':')))
      Out.replace(*Last.At, NewName.str());
    else
      Out.replace(First, *Last.At, Row.Hip.str());
  }

  llvm::StringSet<> Said;
};

} // namespace

HIPSHIFT_RULE(QualifiedName)

} // namespace hipshift
