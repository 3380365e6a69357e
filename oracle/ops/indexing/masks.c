// oracle/ops/indexing/masks.c: ops that keep, repeat or find elements by a mask or a count.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"

// A row for each element that is not zero.
static void nonzero(wh_call_t *call) {
  wh_give(call, wh_nonzero(call, wh_operand(call, 0)));
}

static void onnx_nonzero(wh_call_t *call) {
  wh_give(call, wh_move_axis(call, wh_nonzero(call, wh_operand(call, 0)), 0, 1));
}

// A vector for each axis.
static void nonzero_numpy(wh_call_t *call) {
  wh_tensor_t *rows = wh_nonzero(call, wh_at_least_rank(call, wh_operand(call, 0), 1));
  wh_tensors_t columns = {0};
  for (int64_t i = 0; i < rows->shape.dims[1]; i++)
    WH_PUSH(call->arena, columns, wh_flatten(call, wh_slice(call, rows, 1, i, 1, 1)));
  wh_give_datum(call, wh_datum_list_of(call, columns));
}

// Cut or padded to a fixed number of rows.
static void nonzero_static(wh_call_t *call) {
  wh_tensor_t *rows = wh_nonzero(call, wh_operand(call, 0));
  int64_t size = wh_int_from(call, "#1", 0);
  WH_REQUIRE(call, size >= 0, "has a negative size");
  wh_tensor_t *fill = wh_integer(call, wh_int_from(call, "#2", -1));
  wh_give(call, wh_take_along(call, rows, 0, wh_iota(call, 1, 0, size), fill));
}

static wh_tensor_t *true_positions(wh_call_t *call, wh_tensor_t *mask) {
  return wh_flatten(call, wh_nonzero(call, wh_flatten(call, mask)));
}

// Without an axis it reads the elements as one row. The mask may be shorter than the axis.
static void compress(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  WH_REQUIRE(call, wh_operand(call, 1)->shape.rank == 1, "the condition must have rank 1");
  if (!wh_has(call, "axis")) x = wh_flatten(call, x);
  size_t axis = wh_axis_from(call, "axis", x->shape.rank, 0);
  wh_give(call, wh_take_along(call, x, axis, true_positions(call, wh_operand(call, 1)), NULL));
}

static wh_tensor_t *broadcast_mask(wh_call_t *call) {
  wh_tensor_t *mask = wh_cast(call, wh_operand(call, 1), WH_BOOL);
  wh_shape_t shape = wh_broadcast_shapes(call, wh_operand(call, 0)->shape, mask->shape);
  return wh_unpack(call, wh_broadcast(call, mask, shape));
}

static void masked_select(wh_call_t *call) {
  wh_tensor_t *mask = broadcast_mask(call);
  wh_tensor_t *x = wh_broadcast(call, wh_operand(call, 0), mask->shape);
  wh_give(call, wh_take(call, x, true_positions(call, mask), NULL));
}

// The Nth true element takes the source's Nth element.
static void masked_scatter(wh_call_t *call) {
  wh_tensor_t *mask = broadcast_mask(call);
  wh_tensor_t *positions = wh_tensor_blank(call, WH_I64, mask->shape);
  for (int64_t i = 0, taken = 0; i < mask->count; taken += mask->ints[i++])
    positions->ints[i] = taken;
  wh_doubt_inherit(call, positions, mask);
  wh_tensor_t *taken = wh_take(call, wh_operand(call, 2), positions, NULL);
  wh_give(call, wh_select(call, mask, taken, wh_operand(call, 0)));
}

// Each of `size` indices, as often as its count says. One count stands for all.
static wh_tensor_t *repeated_indices(wh_call_t *call, wh_tensor_t *repeats, int64_t size) {
  repeats = wh_broadcast(call, wh_flatten(call, repeats), WH_SHAPE(size));
  wh_ints_t counts = wh_ints_of(call, repeats);
  int64_t total = 0;
  for (size_t i = 0; i < counts.count; i++) {
    WH_REQUIRE(call, counts.items[i] >= 0 && counts.items[i] <= INT64_MAX - total,
               "repeats an element %lld times", (long long)counts.items[i]);
    total += counts.items[i];
  }
  wh_tensor_t *indices = wh_tensor_blank(call, WH_I64, WH_SHAPE(total));
  for (int64_t i = 0, next = 0; i < size; i++) {
    for (int64_t copy = 0; copy < counts.items[i]; copy++) indices->ints[next++] = i;
  }
  return indices;
}

