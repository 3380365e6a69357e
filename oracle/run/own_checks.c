// oracle/run/own_checks.c: makes a module return what its `check` ops test, and holds them to the
// run's values.
#include "oracle/run/own_checks.h"

#include "ir/edit/function.h"
#include "oracle/compare/trace.h"

static bool is_returned(const wh_op_t *exit, const wh_value_t *value) {
  for (size_t i = 0; i < exit->operands.count; i++) {
    if (exit->operands.items[i] == value) return true;
  }
  return false;
}

static void return_operands(wh_module_t *module, const wh_op_t *check, wh_op_t *exit) {
  for (size_t i = 0; i < check->operands.count; i++) {
    wh_value_t *value = check->operands.items[i];
    bool is_computed = value->producer && !wh_op_is(value->producer, WH_CONSTANT);
    if (is_computed && wh_port_of_type(module, value->type).element && !is_returned(exit, value))
      WH_PUSH(module->arena, exit->operands, value);
  }
}

wh_exposure_t wh_checks_expose(wh_arena_t *arena, const wh_module_t *module,
                               wh_entry_calls_t calls) {
  wh_exposure_t exposure = {0};
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *check = module->ops.items[i];
    const wh_op_t *function =
        wh_op_is(check, WH_CHECK) ? wh_op_enclosing(check, WH_FUNCTION) : NULL;
    // Another public function is another test.
    if (!function || (!wh_calls_include(calls, function) && !wh_symbol_is_private(function)))
      continue;
    const wh_op_t *exit = wh_function_return(function);
    if (!wh_calls_include(calls, function) || !exit || exit->block != check->block) {
      exposure.hidden = check;
      continue;
    }
    if (!exposure.module) exposure.module = wh_module_clone(arena, module);
    wh_op_t **ops = exposure.module->ops.items;
    return_operands(exposure.module, ops[i], ops[exit->index]);
    wh_function_update_type(exposure.module, ops[function->index]);
  }
  if (exposure.module) wh_module_commit(exposure.module);
  return exposure;
}

wh_status_t wh_checks_judge(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                            wh_judgement_t *judgement, wh_error_t *err) {
  if (judgement->finding.class != WH_CLASS_PASS) return WH_OK;
  wh_evaluation_t evaluation;
  WH_TRY(wh_trace_follow(arena, inquiry, wh_sighting_of(arena, inquiry), &evaluation, err));
  if (evaluation.failed_checks.count)
    judgement->finding = wh_finding_make(
        arena, WH_CLASS_MISMATCH, NULL,
        wh_string_format(arena, "%s; but whittle's own evaluator agrees with this result",
                         evaluation.failed_checks.items[0]));
  return WH_OK;
}
