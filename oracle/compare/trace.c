// oracle/compare/trace.c: one compile and one evaluation judge every op of a model.
//
// The evaluator goes on from the runtime's own values after each op, so its worst-case bounds stay
// as tight at the last layer as at the first.
#include <math.h>

#include "base/console.h"
#include "base/regex.h"
#include "ir/function.h"
#include "oracle/compare/inquiry.h"
#include "oracle/eval/arithmetic.h"

// What is larger, and follows from constants alone, is only a weight in another layout.
static const double MOST_FOLDED_ELEMENTS = 1 << 16;
static const double MOST_RETURNED_ELEMENTS = 1 << 28;

static bool can_be_returned(const wh_module_t *module, const wh_value_t *value, bool is_folded) {
  wh_port_t port = wh_port_of_type(module, value->type);
  if (!port.element || !port.has_shape || port.is_number || port.is_mutable ||
      wh_regex_test("quant|qu?int|#|^(memref|vector)", port.type))
    return false;
  // The runtime's interface mishandles what the compiler demotes or packs.
  bool is_plain =
      port.element->kind == WH_INTEGER
          ? port.element->bits == 1 || port.element->bits % 8 == 0
          : port.element->kind == WH_REAL && port.element->bits >= 8 && port.element->bits <= 32;
  return is_plain && !(is_folded && (double)wh_shape_count(port.shape) > MOST_FOLDED_ELEMENTS);
}

// The values of the function's own block that it does not return yet.
static wh_indices_t choose_values(wh_arena_t *arena, const wh_module_t *module,
                                  const wh_op_t *exit) {
  bool *is_variable = WH_NEW(arena, bool, module->ops.count);
  wh_indices_t values = {0};
  double elements = 0;
  for (size_t i = 0; i < exit->block->ops.count; i++) {
    const wh_op_t *op = exit->block->ops.items[i];
    for (size_t j = 0; j < op->operands.count; j++) {
      const wh_op_t *producer = op->operands.items[j]->producer;
      is_variable[op->index] |= !producer || is_variable[producer->index];
    }
    if (!wh_op_is_compute(op) || wh_regex_test("empty", op->name)) continue;
    for (size_t r = 0; r < op->results.count; r++) {
      const wh_value_t *value = op->results.items[r];
      bool is_wanted = value->users.count && value->users.items[value->users.count - 1] != exit;
      if (!is_wanted || !can_be_returned(module, value, !is_variable[op->index])) continue;
      WH_PUSH(arena, values, value->index);
      elements += fabs((double)wh_shape_count(wh_port_of_type(module, value->type).shape));
    }
  }
  size_t step = (size_t)ceil(fmax(elements / MOST_RETURNED_ELEMENTS, 1));
  wh_indices_t sample = {0};
  for (size_t i = 0; i < values.count; i += step) WH_PUSH(arena, sample, values.items[i]);
  return sample;
}

typedef struct {
  wh_arena_t *arena;
  const wh_inquiry_t *inquiry;
  wh_trace_t *trace;
  wh_indices_t *added;   // By function: the values that it now returns too.
  wh_arrays_t *pending;  // By value: what it was in each call, from the one being evaluated on.
} tracer_t;

// False if a function has more than one block.
static bool add_results(const tracer_t *tracer, wh_module_t *variant, size_t *out_count) {
  const wh_module_t *module = tracer->inquiry->reference.module;
  wh_entry_calls_t calls = tracer->inquiry->calls;
  for (const wh_entry_call_t *call = calls.items; call < WH_END(calls); call++) {
    wh_op_t *function = variant->ops.items[call->entry.function->index];
    wh_op_t *exit = wh_function_return(function);
    if (!exit || exit->block != wh_op_body(function)) return false;
    wh_indices_t *added = &tracer->added[function->index];
    if (added->count) continue;
    *added = choose_values(tracer->arena, module, module->ops.items[exit->index]);
    for (size_t i = 0; i < added->count; i++)
      WH_PUSH(tracer->arena, exit->operands, variant->values.items[added->items[i]]);
    wh_function_update_type(variant, function);
    *out_count += added->count;
  }
  wh_module_commit(variant);
  return true;
}

