// oracle/ops/program/functions.c: functions, calls and returns.
#include "ir/edit/function.h"
#include "oracle/eval/kernel.h"
#include "oracle/ops/program/control.h"
#include "oracle/shapes/site.h"

static void function_return(wh_site_t *site) {
  const wh_op_t *function = wh_op_parent(site->op);
  wh_site_require(site, function && wh_op_is(function, WH_FUNCTION) &&
                            wh_function_return(function) == site->op &&
                            wh_function_is_open(function, &site->system->symbol_users));
  for (size_t i = 0; i < site->op->operands.count; i++)
    wh_dims_free(site, wh_site_operand(site, i));
}

static void call_function(wh_call_t *call) {
  wh_ignore(call, "tied_operands|no_inline");
  wh_call_function(call, "callee");
}

// clang-format off
const wh_op_row_t wh_function_ops[] = {
    {"builtin.module", .kernel = wh_define},
    {"func.call", .kernel = call_function, .error_model = WH_COMPOSITE, .traits.takes_lanes = true},
    {"func.func", .kernel = wh_define},
    {"func.return", .kernel = wh_pass_on, .shape_rule = function_return, .retyping = WH_TYPES_ANY,
     .traits.takes_lanes = true},
    {"util.call", .kernel = call_function, .error_model = WH_COMPOSITE, .traits.takes_lanes = true},
    {"util.func", .kernel = wh_define},
    {"util.return", .kernel = wh_pass_on, .shape_rule = function_return, .retyping = WH_TYPES_ANY,
     .traits.takes_lanes = true},
    {0},
};
// clang-format on
