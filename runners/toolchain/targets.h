// runners/toolchain/targets.h: what IREE can compile for, and the device that runs each.
#ifndef WH_RUNNERS_TOOLCHAIN_TARGETS_H
#define WH_RUNNERS_TOOLCHAIN_TARGETS_H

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
  bool is_usual;          // A study tries each failure on it too.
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
// By its name, back end or driver, with any `:CHIP`. NULL if there is none.
const wh_target_t *wh_target_find(const char *choice);

// The back end that `flags` name, known or not. NULL if they name none.
const char *wh_flags_backend(wh_strings_t flags);
// Like wh_target_flags with the default chip, but it drops every flag that is for one back end.
wh_strings_t wh_flags_retarget(wh_arena_t *arena, wh_strings_t flags, const wh_target_t *target);

// One for each device that the flags compile for. Empty if they name no known target.
wh_strings_t wh_devices_of_flags(wh_arena_t *arena, wh_strings_t flags);

#endif
