// Works out each file's edits and findings, in parallel. Nothing is written.

#ifndef HIPSHIFT_LIB_PROJECT_ANALYSIS_H
#define HIPSHIFT_LIB_PROJECT_ANALYSIS_H

#include "Item.h"
#include "UnitLoader.h"
#include "Verdict.h"

namespace hipshift {

/// The items point into it, so it must outlive them.
class Analyser {
public:
  Analyser(const Request &Job, const Setup &Settings) : Job(Job), Settings(Settings) {}

  void analyseAll(std::vector<Item> &Items);
  void analyse(Item &File, StringRef Text);
  size_t judge(Item &File) const { return hipshift::judge(Job, Settings, File); }
  UnitLoader &loader() { return Loader; }

private:
  void conclude(Item &File, StringRef Text, ArrayRef<StringRef> Comments) const;
  Expected<Changes> portSource(Item &File, StringRef Text, std::vector<StringRef> &Comments);

  const Request &Job;
  const Setup &Settings;
  UnitLoader Loader;
};

} // namespace hipshift

#endif
