// What LLVM's JSON needs around it for files and text that users made.

#ifndef HIPSHIFT_CORE_JSON_H
#define HIPSHIFT_CORE_JSON_H

#include "hipshift/Core/Support.h"

#include "llvm/Support/JSON.h"

namespace hipshift {

namespace json = llvm::json;

/// \p Bytes with U+FFFD for each byte that is not UTF-8, so that columns stay as they are.
std::string unicode(StringRef Bytes);

/// Takes a byte order mark, and refuses nesting that would overflow the parser's stack.
Expected<json::Value> parseJson(StringRef Text);

} // namespace hipshift

#endif
