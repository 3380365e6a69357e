// reducer/output/run_header.c: spells a candidate's calls and answers.
#include "reducer/output/run_header.h"

#include "ir/data/parameters.h"
#include "runners/device/driver.h"

static void add_each(wh_arena_t *arena, wh_header_t *header, const char *key, wh_strings_t values) {
  for (size_t i = 0; i < values.count; i++) wh_header_add(arena, header, key, values.items[i]);
}

static wh_status_t spell_answers(wh_data_writer_t *writer, const wh_candidate_t *candidate,
                                 wh_strings_t *forms, wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  wh_ports_t ports = wh_calls_outputs(arena, candidate->calls);
  for (size_t i = 0; i < candidate->right.count && i < ports.count; i++) {
    const char *form = NULL;
    WH_TRY(wh_data_spell(writer, wh_string_format(arena, "right%zu", i),
                         &candidate->right.items[i].array, ports.items[i].is_number, &form, err));
    WH_PUSH(arena, *forms, form);
  }
  return WH_OK;
}

wh_status_t wh_run_output_add(wh_data_writer_t *writer, const wh_task_t *task,
                              const wh_candidate_t *candidate, const wh_stock_t *stock,
                              wh_strings_t flags, wh_header_t *header, wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  wh_spelled_case_t spelled = {flags, task->subject.run->exercise};
  wh_exercise_t *exercise = &spelled.exercise;
  WH_TRY(wh_calls_spell(writer, candidate->calls, exercise, err));
  WH_TRY(spell_answers(writer, candidate, &spelled.right, err));
  if (!exercise->inputs.count) wh_header_add(arena, header, "execute", "yes");
  if (exercise->functions.count > 1 || wh_entry_names(arena, candidate->module).count > 1)
    add_each(arena, header, "function", exercise->functions);
  add_each(arena, header, "input", exercise->inputs);
  if (wh_module_parameters(arena, candidate->module).count) {
    add_each(arena, header, "parameters", exercise->parameters);
    wh_header_add(arena, header, "seed", exercise->seed);
  } else {
    exercise->parameters.count = 0;
  }
  add_each(arena, header, "right", spelled.right);
  return stock ? wh_stock_add(writer, candidate, &spelled, stock, header, err) : WH_OK;
}
