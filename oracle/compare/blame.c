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
enum { MOST_WRAPPERS = 4 };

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

typedef enum { LOOKS_RIGHT, LOOKS_WRONG, CANNOT_BE_RUN } look_t;

static wh_status_t look_at(wh_arena_t *arena, const wh_inquiry_t *whole,
                           const wh_recording_t *recording, wh_ops_t prefix, look_t *out_look,
                           wh_error_t *err) {
  wh_event_step("running the first %zu op%s", prefix.count, wh_plural(prefix.count));
  wh_cut_t cut;
  WH_TRY(wh_cut_make(arena, whole, recording, prefix, &cut, err));
  wh_inquiry_t *run = &cut.inquiry;
  WH_TRY(wh_inquiry_run(arena, run, err));
  *out_look = run->is_proven ? LOOKS_WRONG : run->got.count ? LOOKS_RIGHT : CANNOT_BE_RUN;
  if (*out_look != LOOKS_RIGHT) return WH_OK;
  wh_evaluation_t plain;
  WH_TRY(wh_reference_evaluate(arena, &run->reference, run->calls, WH_ROUNDING_NONE, &plain, err));
  if (!plain.has_answers) return WH_OK;
  WH_TRY(wh_allow_by_screen(arena, &run->reference, run->calls, plain.answers, run->got,
                            &run->right, err));
  if (wh_compare(arena, run->right, run->got).is_wrong) *out_look = LOOKS_WRONG;
  return WH_OK;
}

// The ops that do a function's work. One that only calls another, as IREE's entry points do, leaves
// the work to that.
static wh_ops_t list_workers(wh_arena_t *arena, const wh_module_t *module,
                             const wh_op_t *function) {
  wh_ops_t ops = {0};
  for (int depth = 0; function && depth < MOST_WRAPPERS; depth++) {
    wh_ops_t body = wh_op_body(function)->ops;
    ops.count = 0;
    for (size_t i = 0; i < body.count; i++) {
      if (wh_op_can_be_cut(body.items[i]) && !wh_op_is(body.items[i], WH_CHECK | WH_RUNTIME_GLUE))
        WH_PUSH(arena, ops, body.items[i]);
    }
    function = ops.count == 1 ? wh_op_callee(module, ops.items[0]) : NULL;
  }
  return ops;
}

wh_status_t wh_blame_fusion(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_fault_t *out_fault,
                            wh_error_t *err) {
  *out_fault = (wh_fault_t){.exhibit = *inquiry};
  // No cut has the state that earlier calls leave.
  if (inquiry->calls.count > 1) return WH_OK;
  wh_ops_t ops =
      list_workers(arena, inquiry->reference.module, inquiry->calls.items[0].entry.function);
  if (!ops.count) return WH_OK;
  wh_recording_t recording;
  WH_TRY(wh_record(arena, inquiry->reference.module, inquiry->reference.settings, inquiry->calls,
                   &recording, err));
  size_t right = 0;
  size_t wrong = ops.count;
  bool is_guess = false;  // The prefix that ends before the op was not seen to be right.
  while (wrong - right > 1) {
    size_t middle = right + (wrong - right) / 2;
    look_t look = CANNOT_BE_RUN;
    WH_TRY(look_at(arena, inquiry, &recording, (wh_ops_t){ops.items, middle}, &look, err));
    *(look == LOOKS_WRONG ? &wrong : &right) = middle;
    if (look != LOOKS_WRONG) is_guess = look == CANNOT_BE_RUN;
  }
  const wh_op_t *op = ops.items[wrong - 1];
  wh_inquiry_t exhibit = *inquiry;
  if (!inquiry->is_proven || is_guess || ops.count > MOST_UNCUT_OPS)
    WH_TRY(wh_cut_widen(arena, inquiry, &recording, op, 1, &exhibit, err));
  if (exhibit.is_proven) *out_fault = (wh_fault_t){op, true, .exhibit = exhibit};
  return WH_OK;
}
