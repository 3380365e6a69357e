// runners/device/devices.c: the table of devices.
#include "runners/device/devices.h"

#include <string.h>

static const wh_device_t devices_known[] = {
    {"local-sync", WH_DEVICE_PROCESSOR, .is_inline = true},
    {"local-task", WH_DEVICE_PROCESSOR},
    {WH_DEVICE_EVALUATOR, WH_DEVICE_PROCESSOR},
    {"hip", WH_DEVICE_GPU, .blocking_setting = "HIP_LAUNCH_BLOCKING=1",
     .emulated_by = WH_DEVICE_HIP_EMULATED},
    {WH_DEVICE_HIP_EMULATED, WH_DEVICE_EMULATED, .runtime_name = "hip"},
    {"cuda", WH_DEVICE_GPU, .blocking_setting = "CUDA_LAUNCH_BLOCKING=1"},
    // Mesa's software Vulkan has subgroups of a size that IREE never compiles for.
    {"vulkan", WH_DEVICE_GPU, .unsound_driver = "llvmpipe"},
};

const wh_device_t *wh_device_find(const char *device) {
  static const wh_device_t unknown = {"", WH_DEVICE_GPU};
  for (size_t i = 0; device && i < WH_COUNT_OF(devices_known); i++) {
    if (wh_text_equal((wh_text_t){device, strcspn(device, ":")}, devices_known[i].name))
      return &devices_known[i];
  }
  return &unknown;
}

wh_device_kind_t wh_device_kind(const char *device) {
  return wh_device_find(device)->kind;
}

const char *wh_device_for_runtime(const char *device) {
  const char *name = wh_device_find(device)->runtime_name;
  return name ? name : device;
}

const char *wh_devices_principal(wh_strings_t devices) {
  for (size_t i = 0; i < devices.count; i++) {
    if (wh_device_kind(devices.items[i]) != WH_DEVICE_PROCESSOR) return devices.items[i];
  }
  return devices.count ? devices.items[0] : NULL;
}

wh_strings_t wh_device_flags(wh_arena_t *arena, wh_strings_t devices) {
  wh_strings_t flags = {0};
  for (size_t i = 0; i < devices.count; i++)
    WH_PUSH(arena, flags,
            wh_string_format(arena, "--device=%s", wh_device_for_runtime(devices.items[i])));
  return flags;
}
