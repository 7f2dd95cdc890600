#include "Prelude.h"

#include "llvm/ADT/StringExtras.h"

namespace hipshift {
namespace {

constexpr EmbeddedFile FixedParts[] = {
#include "Preludes.inc"
};

class Writer {
public:
  explicit Writer(const Context &File) : File(File) {}

  /// Types come before what uses them.
  void declare(const Mapping &Row) {
    if (File.isDisowned(Row) || !Declared.insert(&Row).second)
      return;
    const StringRef Form = Row.CudaForm;
    declareNamesIn(Form);
    if (const std::optional<StringRef> Level = Row.trait("level")) {
      Text += fmt::format("#define {} {}\n", Row.Cuda, *Level);
    } else if (Row.Kind == NameKind::Guard) {
      if (!Row.Hip.empty())
        Text += fmt::format("#define {} 1\n", Row.Cuda);
    } else if (Row.Kind == NameKind::Macro) {
      // A variable and not a macro, so that the AST shows where a local name hides it.
      Text += Row.has("drop")
                  ? fmt::format("#define {}\n", Row.Cuda)
                  : fmt::format("constexpr int {} = {};\n", Row.Cuda, Form.empty() ? "0" : Form);
    } else if (Row.Kind == NameKind::Enumerator) {
      const auto [Type, Value] = Form.rsplit(' ');
      Text += Form.empty() ? fmt::format("constexpr int {} = 0;\n", Row.Cuda)
                           : fmt::format("constexpr auto {} = ({}){};\n", Row.Cuda, Type, Value);
    } else if (Row.Kind == NameKind::Function) {
      declareFunction(Row);
    } else if (Row.isType()) {
      declareType(Row);
    }
  }

  std::string Text;

private:
  void declareNamesIn(StringRef Form) {
    const auto IsWord = [](char C) { return llvm::isAlnum(C) || C == '_'; };
    while (!(Form = Form.drop_until(IsWord)).empty()) {
      const StringRef Word = Form.take_while(IsWord);
      if (const Mapping *Row = File.tables().name(Word))
        declare(*Row);
      Form = Form.drop_front(Word.size());
    }
  }

  /// The second declaration stands for the overloads that the table does not list.
  void declareFunction(const Mapping &Row) {
    const size_t Open = Row.CudaForm.find('(');
    const StringRef Result = Open == StringRef::npos ? "int" : Row.CudaForm.take_front(Open);
    if (Open != StringRef::npos)
      Text += fmt::format("extern \"C\" {} {}{};\n", Result, Row.Cuda, Row.CudaForm.substr(Open));
    Text += fmt::format("template <class = void> {} {}(...);\n", Result, Row.Cuda);
  }

  void declareType(const Mapping &Row) {
    const StringRef Form = Row.CudaForm.empty() ? "struct" : Row.CudaForm;
    if (Row.has("was-integer"))
      Text += fmt::format("using {} = unsigned _BitInt({});\n", Row.Cuda, bitsOfHandle(Row));
    else if (Form == "enum")
      Text += fmt::format("enum {} : int {{}};\n", Row.Cuda);
    else if (Form == "struct" || Form == "union")
      Text += fmt::format("{} {} {{}};\n", Form, Row.Cuda);
    else
      Text += fmt::format("using {} = {};\n", Row.Cuda, Form);
  }

  const Context &File;
  llvm::DenseSet<const Mapping *> Declared;
};

} // namespace

unsigned bitsOfHandle(const Mapping &Row) {
  constexpr StringRef Handles[] = {"hipDeviceptr_t", "hipTextureObject_t", "hipSurfaceObject_t",
                                   "hipMemGenericAllocationHandle_t", "hipfftHandle"};
  return FirstHandleBits + (std::ranges::find(Handles, Row.Hip) - Handles);
}

std::string preludeFor(const Context &File) {
  Writer Out(File);
  for (const EmbeddedFile &Part : FixedParts)
    Out.Text += Part.Text;
  for (const ReachedFile *Reached : File.reach().files())
    for (const Token *Name : Reached->Source->tableNames())
      Out.declare(*Name->Row);
  return std::move(Out.Text);
}

} // namespace hipshift
