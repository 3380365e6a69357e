// runners/toolchain/targets.c: the table of targets.
#include "runners/toolchain/targets.h"

#include <string.h>

#include "base/map.h"
#include "base/regex.h"
#include "runners/toolchain/flags.h"

const wh_target_t wh_targets[] = {
    {"cpu", "CPU", "^(llvm-cpu|dylib)", "llvm-cpu", "iree-llvmcpu-target-cpu", "generic",
     "local-sync", .is_usual = true},
    {"vmvx", "VMVX", "^vmvx", "vmvx", .driver = "local-sync"},
    {"rocm", "ROCm", "^(rocm|hip|amdgpu)", "rocm", "iree-rocm-target", "gfx942", "hip",
     "ROCm, with libamdhip64.so on LD_LIBRARY_PATH", .is_usual = true},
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

const wh_target_t *wh_target_find(const char *choice) {
  const char *name = wh_intern((wh_text_t){choice, strcspn(choice, ":")});
  for (size_t i = 0; wh_targets[i].name; i++) {
    if (wh_strings_contain(
            WH_STRINGS(wh_targets[i].name, wh_targets[i].backend, wh_targets[i].driver), name))
      return &wh_targets[i];
  }
  return NULL;
}

// `chip` may be NULL.
static wh_strings_t flags_of_target(wh_arena_t *arena, const wh_target_t *target,
                                    const char *chip) {
  wh_strings_t flags = {0};
  WH_PUSH(arena, flags, wh_string_format(arena, "--iree-hal-target-backends=%s", target->backend));
  if (chip && target->chip_flag)
    WH_PUSH(arena, flags, wh_string_format(arena, "--%s=%s", target->chip_flag, chip));
  return flags;
}

wh_status_t wh_target_flags(wh_arena_t *arena, const char *choice, wh_strings_t flags,
                            wh_strings_t *out_flags, wh_error_t *err) {
  const wh_target_t *target = wh_target_find(choice);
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
  *out_flags = flags_of_target(arena, target, chip ? chip + 1 : target->chip);
  for (size_t i = 0; i < flags.count; i++) {
    if (!wh_flag_is_target(flags.items[i])) WH_PUSH(arena, *out_flags, flags.items[i]);
  }
  return WH_OK;
}

const char *wh_flags_backend(wh_strings_t flags) {
  const char *const names[] = {"iree-hal-target-backends", "iree-hal-local-target-device-backends",
                               "iree-hal-target-device"};
  for (size_t i = 0; i < WH_COUNT_OF(names); i++) {
    const char *value = wh_flags_value(flags, names[i]);
    const wh_target_t *target = find_spelling(value);
    if (target) return target->backend;
    if (value && !wh_string_starts_with(without_name(value), "local")) return value;
  }
  return NULL;
}

wh_strings_t wh_flags_retarget(wh_arena_t *arena, wh_strings_t flags, const wh_target_t *target) {
  wh_strings_t all = flags_of_target(arena, target, target->chip);
  wh_strings_extend(
      arena, &all,
      wh_flags_without(arena, flags,
                       "^iree-(llvmcpu|rocm|hip|cuda|vulkan|vmvx|hal-(local-)?target|hal-cuda)"));
  return all;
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
