/* NVML's session, and how it finds and names devices. A device is one of AMD SMI's processors. */
#ifndef HIPSHIFT_SMI_DEVICES_H
#define HIPSHIFT_SMI_DEVICES_H

#include "cuda_version.h"
#include "declared_nvml.h"

#include <amd_smi/amdsmi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define hipshift_NVML_API_VERSION_STR "13"
#define hipshift_NVML_CUDA_DRIVER_VERSION_MAJOR(version) ((version) / 1000)
#define hipshift_NVML_CUDA_DRIVER_VERSION_MINOR(version) ((version) % 1000 / 10)
#define hipshift_NVML_DEVICE_PCI_BUS_ID_FMT "%08X:%02X:%02X.0"
#define hipshift_NVML_DEVICE_PCI_BUS_ID_LEGACY_FMT "%04X:%02X:%02X.0"
#define hipshift_NVML_DEVICE_PCI_BUS_ID_FMT_ARGS(pci) (pci)->domain, (pci)->bus, (pci)->device

struct hipshift_nvmlPciInfo_st {
  char busIdLegacy[hipshift_NVML_DEVICE_PCI_BUS_ID_BUFFER_V2_SIZE];
  unsigned domain, bus, device, pciDeviceId, pciSubSystemId;
  char busId[hipshift_NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE];
};

/* NVML counts its users, and one amdsmi_shut_down may end all. The linker keeps one of these. */
#ifdef __cplusplus
extern "C" {
#endif
extern int hipshift_smiUsers, hipshift_smiLock;
__attribute__((weak, visibility("default"))) int hipshift_smiUsers = 0;
__attribute__((weak, visibility("default"))) int hipshift_smiLock = 0;
#ifdef __cplusplus
}
#endif

static inline hipshift_nvmlReturn_t hipshift_smiStatus(amdsmi_status_t status) {
  switch ((int)status) {
  case AMDSMI_STATUS_SUCCESS:
    return hipshift_NVML_SUCCESS;
  case AMDSMI_STATUS_INVAL:
  case AMDSMI_STATUS_INPUT_OUT_OF_BOUNDS:
  case AMDSMI_STATUS_NOT_FOUND: /* an unknown handle */
    return hipshift_NVML_ERROR_INVALID_ARGUMENT;
  case AMDSMI_STATUS_NOT_SUPPORTED:
  case AMDSMI_STATUS_NOT_YET_IMPLEMENTED:
  case AMDSMI_STATUS_FILE_ERROR: /* the driver has no such file for this GPU */
  case AMDSMI_STATUS_NO_DATA:
    return hipshift_NVML_ERROR_NOT_SUPPORTED;
  case AMDSMI_STATUS_NO_PERM:
    return hipshift_NVML_ERROR_NO_PERMISSION;
  case AMDSMI_STATUS_NOT_INIT:
    return hipshift_NVML_ERROR_UNINITIALIZED;
  case AMDSMI_STATUS_INIT_ERROR:
  case AMDSMI_STATUS_DRIVER_NOT_LOADED:
    return hipshift_NVML_ERROR_DRIVER_NOT_LOADED;
  case AMDSMI_STATUS_TIMEOUT:
    return hipshift_NVML_ERROR_TIMEOUT;
  case AMDSMI_STATUS_BUSY:
    return hipshift_NVML_ERROR_IN_USE;
  default:
    return hipshift_NVML_ERROR_UNKNOWN;
  }
}

/* These return from the function around them if a step fails. */
#define HIPSHIFT_SMI_STEP(step)                                                                    \
  do {                                                                                             \
    const hipshift_nvmlReturn_t hipshift_outcome = (step);                                         \
    if (hipshift_outcome)                                                                          \
      return hipshift_outcome;                                                                     \
  } while (0)
#define HIPSHIFT_SMI_ASK(call) HIPSHIFT_SMI_STEP(hipshift_smiStatus(call))

static inline hipshift_nvmlReturn_t hipshift_smiCheck(const void *subject, const void *result) {
  if (!__atomic_load_n(&hipshift_smiUsers, __ATOMIC_ACQUIRE))
    return hipshift_NVML_ERROR_UNINITIALIZED;
  return subject && result ? hipshift_NVML_SUCCESS : hipshift_NVML_ERROR_INVALID_ARGUMENT;
}

static inline hipshift_nvmlReturn_t hipshift_smiText(const char *text, char *to, unsigned room) {
  if (!*text || !strcmp(text, "N/A"))
    return hipshift_NVML_ERROR_NOT_SUPPORTED;
  if (strlen(text) >= room)
    return hipshift_NVML_ERROR_INSUFFICIENT_SIZE;
  memcpy(to, text, strlen(text) + 1);
  return hipshift_NVML_SUCCESS;
}

