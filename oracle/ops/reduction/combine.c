// oracle/ops/reduction/combine.c: reductions whose combiner is a region.
#include "oracle/ops/reduction/combine.h"

#include <string.h>

#include "oracle/ops/reduction/rules.h"

static const struct {
  const char *name;  // Without its dialect, which is `stablehlo` or `mhlo`.
  const wh_function_t *function;
} associative_ops[] = {
    {"hlo.add", &wh_fn_add},     {"hlo.multiply", &wh_fn_mul}, {"hlo.maximum", &wh_fn_max},
    {"hlo.minimum", &wh_fn_min}, {"hlo.and", &wh_fn_and},      {"hlo.or", &wh_fn_or},
    {"hlo.xor", &wh_fn_xor},
};

// NULL unless all that `block` does is to combine its two arguments by one of those ops.
static const wh_function_t *associative_function(const wh_block_t *block) {
  if (block->arguments.count != 2 || block->ops.count != 2) return NULL;
  const wh_op_t *op = block->ops.items[0];
  wh_values_t returned = block->ops.items[1]->operands;
  if (op->operands.count != 2 || returned.count != 1 || returned.items[0]->producer != op)
    return NULL;
  const wh_value_t *a = op->operands.items[0];
  const wh_value_t *b = op->operands.items[1];
  if (a->owner != block || b->owner != block || a == b) return NULL;
  for (size_t i = 0; i < WH_COUNT_OF(associative_ops); i++) {
    if (wh_string_ends_with(op->name, associative_ops[i].name)) return associative_ops[i].function;
  }
  return NULL;
}

// Gathers `axes` into one, which comes first. The others keep their places, after it.
static wh_tensor_t *as_sequence(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  wh_ints_t order = {0};
  for (size_t axis = 0; axis < x->shape.rank; axis++) {
    if (axes & WH_AXIS(axis)) WH_PUSH(call->arena, order, (int64_t)axis);
  }
  for (size_t axis = 0; axis < x->shape.rank; axis++) {
    if (!(axes & WH_AXIS(axis))) WH_PUSH(call->arena, order, (int64_t)axis);
  }
  wh_shape_t shape = WH_SHAPE(wh_shape_count_along(x->shape, axes),
                              wh_shape_count(wh_shape_without(x->shape, axes)));
  return wh_reshape(call, wh_permute(call, x, order), shape);
}

// `values` holds the first values and then the inputs. The results replace the first values.
static void combine_in_order(wh_call_t *call, const wh_region_t *body, wh_tensors_t values,
                             wh_axes_t axes) {
  size_t count = values.count / 2;
  wh_shape_t shape = values.items[0]->shape;
  wh_shape_t lanes = WH_SHAPE(1, values.items[0]->count);
  wh_tensor_t **sequences = WH_NEW(call->arena, wh_tensor_t *, count);
  for (size_t i = 0; i < count; i++) {
    values.items[i] = wh_reshape(call, values.items[i], lanes);
    sequences[i] = as_sequence(call, values.items[count + i], axes);
  }
  size_t scope = wh_scope_open(call);
  for (int64_t step = 0; step < sequences[0]->shape.dims[0] && sequences[0]->count; step++) {
    for (size_t i = 0; i < count; i++)
      values.items[count + i] = wh_slice(call, sequences[i], 0, step, 1, 1);
    wh_tensors_t next = wh_run_lanes(call, body, values);
    WH_REQUIRE(call, next.count == count, "has a body that gives %zu values", next.count);
    memcpy(values.items, next.items, count * sizeof(wh_tensor_t *));
    wh_scope_close(call, scope, (wh_tensors_t){values.items, count});
  }
  for (size_t i = 0; i < count; i++)
    values.items[i] = wh_reshape(call, wh_broadcast(call, values.items[i], lanes), shape);
}

wh_tensors_t wh_combine(wh_call_t *call, const wh_region_t *body, wh_tensors_t inputs,
                        wh_tensors_t firsts, wh_axes_t axes) {
  size_t count = inputs.count;
  const wh_block_t *block = body->blocks.items[0];
  WH_REQUIRE(call, count && firsts.count == count && block->arguments.count == 2 * count,
             "needs a first value, and two arguments of its body, for each input");
  wh_shape_t shape = inputs.items[0]->shape;
  for (size_t axis = 0; axis < shape.rank; axis++) {
    if (axes & WH_AXIS(axis)) shape.dims[axis] = 1;
  }
  wh_tensors_t values = {WH_NEW(call->arena, wh_tensor_t *, 2 * count), 2 * count};
  for (size_t i = 0; i < count; i++) {
    WH_REQUIRE(call, wh_shape_equal(inputs.items[i]->shape, inputs.items[0]->shape),
               "has inputs of different shapes");
    const wh_element_t *element = wh_element_of_type(call, block->arguments.items[i]->type);
    values.items[i] = wh_broadcast(call, wh_promote(call, firsts.items[i], element), shape);
    values.items[count + i] = wh_promote(call, inputs.items[i], element);
  }
  const wh_function_t *function = associative_function(block);
  if (function) {
    values.items[0] = wh_fold(call, function, values.items[1], axes, values.items[0]);
  } else {
    combine_in_order(call, body, values, axes);
  }
  return (wh_tensors_t){values.items, count};
}

static void reduce(wh_call_t *call) {
  wh_axes_t axes = wh_axes_from(call, "dimensions", wh_operand_packed(call, 0)->shape.rank);
  wh_tensors_t operands = wh_operand_tensors(call);
  size_t count = operands.count / 2;
  wh_tensors_t results =
      wh_combine(call, wh_region_at(call, 0), (wh_tensors_t){operands.items, count},
                 (wh_tensors_t){operands.items + count, operands.count - count}, axes);
  for (size_t i = 0; i < count; i++) wh_give(call, wh_squeeze(call, results.items[i], axes));
}

// clang-format off
const wh_op_row_t wh_combine_ops[] = {
    {"stablehlo.reduce", .kernel = reduce, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_ANY,
     .arguments = WH_ARGUMENTS({"dimensions", WH_ROLE_AXES})},
    {0},
};
// clang-format on
