// Ports what changes inside the namespaces of the C++ libraries, and reports what they lack.

#include "Requirements.h"
#include "Rule.h"
#include "Scopes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

class QualifiedName : public Rule {
public:
  void run(Context &File) override {
    for (const ScopedName &Name : findScopedNames(File))
      if (Name.Parts.front().Full != "cuda" || meansLibcu(File, Name))
        port(File, Name);
  }

private:
  /// Many projects have a namespace `cuda`, but none has `cuda::std`.
  static bool meansLibcu(const Context &File, const ScopedName &Name) {
    return Name.part("cuda::std") ||
           File.reach().anyInclude([](const ReachedFile &From, const Include &I) {
             return !From.findsProjectFile(I) &&
                    llvm::is_contained({"cuda", "cub", "thrust"}, I.path().split('/').first);
           });
  }

  void port(Context &File, const ScopedName &Name) {
    const ScopedName::Part *Longest = nullptr;
    const Mapping *Row = nullptr;
    for (const ScopedName::Part &Part : Name.Parts) {
      // A namespace that is renamed as one token, or behind an alias, is not this rule's.
      const bool IsQualifier = &Part == &Name.Parts.front() &&
                               !StringRef(Part.Full).ends_with(("::" + Part.At->Text).str());
      if (const Mapping *Found = IsQualifier ? nullptr : File.tables().name(Part.Full)) {
        Longest = &Part;
        Row = Found;
      }
    }
    if (!Row || Row->has("off") || !File.isOpen(*Longest->At))
      return;
    const Token &Last = *Longest->At;
    if (!Row->isPortable())
      return File.report(
          Severity::Error, Last,
          withAdvice(fmt::format("'{}' has no HIP counterpart", Row->Cuda), Row->Advice));

    const Token &Member = Last.next().is("::") ? Last.next().next() : Token::none();
    if (Member && Row->lists("lacks", Member.Text))
      File.report(Severity::Error, Member,
                  fmt::format("'{}' has no member '{}'", Row->Hip, Member.Text));
    if (Row->has("c++20") && Said.insert(Row->Cuda).second) {
      const std::string Message =
          fmt::format("'{}' needs -std=c++20, in device code at least", Row->Hip);
      File.report(Severity::Warning, Last, Message);
      File.require(Requirement::Kind::Flag, "-std=c++20", Message);
    }
    if (!File.main().state(Last).IsRuledOut)
      noteRelease(File, *Row);
    if (const std::optional<StringRef> Header = Row->trait("needs"))
      need(File, *Header, *Row, Last);
    rename(File, Name, *Longest, *Row);
  }

  static void need(Context &File, StringRef Header, const Mapping &Row, const Token &Use) {
    const bool HasAll = Row.Cuda.starts_with("cub::") && File.reach().includes("cub/cub.cuh");
    if (!HasAll && !File.reach().includes(Header))
      File.includes().need(Header, Use);
  }

  static void rename(Context &File, const ScopedName &Name, const ScopedName::Part &Last,
                     const Mapping &Row) {
    const Token &First = *Name.Parts.front().At;
    if (Row.adapter() && Row.Hip.empty())
      return File.replace(First.previous().is("::") ? First.previous() : First, *Last.At,
                          File.useAdapter(Row, First));
    const auto [OldScope, OldName] = Row.Cuda.rsplit("::");
    const auto [NewScope, NewName] = Row.Hip.rsplit("::");
    const Mapping *Scope = File.tables().name(OldScope);
    const bool FollowsScope = NewScope == (Scope ? Scope->Hip : OldScope);
    // The usual case keeps the bytes between the parts.
    if (FollowsScope && (!Name.IsSpeltOut || !OldScope.contains(':')))
      File.replace(*Last.At, NewName.str());
    else
      File.replace(First, *Last.At, Row.Hip.str());
  }

  llvm::StringSet<> Said;
};

} // namespace

HIPSHIFT_RULE(QualifiedName)

} // namespace hipshift
