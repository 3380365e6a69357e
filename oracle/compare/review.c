// oracle/compare/review.c: reviews a run op by op. The trace names suspects, and cuts convict or
// clear them.
//
// A model repeats its layers, so one op stands for all that have its kind and types.
#include "oracle/compare/review.h"

#include <math.h>

#include "base/event.h"
#include "ir/edit/cut.h"
#include "ir/edit/function.h"
#include "ir/likeness.h"
#include "oracle/compare/cuts.h"
#include "oracle/ops/op.h"

// One gross fault makes suspects of many ops after it.
enum { MOST_FAULTS = 4 };
// A compiler may compute a few ops again beside their user, and then round them differently.
enum { MOST_RECOMPUTED_OPS = 4, MOST_UNSEEN_PRODUCERS = 16 };

typedef struct {
  wh_inquiry_t run;
  bool is_tight;  // Some inputs have made its bounds so.
  bool sums_narrowly;
} alone_t;

typedef struct {
  wh_arena_t *arena;
  wh_reviewer_t *reviewer;
  const wh_inquiry_t *inquiry;
  wh_review_t *review;
  wh_recording_t recording;  // For the suspect in hand.
  size_t recorded_occurrence;
} examiner_t;

static wh_text_t likeness_of(wh_arena_t *arena, const wh_module_t *module, const wh_op_t *op) {
  return wh_text_of(wh_key_name(arena, wh_op_likeness(module, op)));
}

static wh_status_t record(examiner_t *examiner, const wh_suspect_op_t *suspect, wh_error_t *err) {
  if (examiner->recording.arrays && !examiner->recorded_occurrence && !suspect->occurrence)
    return WH_OK;
  examiner->recorded_occurrence = suspect->occurrence;
  return wh_trace_record(examiner->arena, examiner->inquiry, examiner->review->trace.sighting,
                         suspect, &examiner->recording, err);
}

static wh_status_t cut_to(const examiner_t *examiner, wh_ops_t kept, wh_cut_t *out_cut,
                          wh_error_t *err) {
  return wh_cut_make(examiner->arena, examiner->inquiry, &examiner->recording, kept, out_cut, err);
}

static wh_datum_t *doubt_arguments(void *body, wh_call_t *call, const wh_value_t *value,
                                   wh_datum_t *datum) {
  if (value->owner != body || !datum->tensor) return datum;
  wh_tensor_t *tensor = wh_tensor_copy(call, datum->tensor);
  for (int64_t i = 0; i < tensor->count; i++) {
    if (wh_real_at(tensor, i) != 0) wh_doubt_last_rounding(call, tensor, i);
  }
  return wh_datum_of(call, tensor);
}

// Holds what the traced run had for the suspect against the worst that those ops can do. It needs
// no compile. `is_proven` stays false if there is no such cut.
static wh_status_t hold_sighting(const examiner_t *examiner, const wh_suspect_op_t *suspect,
                                 wh_ops_t kept, bool sums_narrowly, wh_inquiry_t *out_held,
                                 wh_error_t *err) {
  wh_arena_t *arena = examiner->arena;
  wh_cut_t cut;
  WH_TRY(cut_to(examiner, kept, &cut, err));
  *out_held = cut.inquiry;
  if (!cut.inquiry.right.count) return WH_OK;
  const wh_op_t *function = cut.inquiry.calls.items[0].entry.function;
  cut.inquiry.reference.settings.observe = doubt_arguments;
  cut.inquiry.reference.settings.observer = wh_op_body(function);
  cut.inquiry.reference.settings.sums_narrowly = sums_narrowly;
  WH_TRY(wh_inquiry_bound(arena, &cut.inquiry, err));
  wh_values_t results = wh_function_return(function)->operands;
  for (size_t i = 0; i < WH_MIN(results.count, cut.inquiry.right.count); i++) {
    if (wh_lineage_origin(cut.lineage, results.items[i]) != suspect->value->index) continue;
    out_held->right = (wh_results_t){&cut.inquiry.right.items[i], 1};
    out_held->got = (wh_arrays_t){wh_arena_copy(arena, &suspect->got, 1, sizeof suspect->got), 1};
    out_held->is_proven = wh_compare(arena, out_held->right, out_held->got).is_wrong;
  }
  return WH_OK;
}

