// What Clang says of a token. Every answer may be unknown: no parse
// read the token, an error hid it, or its macro's expansions or its template's instantiations
// disagree. A rule that gets no answer does what is right for any, or reports a finding.

#ifndef HIPSHIFT_LIB_REWRITE_SEMA_MEANING_H
#define HIPSHIFT_LIB_REWRITE_SEMA_MEANING_H

#include "Preprocessor/Condition.h"

namespace hipshift {

/// Where a function runs.
enum class Space : uint8_t { Unknown, Host, HostAndDevice, Device, Kernel };

inline bool runsOnDevice(Space Where) { return Where >= Space::HostAndDevice; }
inline bool runsOnlyOnDevice(Space Where) { return Where >= Space::Device; }
inline Space spaceOfKeywords(bool Host, bool Device, bool Global) {
  return Global    ? Space::Kernel
         : !Device ? Space::Host
         : Host    ? Space::HostAndDevice
                   : Space::Device;
}

/// Of a name, where it is declared or used.
struct Meaning {
  enum class Origin : uint8_t { Unknown, Toolkit, Project };

  Origin DeclaredBy = Origin::Unknown;
  /// The name in the project's first declaration of it, or null.
  const Token *Declaration = nullptr;
  /// Of the value, or the type that it names: without aliases, qualifiers and references.
  StringRef Type;
  unsigned IntegerBits = 0;          ///< 0 unless it is known to be an integer
  Truth IsVolatile = Truth::Unknown; ///< itself, or what it points to
  Truth IsConstant = Truth::Unknown; ///< whether it may stand in a constant expression
  std::optional<int64_t> Value;
};

} // namespace hipshift

#endif
