// oracle/run/device_runner.h: compiles and runs a subject, or variants of it, and classifies how
// the run ended.
#ifndef WH_ORACLE_RUN_DEVICE_RUNNER_H
#define WH_ORACLE_RUN_DEVICE_RUNNER_H

#include "oracle/subject.h"
#include "runners/device/runtime.h"

typedef struct {
  const wh_subject_t *subject;
  wh_runtime_t runtime;
} wh_device_runner_t;

// For a subject that has a plan to run. Gives why there is nothing to run it on, or NULL.
const char *wh_device_runner_open(wh_arena_t *arena, const wh_subject_t *subject,
                                  wh_strings_t parameters, wh_device_runner_t *out_runner);

// Whether it is run on this machine's processor, as the emulated GPU is too.
bool wh_subject_runs_here(const wh_subject_t *subject);
bool wh_subject_is_emulated(const wh_subject_t *subject);

// Gives NULL if it does not compile.
wh_status_t wh_subject_compile(wh_arena_t *arena, const wh_subject_t *subject,
                               const char **out_compiled, wh_error_t *err);

// How a run that did start has ended.
wh_finding_t wh_device_runner_classify(wh_arena_t *arena, const wh_device_runner_t *runner,
                                       const wh_execution_t *execution);
// Whether it failed because others have the device.
bool wh_device_runner_is_busy(const wh_device_runner_t *runner, const wh_execution_t *execution);
// `why` is the runtime's or the driver's own words, and may be empty.
wh_finding_t wh_device_runner_lacks_device(wh_arena_t *arena, const wh_device_runner_t *runner,
                                           const char *why);
wh_finding_t wh_finding_of_report(wh_arena_t *arena, wh_emulator_report_t report);

// Gives what the driver says if it lists no device, which may be nothing. Otherwise NULL.
wh_status_t wh_device_runner_find_absence(wh_arena_t *arena, const wh_device_runner_t *runner,
                                          const char **out_absence, wh_error_t *err);

// The finding is a pass if the run gave all its results, whatever they are, even with a hazard.
wh_status_t wh_device_runner_run(wh_arena_t *arena, const wh_device_runner_t *runner,
                                 const char *compiled, const wh_module_t *module,
                                 wh_entry_calls_t calls, wh_execution_t *out_execution,
                                 wh_finding_t *out_finding, wh_error_t *err);

// Gives a subject like `subject` for an edited module, or NULL if the toolchain cannot print it.
wh_status_t wh_subject_of_variant(wh_arena_t *arena, const wh_subject_t *subject,
                                  wh_module_t *variant, const wh_subject_t **out_subject,
                                  wh_error_t *err);
// Compiles an edited module without its `check` ops. That becomes the subject of `runner`. Gives
// NULL if it does not compile.
wh_status_t wh_device_runner_compile_variant(wh_arena_t *arena, wh_device_runner_t *runner,
                                             wh_module_t *variant, const char **out_compiled,
                                             wh_error_t *err);
// For a run that only serves another's verdict. The results are empty if it fails.
wh_status_t wh_device_runner_run_variant(wh_arena_t *arena, const wh_device_runner_t *runner,
                                         const char *compiled, const wh_module_t *variant,
                                         wh_entry_calls_t calls, wh_arrays_t *out_results,
                                         wh_error_t *err);

// Whether the device has a driver that is known to be unsound, and the module is more than
// elementwise. Its results are then often wrong through no bug of IREE's.
wh_status_t wh_device_runner_distrusts(wh_arena_t *arena, const wh_device_runner_t *runner,
                                       const wh_module_t *module, bool *out_distrusts,
                                       wh_error_t *err);

#endif
