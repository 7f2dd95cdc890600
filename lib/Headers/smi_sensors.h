/* NVML's readings of a device: memory, load, temperature, power, clocks, fans, PCIe and ECC. */
#ifndef HIPSHIFT_SMI_SENSORS_H
#define HIPSHIFT_SMI_SENSORS_H

#include "smi_devices.h"

#include <sys/time.h>

struct hipshift_nvmlMemory_st {
  unsigned long long total, free, used;
};
struct hipshift_nvmlMemory_v2_st {
  unsigned version;
  unsigned long long total, reserved, free, used;
};
struct hipshift_nvmlBAR1Memory_st {
  unsigned long long bar1Total, bar1Free, bar1Used;
};
struct hipshift_nvmlUtilization_st {
  unsigned gpu, memory;
};
union hipshift_nvmlValue_st {
  double dVal;
  int siVal;
  unsigned uiVal;
  unsigned long ulVal;
  unsigned long long ullVal;
  long long sllVal;
  unsigned short usVal;
};
struct hipshift_nvmlSample_st {
  unsigned long long timeStamp;
  hipshift_nvmlValue_t sampleValue;
};
struct hipshift_nvmlTemperature_v1_t {
  unsigned version;
  hipshift_nvmlTemperatureSensors_t sensorType;
  int temperature;
};

#define hipshift_nvmlMemory_v2 ((unsigned)sizeof(hipshift_nvmlMemory_v2_t) | 2u << 24)
#define hipshift_nvmlTemperature_v1 ((unsigned)sizeof(hipshift_nvmlTemperature_v1_t) | 1u << 24)

/* AMD SMI succeeds with all bits set, of 16 or of 32, for a value that a GPU does not report. */
static inline hipshift_nvmlReturn_t hipshift_smiReading(uint32_t value, unsigned scale,
                                                        unsigned *result) {
  if (value == 0xffff || value == 0xffffffff)
    return hipshift_NVML_ERROR_NOT_SUPPORTED;
  *result = value * scale;
  return hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t
hipshift_smiMemory(hipshift_nvmlDevice_t device, amdsmi_memory_type_t kind,
                   unsigned long long *total, unsigned long long *left, unsigned long long *used) {
  uint64_t all = 0, taken = 0;
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_memory_total(device, kind, &all));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_memory_usage(device, kind, &taken));
  *total = all, *used = taken, *left = all > taken ? all - taken : 0;
  return hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetMemoryInfo(hipshift_nvmlDevice_t device, hipshift_nvmlMemory_t *memory) {
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, memory));
  return hipshift_smiMemory(device, AMDSMI_MEM_TYPE_VRAM, &memory->total, &memory->free,
                            &memory->used);
}

/* What AMD's driver keeps for itself counts as used. */
static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetMemoryInfo_v2(hipshift_nvmlDevice_t device,
                                    hipshift_nvmlMemory_v2_t *memory) {
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, memory));
  if (memory->version != hipshift_nvmlMemory_v2)
    return hipshift_NVML_ERROR_ARGUMENT_VERSION_MISMATCH;
  memory->reserved = 0;
  return hipshift_smiMemory(device, AMDSMI_MEM_TYPE_VRAM, &memory->total, &memory->free,
                            &memory->used);
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetBAR1MemoryInfo(hipshift_nvmlDevice_t device,
                                     hipshift_nvmlBAR1Memory_t *memory) {
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, memory));
  return hipshift_smiMemory(device, AMDSMI_MEM_TYPE_VIS_VRAM, &memory->bar1Total, &memory->bar1Free,
                            &memory->bar1Used);
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetUtilizationRates(hipshift_nvmlDevice_t device,
                                       hipshift_nvmlUtilization_t *load) {
  amdsmi_engine_usage_t usage;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, load));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_activity(device, &usage));
  HIPSHIFT_SMI_STEP(hipshift_smiReading(usage.gfx_activity, 1, &load->gpu));
  return hipshift_smiReading(usage.umc_activity, 1, &load->memory);
}

