#include "SettingsFile.h"

#include "Files.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace hipshift {
namespace {

namespace yaml = llvm::yaml;

constexpr unsigned FormatVersion = 1;

/// Walks the nodes itself, where YAML I/O would, to give each error the line of its value.
class Reader {
public:
  Reader(StringRef Text, StringRef Name) : Stream(llvm::MemoryBufferRef(Text, Name), Sources) {
    Sources.setDiagHandler(
        [](const llvm::SMDiagnostic &D, void *First) {
          if (auto &Message = *static_cast<std::string *>(First); Message.empty())
            Message = fmt::format("{}:{}:{}: {}", D.getFilename(), D.getLineNo(),
                                  D.getColumnNo() + 1, D.getMessage());
        },
        &FirstError);
  }

  Error read(SettingsFile &File) {
    Settings &Values = File.Values;
    const auto Path = [&](std::string &To) {
      return [&](yaml::Node &N) { To = resolve(text(N), File.Folder); };
    };
    const auto List = [&](std::vector<std::string> &To,
                          std::string (*WhyNot)(StringRef) = nullptr) {
      return [&, WhyNot](yaml::Node &N) {
        each(N, [&](yaml::Node &Item) { To.push_back(text(Item, WhyNot)); });
      };
    };
    if (yaml::Node *Root = Stream.begin()->getRoot(); Root && !llvm::isa<yaml::NullNode>(Root))
      keys(*Root,
           {
               {"version", [&](yaml::Node &N) { checkVersion(N); }},
               {"include", List(Values.Include)},
               {"define", List(Values.Define, whyNotMacro)},
               {"undefine", List(Values.Undefine, whyNotMacro)},
               {"exclude", [&](yaml::Node &N) { globs(N, File.Excluded); }},
               {"build-dir", Path(Values.BuildDir)},
               {"support-dir", Path(Values.SupportDir)},
               {"support", [&](yaml::Node &N) { Values.Support = oneOf(N, {"files", "inline"}); }},
               {"extension", [&](yaml::Node &N) { Values.Extension = text(N, whyNotExtension); }},
               {"suffixes", List(File.Suffixes)},
               {"hand-port-macros", List(File.HandPortMacros)},
               {"dialect", [&](yaml::Node &N) { File.Written = dialect(N); }},
               {"overrides",
                [&](yaml::Node &N) {
                  each(N, [&](yaml::Node &Item) {
                    readOverride(Item, File.Overrides.emplace_back());
                  });
                }},
           });
    for (std::string &Folder : Values.Include)
      Folder = resolve(Folder, File.Folder);
    return FirstError.empty() ? Error::success() : failure("{}", FirstError);
  }

private:
  using Handlers = std::map<StringRef, std::function<void(yaml::Node &)>>;

  void readOverride(yaml::Node &Node, SettingsFile::Override &Override) {
    keys(Node, {{"paths", [&](yaml::Node &N) { globs(N, Override.Paths); }},
                {"dialect", [&](yaml::Node &N) { Override.Written = dialect(N); }}});
  }

  void keys(yaml::Node &Node, const Handlers &Known) {
    auto *Map = llvm::dyn_cast<yaml::MappingNode>(&Node);
    if (!Map)
      return Stream.printError(&Node, "expected lines of the form 'key: value'");
    std::vector<std::string> Seen;
    for (yaml::KeyValueNode &Entry : *Map) {
      yaml::Node *KeyNode = Entry.getKey();
      const std::string Key = KeyNode ? text(*KeyNode) : "";
      yaml::Node *Value = Entry.getValue();
      if (!FirstError.empty() || !Value)
        continue;
      if (!Known.contains(Key))
        Stream.printError(
            KeyNode, fmt::format("unknown key '{}'{}", Key,
                                 suggestion(Key, llvm::to_vector(llvm::make_first_range(Known)))));
      else if (llvm::is_contained(Seen, Key))
        Stream.printError(KeyNode, fmt::format("'{}' is given twice", Key));
      else if (!llvm::isa<yaml::NullNode>(Value))
        Known.at(Key)(*Value);
      Seen.push_back(Key);
    }
  }