// A sum averages out what its operands may differ by, but another op can magnify it.
static wh_status_t hold_to_worst_case(const examiner_t *examiner, const wh_suspect_op_t *suspect,
                                      bool sums_narrowly, wh_inquiry_t *out_held, wh_error_t *err) {
  *out_held = (wh_inquiry_t){0};
  if (suspect->excess == 0) return WH_OK;
  const wh_op_t *op = suspect->value->producer;
  wh_ops_t ops = wh_op_ancestry(examiner->arena, examiner->inquiry->reference.module, op);
  WH_TRY(hold_sighting(examiner, suspect, (wh_ops_t){ops.items, 1}, sums_narrowly, out_held, err));
  const wh_op_row_t *row = wh_op_row(op);
  if (!out_held->is_proven || ops.count == 1 || (row && row->error_model == WH_DOT_PRODUCT))
    return WH_OK;
  wh_inquiry_t wider;
  ops.count = WH_MIN(ops.count, MOST_RECOMPUTED_OPS);
  WH_TRY(hold_sighting(examiner, suspect, ops, sums_narrowly, &wider, err));
  out_held->is_proven = wider.is_proven || !wider.got.count;
  return WH_OK;
}

static bool is_whole_module(const wh_module_t *module, const wh_op_t *op) {
  for (size_t i = 0; i < module->ops.count; i++) {
    bool is_inside = i >= op->index && i < op->end;
    if (!is_inside && wh_op_can_be_cut(module->ops.items[i])) return false;
  }
  return true;
}

// On the operands that it got and then, if it may sum, on operands whose sums are exact. The
// exhibit is proven only by what no narrow sum explains.
static wh_status_t run_alone(const examiner_t *examiner, wh_op_t *op, alone_t *alone,
                             wh_inquiry_t *out_exhibit, wh_error_t *err) {
  wh_arena_t *arena = examiner->arena;
  wh_event_step("running %s alone", wh_op_kind(op));
  wh_cut_t cut = {*examiner->inquiry};
  if (is_whole_module(examiner->inquiry->reference.module, op)) {
    WH_TRY(wh_inquiry_bound(arena, &cut.inquiry, err));
  } else {
    WH_TRY(cut_to(examiner, (wh_ops_t){&op, 1}, &cut, err));
  }
  WH_TRY(wh_inquiry_run(arena, &cut.inquiry, err));
  *out_exhibit = alone->run = cut.inquiry;
  if (!cut.inquiry.got.count || !wh_op_may_sum(op)) return WH_OK;

  wh_inquiry_t lenient = cut.inquiry;
  lenient.reference.settings.sums_narrowly = true;
  if (cut.inquiry.is_proven) {
    WH_TRY(wh_inquiry_bound(arena, &lenient, err));
    if (wh_compare(arena, lenient.right, lenient.got).is_wrong) return WH_OK;
  }
  wh_inquiry_t exact;
  WH_TRY(wh_inquiry_sharpen(arena, &lenient, &exact, err));
  alone->is_tight = exact.got.count > 0;
  alone->sums_narrowly = cut.inquiry.is_proven && !exact.is_proven;
  if (!cut.inquiry.is_proven || !exact.is_proven) *out_exhibit = exact;
  return WH_OK;
}

// Adds the producers of `op` that the trace did not see, and theirs in turn.
static void find_unseen(const examiner_t *examiner, const wh_op_t *op, wh_ops_t *unseen) {
  const wh_arrays_t *sighted = examiner->review->trace.sighting.values;
  for (size_t i = 0; i < op->operands.count && unseen->count < MOST_UNSEEN_PRODUCERS; i++) {
    const wh_value_t *operand = op->operands.items[i];
    wh_op_t *producer = operand->producer;
    if (!producer || sighted[operand->index].count || !producer->operands.count) continue;
    bool is_run = wh_op_can_be_cut(producer) && !wh_op_is(producer, WH_CAST);
    if (is_run) WH_PUSH(examiner->arena, *unseen, producer);
    if (is_run || wh_op_is(producer, WH_LIST_CONSTRUCTOR)) find_unseen(examiner, producer, unseen);
  }
}

