#include "Python/PythonEditor.h"

#include "hipshift/Core/Text.h"

namespace hipshift::python {
namespace {

char quoteOf(const Node &String) { return String.Text.ends_with("'") ? '\'' : '"'; }

bool isAppended(const Node &N) {
  return N.Field == "args" && N.Parent->callee() == "append" && N.Parent->Parent->is("Expr");
}

/// Whether the statement does no more than add \p List to another.
bool isOnlyAdded(const Node &List) {
  return List.Parent->is("AugAssign") ||
         (List.Parent->callee() == "extend" && List.Parent->Parent->is("Expr"));
}

bool isElif(const Node &Statement) { return Statement.Text.starts_with("elif"); }

} // namespace

std::string ScriptEditor::elements(ArrayRef<std::string> Strings, char Quote) {
  return llvm::join(llvm::map_range(Strings, [&](StringRef Each) { return literal(Each, Quote); }),
                    ", ");
}

bool ScriptEditor::replaceString(const Node &Old, ArrayRef<std::string> New) {
  const Node &Around = *Old.Parent;
  const std::string Text = elements(New, quoteOf(Old));
  // Python's tree leaves out the parentheses around a node, and then no comma follows it.
  const StringRef After = StringRef(Old.Text.end(), Edits.text().end() - Old.Text.end()).ltrim();
  const bool IsElement = Around.is("List Tuple") &&
                         (!After.starts_with(")") || After.begin() + 1 == Around.Text.end());
  if (New.size() == 1 ? !Around.is("IfExp") : !New.empty() && IsElement) {
    Edits.replace(Old.Text, Text);
  } else if (New.empty() && (IsElement || isAppended(Old))) {
    Removed.insert(IsElement ? &Old : &Old.statement());
  } else if (isAppended(Old)) {
    Edits.replace(Around.child("func")->Text.take_back(StringRef("append").size()), "extend");
    Edits.replace(Old.Text, "[" + Text + "]");
  } else if (Around.is("ListComp") && New.empty()) {
    if (isOnlyAdded(Around))
      Removed.insert(&Around.statement());
    else
      Edits.replace(Around.Text, "[]");
  } else {
    return Around.is("IfExp") && replaceArm(Old, New);
  }
  return true;
}

bool ScriptEditor::replaceArm(const Node &Arm, ArrayRef<std::string> New) {
  const std::string Text = elements(New, quoteOf(Arm));
  if (New.size() != 1 && !Arm.Parent->Parent->is("List"))
    return false;
  Edits.replace(Arm.Text, Text);
  Arms[&Arm] = Text;
  if (New.size() != 1)
    Spread.insert(Arm.Parent);
  return true;
}

void ScriptEditor::append(const Node &List, ArrayRef<std::string> Strings) {
  if (Strings.empty())
    return;
  if (List.is("List"))
    return Edits.insertAfter(List.Text.take_front(),
                             elements(Strings) + (List.Children.empty()         ? ""
                                                  : llvm::isSpace(List.Text[1]) ? ","
                                                                                : ", "));
  const bool IsLoose = List.is("IfExp BoolOp");
  Edits.insertBefore(List.Text, fmt::format("[{}] + {}", elements(Strings), IsLoose ? "(" : ""));
  if (IsLoose)
    Edits.insertAfter(List.Text, ")");
}

void ScriptEditor::addArgument(const Node &Call, StringRef Text) {
  const Node &Last = **std::ranges::max_element(Call.Children, {},
                                                [](const Node *Each) { return Each->Text.end(); });
  // The last argument may have parentheses of its own.
  StringRef End = Last.Text;
  for (StringRef Rest(End.end(), Call.Text.end() - 1 - End.end()); Rest.ltrim().starts_with(")");
       Rest = Rest.ltrim().drop_front())
    End = Rest.ltrim().take_front();
  Edits.insertAfter(End, ", " + Text.str());
}

void ScriptEditor::runBefore(const Node &At, StringRef Lines) {
  const StringRef Text = Edits.text();
  for (const Node *Statement = &At.statement();; Statement = &Statement->Parent->statement()) {
    const size_t Begin = Statement->Text.begin() - Text.begin();
    const size_t Start = std::max(lineStart(Text, Begin), textStart(Text));
    if (!Statement->Parent->Parent ||
        (Text.slice(Start, Begin).trim().empty() && !isElif(*Statement)))
      return Edits.insertLinesBefore(Text.slice(Start, Begin + 1), Lines);
  }
}

StringRef ScriptEditor::ownLines(StringRef Place) const {
  const StringRef Text = Edits.text();
  const size_t Begin = Place.begin() - Text.begin(), End = Begin + Place.size();
  const StringRef Rest = Text.slice(End, lineEnd(Text, End)).ltrim();
  return Text.slice(lineStart(Text, Begin), Begin).trim().empty() &&
                 (Rest.empty() || Rest.starts_with("#"))
             ? Text.slice(lineStart(Text, Begin), nextLine(Text, End))
             : "";
}

void ScriptEditor::removeElements(const Node &List) {
  const auto IsRemoved = [&](const Node *Each) { return Removed.contains(Each); };
  if (llvm::all_of(List.Children, IsRemoved)) {
    if (isOnlyAdded(List))
      Removed.insert(&List.statement());
    else
      Edits.replace(List.Text, List.is("List") ? "[]" : "()");
    return;
  }
  for (ArrayRef<const Node *> Rest = List.Children; !(Rest = Rest.drop_until(IsRemoved)).empty();) {
    const ArrayRef<const Node *> Run = Rest.take_while(IsRemoved);
    Rest = Rest.drop_front(Run.size());
    StringRef Place = spanning(Run.front()->Text, Run.back()->Text);
    const StringRef After = StringRef(Place.end(), List.Text.end() - Place.end()).ltrim();
    const StringRef Before = StringRef(List.Text.begin(), Place.begin() - List.Text.begin());
    if (After.starts_with(","))
      Place = spanning(Place, After.take_front());
    if (const StringRef Lines = ownLines(Place); !Lines.empty())
      Edits.replace(Lines, "");
    // A tuple of one needs its comma.
    else if (!After.starts_with(",") && List.is("List") && Before.rtrim(" ").ends_with(","))
      Edits.replace(spanning(Before.rtrim(" ").take_back(), Place), "");
    else if (const StringRef Next = After.drop_front().ltrim(" ");
             After.starts_with(",") && !llvm::isSpace(Next.front()))
      Edits.replace(spanning(Place, Next.take_front(0)), "");
    else
      Edits.replace(spanning(Before.drop_front(Before.rtrim(" ").size()), Place), "");
  }
}

void ScriptEditor::removeStatements(const Node &Owner, StringRef Block) {
  const auto Statements = Owner.children(Block);
  const auto IsRemoved = [&](const Node *Each) { return Removed.contains(Each); };
  const bool IsEmptied = llvm::all_of(Statements, IsRemoved);
  // A test that calls nothing, or only a parser of versions, has no effect of its own.
  const auto HasEffect = [](const Node *Test) {
    return Test->Text.contains(":=") || containsOneOf(Test->Text, ".pop( .run( call(");
  };
  if (IsEmptied && Owner.is("If") && !Owner.child("orelse") && !HasEffect(Owner.child("test"))) {
    Removed.insert(&Owner);
    return;
  }
  for (const Node *Each : llvm::make_filter_range(Statements, IsRemoved)) {
    const StringRef Lines = ownLines(Each->Text);
    if (!Lines.empty() && (isElif(*Each) || !IsEmptied || Each != Statements.front()))
      Edits.replace(Lines, "");
    else
      Edits.replace(Each->Text, "pass");
  }
}

void ScriptEditor::finish() {
  for (const Node *Choice : Spread) {
    for (const Node *Arm : {Choice->child("body"), Choice->child("orelse")})
      Edits.replace(Arm->Text,
                    fmt::format("[{}]", Arms.contains(Arm) ? Arms[Arm] : Arm->Text.str()));
    Edits.insertBefore(Choice->Text, "*(");
    Edits.insertAfter(Choice->Text, ")");
  }
  // An edit replaces the earlier ones that it encloses.
  // NOLINTNEXTLINE(modernize-loop-convert): the set grows on the way
  for (size_t Next = 0; Next < Removed.size(); ++Next) {
    const Node &Each = *Removed[Next];
    if (Each.Field == "elts")
      removeElements(*Each.Parent);
    else
      removeStatements(*Each.Parent, Each.Field);
  }
}

} // namespace hipshift::python
