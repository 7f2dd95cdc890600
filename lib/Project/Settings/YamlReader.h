// What the readers of the settings and of mapping files share.

#ifndef HIPSHIFT_LIB_PROJECT_SETTINGS_YAMLREADER_H
#define HIPSHIFT_LIB_PROJECT_SETTINGS_YAMLREADER_H

#include "hipshift/Core/Support.h"

#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

#include <functional>
#include <map>

namespace hipshift {

namespace yaml = llvm::yaml;

/// Walks the nodes itself, where YAML I/O would, to give each error the line of its value.
/// The walk ends at the first error, as LLVM would skip a nested value by recursion without a
/// limit.
class YamlReader {
public:
  using Handlers = std::map<StringRef, std::function<void(yaml::Node &)>>;
  /// Returns why a value is invalid, or an empty string.
  using Check = std::string (*)(StringRef);

  static Expected<std::unique_ptr<YamlReader>> open(StringRef Path,
                                                    std::vector<std::string> &Notes);

  /// Calls the handler of each top-level key. Returns the first error, with its file and line.
  Error read(const Handlers &Known);

  void keys(yaml::Node &Node, const Handlers &Known);
  /// Calls \p Use with each key and its value.
  void entries(yaml::Node &Node,
               llvm::function_ref<void(yaml::Node &, std::string, yaml::Node &)> Use);
  /// One value may stand for a list of one.
  void each(yaml::Node &Node, llvm::function_ref<void(yaml::Node &)> Use);
  std::string text(yaml::Node &Node, Check Validate = nullptr);
  std::string oneOf(yaml::Node &Node, ArrayRef<StringRef> Choices);
  void checkVersion(yaml::Node &Node, StringRef What, unsigned Version);

  /// An empty \p Cause is no error.
  void reject(yaml::Node &Node, const std::string &Cause);
  /// For what is valid and has no effect.
  void note(const yaml::Node &Node, StringRef Message);
  /// FILE:LINE
  std::string placeOf(const yaml::Node &Node) const;

private:
  YamlReader(std::string Text, std::string Name, std::vector<std::string> &Notes);

  std::string Text, Name, FirstError;
  std::vector<std::string> &Notes;
  llvm::SourceMgr Sources;
  yaml::Stream Stream;
};

} // namespace hipshift

#endif
