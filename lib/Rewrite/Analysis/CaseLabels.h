// The labels of a switch, and the statements that belong to them.

#ifndef HIPSHIFT_LIB_REWRITE_ANALYSIS_CASELABELS_H
#define HIPSHIFT_LIB_REWRITE_ANALYSIS_CASELABELS_H

#include "Preprocessor/Reach.h"

namespace hipshift {

struct Label {
  const Token *First, *Last, *Name;
  bool IsWholeArm; ///< a macro that brings its statements along
};

/// The label whose value is \p Name.
std::optional<Label> labelAt(const Reach &Files, const Token &Name);

/// Whether control can reach \p T from the statement or label before it.
bool isFallenInto(const Token &T);

/// The last token before the next label, or the label's own if the statements cross an #if.
const Token &endOfArm(const Reach &Files, const Label &L);

} // namespace hipshift

#endif
