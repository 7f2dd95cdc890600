#include "Runtime/Devices/Device.h"

#include "Compiler/CodeObject.h"
#include "Machine/Failure.h"

#include <atomic>
#include <cstdlib>

namespace hipshift::emulator::runtime {
namespace {

constexpr const char *Vega = "gfx9-generic", *Cdna3 = "gfx9-4-generic", *Rdna1 = "gfx10-1-generic",
                     *Rdna2 = "gfx10-3-generic", *Rdna3 = "gfx11-generic", *Rdna4 = "gfx12-generic";

constexpr Model Models[] = {
    {"gfx803", "Radeon RX 580", 36, 1340, 8, 2000, 256, 2048, 256, 4},
    {"gfx906", "Instinct MI50", 60, 1725, 32, 1000, 4096, 4096, 256, 4, Vega},
    {"gfx900", "Radeon RX Vega 64", 64, 1546, 8, 945, 2048, 4096, 256, 4, Vega},
    {"gfx90c", "Radeon Vega 8", 8, 2000, 8, 1600, 128, 1024, 256, 4, Vega, true},
    {"gfx908", "Instinct MI100", 120, 1502, 32, 1200, 4096, 8192, 256, 4},
    {"gfx90a", "Instinct MI210", 104, 1700, 64, 1600, 4096, 8192, 512, 8},
    {"gfx942", "Instinct MI300X", 304, 2100, 192, 1300, 8192, 4096, 512, 8, Cdna3},
    {"gfx950", "Instinct MI355X", 256, 2400, 288, 2000, 8192, 4096, 512, 8, Cdna3},
    {"gfx1010", "Radeon RX 5700 XT", 40, 1905, 8, 875, 256, 4096, 1024, 8, Rdna1},
    {"gfx1011", "Radeon Pro V520", 36, 1600, 8, 1000, 2048, 4096, 1024, 8, Rdna1},
    {"gfx1012", "Radeon RX 5500 XT", 22, 1845, 8, 875, 128, 2048, 1024, 8, Rdna1},
    {"gfx1030", "Radeon RX 6900 XT", 80, 2250, 16, 1000, 256, 4096, 1024, 16, Rdna2},
    {"gfx1031", "Radeon RX 6700 XT", 40, 2581, 12, 1000, 192, 3072, 1024, 16, Rdna2},
    {"gfx1032", "Radeon RX 6600 XT", 32, 2589, 8, 1000, 128, 2048, 1024, 16, Rdna2},
    {"gfx1033", "Custom GPU 0405", 8, 1600, 8, 687, 128, 1024, 1024, 16, Rdna2, true},
    {"gfx1034", "Radeon RX 6500 XT", 16, 2815, 4, 1125, 64, 1024, 1024, 16, Rdna2},
    {"gfx1035", "Radeon 680M", 12, 2200, 8, 2400, 128, 2048, 1024, 16, Rdna2, true},
    {"gfx1036", "Radeon Graphics", 2, 2200, 8, 2400, 128, 256, 1024, 16, Rdna2, true},
    {"gfx1100", "Radeon RX 7900 XTX", 96, 2500, 24, 1250, 384, 6144, 1536, 24, Rdna3},
    {"gfx1101", "Radeon RX 7800 XT", 60, 2430, 16, 1219, 256, 4096, 1536, 24, Rdna3},
    {"gfx1102", "Radeon RX 7600", 32, 2655, 8, 1125, 128, 2048, 1024, 16, Rdna3},
    {"gfx1103", "Radeon 780M", 12, 2700, 8, 2800, 128, 2048, 1024, 16, Rdna3, true},
    {"gfx1150", "Radeon 890M", 16, 2900, 16, 2800, 128, 2048, 1024, 16, Rdna3, true},
    {"gfx1151", "Radeon 8060S", 40, 2900, 64, 1000, 256, 2048, 1536, 24, Rdna3, true},
    {"gfx1152", "Radeon 860M", 8, 3000, 16, 2800, 128, 1024, 1024, 16, Rdna3, true},
    {"gfx1153", "Radeon 820M", 2, 2800, 8, 2800, 128, 256, 1024, 16, Rdna3, true},
    {"gfx1201", "Radeon RX 9070 XT", 64, 2970, 16, 1258, 256, 8192, 1536, 24, Rdna4},
    {"gfx1200", "Radeon RX 9060 XT", 32, 3130, 16, 1258, 128, 4096, 1536, 24, Rdna4},
};

std::atomic<const void *> FirstImage;

std::string requestedTarget() {
  if (const char *Chosen = std::getenv("HIPSHIFT_RUN_ARCH"); Chosen && *Chosen) {
    std::string Target = Chosen;
    return Target.substr(0, Target.find(':'));
  }
  if (FirstImage)
    if (std::vector<std::string> Targets = targetsOf(FirstImage); !Targets.empty())
      return Targets.front();
  return "gfx90a";
}

const Model &modelFor(const std::string &Target) {
  for (const Model &Candidate : Models)
    if (Target == Candidate.Target || (Candidate.Generic && Target == Candidate.Generic))
      return Candidate;
  unimplemented("the GPU " + Target);
}

Gpu chooseGpu() {
  std::string Requested = requestedTarget();
  Gpu Chosen{modelFor(Requested), Requested};
  // A target's name ends in one digit for the minor version and one for the stepping.
  std::string Digits = Chosen.Target + 3;
  Chosen.Major = std::stoi(Digits.substr(0, Digits.size() - 2));
  Chosen.Minor = Digits[Digits.size() - 2] - '0';
  bool IsRdna = Chosen.Major >= 10;
  Chosen.WavefrontSize = IsRdna ? 32 : 64;
  Chosen.Multiprocessors = IsRdna ? Chosen.ComputeUnits / 2 : Chosen.ComputeUnits;
  Chosen.Memory = size_t(Chosen.Gigabytes) << 30;
  Chosen.SharedMemory = size_t(Digits == "950" ? 160 : 64) << 10;
  Chosen.HasImages = Chosen.Generic != Cdna3;
  return Chosen;
}

int requestedCount() {
  const char *Text = std::getenv("HIPSHIFT_RUN_DEVICES");
  if (!Text || !*Text)
    return 1;
  char *End = nullptr;
  long Count = std::strtol(Text, &End, 10);
  if (*End || Count < 1 || Count > 64)
    fail(Failure::Unimplemented,
         "HIPSHIFT_RUN_DEVICES is '" + std::string(Text) + "', which is not a number from 1 to 64");
  return int(Count);
}

} // namespace

void offerImage(const void *Image) {
  const void *None = nullptr;
  FirstImage.compare_exchange_strong(None, Image);
}

const Gpu &gpu() {
  static const Gpu *Chosen = new Gpu(chooseGpu());
  return *Chosen;
}

int deviceCount() {
  static const int Count = requestedCount();
  return Count;
}

} // namespace hipshift::emulator::runtime
