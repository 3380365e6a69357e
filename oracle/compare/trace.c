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

// Leaves the results empty if the variant does not compile or run.
static wh_status_t run_returning(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                                 wh_indices_t values, wh_arrays_t *out_results, wh_error_t *err) {
  *out_results = (wh_arrays_t){0};
  wh_module_t *variant = wh_module_clone(arena, inquiry->reference.module);
  wh_op_t *function = variant->ops.items[inquiry->calls.items[0].entry.function->index];
  wh_op_t *exit = wh_function_return(function);
  for (size_t i = 0; i < values.count; i++)
    WH_PUSH(arena, exit->operands, variant->values.items[values.items[i]]);
  wh_function_update_type(variant, function);
  wh_module_commit(variant);
  wh_console_progress("compiling it again, to see the results of %zu ops", values.count);
  wh_subject_t subject;
  const char *compiled = NULL;
  WH_TRY(wh_rig_compile_variant(arena, &inquiry->rig, variant, &subject, &compiled, err));
  if (!compiled) return WH_OK;
  wh_entry_calls_t calls;
  WH_TRY(wh_entry_calls_move(arena, inquiry->calls, variant, &calls, err));
  wh_execution_t execution;
  wh_finding_t finding;
  WH_TRY(wh_rig_run(arena, &inquiry->rig, compiled, variant, calls, &execution, &finding, err));
  if (finding.class == WH_CLASS_PASS) *out_results = execution.results;
  return WH_OK;
}

typedef struct {
  wh_arena_t *arena;
  wh_trace_t *trace;
} observer_t;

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
  const observer_t *observer = context;
  wh_array_t *got = &observer->trace->arrays[value->index];
  if (!got->element || !value->producer || !datum->tensor) return datum;
  const wh_tensor_t *own = wh_datum_tensor(call, datum);
  wh_result_t answer = wh_result_of(call->arena, own);
  wh_difference_t difference =
      wh_compare(observer->arena, (wh_results_t){&answer, 1}, (wh_arrays_t){got, 1});
  if (difference.is_wrong) {
    observer->trace->op = value->producer;
    observer->trace->difference = difference;
    wh_reject(call, "is wrong, so the rest need not be evaluated");
  }
  return wh_shape_equal(got->shape, own->shape) ? wh_datum_of(call, adopt(call, got, own)) : datum;
}

wh_status_t wh_trace(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_trace_t *out_trace,
                     wh_error_t *err) {
  const wh_module_t *module = inquiry->reference.module;
  *out_trace = (wh_trace_t){.arrays = WH_NEW(arena, wh_array_t, module->values.count)};
  const wh_op_t *function = inquiry->calls.items[0].entry.function;
  const wh_op_t *exit = wh_function_return(function);
  if (inquiry->calls.count > 1 || !exit || exit->block != wh_op_body(function)) return WH_OK;
  wh_indices_t values = choose_values(arena, module, exit);
  wh_arrays_t results = inquiry->got;
  if (values.count) WH_TRY(run_returning(arena, inquiry, values, &results, err));
  if (results.count != inquiry->got.count + values.count) return WH_OK;
  // The new results stand between the function's own and its mutable arguments.
  size_t own = exit->operands.count;
  for (size_t i = 0; i < results.count; i++) {
    bool is_new = i >= own && i < own + values.count;
    if (!is_new) WH_PUSH(arena, out_trace->results, results.items[i]);
    if (i < own + values.count)
      out_trace->arrays[is_new ? values.items[i - own] : exit->operands.items[i]->index] =
          results.items[i];
  }
  wh_reference_t guided = inquiry->reference;
  guided.settings.observe = judge_value;
  guided.settings.observer = &(observer_t){arena, out_trace};
  wh_evaluation_t evaluation;
  WH_TRY(
      wh_reference_evaluate(arena, &guided, inquiry->calls, WH_ROUNDING_BOUNDED, &evaluation, err));
  out_trace->is_done =
      out_trace->op || (evaluation.outcome == WH_EVALUATED &&
                        !wh_compare(arena, evaluation.answers, out_trace->results).is_wrong);
  return WH_OK;
}
