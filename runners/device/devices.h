// runners/device/devices.h: what IREE can compile for, and the device that runs each.
#ifndef WH_RUNNERS_DEVICE_DEVICES_H
#define WH_RUNNERS_DEVICE_DEVICES_H

#include "base/text.h"

typedef struct {
  const char *name;       // For `--target`.
  const char *title;      // For people.
  const char *spellings;  // Matches the back ends and target devices that mean it.
  const char *backend;
  const char *chip_flag;  // NULL if it has no chips.
  const char *chip;       // The default.
  const char *driver;     // The runtime's `--device`.
  const char *needs;      // What to install for that driver, or NULL.
} wh_target_t;

// Ends with a row that has no name.
extern const wh_target_t wh_targets[];

// The first that `flags` name, or NULL.
const wh_target_t *wh_target_of_flags(wh_strings_t flags);
// "CPU" and "ROCm", or "ROCm (gfx942)" if `with_chip`.
const char *wh_target_describe(wh_arena_t *arena, wh_strings_t flags, bool with_chip);

// For `NAME` or `NAME:CHIP`. Gives `flags` with that target in the place of their own.
wh_status_t wh_target_flags(wh_arena_t *arena, const char *choice, wh_strings_t flags,
                            wh_strings_t *out_flags, wh_error_t *err);
bool wh_target_is_known(const char *choice);

// A device is named as the runtime's `--device` has it, but for the emulated one.
#define WH_DEVICE_HIP "hip"
#define WH_DEVICE_HIP_EMULATED "hip-emulated"

typedef enum { WH_DEVICE_PROCESSOR, WH_DEVICE_GPU, WH_DEVICE_EMULATED } wh_device_kind_t;

wh_device_kind_t wh_device_kind(const char *device);
// What the runtime calls it.
const char *wh_device_for_runtime(const char *device);
// The variable that makes its driver finish each kernel as it is launched, or NULL.
const char *wh_device_blocking_setting(const char *device);

// One for each device that the flags compile for. Empty if they name no known target.
wh_strings_t wh_devices_of_flags(wh_arena_t *arena, wh_strings_t flags);
// The first that is no processor, or else the first. NULL if there is none.
const char *wh_devices_principal(wh_strings_t devices);
// The runtime's flags for them.
wh_strings_t wh_device_flags(wh_arena_t *arena, wh_strings_t devices);

#endif
