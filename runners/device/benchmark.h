// runners/device/benchmark.h: times a compiled module with its toolchain's own
// iree-benchmark-module.
#ifndef WH_RUNNERS_DEVICE_BENCHMARK_H
#define WH_RUNNERS_DEVICE_BENCHMARK_H

#include "runners/device/runtime.h"
#include "runners/device/tracer.h"

#define WH_BENCHMARK_NAME "iree-benchmark-module"

// Its path, or NULL if there is none beside the toolchain's runtime.
const char *wh_benchmark_program(wh_arena_t *arena, const wh_toolchain_t *toolchain);

// Calls that are ready to be timed again and again.
typedef struct {
  wh_runtime_t runtime;
  wh_command_t command;
} wh_benchmark_t;

// The runtime's toolchain must have the program. The rest is as for wh_runtime_call.
wh_status_t wh_benchmark_prepare(wh_arena_t *arena, const wh_runtime_t *runtime,
                                 const char *compiled, const wh_module_t *module,
                                 wh_entry_calls_t calls, wh_benchmark_t *out_benchmark,
                                 wh_error_t *err);

// Whether its CPU time is all of its time. That is far less disturbed by other work than wall time.
bool wh_benchmark_takes_cpu_time(const wh_benchmark_t *benchmark);

// Starts the program once. Gives the seconds of one call, or else zero and the problem.
wh_status_t wh_benchmark_time(wh_arena_t *arena, const wh_benchmark_t *benchmark,
                              double *out_seconds, const char **out_problem, wh_error_t *err);

// Samples about that many calls. Gives none unless they run on this machine's processor.
wh_status_t wh_benchmark_sample(wh_arena_t *arena, const wh_benchmark_t *benchmark, size_t calls,
                                wh_code_places_t *out_samples, wh_error_t *err);

#endif