// For an op that was wrong in the traced run, but is right alone.
static wh_status_t look_upstream(const examiner_t *examiner, const wh_op_t *op,
                                 const wh_inquiry_t *held, wh_fault_t *out_fault, wh_error_t *err) {
  wh_ops_t unseen = {0};
  find_unseen(examiner, op, &unseen);
  for (size_t i = unseen.count; i-- > 0;) {
    wh_cut_t cut;
    WH_TRY(cut_to(examiner, (wh_ops_t){&unseen.items[i], 1}, &cut, err));
    WH_TRY(wh_inquiry_run(examiner->arena, &cut.inquiry, err));
    if (!cut.inquiry.is_proven) continue;
    *out_fault = (wh_fault_t){unseen.items[i], true, .exhibit = cut.inquiry};
    return WH_OK;
  }
  wh_inquiry_t wider;
  WH_TRY(
      wh_cut_widen(examiner->arena, examiner->inquiry, &examiner->recording, op, 2, &wider, err));
  *out_fault = (wh_fault_t){op, wider.is_proven, .exhibit = wider.is_proven ? wider : *held};
  return WH_OK;
}

// A cut is another program, and can meet a bug that the module does not, as when a `tensor.empty`
// has become an argument. The module's own value is then within the bounds that the cut's breaks.
static bool is_only_in_cut(const examiner_t *examiner, const wh_inquiry_t *cut,
                           const wh_suspect_op_t *suspect) {
  const wh_arrays_t *sighted = examiner->review->trace.sighting.values;
  if (!cut->is_proven || cut->right.count != 1 || !sighted) return false;
  wh_arrays_t values = sighted[suspect->value->index];
  return suspect->occurrence < values.count &&
         !wh_compare(examiner->arena, cut->right,
                     (wh_arrays_t){&values.items[suspect->occurrence], 1})
              .is_wrong;
}

// Leaves the fault as it is if there is none.
static wh_status_t examine(examiner_t *examiner, const wh_suspect_op_t *suspect,
                           wh_fault_t *out_fault, wh_error_t *err) {
  wh_arena_t *arena = examiner->arena;
  wh_op_t *op = suspect->value->producer;
  wh_text_t likeness = likeness_of(arena, examiner->inquiry->reference.module, op);
  alone_t *alone = wh_map_get(&examiner->reviewer->alone, likeness);
  if (!alone || suspect->excess > 0) WH_TRY(record(examiner, suspect, err));
  wh_inquiry_t held;
  WH_TRY(hold_to_worst_case(examiner, suspect, alone && alone->sums_narrowly, &held, err));
  if (!alone || held.is_proven) {
    alone = WH_NEW(arena, alone_t, 1);
    wh_inquiry_t exhibit;
    WH_TRY(run_alone(examiner, op, alone, &exhibit, err));
    if (is_only_in_cut(examiner, &alone->run, suspect)) {
      *alone = (alone_t){0};
    } else if (exhibit.is_proven) {
      *out_fault = (wh_fault_t){op, true, .exhibit = exhibit};
      return WH_OK;
    }
    wh_map_put(&examiner->reviewer->alone, likeness, alone);
  }
  examiner->review->has_wide_bound |= suspect->excess == 0 && wh_op_may_sum(op) && !alone->is_tight;
  if (held.is_proven && !alone->sums_narrowly)
    return look_upstream(examiner, op, &held, out_fault, err);
  if (alone->sums_narrowly) *out_fault = (wh_fault_t){op, true, true, alone->run};
  return WH_OK;
}

