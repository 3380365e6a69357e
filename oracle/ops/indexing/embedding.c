// oracle/ops/indexing/embedding.c: one-hot vectors, bags of embeddings, and their gradient.
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"
#include "oracle/ops/indexing/scatter.h"

// Whether each index equals each of `depth` classes, which lie along a new `axis`.
static wh_tensor_t *match_classes(wh_call_t *call, wh_tensor_t *indices, size_t axis,
                                  int64_t depth) {
  WH_REQUIRE(call, depth >= 0, "has %lld classes", (long long)depth);
  indices = wh_unsqueeze(call, indices, WH_AXIS(axis));
  return wh_equal(call, indices, wh_iota(call, indices->shape.rank, axis, depth));
}

// The indices and the depth may be floats. An index that is out of range matches no class.
static void onnx_one_hot(wh_call_t *call) {
  wh_tensor_t *indices = wh_cast(call, wh_operand(call, 0), WH_I64);
  int64_t depth = wh_int_of(call, wh_cast(call, wh_operand(call, 1), WH_I64));
  if (wh_onnx_opset(call) >= 11) indices = wh_index_wrap(call, indices, WH_MAX(depth, 0));
  size_t axis = wh_axis_from(call, "axis", indices->shape.rank + 1, -1);
  wh_tensor_t *values = wh_operand(call, 2);
  WH_REQUIRE(call, values->count == 2, "needs a value for off and one for on");
  wh_tensor_t *is_on = match_classes(call, indices, axis, depth);
  wh_give(call, wh_take(call, values, wh_cast(call, is_on, WH_I64), NULL));
}

// With -1 classes, the greatest index is the last.
static void aten_one_hot(wh_call_t *call) {
  wh_tensor_t *indices = wh_index_copy(call, wh_operand(call, 0));
  size_t rank = indices->shape.rank;
  wh_tensor_t *depth = wh_operand(call, 1);
  if (wh_int_of(call, depth) == -1) {
    depth = wh_add(call, wh_fold(call, &wh_fn_max, indices, WH_AXES(0, rank), depth),
                   wh_integer(call, 1));
  }
  wh_tensor_t *is_stray =
      wh_or(call, wh_less(call, indices, wh_integer(call, 0)), wh_at_most(call, depth, indices));
  indices = wh_undefined_where(call, indices, is_stray, "has a class that is out of range");
  wh_give(call, wh_cast(call, match_classes(call, indices, rank, wh_int_of(call, depth)), WH_I64));
}

// Scatters row i of an [N, width] tensor to row `rows[i]` of `target`.
static wh_tensor_t *row_positions(wh_call_t *call, wh_shape_t target, wh_tensor_t *rows) {
  wh_windows_t windows =
      wh_whole_slices(call, target, wh_append_axes(call, rows, 1), WH_INTS(0), 0);
  return wh_window_positions(call, &windows);
}

// The bag of each index: the last whose offset is not after it. Padding is in none, which is -1.
static wh_tensor_t *assign_bags(wh_call_t *call, wh_tensor_t *indices, wh_ints_t offsets,
                                int64_t padding) {
  for (size_t i = 0; i < offsets.count; i++) {
    bool is_in_order = i ? offsets.items[i] >= offsets.items[i - 1] : offsets.items[0] == 0;
    if (!is_in_order || offsets.items[i] > indices->count)
      wh_trap_for(call, WH_REASON_INDEX,
                  "has offsets that do not rise from 0 to the number of its indices");
  }
  wh_tensor_t *bags = wh_tensor_blank(call, WH_I64, indices->shape);
  size_t begun = 0;
  for (int64_t i = 0; i < bags->count; i++) {
    while (begun < offsets.count && offsets.items[begun] <= i) begun++;
    bags->ints[i] = padding >= 0 && indices->ints[i] == padding ? -1 : (int64_t)begun - 1;
  }
  wh_doubt_inherit(call, bags, indices);
  return bags;
}

// The other results are for the backward pass, and each device fills them in its own way.
static void give_bookkeeping(wh_call_t *call) {
  for (size_t i = 1; i < call->op->results.count; i++) {
    wh_shape_t shape = wh_result_shape(call, i);
    for (size_t axis = 0; axis < shape.rank; axis++) shape.dims[axis] = WH_MAX(shape.dims[axis], 0);
    wh_give(call, wh_undefined(call, WH_I64, shape, "leaves this result to each device"));
  }
}

enum { BAG_SUM, BAG_MEAN, BAG_MAX };

