#include "BuildPort.h"

#include "hipshift/BuildFiles/BuildFile.h"

namespace hipshift {

Changes BuildPort::port(const Item &File, StringRef Text) {
  return portBuildFile(Text, Settings.extension(*File.Folder), [&](StringRef Name) {
    return Settings.isExcluded(resolve(Name.ltrim('/'), path::parent_path(File.Path)),
                               *File.Folder);
  });
}

void BuildPort::settleFindings() {}

} // namespace hipshift
