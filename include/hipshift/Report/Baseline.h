// The findings that a project has accepted. docs/ci.md has the format.

#ifndef HIPSHIFT_REPORT_BASELINE_H
#define HIPSHIFT_REPORT_BASELINE_H

#include "hipshift/Core/Diagnostic.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>

namespace hipshift {

/// What a finding is known by. No line number is part of it.
struct BaselineEntry {
  std::string Path, Rule, Code, Message;

  static BaselineEntry of(const Diagnostic &D, StringRef Path);
  auto operator<=>(const BaselineEntry &) const = default;
};

/// How often each is accepted.
using Baseline = std::map<BaselineEntry, size_t>;

/// An error gives the cause, and not the file.
Expected<Baseline> parseBaseline(StringRef Text);
bool isNewerBaseline(StringRef Text);
std::string baselineText(const Baseline &Entries);

/// Says for each of \p Found whether \p Entries accept it, and takes out of them what does.
std::vector<bool> accept(ArrayRef<BaselineEntry> Found, Baseline &Entries);

} // namespace hipshift

#endif
