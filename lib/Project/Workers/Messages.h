// The messages to and from workers, and the cache entries. In MessagePack, as source need not be
// UTF-8.

#ifndef HIPSHIFT_LIB_PROJECT_WORKERS_MESSAGES_H
#define HIPSHIFT_LIB_PROJECT_WORKERS_MESSAGES_H

#include "Inputs/Outline.h"
#include "Workers/Cache.h"

#include <set>

namespace hipshift {

/// An offset and a size, in the file that holds the workers' input.
using Slice = std::pair<uint64_t, uint64_t>;

/// What a worker reads as it starts.
struct WorkerConfig {
  std::string Input;      ///< the file that the slices are of
  std::string Counter;    ///< a file with a byte for each request that a worker has taken
  std::string ParentLock; ///< a file that is locked while the parent lives
  std::vector<std::string> TemporaryFiles; ///< to remove if the parent has died
  std::vector<Slice> Requests;
  unsigned Seconds = 0;
};

/// A unit without its sources, and something that stands for each of them.
struct ParseRequest {
  Unit Files;
  std::vector<Slice> Texts;
  Options Settings;
  Slice Tables;
};

/// A worker sends one as it takes a request, and another when it is done.
struct ParseReply {
  size_t Index = 0;
  bool IsDone = false;
  Changes Result;
  std::string Failure;
};

struct PortedSource {
  Changes Change;
  std::vector<Span> Comments;
};

/// A query that a build file's port made of its BuildTree, with a digest of the answer.
struct TreeQuery {
  enum class Kind : uint8_t { Read, Has, FilesUnder, Needs, IsExcluded, MakefilesUnder };

  Kind What = Kind::Read;
  std::string Path;
  Digest Answer;
};

struct BuildRecord {
  PortedSource Port;
  std::set<std::string> Served;
  std::vector<TreeQuery> Queries;
};

/// For the types that the end of Messages.cpp lists.
template <class Message> std::string encode(const Message &Sent);
/// False if the message is cut short.
template <class Message> bool decode(StringRef Bytes, Message &Received);
/// As many as are whole.
std::vector<ParseReply> decodeReplies(StringRef Bytes);

} // namespace hipshift

#endif
