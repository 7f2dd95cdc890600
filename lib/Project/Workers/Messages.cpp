#include "Workers/Messages.h"

#include "hipshift/BuildFiles/BuildFile.h"

#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/BinaryFormat/MsgPackWriter.h"

namespace hipshift {
namespace {

namespace msgpack = llvm::msgpack;

// Each message's fields, listed once for both directions. The bindings stop compiling when a field
// is added and not listed.

void fields(auto &Io, ClaimedCuda &Claim) { Io(Claim.Capability, Claim.Version); }
void fields(auto &Io, Options &O) {
  auto &[A, B, C, D, E, F, G, H, I, J, K, L, M] = O;
  Io(A, B, C, D, E, F, G, H, I, J, K, L, M);
}
void fields(auto &Io, Unit::File &File) {
  auto &[Source, A, B, C] = File;
  Io(A, B, C);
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
void fields(auto &Io, BuildOptions &O) {
  auto &[A, B, C, D, E] = O;
  Io(A, B, C, D, E);
}
void fields(auto &Io, SourceNeeds &Needs) {
  auto &[A, B, C, D, E, F, G, H, I, J, K, L, M] = Needs;
  Io(A, B, C, D, E, F, G, H, I, J, K, L, M);
}
void fields(auto &Io, Edit &E) { Io(E.Offset, E.Length, E.Text); }
void fields(auto &Io, Span &S) { Io(S.Begin, S.End); }
void fields(auto &Io, Slice &S) { Io(S.first, S.second); }
void fields(auto &Io, Unit &All) { Io(All.Files); }
void fields(auto &Io, SourceOutline::Header &I) { Io(I.Spelling, I.Path); }
void fields(auto &Io, SourceOutline &Outline) {
  auto &[A, B, C, D, E, F] = Outline;
  Io(A, B, C, D, E, F);
}
void fields(auto &Io, WorkerConfig &M) {
  Io(M.Input, M.Counter, M.ParentLock, M.TemporaryFiles, M.Requests, M.Seconds);
}
void fields(auto &Io, ParseRequest &M) { Io(M.Files, M.Texts, M.Settings, M.Tables); }
void fields(auto &Io, ParseReply &M) { Io(M.Index, M.IsDone, M.Result, M.Failure); }
void fields(auto &Io, PortedSource &M) { Io(M.Change, M.Comments); }
void fields(auto &Io, TreeQuery &Q) { Io(Q.What, Q.Path, Q.Answer); }
void fields(auto &Io, BuildRecord &M) { Io(M.Port, M.Served, M.Queries); }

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
  template <class T> void put(std::vector<T> &Items) {
    Writer.write(static_cast<int64_t>(Items.size()));
    for (T &Item : Items)
      put(Item);
  }
  void put(std::set<std::string> &Words) {
    std::vector<std::string> Listed(Words.begin(), Words.end());
    put(Listed);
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
  template <class T> void take(std::vector<T> &Items) {
    Items.clear();
    for (int64_t Left = number(); Left > 0 && IsWhole; --Left)
      take(Items.emplace_back());
  }
  void take(std::set<std::string> &Words) {
    std::vector<std::string> Listed;
    take(Listed);
    Words = {Listed.begin(), Listed.end()};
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
};

} // namespace

template <class Message> std::string encode(const Message &Sent) {
  std::string Bytes;
  llvm::raw_string_ostream Out(Bytes);
  Encoder Io(Out);
  Io(const_cast<Message &>(Sent)); // the lists of fields serve both directions
  return Bytes;
}

template <class Message> bool decode(StringRef Bytes, Message &Received) {
  Decoder Io(Bytes);
  Io(Received);
  return Io.IsWhole;
}

std::vector<ParseReply> decodeReplies(StringRef Bytes) {
  std::vector<ParseReply> All;
  Decoder Io(Bytes);
  while (Io.IsWhole)
    Io(All.emplace_back());
  All.pop_back();
  return All;
}

template std::string encode(const WorkerConfig &);
template std::string encode(const ParseRequest &);
template std::string encode(const ParseReply &);
template std::string encode(const PortedSource &);
template std::string encode(const SourceOutline &);
template std::string encode(const TableChoice &);
template std::string encode(const BuildOptions &);
template std::string encode(const SourceNeeds &);
template std::string encode(const BuildRecord &);
template bool decode(StringRef, BuildRecord &);
template bool decode(StringRef, WorkerConfig &);
template bool decode(StringRef, ParseRequest &);
template bool decode(StringRef, PortedSource &);
template bool decode(StringRef, SourceOutline &);
template bool decode(StringRef, TableChoice &);

} // namespace hipshift