// The last operand of these two, `output_size`, only restates the result's size.
static void repeat_indices(wh_call_t *call) {
  wh_tensor_t *repeats = wh_operand(call, 0);
  wh_give(call, repeated_indices(call, repeats, repeats->count));
}

static void repeat_interleave(wh_call_t *call) {
  wh_tensor_t *x = wh_at_least_rank(call, wh_operand_packed(call, 0), 1);
  if (!wh_has(call, "#2")) x = wh_flatten(call, x);
  size_t axis = wh_axis_from(call, "#2", x->shape.rank, 0);
  wh_tensor_t *indices = repeated_indices(call, wh_operand(call, 1), x->shape.dims[axis]);
  wh_give(call, wh_take_along(call, x, axis, indices, NULL));
}

// For an op that reads its operand as one row when it names no axis.
static void named_axis_rule(wh_site_t *site) {
  if (wh_site_require(site, wh_site_has(site, wh_site_place(site, WH_ROLE_AXES))))
    wh_rule_other_axes(site);
}

static void masked_select_rule(wh_site_t *site) {
  wh_rule_sized_by_data(site);
  wh_dims_broadcast(site, wh_site_operand(site, 1), wh_site_operand(site, 0));
}

// The source keeps its size, which is then more than enough.
static void masked_scatter_rule(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_broadcast(site, wh_site_operand(site, 0), result);
  wh_dims_broadcast(site, wh_site_operand(site, 1), result);
}

// clang-format off
static const wh_op_argument_t onnx_compress_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_CONDITION, WH_KIND_TENSOR},
    {"axis", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true}, {0}};
static const wh_op_argument_t aten_masked_scatter_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_CONDITION, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_masked_select_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_CONDITION, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_repeat_interleave_self_int_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COUNT, WH_KIND_INT},
    {"#2", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {"#3", WH_ROLE_SIZES, WH_KIND_INT, .is_optional = true}, {0}};

const wh_op_row_t wh_mask_ops[] = {
    {"onnx.Compress", .kernel = compress, .error_model = WH_DISCONTINUOUS,
     .shape_rule = named_axis_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = onnx_compress_arguments},
    {"onnx.NonZero", .kernel = onnx_nonzero, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_sized_by_data, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.argwhere", .kernel = nonzero, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_sized_by_data, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.masked_scatter", .kernel = masked_scatter, .error_model = WH_DISCONTINUOUS,
     .shape_rule = masked_scatter_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_masked_scatter_arguments},
    {"torch.aten.masked_select", .kernel = masked_select, .error_model = WH_DISCONTINUOUS,
     .shape_rule = masked_select_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_masked_select_arguments},
    {"torch.aten.nonzero", .kernel = nonzero, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_sized_by_data, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.nonzero_numpy", .kernel = nonzero_numpy, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_sized_by_data, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.nonzero_static", .kernel = nonzero_static, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_any_sizes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.repeat_interleave.Tensor", .kernel = repeat_indices,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_sized_by_data,
     .retyping = WH_TYPES_FLOATS, .arguments = WH_ARGUMENTS({"#1", WH_ROLE_SIZES})},
    {"torch.aten.repeat_interleave.self_Tensor", .kernel = repeat_interleave,
     .error_model = WH_DISCONTINUOUS, .shape_rule = named_axis_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"#2", WH_ROLE_AXES})},
    {"torch.aten.repeat_interleave.self_int", .kernel = repeat_interleave,
     .error_model = WH_DISCONTINUOUS, .shape_rule = named_axis_rule, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = aten_repeat_interleave_self_int_arguments},
    {0},
};
// clang-format on
