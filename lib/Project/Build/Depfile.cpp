#include "Build/Depfile.h"

#include "Files.h"

#include <set>

namespace hipshift {
namespace {

std::string forMake(StringRef Path) {
  std::string Text;
  for (const char C : path::convert_to_slash(Path)) {
    if (C == ' ' || C == '#' || C == '$')
      Text += C == '$' ? '$' : '\\';
    Text += C;
  }
  return Text;
}

} // namespace

std::string depfileText(StringRef Target, ArrayRef<std::string> Read, const SharedOptions &Shared,
                        const Setup &Settings) {
  std::set<std::string> Paths(Read.begin(), Read.end());
  for (const std::string &Path : Settings.filesRead())
    Paths.insert(resolve(Path));
  Paths.insert(Shared.WorkerProgram);

  std::string Text = forMake(Target) + ":";
  for (const std::string &Path : Paths)
    Text += " \\\n  " + forMake(Path);
  Text += "\n";
  // So that Make goes on when one is deleted. CMake adds these itself.
  if (Shared.FlagFiles.empty())
    for (const std::string &Path : Paths)
      Text += forMake(Path) + ":\n";
  return Text;
}

} // namespace hipshift
