// A stand-in for AMD SMI, with AMD SMI's units. It has an Instinct and then a Radeon, whose PCI address
// is the lower, and prints the calls that change something.
#include <amd_smi/amdsmi.h>

#include <cstdio>
#include <cstring>

struct Gpu { bool IsRadeon; uint64_t Address; const char *Name, *Uuid; };
static Gpu Gpus[] = {{false, 0x1c100, "Instinct MI300X", "GPU-5AB1C0FFEE"}, {true, 0x0300, "Radeon RX 7600", "GPU-N/A"}};
using Handle = amdsmi_processor_handle;
constexpr amdsmi_status_t Ok = AMDSMI_STATUS_SUCCESS, Lacks = AMDSMI_STATUS_NOT_SUPPORTED;
static const Gpu &gpu(Handle It) { return *static_cast<Gpu *>(It); }

amdsmi_status_t amdsmi_init(uint64_t Flags) { return printf("amdsmi_init %d\n", Flags == AMDSMI_INIT_AMD_GPUS), Ok; }
amdsmi_status_t amdsmi_shut_down() { return puts("amdsmi_shut_down"), Ok; }
amdsmi_status_t amdsmi_get_socket_handles(uint32_t *Count, amdsmi_socket_handle *To) { return *Count = 2, To[0] = Gpus, To[1] = Gpus + 1, Ok; }
amdsmi_status_t amdsmi_get_processor_handles(amdsmi_socket_handle Socket, uint32_t *Count, Handle *To) { return *Count = 1, *To = Socket, Ok; }
amdsmi_status_t amdsmi_get_gpu_device_bdf(Handle It, amdsmi_bdf_t *To) { return To->as_uint = gpu(It).Address, Ok; }
amdsmi_status_t amdsmi_get_gpu_asic_info(Handle It, amdsmi_asic_info_t *To) {
  return strcpy(To->market_name, gpu(It).Name), To->vendor_id = 0x1002, To->device_id = 0x74a1, To->subvendor_id = 0x1da2, Ok;
}
amdsmi_status_t amdsmi_get_gpu_subsystem_id(Handle, uint16_t *To) { return *To = 0xe471, Ok; }
amdsmi_status_t amdsmi_get_gpu_board_info(Handle It, amdsmi_board_info_t *To) { return strcpy(To->product_serial, gpu(It).IsRadeon ? "N/A" : "6922"), Ok; }
amdsmi_status_t amdsmi_get_gpu_enumeration_info(Handle It, amdsmi_enumeration_info_t *To) { return strcpy(To->hip_uuid, gpu(It).Uuid), Ok; }
amdsmi_status_t amdsmi_get_gpu_driver_info(Handle, amdsmi_driver_info_t *To) { return strcpy(To->driver_version, "6.16.13"), Ok; }
amdsmi_status_t amdsmi_get_gpu_memory_total(Handle, amdsmi_memory_type_t Kind, uint64_t *To) { return *To = Kind == AMDSMI_MEM_TYPE_VRAM ? 8ULL << 30 : 256 << 20, Ok; }
amdsmi_status_t amdsmi_get_gpu_memory_usage(Handle, amdsmi_memory_type_t Kind, uint64_t *To) { return *To = Kind == AMDSMI_MEM_TYPE_VRAM ? 5ULL << 30 : 6 << 20, Ok; }
amdsmi_status_t amdsmi_get_gpu_activity(Handle It, amdsmi_engine_usage_t *To) { return To->gfx_activity = gpu(It).IsRadeon ? 93 : 0xffff, To->umc_activity = 41, Ok; }
amdsmi_status_t amdsmi_get_temp_metric(Handle It, amdsmi_temperature_type_t Sensor, amdsmi_temperature_metric_t Metric, int64_t *To) {
  if (Sensor == AMDSMI_TEMPERATURE_TYPE_EDGE && !gpu(It).IsRadeon)
    return Lacks;
  return *To = (Metric == AMDSMI_TEMP_CURRENT ? 50 : Metric == AMDSMI_TEMP_CRITICAL ? 100 : 110) + Sensor, Ok;
}
amdsmi_status_t amdsmi_get_power_info(Handle It, amdsmi_power_info_t *To) {
  return To->average_socket_power = gpu(It).IsRadeon ? 120 : 0xffff, To->current_socket_power = gpu(It).IsRadeon ? 0xffff : 640, Ok;
}
amdsmi_status_t amdsmi_get_power_cap_info(Handle, uint32_t, amdsmi_power_cap_info_t *To) { return *To = {150000000, 0, 0, 90000000, 165000000, {}}, Ok; }
amdsmi_status_t amdsmi_set_power_cap(Handle, uint32_t, uint64_t Cap) { return printf("amdsmi_set_power_cap %lu\n", Cap), AMDSMI_STATUS_NO_PERM; }
amdsmi_status_t amdsmi_get_energy_count(Handle It, uint64_t *Count, float *Resolution, uint64_t *) { return *Count = gpu(It).IsRadeon ? 0 : 4000000, *Resolution = 15.25, Ok; }
amdsmi_status_t amdsmi_get_clock_info(Handle, amdsmi_clk_type_t Which, amdsmi_clk_info_t *To) {
  return To->clk = Which == AMDSMI_CLK_TYPE_GFX ? 2100 : Which == AMDSMI_CLK_TYPE_MEM ? 1124 : UINT32_MAX, To->max_clk = 2655, Ok;
}
amdsmi_status_t amdsmi_get_gpu_fan_speed(Handle It, uint32_t Fan, int64_t *To) { return *To = 102, gpu(It).IsRadeon && !Fan ? Ok : Lacks; }
amdsmi_status_t amdsmi_get_gpu_fan_speed_max(Handle, uint32_t, uint64_t *To) { return *To = 255, Ok; }
amdsmi_status_t amdsmi_set_gpu_fan_speed(Handle, uint32_t, uint64_t Speed) { return printf("amdsmi_set_gpu_fan_speed %lu\n", Speed), Ok; }
amdsmi_status_t amdsmi_reset_gpu_fan(Handle, uint32_t) { return puts("amdsmi_reset_gpu_fan"), Ok; }
amdsmi_status_t amdsmi_get_pcie_info(Handle, amdsmi_pcie_info_t *To) {
  return To->pcie_static.max_pcie_speed = 32000, To->pcie_static.max_pcie_width = 16, To->pcie_metric.pcie_speed = 8000, To->pcie_metric.pcie_width = 8, Ok;
}
amdsmi_status_t amdsmi_get_gpu_ecc_enabled(Handle It, uint64_t *Blocks) { return *Blocks = gpu(It).IsRadeon ? AMDSMI_GPU_BLOCK_GFX : AMDSMI_GPU_BLOCK_UMC, Ok; }
amdsmi_status_t amdsmi_get_gpu_total_ecc_count(Handle, amdsmi_error_count_t *To) { return To->correctable_count += 7, To->uncorrectable_count += 2, Ok; }
amdsmi_status_t amdsmi_get_gpu_process_list(Handle, uint32_t *Count, amdsmi_proc_info_t *To) {
  const uint32_t Room = *Count;
  for (uint32_t At = 0; At < Room && At < 2; ++At)
    To[At].pid = 100 + At, To[At].memory_usage.vram_mem = 4096 << At;
  return *Count = 2, Room == 1 ? AMDSMI_STATUS_OUT_OF_RESOURCES : Ok;
}

// The test links with --wrap, so that these stand in for Linux.
extern "C" FILE *__wrap_fopen(const char *Path, const char *) {
  static char Cpus[] = "1-3,8,64-65\n";
  return strcmp(Path, "/sys/bus/pci/devices/0001:c1:00.0/local_cpulist") ? nullptr : fmemopen(Cpus, strlen(Cpus), "r");
}
extern "C" int __wrap_sched_setaffinity(int Thread, size_t, const unsigned long *Set) { return printf("sched_setaffinity %d %lx %lx\n", Thread, Set[0], Set[1]), 0; }
