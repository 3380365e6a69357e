// oracle/compare/trace.c: the observers that hold an evaluation against a run.
#include "oracle/compare/trace.h"

#include <math.h>

#include "oracle/compare/sharpness.h"
#include "oracle/eval/arithmetic.h"

typedef struct {
  wh_arena_t *arena;
  wh_sighting_t sighting;
  size_t *occurrences;  // By value: how often it has been computed.
  wh_trace_t *trace;
  const wh_suspect_op_t *suspect;
  wh_recording_t *recording;
} tracer_t;

static tracer_t tracer_of(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_sighting_t sighting) {
  return (tracer_t){arena, sighting,
                    WH_NEW(arena, size_t, inquiry->reference.module->values.count)};
}

void wh_doubt_last_rounding(wh_call_t *call, wh_tensor_t *fresh, int64_t position) {
  if (fresh->element->kind == WH_INTEGER) return;
  const wh_element_t *type = wh_element_number(fresh->element);
  double magnitude =
      fresh->element->part ? 2 * cabs(fresh->complexes[position]) : fabs(fresh->reals[position]);
  // A zero may be a subnormal that was flushed.
  if (isfinite(magnitude))
    wh_doubt_add(call, fresh, position,
                 magnitude > 0 ? wh_real_ulp(type, magnitude) / 2 : wh_real_least_normal(type));
}

static wh_tensor_t *adopt(wh_call_t *call, const wh_array_t *got, const wh_tensor_t *own) {
  wh_tensor_t *adopted =
      wh_tensor_copy(call, wh_promote(call, wh_tensor_of_array(call, got), own->element));
  for (int64_t i = 0; own->doubts && i < own->count; i++) {
    bool is_exact = own->element->kind == WH_REAL && own->reals[i] == adopted->reals[i];
    if (own->doubts[i] < 0) wh_doubt_add(call, adopted, i, own->doubts[i]);
    if (own->doubts[i] > 0 && !is_exact) wh_doubt_last_rounding(call, adopted, i);
  }
  return adopted;
}

// What the run had for the value this time, or NULL.
static const wh_array_t *next_sighting(const tracer_t *tracer, const wh_value_t *value,
                                       const wh_datum_t *datum) {
  size_t occurrence = tracer->occurrences[value->index]++;
  if (!tracer->sighting.values || !value->producer || !datum->tensor) return NULL;
  wh_arrays_t arrays = tracer->sighting.values[value->index];
  return occurrence < arrays.count ? &arrays.items[occurrence] : NULL;
}

static wh_datum_t *go_on_from(wh_call_t *call, const wh_array_t *got, wh_datum_t *datum) {
  bool fits = got && wh_shape_equal(got->shape, datum->tensor->shape) &&
              got->element->kind == datum->tensor->element->kind;
  return fits ? wh_datum_of(call, adopt(call, got, wh_datum_tensor(call, datum))) : datum;
}

// The worst element need not be the one that is farthest outside, but it is a fair measure.
static double excess_of(const wh_difference_t *difference) {
  return difference->wrong && difference->allowed > 0
             ? fmax(difference->error / difference->allowed, 1)
             : INFINITY;
}

static bool has_wide_bound(const wh_op_t *op, const wh_result_t *answer) {
  return answer->unrounded && answer->doubts && wh_op_may_sum(op) &&
         wh_result_share_caught(answer, 1 + WH_SMALL_FAULT) == 0;
}

static wh_datum_t *judge_value(void *observer, wh_call_t *call, const wh_value_t *value,
                               wh_datum_t *datum) {
  const tracer_t *tracer = observer;
  const wh_array_t *got = next_sighting(tracer, value, datum);
  if (!got) return datum;
  const wh_tensor_t *own = wh_datum_tensor(call, datum);
  wh_result_t answer = wh_result_of(call->arena, own);
  wh_results_t right = {&answer, 1};
  wh_arrays_t results = {&(wh_array_t){0}, 1};
  results.items[0] = *got;
  wh_difference_t difference = wh_compare(call->arena, right, results);
  wh_suspect_op_t suspect = {value, tracer->occurrences[value->index] - 1};
  if (difference.is_wrong)
    suspect = (wh_suspect_op_t){value, suspect.occurrence, excess_of(&difference), *got,
                                wh_result_of(tracer->arena, own)};
  if (difference.is_wrong || has_wide_bound(value->producer, &answer)) {
    WH_PUSH(tracer->arena, tracer->trace->suspects, suspect);
  } else if (!tracer->trace->is_blunt) {
    tracer->trace->is_blunt = wh_agreement_measure(right, results).is_blunt;
  }
  tracer->trace->ops_judged += value == value->producer->results.items[0];
  return go_on_from(call, got, datum);
}