/* The die's sensor is at its edge, or at its hottest spot for a GPU that has none there. A limit
 * must come from the same sensor as the temperature that it is compared with. */
static inline hipshift_nvmlReturn_t hipshift_smiTemperature(hipshift_nvmlDevice_t device,
                                                            int of_memory,
                                                            amdsmi_temperature_metric_t metric,
                                                            unsigned *celsius) {
  amdsmi_temperature_type_t sensor = AMDSMI_TEMPERATURE_TYPE_EDGE;
  int64_t value = 0;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, celsius));
  if (of_memory)
    sensor = AMDSMI_TEMPERATURE_TYPE_VRAM;
  else if (amdsmi_get_temp_metric(device, sensor, AMDSMI_TEMP_CURRENT, &value) || !value)
    sensor = AMDSMI_TEMPERATURE_TYPE_HOTSPOT;
  HIPSHIFT_SMI_ASK(amdsmi_get_temp_metric(device, sensor, metric, &value));
  return hipshift_smiReading(value < 0 ? 0 : (uint32_t)value, 1, celsius);
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetTemperature(hipshift_nvmlDevice_t device,
                                  hipshift_nvmlTemperatureSensors_t sensor, unsigned *celsius) {
  return sensor == hipshift_NVML_TEMPERATURE_GPU
             ? hipshift_smiTemperature(device, 0, AMDSMI_TEMP_CURRENT, celsius)
             : hipshift_NVML_ERROR_INVALID_ARGUMENT;
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetTemperatureV(hipshift_nvmlDevice_t device,
                                   hipshift_nvmlTemperature_t *reading) {
  unsigned celsius = 0;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, reading));
  if (reading->version != hipshift_nvmlTemperature_v1)
    return hipshift_NVML_ERROR_ARGUMENT_VERSION_MISMATCH;
  HIPSHIFT_SMI_STEP(hipshift_nvmlDeviceGetTemperature(device, reading->sensorType, &celsius));
  reading->temperature = (int)celsius;
  return hipshift_NVML_SUCCESS;
}

/* AMD's GPUs slow down at their critical temperature, and shut down at the emergency one. */
static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetTemperatureThreshold(
    hipshift_nvmlDevice_t device, hipshift_nvmlTemperatureThresholds_t which, unsigned *celsius) {
  if (which > hipshift_NVML_TEMPERATURE_THRESHOLD_GPU_MAX)
    return hipshift_NVML_ERROR_NOT_SUPPORTED;
  return hipshift_smiTemperature(device, which == hipshift_NVML_TEMPERATURE_THRESHOLD_MEM_MAX,
                                 which == hipshift_NVML_TEMPERATURE_THRESHOLD_SHUTDOWN
                                     ? AMDSMI_TEMP_EMERGENCY
                                     : AMDSMI_TEMP_CRITICAL,
                                 celsius);
}

/* AMD SMI gives whole watts, and a GPU reports either its average power or its present one. */
static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetPowerUsage(hipshift_nvmlDevice_t device,
                                                                     unsigned *milliwatts) {
  amdsmi_power_info_t power;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, milliwatts));
  HIPSHIFT_SMI_ASK(amdsmi_get_power_info(device, &power));
  if (power.average_socket_power &&
      !hipshift_smiReading(power.average_socket_power, 1000, milliwatts))
    return hipshift_NVML_SUCCESS;
  return hipshift_smiReading(power.current_socket_power, 1000, milliwatts);
}

/* AMD SMI's limits are in microwatts, and 0 where it could not read one. */
#define HIPSHIFT_SMI_LIMIT(Name, member)                                                           \
  static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGet##Name(hipshift_nvmlDevice_t device,   \
                                                                   unsigned *milliwatts) {         \
    amdsmi_power_cap_info_t caps;                                                                  \
    HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, milliwatts));                                      \
    HIPSHIFT_SMI_ASK(amdsmi_get_power_cap_info(device, 0, &caps));                                 \
    if (!caps.member)                                                                              \
      return hipshift_NVML_ERROR_NOT_SUPPORTED;                                                    \
    *milliwatts = (unsigned)(caps.member / 1000);                                                  \
    return hipshift_NVML_SUCCESS;                                                                  \
  }
