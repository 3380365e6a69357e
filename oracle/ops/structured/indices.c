// oracle/ops/structured/indices.c: the affine dialect's arithmetic on indices.
#include "oracle/ops/structured/affine.h"

// The row's function combines the map's results.
static void apply_map(wh_call_t *call) {
  wh_affine_map_t map = wh_affine_read(call, wh_attr_text(call, "map"));
  WH_REQUIRE(call, call->row->function || map.results.count == 1, "has a map of several results");
  wh_give(call, wh_affine_fold(call, call->row->function, map, wh_operand_tensors(call)));
}

// The sizes of `count` axes, of which the outermost never matters and may be left out. It is left
// out here. The sizes that are operands come after the first `skipped`.
static wh_tensors_t inner_sizes(wh_call_t *call, size_t count, size_t skipped) {
  wh_tensors_t sizes = {0};
  wh_ints_t fixed = wh_ints_from(call, "static_basis");
  size_t operand = skipped;
  for (size_t i = 0; i < fixed.count; i++) {
    WH_PUSH(call->arena, sizes,
            fixed.items[i] == INT64_MIN ? wh_operand(call, operand++)
                                        : wh_integer(call, fixed.items[i]));
  }
  // Older releases have only operands.
  while (operand < call->op->operands.count)
    WH_PUSH(call->arena, sizes, wh_operand(call, operand++));
  WH_REQUIRE(call, count && (sizes.count == count || sizes.count == count - 1),
             "has %zu sizes for %zu indices", sizes.count, count);
  return sizes.count == count ? (wh_tensors_t){sizes.items + 1, count - 1} : sizes;
}

static wh_tensor_t *divide(wh_call_t *call, wh_affine_kind_t kind, wh_tensor_t *a, wh_tensor_t *b) {
  const wh_affine_t *quotient =
      wh_affine_join(call, kind, wh_affine_leaf(call, WH_AFFINE_VARIABLE, 0),
                     wh_affine_leaf(call, WH_AFFINE_VARIABLE, 1));
  return wh_affine_evaluate(call, quotient, WH_TENSORS(a, b));
}

static void delinearize(wh_call_t *call) {
  wh_tensors_t sizes = inner_sizes(call, call->op->results.count, 1);
  wh_tensor_t **indices = WH_NEW(call->arena, wh_tensor_t *, sizes.count);
  wh_tensor_t *rest = wh_operand(call, 0);
  for (size_t i = sizes.count; i-- > 0;) {
    indices[i] = divide(call, WH_AFFINE_MOD, rest, sizes.items[i]);
    rest = divide(call, WH_AFFINE_FLOOR_DIV, rest, sizes.items[i]);
  }
  wh_give(call, rest);
  for (size_t i = 0; i < sizes.count; i++) wh_give(call, indices[i]);
}

static void linearize(wh_call_t *call) {
  wh_ignore(call, "disjoint");
  size_t count = wh_operand_segment(call, 0).count;
  wh_tensors_t sizes = inner_sizes(call, count, count);
  wh_tensor_t *position = wh_operand(call, 0);
  for (size_t i = 0; i < sizes.count; i++)
    position = wh_add(call, wh_mul(call, position, sizes.items[i]), wh_operand(call, i + 1));
  wh_give(call, position);
}

// clang-format off
const wh_op_row_t wh_affine_index_ops[] = {
    {"affine.apply", .kernel = apply_map, .traits.takes_lanes = true},
    {"affine.max", .kernel = apply_map, .function = &wh_fn_max, .traits.takes_lanes = true},
    {"affine.min", .kernel = apply_map, .function = &wh_fn_min, .traits.takes_lanes = true},
    {"affine.delinearize_index", .kernel = delinearize, .traits.takes_lanes = true},
    {"affine.linearize_index", .kernel = linearize, .traits.takes_lanes = true},
    {0},
};
// clang-format on