wh_status_t wh_trace(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_sighting_t sighting,
                     wh_trace_t *out_trace, wh_error_t *err) {
  *out_trace = (wh_trace_t){sighting};
  if (!sighting.values) return WH_OK;
  tracer_t tracer = tracer_of(arena, inquiry, sighting);
  tracer.trace = out_trace;
  wh_reference_t guided = inquiry->reference;
  guided.settings.observe = judge_value;
  guided.settings.observer = &tracer;
  wh_evaluation_t evaluation;
  WH_TRY(
      wh_reference_evaluate(arena, &guided, inquiry->calls, WH_ROUNDING_LIKELY, &evaluation, err));
  // An argument that is changed in place is no op's result, so it is judged only here.
  out_trace->is_whole =
      evaluation.has_answers && !wh_compare(arena, evaluation.answers, sighting.results).is_wrong;
  return WH_OK;
}

static wh_datum_t *follow_value(void *observer, wh_call_t *call, const wh_value_t *value,
                                wh_datum_t *datum) {
  const tracer_t *tracer = observer;
  datum = go_on_from(call, next_sighting(tracer, value, datum), datum);
  if (!tracer->recording) return datum;
  bool is_beside = wh_value_block(value) == wh_value_block(tracer->suspect->value);
  if (!is_beside || tracer->occurrences[value->index] > tracer->suspect->occurrence)
    wh_recording_add(tracer->arena, tracer->recording, call, value, datum);
  return datum;
}

static wh_status_t follow(const wh_inquiry_t *inquiry, tracer_t *tracer,
                          wh_evaluation_t *out_evaluation, wh_error_t *err) {
  wh_reference_t guided = inquiry->reference;
  guided.settings.observe = follow_value;
  guided.settings.observer = tracer;
  return wh_reference_evaluate(tracer->arena, &guided, inquiry->calls, WH_ROUNDING_NONE,
                               out_evaluation, err);
}

wh_status_t wh_trace_follow(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_sighting_t sighting,
                            wh_evaluation_t *out_evaluation, wh_error_t *err) {
  tracer_t tracer = tracer_of(arena, inquiry, sighting);
  return follow(inquiry, &tracer, out_evaluation, err);
}

wh_status_t wh_trace_record(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_sighting_t sighting,
                            const wh_suspect_op_t *suspect, wh_recording_t *out_recording,
                            wh_error_t *err) {
  *out_recording = (wh_recording_t){
      inquiry->calls, WH_NEW(arena, wh_array_t, inquiry->reference.module->values.count)};
  tracer_t tracer = tracer_of(arena, inquiry, sighting);
  tracer.suspect = suspect;
  tracer.recording = out_recording;
  return follow(inquiry, &tracer, &(wh_evaluation_t){0}, err);
}

typedef struct {
  wh_suspect_ops_t suspects;  // Those that are still to come.
  const char *kind;
  size_t *occurrences;
} replayer_t;

static wh_tensor_t *add_error(wh_call_t *call, const wh_suspect_op_t *suspect,
                              wh_tensor_t *tensor) {
  tensor = wh_tensor_copy(call, tensor);
  for (int64_t i = 0, count = wh_array_count_numbers(&suspect->got); i < count; i++) {
    double got = wh_array_real(&suspect->got, i);
    double error = got - wh_result_real(&suspect->right, i);
    if (tensor->element->kind != WH_INTEGER) {
      tensor->reals[i] = isfinite(error) ? tensor->reals[i] + error : got;
    } else if (error != 0) {
      tensor->ints[i] = wh_int_wrap(tensor->element, wh_array_int(&suspect->got, i));
    }
  }
  return tensor;
}

static wh_datum_t *replay_value(void *observer, wh_call_t *call, const wh_value_t *value,
                                wh_datum_t *datum) {
  replayer_t *replayer = observer;
  size_t occurrence = replayer->occurrences[value->index]++;
  const wh_suspect_op_t *next = replayer->suspects.count ? replayer->suspects.items : NULL;
  if (!next || next->value != value || next->occurrence != occurrence) return datum;
  replayer->suspects.items++;
  replayer->suspects.count--;
  bool is_replayed = next->excess > 0 &&
                     wh_string_equal(wh_op_kind(value->producer), replayer->kind) &&
                     wh_shape_equal(next->got.shape, datum->tensor->shape) &&
                     wh_shape_equal(next->got.shape, next->right.array.shape) &&
                     next->got.element->kind == datum->tensor->element->kind;
  return is_replayed ? wh_datum_of(call, add_error(call, next, datum->tensor)) : datum;
}

wh_status_t wh_trace_replay(wh_arena_t *arena, const wh_inquiry_t *inquiry, const wh_trace_t *trace,
                            const char *kind, wh_evaluation_t *out_evaluation, wh_error_t *err) {
  wh_reference_t faulty = inquiry->reference;
  faulty.settings.observe = replay_value;
  faulty.settings.observer =
      &(replayer_t){trace->suspects, kind, WH_NEW(arena, size_t, faulty.module->values.count)};
  return wh_reference_evaluate(arena, &faulty, inquiry->calls, WH_ROUNDING_NONE, out_evaluation,
                               err);
}
