#include "Python/PythonSyntax.h"

#include "llvm/Support/JSON.h"

namespace hipshift::python {
namespace {

struct ListedNode {
  std::string Kind, Field, Value;
  int64_t Parent = 0, Begin = 0, End = 0;
};

bool fromJSON(const llvm::json::Value &From, ListedNode &To, llvm::json::Path Path) {
  llvm::json::ObjectMapper Fields(From, Path);
  return Fields && Fields.map("kind", To.Kind) && Fields.map("field", To.Field) &&
         Fields.map("value", To.Value) && Fields.map("parent", To.Parent) &&
         Fields.map("begin", To.Begin) && Fields.map("end", To.End);
}

} // namespace

const Node *Node::child(StringRef In) const {
  const auto Found = std::ranges::find(Children, In, &Node::Field);
  return Found == Children.end() ? nullptr : *Found;
}

llvm::SmallVector<const Node *> Node::children(StringRef In) const {
  return llvm::to_vector(
      llvm::make_filter_range(Children, [&](const Node *Each) { return Each->Field == In; }));
}

std::string Node::dottedName() const {
  if (is("Name"))
    return Value;
  const std::string Owner = is("Attribute") ? child("value")->dottedName() : "";
  return Owner.empty() ? "" : Owner + "." + Value;
}

StringRef Node::callee() const {
  return is("Call") && child("func")->is("Name Attribute") ? StringRef(child("func")->Value) : "";
}

const Node *Node::argument(StringRef Keyword, size_t Position) const {
  for (const Node *Each : children("keywords"))
    if (!Keyword.empty() && Each->Value == Keyword)
      return Each->child("value");
  const auto Positional = children("args");
  return Position < Positional.size() ? Positional[Position] : nullptr;
}

const Node &Node::statement() const {
  const Node *At = this;
  while (At->Parent &&
         (!isOneOf(At->Field, "body orelse finalbody") || At->Parent->is("IfExp Lambda")))
    At = At->Parent;
  return *At;
}

Expected<Syntax> readSyntax(StringRef Text, StringRef Listing) {
  Expected<std::vector<ListedNode>> Listed = llvm::json::parse<std::vector<ListedNode>>(Listing);
  if (!Listed)
    return Listed.takeError();
  Syntax Nodes;
  for (const ListedNode &Each : *Listed) {
    if (!Nodes.empty() && size_t(Each.Parent) >= Nodes.size())
      return failure("a node comes before its parent");
    Node *Parent = Nodes.empty() ? nullptr : &Nodes[Each.Parent];
    Nodes.push_back({Each.Kind, Each.Field, Each.Value, Text.slice(Each.Begin, Each.End), Parent});
    if (Parent)
      Parent->Children.push_back(&Nodes.back());
  }
  if (Nodes.empty())
    return failure("there is no syntax tree");
  return Nodes;
}

std::string literal(StringRef Text, char Quote) {
  std::string Result(1, Quote);
  for (const char C : Text)
    Result += C == '\n'                 ? "\\n"
              : C == Quote || C == '\\' ? std::string{'\\', C}
                                        : std::string(1, C);
  return Result + Quote;
}

} // namespace hipshift::python
