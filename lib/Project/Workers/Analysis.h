// Works out each file's edits and findings, in parallel. Nothing is written.

#ifndef HIPSHIFT_LIB_PROJECT_WORKERS_ANALYSIS_H
#define HIPSHIFT_LIB_PROJECT_WORKERS_ANALYSIS_H

#include "Inputs/Item.h"
#include "Inputs/UnitLoader.h"
#include "Results/Verdict.h"
#include "Workers/ParseQueue.h"

namespace hipshift {

/// The items point into it, so it must outlive them.
class Analyser {
public:
  Analyser(const Request &Job, const Setup &Settings)
      : Job(Job), Settings(Settings), Disk(Job, Settings), Loader(Disk) {}

  void analyseAll(std::vector<Item> &Items);
  void analyse(Item &File, StringRef Text);
  size_t judge(Item &File) const { return hipshift::judge(Job, Settings, File); }
  UnitLoader &loader() { return Loader; }

private:
  /// Finishes the file at once, or leaves that to \p Queue.
  void start(Item &File, StringRef Text, ParseQueue &Queue);
  Error portSource(Item &File, StringRef Text, ParseQueue &Queue);
  void conclude(Item &File, StringRef Text, PortedSource Port);
  void fail(Item &File, std::string Message);
  void countOne();

  const Request &Job;
  const Setup &Settings;
  Cache Disk;
  UnitLoader Loader;
  std::mutex ProgressLock;
  size_t Done = 0, Total = 0;
};

} // namespace hipshift

#endif
