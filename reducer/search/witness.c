// reducer/search/witness.c: copies a run's inputs and answers, and hands them to a candidate.
#include "reducer/search/witness.h"

#include "oracle/run/reference.h"

void wh_witness_keep(wh_witnesses_t *witnesses, const wh_candidate_t *candidate,
                     const wh_run_record_t *record) {
  wh_arena_t *arena = witnesses->by_candidate.arena;
  wh_run_record_t *copy = WH_NEW(arena, wh_run_record_t, 1);
  for (const wh_entry_call_t *call = record->calls.items; call < WH_END(record->calls); call++) {
    wh_entry_call_t own = {{call->entry.name, .arguments = {.count = call->inputs.count}}};
    for (size_t i = 0; i < call->inputs.count; i++)
      WH_PUSH(arena, own.inputs, wh_array_copy(arena, &call->inputs.items[i]));
    WH_PUSH(arena, copy->calls, own);
  }
  wh_results_t right = record->judgement.right;
  for (size_t i = 0; i < right.count; i++)
    WH_PUSH(arena, copy->judgement.right,
            (wh_result_t){wh_array_copy(arena, &right.items[i].array)});
  const wh_difference_t *difference = &record->judgement.difference;
  copy->judgement.difference = (wh_difference_t){
      .widest = difference->widest, .shape = difference->shape, .worst = difference->worst};
  wh_map_put(&witnesses->by_candidate,
             wh_text_of(wh_key_name(arena, wh_candidate_identity(candidate))), copy);
}

const wh_run_record_t *wh_witness_find(const wh_witnesses_t *witnesses,
                                       const wh_candidate_t *candidate) {
  const char *name = wh_key_name(candidate->arena, wh_candidate_identity(candidate));
  return wh_map_get(&witnesses->by_candidate, wh_text_of(name));
}

wh_status_t wh_candidate_take_run(const wh_subject_t *subject, wh_weights_t *weights,
                                  const wh_run_record_t *record, wh_candidate_t *candidate,
                                  wh_error_t *err) {
  wh_arena_t *arena = candidate->arena;
  WH_TRY(wh_entry_calls_move(arena, record->calls, candidate->module, &candidate->calls, err));
  candidate->right = record->judgement.right;
  candidate->allowance = record->judgement.difference.widest;
  wh_recording_t *recording = WH_NEW(arena, wh_recording_t, 1);
  wh_reference_t reference = wh_reference_of(subject, candidate->module, weights);
  WH_TRY(wh_record(arena, candidate->module, reference.settings, candidate->calls, recording, err));
  recording->focus_shape = record->judgement.difference.shape;
  recording->focus = record->judgement.difference.worst;
  candidate->recording = recording;
  return WH_OK;
}
