// oracle/ops/structured/generate.c: ops that make each element by one run of their body.
#include "oracle/eval/kernel.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/shapes/site.h"

static void give_each(wh_call_t *call, wh_tensors_t arguments, wh_shape_t shape) {
  wh_give(call, wh_broadcast(call, wh_run_body(call, arguments), shape));
}

// It has an operand for each dynamic dimension, and its body takes an element's indices.
static void generate(wh_call_t *call) {
  wh_shape_t declared = wh_result_shape(call, 0);
  wh_ints_t sizes = {0};
  for (size_t axis = 0, operand = 0; axis < declared.rank; axis++) {
    int64_t size = declared.dims[axis];
    WH_PUSH(call->arena, sizes,
            size == WH_DYNAMIC ? wh_int_of(call, wh_operand(call, operand++)) : size);
  }
  wh_shape_t shape = wh_shape_of_ints(call, sizes);
  give_each(call, wh_iotas(call, shape), shape);
}

// Its body numbers the axes, and may index other tensors with them.
static void generate_rule(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_site_require(site, !site->op->operands.count);
  for (size_t i = site->op->index + 1; i < site->op->end; i++) {
    const wh_op_t *inner = site->system->module->ops.items[i];
    wh_site_require(
        site, !inner->operands.count || !wh_site_value(site, inner->operands.items[0]).is_shaped);
  }
  wh_dims_keep_axes(site, result);
}

static void map(wh_call_t *call) {
  // It must list every axis in order.
  wh_ignore(call, "dimensions");
  give_each(call, wh_operand_tensors(call), wh_operand(call, 0)->shape);
}

static void map_rule(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_keep_axes(site, result);
  for (size_t i = 0; i < site->op->operands.count; i++)
    wh_dims_equal(site, wh_site_operand(site, i), result);
}

// clang-format off
const wh_op_row_t wh_generate_ops[] = {
    {"stablehlo.map", .kernel = map, .error_model = WH_COMPOSITE, .shape_rule = map_rule,
     .retyping = WH_TYPES_ANY},
    {"tensor.generate", .kernel = generate, .error_model = WH_COMPOSITE,
     .shape_rule = generate_rule, .retyping = WH_TYPES_ANY, .traits.joins_any_loop = true},
    {0},
};
// clang-format on
