// Collects the files that need the parser, and has workers parse them. A worker takes one file
// after another, so it starts, and lexes a shared header, once and not for each file.

#ifndef HIPSHIFT_LIB_PROJECT_WORKERS_PARSEQUEUE_H
#define HIPSHIFT_LIB_PROJECT_WORKERS_PARSEQUEUE_H

#include "Workers/Worker.h"

#include "llvm/Support/ThreadPool.h"

namespace hipshift {

class ParseQueue {
public:
  /// Gets the file's text and its port. If the worker died, that is the port by tokens with a
  /// finding, and \p HasParsed is false.
  using Receiver = std::function<void(StringRef Text, Expected<Changes> Port, bool HasParsed)>;

  explicit ParseQueue(const SharedOptions &Shared) : Shared(Shared) {}

  /// From any thread. Equal digests stand for equal files. Only the files' bytes are kept, on disk.
  Error add(const Unit &Sources, ArrayRef<Digest> Digests, const Options &Settings, Receiver Then);
  /// Calls every receiver once, from any thread of \p Pool.
  void run(llvm::ThreadPoolInterface &Pool);

private:
  struct Waiting {
    Slice Request, Text;
    Receiver Then;
    std::string Cause; ///< why the parser died
  };

  Slice append(Digest Key, StringRef Bytes);
  Error runWorkers(llvm::ThreadPoolInterface &Pool);
  Error runWorker(StringRef Config, StringRef Output);
  void deliver(Waiting &File, Expected<Changes> Port, bool HasParsed);

  const SharedOptions &Shared;
  std::mutex Lock;
  std::unique_ptr<ScratchFile> Input;
  std::unique_ptr<llvm::raw_fd_ostream> Stream;
  llvm::DenseMap<Digest, Slice> Written;
  std::vector<Waiting> Files;
};

} // namespace hipshift

#endif
