// SARIF 2.1.0, within what GitHub's code scanning takes.

#include "Formats.h"

#include "hipshift/Core/Catalogue.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"

namespace hipshift {
namespace {

using json::Array;
using json::Object;

constexpr size_t MostResults = 25'000;
constexpr size_t MostCompressedBytes = 9'500'000; // 10 MB, less what another gzip may add
constexpr size_t LongestDescription = 1024;

Object text(StringRef Text) { return Object{{"text", unicode(Text)}}; }

/// Section 3.11: braces make placeholders, and square brackets make links.
Object message(StringRef Text) {
  const bool LooksLikeLink = Text.contains("](");
  std::string Escaped;
  for (const char C : Text) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (LooksLikeLink && (C == '[' || C == ']' || C == '\\'))
      Escaped += '\\';
    Escaped += C;
  }
  return text(Escaped);
}

Object artifact(StringRef Path) {
  std::string Uri;
  for (const char C : Path)
    Uri += llvm::isAlnum(C) || StringRef("/-._~").contains(C)
               ? std::string(1, C)
               : fmt::format("%{:02X}", static_cast<uint8_t>(C));
  return Object{{"uri", Uri}, {"uriBaseId", "%SRCROOT%"}};
}

/// GitHub wants a region even for a finding about the whole file.
Object region(Position Begin, Position End) {
  const auto From1 = [](size_t Number) { return std::max<size_t>(Number, 1); };
  return Object{{"startLine", From1(Begin.Line)},
                {"startColumn", From1(Begin.Column)},
                {"endLine", From1(End.Line)},
                {"endColumn", From1(End.Column)}};
}

Object rule(const RuleEntry &Rule) {
  std::string Cause = Rule.Explanation.split("\n\n").first.take_front(LongestDescription).str();
  std::ranges::replace(Cause, '\n', ' ');
  Object Help = message(Rule.Explanation);
  Help["markdown"] = *Help.get("text");
  return Object{{"id", Rule.Name},
                {"shortDescription", message(Rule.Summary)},
                {"fullDescription", message(Cause)},
                {"help", std::move(Help)},
                {"properties", Object{{"tags", Array{"portability"}}}}};
}

Object result(const Diagnostic &D, size_t RuleIndex, StringRef Fingerprint) {
  Object Place{{"artifactLocation", artifact(D.RepositoryPath)},
               {"region", region({D.Line, D.Column}, D.End)}};
  Object Result{{"ruleId", D.What.Rule},
                {"ruleIndex", RuleIndex},
                {"level", levelName(D)},
                {"message", message(D.What.Message)},
                {"locations", Array{Object{{"physicalLocation", std::move(Place)}}}},
                {"partialFingerprints", Object{{"primaryLocationLineHash", Fingerprint}}}};
  if (!hasTextualFix(D))
    return Result;
  Array Replacements;
  for (const Replacement &R : D.Fix)
    Replacements.push_back(
        Object{{"deletedRegion", region(R.Begin, R.End)}, {"insertedContent", text(R.Text)}});
  Object Change{{"artifactLocation", artifact(D.RepositoryPath)},
                {"replacements", std::move(Replacements)}};
  Result["fixes"] = Array{
      Object{{"description", text("Port to HIP")}, {"artifactChanges", Array{std::move(Change)}}}};
  return Result;
}

std::string leftOut(const Report &Run, size_t Kept) {
  const size_t All = Run.Diagnostics.size();
  return fmt::format("{} of {} findings are left out to stay within GitHub's limits for SARIF, {} "
                     "of them errors; --format json has them all",
                     All - Kept, All, Run.errors() - std::min(Kept, Run.errors()));
}

Object invocation(const Report &Run, size_t Kept) {
  Array Notices;
  const auto Add = [&](StringRef Level, StringRef Text) {
    Notices.push_back(Object{{"level", Level}, {"message", message(Text)}});
  };
  for (const std::string &Failure : Run.Failures)
    Add("error", Failure);
  if (Kept < Run.Diagnostics.size())
    Add("warning", leftOut(Run, Kept));
  for (const std::string &Note : Run.Notes)
    Add("note", Note);
  return Object{{"executionSuccessful", Run.Failures.empty()},
                {"toolExecutionNotifications", std::move(Notices)}};
}

/// With the first \p Kept findings, where errors come before warnings.
std::string document(const Report &Run, ArrayRef<std::string> Prints, size_t Kept) {
  size_t Errors = std::min(Kept, Run.errors());
  size_t Warnings = Kept - Errors;
  std::vector<StringRef> Rules;
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  json::OStream Out(Stream);
  const auto WriteResults = [&] {
    for (const auto &[D, Print] : llvm::zip(Run.Diagnostics, Prints)) {
      size_t &Room = D.isError() ? Errors : Warnings;
      if (Room == 0)
        continue;
      --Room;
      const size_t Index = llvm::find(Rules, D.What.Rule) - Rules.begin();
      if (Index == Rules.size())
        Rules.emplace_back(D.What.Rule);
      Out.value(result(D, Index, Print));
    }
  };
  const auto WriteRun = [&] {
    Out.attribute("columnKind", "unicodeCodePoints");
    Out.attribute("invocations", Array{invocation(Run, Kept)});
    Out.attributeArray("results", WriteResults);
    Array Descriptions;
    for (const StringRef Name : Rules)
      Descriptions.push_back(rule(cantFail(findRule(Name))));
    Out.attribute("tool", Object{{"driver", Object{{"name", "hipshift"},
                                                   {"version", HIPSHIFT_VERSION},
                                                   {"semanticVersion", HIPSHIFT_VERSION},
                                                   {"rules", std::move(Descriptions)}}}});
  };
  Out.object([&] {
    Out.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                             "sarif-schema-2.1.0.json");
    Out.attribute("version", "2.1.0");
    Out.attributeArray("runs", [&] { Out.object(WriteRun); });
  });
  return Text;
}

bool isSmallEnough(StringRef Text) {
  if (Text.size() <= MostCompressedBytes)
    return true;
  llvm::SmallVector<uint8_t> Compressed;
  llvm::compression::zlib::compress(llvm::arrayRefFromStringRef(Text), Compressed);
  return Compressed.size() <= MostCompressedBytes;
}

} // namespace

std::string printSarif(const Report &Run, llvm::raw_ostream &Out) {
  const std::vector<std::string> Prints = fingerprints(Run.Diagnostics);
  size_t Kept = std::min(Run.Diagnostics.size(), MostResults);
  std::string Text = document(Run, Prints, Kept);
  while (Kept && !isSmallEnough(Text))
    Text = document(Run, Prints, Kept /= 2);
  Out << Text << '\n';
  return Kept < Run.Diagnostics.size() ? leftOut(Run, Kept) : "";
}

} // namespace hipshift
