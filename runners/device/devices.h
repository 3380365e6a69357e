// runners/device/devices.h: the devices that run compiled code, and what is true of each.
#ifndef WH_RUNNERS_DEVICE_DEVICES_H
#define WH_RUNNERS_DEVICE_DEVICES_H

#include "base/text.h"

// It takes no `--run-via`, and `doctor` tries it.
#define WH_DEVICE_HIP_EMULATED "hip-emulated"
// For the output of an opt tool, which is MLIR.
#define WH_DEVICE_EVALUATOR "evaluator"

typedef enum { WH_DEVICE_PROCESSOR, WH_DEVICE_GPU, WH_DEVICE_EMULATED } wh_device_kind_t;

// The strings but the first may be NULL.
typedef struct {
  const char *name;  // As `--device` has it, up to any colon.
  wh_device_kind_t kind;
  const char *runtime_name;      // What the runtime calls it, if that differs.
  const char *blocking_setting;  // Makes its driver finish each kernel as it is launched.
  const char *emulated_by;       // The device that takes its place where there is no hardware.
  const char *unsound_driver;    // One in its listing that gets all but elementwise ops wrong.
  bool is_inline;                // It does all its work in the caller's thread.
} wh_device_t;

// One that whittle does not know, or NULL, is taken for a GPU with nothing special about it.
const wh_device_t *wh_device_find(const char *device);
wh_device_kind_t wh_device_kind(const char *device);
const char *wh_device_for_runtime(const char *device);

// The first that is no processor, or else the first. NULL if there is none.
const char *wh_devices_principal(wh_strings_t devices);
// The runtime's flags for them.
wh_strings_t wh_device_flags(wh_arena_t *arena, wh_strings_t devices);

#endif
