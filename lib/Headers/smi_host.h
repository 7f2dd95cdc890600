/* What NVML tells of the host: the processes on a device, and the CPUs that are near it. */
#ifndef HIPSHIFT_SMI_HOST_H
#define HIPSHIFT_SMI_HOST_H

#include "smi_devices.h"

struct hipshift_nvmlProcessInfo_v2_st {
  unsigned pid;
  unsigned long long usedGpuMemory;
  unsigned gpuInstanceId, computeInstanceId;
};

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetComputeRunningProcesses(hipshift_nvmlDevice_t device, unsigned *count,
                                              hipshift_nvmlProcessInfo_t *processes) {
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, count));
  const unsigned room = processes ? *count : 0;
  amdsmi_proc_info_t *list = (amdsmi_proc_info_t *)calloc((size_t)room + 1, sizeof *list);
  uint32_t found = room;
  if (!list)
    return hipshift_NVML_ERROR_MEMORY;
  const amdsmi_status_t status = amdsmi_get_gpu_process_list(device, &found, list);
  for (unsigned i = 0; i < found && i < room && !status; ++i) {
    processes[i].pid = list[i].pid;
    processes[i].usedGpuMemory = list[i].memory_usage.vram_mem;
    processes[i].gpuInstanceId = processes[i].computeInstanceId = 0xffffffff; /* no MIG */
  }
  free(list);
  if (status != AMDSMI_STATUS_OUT_OF_RESOURCES)
    HIPSHIFT_SMI_ASK(status);
  *count = found;
  return found > room ? hipshift_NVML_ERROR_INSUFFICIENT_SIZE : hipshift_NVML_SUCCESS;
}

/* The first word of the command line, cut to fit. */
static inline hipshift_nvmlReturn_t hipshift_nvmlSystemGetProcessName(unsigned pid, char *name,
                                                                      unsigned room) {
  char path[32];
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(name, room ? name : NULL));
  snprintf(path, sizeof path, "/proc/%u/cmdline", pid);
  FILE *file = fopen(path, "r");
  if (!file)
    return hipshift_NVML_ERROR_NOT_FOUND;
  name[fread(name, 1, room - 1, file)] = 0;
  fclose(file);
  return hipshift_NVML_SUCCESS;
}

/* Linux lists the CPUs as ranges, such as 0-15,32-47. */
static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetCpuAffinity(hipshift_nvmlDevice_t device,
                                                                      unsigned words,
                                                                      unsigned long *set) {
  const unsigned width = 8 * sizeof *set;
  hipshift_nvmlPciInfo_t pci;
  char path[64];
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, words ? set : NULL));
  HIPSHIFT_SMI_STEP(hipshift_nvmlDeviceGetPciInfo(device, &pci));
  snprintf(path, sizeof path, "/sys/bus/pci/devices/%04x:%02x:%02x.0/local_cpulist", pci.domain,
           pci.bus, pci.device);
  FILE *file = fopen(path, "r");
  if (!file)
    return hipshift_NVML_ERROR_NOT_SUPPORTED;
  memset(set, 0, words * sizeof *set);
  for (unsigned first, last; fscanf(file, "%u", &first) == 1; fgetc(file)) {
    if (fscanf(file, "-%u", &last) != 1)
      last = first;
    for (unsigned cpu = first; cpu <= last && cpu / width < words; ++cpu)
      set[cpu / width] |= 1UL << cpu % width;
  }
  fclose(file);
  return hipshift_NVML_SUCCESS;
}

/* <sched.h> declares it only if _GNU_SOURCE comes before every include. */
extern int hipshift_smiSetAffinity(int thread, size_t bytes,
                                   const unsigned long *set) __asm__("sched_setaffinity");

enum { HIPSHIFT_SMI_CPU_WORDS = 128 };

/* Both apply to the calling thread. */
static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceSetCpuAffinity(hipshift_nvmlDevice_t device) {
  unsigned long set[HIPSHIFT_SMI_CPU_WORDS];
  HIPSHIFT_SMI_STEP(hipshift_nvmlDeviceGetCpuAffinity(device, HIPSHIFT_SMI_CPU_WORDS, set));
  return hipshift_smiSetAffinity(0, sizeof set, set) ? hipshift_NVML_ERROR_UNKNOWN
                                                     : hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceClearCpuAffinity(hipshift_nvmlDevice_t device) {
  unsigned long set[HIPSHIFT_SMI_CPU_WORDS];
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, device));
  memset(set, 0xff, sizeof set);
  return hipshift_smiSetAffinity(0, sizeof set, set) ? hipshift_NVML_ERROR_UNKNOWN
                                                     : hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetNumaNodeId(hipshift_nvmlDevice_t device,
                                                                     unsigned *node) {
  int32_t found = -1;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, node));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_topo_numa_affinity(device, &found));
  if (found < 0)
    return hipshift_NVML_ERROR_NOT_SUPPORTED;
  *node = (unsigned)found;
  return hipshift_NVML_SUCCESS;
}

#endif