static inline const char *hipshift_nvmlErrorString(hipshift_nvmlReturn_t status) {
  switch ((int)status) {
  case hipshift_NVML_SUCCESS:
    return "Success";
  case hipshift_NVML_ERROR_UNINITIALIZED:
    return "Uninitialized";
  case hipshift_NVML_ERROR_INVALID_ARGUMENT:
    return "Invalid Argument";
  case hipshift_NVML_ERROR_NOT_SUPPORTED:
    return "Not Supported";
  case hipshift_NVML_ERROR_NO_PERMISSION:
    return "Insufficient Permissions";
  case hipshift_NVML_ERROR_NOT_FOUND:
    return "Not Found";
  case hipshift_NVML_ERROR_INSUFFICIENT_SIZE:
    return "Insufficient Size";
  case hipshift_NVML_ERROR_DRIVER_NOT_LOADED:
    return "Driver Not Loaded";
  case hipshift_NVML_ERROR_TIMEOUT:
    return "Timeout";
  case hipshift_NVML_ERROR_IN_USE:
    return "In Use";
  case hipshift_NVML_ERROR_MEMORY:
    return "Insufficient Memory";
  case hipshift_NVML_ERROR_ARGUMENT_VERSION_MISMATCH:
    return "Argument Version Mismatch";
  default:
    return "Unknown Error";
  }
}

static inline hipshift_nvmlReturn_t hipshift_smiCountUser(int change) {
  hipshift_nvmlReturn_t status = hipshift_NVML_SUCCESS;
  while (__atomic_exchange_n(&hipshift_smiLock, 1, __ATOMIC_ACQUIRE)) {
  }
  const int users = hipshift_smiUsers + change;
  if (users < 0)
    status = hipshift_NVML_ERROR_UNINITIALIZED;
  else if (users == 0)
    status = hipshift_smiStatus(amdsmi_shut_down());
  else if (users == change)
    status = hipshift_smiStatus(amdsmi_init(AMDSMI_INIT_AMD_GPUS));
  if (!status)
    __atomic_store_n(&hipshift_smiUsers, users, __ATOMIC_RELEASE);
  __atomic_store_n(&hipshift_smiLock, 0, __ATOMIC_RELEASE);
  return status;
}

static inline hipshift_nvmlReturn_t hipshift_nvmlInit(void) { return hipshift_smiCountUser(1); }

/* The flags only allow NVML to start with less. */
static inline hipshift_nvmlReturn_t hipshift_nvmlInitWithFlags(unsigned flags) {
  (void)flags;
  return hipshift_nvmlInit();
}

static inline hipshift_nvmlReturn_t hipshift_nvmlShutdown(void) {
  return hipshift_smiCountUser(-1);
}

enum { HIPSHIFT_SMI_MOST_DEVICES = 256 };

typedef struct hipshift_SmiDevices {
  uint32_t count;
  amdsmi_processor_handle all[HIPSHIFT_SMI_MOST_DEVICES];
} hipshift_SmiDevices;

/* In the order of their PCI addresses, as NVML has them. */
static inline hipshift_nvmlReturn_t hipshift_smiList(hipshift_SmiDevices *devices) {
  amdsmi_socket_handle sockets[HIPSHIFT_SMI_MOST_DEVICES];
  uint64_t addresses[HIPSHIFT_SMI_MOST_DEVICES];
  uint32_t socket_count = HIPSHIFT_SMI_MOST_DEVICES;
  devices->count = 0;
  HIPSHIFT_SMI_ASK(amdsmi_get_socket_handles(&socket_count, sockets));
  for (uint32_t i = 0; i < socket_count; ++i) {
    uint32_t count = HIPSHIFT_SMI_MOST_DEVICES - devices->count;
    HIPSHIFT_SMI_ASK(
        amdsmi_get_processor_handles(sockets[i], &count, devices->all + devices->count));
    devices->count += count;
  }
  for (uint32_t i = 0; i < devices->count; ++i) {
    const amdsmi_processor_handle device = devices->all[i];
    amdsmi_bdf_t address;
    uint32_t at = i;
    HIPSHIFT_SMI_ASK(amdsmi_get_gpu_device_bdf(device, &address));
    for (; at && addresses[at - 1] > address.as_uint; --at)
      addresses[at] = addresses[at - 1], devices->all[at] = devices->all[at - 1];
    addresses[at] = address.as_uint, devices->all[at] = device;
  }
  return hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetCount(unsigned *count) {
  hipshift_SmiDevices devices;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(count, count));
  HIPSHIFT_SMI_STEP(hipshift_smiList(&devices));
  *count = devices.count;
  return hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetHandleByIndex(unsigned index, hipshift_nvmlDevice_t *device) {
  hipshift_SmiDevices devices;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, device));
  HIPSHIFT_SMI_STEP(hipshift_smiList(&devices));
  if (index >= devices.count)
    return hipshift_NVML_ERROR_INVALID_ARGUMENT;
  *device = (hipshift_nvmlDevice_t)devices.all[index];
  return hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetIndex(hipshift_nvmlDevice_t device,
                                                                unsigned *index) {
  hipshift_SmiDevices devices;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, index));
  HIPSHIFT_SMI_STEP(hipshift_smiList(&devices));
  for (unsigned i = 0; i < devices.count; ++i) {
    if (devices.all[i] == device) {
      *index = i;
      return hipshift_NVML_SUCCESS;
    }
  }
  return hipshift_NVML_ERROR_INVALID_ARGUMENT;
}