// Of each likeness, the first that errs about as much as any does.
static wh_suspect_ops_t choose_suspects(wh_arena_t *arena, const wh_module_t *module,
                                        wh_suspect_ops_t all) {
  wh_map_t worst = {arena};
  wh_text_t *likenesses = WH_NEW(arena, wh_text_t, all.count);
  for (size_t i = 0; i < all.count; i++) {
    likenesses[i] = likeness_of(arena, module, all.items[i].value->producer);
    const wh_suspect_op_t *rival = wh_map_get(&worst, likenesses[i]);
    if (!rival || all.items[i].excess > 2 * rival->excess)
      wh_map_put(&worst, likenesses[i], &all.items[i]);
  }
  wh_suspect_ops_t chosen = {0};
  for (size_t i = 0; i < all.count; i++) {
    if (wh_map_get(&worst, likenesses[i]) == &all.items[i]) WH_PUSH(arena, chosen, all.items[i]);
  }
  return chosen;
}

static bool is_in_course(const wh_op_t *op) {
  const wh_op_t *parent = wh_op_parent(op);
  while (wh_op_is(parent, WH_CONTROL_FLOW)) parent = wh_op_parent(parent);
  return wh_op_is(parent, WH_FUNCTION) && wh_symbol_name(parent);
}

// The ops that round, but that the trace does not see: those in loops and branches, or all if there
// is no trace. They must be run alone. The screen shows a fault in any other, which is gross.
static wh_suspect_ops_t list_untraced(wh_arena_t *arena, const wh_module_t *module,
                                      const bool *is_traced) {
  wh_suspect_ops_t all = {0};
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    if (!wh_op_can_be_cut(op) || !is_in_course(op) || !op->operands.count || !op->results.count ||
        wh_op_is(op, WH_CAST | WH_CALL | WH_CONTROL_FLOW) || wh_op_only_moves(op))
      continue;
    const wh_value_t *result = op->results.items[0];
    wh_port_t port = wh_port_of_type(module, result->type);
    bool rounds = port.element && port.element->kind != WH_INTEGER && !port.is_number;
    if (rounds && result->users.count && !(is_traced && is_traced[wh_op_parent(op)->index]))
      WH_PUSH(arena, all, (wh_suspect_op_t){result});
  }
  return all;
}

static wh_status_t examine_all(examiner_t *examiner, wh_suspect_ops_t suspects, wh_error_t *err) {
  wh_review_t *review = examiner->review;
  size_t untraced = review->faults.count;
  suspects = choose_suspects(examiner->arena, examiner->inquiry->reference.module, suspects);
  for (size_t i = 0, grave = 0; i < suspects.count && grave < MOST_FAULTS; i++) {
    const wh_op_t *op = suspects.items[i].value->producer;
    // The loop is not to blame for an op inside it.
    if (untraced && wh_op_is(op, WH_CONTROL_FLOW | WH_CALL)) {
      review->faults.items[0].seen_in = wh_op_kind(op);
      continue;
    }
    wh_fault_t fault = {0};
    WH_TRY(examine(examiner, &suspects.items[i], &fault, err));
    if (!fault.op) continue;
    fault.seen_in = wh_op_kind(op);
    WH_PUSH(examiner->arena, review->faults, fault);
    grave += !fault.only_sums_narrowly;
  }
  return WH_OK;
}

wh_status_t wh_review(wh_arena_t *arena, wh_reviewer_t *reviewer, const wh_inquiry_t *inquiry,
                      wh_review_t *out_review, wh_error_t *err) {
  *out_review = (wh_review_t){0};
  if (!reviewer->build.added) WH_TRY(wh_traced_build_start(arena, inquiry, &reviewer->build, err));
  wh_sighting_t sighting;
  WH_TRY(wh_traced_build_run(arena, &reviewer->build, inquiry, &sighting, err));
  wh_event_step("judging each op");
  WH_TRY(wh_trace(arena, inquiry, sighting, &out_review->trace, err));
  examiner_t examiner = {arena, reviewer, inquiry, out_review};
  const bool *is_traced = sighting.values ? reviewer->build.is_traced : NULL;
  WH_TRY(examine_all(&examiner, list_untraced(arena, inquiry->reference.module, is_traced), err));
  return examine_all(&examiner, out_review->trace.suspects, err);
}
