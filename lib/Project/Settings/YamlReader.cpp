#include "Settings/YamlReader.h"

#include "Files.h"

#include "hipshift/Core/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

namespace hipshift {

YamlReader::YamlReader(std::string Text, std::string Name, std::vector<std::string> &Notes)
    : Text(std::move(Text)), Name(std::move(Name)), Notes(Notes),
      Stream(llvm::MemoryBufferRef(this->Text, this->Name), Sources) {
  Sources.setDiagHandler(
      [](const llvm::SMDiagnostic &D, void *First) {
        if (auto &Message = *static_cast<std::string *>(First); Message.empty())
          Message = fmt::format("{}:{}:{}: {}", D.getFilename(), D.getLineNo(), D.getColumnNo() + 1,
                                D.getMessage());
      },
      &FirstError);
}

Expected<std::unique_ptr<YamlReader>> YamlReader::open(StringRef Path,
                                                       std::vector<std::string> &Notes) {
  Expected<std::unique_ptr<llvm::MemoryBuffer>> Buffer = readFile(Path);
  if (!Buffer)
    return Buffer.takeError();
  const StringRef Bytes = (*Buffer)->getBuffer();
  if (Bytes.contains('\0'))
    return failure("{}: the file is not UTF-8 text; save it as UTF-8", displayPath(Path));
  // A comment in Latin-1 is no reason to refuse the file.
  const StringRef Text = Bytes.drop_front(textStart(Bytes));
  return std::unique_ptr<YamlReader>(new YamlReader(
      llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text), displayPath(Path), Notes));
}

Error YamlReader::read(const Handlers &Known) {
  yaml::document_iterator Document = Stream.begin();
  if (yaml::Node *Root = Document->getRoot(); Root && !llvm::isa<yaml::NullNode>(Root))
    keys(*Root, Known);
  if (!FirstError.empty())
    return failure("{}", FirstError);
  while (++Document != Stream.end()) {
    if (const yaml::Node *Root = Document->getRoot(); !Root || !llvm::isa<yaml::NullNode>(Root)) {
      Notes.push_back(fmt::format(
          "{}: only the first YAML document is read; remove the '---' between them", Name));
      break;
    }
  }
  return Error::success();
}

void YamlReader::entries(yaml::Node &Node,
                         llvm::function_ref<void(yaml::Node &, std::string, yaml::Node &)> Use) {
  auto *Map = llvm::dyn_cast<yaml::MappingNode>(&Node);
  if (!Map)
    return reject(Node, "expected lines of the form 'key: value'");
  llvm::StringSet<> Seen;
  for (yaml::KeyValueNode &Entry : *Map) {
    yaml::Node *KeyNode = Entry.getKey();
    const std::string Key = KeyNode ? text(*KeyNode) : "";
    yaml::Node *Value = KeyNode && FirstError.empty() ? Entry.getValue() : nullptr;
    if (!Value || !FirstError.empty())
      return;
    if (Seen.insert(Key).second)
      Use(*KeyNode, Key, *Value);
    else
      reject(*KeyNode, fmt::format("'{}' is given twice", Key));
    if (!FirstError.empty())
      return;
  }
}

void YamlReader::keys(yaml::Node &Node, const Handlers &Known) {
  entries(Node, [&](yaml::Node &KeyNode, const std::string &Key, yaml::Node &Value) {
    if (!Known.contains(Key))
      reject(KeyNode, fmt::format("unknown key '{}'{}", Key,
                                  suggestion(Key, llvm::to_vector(llvm::make_first_range(Known)))));
    else if (llvm::isa<yaml::NullNode>(Value))
      note(KeyNode, fmt::format("'{}' has no value, and so no effect", Key));
    else
      Known.at(Key)(Value);
  });
}

void YamlReader::each(yaml::Node &Node, llvm::function_ref<void(yaml::Node &)> Use) {
  auto *Items = llvm::dyn_cast<yaml::SequenceNode>(&Node);
  if (!Items)
    return Use(Node);
  for (yaml::Node &Item : *Items) {
    Use(Item);
    if (!FirstError.empty())
      return;
  }
}

std::string YamlReader::text(yaml::Node &Node, Check Validate) {
  llvm::SmallString<64> Storage;
  auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(&Node);
  const StringRef Value = Scalar ? Scalar->getValue(Storage) : "";
  if (!Scalar)
    reject(Node, "expected a single value; put a pattern that starts with '*' in quotes");
  else if (Validate)
    reject(Node, Validate(Value));
  return Value.str();
}

std::string YamlReader::oneOf(yaml::Node &Node, ArrayRef<StringRef> Choices) {
  std::string Value = text(Node);
  if (!llvm::is_contained(Choices, Value))
    reject(Node, fmt::format("'{}' is not one of {}", Value, llvm::join(Choices, ", ")));
  return Value;
}

void YamlReader::checkVersion(yaml::Node &Node, StringRef What, unsigned Version) {
  if (const std::string Value = text(Node); Value != std::to_string(Version))
    reject(Node,
           fmt::format("this hipshift reads {} of version {}, not '{}'", What, Version, Value));
}

void YamlReader::reject(yaml::Node &Node, const std::string &Cause) {
  if (!Cause.empty() && FirstError.empty())
    Stream.printError(&Node, Cause);
}

void YamlReader::note(const yaml::Node &Node, StringRef Message) {
  if (FirstError.empty())
    Notes.push_back(fmt::format("{}: {}", placeOf(Node), Message));
}

std::string YamlReader::placeOf(const yaml::Node &Node) const {
  // Finding the column too would read the whole line.
  return fmt::format("{}:{}", Name,
                     Sources.getBufferInfo(Sources.getMainFileID())
                         .getLineNumber(Node.getSourceRange().Start.getPointer()));
}

} // namespace hipshift
