// reducer/passes/signature.c: removes results, and the arguments and constants that nothing uses.
#include "ir/edit/function.h"
#include "reducer/passes/table.h"

// Whether the op behind result `position` would still be used without it. If it would not, the
// compiler could discard it, and a report whose op is dead code invites the wrong fix.
static bool leaves_no_dead_op(const wh_op_t *exit, size_t position) {
  const wh_value_t *value = exit->operands.items[position];
  if (!value->producer || !wh_op_is_compute(value->producer)) return true;
  for (size_t i = 0; i < position; i++) {
    if (exit->operands.items[i]->producer == value->producer) return true;
  }
  for (size_t r = 0; r < value->producer->results.count; r++) {
    wh_ops_t users = value->producer->results.items[r]->users;
    for (size_t i = 0; i < users.count; i++) {
      if (users.items[i] != exit) return true;
    }
  }
  return false;
}

static void edit_function(wh_module_t *module, wh_op_t *function, wh_choices_t *choices) {
  wh_values_t arguments = wh_op_body(function)->arguments;
  bool *is_removed = WH_NEW(module->arena, bool, arguments.count);
  for (size_t i = 0; i < arguments.count; i++) {
    is_removed[i] = arguments.items[i]->users.count == 0 && wh_choices_take(choices);
  }
  wh_function_remove_arguments(module, function, is_removed);

  const wh_op_t *exit = wh_function_return(function);
  size_t results = wh_function_count_results(function);
  is_removed = WH_NEW(module->arena, bool, results);
  for (size_t i = 0; i < results; i++) {
    is_removed[i] = (!exit || leaves_no_dead_op(exit, i)) && wh_choices_take(choices);
  }
  wh_function_remove_results(module, function, is_removed);
}

void wh_pass_signature(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  wh_map_t users = wh_symbol_users(module);
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    if (wh_op_is(op, WH_FUNCTION) && wh_function_is_open(op, &users))
      edit_function(module, op, choices);
    bool is_unused = op->results.count == 1 && op->results.items[0]->users.count == 0;
    if (is_unused && wh_op_is(op, WH_CONSTANT | WH_LIST_CONSTRUCTOR)) {
      op->is_erased = wh_choices_take(choices);
    }
  }
}
