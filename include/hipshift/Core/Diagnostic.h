// Findings with their places, ready to be shown.

#ifndef HIPSHIFT_CORE_DIAGNOSTIC_H
#define HIPSHIFT_CORE_DIAGNOSTIC_H

#include "hipshift/Core/Finding.h"

namespace hipshift {

/// Both count from 1, and the column counts characters.
struct Position {
  size_t Line = 0, Column = 0;
};

/// An edit, placed as a person or an editor counts.
struct Replacement {
  Position Begin, End;
  std::string Text;
};

/// A finding that can be shown without the file at hand.
struct Diagnostic {
  Finding What;
  std::string Path;  ///< as the user would write it
  size_t Line = 0;   ///< from 1; 0 where the finding is about the whole file
  size_t Column = 0; ///< from 1, in characters
  Position End;      ///< just past it
  /// The source line around the finding, and two lines on each side. A very long line is cut.
  std::string Before, Marked, After;
  std::vector<std::string> Above, Below;
  /// The line without its comments and layout, by which the finding is known when it has moved.
  std::string Code;
  std::string RepositoryPath;
  std::vector<Replacement> Fix;
  std::vector<std::string> FixedLines; ///< the first few

  bool isError() const { return What.Level == Severity::Error; }
};

/// Places things in one file's text, which must outlive it. Places that are near each other, even
/// on a very long line, cost little.
class Locator {
public:
  /// \p Comments are parts of \p Text.
  Locator(StringRef Path, StringRef Text, ArrayRef<StringRef> Comments = {});

  StringRef text() const { return Text; }
  size_t lineCount() const { return Starts.size(); }
  size_t startOf(size_t Line) const { return Starts[Line - 1]; }
  /// Without its ending.
  StringRef line(size_t Line) const;
  /// The line without its comments, and without the blanks at its ends.
  StringRef code(size_t Line) const;

  Position position(size_t Offset);
  Diagnostic locate(Finding Found);

private:
  std::string Path;
  StringRef Text;
  std::string Uncommented;
  std::vector<size_t> Starts;
  size_t LastOffset = 0;
  Position Last;
};

/// Places findings in \p Text, and returns them in file order.
std::vector<Diagnostic> locate(std::vector<Finding> Findings, StringRef Path, StringRef Text);

/// Of one file.
void sortByPlace(std::vector<Diagnostic> &Diagnostics);

} // namespace hipshift

#endif
