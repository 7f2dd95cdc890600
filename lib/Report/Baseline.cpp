#include "hipshift/Report/Baseline.h"

#include "hipshift/Core/Json.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

constexpr int64_t BaselineVersion = 1;

struct Record {
  BaselineEntry Entry;
  int64_t Count = 0;
};

// NOLINTNEXTLINE(misc-use-internal-linkage): found by argument-dependent lookup
bool fromJSON(const json::Value &Value, Record &To, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  if (!Fields || !Fields.map("path", To.Entry.Path) || !Fields.map("rule", To.Entry.Rule) ||
      !Fields.map("code", To.Entry.Code) || !Fields.map("message", To.Entry.Message) ||
      !Fields.map("count", To.Count))
    return false;
  const bool IsCount = To.Count > 0 && To.Count <= INT32_MAX;
  if (!IsCount)
    At.field("count").report("expected a number from 1");
  return IsCount;
}

int64_t versionOf(const json::Value &Document) {
  const json::Object *Fields = Document.getAsObject();
  return Fields ? Fields->getInteger("version").value_or(0) : 0;
}

/// The names that a message quotes before its advice, with their quotes.
std::vector<StringRef> namesIn(StringRef Message) {
  std::vector<StringRef> Names;
  const StringRef Problem = Message.split("; ").first;
  for (size_t Open = Problem.find('\''); Open != StringRef::npos;) {
    const bool IsApostrophe = Open && Problem[Open - 1] != ' ';
    const size_t Close = IsApostrophe ? Open : Problem.find('\'', Open + 1);
    if (Close == StringRef::npos)
      break;
    if (!IsApostrophe)
      Names.push_back(Problem.slice(Open, Close + 1));
    Open = Problem.find('\'', Close + 1);
  }
  return Names;
}

/// Which parts of an entry must agree, beside the rule.
struct Likeness {
  bool Path, Code, Message;

  BaselineEntry key(BaselineEntry E) const {
    std::erase_if(E.Code, llvm::isSpace);
    return {Path ? E.Path : "", E.Rule, Code ? E.Code : "", Message ? E.Message : ""};
  }

  /// Whether \p Now may be a later release's words for \p Accepted, where their keys agree.
  bool allows(StringRef Accepted, StringRef Now) const {
    if (Message)
      return true;
    // `asm(` reads the same whatever follows, but its message quotes the instruction.
    const std::vector<StringRef> Names = namesIn(Accepted);
    if (Code)
      return Names.empty() || Now.contains(Names.front());
    return !Names.empty() && Names == namesIn(Now);
  }
};

} // namespace

BaselineEntry BaselineEntry::of(const Diagnostic &D, StringRef Path) {
  return {unicode(Path), D.What.Rule, unicode(D.Code), unicode(D.What.Message)};
}

bool isNewerBaseline(StringRef Text) {
  const auto Document = llvm::expectedToOptional(parseJson(Text));
  return Document && versionOf(*Document) > BaselineVersion;
}

Expected<Baseline> parseBaseline(StringRef Text) {
  if (Text.starts_with("<<<<<<<") || Text.contains("\n<<<<<<<"))
    return failure("it has the marks of a merge conflict");
  Expected<json::Value> Document = parseJson(Text);
  if (!Document)
    return Document.takeError();
  const int64_t Version = versionOf(*Document);
  if (Version > BaselineVersion)
    return failure("a newer hipshift wrote it, as it has version {} and this one reads {}", Version,
                   BaselineVersion);
  if (Version != BaselineVersion)
    return failure("it does not have \"version\": {}", BaselineVersion);

  json::Path::Root Root("baseline");
  std::vector<Record> Records;
  if (!json::ObjectMapper(*Document, Root).map("findings", Records))
    return Root.getError();
  Baseline Entries;
  for (const Record &R : Records)
    Entries[R.Entry] += R.Count;
  return Entries;
}

std::string baselineText(const Baseline &Entries) {
  // One entry a line, so that a review shows what is accepted and merges seldom conflict.
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Out << "{\n  \"version\": " << BaselineVersion << ",\n  \"findings\": [";
  llvm::ListSeparator Comma(",");
  for (const auto &[E, Count] : Entries)
    Out << StringRef(Comma) << "\n    {\"path\": " << json::Value(E.Path)
        << ", \"rule\": " << json::Value(E.Rule) << ", \"count\": " << Count
        << ", \"code\": " << json::Value(E.Code) << ", \"message\": " << json::Value(E.Message)
        << "}";
  Out << "\n  ]\n}\n";
  return Text;
}

std::vector<bool> accept(ArrayRef<BaselineEntry> Found, Baseline &Entries) {
  // The closest first: the same finding, then one that a release has reworded, one whose line was
  // edited, one that moved to another file, and those two again with other words.
  constexpr Likeness Passes[] = {{true, true, true},  {true, true, false},  {true, false, true},
                                 {false, true, true}, {true, false, false}, {false, true, false}};
  std::vector<bool> IsAccepted(Found.size());
  for (const Likeness &Pass : Passes) {
    std::multimap<BaselineEntry, Baseline::iterator> Left;
    for (auto It = Entries.begin(); It != Entries.end(); ++It)
      Left.emplace(Pass.key(It->first), It);
    for (const auto &[Index, Entry] : llvm::enumerate(Found)) {
      if (IsAccepted[Index] || Left.empty())
        continue;
      const BaselineEntry Key = Pass.key(Entry);
      auto Match = Left.lower_bound(Key);
      while (Match != Left.end() && Match->first == Key &&
             !Pass.allows(Match->second->first.Message, Entry.Message))
        ++Match;
      if (Match == Left.end() || Match->first != Key)
        continue;
      IsAccepted[Index] = true;
      if (--Match->second->second == 0) {
        Entries.erase(Match->second);
        Left.erase(Match);
      }
    }
  }
  return IsAccepted;
}

} // namespace hipshift
