// oracle/run/gaps.c: makes substitutes for the ops that the evaluator lacks.
#include "oracle/run/gaps.h"

#include "base/event.h"
#include "base/regex.h"
#include "ir/edit/cut.h"
#include "ir/edit/function.h"
#include "oracle/compare/recording.h"
#include "oracle/run/device_runner.h"

typedef struct {
  wh_substitute_t substitute;  // First, since the evaluator's map points to it.
  const wh_op_t *op;
  wh_evaluation_t ending;  // Without the substitute.
} gap_t;

struct wh_gaps {
  wh_arena_t *arena;
  wh_gap_policy_t policy;
  wh_map_t by_op;
  WH_LIST(gap_t *) list;
};

void wh_gaps_allow(wh_arena_t *arena, wh_gap_policy_t policy, wh_reference_t *reference) {
  reference->gaps = WH_NEW(arena, wh_gaps_t, 1);
  *reference->gaps = (wh_gaps_t){arena, policy, {arena}};
  reference->settings.substitutes = &reference->gaps->by_op;
}

static const wh_evaluation_t *first_gap(const wh_reference_t *reference, bool is_lowered) {
  for (size_t i = 0; reference->gaps && i < reference->gaps->list.count; i++) {
    const gap_t *gap = reference->gaps->list.items[i];
    if ((gap->substitute.module != NULL) == is_lowered) return &gap->ending;
  }
  return NULL;
}

const wh_evaluation_t *wh_gaps_first_lowered(const wh_reference_t *reference) {
  return first_gap(reference, true);
}

const wh_evaluation_t *wh_gaps_first_open(const wh_reference_t *reference) {
  return first_gap(reference, false);
}

// The op around `op`, or `op` itself, that stands in a function's own block. NULL if there is none.
static const wh_op_t *outermost(const wh_op_t *op) {
  while (op && wh_op_parent(op) && !wh_op_is(wh_op_parent(op), WH_FUNCTION)) op = wh_op_parent(op);
  return op && wh_op_parent(op) && wh_op_can_be_cut(op) ? op : NULL;
}

// Whether its results are all that it changes. Anything else would be lost with the op.
static bool is_pure(const wh_module_t *module, const wh_op_t *op) {
  for (size_t i = op->index; i < op->end; i++) {
    if (wh_op_is(module->ops.items[i], WH_STORES_GLOBAL)) return false;
  }
  for (size_t i = 0; i < op->operands.count; i++) {
    if (wh_regex_test("^(!torch\\.tensor|memref)", op->operands.items[i]->type)) return false;
  }
  return op->results.count > 0;
}

// A cut would draw other random numbers than the whole module, and lack the state of its globals.
static bool can_stand_alone(const wh_module_t *cut) {
  for (size_t i = 0; i < cut->ops.count; i++) {
    const wh_op_t *op = cut->ops.items[i];
    if (wh_op_is(op, WH_RANDOM | WH_RANDOM_IN_TRAINING) || wh_op_attr(op, "is_mutable"))
      return false;
  }
  return true;
}

static bool trace_back(const wh_reference_t *reference, wh_lineage_t lineage, wh_values_t values,
                       wh_values_t *out_origins) {
  wh_reference_t compiled =
      wh_reference_of(reference->gaps->policy.lowerer, reference->module, NULL);
  for (size_t i = 0; i < values.count; i++) {
    size_t origin = wh_lineage_origin(lineage, values.items[i]);
    if (origin == SIZE_MAX || !wh_reference_can_pass(&compiled, values.items[i]->type))
      return false;
    WH_PUSH(reference->gaps->arena, *out_origins, reference->module->values.items[origin]);
  }
  return true;
}

// Leaves the substitute without a module if the op cannot be lowered alone.
static wh_status_t lower(const wh_reference_t *reference, gap_t *gap, wh_error_t *err) {
  wh_arena_t *arena = reference->gaps->arena;
  wh_module_t *cut = wh_module_clone(arena, reference->module);
  wh_lineage_t lineage = wh_lineage_of(cut);
  wh_op_t *function = cut->ops.items[wh_op_parent(gap->op)->index];
  wh_module_cut_to(cut, (wh_ops_t){&reference->module->ops.items[gap->op->index], 1});
  const wh_op_t *exit = wh_function_return(function);
  wh_substitute_t substitute = {0};
  if (!exit || !wh_symbol_name(function) || !can_stand_alone(cut) ||
      !trace_back(reference, lineage, wh_op_body(function)->arguments, &substitute.arguments) ||
      !trace_back(reference, lineage, exit->operands, &substitute.results))
    return WH_OK;

  wh_event_step("lowering %s, which the evaluator lacks", wh_op_kind(gap->op));
  const wh_subject_t *subject = NULL;
  WH_TRY(wh_subject_of_variant(arena, reference->gaps->policy.lowerer, cut, &subject, err));
  wh_reference_t lowered = {0};
  if (subject) WH_TRY(wh_reference_lower(arena, subject, reference, "input", &lowered, err));
  substitute.module = lowered.module;
  substitute.weights = lowered.settings.weights;
  if (lowered.module && wh_entry_find(arena, lowered.module, wh_symbol_name(function),
                                      &substitute.entry, err) == WH_OK)
    gap->substitute = substitute;
  return WH_OK;
}

static wh_status_t add_gap(const wh_reference_t *reference, const wh_op_t *op,
                           const wh_evaluation_t *ending, bool *out_is_added, wh_error_t *err) {
  wh_gaps_t *gaps = reference->gaps;
  gap_t *gap = WH_NEW(gaps->arena, gap_t, 1);
  *gap = (gap_t){
      .op = op,
      {WH_IS_UNSUPPORTED, wh_string_copy(gaps->arena, wh_text_of(ending->message)), ending->op}};
  if (gaps->policy.lowerer) WH_TRY(lower(reference, gap, err));
  *out_is_added = gap->substitute.module || gaps->policy.may_leave_open;
  if (!*out_is_added) return WH_OK;
  wh_map_put(&gaps->by_op, wh_substitute_key(&gap->op), gap);
  WH_PUSH(gaps->arena, gaps->list, gap);
  return WH_OK;
}

wh_status_t wh_gaps_fill(const wh_reference_t *reference, wh_evaluation_t *evaluation,
                         bool *out_is_worth_trying, wh_error_t *err) {
  *out_is_worth_trying = false;
  wh_gaps_t *gaps = reference->gaps;
  if (!gaps || evaluation->outcome == WH_EVALUATED) return WH_OK;
  const wh_op_t *op = evaluation->outcome == WH_IS_UNSUPPORTED ? outermost(evaluation->op) : NULL;
  gap_t *gap = op ? wh_map_get(&gaps->by_op, wh_substitute_key(&op)) : NULL;
  if (op && !gap && is_pure(reference->module, op))
    WH_TRY(add_gap(reference, op, evaluation, out_is_worth_trying, err));
  if (gap && gap->substitute.module && gaps->policy.may_leave_open) {
    gap->substitute = (wh_substitute_t){0};
    *out_is_worth_trying = true;
  }
  // Past an open gap, whatever goes wrong may only be for want of its values.
  const wh_evaluation_t *cause = gap ? &gap->ending : wh_gaps_first_open(reference);
  if (cause) *evaluation = *cause;
  return WH_OK;
}
