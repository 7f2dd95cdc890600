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

Error writeDepfile(const Request &Job, const Setup &Settings, ArrayRef<std::string> Read) {
  if (Job.Step.Depfile.empty())
    return Error::success();
  std::set<std::string> Paths(Read.begin(), Read.end());
  for (const std::string &Path : Settings.filesRead())
    Paths.insert(resolve(Path));
  Paths.insert(Job.WorkerProgram);

  std::string Text = forMake(Job.Step.Stamp.empty() ? Job.OutputFile : Job.Step.Stamp) + ":";
  for (const std::string &Path : Paths)
    Text += " \\\n  " + forMake(Path);
  Text += "\n";
  // So that Make goes on when one is deleted. CMake adds these itself.
  if (Job.FlagFiles.empty())
    for (const std::string &Path : Paths)
      Text += forMake(Path) + ":\n";
  return writeFile(resolve(Job.Step.Depfile), Text);
}

} // namespace hipshift
