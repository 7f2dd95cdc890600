// The llvm.amdgcn.* intrinsics, each as the instruction of AMD's ISA that it stands for. A kernel
// that calls one which is not here does not load.

#include "Machine.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

using namespace emulator;

/// retarget.py gives llvm.amdgcn.a.b the symbol amdgcn_a_b.
#define INTRINSIC(Result, Name) extern "C" Result amdgcn_##Name

namespace {

uint64_t ballot(bool Vote) {
  const Meeting &All = meet(Vote);
  uint64_t Votes = 0;
  for (unsigned Lane = 0; Lane < All.Values.size(); ++Lane)
    Votes |= uint64_t{All.Values[Lane]} << Lane;
  return Votes;
}

uint32_t countBelow(uint64_t Mask) { return std::popcount(Mask & ((uint64_t{1} << lane()) - 1)); }

/// Adds \p Term of each pair of elements to \p Sum.
template <class A, class B, class Function>
int64_t sumOver(uint32_t First, uint32_t Second, int64_t Sum, Function Term) {
  for (unsigned Shift = 0; Shift < 32; Shift += 8 * sizeof(A))
    Sum += Term(int64_t{static_cast<A>(First >> Shift)}, int64_t{static_cast<B>(Second >> Shift)});
  return Sum;
}

int64_t distance(int64_t A, int64_t B) { return std::abs(A - B); }

template <class A, class B> int32_t signedDot(uint32_t X, uint32_t Y, int32_t Sum, bool Clamps) {
  const int64_t Exact = sumOver<A, B>(X, Y, Sum, std::multiplies());
  return Clamps ? std::clamp<int64_t>(Exact, INT32_MIN, INT32_MAX) : Exact;
}

/// The start of a kernel's hidden arguments, as of code object version 5.
struct HiddenArguments {
  Triple BlockCount;
  std::array<uint16_t, 3> GroupSize, Remainder;
};

} // namespace

// Where a lane is.

INTRINSIC(uint32_t, workitem_id_x)() { return threadIndex()[0]; }
INTRINSIC(uint32_t, workitem_id_y)() { return threadIndex()[1]; }
INTRINSIC(uint32_t, workitem_id_z)() { return threadIndex()[2]; }
INTRINSIC(uint32_t, workgroup_id_x)() { return blockIndex()[0]; }
INTRINSIC(uint32_t, workgroup_id_y)() { return blockIndex()[1]; }
INTRINSIC(uint32_t, workgroup_id_z)() { return blockIndex()[2]; }
INTRINSIC(uint32_t, wavefrontsize)() { return launch().WavefrontSize; }
INTRINSIC(uint32_t, mbcnt_lo)(uint32_t Mask, uint32_t Sum) { return Sum + countBelow(Mask); }
INTRINSIC(uint32_t, mbcnt_hi)(uint32_t Mask, uint32_t Sum) {
  return Sum + countBelow(uint64_t{Mask} << 32);
}
INTRINSIC(const void *, implicitarg_ptr)() {
  static HiddenArguments Hidden;
  Hidden.BlockCount = launch().Grid;
  std::ranges::copy(launch().Block, Hidden.GroupSize.begin());
  return &Hidden;
}

// What lanes do together.

INTRINSIC(uint32_t, ballot_i32)(bool Vote) { return ballot(Vote); }
INTRINSIC(uint64_t, ballot_i64)(bool Vote) { return ballot(Vote); }
INTRINSIC(void, wave_barrier)() { meet(); }
INTRINSIC(void, s_barrier)() { waitForBlock(); }
INTRINSIC(uint32_t, ds_bpermute)(uint32_t Address, uint32_t Value) {
  return meet(Value).Values[Address / 4 % launch().WavefrontSize];
}
INTRINSIC(uint32_t, readfirstlane_i32)(uint32_t Value) {
  const Meeting &All = meet(Value);
  return All.Values[std::countr_zero(All.Active)];
}

// Arithmetic.

INTRINSIC(uint32_t, sad_u8)(uint32_t A, uint32_t B, uint32_t Sum) {
  return sumOver<uint8_t, uint8_t>(A, B, Sum, distance);
}
INTRINSIC(uint32_t, sad_u16)(uint32_t A, uint32_t B, uint32_t Sum) {
  return sumOver<uint16_t, uint16_t>(A, B, Sum, distance);
}
INTRINSIC(uint32_t, udot4)(uint32_t A, uint32_t B, uint32_t Sum, bool Clamps) {
  const int64_t Exact = sumOver<uint8_t, uint8_t>(A, B, Sum, std::multiplies());
  return Clamps ? std::min<int64_t>(Exact, UINT32_MAX) : Exact;
}
INTRINSIC(int32_t, sdot4)(uint32_t A, uint32_t B, int32_t Sum, bool Clamps) {
  return signedDot<int8_t, int8_t>(A, B, Sum, Clamps);
}
INTRINSIC(int32_t, sudot4)
(bool ASigned, uint32_t A, bool BSigned, uint32_t B, int32_t Sum, bool Clamps) {
  if (ASigned)
    return (BSigned ? signedDot<int8_t, int8_t> : signedDot<int8_t, uint8_t>)(A, B, Sum, Clamps);
  return (BSigned ? signedDot<uint8_t, int8_t> : signedDot<uint8_t, uint8_t>)(A, B, Sum, Clamps);
}
