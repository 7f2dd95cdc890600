#include "Workers/ParseQueue.h"

#include "llvm/Support/Program.h"

#include <csignal>
#include <cstring>

namespace hipshift {
namespace {

Error check(llvm::raw_fd_ostream &Out, StringRef Path) {
  const std::error_code Code = Out.error();
  Out.clear_error();
  return Code ? failure("{}: cannot write: {}", Path, Code.message()) : Error::success();
}

Expected<std::unique_ptr<llvm::raw_fd_ostream>> open(const ScratchFile &File) {
  std::error_code Code;
  auto Out = std::make_unique<llvm::raw_fd_ostream>(File.path(), Code, fs::CD_OpenExisting);
  if (Code)
    return failure("{}: cannot write: {}", File.path(), Code.message());
  Out->SetUnbuffered();
  return Out;
}

/// \p Cause is what LLVM says of a program that a signal ended.
bool isKilled([[maybe_unused]] StringRef Cause) {
#ifdef SIGKILL
  return Cause == strsignal(SIGKILL);
#else
  return false;
#endif
}

} // namespace

Slice ParseQueue::append(Digest Key, StringRef Bytes) {
  const auto [Place, IsNew] = Written.try_emplace(Key, Slice(Stream->tell(), Bytes.size()));
  // The extra byte gives an empty file an offset of its own.
  if (IsNew)
    *Stream << Bytes << '\n';
  return Place->second;
}

Error ParseQueue::add(const Unit &Sources, ArrayRef<Digest> Digests, const Options &Settings,
                      Receiver Then) {
  const std::string Choice = encode(Sources.Files.front().Source->tables().choice());
  ParseRequest Message{Sources, {}, Settings};
  const std::scoped_lock Guard(Lock);
  if (!Stream) {
    if (Error Bad = ScratchFile::create().moveInto(Input))
      return Bad;
    if (Error Bad = open(*Input).moveInto(Stream))
      return Bad;
  }
  const uint64_t Start = Stream->tell();
  Message.Tables = append(digestOf(Choice), Choice);
  for (const auto &[File, Key] : llvm::zip(Sources.Files, Digests))
    Message.Texts.push_back(append(Key, File.Source->text()));
  const std::string Bytes = encode(Message);
  const Slice Whole = append(digestOf(Bytes), Bytes);
  if (Error Bad = check(*Stream, Input->path())) {
    // What was written before is still good, and the rest will be written over.
    Written.clear();
    Stream->seek(Start);
    return Bad;
  }
  Files.push_back({Whole, Message.Texts.front(), std::move(Then), "crashed"});
  return Error::success();
}

void ParseQueue::deliver(Waiting &File, Expected<Changes> Port, bool HasParsed) {
  const Receiver Then = std::exchange(File.Then, nullptr);
  Expected<std::string> Text = RequestReader(Input->path().str()).bytes(File.Text);
  if (Text)
    return Then(*Text, std::move(Port), HasParsed);
  llvm::consumeError(Port.takeError());
  Then("", Text.takeError(), false);
}

Error ParseQueue::runWorker(StringRef Config, StringRef Output) {
  const std::optional<StringRef> Redirects[] = {Config, Output, ""};
  for (int Status = Paused; Status != Finished;) {
    // The redirection does not empty it.
    std::error_code Code;
    if (const llvm::raw_fd_ostream Emptied(Output, Code); Code)
      return failure("{}: cannot write: {}", Output, Code.message());
    std::string Cause;
    bool HasNotStarted = false;
    Status = llvm::sys::ExecuteAndWait(Shared.WorkerProgram, {Shared.WorkerProgram, WorkerArgument},
                                       std::nullopt, Redirects, 0, Shared.Limits.Megabytes, &Cause,
                                       &HasNotStarted);
    // These depend on the machine's load and not on the file, so they must not give another port.
    if (HasNotStarted)
      return failure("cannot start the parser: {}", Cause);
    if (isKilled(Cause))
      return failure("the parser was killed, as happens when the machine runs out of memory; run "
                     "again, with a lower -j");
    Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(Output);
    if (!Bytes)
      return Bytes.takeError();
    std::vector<ParseReply> Replies = decodeReplies((*Bytes)->getBuffer());
    if (Replies.empty())
      break;
    for (ParseReply &Reply : Replies) {
      Waiting &File = Files[Reply.Index];
      if (Reply.IsDone && Reply.Failure.empty())
        deliver(File, std::move(Reply.Result), true);
      else if (Reply.IsDone)
        deliver(File, failure("{}", Reply.Failure), true);
      else if (Status == OutOfTime)
        File.Cause =
            fmt::format("took over {} s of CPU time (--parse-timeout)", Shared.Limits.Seconds);
      else if (Status == OutOfMemory)
        File.Cause = fmt::format("needed over {} MB (--parse-memory)", Shared.Limits.Megabytes);
    }
  }
  return Error::success();
}

Error ParseQueue::runWorkers(llvm::ThreadPoolInterface &Pool) {
  enum : uint8_t { Counter, ParentLock, Config, FirstOutput };
  std::vector<std::unique_ptr<ScratchFile>> Scratch(
      FirstOutput + std::min<size_t>(Pool.getMaxConcurrency(), Files.size()));
  std::vector<std::string> Paths = {Input->path().str()};
  for (std::unique_ptr<ScratchFile> &File : Scratch) {
    if (Error Bad = ScratchFile::create().moveInto(File))
      return Bad;
    Paths.push_back(File->path().str());
  }
  WorkerConfig Message{Paths[0], Paths[1 + Counter],   Paths[1 + ParentLock], Paths,
                       {},       Shared.Limits.Seconds};
  for (const Waiting &File : Files)
    Message.Requests.push_back(File.Request);
  std::unique_ptr<llvm::raw_fd_ostream> Out, Held;
  if (Error Bad = llvm::joinErrors(open(*Scratch[Config]).moveInto(Out),
                                   open(*Scratch[ParentLock]).moveInto(Held)))
    return Bad;
  *Out << encode(Message);
  if (Error Bad = check(*Out, Scratch[Config]->path()))
    return Bad;
  Expected<fs::FileLocker> Alive = Held->lock();
  if (!Alive)
    return failure("{}: cannot lock: {}", Message.ParentLock, toString(Alive.takeError()));

  Error All = Error::success();
  for (const std::unique_ptr<ScratchFile> &Output : llvm::drop_begin(Scratch, FirstOutput)) {
    Pool.async([&] {
      Error Bad = runWorker(Scratch[Config]->path(), Output->path());
      const std::scoped_lock Guard(Lock);
      All = llvm::joinErrors(std::move(All), std::move(Bad));
    });
  }
  Pool.wait();
  return All;
}

void ParseQueue::run(llvm::ThreadPoolInterface &Pool) {
  if (Files.empty())
    return;
  // A large file that came last would keep one worker busy alone. The rest keep their order, as
  // neighbours share headers.
  std::ranges::stable_partition(Files,
                                [](const Waiting &File) { return File.Text.second > 250'000; });
  const std::string Failure = toString(runWorkers(Pool));
  RequestReader Reader(Input->path().str());
  for (Waiting &File : Files) {
    if (!File.Then)
      continue;
    Expected<ParseRequest> Message =
        Failure.empty() ? Reader.request(File.Request) : failure("{}", Failure);
    deliver(File,
            Message ? rewriteAfterParserDied(Message->Files, Message->Settings, File.Cause)
                    : Message.takeError(),
            false);
  }
}

} // namespace hipshift
