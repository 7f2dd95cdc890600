// The process in which the parser runs, as Clang can crash or run away on broken input.

#ifndef HIPSHIFT_LIB_PROJECT_WORKERS_WORKER_H
#define HIPSHIFT_LIB_PROJECT_WORKERS_WORKER_H

#include "Files.h"
#include "Inputs/SourcePool.h"
#include "Workers/Messages.h"

namespace hipshift {

enum WorkerStatus : uint8_t { Finished, Paused, BadConfig, OutOfTime, OutOfMemory };

/// Reads requests back from the workers' input, and keeps their headers for the next.
class RequestReader {
public:
  explicit RequestReader(std::string Input) : Input(std::move(Input)) {}

  Expected<std::string> bytes(Slice Part) const;
  /// With its sources.
  Expected<ParseRequest> request(Slice Part);

private:
  std::string Input;
  SourcePool Pool;
  std::map<Slice, std::shared_ptr<const Tables>> Rows;
};

} // namespace hipshift

#endif