HIPSHIFT_SMI_LIMIT(PowerManagementLimit, power_cap)
HIPSHIFT_SMI_LIMIT(EnforcedPowerLimit, power_cap)
HIPSHIFT_SMI_LIMIT(PowerManagementDefaultLimit, default_power_cap)
#undef HIPSHIFT_SMI_LIMIT

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetPowerManagementLimitConstraints(hipshift_nvmlDevice_t device, unsigned *least,
                                                      unsigned *most) {
  amdsmi_power_cap_info_t caps;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, least ? most : NULL));
  HIPSHIFT_SMI_ASK(amdsmi_get_power_cap_info(device, 0, &caps));
  if (!caps.max_power_cap)
    return hipshift_NVML_ERROR_NOT_SUPPORTED;
  *least = (unsigned)(caps.min_power_cap / 1000), *most = (unsigned)(caps.max_power_cap / 1000);
  return hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceSetPowerManagementLimit(hipshift_nvmlDevice_t device, unsigned milliwatts) {
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, device));
  return hipshift_smiStatus(amdsmi_set_power_cap(device, 0, milliwatts * 1000ULL));
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetPowerManagementMode(hipshift_nvmlDevice_t device,
                                          hipshift_nvmlEnableState_t *mode) {
  unsigned limit;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, mode));
  HIPSHIFT_SMI_STEP(hipshift_nvmlDeviceGetPowerManagementLimit(device, &limit));
  *mode = hipshift_NVML_FEATURE_ENABLED;
  return hipshift_NVML_SUCCESS;
}

/* AMD SMI gives a counter, and the microjoules of one count. */
static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetTotalEnergyConsumption(hipshift_nvmlDevice_t device,
                                             unsigned long long *millijoules) {
  uint64_t counts = 0, when = 0;
  float resolution = 0;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, millijoules));
  HIPSHIFT_SMI_ASK(amdsmi_get_energy_count(device, &counts, &resolution, &when));
  if (!counts || !~counts)
    return hipshift_NVML_ERROR_NOT_SUPPORTED;
  *millijoules = (unsigned long long)((double)counts * (double)resolution / 1000);
  return hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t hipshift_smiClock(hipshift_nvmlDevice_t device,
                                                      hipshift_nvmlClockType_t which, int highest,
                                                      unsigned *megahertz) {
  const amdsmi_clk_type_t clocks[] = {AMDSMI_CLK_TYPE_GFX, AMDSMI_CLK_TYPE_GFX, AMDSMI_CLK_TYPE_MEM,
                                      AMDSMI_CLK_TYPE_VCLK0};
  amdsmi_clk_info_t info;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, megahertz));
  if ((unsigned)which > hipshift_NVML_CLOCK_VIDEO)
    return hipshift_NVML_ERROR_INVALID_ARGUMENT;
  HIPSHIFT_SMI_ASK(amdsmi_get_clock_info(device, clocks[which], &info));
  return hipshift_smiReading(highest ? info.max_clk : info.clk, 1, megahertz);
}