// Operands 3 and 5 only concern gradients. An empty bag gives zeros.
static void embedding_bag(wh_call_t *call) {
  wh_tensor_t *table = wh_operand_packed(call, 0);
  wh_tensor_t *indices = wh_flatten(call, wh_index_copy(call, wh_operand(call, 1)));
  wh_ints_t offsets = wh_ints_from(call, "#2");
  int64_t mode = wh_int_from(call, "#4", BAG_SUM);
  int64_t count = (int64_t)offsets.count - (wh_int_from(call, "#7", 0) != 0);
  WH_REQUIRE(call, table->shape.rank == 2 && count >= 0, "needs a matrix, and offsets");
  if (mode < BAG_SUM || mode > BAG_MAX) wh_unsupported(call, "mode %lld", (long long)mode);
  int64_t padding = wh_int_from(call, "#8", -1);
  bool counts_from_end = wh_string_ends_with(wh_op_kind(call->op), ".padding_idx");
  if (padding < 0 && counts_from_end && wh_has(call, "#8")) padding += table->shape.dims[0];

  wh_tensor_t *rows = wh_widen(call, wh_take_along(call, table, 0, indices, NULL));
  if (wh_has(call, "#6"))
    rows = wh_mul(call, rows, wh_append_axes(call, wh_flatten(call, wh_operand(call, 6)), 1));
  wh_tensor_t *zeros = wh_tensor_new(call, rows->element, WH_SHAPE(count, table->shape.dims[1]));
  wh_scatter_t scatter = {
      row_positions(call, zeros->shape, assign_bags(call, indices, offsets, padding)),
      .function = mode == BAG_MAX ? &wh_fn_max : &wh_fn_add, .first_update_replaces = true,
      .skips_out_of_range = true};
  wh_tensor_t *bags = wh_scatter(call, &scatter, zeros, rows);
  if (mode == BAG_MEAN) {
    wh_tensor_t *one = wh_number(call, bags, 1);
    bags =
        wh_div(call, bags, wh_scatter(call, &scatter, wh_broadcast(call, one, bags->shape), one));
  }
  wh_give(call, bags);
  give_bookkeeping(call);
}

// Adds each row of the gradient to the row of the table that it came from.
static void embedding_backward(wh_call_t *call) {
  wh_tensor_t *gradient = wh_operand(call, 0);
  wh_tensor_t *indices = wh_index_copy(call, wh_operand(call, 1));
  WH_REQUIRE(call, gradient->shape.rank == indices->shape.rank + 1,
             "has a gradient of the wrong rank");
  wh_shape_t shape = wh_shape_of_ints(
      call, WH_INTS(wh_int_from(call, "#2", 0), gradient->shape.dims[indices->shape.rank]));
  wh_tensor_t *is_used = wh_apply(call, &wh_fn_unequal, indices, wh_operand(call, 3));
  wh_scatter_t scatter = {row_positions(call, shape, indices), wh_append_axes(call, is_used, 1),
                          &wh_fn_add};
  wh_tensor_t *zeros = wh_tensor_new(call, gradient->element, shape);
  if (wh_int_from(call, "#4", 0)) {
    wh_tensor_t *one = wh_number(call, gradient, 1);
    wh_tensor_t *counts = wh_scatter(call, &scatter, zeros, one);
    gradient = wh_div(call, gradient, wh_take(call, counts, scatter.positions, one));
  }
  wh_give(call, wh_scatter(call, &scatter, zeros, gradient));
}

// The indices' axes pass to the result, around that of the classes.
static void one_hot_rule(wh_site_t *site) {
  wh_dims_t indices = wh_site_operand(site, 0);
  wh_dims_t result = wh_site_result(site, 0);
  const char *place = wh_site_place(site, WH_ROLE_AXES);
  wh_site_require(site, place || wh_site_int(site, "#1", -1) >= 0);
  int64_t named = wh_site_int(site, place, -1);
  size_t axis = wh_dim_at(site, result, named) - result.first;
  wh_dims_follow(site, indices, 0, result, 0, axis);
  wh_dims_follow(site, indices, axis, result, axis + 1, indices.rank - axis);
}

// The width of a row is free.
static void width_rule(wh_site_t *site) {
  wh_dim_t width = wh_dim_at(site, wh_site_operand(site, 0), -1);
  wh_dim_follow(site, width, wh_dim_at(site, wh_site_result(site, 0), -1));
  if (wh_site_result(site, 3).rank == 2)
    wh_dim_follow(site, width, wh_dim_at(site, wh_site_result(site, 3), -1));
}

// clang-format off
const wh_op_row_t wh_embedding_ops[] = {
    {"onnx.OneHot", .kernel = onnx_one_hot, .shape_rule = one_hot_rule,
     .arguments = WH_ARGUMENTS({"axis", WH_ROLE_AXES})},
    {"torch.aten._embedding_bag", .kernel = embedding_bag, .error_model = WH_DOT_PRODUCT,
     .shape_rule = width_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten._embedding_bag_forward_only", .kernel = embedding_bag,
     .error_model = WH_DOT_PRODUCT, .shape_rule = width_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.embedding_bag", .kernel = embedding_bag, .error_model = WH_DOT_PRODUCT,
     .shape_rule = width_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.embedding_bag.padding_idx", .kernel = embedding_bag, .error_model = WH_DOT_PRODUCT,
     .shape_rule = width_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.embedding_dense_backward", .kernel = embedding_backward,
     .error_model = WH_DOT_PRODUCT, .shape_rule = width_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.one_hot", .kernel = aten_one_hot, .shape_rule = one_hot_rule},
    {0},
};
// clang-format on
