// Ports the source text that a script gives to `load_inline`.

#include "Python/PythonPort.h"

#include "hipshift/Core/Text.h"

namespace hipshift::python {
namespace {

/// What `load_inline` puts before each source, as far as a port must know it.
constexpr StringRef ImplicitInclude = "#include <torch/types.h>\n";

/// The value of one string literal, with the place in the script of each of its bytes.
class StringValue {
public:
  /// Nothing for literals that are joined by standing side by side.
  static std::optional<StringValue> read(const Node &String);

  /// The part of the literal that gives these bytes of Text, or nothing if it has a field.
  std::optional<StringRef> placeOf(size_t Offset, size_t Length) const;
  /// How the literal must spell \p Bytes, if it can.
  std::optional<std::string> spell(StringRef Bytes, StringRef Ending) const;

  std::string Text;

private:
  void add(StringRef Bytes, StringRef Spelling) {
    Text += Bytes;
    Places.resize(Text.size(), Spelling);
  }
  /// Each of these reads from the start of \p Rest, and returns how many bytes that was.
  size_t readEscape(StringRef Rest);
  size_t readField(StringRef Rest);

  std::vector<StringRef> Places; ///< with one more, for the closing quotes
  StringRef Quotes;
  bool IsRaw = false, HasBraceFields = false, HasPercentFields = false;
};

std::optional<StringValue> StringValue::read(const Node &String) {
  StringValue Value;
  const StringRef Prefix = String.Text.take_while(llvm::isAlpha);
  StringRef Rest = String.Text.drop_front(Prefix.size());
  Value.Quotes = Rest.take_front(Rest.starts_with(R"(""")") || Rest.starts_with("'''") ? 3 : 1);
  Value.IsRaw = Prefix.contains_insensitive('r');
  Value.HasBraceFields = String.is("JoinedStr") || String.Parent->Value == "format";
  Value.HasPercentFields = String.Field == "left" && String.Parent->Value == "Mod";
  for (Rest = Rest.drop_front(Value.Quotes.size());
       !Rest.empty() && !Rest.starts_with(Value.Quotes);) {
    size_t Length = 1;
    if (Rest.starts_with("\\") && Rest.size() > 1)
      Length = Value.readEscape(Rest);
    else if ((Value.HasBraceFields && StringRef("{}").contains(Rest.front())) ||
             (Value.HasPercentFields && Rest.starts_with("%")))
      Length = Value.readField(Rest);
    else
      Value.add(Rest.take_front(), Rest.take_front());
    Rest = Rest.substr(Length);
  }
  Value.Places.push_back(Rest.take_front(0));
  return Rest == Value.Quotes ? std::optional(std::move(Value)) : std::nullopt;
}

size_t StringValue::readEscape(StringRef Rest) {
  const StringRef Escape = Rest.take_front(Rest.substr(1).starts_with("\r\n") ? 3 : 2);
  if (const size_t Known = StringRef("\\'\"nt").find(Escape[1]);
      !IsRaw && Known != StringRef::npos) {
    add(StringRef("\\'\"\n\t").substr(Known, 1), Escape);
  } else if (IsRaw || !StringRef("\r\n").contains(Escape[1])) {
    add(Escape.take_front(), Escape.take_front());
    add(Escape.drop_front(), Escape.drop_front());
  }
  return Escape.size();
}

/// A field becomes a name, which may stand for a value, a type or a macro.
size_t StringValue::readField(StringRef Rest) {
  if (Rest.size() > 1 && Rest[1] == Rest[0]) {
    add(Rest.take_front(), Rest.take_front(2));
    return 2;
  }
  const size_t Last =
      Rest.starts_with("%")
          ? Rest.find_first_of("sdfrxi", Rest.starts_with("%(") ? Rest.find(')') : 0)
          : Rest.find('}');
  const StringRef Field = Rest.take_front(std::min(Last, Rest.size()) + 1);
  add("python_field", Field);
  return Field.size();
}

std::optional<StringRef> StringValue::placeOf(size_t Offset, size_t Length) const {
  if (StringRef(Text).substr(Offset, Length).contains("python_field"))
    return std::nullopt;
  return Length ? spanning(Places[Offset], Places[Offset + Length - 1])
                : Places[Offset].take_front(0);
}

std::optional<std::string> StringValue::spell(StringRef Bytes, StringRef Ending) const {
  std::string Spelling;
  for (const char C : Bytes) {
    const bool IsEscaped = C == '\\' || (Quotes.size() == 1 && (C == '\n' || C == Quotes.front()));
    if (IsEscaped && IsRaw && C != '\\')
      return std::nullopt;
    if (IsEscaped && !IsRaw)
      Spelling += {'\\', C == '\n' ? 'n' : C};
    else if ((HasBraceFields && (C == '{' || C == '}')) || (HasPercentFields && C == '%'))
      Spelling += {C, C};
    else if (C != '\r')
      Spelling += C == '\n' ? Ending.str() : std::string(1, C);
  }
  return Spelling;
}

/// As opposed to a name or a path.
bool mayBeSource(const Node *N) {
  return !N->Text.empty() &&
         (N->is("JoinedStr") || (N->is("Str") && containsOneOf(N->Value, "( ; #")));
}

/// The values that the script fills into the template \p N.
NodeList fieldsOf(const Node &N) {
  NodeList Fields;
  if (N.is("BinOp") && N.Value == "Mod")
    Fields = {N.child("right")};
  for (const Node *Each : N.Children)
    if (Each->is("FormattedValue") || (N.callee() == "format" && Each->is("keyword")))
      Fields.push_back(Each->child("value"));
    else if (N.callee() == "format" && Each->Field == "args")
      Fields.push_back(Each);
  return Fields;
}

} // namespace

void Porter::portInlineSources(const Node *Argument, bool IsCuda) {
  const NodeList Origins = Values.origins(Argument);
  const bool IsRead = llvm::any_of(
      Origins, [](const Node *Each) { return isOneOf(Each->callee(), "read read_text"); });
  const bool HasText = llvm::any_of(Origins, mayBeSource);
  NodeList Fields;
  for (const Node *Each : Origins)
    llvm::append_range(Fields, fieldsOf(*Each));
  for (const Node *Each : Values.origins(Fields))
    if (mayBeSource(Each) && Ported.insert(Each).second)
      portInlineString(*Each, IsCuda, /*FillsField=*/true);
  for (const Node *Each : Origins)
    if (mayBeSource(Each) && Ported.insert(Each).second)
      portInlineString(*Each, IsCuda, /*FillsField=*/false);
  if (IsCuda && Argument && IsRead)
    Job.warn(Argument->Text, "a file that is read into this source cannot include the support "
                             "headers from its own folder; port it with '--support inline'");
  else if (IsCuda && Argument && !HasText && !Argument->is("Constant List"))
    Job.warn(Argument->Text, "the text of this source was not found in the script, so it is not "
                             "ported; run the script under 'hipshift exec'");
}

void Porter::portInlineString(const Node &String, bool IsCuda, bool FillsField) {
  const auto Refuse = [&](StringRef Cause) {
    Finding Found{"build-file", Severity::Error};
    Found.Level = IsCuda ? Severity::Error : Severity::Warning;
    Found.Message = fmt::format("this source is not ported, as {}; move it to a file of its own, "
                                "or run the script under 'hipshift exec'",
                                Cause);
    Job.Edits.report(std::move(Found), String.Text.take_front());
  };
  const std::optional<StringValue> Value = StringValue::read(String);
  if (!Value)
    return IsCuda || String.Text.contains("cuda") ? Refuse("it is made of several literals")
                                                  : void();
  Expected<Changes> Port = Job.Tree.portSource(ImplicitInclude.str() + Value->Text, IsCuda);
  if (!Port)
    return Refuse(toString(Port.takeError()));

  // Includes can go only before whole declarations.
  const StringRef Source = Value->Text;
  if (Source.count('{') != Source.count('}') ||
      (FillsField && !containsOneOf(Source, "__global__ __device__ #include"))) {
    if (!Port->Findings.empty() || llvm::any_of(Port->Edits, std::mem_fn(&Edit::Length)))
      Refuse("it is only part of a declaration");
    return;
  }
  const auto PlaceOf = [&](size_t Offset, size_t Length) {
    const size_t Begin = std::max(Offset, ImplicitInclude.size());
    return Value->placeOf(Begin - ImplicitInclude.size(), std::max(Offset + Length, Begin) - Begin);
  };
  std::vector<std::pair<StringRef, std::string>> Replacements;
  for (const Edit &Each : Port->Edits) {
    const std::optional<StringRef> Place = PlaceOf(Each.Offset, Each.Length);
    const std::optional<std::string> Text = Value->spell(Each.Text, lineEnding(Job.Edits.text()));
    if (!Place || !Text || StringRef(*Text).contains("python_field"))
      return Refuse(Place && !Text ? "a raw string of one line cannot hold its port"
                                   : "the script fills in a part that must change");
    Replacements.emplace_back(*Place, *Text);
  }
  for (auto &[Place, Text] : Replacements)
    Job.Edits.replace(Place, std::move(Text));
  for (Finding &Found : Port->Findings) {
    const StringRef Place = PlaceOf(Found.Offset, Found.Length).value_or(String.Text.take_front());
    Job.Edits.report(std::move(Found), Place);
  }
}

} // namespace hipshift::python
