// Ports a build file, which follows from the sources that it builds.

#ifndef HIPSHIFT_LIB_PROJECT_BUILDPORT_H
#define HIPSHIFT_LIB_PROJECT_BUILDPORT_H

#include "Item.h"

namespace hipshift {

/// Is made once the sources among \p Items are analysed. Any thread may call port().
class BuildPort {
public:
  BuildPort(const Setup &Settings, std::vector<Item> &Items) : Settings(Settings), Items(Items) {}

  Changes port(const Item &File, StringRef Text);
  /// Takes from the sources the findings that the ported build files have settled.
  void settleFindings();

private:
  const Setup &Settings;
  [[maybe_unused]] std::vector<Item> &Items;
};

} // namespace hipshift

#endif
