// runners/device/benchmark.c: calls iree-benchmark-module, and reads the time that it prints.
#include "runners/device/benchmark.h"

#include <math.h>
#include <stdlib.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/regex.h"
#include "runners/device/devices.h"

// Many short runs let the two sides of a comparison meet the same disturbances.
#define LEAST_TIME "--benchmark_min_time=0.03s"

const char *wh_benchmark_program(wh_arena_t *arena, const wh_toolchain_t *toolchain) {
  if (!toolchain->runtime) return NULL;
  const char *path =
      wh_path_join(arena, wh_path_folder(arena, toolchain->runtime), WH_BENCHMARK_NAME);
  return wh_file_is_program(path) ? path : NULL;
}

wh_status_t wh_benchmark_prepare(wh_arena_t *arena, const wh_runtime_t *runtime,
                                 const char *compiled, const wh_module_t *module,
                                 wh_entry_calls_t calls, wh_benchmark_t *out_benchmark,
                                 wh_error_t *err) {
  out_benchmark->runtime = *runtime;
  wh_command_t *command = &out_benchmark->command;
  WH_TRY(wh_runtime_stage(arena, runtime, compiled, module, calls, command, err));
  command->words.items[0] = wh_benchmark_program(arena, runtime->compiler->toolchain);
  return WH_OK;
}

bool wh_benchmark_takes_cpu_time(const wh_benchmark_t *benchmark) {
  wh_strings_t devices = benchmark->runtime.devices;
  return devices.count == 1 && wh_device_find(devices.items[0])->is_inline;
}

static wh_command_t with_flags(wh_arena_t *arena, wh_command_t command, wh_strings_t flags) {
  command.words = wh_strings_copy(arena, command.words);
  wh_strings_extend(arena, &command.words, flags);
  return command;
}

// Whatever the driver prints is mixed in with the JSON.
static double read_seconds(wh_arena_t *arena, wh_text_t log, bool takes_cpu_time) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("\"real_time\": *([\\d.e+-]+),\\s*\"cpu_time\": *([\\d.e+-]+),\\s*"
                                 "\"time_unit\": *\"([num]?)s\""),
                     log, &match))
    return 0;
  wh_text_t prefix = match.groups[3];
  double unit = !prefix.size ? 1 : *prefix.data == 'm' ? 1e-3 : *prefix.data == 'u' ? 1e-6 : 1e-9;
  double number = strtod(wh_string_copy(arena, match.groups[takes_cpu_time ? 2 : 1]), NULL);
  return isfinite(number) && number > 0 ? number * unit : 0;
}

wh_status_t wh_benchmark_time(wh_arena_t *arena, const wh_benchmark_t *benchmark,
                              double *out_seconds, const char **out_problem, wh_error_t *err) {
  wh_command_t command =
      with_flags(arena, benchmark->command, WH_STRINGS("--benchmark_format=json", LEAST_TIME));
  wh_execution_t execution = {0};
  WH_TRY(wh_runtime_launch(arena, &benchmark->runtime, &command, &execution, err));
  bool has_run = wh_job_succeeded(execution.result) && !execution.unreachable;
  *out_seconds =
      has_run ? read_seconds(arena, execution.log, wh_benchmark_takes_cpu_time(benchmark)) : 0;
  if (*out_seconds > 0) return WH_OK;
  const char *last = wh_string_printable(
      arena, wh_text_of(wh_string_shorten(arena, wh_text_last_line(execution.log), 200)));
  *out_problem =
      execution.unreachable ? execution.unreachable
      : has_run             ? WH_BENCHMARK_NAME " prints no time"
      : wh_job_was_cut_short(execution.result)
          ? WH_BENCHMARK_NAME " was stopped, or reached a limit"
          : wh_string_format(arena, WH_BENCHMARK_NAME " fails%s%s", *last ? ": " : "", last);
  return WH_OK;
}

wh_status_t wh_benchmark_sample(wh_arena_t *arena, const wh_benchmark_t *benchmark, size_t calls,
                                wh_code_places_t *out_samples, wh_error_t *err) {
  *out_samples = (wh_code_places_t){0};
  const wh_runtime_t *runtime = &benchmark->runtime;
  if (runtime->via.count || wh_device_kind(runtime->device) != WH_DEVICE_PROCESSOR) return WH_OK;
  wh_command_t command =
      with_flags(arena, benchmark->command,
                 WH_STRINGS(wh_string_format(arena, "--benchmark_min_time=%zux", calls)));
  return wh_tracer_sample(arena, &command, runtime->limits, out_samples, err);
}
