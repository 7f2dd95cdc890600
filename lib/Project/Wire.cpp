#include "Wire.h"

#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"

namespace hipshift {
namespace {

namespace msgpack = llvm::msgpack;

// Each message's fields, listed once for both directions. The bindings stop compiling when a field
// is added and not listed.

void fields(auto &Io, Options &O) {
  auto &[A, B, C, D, E, F, G, H, I, J, K, L] = O;
  Io(A, B, C, D, E, F, G, H, I, J, K, L);
}
void fields(auto &Io, Unit::File &File) {
  auto &[A, B, C, D] = File;
  Io(A, B, C, D);
}
void fields(auto &Io, Finding &Found) {
  auto &[A, B, C, D, E] = Found;
  Io(A, B, C, D, E);
}
void fields(auto &Io, Changes &All) {
  auto &[A, B, C, D] = All;
  Io(A, B, C, D);
}
void fields(auto &Io, Requirement &Need) {
  auto &[A, B, C] = Need;
  Io(A, B, C);
}
void fields(auto &Io, UserMapping &Entry) {
  auto &[A, B, C, D] = Entry;
  Io(A, B, C, D);
}
void fields(auto &Io, TableChoice &Choice) {
  auto &[A, B, C, D] = Choice;
  Io(A, B, C, D);
}
void fields(auto &Io, Edit &E) { Io(E.Offset, E.Length, E.Text); }
void fields(auto &Io, ParseRequest &M) { Io(M.Files, M.Settings, M.Seconds); }
void fields(auto &Io, ParseReply &M) { Io(M.Result, M.Failure); }

template <class T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

using Macros = decltype(Options::Macros);

class Encoder {
public:
  explicit Encoder(llvm::raw_ostream &Out) : Writer(Out) {}
  void operator()(auto &...Values) { (put(Values), ...); }

private:
  template <class T> void put(T &Value) {
    if constexpr (Number<T>)
      Writer.write(static_cast<int64_t>(Value));
    else
      fields(*this, Value);
  }
  void put(std::string &Text) { Writer.write(StringRef(Text)); }
  void put(std::shared_ptr<const SourceFile> &File) { Writer.write(File->text()); }
  void put(Unit &All) {
    TableChoice Choice = All.Files.front().Source->tables().choice();
    (*this)(Choice, All.Files);
  }
  template <class T> void put(std::vector<T> &Items) {
    Writer.write(static_cast<int64_t>(Items.size()));
    for (T &Item : Items)
      put(Item);
  }
  void put(Macros &All) {
    Writer.write(static_cast<int64_t>(All.size()));
    for (const auto &[Name, Value] : All) {
      Writer.write(StringRef(Name));
      Writer.write(static_cast<int64_t>(Value.has_value()));
      Writer.write(StringRef(Value.value_or("")));
    }
  }

  msgpack::Writer Writer;
};

class Decoder {
public:
  explicit Decoder(StringRef Bytes) : Reader(Bytes) {}
  void operator()(auto &...Values) { (take(Values), ...); }

  bool IsWhole = true;

private:
  msgpack::Object next() {
    msgpack::Object Value;
    IsWhole &= llvm::expectedToOptional(Reader.read(Value)).value_or(false);
    return Value;
  }
  int64_t number() {
    const msgpack::Object Value = next();
    return Value.Kind == msgpack::Type::UInt ? static_cast<int64_t>(Value.UInt) : Value.Int;
  }
  std::string text() {
    const msgpack::Object Value = next();
    return Value.Kind == msgpack::Type::String ? Value.Raw.str() : "";
  }

  template <class T> void take(T &Value) {
    if constexpr (Number<T>)
      Value = static_cast<T>(number());
    else
      fields(*this, Value);
  }
  void take(std::string &Text) { Text = text(); }
  void take(std::shared_ptr<const SourceFile> &File) {
    File = std::make_shared<const SourceFile>(text(), Rows);
  }
  void take(Unit &All) {
    TableChoice Choice;
    take(Choice);
    Rows = std::make_shared<const Tables>(std::move(Choice));
    take(All.Files);
  }
  template <class T> void take(std::vector<T> &Items) {
    Items.clear();
    for (int64_t Left = number(); Left > 0 && IsWhole; --Left)
      take(Items.emplace_back());
  }
  void take(Macros &All) {
    for (int64_t Left = number(); Left > 0 && IsWhole; --Left) {
      std::optional<std::string> &Value = All[text()];
      const bool IsDefined = number() != 0;
      Value = text();
      if (!IsDefined)
        Value.reset();
    }
  }

  msgpack::Reader Reader;
  std::shared_ptr<const Tables> Rows;
};

std::string encodeAny(auto &Message) {
  std::string Bytes;
  llvm::raw_string_ostream Out(Bytes);
  Encoder Io(Out);
  Io(Message);
  return Bytes;
}

bool decodeAny(StringRef Bytes, auto &Message) {
  Decoder Io(Bytes);
  Io(Message);
  return Io.IsWhole;
}

} // namespace

std::string encode(ParseRequest Message) { return encodeAny(Message); }
std::string encode(ParseReply Message) { return encodeAny(Message); }
bool decode(StringRef Bytes, ParseRequest &Message) { return decodeAny(Bytes, Message); }
bool decode(StringRef Bytes, ParseReply &Message) { return decodeAny(Bytes, Message); }

} // namespace hipshift