#define HIPSHIFT_SMI_TEXT(Name, Info, query, member)                                               \
  static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGet##Name(hipshift_nvmlDevice_t device,   \
                                                                   char *text, unsigned room) {    \
    Info info;                                                                                     \
    memset(&info, 0, sizeof info);                                                                 \
    HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, text));                                            \
    HIPSHIFT_SMI_ASK(query(device, &info));                                                        \
    return hipshift_smiText(info.member, text, room);                                              \
  }
HIPSHIFT_SMI_TEXT(Name, amdsmi_asic_info_t, amdsmi_get_gpu_asic_info, market_name)
HIPSHIFT_SMI_TEXT(Serial, amdsmi_board_info_t, amdsmi_get_gpu_board_info, product_serial)
HIPSHIFT_SMI_TEXT(BoardPartNumber, amdsmi_board_info_t, amdsmi_get_gpu_board_info, model_number)
HIPSHIFT_SMI_TEXT(VbiosVersion, amdsmi_vbios_info_t, amdsmi_get_gpu_vbios_info, version)
#undef HIPSHIFT_SMI_TEXT

/* Programs join the two libraries by printing the 16 bytes of CUDA's UUID in NVML's form. HIP's
 * bytes are the 16 hexadecimal digits of the GPU's unique number, or "XX" if it has none. */
static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetUUID(hipshift_nvmlDevice_t device,
                                                               char *uuid, unsigned room) {
  amdsmi_enumeration_info_t info;
  char bytes[17] = "XX", text[41] = "GPU", *end = text + 3, *rest;
  memset(&info, 0, sizeof info);
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, uuid));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_enumeration_info(device, &info));
  const unsigned long long number = strtoull(info.hip_uuid + strlen("GPU-"), &rest, 16);
  if (!*rest && number && ~number)
    snprintf(bytes, sizeof bytes, "%016llx", number);
  for (int i = 0; i < 16; ++i) {
    if (i == 0 || i == 4 || i == 6 || i == 8 || i == 10)
      *end++ = '-';
    *end++ = "0123456789abcdef"[bytes[i] >> 4];
    *end++ = "0123456789abcdef"[bytes[i] & 15];
  }
  return hipshift_smiText(text, uuid, room);
}

static inline hipshift_nvmlReturn_t hipshift_nvmlDeviceGetPciInfo(hipshift_nvmlDevice_t device,
                                                                  hipshift_nvmlPciInfo_t *pci) {
  amdsmi_asic_info_t chip;
  amdsmi_bdf_t address;
  uint16_t subsystem = 0;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(device, pci));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_device_bdf(device, &address));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_asic_info(device, &chip));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_subsystem_id(device, &subsystem));
  /* The function tells the partitions of one GPU apart. */
  const unsigned function = address.as_uint & 7;
  pci->device = address.as_uint >> 3 & 31;
  pci->bus = address.as_uint >> 8 & 255;
  pci->domain = (unsigned)(address.as_uint >> 16);
  pci->pciDeviceId = (unsigned)chip.device_id << 16 | (chip.vendor_id & 0xffff);
  pci->pciSubSystemId = (unsigned)subsystem << 16 | (chip.subvendor_id & 0xffff);
  snprintf(pci->busId, sizeof pci->busId, "%08X:%02X:%02X.%X", pci->domain, pci->bus, pci->device,
           function);
  snprintf(pci->busIdLegacy, sizeof pci->busIdLegacy, "%04X:%02X:%02X.%X", pci->domain & 0xffff,
           pci->bus, pci->device, function);
  return hipshift_NVML_SUCCESS;
}

