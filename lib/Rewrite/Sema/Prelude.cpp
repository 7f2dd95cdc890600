#include "Sema/Prelude.h"

#include "Preprocessor/Levels.h"
#include "Preprocessor/TorchProfile.h"
#include "Sema/Library.h"
#include "Syntax/Declarations.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace hipshift {
namespace {

class Writer {
public:
  Writer(const ParseInput &Input, Library &Fixed) : Input(Input), Fixed(Fixed) {}

  void declareName(StringRef Word) {
    if (const Mapping *Row = Input.Files.main().Source->tables().name(Word))
      declare(*Row);
    else
      Fixed.add(Word);
  }

  std::string Text;

private:
  /// Types come before what uses them.
  void declare(const Mapping &Row) {
    if (Input.UserDefined.contains(&Row) || !Declared.insert(&Row).second || Fixed.add(Row.Cuda))
      return;
    const StringRef Form = Row.CudaForm;
    declareNamesIn(Form);
    if (const std::optional<int64_t> Level = levelOf(Row, Input.Settings)) {
      Text += fmt::format("#define {} {}\n", Row.Cuda, *Level);
    } else if (Row.Kind == NameKind::Guard) {
      if (!Row.Hip.empty())
        Text += fmt::format("#define {} 1\n", Row.Cuda);
    } else if (Row.Kind == NameKind::Macro) {
      // A variable and not a macro, so that the AST shows where a local name hides it.
      Text += Row.traits().IsDropped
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

  void declareNamesIn(StringRef Form) {
    const auto IsWord = [](char C) { return llvm::isAlnum(C) || C == '_'; };
    while (!(Form = Form.drop_until(IsWord)).empty()) {
      const StringRef Word = Form.take_while(IsWord);
      declareName(Word);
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
    if (Row.traits().IntegerBits)
      Text += fmt::format("using {} = unsigned _BitInt({});\n", Row.Cuda, bitsOfHandle(Row));
    else if (Form == "enum")
      Text += fmt::format("enum {} : int {{}};\n", Row.Cuda);
    else if (Form == "struct" || Form == "union")
      Text += fmt::format("{} {} {{}};\n", Form, Row.Cuda);
    else
      Text += fmt::format("using {} = {};\n", Row.Cuda, Form);
  }

  const ParseInput &Input;
  Library &Fixed;
  llvm::DenseSet<const Mapping *> Declared;
};

bool isKeyword(StringRef Word) {
#define KEYWORD(Name, Flags) #Name,
#define ALIAS(Spelling, Name, Flags) Spelling,
  static const llvm::StringSet<> Keywords = {
#include "clang/Basic/TokenKinds.def"
  };
  return Keywords.contains(Word);
}

/// Clang drops a whole instantiation if it calls a function that is not declared, such as one of
/// CUDA's intrinsics. A call that fits no overload only makes that one expression unknown.
std::string unknownCallees(const Reach &Files, const UnitSlice &Needed, Library &Fixed) {
  const SourceFile &Main = *Files.main().Source;
  std::string Text;
  for (const HashedWord Word :
       Main.uses("template").empty() ? ArrayRef<HashedWord>() : Main.words()) {
    const auto IsOnlyCalled = [&](const ReachedFile *File) {
      return llvm::all_of(each(File->Source->uses(Word)), [&](const Token &T) {
        return !T.Row && (isMemberAccess(T) || qualifierOf(T) ||
                          (isPlainCall(T) && !declarationAt(*File->Source, T)));
      });
    };
    const StringRef Name = Word.val();
    if (Needed.hasWord(Name) && llvm::any_of(each(Main.uses(Word)), isPlainCall) &&
        llvm::all_of(Files.files(), IsOnlyCalled) && !isKeyword(Name) &&
        !Name.starts_with("__builtin") && !Fixed.add(Name))
      Text += fmt::format("#ifndef {0}\nauto {0}(__no_argument &);\n#endif\n", Name);
  }
  return Text;
}

/// Words in capitals that stand where only a macro can, as in `API void f()` or `class API Name {`.
TokenList attributeMacros(const SourceFile &File) {
  TokenList Found = File.usesIf(
      [](StringRef Word) { return Word.size() > 2 && llvm::none_of(Word, llvm::isLower); });
  llvm::erase_if(Found, [](const Token *T) {
    const Token &Next = T->next();
    const bool MarksClass = isTagKeyword(T->previous()) && Next.isIdentifier() &&
                            !Next.is("final") && Next.next().isAny({"{", ":"});
    return T->inDirective() || T->Row ||
           !(MarksClass || Next.isAny({"void", "bool", "int", "unsigned", "float", "double"}) ||
             (Next.isAny({"inline", "static", "__global__", "__device__", "__host__"}) &&
              !Next.next().next().is("(")));
  });
  return Found;
}

/// One that no file of the unit defines is taken to be empty.
std::string unknownMacros(const Reach &Files, const UnitSlice &Needed) {
  llvm::SetVector<StringRef> Names;
  for (const ReachedFile *File : Files.files())
    for (const Token *T : Needed.contains(*File)
                              ? ArrayRef(File->Source->derived<attributeMacros>())
                              : ArrayRef<const Token *>())
      if (Files.macros(T->Text).empty())
        Names.insert(T->Text);
  std::string Text;
  for (const StringRef Name : Names)
    Text += fmt::format("#ifndef {0}\n#define {0}\n#endif\n", Name);
  return Text;
}

} // namespace

unsigned bitsOfHandle(const Mapping &Row) {
  constexpr StringRef Handles[] = {"hipDeviceptr_t", "hipTextureObject_t", "hipSurfaceObject_t",
                                   "hipMemGenericAllocationHandle_t", "hipfftHandle"};
  return FirstHandleBits + (std::ranges::find(Handles, Row.Hip) - Handles);
}

std::string preludeFor(const ParseInput &Input, const UnitSlice &Needed) {
  Library Fixed;
  Writer FromTables(Input, Fixed);
  for (const ReachedFile *Reached : Input.Files.files())
    Fixed.removeRedefined(*Reached->Source);
  if (Needed.pastes())
    Fixed.add("##");
  if (includesTorch(Input.Files))
    Fixed.add("HIPSHIFT_TORCH");
  for (const HashedWord Word : Needed.words())
    FromTables.declareName(Word.val());
  const std::string Callees = unknownCallees(Input.Files, Needed, Fixed);
  return Fixed.text() + FromTables.Text + Callees + unknownMacros(Input.Files, Needed);
}

} // namespace hipshift
