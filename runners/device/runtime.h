// runners/device/runtime.h: runs a compiled module with its toolchain's own iree-run-module.
#ifndef WH_RUNNERS_DEVICE_RUNTIME_H
#define WH_RUNNERS_DEVICE_RUNTIME_H

#include "ir/entry.h"
#include "runners/compile/program.h"
#include "runners/device/emulation.h"

typedef struct {
  const wh_program_t *compiler;  // Its toolchain must have a runtime.
  wh_strings_t devices;
  const char *device;  // The principal one among them.
  wh_strings_t via;    // A command that runs its arguments on another machine, or empty.
  wh_limits_t limits;
  wh_strings_t parameters;  // Each as `SCOPE=FILE`.
  wh_emulation_t emulation;
} wh_runtime_t;

wh_runtime_t wh_runtime_make(const wh_program_t *compiler, wh_strings_t devices, wh_strings_t via,
                             wh_limits_t limits);

typedef struct {
  wh_job_result_t result;
  wh_text_t log;
  const char *problem;  // Unless NULL: it said that all went well, but its results are not whole.
  const char *unreachable;  // Unless NULL: why it never started.
  const char *crash_site;   // The function of the runtime's own that it died in, or NULL.
  wh_emulator_report_t report;
  // The results of each call, and after them what its mutable arguments hold.
  wh_arrays_t results;
} wh_execution_t;

// Why the runtime cannot make these calls, or NULL.
const char *wh_runtime_obstacle(wh_arena_t *arena, wh_entry_calls_t calls);

// `compiled` was made from `module`.
wh_status_t wh_runtime_call(wh_arena_t *arena, const wh_runtime_t *runtime, const char *compiled,
                            const wh_module_t *module, wh_entry_calls_t calls,
                            wh_execution_t *out_execution, wh_error_t *err);

// Only puts what those calls need in a folder, and gives the command that makes them.
wh_status_t wh_runtime_stage(wh_arena_t *arena, const wh_runtime_t *runtime, const char *compiled,
                             const wh_module_t *module, wh_entry_calls_t calls,
                             wh_command_t *out_command, wh_error_t *err);

// The same calls, with inputs of the narrower types that the module at `compiled` may take.
wh_status_t wh_calls_demote(wh_arena_t *arena, const char *compiled, wh_entry_calls_t calls,
                            wh_entry_calls_t *out_calls, wh_error_t *err);

// Runs a whole command, here or through `via`, in a folder that holds all that it needs.
wh_status_t wh_runtime_launch(wh_arena_t *arena, const wh_runtime_t *runtime,
                              const wh_command_t *command, wh_execution_t *execution,
                              wh_error_t *err);

// Runs it with one flag about the device's driver, such as `list_devices`.
wh_status_t wh_runtime_ask(wh_arena_t *arena, const wh_runtime_t *runtime, const char *flag,
                           wh_execution_t *out_execution, wh_error_t *err);

typedef struct {
  bool has_device;
  const char *printed;  // The devices, or why there are none.
} wh_device_listing_t;

// It is asked only once in a process, so a device that a hung kernel takes down was still there.
wh_status_t wh_runtime_list(wh_arena_t *arena, const wh_runtime_t *runtime,
                            const wh_device_listing_t **out_listing, wh_error_t *err);

// An array's type as the runtime knows it, with no signedness.
const char *wh_runtime_spell_type(wh_arena_t *arena, const wh_array_t *array);

#endif
