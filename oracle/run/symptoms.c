// oracle/run/symptoms.c: the emulated GPU's symptoms: hazards, and results that still hold the fill
// pattern.
#include "oracle/run/symptoms.h"

#include <string.h>

#include "oracle/run/device_runner.h"

// One byte would have the pattern too often by chance.
static bool is_unwritten(wh_arena_t *arena, const wh_difference_t *difference, wh_arrays_t got) {
  if (difference->is_inside || !difference->wrong || difference->result >= got.count) return false;
  const wh_array_t *result = &got.items[difference->result];
  size_t size = wh_element_bytes(result->element);
  wh_text_t raw = wh_array_raw(arena, result);
  size_t end = ((size_t)difference->worst + 1) * size;
  for (size_t i = end - size; i < end; i++) {
    if (end > raw.size || (uint8_t)raw.data[i] != WH_FILL_BYTE) return false;
  }
  return size > 1;
}

void wh_judgement_add_symptoms(wh_arena_t *arena, const wh_execution_t *execution,
                               wh_judgement_t *judgement) {
  wh_finding_t *finding = &judgement->finding;
  wh_emulator_report_t report = execution->report;
  if (wh_finding_blames_machine(finding)) return;
  if (finding->class != WH_CLASS_MISMATCH) {
    if (report.kind)
      *judgement = (wh_judgement_t){wh_finding_of_report(arena, report), .right = judgement->right,
                                    .is_only_hazard = true};
    return;
  }
  // The hazard may be in another kernel, so it is no more than likely.
  finding->symptom = report.kind ? report.title
                     : is_unwritten(arena, &judgement->difference, execution->results)
                         ? "memory that nothing has written"
                         : NULL;
  if (finding->symptom)
    finding->message = wh_string_format(arena, "%s; the likely cause is %s", finding->message,
                                        report.kind ? report.message : finding->symptom);
}

bool wh_executions_agree(wh_arena_t *arena, const wh_execution_t *a, const wh_execution_t *b) {
  if (a->report.kind != b->report.kind || a->results.count != b->results.count) return false;
  for (size_t i = 0; i < a->results.count; i++) {
    wh_text_t first = wh_array_raw(arena, &a->results.items[i]);
    wh_text_t second = wh_array_raw(arena, &b->results.items[i]);
    if (first.size != second.size ||
        (first.size && memcmp(first.data, second.data, first.size) != 0))
      return false;
  }
  return true;
}
