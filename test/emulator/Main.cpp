// hipshift-emulator LIBRARY WAVEFRONT_SIZE runs the kernels of a retargeted library.
//
// Each line of the input is a launch: a kernel's name, the grid's three sizes, the block's three,
// and the 64-bit words that the kernel's one argument points to. Each line of the output has those
// words afterwards. All numbers are hexadecimal.

#include "Machine.h"

#include <dlfcn.h>
#include <iostream>
#include <iterator>
#include <sstream>
#include <vector>

namespace {

/// Any address in the library, which holds the shared memory too.
char *Library = nullptr;

int fail(const std::string &Message) {
  std::cerr << "hipshift-emulator: " << Message << '\n';
  return 1;
}

} // namespace

// The calls that retarget.py adds.

extern "C" void emulatorEnter(uint32_t Site) { emulator::enter(Site); }
extern "C" void emulatorLeave() { emulator::leave(); }
extern "C" void emulatorMeet(uint32_t Site) {
  emulator::enter(Site);
  emulator::meet();
  emulator::leave();
}
/// An address in shared memory has 32 bits, which here are the low ones of the host's.
extern "C" void *emulatorSharedPointer(uint32_t Address) {
  return Library + static_cast<int32_t>(Address - reinterpret_cast<uintptr_t>(Library));
}

int main(int Count, char **Arguments) {
  const std::string Width = Count == 3 ? Arguments[2] : "";
  if (Width != "32" && Width != "64")
    return fail("expected a library, and 32 or 64");
  void *const Handle = dlopen(Arguments[1], RTLD_NOW);
  if (!Handle)
    return fail(dlerror());

  std::ios::sync_with_stdio(false);
  for (std::string Line; std::getline(std::cin, Line);) {
    std::istringstream Fields(Line);
    std::string Name;
    emulator::Launch Next{Width == "32" ? 32U : 64U};
    Fields >> Name >> std::hex;
    for (emulator::Triple *Sizes : {&Next.Grid, &Next.Block})
      for (uint32_t &Size : *Sizes)
        Fields >> Size;
    if (!Fields)
      return fail("a launch needs a kernel and six sizes");
    std::vector<uint64_t> Words(std::istream_iterator<uint64_t>(Fields), {});
    void *const Kernel = dlsym(Handle, Name.c_str());
    if (!Kernel)
      return fail(dlerror());

    Library = static_cast<char *>(Kernel);
    Next.Kernel = [&] { reinterpret_cast<void (*)(uint64_t *)>(Kernel)(Words.data()); };
    emulator::run(Next);
    for (const uint64_t Word : Words)
      std::cout << std::hex << Word << ' ';
    std::cout << '\n';
  }
}
