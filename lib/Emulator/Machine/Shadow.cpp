#include "Machine/Shadow.h"
#include "Machine/Failure.h"

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <mutex>

namespace hipshift::emulator {
namespace {

struct Range {
  uintptr_t Start;
  size_t Size;
  MemoryKind Kind;
  std::string Name;

  uintptr_t end() const { return Start + Size; }
  bool contains(uintptr_t Address) const { return Address - Start < Size; }
  std::string describe() const { return fmt::format("{} of {} bytes at {:#x}", Name, Size, Start); }
};

struct Ranges {
  std::mutex Lock;
  std::map<uintptr_t, Range> Mapped;
  std::deque<Range> RecentlyFreed;

  const Range *lastFrom(uintptr_t Address) const {
    const auto After = Mapped.upper_bound(Address);
    return After == Mapped.begin() ? nullptr : &std::prev(After)->second;
  }
};

/// Never destroyed: programs free memory in the destructors of their own globals.
Ranges &ranges() {
  static Ranges &All = *new Ranges;
  return All;
}

/// Registered host memory can share its first and last granule with another range.
void refreshGranule(const Ranges &All, uintptr_t Granule) {
  const uintptr_t Start = Granule * GranuleSize;
  const Range *Last = All.lastFrom(Start + GranuleSize - 1);
  shadow()[Granule] =
      Last && Last->end() > Start ? std::min<uintptr_t>(Last->end() - Start, GranuleSize) : 0;
}

void paint(const Ranges &All, const Range &Changed, uint8_t Inside) {
  if (!Changed.Size)
    return;
  const uintptr_t First = Changed.Start / GranuleSize, Last = (Changed.end() - 1) / GranuleSize;
  std::memset(shadow() + First, Inside, Last - First);
  refreshGranule(All, First);
  refreshGranule(All, Last);
}

} // namespace

std::byte *reservePages(size_t Size) {
  void *Pages = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Pages == MAP_FAILED)
    fail(Failure::Unimplemented,
         "cannot reserve " + std::to_string(Size >> 20) +
             " MiB of address space: " + std::strerror(errno) +
             ". Lift any limit that `ulimit -v` or vm.overcommit_memory sets.");
  madvise(Pages, Size, MADV_DONTDUMP);
  madvise(Pages, Size, MADV_NOHUGEPAGE);
  return static_cast<std::byte *>(Pages);
}

uint8_t *shadow() {
  static auto *const Bytes = reinterpret_cast<uint8_t *>(reservePages(ShadowSize));
  return Bytes;
}

void mapForKernels(const void *Start, size_t Size, MemoryKind Kind, std::string Name) {
  Ranges &All = ranges();
  const std::scoped_lock Hold(All.Lock);
  const auto Address = reinterpret_cast<uintptr_t>(Start);
  paint(All, All.Mapped[Address] = {Address, Size, Kind, std::move(Name)}, GranuleSize);
}

void unmapForKernels(const void *Start) {
  Ranges &All = ranges();
  const std::scoped_lock Hold(All.Lock);
  auto Node = All.Mapped.extract(reinterpret_cast<uintptr_t>(Start));
  if (!Node)
    return;
  paint(All, Node.mapped(), 0);
  All.RecentlyFreed.push_front(std::move(Node.mapped()));
  if (All.RecentlyFreed.size() > 256)
    All.RecentlyFreed.pop_back();
}

bool isMappedForKernels(uintptr_t Address, uint64_t Size) {
  const uintptr_t Last = Address + Size - 1;
  if (Last < Address || Last / GranuleSize >= ShadowSize)
    return false;
  const uint8_t *Final = shadow() + Last / GranuleSize;
  const uint8_t *First = shadow() + Address / GranuleSize;
  return Last % GranuleSize < *Final &&
         std::all_of(First, Final, [](uint8_t Mapped) { return Mapped == GranuleSize; });
}

bool isSharedWithHost(uintptr_t Address) {
  Ranges &All = ranges();
  const std::scoped_lock Hold(All.Lock);
  const Range *Found = All.lastFrom(Address);
  return Found && Found->contains(Address) && Found->Kind == MemoryKind::SharedWithHost;
}

std::string describeUnmapped(uintptr_t Address) {
  constexpr uintptr_t Near = 1 << 16;
  if (Address < Near)
    return "through a null pointer";
  Ranges &All = ranges();
  const std::scoped_lock Hold(All.Lock);
  const Range *Before = All.lastFrom(Address);
  if (Before && Before->contains(Address))
    return "across the end of " + Before->describe();
  const auto After = All.Mapped.upper_bound(Address);
  const uintptr_t Past = Before ? Address - Before->end() : UINTPTR_MAX;
  const uintptr_t Ahead = After == All.Mapped.end() ? UINTPTR_MAX : After->first - Address;
  if (Past >= GranuleSize)
    for (const Range &Freed : All.RecentlyFreed)
      if (Freed.contains(Address))
        return fmt::format("inside {}, which has been freed", Freed.describe());
  if (Past < Ahead && Past < std::max(Near, Before->Size))
    return fmt::format("{} bytes past the end of {}", Past, Before->describe());
  if (Ahead < Near)
    return fmt::format("{} bytes before {}", Ahead, After->second.describe());
  return "outside every allocation; if it is the host's memory, a GPU cannot reach it";
}

} // namespace hipshift::emulator
