#include "Python/PythonFlow.h"

#include "llvm/ADT/SetVector.h"

namespace hipshift::python {
namespace {

const Node *functionAround(const Node &N) {
  const Node *At = N.Parent;
  while (At && !At->is("FunctionDef"))
    At = At->Parent;
  return At;
}

/// An `alias` has the value `NAME` or `NAME ALIAS`.
StringRef importedName(const Node &Alias) { return StringRef(Alias.Value).split(' ').first; }

} // namespace

Flow::Flow(const Syntax &Nodes) {
  for (const Node &N : Nodes)
    declare(N);
  for (const Node &N : Nodes) {
    bind(N);
    IsHandPorted |=
        namesRocm(N) || (N.is("alias") && isOneOf(importedName(N), "ROCM_HOME IS_HIP_EXTENSION"));
  }
}

void Flow::declare(const Node &N) {
  if (N.is("arg") || (N.is("Name") && isOneOf(N.Field, "target targets")))
    Locals.emplace(functionAround(N), N.Value);
  else if (N.is("Global Nonlocal"))
    for (const StringRef Name : llvm::split(N.Value, ' '))
      Globals.emplace(functionAround(N), Name);
  else if (N.is("FunctionDef"))
    Functions[N.Value] = &N;
  else if (N.is("alias"))
    Imports[N.Value.substr(N.Value.find(' ') + 1)] = &N;
}

Flow::Variable Flow::variableAt(const Node &Place, const std::string &Name) const {
  Variable Found{functionAround(Place), Name};
  while (Found.first && (!Locals.contains(Found) || Globals.contains(Found)))
    Found.first = functionAround(*Found.first);
  return Found;
}

void Flow::bindTarget(const Node &Target, const Node *Value) {
  if (!Value)
    return;
  if (Target.is("Name")) {
    Values[variableAt(Target, Target.Value)].push_back(Value);
  } else if (Target.is("Attribute")) {
    Values[{nullptr, "." + Target.Value}].push_back(Value);
  } else if (Target.is("Subscript") && Target.child("slice")->is("Str")) {
    Entries[Target.child("slice")->Value].push_back(Value);
  } else if (Target.is("Tuple") && Value->Children.size() == Target.Children.size() &&
             Value->is("Tuple")) {
    for (const auto &[Part, Given] : llvm::zip(Target.Children, Value->Children))
      bindTarget(*Part, Given);
  }
}

void Flow::bind(const Node &N) {
  if (N.is("Assign AugAssign AnnAssign NamedExpr For comprehension")) {
    for (const Node *Target : N.Children)
      if (isOneOf(Target->Field, "target targets"))
        bindTarget(*Target, N.child(N.is("For comprehension") ? "iter" : "value"));
  } else if (N.is("Return") && N.child("value") && functionAround(N)) {
    Values[{nullptr, functionAround(N)->Value}].push_back(N.child("value"));
  } else if (N.is("Item") && N.child("key") && N.child("key")->is("Str")) {
    Entries[N.child("key")->Value].push_back(N.child("value"));
  } else if (N.is("keyword") && isOneOf(N.Parent->callee(), "dict update")) {
    Entries[N.Value].push_back(N.child("value"));
  } else if (isOneOf(N.callee(), "append extend insert") && N.child("func")->is("Attribute")) {
    bindTarget(*N.child("func")->child("value"), N.argument("", N.callee() == "insert"));
  } else if (const auto Called = Functions.find(N.callee().str()); Called != Functions.end()) {
    for (const auto &[Index, Parameter] :
         llvm::enumerate(Called->second->child("args")->children("args")))
      if (const Node *Given = N.argument(Parameter->Value, Index))
        Values[{Called->second, Parameter->Value}].push_back(Given);
  }
}

ArrayRef<const Node *> Flow::valuesOf(const Node &Name) const {
  const auto Found = Values.find(Name.is("Attribute") ? Variable(nullptr, "." + Name.Value)
                                                      : variableAt(Name, Name.Value));
  return Found == Values.end() ? ArrayRef<const Node *>() : ArrayRef(Found->second);
}

NodeList Flow::entries(StringRef Key) const {
  const auto Found = Entries.find(Key);
  return Found == Entries.end() ? NodeList() : Found->second;
}

NodeList Flow::partsOf(const Node &Value) const {
  if (Value.is("Name Attribute"))
    return valuesOf(Value);
  if (Value.is("Subscript") && Value.child("slice")->is("Str"))
    return entries(Value.child("slice")->Value);
  if (Value.is("Subscript Starred"))
    return {Value.child("value")};
  if (Value.is("IfExp"))
    return {Value.child("body"), Value.child("orelse")};
  if (Value.is("List Tuple Set BinOp BoolOp"))
    return Value.Children;
  if (Value.is("ListComp GeneratorExp"))
    return {Value.child("elt")};
  if (!Value.is("Call"))
    return {};
  const Node *Function = Value.child("func");
  if (Function->is("Name") && Functions.contains(Function->Value))
    return {Function};
  // Any other function may return its arguments or its object, or what is made of them.
  NodeList Parts = {Function->is("Attribute") ? Function->child("value") : Function};
  llvm::append_range(Parts, Value.children("args"));
  return Parts;
}

NodeList Flow::origins(ArrayRef<const Node *> Uses) const {
  llvm::SetVector<const Node *, NodeList> Found;
  for (const Node *Use : Uses)
    if (Use)
      Found.insert(Use);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (const Node *Part : partsOf(*Found[Next]))
      Found.insert(Part);
  return Found.takeVector();
}

StringRef Flow::moduleOf(const Node &Name) const {
  const auto Found = Imports.find(Name.Value);
  if (!Name.is("Name") || Found == Imports.end())
    return "";
  const Node &Alias = *Found->second;
  return Alias.Parent->is("ImportFrom") ? StringRef(Alias.Parent->Value) : importedName(Alias);
}

StringRef Flow::extensionName(const Node &Reference) const {
  constexpr StringRef Module = "cpp_extension";
  if (Reference.is("Name")) {
    if (moduleOf(Reference).ends_with(Module))
      return importedName(*Imports.at(Reference.Value));
    const auto All = Imports.find("*");
    return All != Imports.end() && StringRef(All->second->Parent->Value).ends_with(Module)
               ? StringRef(Reference.Value)
               : "";
  }
  if (!Reference.is("Attribute"))
    return "";
  const Node &Owner = *Reference.child("value");
  const auto Alias = Imports.find(Owner.Value);
  return Owner.Value == Module ||
                 (Alias != Imports.end() && importedName(*Alias->second).ends_with(Module))
             ? StringRef(Reference.Value)
             : "";
}

bool Flow::namesRocm(const Node &N) const {
  return StringRef(N.dottedName()).ends_with("version.hip") ||
         isOneOf(extensionName(N), "ROCM_HOME HIP_HOME IS_HIP_EXTENSION") ||
         (isOneOf(N.callee(), "getattr hasattr") && N.argument("", 1) &&
          N.argument("", 1)->isString("hip"));
}

std::optional<bool> Flow::truthOnRocm(const Node &Test, unsigned Depth) const {
  constexpr unsigned MaxDepth = 8;
  if (namesRocm(Test))
    return true;
  if (StringRef(Test.dottedName()).ends_with("version.cuda") || extensionName(Test) == "CUDA_HOME")
    return false;
  if (Depth == MaxDepth)
    return std::nullopt;
  const auto Of = [&](const Node *Part) { return truthOnRocm(*Part, Depth + 1); };
  const auto Negated = [](std::optional<bool> Truth) {
    return Truth ? std::optional(!*Truth) : std::nullopt;
  };
  if (Test.is("UnaryOp") && Test.Value == "Not")
    return Negated(Of(Test.Children.front()));
  if (Test.is("Compare") && Test.Children.back()->Text == "None")
    return isOneOf(Test.Value, "Is Eq") ? Negated(Of(Test.Children.front()))
                                        : Of(Test.Children.front());
  if (Test.is("IfExp") && Test.child("body")->Text == "True" &&
      Test.child("orelse")->Text == "False")
    return Of(Test.child("test"));
  if (Test.is("BoolOp")) {
    const bool Decides = Test.Value == "Or";
    if (llvm::any_of(Test.Children, [&](const Node *Part) { return Of(Part) == Decides; }))
      return Decides;
    return llvm::all_of(Test.Children, [&](const Node *Part) { return Of(Part) == !Decides; })
               ? std::optional(!Decides)
               : std::nullopt;
  }
  if (Test.is("Call"))
    return Of(Test.callee() == "bool" && Test.child("args") ? Test.child("args")
                                                            : Test.child("func"));
  // A constant beside the one test is only its default, for older releases of PyTorch.
  NodeList Given = Test.is("Name") ? NodeList(valuesOf(Test)) : NodeList();
  std::erase_if(Given, [](const Node *Each) { return Each->is("Constant"); });
  return Given.size() == 1 ? Of(Given.front()) : std::nullopt;
}

std::optional<bool> Flow::isForRocm(const Node &At) const {
  std::optional<bool> Result;
  for (const Node *Inner = &At; IsHandPorted && Inner->Parent; Inner = Inner->Parent) {
    if (!Inner->Parent->is("If IfExp") || Inner->Field == "test")
      continue;
    const std::optional<bool> Holds = truthOnRocm(*Inner->Parent->child("test"), 0);
    if (Holds && *Holds != (Inner->Field == "body"))
      return false;
    if (Holds)
      Result = true;
  }
  return Result;
}

} // namespace hipshift::python
