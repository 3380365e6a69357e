// triage/reply/exhibit.c: a verdict keeps only the worst element, so the case is run once more.
#include "triage/reply/exhibit.h"

#include "ir/data/array_form.h"
#include "oracle/run/device_runner.h"
#include "oracle/run/run_verdict.h"

enum { MOST_ELEMENTS = 24 };

static void spell(wh_arena_t *arena, wh_arrays_t arrays, wh_strings_t *forms) {
  for (size_t i = 0; i < arrays.count; i++)
    WH_PUSH(arena, *forms, wh_form_spell(arena, &arrays.items[i], MOST_ELEMENTS));
}

wh_strings_t wh_exhibit_inputs(wh_arena_t *arena, wh_entry_calls_t calls) {
  wh_strings_t forms = {0};
  for (size_t i = 0; i < calls.count; i++) spell(arena, calls.items[i].inputs, &forms);
  return forms;
}

wh_status_t wh_exhibit_take(wh_arena_t *arena, const wh_task_t *task,
                            const wh_reduction_t *reduction, wh_exhibit_t *out_exhibit,
                            wh_error_t *err) {
  const wh_candidate_t *result = reduction->result;
  *out_exhibit = (wh_exhibit_t){wh_exhibit_inputs(arena, result->calls)};
  spell(arena, wh_results_arrays(arena, result->right), &out_exhibit->right);
  if (reduction->finding.class != WH_CLASS_MISMATCH) return WH_OK;
  wh_subject_t subject = task->subject;
  subject.path = wh_path_absolute(arena, task->output);
  subject.flags = result->flags;
  wh_rig_t rig;
  const char *compiled = NULL;
  if (!wh_rig_open(arena, &subject, reduction->baseline.verdict.record->weights->parameters.sources,
                   &rig))
    WH_TRY(wh_subject_compile(arena, &subject, &compiled, err));
  if (!compiled) return WH_OK;
  wh_execution_t execution;
  wh_finding_t finding;
  WH_TRY(
      wh_rig_run(arena, &rig, compiled, result->module, result->calls, &execution, &finding, err));
  if (finding.class == WH_CLASS_PASS) spell(arena, execution.results, &out_exhibit->got);
  return WH_OK;
}
