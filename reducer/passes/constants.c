// reducer/passes/constants.c: turns constant data into arguments.
#include "ir/constant.h"
#include "ir/edit/function.h"
#include "oracle/ops/op.h"
#include "reducer/passes/table.h"

void wh_pass_constants(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  wh_map_t users = wh_symbol_users(module);
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    wh_dense_t dense;
    if (!wh_constant_dense(module, op, &dense) || !wh_constant_is_data(op, &dense)) continue;
    wh_op_t *function = wh_op_enclosing(op, WH_ISOLATED);
    if (!function || !wh_function_is_open(function, &users) || !wh_choices_take(choices)) continue;
    wh_value_t *result = op->results.items[0];
    result->replacement = wh_block_add_argument(module, wh_op_body(function), result->type);
    op->is_erased = true;
    wh_function_update_type(module, function);
  }
}
