#include "Worker.h"

#include "Files.h"
#include "Wire.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <chrono>
#include <thread>

namespace hipshift {
namespace {

constexpr int OutOfTime = 3;
constexpr int OutOfMemory = 4;

} // namespace

Expected<Changes> rewriteInWorker(const Unit &Files, const Options &Settings, const Request &Job) {
  std::unique_ptr<ScratchFile> In;
  std::unique_ptr<ScratchFile> Out;
  if (Error Bad = ScratchFile::create().moveInto(In))
    return Bad;
  if (Error Bad = ScratchFile::create().moveInto(Out))
    return Bad;
  if (Error Bad = writeFile(In->path(), encode(ParseRequest{Files, Settings, Job.Limits.Seconds}),
                            In->path()))
    return Bad;

  // LLVM's own time limit is an alarm, which threads cannot share. The worker keeps its own time.
  std::string Fault;
  const std::optional<StringRef> Redirects[] = {In->path(), Out->path(), ""};
  const int Status =
      llvm::sys::ExecuteAndWait(Job.WorkerProgram, {Job.WorkerProgram, WorkerArgument},
                                std::nullopt, Redirects, 0, Job.Limits.Megabytes, &Fault);
  Expected<std::unique_ptr<llvm::MemoryBuffer>> Bytes = readFile(Out->path());
  if (!Bytes)
    return Bytes.takeError();
  if (ParseReply Reply; Status == 0 && decode((*Bytes)->getBuffer(), Reply)) {
    if (!Reply.Failure.empty())
      return failure("{}", Reply.Failure);
    return std::move(Reply.Result);
  }
  return rewriteAfterParserDied(
      Files, Settings,
      Status == OutOfTime ? fmt::format("took over {} s (--parse-timeout)", Job.Limits.Seconds)
      : Status == OutOfMemory
          ? fmt::format("needed over {} MB (--parse-memory)", Job.Limits.Megabytes)
          : "crashed");
}

int serveParseRequest() {
  llvm::sys::Process::PreventCoreFiles();
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { std::_Exit(OutOfMemory); });
  std::set_new_handler([] { std::_Exit(OutOfMemory); });

  ParseRequest Message;
  const auto Bytes = llvm::MemoryBuffer::getSTDIN();
  if (!Bytes || !decode((*Bytes)->getBuffer(), Message) || Message.Files.Files.empty())
    return 2;
  // Detached, as it must outlive a parser that never returns.
  std::thread([Limit = std::chrono::seconds(Message.Seconds)] {
    std::this_thread::sleep_for(Limit);
    std::_Exit(OutOfTime);
  }).detach();

  ParseReply Reply;
  if (Error Bad = rewriteWithParser(Message.Files, Message.Settings).moveInto(Reply.Result))
    Reply.Failure = toString(std::move(Bad));
  llvm::outs() << encode(std::move(Reply));
  return 0;
}

} // namespace hipshift
