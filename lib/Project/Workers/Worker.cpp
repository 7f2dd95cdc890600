#include "Workers/Worker.h"

#include "llvm/Support/Process.h"

#include <chrono>
#include <thread>

namespace hipshift {
namespace {

using Clock = std::chrono::steady_clock;

/// The parent hears of results, and shows progress, only when a worker ends.
constexpr std::chrono::seconds BatchTime(5);

std::chrono::nanoseconds cpuTime() {
  llvm::sys::TimePoint<> Elapsed;
  std::chrono::nanoseconds User, System;
  llvm::sys::Process::GetTimeUsage(Elapsed, User, System);
  return User + System;
}

/// The limit is on CPU time, so that a busy or suspended machine does not change a port. One thread
/// parses, so that time passes no faster than the clock's.
void watchTime(const std::atomic<std::chrono::nanoseconds> &Deadline) {
  for (auto Used = cpuTime(); Used < Deadline.load(); Used = cpuTime())
    std::this_thread::sleep_for(Deadline.load() - Used);
  std::_Exit(OutOfTime);
}

/// The system frees the parent's lock however it dies.
void watchParent(const WorkerConfig &Config) {
  int Descriptor = -1;
  if (fs::openFileForReadWrite(Config.ParentLock, Descriptor, fs::CD_OpenExisting, fs::OF_None) ||
      !fs::lockFile(Descriptor)) {
    for (const std::string &Path : Config.TemporaryFiles)
      std::ignore = fs::remove(Path);
    std::_Exit(BadConfig);
  }
}

/// The number of the next request that no worker has.
size_t takeNumber(llvm::raw_fd_ostream &Counter, StringRef Path) {
  Expected<fs::FileLocker> Alone = Counter.lock();
  uint64_t Taken = 0;
  if (!Alone || fs::file_size(Path, Taken))
    std::_Exit(BadConfig);
  (Counter << '.').flush();
  if (Counter.has_error())
    std::_Exit(BadConfig);
  return Taken;
}

void send(const ParseReply &Reply) { (llvm::outs() << encode(Reply)).flush(); }

ParseReply answer(size_t Index, Expected<ParseRequest> Request) {
  ParseReply Reply{Index, true};
  if (Error Bad = Request
                      ? rewriteWithParser(Request->Files, Request->Settings).moveInto(Reply.Result)
                      : Request.takeError())
    Reply.Failure = toString(std::move(Bad));
  return Reply;
}

} // namespace

Expected<std::string> RequestReader::bytes(Slice Part) const {
  const auto Read = llvm::MemoryBuffer::getFileSlice(Input, Part.second, Part.first, true);
  if (!Read)
    return failure("{}: cannot read: {}", Input, Read.getError().message());
  return (*Read)->getBuffer().str();
}

Expected<ParseRequest> RequestReader::request(Slice Part) {
  const auto Read = [&](Slice From, auto &Message) -> Error {
    Expected<std::string> Bytes = bytes(From);
    if (!Bytes)
      return Bytes.takeError();
    return decode(*Bytes, Message) ? Error::success() : failure("{}: it is cut short", Input);
  };
  ParseRequest Request;
  if (Error Bad = Read(Part, Request))
    return Bad;
  std::shared_ptr<const Tables> &Chosen = Rows[Request.Tables];
  if (TableChoice Choice; !Chosen) {
    if (Error Bad = Read(Request.Tables, Choice))
      return Bad;
    Chosen = std::make_shared<const Tables>(std::move(Choice));
  }
  for (const auto &[File, Text] : llvm::zip(Request.Files.Files, Request.Texts)) {
    if ((File.Source = Pool.find(Text)))
      continue;
    Expected<std::string> Bytes = bytes(Text);
    if (!Bytes)
      return Bytes.takeError();
    File.Source = std::make_shared<const SourceFile>(std::move(*Bytes), Chosen);
    if (&File != Request.Files.Files.data())
      Pool.add(Text, File.Source);
  }
  Pool.makeRoomFor(Request.Files);
  return Request;
}

int serveParseRequest() {
  llvm::sys::Process::PreventCoreFiles();
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { std::_Exit(OutOfMemory); });
  std::set_new_handler([] { std::_Exit(OutOfMemory); });

  WorkerConfig Config;
  const auto Bytes = llvm::MemoryBuffer::getSTDIN();
  if (!Bytes || !decode((*Bytes)->getBuffer(), Config))
    return BadConfig;
  std::error_code Code;
  llvm::raw_fd_ostream Counter(Config.Counter, Code, fs::CD_OpenExisting, fs::FA_Write,
                               fs::OF_Append);
  if (Code)
    return BadConfig;

  // From here on it leaves by _Exit, as the watchers must outlive a parser that never returns.
  const std::chrono::seconds Limit(Config.Seconds);
  const Clock::time_point Start = Clock::now();
  std::atomic<std::chrono::nanoseconds> Deadline = cpuTime() + Limit;
  std::thread(watchTime, std::cref(Deadline)).detach();
  std::thread(watchParent, std::cref(Config)).detach();

  RequestReader Reader(Config.Input);
  while (Clock::now() - Start < BatchTime) {
    const size_t Index = takeNumber(Counter, Config.Counter);
    if (Index >= Config.Requests.size())
      std::_Exit(Finished);
    Deadline = cpuTime() + Limit;
    send({Index});
    send(answer(Index, Reader.request(Config.Requests[Index])));
  }
  std::_Exit(Paused);
}

} // namespace hipshift
