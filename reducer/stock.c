// reducer/stock.c: so that the bug can be seen with IREE's own two programs.
#include "reducer/stock.h"

#include <string.h>

#include "cases/command.h"
#include "runners/devices.h"
#include "runners/driver.h"

// What iree-run-module allows f32 unless it is told otherwise.
static const double STOCK_THRESHOLD = 1e-4;

typedef struct {
  wh_data_writer_t *writer;
  wh_header_t *header;
  wh_strings_t run;  // The words of the runtime's command.
} lines_t;

static void add_flag(lines_t *lines, const char *name, const char *value) {
  wh_arena_t *arena = lines->writer->arena;
  WH_PUSH(arena, lines->run, wh_string_format(arena, "--%s=%s", name, value));
}

static void add_flags(lines_t *lines, const char *name, wh_strings_t values) {
  for (size_t i = 0; i < values.count; i++) add_flag(lines, name, values.items[i]);
}

// Most releases take a NaN for whatever is expected, so then the command only prints the result.
static void add_comparison(lines_t *lines, const wh_candidate_t *candidate,
                           const wh_finding_t *finding, wh_strings_t right) {
  if (finding->class != WH_CLASS_MISMATCH || strstr(finding->message, "nan") ||
      strstr(finding->message, "NaN"))
    return;
  add_flags(lines, "expected_output", right);
  if (candidate->allowance <= STOCK_THRESHOLD) return;
  const char *threshold = wh_string_format(lines->writer->arena, "%.2g", 2 * candidate->allowance);
  add_flag(lines, "expected_f32_threshold", threshold);
  add_flag(lines, "expected_f16_threshold", threshold);
}

static void add_compile(const lines_t *lines, const char *path, wh_strings_t flags,
                        const char *compiled) {
  wh_arena_t *arena = lines->writer->arena;
  wh_strings_t words = wh_strings_copy(arena, WH_STRINGS("iree-compile", wh_path_name(path)));
  wh_strings_extend(arena, &words, flags);
  wh_strings_extend(arena, &words, WH_STRINGS("-o", compiled));
  wh_header_add(arena, lines->header, "stock", wh_command_join(arena, words));
}

static wh_status_t add_driver(lines_t *lines, const wh_candidate_t *candidate, wh_error_t *err) {
  wh_arena_t *arena = lines->writer->arena;
  const char *path = wh_data_path(lines->writer, "driver", "vm");
  add_compile(lines, path, WH_STRINGS("--compile-mode=vm"), "driver.vmfb");
  add_flag(lines, "module", "driver.vmfb");
  return wh_file_write(
      path, wh_text_of(wh_driver_print(arena, candidate->module, candidate->calls)), err);
}

wh_status_t wh_stock_add(wh_data_writer_t *writer, const wh_task_t *task,
                         const wh_candidate_t *candidate, const wh_finding_t *finding,
                         const wh_spelled_case_t *spelled, wh_header_t *header, wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  const wh_exercise_t *exercise = &spelled->exercise;
  lines_t lines = {writer, header,
                   wh_strings_copy(arena, WH_STRINGS("iree-run-module", "--module=case.vmfb"))};
  add_compile(&lines, writer->case_path, spelled->flags, "case.vmfb");
  bool has_driver = wh_calls_need_driver(candidate->calls);
  if (has_driver) WH_TRY(add_driver(&lines, candidate, err));
  const char *device = task->subject.run->device;
  const wh_target_t *target = wh_target_of_flags(spelled->flags);
  if (device || target) add_flag(&lines, "device", device ? device : target->driver);
  add_flag(&lines, "function", has_driver ? WH_DRIVER_FUNCTION : exercise->functions.items[0]);
  add_flags(&lines, "input", exercise->inputs);
  add_flags(&lines, "parameters", exercise->parameters);
  add_comparison(&lines, candidate, finding, spelled->right);
  wh_header_add(arena, header, "stock", wh_command_join(arena, lines.run));
  return WH_OK;
}
