// The host's side of the device library's "hostcall" protocol. A wavefront takes a packet from the
// free stack, fills it in, pushes it on the ready stack and sends an interrupt.

#include "Machine/CrossLane.h"
#include "Machine/Printf.h"
#include "Machine/Services.h"
#include "Machine/Shadow.h"

#include <atomic>
#include <map>
#include <mutex>

namespace hipshift::emulator {
namespace {

constexpr uint64_t PacketCount = 4096;
constexpr uint32_t PrintfService = 2;

struct Header {
  uint64_t Next, ActiveLanes;
  uint32_t Service;
  std::atomic<uint32_t> IsReady;
};

using Slot = std::array<uint64_t, 8>;
using Payload = std::array<Slot, 64>;

/// The start of amd_signal_t. The device interrupts the host only if there is a mailbox.
struct Signal {
  uint64_t Kind, Value;
  uint64_t *Mailbox;
  uint32_t EventId;
};

/// The device reads the members up to IndexMask. A stack holds a packet's index with a tag above
/// it.
struct Buffer {
  Header *HeadersAddress;
  Payload *PayloadsAddress;
  Signal *DoorbellAddress;
  uint64_t FreeStack;
  std::atomic<uint64_t> ReadyStack;
  uint64_t IndexMask;

  Signal Doorbell;
  uint64_t Mailbox;
  std::array<Header, PacketCount> Headers;
  std::array<Payload, PacketCount> Payloads;
};

Buffer *createBuffer() {
  auto *Made = reinterpret_cast<Buffer *>(reservePages(sizeof(Buffer)));
  Made->HeadersAddress = Made->Headers.data();
  Made->PayloadsAddress = Made->Payloads.data();
  Made->DoorbellAddress = &Made->Doorbell;
  Made->Doorbell.Mailbox = &Made->Mailbox;
  Made->IndexMask = PacketCount - 1;
  // Zero ends a stack, so packet 0 starts with a tag.
  Made->FreeStack = PacketCount;
  for (uint64_t Index = 0; Index + 1 < PacketCount; ++Index)
    Made->Headers[Index].Next = Index + 1;
  mapForKernels(Made, sizeof(Buffer), MemoryKind::Device, "the buffer for host calls");
  return Made;
}

/// A message comes in parts of up to seven words, each led by a descriptor.
class Messages {
public:
  void receive(Slot &Part) {
    const uint64_t Descriptor = Part[0];
    const bool Begins = Descriptor & 1, Ends = Descriptor & 2;
    const uint64_t Id = Begins ? NextId++ : Descriptor >> 8;
    std::vector<uint64_t> &Words = Unfinished[Id];
    Words.insert(Words.end(), Part.begin() + 1, Part.begin() + 1 + (Descriptor >> 5 & 7));
    Part[0] = Ends ? printMessage(Words) : Id << 8;
    if (Ends)
      Unfinished.erase(Id);
  }

private:
  std::map<uint64_t, std::vector<uint64_t>> Unfinished;
  uint64_t NextId = 0;
};

/// Returns whether all calls were for a service that there is.
bool serve(Buffer &Calls) {
  static std::mutex Lock;
  static Messages &Printed = *new Messages;
  const std::scoped_lock Hold(Lock);
  bool AllKnown = true;
  for (uint64_t Packet = Calls.ReadyStack.exchange(0); Packet;) {
    Header &Call = Calls.Headers[Packet % PacketCount];
    AllKnown &= Call.Service == PrintfService;
    forEachLane(AllKnown ? Call.ActiveLanes : 0, [&](unsigned Index) {
      Printed.receive(Calls.Payloads[Packet % PacketCount][Index]);
    });
    Packet = Call.Next;
    Call.IsReady = 0;
  }
  return AllKnown;
}

} // namespace

void *hostCallBuffer() {
  static Buffer *const Calls = createBuffer();
  return Calls;
}

void serveHostCalls() {
  if (!serve(*static_cast<Buffer *>(hostCallBuffer())))
    failKernel(Fault::Kind::Unimplemented,
               "of a kernel's calls to the host, only printf is emulated", "");
}

} // namespace hipshift::emulator