static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetClockInfo(hipshift_nvmlDevice_t device,
                                                                    hipshift_nvmlClockType_t which,
                                                                    unsigned *megahertz) {
  return hipshift_smiClock(device, which, 0, megahertz);
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetMaxClockInfo(hipshift_nvmlDevice_t device, hipshift_nvmlClockType_t which,
                                   unsigned *megahertz) {
  return hipshift_smiClock(device, which, 1, megahertz);
}

static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetClock(hipshift_nvmlDevice_t device,
                                                                hipshift_nvmlClockType_t which,
                                                                hipshift_nvmlClockId_t id,
                                                                unsigned *megahertz) {
  return id == hipshift_NVML_CLOCK_ID_CURRENT ? hipshift_smiClock(device, which, 0, megahertz)
                                              : hipshift_NVML_ERROR_NOT_SUPPORTED;
}

/* AMD SMI gives the speed on a scale whose end it also gives. */
static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetFanSpeed_v2(hipshift_nvmlDevice_t device, unsigned fan, unsigned *percent) {
  int64_t speed = 0;
  uint64_t most = 0;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, percent));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_fan_speed(device, fan, &speed));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_fan_speed_max(device, fan, &most));
  if (!most || speed < 0)
    return hipshift_NVML_ERROR_NOT_SUPPORTED;
  *percent = (unsigned)(((uint64_t)speed * 100 + most / 2) / most);
  return hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetFanSpeed(hipshift_nvmlDevice_t device,
                                                                   unsigned *percent) {
  return hipshift_nvmlDeviceGetFanSpeed_v2(device, 0, percent);
}

static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetNumFans(hipshift_nvmlDevice_t device,
                                                                  unsigned *count) {
  unsigned percent;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, count));
  for (*count = 0; *count < 16 && !hipshift_nvmlDeviceGetFanSpeed_v2(device, *count, &percent);)
    ++*count;
  return hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceSetFanSpeed_v2(hipshift_nvmlDevice_t device, unsigned fan, unsigned percent) {
  uint64_t most = 0;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, percent <= 100 ? device : NULL));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_fan_speed_max(device, fan, &most));
  return hipshift_smiStatus(amdsmi_set_gpu_fan_speed(device, fan, (percent * most + 50) / 100));
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceSetDefaultFanSpeed_v2(hipshift_nvmlDevice_t device, unsigned fan) {
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, device));
  return hipshift_smiStatus(amdsmi_reset_gpu_fan(device, fan));
}

/* A fan is under manual control once it has been given a speed. */
static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceSetFanControlPolicy(hipshift_nvmlDevice_t device, unsigned fan,
                                       hipshift_nvmlFanControlPolicy_t policy) {
  unsigned percent = 0;
  if (policy != hipshift_NVML_FAN_POLICY_MANUAL)
    return hipshift_nvmlDeviceSetDefaultFanSpeed_v2(device, fan);
  HIPSHIFT_SMI_STEP(hipshift_nvmlDeviceGetFanSpeed_v2(device, fan, &percent));
  return hipshift_nvmlDeviceSetFanSpeed_v2(device, fan, percent);
}

/* AMD SMI keeps no history, so there is one sample, which is taken now. */
static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetSamples(hipshift_nvmlDevice_t device, hipshift_nvmlSamplingType_t what,
                              unsigned long long since, hipshift_nvmlValueType_t *type,
                              unsigned *count, hipshift_nvmlSample_t *samples) {
  hipshift_nvmlUtilization_t load = {0, 0};
  struct timeval now;
  unsigned value = 0;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, type ? count : NULL));
  if (what == hipshift_NVML_TOTAL_POWER_SAMPLES) {
    HIPSHIFT_SMI_STEP(hipshift_nvmlDeviceGetPowerUsage(device, &value));
  } else if (what == hipshift_NVML_GPU_UTILIZATION_SAMPLES ||
             what == hipshift_NVML_MEMORY_UTILIZATION_SAMPLES) {
    HIPSHIFT_SMI_STEP(hipshift_nvmlDeviceGetUtilizationRates(device, &load));
    value = what == hipshift_NVML_GPU_UTILIZATION_SAMPLES ? load.gpu : load.memory;
  } else {
    return hipshift_NVML_ERROR_NOT_SUPPORTED;
  }
  gettimeofday(&now, NULL);
  const unsigned long long microseconds =
      (unsigned long long)now.tv_sec * 1000000 + (unsigned long long)now.tv_usec;
  if (samples && !*count)
    return hipshift_NVML_ERROR_INVALID_ARGUMENT;
  if (microseconds <= since)
    return hipshift_NVML_ERROR_NOT_FOUND;
  *type = hipshift_NVML_VALUE_TYPE_UNSIGNED_INT;
  *count = 1;
  if (samples)
    samples->timeStamp = microseconds, samples->sampleValue.uiVal = value;
  return hipshift_NVML_SUCCESS;
}

