// runners/device/devices.c: the table of targets.
#include "runners/device/devices.h"

#include <string.h>

#include "base/map.h"
#include "base/regex.h"
#include "runners/toolchain/flags.h"

const wh_target_t wh_targets[] = {
    {"cpu", "CPU", "^(llvm-cpu|dylib)", "llvm-cpu", "iree-llvmcpu-target-cpu", "generic",
     "local-sync"},
    {"vmvx", "VMVX", "^vmvx", "vmvx", .driver = "local-sync"},
    {"rocm", "ROCm", "^(rocm|hip|amdgpu)", "rocm", "iree-rocm-target", "gfx942", "hip",
     "ROCm, with libamdhip64.so on LD_LIBRARY_PATH"},
    {"vulkan", "Vulkan", "^vulkan", "vulkan-spirv", "iree-vulkan-target", .driver = "vulkan",
     "a Vulkan driver (on Debian: libvulkan1 mesa-vulkan-drivers)"},
    {"cuda", "CUDA", "^cuda", "cuda", "iree-cuda-target", "sm_80", "cuda", "NVIDIA's driver"},
    {0},
};

// A target device may have a name, as in `gpu=hip`.
static const char *without_name(const char *spelling) {
  return spelling && wh_regex_test("\\A\\w+=", spelling) ? strchr(spelling, '=') + 1 : spelling;
}

static const wh_target_t *find_spelling(const char *spelling) {
  spelling = without_name(spelling);
  for (size_t i = 0; spelling && wh_targets[i].name; i++) {
    if (wh_regex_test(wh_targets[i].spellings, spelling)) return &wh_targets[i];
  }
  return NULL;
}

const wh_target_t *wh_target_of_flags(wh_strings_t flags) {
  for (size_t i = 0; i < flags.count; i++) {
    if (!wh_regex_test("^iree-hal-(target-backends|target-device|local-target-device-backends)$",
                       wh_flag_name(flags.items[i])))
      continue;
    const wh_target_t *target = find_spelling(wh_flag_value(flags.items[i]));
    if (target) return target;
  }
  return NULL;
}

const char *wh_target_describe(wh_arena_t *arena, wh_strings_t flags, bool with_chip) {
  const wh_target_t *target = wh_target_of_flags(flags);
  if (!target) return "an unknown target";
  const char *chip =
      with_chip && target->chip_flag ? wh_flags_value(flags, target->chip_flag) : NULL;
  return chip ? wh_string_format(arena, "%s (%s)", target->title, chip) : target->title;
}

static const wh_target_t *find_choice(const char *choice) {
  const char *name = wh_intern((wh_text_t){choice, strcspn(choice, ":")});
  for (size_t i = 0; wh_targets[i].name; i++) {
    if (wh_strings_contain(
            WH_STRINGS(wh_targets[i].name, wh_targets[i].backend, wh_targets[i].driver), name))
      return &wh_targets[i];
  }
  return NULL;
}

bool wh_target_is_known(const char *choice) {
  return find_choice(choice) != NULL;
}

wh_status_t wh_target_flags(wh_arena_t *arena, const char *choice, wh_strings_t flags,
                            wh_strings_t *out_flags, wh_error_t *err) {
  const wh_target_t *target = find_choice(choice);
  if (!target) {
    wh_strings_t names = {0};
    for (size_t i = 0; wh_targets[i].name; i++) WH_PUSH(arena, names, wh_targets[i].name);
    return wh_error_set(err, WH_INVALID,
                        "there is no target '%s'; the targets are %s, each with an optional :CHIP",
                        choice, wh_strings_join(arena, names, ", "));
  }
  const char *chip = strchr(choice, ':');
  if (!chip && target == wh_target_of_flags(flags)) {
    *out_flags = flags;
    return WH_OK;
  }
  chip = chip ? chip + 1 : target->chip;
  *out_flags = wh_strings_copy(
      arena, WH_STRINGS(wh_string_format(arena, "--iree-hal-target-backends=%s", target->backend)));
  if (chip && target->chip_flag)
    WH_PUSH(arena, *out_flags, wh_string_format(arena, "--%s=%s", target->chip_flag, chip));
  for (size_t i = 0; i < flags.count; i++) {
    if (!wh_flag_is_target(flags.items[i])) WH_PUSH(arena, *out_flags, flags.items[i]);
  }
  return WH_OK;
}

wh_device_kind_t wh_device_kind(const char *device) {
  return wh_string_equal(device, WH_DEVICE_HIP_EMULATED)     ? WH_DEVICE_EMULATED
         : device && wh_string_starts_with(device, "local-") ? WH_DEVICE_PROCESSOR
                                                             : WH_DEVICE_GPU;
}

const char *wh_device_for_runtime(const char *device) {
  return wh_device_kind(device) == WH_DEVICE_EMULATED ? WH_DEVICE_HIP : device;
}

const char *wh_device_blocking_setting(const char *device) {
  return wh_regex_test("\\Ahip(:|\\z)", device)    ? "HIP_LAUNCH_BLOCKING=1"
         : wh_regex_test("\\Acuda(:|\\z)", device) ? "CUDA_LAUNCH_BLOCKING=1"
                                                   : NULL;
}

static const char *driver_of_target_device(const char *spelling) {
  spelling = without_name(spelling);
  // It takes ROCm's code, through a driver of its own.
  if (wh_string_starts_with(spelling, "amdgpu")) return "amdgpu";
  const wh_target_t *target =
      find_spelling(wh_string_starts_with(spelling, "local") ? "llvm-cpu" : spelling);
  return target ? target->driver : NULL;
}

wh_strings_t wh_devices_of_flags(wh_arena_t *arena, wh_strings_t flags) {
  wh_strings_t devices = {0};
  for (size_t i = 0; i < flags.count; i++) {
    if (!wh_string_equal(wh_flag_name(flags.items[i]), "iree-hal-target-device")) continue;
    const char *driver = driver_of_target_device(wh_flag_value(flags.items[i]));
    if (driver) WH_PUSH(arena, devices, driver);
  }
  const wh_target_t *target = wh_target_of_flags(flags);
  if (!devices.count && target) WH_PUSH(arena, devices, target->driver);
  return devices;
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
