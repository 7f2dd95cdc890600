// Which function a token is in, and where that function runs, as far as the tokens show.

#ifndef HIPSHIFT_LIB_REWRITE_FUNCTIONS_H
#define HIPSHIFT_LIB_REWRITE_FUNCTIONS_H

#include "Context.h"

namespace hipshift {

struct Function {
  /// Its declaration starts at First, and Body is the opening brace. All are none outside any.
  const Token *First = &Token::none(), *Name = &Token::none(), *Body = &Token::none();
  bool IsKernel = false;
  bool IsOnDevice = false; ///< kernels too
  bool IsOnHost = true;

  bool isOnlyOnDevice() const { return IsOnDevice && !IsOnHost; }
  ArrayRef<Token> tokens() const { return {Body, &Body->match()}; }
};

/// The function whose body \p Brace opens, if it opens one.
Function functionAt(const Context &File, const Token &Brace);

/// The outermost function, or else a lambda in it that is marked for the device.
Function functionAround(const Context &File, const Token &T);

/// The file's functions that may run on the device.
std::vector<Function> deviceFunctions(const Context &File);

/// Whether \p T is \p Keyword, or a macro that may stand for it.
bool standsFor(const Context &File, const Token &T, StringRef Keyword);

/// The first token of the declaration that holds \p T, after any access specifier.
const Token &startOfDeclaration(const Token &T);

/// Where a specifier can go in the declaration of \p Name: after any `template <...>`, linkage or
/// `[[attribute]]`.
const Token &startOfSpecifiers(const Token &Name);

/// Whether \p Name is called here, and is neither declared, a member, nor in another namespace.
bool isPlainCall(const Token &Name);

/// Whether \p T calls a function of CUDA's that HIP has for the host alone.
bool callsRuntime(const Token &T);

/// Whether a build for AMD may read \p T, and the user has not switched it off.
bool isPorted(const ReachedFile &File, const Token &T);

/// Whether the unit has such a use of one of \p Words, for which \p Test holds.
bool anyUse(const Context &File, std::initializer_list<StringRef> Words,
            llvm::function_ref<bool(const Token &)> Test = nullptr);

} // namespace hipshift

#endif
