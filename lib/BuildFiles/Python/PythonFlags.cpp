// Translates the options and libraries that a script gives to its extensions.

#include "Python/PythonPort.h"

namespace hipshift::python {
namespace {

/// Stands in a word for what the script computes. The table of options takes it for a variable.
constexpr StringRef Computed = "${}";

bool isSplitString(const Node &N) {
  return N.is("Str") && N.Parent->is("Attribute") && N.Parent->Value == "split";
}

/// The arguments of the calls of `append` that follow each other from the one of \p First, or none
/// if such a call precedes it.
NodeList appendedFrom(const Node &First) {
  const Node &Start = First.statement();
  const auto ArgumentOf = [&](const Node *Statement) -> const Node * {
    const Node *Call = Statement->is("Expr") ? Statement->child("value") : nullptr;
    return Call && Call->is("Call") &&
                   Call->child("func")->Text == First.Parent->child("func")->Text
               ? Call->child("args")
               : nullptr;
  };
  const auto Block = Start.Parent->children(Start.Field);
  const auto *At = llvm::find(Block, &Start);
  NodeList Arguments;
  if (At == Block.begin() || !ArgumentOf(At[-1]))
    for (; At != Block.end() && ArgumentOf(*At); ++At)
      Arguments.push_back(ArgumentOf(*At));
  return Arguments;
}

/// `load` passes its flags through the shell, so one string may hold several.
std::vector<StringRef> wordsIn(StringRef Text) {
  if (Text.empty() || isOneOf(Text.take_front(2), "-I -L -D") || !Text.starts_with("-") ||
      Text.find_first_of("\"'") != StringRef::npos)
    return {Text};
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words);
  return {Words.begin(), Words.end()};
}

} // namespace

std::string Porter::wordOf(const Node &Element, unsigned Depth) const {
  constexpr unsigned MaxDepth = 8;
  if (Element.is("Str"))
    return Element.Value;
  if (Depth == MaxDepth)
    return Computed.str();
  const auto Of = [&](const Node *Part) { return wordOf(*Part, Depth + 1); };
  if (Element.is("JoinedStr") || (Element.is("BinOp") && Element.Value == "Add"))
    return llvm::join(llvm::map_range(Element.Children, Of), "");
  if (Element.is("Name") && Values.valuesOf(Element).size() == 1)
    return Of(Values.valuesOf(Element).front());
  // A template is known up to its first field.
  const Node *Template = Element.is("BinOp") && Element.Value == "Mod" ? Element.child("left")
                         : Element.callee() == "format" ? Element.child("func")->child("value")
                                                        : nullptr;
  const std::string Start = Template ? Of(Template) : "";
  return Start.substr(0, Start.find_first_of("%{$")) + Computed.str();
}

void Porter::portFlags() {
  NodeList ForNvcc = Values.entries("nvcc"), ForHost = Values.entries("cxx");
  llvm::append_range(ForNvcc, arguments("extra_cuda_cflags"));
  llvm::append_range(ForHost, arguments("extra_cflags"));
  portFlagsFrom(ForNvcc, FlagConsumer::NvccOnly);
  portFlagsFrom(arguments("extra_compile_args"), FlagConsumer::NvccOrHost);
  portFlagsFrom(ForHost, FlagConsumer::Unknown);

  for (const Node &N : Nodes) {
    if (!N.is("List") || Ported.contains(&N) || Values.isForRocm(N) == false || Extensions.empty())
      continue;
    for (const Node *Element : N.Children)
      if (StringRef Word = Element->Value;
          Element->is("Str") && N.Parent->Field != "args" && N.Field != "args" &&
          (Word.starts_with("-gencode") || Word.starts_with("--expt-") ||
           Word.ends_with("-use_fast_math"))) {
        Job.reportFlag(Severity::Warning, Element->Text,
                       "these options of nvcc are not ported, as no way from them to an extension "
                       "was found; if one gets them, write Clang's flags in their place");
        break;
      }
  }
}

void Porter::portFlagsFrom(const NodeList &Uses, FlagConsumer Consumer) {
  for (const Node *N : Values.origins(Uses)) {
    if (Values.isForRocm(*N) == false || !Ported.insert(N).second)
      continue;
    if (N->is("List Tuple"))
      portSequence(N->Children, Consumer);
    else if (N->Field == "args" && N->Parent->callee() == "append")
      portSequence(appendedFrom(*N), Consumer);
    else if (N->Field == "elt" || isSplitString(*N) || N->Parent->is("IfExp"))
      portSequence(N, Consumer);
    const StringRef Module = Values.moduleOf(*N);
    if (Consumer == FlagConsumer::NvccOnly && !Module.empty() &&
        !isOneOf(Module.split('.').first, "os sys re copy glob shlex pathlib platform subprocess "
                                          "multiprocessing packaging sysconfig torch"))
      Job.reportFlag(Severity::Warning, N->Text,
                     fmt::format("the options that come from the module '{}' are not ported; "
                                 "write Clang's flags there, or build the original under "
                                 "'hipshift exec'",
                                 Module));
  }
}

