// reducer/run_output.c: so that the bug can be seen with IREE's own two programs.
#include "reducer/run_output.h"

#include <string.h>

#include "cases/command.h"
#include "ir/parameters.h"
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

static void add_each(lines_t *lines, const char *key, wh_strings_t values) {
  for (size_t i = 0; i < values.count; i++) {
    wh_header_add(lines->writer->arena, lines->header, key, values.items[i]);
    add_flag(lines, key, values.items[i]);
  }
}

// Most releases take a NaN for whatever is expected, so then the command only prints the result.
static wh_status_t add_answers(lines_t *lines, const wh_candidate_t *candidate,
                               const wh_finding_t *finding, wh_error_t *err) {
  wh_arena_t *arena = lines->writer->arena;
  wh_ports_t ports = wh_calls_outputs(arena, candidate->calls);
  bool is_comparable = finding->class == WH_CLASS_MISMATCH && !strstr(finding->message, "nan") &&
                       !strstr(finding->message, "NaN");
  for (size_t i = 0; i < candidate->right.count && i < ports.count; i++) {
    const char *form = NULL;
    WH_TRY(wh_data_spell(lines->writer, wh_string_format(arena, "right%zu", i),
                         &candidate->right.items[i].array, ports.items[i].is_number, &form, err));
    wh_header_add(arena, lines->header, "right", form);
    if (is_comparable) add_flag(lines, "expected_output", form);
  }
  if (is_comparable && candidate->allowance > STOCK_THRESHOLD) {
    add_flag(lines, "expected_f32_threshold",
             wh_string_format(arena, "%.2g", 2 * candidate->allowance));
    add_flag(lines, "expected_f16_threshold",
             wh_string_format(arena, "%.2g", 2 * candidate->allowance));
  }
  return WH_OK;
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

wh_status_t wh_run_output_add(wh_data_writer_t *writer, const wh_task_t *task,
                              const wh_candidate_t *candidate, const wh_finding_t *finding,
                              wh_strings_t flags, wh_header_t *header, wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  const wh_run_plan_t *plan = task->subject.run;
  wh_exercise_t exercise = plan->exercise;
  WH_TRY(wh_calls_spell(writer, candidate->calls, &exercise, err));
  lines_t lines = {writer, header};
  if (!exercise.inputs.count) wh_header_add(arena, header, "execute", "yes");
  for (size_t i = 0; i < exercise.functions.count; i++) {
    if (exercise.functions.count > 1 || wh_entry_names(arena, candidate->module).count > 1)
      wh_header_add(arena, header, "function", exercise.functions.items[i]);
  }
  add_each(&lines, "input", exercise.inputs);
  if (wh_module_parameters(arena, candidate->module).count) {
    add_each(&lines, "parameters", exercise.parameters);
    wh_header_add(arena, header, "seed", exercise.seed);
  }
  WH_TRY(add_answers(&lines, candidate, finding, err));

  wh_strings_t data = lines.run;
  lines.run = wh_strings_copy(arena, WH_STRINGS("iree-run-module", "--module=case.vmfb"));
  add_compile(&lines, writer->case_path, flags, "case.vmfb");
  bool has_driver = wh_calls_need_driver(candidate->calls);
  if (has_driver) WH_TRY(add_driver(&lines, candidate, err));
  const wh_target_t *target = wh_target_of_flags(flags);
  if (plan->device || target)
    add_flag(&lines, "device", plan->device ? plan->device : target->driver);
  add_flag(&lines, "function", has_driver ? WH_DRIVER_FUNCTION : exercise.functions.items[0]);
  wh_strings_extend(arena, &lines.run, data);
  wh_header_add(arena, header, "stock", wh_command_join(arena, lines.run));
  return WH_OK;
}
