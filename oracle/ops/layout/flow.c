// oracle/ops/layout/flow.c: IREE's ops that hand a whole tensor on.
//
// The operands after the first repeat its dynamic sizes, and where a tensor lives changes no value.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/elementwise/bitcast.h"
#include "oracle/ops/layout/rules.h"

static void same_static_sizes(wh_site_t *site) {
  if (wh_site_require(site, site->op->operands.count == 1)) wh_rule_like_first(site);
}

static void eval_pass_on(wh_call_t *call) {
  wh_ignore(call, "target");
  wh_give(call, wh_operand_packed(call, 0));
}

static void eval_bitcast(wh_call_t *call) {
  wh_give(call, wh_bitcast(call, wh_operand_packed(call, 0), wh_result_element(call, 0),
                           wh_sized_result_shape(call)));
}

static void eval_dynamic_constant(wh_call_t *call) {
  const char *value = wh_attr_text(call, "value");
  WH_REQUIRE(call, value, "lacks its value");
  wh_give(call, wh_tensor_of_attr(call, value));
}

static void eval_trace(wh_call_t *call) {
  wh_ignore(call, "key");
}

// clang-format off
const wh_op_row_t wh_flow_tensor_ops[] = {
    {"flow.tensor.barrier", .kernel = eval_pass_on, .shape_rule = same_static_sizes,
     .retyping = WH_TYPES_ANY},
    {"flow.tensor.bitcast", .kernel = eval_bitcast, .traits.passes_values_on = true},
    {"flow.tensor.clone", .kernel = eval_pass_on, .shape_rule = same_static_sizes,
     .retyping = WH_TYPES_ANY},
    {"flow.tensor.dynamic_constant", .kernel = eval_dynamic_constant},
    {"flow.tensor.tie_shape", .kernel = eval_pass_on, .shape_rule = same_static_sizes,
     .retyping = WH_TYPES_ANY},
    {"flow.tensor.trace", .kernel = eval_trace, .retyping = WH_TYPES_ANY},
    {"flow.tensor.transfer", .kernel = eval_pass_on, .shape_rule = same_static_sizes,
     .retyping = WH_TYPES_ANY},
    {"iree_tensor_ext.bitcast", .kernel = eval_bitcast, .traits.passes_values_on = true},
    {0},
};
// clang-format on