std::optional<FlagPort> Porter::portWord(const FlagList &List, size_t Index, const Node &At) const {
  StringRef Word = List.Words[Index];
  // PyTorch adds the standard that its own headers need, unless the flags name one.
  if (const unsigned Year = standardOf(Word); Year && Year <= 17)
    return FlagPort();
  if (List.Consumer == FlagConsumer::Unknown || Values.isForRocm(At) == true)
    return std::nullopt;
  // PyTorch defines HIP's two macros. The first also stands for pairs, and none for bfloat16.
  if (Word.consume_front("-U__CUDA_NO_")) {
    if (isOneOf(Word, "HALF_OPERATORS__ HALF_CONVERSIONS__"))
      return FlagPort{.Flags = {"-U__HIP_NO_" + Word.str()}};
    return Word == "HALF2_OPERATORS__" &&
                   !llvm::is_contained(List.Words, "-U__CUDA_NO_HALF_OPERATORS__")
               ? FlagPort{.Flags = {"-U__HIP_NO_HALF_OPERATORS__"}}
               : FlagPort();
  }
  if (Word.starts_with("-D__CUDA_NO_"))
    return FlagPort();
  std::optional<FlagPort> Port = portFlag(List, Index);
  // PyTorch replaces CUDA with HIP in a flag, though not in the sources that test the macro.
  if (!Port && Word.starts_with("-D") && Word.split('=').first.contains("CUDA") &&
      !Word.contains(Computed) && !Values.isHandPorted())
    return FlagPort{.Flags = {"-D", Word.drop_front(2).str()}};
  return Port;
}

void Porter::portSequence(ArrayRef<const Node *> Elements, FlagConsumer Consumer) {
  std::vector<std::string> Texts;
  for (const Node *Element : Elements)
    Texts.push_back(wordOf(*Element));
  std::vector<StringRef> Words;
  NodeList Holders;
  for (const auto &[Element, Text] : llvm::zip(Elements, Texts)) {
    llvm::append_range(Words, wordsIn(Text));
    Holders.resize(Words.size(), Element);
  }

  const FlagList List{Words, Consumer, nullptr, Job.Options.Roc};
  std::map<const Node *, std::vector<std::string>> Results;
  std::set<const Node *> Changed;
  for (size_t Index = 0; Index < Words.size();) {
    const Node &At = *Holders[Index];
    const std::optional<FlagPort> Port = portWord(List, Index, At);
    const size_t End = Index + (Port ? Port->WordCount : 1);
    if (Port && !Port->Message.empty())
      Job.reportFlag(Port->Level, At.Text, Port->Message);
    if (!Port || Port->IsKept) {
      for (; Index < End; ++Index)
        Results[Holders[Index]].push_back(Words[Index].str());
      continue;
    }
    if (llvm::is_contained(Port->Flags, "-fgpu-rdc"))
      Job.reportFlag(Severity::Error, At.Text,
                     "PyTorch does not link relocatable device code for ROCm; remove this option, "
                     "or build the original under 'hipshift exec'");
    for (; Index < End; ++Index)
      Changed.insert(Holders[Index]);
    for (const StringRef Flag : Port->Flags)
      llvm::append_range(Results[Holders[End - 1]], wordsIn(Flag));
  }
  for (const auto &[Element, Text] : llvm::zip(Elements, Texts))
    if (Changed.contains(Element) && Results[Element] != std::vector{Text})
      replaceWords(*Element, Results[Element]);
}

void Porter::replaceWords(const Node &Element, ArrayRef<std::string> Words) {
  const std::string Joined = llvm::join(Words, " ");
  if (isSplitString(Element))
    return Job.Edits.replace(Element.Text, literal(Joined));
  if (StringRef(Joined).contains(Computed) || !Script.replaceString(Element, Words))
    Job.reportFlag(Severity::Error, Element.Text,
                   Words.empty() ? "this option of nvcc has no meaning for AMD GPUs; remove it"
                                 : fmt::format("this option of nvcc is computed, so it is not "
                                               "ported; make it '{}'",
                                               Joined));
}

void Porter::portLibraries() {
  NodeList Uses = arguments("libraries");
  const NodeList Names = Values.origins(Uses);
  llvm::append_range(Uses, arguments("extra_link_args"));
  llvm::append_range(Uses, arguments("extra_ldflags"));
  for (const Node *N : Values.origins(Uses)) {
    if (!N->is("Str") || Values.isForRocm(*N) == false ||
        !(N->Parent->is("List Tuple") || N->Parent->callee() == "append"))
      continue;
    const bool IsName = llvm::is_contained(Names, N);
    const StringRef Name = IsName ? StringRef(N->Value) : linkedName(N->Value);
    std::vector<std::string> Words;
    const auto Add = [&](StringRef File) { Words.push_back((IsName ? "" : "-l") + File.str()); };
    const std::optional<LibraryPort> Port = portLibrary(Name, Job.Options.Roc);
    if (isOneOf(Name, "c10_cuda torch_cuda")) {
      Add(Name.split('_').first.str() + "_hip");
    } else if (Port && Port->Message.empty()) {
      for (const RocmLibrary &Library : Port->Libraries)
        Add(Library.File);
    } else if (!Port || !Job.dropOrReport(N->Text, *Port)) {
      continue;
    }
    replaceWords(*N, Words);
  }
}

} // namespace hipshift::python
