// cli/run_report.c: the rows that say what a module was run on, and held against.
#include <inttypes.h>

#include "cli/report.h"
#include "ir/data/array_form.h"
#include "oracle/run/run_verdict.h"

enum { MOST_INPUTS = 4, MOST_ELEMENTS = 12 };

void wh_report_inputs(wh_arena_t *arena, wh_entry_calls_t calls) {
  size_t shown = 0;
  for (size_t c = 0; c < calls.count; c++) {
    const wh_entry_call_t *call = &calls.items[c];
    for (size_t i = 0; i < call->inputs.count; i++, shown++) {
      if (shown < MOST_INPUTS)
        wh_report_row(shown ? "" : "inputs", "%s",
                      wh_form_spell(arena, &call->inputs.items[i], MOST_ELEMENTS));
    }
  }
  if (shown > MOST_INPUTS) wh_report_row("", "and %zu more", shown - MOST_INPUTS);
}

void wh_report_agreement(wh_arena_t *arena, const wh_difference_t *difference,
                         const wh_agreement_t *agreement) {
  if (!agreement->elements) return;
  const char *allowed = difference->widest > 0
                            ? wh_string_format(arena, "at most %.2g", difference->widest)
                            : "no error";
  wh_report_row(
      "error", "%s, in values of about %.2g",
      agreement->error > 0 ? wh_string_format(arena, "at most %.2g", agreement->error) : "none",
      agreement->size);
  wh_report_row("allowed", "%s", allowed);
  if (agreement->unjudged)
    wh_report_row("unjudged",
                  "%" PRId64 " of %" PRId64
                  " elements are far off, but rounding or a tie may take them that far",
                  agreement->unjudged, agreement->elements);
}

static const char *describe_reference(wh_arena_t *arena, const wh_verdict_t *verdict) {
  if (verdict->reference == WH_REFERENCE_USER) return "--expected";
  if (verdict->reference == WH_REFERENCE_AGAINST) return "--against";
  const char *reason = verdict->record->lowered_because;
  return reason ? wh_string_format(arena, "in part lowered by IREE's front end, since %s", reason)
                : "whittle's own evaluator";
}

void wh_report_run(wh_arena_t *arena, const wh_setup_t *setup, const wh_verdict_t *verdict) {
  const wh_run_record_t *record = verdict->record;
  if (!record) return;
  const char *seed = setup->subject.run->exercise.seed;
  if (verdict->stage) wh_report_row("stage", "%s", verdict->stage);
  if (verdict->findings.items[0].class == WH_CLASS_PASS || verdict->has_reached_timing) {
    wh_report_agreement(arena, &record->judgement.difference, &record->judgement.agreement);
    if (record->judgement.ops_judged > 1)
      wh_report_row("ops", "%zu judged one by one", record->judgement.ops_judged);
    if (record->input_kind)
      wh_report_row("inputs", "%zu set%s, from seed %s", record->input_sets,
                    wh_plural(record->input_sets), seed ? seed : "0");
  } else if (record->input_kind && verdict->has_run) {
    wh_report_inputs(arena, record->calls);
    wh_report_row("", "(%s values, from seed %s)", record->input_kind, seed ? seed : "0");
  }
  wh_report_sizes(arena, record->sizes);
  if (record->judgement.note) wh_report_row("note", "%s", record->judgement.note);
  if (record->drawn_parameters)
    wh_report_row("weights", "%zu made up, since no --parameters file has %s",
                  record->drawn_parameters, record->drawn_parameters == 1 ? "it" : "them");
  if (!verdict->has_run) return;
  wh_report_row("reference", "%s", describe_reference(arena, verdict));
  wh_report_row("device", "%s%s", verdict->device,
                record->is_reversed ? ", with its waves in reverse order" : "");
}
