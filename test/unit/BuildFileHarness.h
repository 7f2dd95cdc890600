// Ports build files of a project that is only in memory.

#ifndef HIPSHIFT_TEST_UNIT_BUILDFILEHARNESS_H
#define HIPSHIFT_TEST_UNIT_BUILDFILEHARNESS_H

#include "hipshift/BuildFiles/BuildFile.h"
#include "hipshift/Core/Text.h"

#include <gtest/gtest.h>

#include <deque>
#include <map>

namespace hipshift {

/// Names start at the project's root.
class FakeProject : public BuildTree {
public:
  void addFile(StringRef Name, StringRef Text) { Files["/p/" + Name.str()] = {Text.str(), {}}; }
  void addSource(StringRef Name, SourceNeeds Needs = {true, true}) {
    Files["/p/" + Name.str()] = {"", std::move(Needs)};
  }

  std::string portOnce(StringRef Name, StringRef Text) {
    Options.Path = "/p/" + Name.str();
    Last = portBuildFile(Text, Options, *this, *makeBuildFileCache());
    EXPECT_FALSE(errorToBool(sortEdits(Last.Change.Edits)));
    return applyEdits(Text, Last.Change.Edits);
  }

  /// Also holds that a second port changes nothing, and that line endings and a BOM do not matter.
  std::string port(StringRef Name, StringRef Text) {
    const auto ForWindows = [](StringRef Lines) {
      return "\xEF\xBB\xBF" + withLineEnding(Lines, "\r\n");
    };
    const std::string Ported = portOnce(Name, Text);
    EXPECT_EQ(portOnce(Name, Ported), Ported);
    if (Text.contains('\n')) {
      EXPECT_EQ(portOnce(Name, ForWindows(Text)), ForWindows(Ported));
    }
    return portOnce(Name, Text);
  }

  /// Those of the last port, one on each line.
  std::string findings() const {
    std::string Lines;
    for (const Finding &Found : Last.Change.Findings)
      Lines +=
          fmt::format("{} {}\n", Found.Level == Severity::Error ? "error" : "warning", Found.Rule);
    return Lines;
  }

  std::optional<StringRef> read(StringRef Path) override {
    return has(Path) ? std::optional<StringRef>(Files[Path.str()].first) : std::nullopt;
  }
  bool has(StringRef Path) override { return Files.contains(Path.str()); }
  ArrayRef<std::string> filesUnder(StringRef Folder) override {
    std::vector<std::string> &Paths = Listings.emplace_back();
    for (const auto &Entry : Files)
      if (Entry.first.starts_with(Folder.str() + "/"))
        Paths.push_back(Entry.first);
    return Paths;
  }
  ArrayRef<BuildText> makefilesUnder(StringRef Folder) override {
    return Makefiles.emplace_back(readMakefiles(*this, Folder));
  }
  SourceNeeds needs(StringRef Source) override { return Files.at(Source.str()).second; }
  bool isExcluded(StringRef) override { return false; }

  BuildOptions Options{.Targets = {"gfx942"}};
  PortedBuild Last;

private:
  std::map<std::string, std::pair<std::string, SourceNeeds>> Files;
  std::deque<std::vector<std::string>> Listings;
  std::deque<std::vector<BuildText>> Makefiles;
};

} // namespace hipshift

#endif
