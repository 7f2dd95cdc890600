// The few LLVM and fmt names that every layer uses.

#ifndef HIPSHIFT_CORE_SUPPORT_H
#define HIPSHIFT_CORE_SUPPORT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

template <> struct fmt::formatter<llvm::StringRef> : fmt::formatter<fmt::string_view> {
  template <class Context> auto format(llvm::StringRef Text, Context &Out) const {
    return fmt::formatter<fmt::string_view>::format({Text.data(), Text.size()}, Out);
  }
};

namespace hipshift {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

/// A file that the build put into the binary.
struct EmbeddedFile {
  StringRef Name;
  StringRef Text;
};

template <class... Args> Error failure(fmt::format_string<Args...> Format, Args &&...Values) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(),
                                 llvm::Twine(fmt::format(Format, std::forward<Args>(Values)...)));
}

/// "1 error", "2 errors".
inline std::string counted(size_t Count, StringRef Noun) {
  return fmt::format("{} {}{}", Count, Noun, Count == 1 ? "" : "s");
}

inline std::string withAdvice(std::string Fault, StringRef Advice) {
  return Advice.empty() ? std::move(Fault) : fmt::format("{}; {}", Fault, Advice);
}

} // namespace hipshift

#endif