// Leaves the results empty if there is no such variant, or it does not compile or run.
static wh_status_t run_returning_all(const tracer_t *tracer, wh_arrays_t *out_results,
                                     wh_error_t *err) {
  wh_arena_t *arena = tracer->arena;
  const wh_inquiry_t *inquiry = tracer->inquiry;
  wh_module_t *variant = wh_module_clone(arena, inquiry->reference.module);
  size_t count = 0;
  if (!add_results(tracer, variant, &count)) return WH_OK;
  if (count == 0) {
    *out_results = inquiry->got;
    return WH_OK;
  }
  wh_console_progress("compiling it again, to see the results of %zu ops", count);
  wh_entry_calls_t calls;
  WH_TRY(wh_entry_calls_move(arena, inquiry->calls, variant, &calls, err));
  wh_rig_t rig = inquiry->rig;
  return wh_rig_run_variant(arena, &rig, variant, calls, out_results, err);
}

// Each call gives its own results, then the added ones, and then its mutable arguments.
static void sort_results(const tracer_t *tracer, const wh_array_t *results) {
  wh_arena_t *arena = tracer->arena;
  wh_entry_calls_t calls = tracer->inquiry->calls;
  for (const wh_entry_call_t *call = calls.items; call < WH_END(calls); call++) {
    wh_values_t own = wh_function_return(call->entry.function)->operands;
    for (size_t i = 0; i < own.count; i++, results++) {
      WH_PUSH(arena, tracer->trace->results, *results);
      size_t first = 0;
      while (own.items[first] != own.items[i]) first++;
      if (first == i) WH_PUSH(arena, tracer->pending[own.items[i]->index], *results);
    }
    wh_indices_t added = tracer->added[call->entry.function->index];
    for (size_t i = 0; i < added.count; i++)
      WH_PUSH(arena, tracer->pending[added.items[i]], *results++);
    for (size_t i = 0; i < call->entry.arguments.count; i++) {
      if (call->entry.arguments.items[i].is_mutable)
        WH_PUSH(arena, tracer->trace->results, *results++);
    }
  }
}

// A fused op may have had this value before it was rounded, or from a second computation of it.
static wh_tensor_t *adopt(wh_call_t *call, const wh_array_t *got, const wh_tensor_t *own) {
  wh_tensor_t *adopted =
      wh_tensor_copy(call, wh_promote(call, wh_tensor_of_array(call, got), own->element));
  for (int64_t i = 0; own->doubts && i < own->count; i++) {
    wh_doubt_t doubt = own->doubts[i];
    if (doubt > 0)
      doubt = own->element->kind == WH_REAL && isfinite(adopted->reals[i])
                  ? wh_real_ulp(own->element, adopted->reals[i])
                  : 0;
    wh_doubt_add(call, adopted, i, doubt);
  }
  return adopted;
}

static wh_datum_t *judge_value(void *context, wh_call_t *call, const wh_value_t *value,
                               wh_datum_t *datum) {
  const tracer_t *tracer = context;
  wh_arrays_t *pending = &tracer->pending[value->index];
  if (!pending->count || !value->producer || !datum->tensor) return datum;
  wh_array_t *got = pending->items++;
  pending->count--;
  tracer->trace->arrays[value->index] = *got;
  const wh_tensor_t *own = wh_datum_tensor(call, datum);
  wh_result_t answer = wh_result_of(call->arena, own);
  wh_difference_t difference =
      wh_compare(tracer->arena, (wh_results_t){&answer, 1}, (wh_arrays_t){got, 1});
  if (difference.is_wrong) {
    tracer->trace->op = value->producer;
    tracer->trace->difference = difference;
    wh_reject(call, "is wrong, so the rest need not be evaluated");
  }
  return wh_shape_equal(got->shape, own->shape) ? wh_datum_of(call, adopt(call, got, own)) : datum;
}

wh_status_t wh_trace(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_trace_t *out_trace,
                     wh_error_t *err) {
  const wh_module_t *module = inquiry->reference.module;
  *out_trace = (wh_trace_t){.arrays = WH_NEW(arena, wh_array_t, module->values.count)};
  tracer_t tracer = {arena, inquiry, out_trace, WH_NEW(arena, wh_indices_t, module->ops.count),
                     WH_NEW(arena, wh_arrays_t, module->values.count)};
  wh_arrays_t results = {0};
  WH_TRY(run_returning_all(&tracer, &results, err));
  if (!results.count) return WH_OK;
  sort_results(&tracer, results.items);
  wh_reference_t guided = inquiry->reference;
  guided.settings.observe = judge_value;
  guided.settings.observer = &tracer;
  wh_evaluation_t evaluation;
  WH_TRY(
      wh_reference_evaluate(arena, &guided, inquiry->calls, WH_ROUNDING_BOUNDED, &evaluation, err));
  out_trace->is_done =
      out_trace->op || (evaluation.outcome == WH_EVALUATED &&
                        !wh_compare(arena, evaluation.answers, out_trace->results).is_wrong);
  return WH_OK;
}
