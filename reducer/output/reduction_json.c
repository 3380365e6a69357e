// reducer/output/reduction_json.c: writes the keys of a reduction.
#include "reducer/output/reduction_json.h"

#include "base/clock.h"
#include "cases/command.h"
#include "reducer/output/case_file.h"

static const char *const ending_names[] = {
    [WH_ENDED_DONE] = "done",
    [WH_ENDED_OUT_OF_TIME] = "time-limit",
    [WH_ENDED_INTERRUPTED] = "interrupted",
};

const char *wh_ending_name(wh_ending_t ending) {
  return ending_names[ending];
}

// The header has the rest, but names no path and no device.
static const char *command_to_check(wh_arena_t *arena, const wh_task_t *task) {
  const wh_program_t *program = task->subject.program;
  const wh_run_plan_t *plan = task->subject.run;
  wh_strings_t words = wh_strings_copy(arena, WH_STRINGS("whittle", "check", task->output));
  if (!program->toolchain) {
    wh_strings_extend(arena, &words, WH_STRINGS("--tool", program->words.items[0]));
  } else if (!program->toolchain->release) {
    wh_strings_extend(arena, &words, WH_STRINGS("--iree", program->toolchain->compiler));
  }
  for (size_t i = 0; i < plan->devices.count; i++)
    wh_strings_extend(arena, &words, WH_STRINGS("--device", plan->devices.items[i]));
  const wh_program_t *baseline = plan->speed.baseline;
  if (baseline && !baseline->toolchain->release)
    wh_strings_extend(arena, &words,
                      WH_STRINGS("--speed", "--against", baseline->toolchain->compiler));
  if (plan->via.count)
    wh_strings_extend(arena, &words, WH_STRINGS("--run-via", wh_command_join(arena, plan->via)));
  return wh_command_join(arena, words);
}

const char *wh_reduction_command(wh_arena_t *arena, const wh_task_t *task,
                                 const wh_reduction_t *reduction) {
  if (wh_class_needs_run(reduction->finding.class)) return command_to_check(arena, task);
  return wh_output_command(arena, task->subject.program, task->output, reduction->result->flags);
}

static json_t *passes_to_json(const wh_pass_record_t *records) {
  json_t *passes = json_array();
  for (size_t i = 0; i < wh_pass_count; i++) {
    const wh_pass_record_t *record = &records[i];
    if (record->is_skipped) continue;
    json_array_append_new(
        passes, json_pack("{s:s, s:I, s:I, s:f, s:I, s:f, s:I}", "name", wh_passes[i].name, "tests",
                          (json_int_t)record->tests, "wins", (json_int_t)record->wins, "seconds",
                          record->seconds, "ops", (json_int_t)record->gains[WH_SIZE_COMPUTE_OPS],
                          "elements", record->gains[WH_SIZE_ELEMENTS], "bytes",
                          (json_int_t)record->gains[WH_SIZE_BYTES]));
  }
  return passes;
}

static json_t *triggers_to_json(wh_triggers_t triggers) {
  json_t *json = json_array();
  for (size_t i = 0; i < triggers.count; i++)
    json_array_append_new(json, wh_json_string(triggers.items[i].sentence));
  return json;
}

static json_t *others_to_json(const wh_others_t *others) {
  json_t *json = json_array();
  for (size_t i = 0; i < others->list.count; i++) {
    const wh_other_t *other = &others->list.items[i];
    json_array_append_new(
        json, json_pack("{s:o, s:o}", "signature", wh_json_string(other->signature), "output",
                        wh_json_string(other->path)));
  }
  return json;
}

void wh_reduction_add_keys(wh_arena_t *arena, const wh_task_t *task,
                           const wh_reduction_t *reduction, json_t *json) {
  wh_json_set_string(json, "output", task->output);
  json_object_set_new(json, "flags", wh_json_strings(reduction->result->flags));
  wh_json_set_string(json, "command", wh_reduction_command(arena, task, reduction));
  wh_json_set_string(json, "ending", wh_ending_name(reduction->ending));
  wh_json_set_count(json, "ops_before", (size_t)reduction->original->size[WH_SIZE_COMPUTE_OPS]);
  wh_json_set_count(json, "ops_after", (size_t)reduction->result->size[WH_SIZE_COMPUTE_OPS]);
  wh_json_set_count(json, "all_ops_before", (size_t)reduction->original->size[WH_SIZE_OPS]);
  wh_json_set_count(json, "all_ops_after", (size_t)reduction->result->size[WH_SIZE_OPS]);
  wh_json_set_count(json, "ops_at_cut", reduction->ops_at_cut);
  wh_json_set_count(json, "tests", reduction->tests);
  wh_json_set_count(json, "embedded_runs", reduction->embedded_runs);
  json_object_set_new(json, "seconds", json_real(wh_clock_now() - task->started));
  json_object_set_new(json, "seconds_to_cut", json_real(reduction->seconds_to_cut));
  json_object_set_new(json, "flaky", json_boolean(reduction->is_flaky));
  if (reduction->timing) {
    json_t *result = json_object();
    wh_json_add_timing(result, reduction->timing);
    json_object_set_new(json, "after", result);
  }
  wh_json_set_string(json, "guard", reduction->guard);
  json_object_set_new(json, "kept_earlier", json_boolean(reduction->keeps_earlier));
  json_object_set_new(json, "trigger", triggers_to_json(reduction->triggers));
  json_object_set_new(json, "others", others_to_json(&reduction->others));
  json_object_set_new(json, "passes", passes_to_json(reduction->records));
}
