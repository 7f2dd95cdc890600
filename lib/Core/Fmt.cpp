// fmt's compiled part, so that hipshift needs no shared library for it. With FMT_HEADER_ONLY in
// every source the build would take minutes longer. This one is compiled without inlining, and so
// holds a copy of each function that the others call.

#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace hipshift {

// NOLINTNEXTLINE(misc-use-internal-linkage): never called, but it must be compiled
std::string instantiateFmt(fmt::string_view Format, fmt::format_args Values) {
  return fmt::vformat(Format, Values);
}

} // namespace hipshift
