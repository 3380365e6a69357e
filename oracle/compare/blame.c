// oracle/compare/blame.c: finds the op to blame for a wrong result. It replays faults one at a
// time, or searches the prefixes of a module.
#include "oracle/compare/blame.h"

#include <math.h>

#include "base/event.h"
#include "ir/edit/cut.h"
#include "oracle/compare/allowance.h"
#include "oracle/compare/cuts.h"

// With so few, the module is as good an exhibit as any cut of it.
enum { MOST_UNCUT_OPS = 8 };

// What a fault leaves unexplained. A logarithm, so that no one element decides.
static double residue(const wh_result_t *right, const wh_array_t *replayed, const wh_array_t *got) {
  if (!wh_shape_equal(replayed->shape, got->shape) ||
      !wh_shape_equal(right->array.shape, got->shape))
    return INFINITY;
  const double most = log(1e30);
  double total = 0;
  for (int64_t i = 0, count = wh_array_count_numbers(got); i < count; i++) {
    double value = wh_array_real(got, i);
    double foreseen = wh_array_real(replayed, i);
    double allowed = wh_result_allowance(right, i);
    if (allowed < 0 || isinf(allowed) || value == foreseen || (isnan(value) && isnan(foreseen)))
      continue;
    total += fmin(log1p(fabs(value - foreseen) / allowed), most);
  }
  return total;
}

wh_status_t wh_blame_choose(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                            const wh_review_t *review, size_t result, const wh_fault_t **out_fault,
                            wh_error_t *err) {
  *out_fault = review->faults.items;
  double least = INFINITY;
  for (size_t i = 0; review->faults.count > 1 && i < review->faults.count; i++) {
    const wh_fault_t *fault = &review->faults.items[i];
    wh_evaluation_t replayed;
    WH_TRY(wh_trace_replay(arena, inquiry, &review->trace, fault->seen_in, &replayed, err));
    if (result >= WH_MIN(replayed.answers.count, inquiry->got.count)) continue;
    double left = residue(&inquiry->right.items[result], &replayed.answers.items[result].array,
                          &inquiry->got.items[result]);
    if (left < least) *out_fault = fault;
    least = fmin(least, left);
  }
  return WH_OK;
}

static wh_status_t looks_wrong(wh_arena_t *arena, const wh_inquiry_t *whole,
                               const wh_recording_t *recording, wh_ops_t prefix, bool *out_is_wrong,
                               wh_error_t *err) {
  wh_event_step("running the first %zu op%s", prefix.count, wh_plural(prefix.count));
  wh_cut_t cut;
  WH_TRY(wh_cut_make(arena, whole, recording, prefix, &cut, err));
  wh_inquiry_t *run = &cut.inquiry;
  WH_TRY(wh_inquiry_run(arena, run, err));
  *out_is_wrong = run->is_proven;
  if (run->is_proven || !run->got.count) return WH_OK;
  wh_evaluation_t plain;
  WH_TRY(wh_reference_evaluate(arena, &run->reference, run->calls, WH_ROUNDING_NONE, &plain, err));
  if (!plain.has_answers) return WH_OK;
  WH_TRY(wh_allow_by_screen(arena, &run->reference, run->calls, plain.answers, run->got,
                            &run->right, err));
  *out_is_wrong = wh_compare(arena, run->right, run->got).is_wrong;
  return WH_OK;
}

wh_status_t wh_blame_fusion(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_fault_t *out_fault,
                            wh_error_t *err) {
  *out_fault = (wh_fault_t){.exhibit = *inquiry};
  // No cut has the state that earlier calls leave.
  if (inquiry->calls.count > 1) return WH_OK;
  wh_ops_t body = wh_op_body(inquiry->calls.items[0].entry.function)->ops;
  wh_ops_t ops = {0};
  for (size_t i = 0; i < body.count; i++) {
    if (wh_op_can_be_cut(body.items[i]) && !wh_op_is(body.items[i], WH_CHECK))
      WH_PUSH(arena, ops, body.items[i]);
  }
  if (!ops.count) return WH_OK;
  wh_recording_t recording;
  WH_TRY(wh_record(arena, inquiry->reference.module, inquiry->reference.settings, inquiry->calls,
                   &recording, err));
  size_t right = 0;
  size_t wrong = ops.count;
  while (wrong - right > 1) {
    size_t middle = right + (wrong - right) / 2;
    bool is_wrong = false;
    WH_TRY(looks_wrong(arena, inquiry, &recording, (wh_ops_t){ops.items, middle}, &is_wrong, err));
    *(is_wrong ? &wrong : &right) = middle;
  }
  const wh_op_t *op = ops.items[wrong - 1];
  wh_inquiry_t exhibit = *inquiry;
  if (!inquiry->is_proven || ops.count > MOST_UNCUT_OPS)
    WH_TRY(wh_cut_widen(arena, inquiry, &recording, op, 1, &exhibit, err));
  if (exhibit.is_proven) *out_fault = (wh_fault_t){op, true, .exhibit = exhibit};
  return WH_OK;
}