/* It takes domain:bus:device.function, where the domain and the function may be left out. */
static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetHandleByPciBusId(const char *id, hipshift_nvmlDevice_t *device) {
  hipshift_SmiDevices devices;
  unsigned domain = 0, bus = 0, slot = 0, function = 0;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(id, device));
  if (strchr(id, ':') == strrchr(id, ':')
          ? sscanf(id, "%x:%x.%x", &bus, &slot, &function) < 2
          : sscanf(id, "%x:%x:%x.%x", &domain, &bus, &slot, &function) < 3)
    return hipshift_NVML_ERROR_INVALID_ARGUMENT;
  if (bus > 255 || slot > 31 || function > 7)
    return hipshift_NVML_ERROR_INVALID_ARGUMENT;
  HIPSHIFT_SMI_STEP(hipshift_smiList(&devices));
  for (unsigned i = 0; i < devices.count; ++i) {
    amdsmi_bdf_t address;
    HIPSHIFT_SMI_ASK(amdsmi_get_gpu_device_bdf(devices.all[i], &address));
    if (address.as_uint == ((uint64_t)domain << 16 | bus << 8 | slot << 3 | function)) {
      *device = (hipshift_nvmlDevice_t)devices.all[i];
      return hipshift_NVML_SUCCESS;
    }
  }
  return hipshift_NVML_ERROR_NOT_FOUND;
}

/* Two devices that give the same text cannot be told apart, so neither is found. */
static inline hipshift_nvmlReturn_t
hipshift_smiFind(hipshift_nvmlReturn_t (*describe)(hipshift_nvmlDevice_t, char *, unsigned),
                 const char *wanted, hipshift_nvmlDevice_t *device) {
  hipshift_SmiDevices devices;
  hipshift_nvmlDevice_t found = NULL;
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(wanted, device));
  HIPSHIFT_SMI_STEP(hipshift_smiList(&devices));
  for (unsigned i = 0; i < devices.count; ++i) {
    char text[256];
    if (describe((hipshift_nvmlDevice_t)devices.all[i], text, sizeof text) || strcmp(text, wanted))
      continue;
    if (found)
      return hipshift_NVML_ERROR_NOT_FOUND;
    found = (hipshift_nvmlDevice_t)devices.all[i];
  }
  if (!found)
    return hipshift_NVML_ERROR_NOT_FOUND;
  *device = found;
  return hipshift_NVML_SUCCESS;
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetHandleByUUID(const char *uuid, hipshift_nvmlDevice_t *device) {
  return hipshift_smiFind(hipshift_nvmlDeviceGetUUID, uuid, device);
}

static inline hipshift_nvmlReturn_t
hipshift_nvmlDeviceGetHandleBySerial(const char *serial, hipshift_nvmlDevice_t *device) {
  return hipshift_smiFind(hipshift_nvmlDeviceGetSerial, serial, device);
}

/* A driver that came with the kernel has no version of its own, so AMD SMI may give none. NVML
 * always has an answer, and programs count on that. */
static inline hipshift_nvmlReturn_t hipshift_nvmlSystemGetDriverVersion(char *text, unsigned room) {
  hipshift_nvmlDevice_t first = NULL;
  amdsmi_driver_info_t info;
  memset(&info, 0, sizeof info);
  HIPSHIFT_SMI_STEP(hipshift_smiCheck(text, text));
  HIPSHIFT_SMI_STEP(hipshift_nvmlDeviceGetHandleByIndex(0, &first));
  HIPSHIFT_SMI_ASK(amdsmi_get_gpu_driver_info(first, &info));
  info.driver_version[hipshift_NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE - 1] = 0;
  const hipshift_nvmlReturn_t status = hipshift_smiText(info.driver_version, text, room);
  return status == hipshift_NVML_ERROR_NOT_SUPPORTED ? hipshift_smiText("unknown", text, room)
                                                     : status;
}

/* The version of AMD SMI. */
static inline hipshift_nvmlReturn_t hipshift_nvmlSystemGetNVMLVersion(char *text, unsigned room) {
  amdsmi_version_t version;
  if (!text)
    return hipshift_NVML_ERROR_INVALID_ARGUMENT;
  HIPSHIFT_SMI_ASK(amdsmi_get_lib_version(&version));
  return hipshift_smiText(version.build, text, room);
}

/* The release of CUDA that a port stands for. */
static inline hipshift_nvmlReturn_t hipshift_nvmlSystemGetCudaDriverVersion(int *version) {
  if (!version)
    return hipshift_NVML_ERROR_INVALID_ARGUMENT;
  *version = HIPSHIFT_TOOLKIT_VERSION;
  return hipshift_NVML_SUCCESS;
}

#endif
