// oracle/ops/op.c: finds an op's row.
#include "oracle/ops/op.h"

#include "ir/constant.h"
#include "oracle/ops/shapes/site.h"

static const wh_op_row_t *const families[] = {
    wh_contraction_ops, wh_convolution_ops, wh_elementwise_ops, wh_indexing_ops, wh_layout_ops,
    wh_reduction_ops,   wh_reshape_ops,     wh_structured_ops,  wh_value_ops,
};

const wh_op_row_t *wh_op_row(const wh_op_t *op) {
  static wh_map_t rows;
  if (!rows.arena) {
    rows.arena = wh_arena_create();
    for (size_t i = 0; i < WH_COUNT_OF(families); i++) {
      for (const wh_op_row_t *row = families[i]; row->name; row++)
        wh_map_put(&rows, wh_text_of(row->name), row);
    }
  }
  return wh_map_get(&rows, wh_text_of(wh_op_kind(op)));
}

bool wh_op_is_elementwise(const wh_op_t *op) {
  const wh_op_row_t *row = wh_op_row(op);
  return row && row->shape_rule == wh_rule_broadcast;
}

bool wh_constant_is_data(const wh_op_t *op, const wh_dense_t *dense) {
  if (wh_shaped_elements(&dense->type) > WH_MOST_SMALL_ELEMENTS) return true;
  // A few floats may still say a shape, as the scales of a resize do, but not to an op with a row.
  wh_ops_t users = op->results.items[0]->users;
  for (size_t i = 0; i < users.count; i++) {
    const wh_op_row_t *row = wh_op_row(users.items[i]);
    if (!row || row->retyping == WH_TYPES_FIXED) return false;
  }
  return wh_type_is_float(dense->type.element);
}