/* From millions of transfers a second: 2,500, 5,000, 8,000, and then twice as many each time. */
static inline uint32_t hipshift_smiGeneration(uint32_t speed) {
  for (uint32_t generation = 1, rate = 2500; generation <= 7; ++generation) {
    if (speed == rate)
      return generation;
    rate = rate == 5000 ? 8000 : 2 * rate;
  }
  return 0xffff;
}

#define HIPSHIFT_SMI_LINK(Name, value)                                                             \
  static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGet##Name(hipshift_nvmlDevice_t device,   \
                                                                   unsigned *result) {             \
    amdsmi_pcie_info_t link;                                                                       \
    HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, result));                                          \
    HIPSHIFT_SMI_ASK(amdsmi_get_pcie_info(device, &link));                                         \
    return hipshift_smiReading(value, 1, result);                                                  \
  }
HIPSHIFT_SMI_LINK(CurrPcieLinkWidth, link.pcie_metric.pcie_width)
HIPSHIFT_SMI_LINK(MaxPcieLinkWidth, link.pcie_static.max_pcie_width)
HIPSHIFT_SMI_LINK(CurrPcieLinkGeneration, hipshift_smiGeneration(link.pcie_metric.pcie_speed))
HIPSHIFT_SMI_LINK(MaxPcieLinkGeneration, hipshift_smiGeneration(link.pcie_static.max_pcie_speed))
HIPSHIFT_SMI_LINK(GpuMaxPcieLinkGeneration, hipshift_smiGeneration(link.pcie_static.max_pcie_speed))
#undef HIPSHIFT_SMI_LINK

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetPcieReplayCounter(hipshift_nvmlDevice_t device, unsigned *count) {
  uint64_t replays = 0;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, count));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_pci_replay_counter(device, &replays));
  *count = (unsigned)replays;
  return hipshift_NVML_SUCCESS;
}

/* AMD's driver has no change of mode waiting for a restart. */
static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetEccMode(hipshift_nvmlDevice_t device, hipshift_nvmlEnableState_t *current,
                              hipshift_nvmlEnableState_t *pending) {
  uint64_t blocks = 0;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, current ? pending : NULL));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_ecc_enabled(device, &blocks));
  *current = *pending = blocks & AMDSMI_GPU_BLOCK_UMC ? hipshift_NVML_FEATURE_ENABLED
                                                      : hipshift_NVML_FEATURE_DISABLED;
  return hipshift_NVML_SUCCESS;
}

/* AMD's counts start anew when the driver is loaded. */
static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetTotalEccErrors(
    hipshift_nvmlDevice_t device, hipshift_nvmlMemoryErrorType_t kind,
    hipshift_nvmlEccCounterType_t period, unsigned long long *count) {
  hipshift_nvmlEnableState_t mode = hipshift_NVML_FEATURE_DISABLED;
  amdsmi_error_count_t errors;
  memset(&errors, 0, sizeof errors); /* AMD SMI adds to it */
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, count));
  HIPSHIFT_SMI_STEP(hipshift_nvmlDeviceGetEccMode(device, &mode, &mode));
  if (period != hipshift_NVML_VOLATILE_ECC || mode == hipshift_NVML_FEATURE_DISABLED)
    return hipshift_NVML_ERROR_NOT_SUPPORTED;
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_total_ecc_count(device, &errors));
  *count = kind == hipshift_NVML_MEMORY_ERROR_TYPE_CORRECTED ? errors.correctable_count
                                                             : errors.uncorrectable_count;
  return hipshift_NVML_SUCCESS;
}

#endif
