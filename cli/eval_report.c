// cli/eval_report.c: answers in the runtime's own form, and the table of ops.
#include "cli/eval_report.h"

#include <stdio.h>
#include <string.h>

#include "base/event.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/report.h"
#include "ir/data/array_form.h"
#include "oracle/inputs/elided.h"
#include "oracle/ops/op.h"
#include "oracle/run/reference.h"
#include "oracle/verdict_json.h"

enum { MOST_SHOWN_ELEMENTS = 1024 };

static const char *const model_names[] = {[WH_EXACT] = "exact",
                                          [WH_ULPS] = "ulps",
                                          [WH_DOT_PRODUCT] = "dot-product",
                                          [WH_DISCONTINUOUS] = "discontinuous",
                                          [WH_COMPOSITE] = "composite"};

static json_t *answer_to_json(wh_arena_t *arena, const wh_result_t *answer) {
  const wh_array_t *array = &answer->array;
  json_t *shape = json_array();
  for (size_t axis = 0; axis < array->shape.rank; axis++)
    json_array_append_new(shape, json_integer(array->shape.dims[axis]));
  return json_pack("{s:s, s:o, s:s, s:b}", "type", wh_form_spell_type(arena, array), "shape", shape,
                   "value", wh_form_spell(arena, array, MOST_SHOWN_ELEMENTS), "is_argument",
                   answer->is_argument);
}

static void print_json(wh_arena_t *arena, const wh_eval_report_t *report,
                       const wh_finding_t *finding) {
  const wh_evaluation_t *evaluation = &report->evaluation;
  const wh_program_t *program = report->setup->subject.program;
  bool is_evaluated = evaluation->outcome == WH_EVALUATED;
  json_t *json = wh_finding_to_json(finding);
  wh_json_set_string(json, "iree", program ? program->toolchain->name : NULL);
  json_object_set_new(json, "ran", json_false());
  wh_json_set_string(json, "reference", report->lowered_because ? "lowered" : "independent");
  json_t *results = json_array();
  for (size_t i = 0; is_evaluated && i < evaluation->answers.count; i++)
    json_array_append_new(results, answer_to_json(arena, &evaluation->answers.items[i]));
  json_object_set_new(json, "results", results);
  json_object_set_new(json, "sizes", wh_json_strings(report->sizes));
  wh_json_set_count(json, "generated_weights", report->setup->generated_weights.count);
  wh_json_set_count(json, "checks", evaluation->checks);
  json_object_set_new(json, "failed_checks", wh_json_strings(evaluation->failed_checks));
  json_object_set_new(json, "seconds_to_parse", json_real(report->parsed - report->started));
  json_object_set_new(json, "seconds_to_evaluate", json_real(report->evaluated - report->parsed));
  wh_report_json(json);
}

static void print_answers(wh_arena_t *arena, const wh_eval_report_t *report) {
  const wh_evaluation_t *evaluation = &report->evaluation;
  wh_strings_t outputs = report->options->outputs;
  for (size_t i = 0; i < evaluation->answers.count; i++) {
    const wh_array_t *array = &evaluation->answers.items[i].array;
    bool is_written = outputs.count && outputs.items[i][0] == '@';
    printf("%s%s%s\n",
           is_written ? wh_form_spell_type(arena, array)
                      : wh_form_spell(arena, array, MOST_SHOWN_ELEMENTS),
           is_written ? "=" : "", is_written ? outputs.items[i] : "");
  }
  for (size_t i = 0; i < evaluation->failed_checks.count; i++)
    puts(evaluation->failed_checks.items[i]);
  if (evaluation->checks)
    wh_event_note("%zu of the module's %zu check%s hold",
                  evaluation->checks - evaluation->failed_checks.count, evaluation->checks,
                  wh_plural(evaluation->checks));
}

static wh_finding_t finding_of(wh_arena_t *arena, const wh_eval_report_t *report) {
  const wh_evaluation_t *evaluation = &report->evaluation;
  if (evaluation->outcome != WH_EVALUATED || !evaluation->failed_checks.count)
    return wh_evaluation_finding(arena, evaluation);
  const char *failure = evaluation->failed_checks.items[0];
  if (!report->may_be_rounding) return wh_finding_make(arena, WH_CLASS_MISMATCH, NULL, failure);
  return wh_finding_make(
      arena, WH_CLASS_INCONCLUSIVE, NULL,
      wh_string_format(arena, "%s; but another way to round, or to order a tie, can explain that",
                       failure));
}

int wh_report_evaluation(wh_arena_t *arena, const wh_eval_report_t *report) {
  wh_finding_t finding = finding_of(arena, report);
  int code = wh_exit_code_of(finding.class);
  wh_console_clear();
  if (report->lowered_because) {
    wh_event_note(
        "lowered: %s, so this answer trusts the front end of IREE %s; --strict forbids that",
        report->lowered_because, report->setup->subject.program->toolchain->name);
  }
  if (report->sizes.count) wh_event_note("sizes: %s", report->sizes.items[0]);
  if (report->setup->generated_weights.count)
    wh_event_note("weights: %s", wh_elided_describe(arena, &report->setup->generated_weights));
  if (report->options->wants_json) {
    print_json(arena, report, &finding);
  } else if (code != WH_EXIT_CANNOT_TELL) {
    print_answers(arena, report);
  } else {
    wh_report_headline(code, "%s: %s", wh_class_name(finding.class), finding.message);
  }
  return code;
}

void wh_report_ops(wh_arena_t *arena, bool wants_json) {
  wh_op_rows_t rows = wh_op_rows();
  json_t *ops = wh_json_keep(arena, json_array());
  json_t *counts = wh_json_keep(arena, json_object());
  for (size_t i = 0; i < rows.count; i++) {
    const wh_op_row_t *row = rows.items[i];
    if (!row->kernel) continue;
    json_array_append_new(
        ops, json_pack("{s:s, s:s, s:b}", "name", row->name, "error_model",
                       model_names[row->error_model], "shrinks", row->shape_rule != NULL));
    if (!wants_json) printf("%-60s%s\n", row->name, model_names[row->error_model]);
    const char *dialect = wh_intern((wh_text_t){row->name, strcspn(row->name, ".")});
    wh_json_set_count(counts, dialect,
                      (size_t)json_integer_value(json_object_get(counts, dialect)) + 1);
  }
  if (wants_json) {
    wh_report_json(json_pack("{s:O, s:O}", "ops", ops, "dialects", counts));
    return;
  }
  printf("\n%zu ops:", json_array_size(ops));
  const char *dialect = NULL;
  json_t *count = NULL;
  json_object_foreach(counts, dialect, count)
      printf(" %s %d", dialect, (int)json_integer_value(count));
  putchar('\n');
}