  /// One value may stand for a list of one.
  static void each(yaml::Node &Node, llvm::function_ref<void(yaml::Node &)> Use) {
    auto *Items = llvm::dyn_cast<yaml::SequenceNode>(&Node);
    if (!Items)
      return Use(Node);
    for (yaml::Node &Item : *Items)
      Use(Item);
  }

  std::string text(yaml::Node &Node, std::string (*WhyNot)(StringRef) = nullptr) {
    llvm::SmallString<64> Storage;
    auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(&Node);
    const StringRef Text = Scalar ? Scalar->getValue(Storage) : "";
    const std::string Fault =
        !Scalar  ? "expected a single value; put a pattern that starts with '*' in quotes"
        : WhyNot ? WhyNot(Text)
                 : "";
    if (!Fault.empty())
      Stream.printError(&Node, Fault);
    return Text.str();
  }

  std::string oneOf(yaml::Node &Node, ArrayRef<StringRef> Choices) {
    std::string Text = text(Node);
    if (!llvm::is_contained(Choices, Text))
      Stream.printError(&Node,
                        fmt::format("'{}' is not one of {}", Text, llvm::join(Choices, ", ")));
    return Text;
  }

  Dialect dialect(yaml::Node &Node) {
    const std::string Text = oneOf(Node, {"auto", "cuda", "hip"});
    return Text == "hip" ? Dialect::Hip : Text == "cuda" ? Dialect::Cuda : Dialect::Auto;
  }

  void globs(yaml::Node &Node, Globs &To) {
    each(Node, [&](yaml::Node &Item) {
      if (Error Bad = To.add(text(Item)))
        Stream.printError(&Item, toString(std::move(Bad)));
    });
  }

  void checkVersion(yaml::Node &Node) {
    if (const std::string Text = text(Node); Text != std::to_string(FormatVersion))
      Stream.printError(&Node, fmt::format("this hipshift reads settings of version {}, not '{}'",
                                           FormatVersion, Text));
  }

  llvm::SourceMgr Sources;
  yaml::Stream Stream;
  std::string FirstError;
};

} // namespace

std::string whyNotExtension(StringRef Text) {
  const StringRef Letters = Text.drop_front(Text.starts_with(".") ? 1 : 0);
  return !Letters.empty() && llvm::all_of(Letters, llvm::isAlnum)
             ? ""
             : fmt::format("'{}' is not a file suffix such as 'hip'", Text);
}

std::string whyNotMacro(StringRef Text) {
  const StringRef Name = Text.take_until([](char C) { return C == '=' || C == '('; });
  const bool IsName = !Name.empty() && !llvm::isDigit(Name[0]) &&
                      llvm::all_of(Name, [](char C) { return llvm::isAlnum(C) || C == '_'; });
  return IsName ? "" : fmt::format("'{}' does not start with a macro's name", Text);
}

Expected<std::unique_ptr<SettingsFile>> loadSettingsFile(StringRef Path) {
  Expected<std::unique_ptr<llvm::MemoryBuffer>> Buffer = readFile(Path);
  if (!Buffer)
    return Buffer.takeError();
  const std::string Name = shown(Path);
  const StringRef Bytes = (*Buffer)->getBuffer();
  if (Bytes.contains('\0'))
    return failure("{}: the file is not UTF-8 text; save it as UTF-8", Name);
  // A comment in Latin-1 is no reason to refuse the settings.
  const StringRef Text = Bytes.drop_front(textStart(Bytes));
  const std::string Utf8 = llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
  auto File = std::make_unique<SettingsFile>();
  File->Folder = path::parent_path(Path);
  if (Error Bad = Reader(Utf8, Name).read(*File))
    return Bad;
  return File;
}

} // namespace hipshift
