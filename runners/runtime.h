// runners/runtime.h: runs a compiled module with its toolchain's own iree-run-module.
#ifndef WH_RUNNERS_RUNTIME_H
#define WH_RUNNERS_RUNTIME_H

#include "ir/entry.h"
#include "runners/program.h"

typedef struct {
  const wh_program_t *compiler;  // Its toolchain must have a runtime.
  const char *device;
  wh_strings_t via;         // A command that runs its arguments on another machine, or empty.
  wh_strings_t parameters;  // Each as `SCOPE=FILE`.
  wh_limits_t limits;
} wh_runtime_t;

typedef struct {
  wh_job_result_t result;
  wh_text_t log;
  const char *problem;  // Unless NULL: it said that all went well, but its results are not whole.
  const char *unreachable;  // Unless NULL: why it never started.
  // The results of each call, and after them what its mutable arguments hold.
  wh_arrays_t results;
} wh_execution_t;

// As opposed to a GPU. NULL is no device.
bool wh_device_is_processor(const char *device);

// Why the runtime cannot make these calls, or NULL.
const char *wh_runtime_obstacle(wh_arena_t *arena, wh_entry_calls_t calls);

// `compiled` was made from `module`.
wh_status_t wh_runtime_call(wh_arena_t *arena, const wh_runtime_t *runtime, const char *compiled,
                            const wh_module_t *module, wh_entry_calls_t calls,
                            wh_execution_t *out_execution, wh_error_t *err);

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

// An array's type as the runtime knows it, with no signedness.
const char *wh_runtime_spell_type(wh_arena_t *arena, const wh_array_t *array);

#endif
