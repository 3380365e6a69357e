// oracle/ops/indexing/extrema.c: ops that say where the greatest or least element is.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/choice.h"
#include "oracle/ops/indexing/order.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/reduction/rules.h"

static const wh_order_t greatest = {.is_descending = true};
static const wh_order_t least = {.is_descending = false};

static wh_order_t row_order(const wh_call_t *call) {
  return *call->row->variant.order;
}

static void give_reduced(wh_call_t *call, wh_tensor_t *x, size_t axis, bool keeps_axis) {
  wh_give(call, keeps_axis ? x : wh_squeeze(call, x, WH_AXIS(axis)));
}

static void onnx_arg(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  size_t axis = wh_axis_from(call, "axis", x->shape.rank, 0);
  wh_order_t order = row_order(call);
  order.nans = WH_NANS_OPEN;
  if (wh_int_from(call, "select_last_index", 0)) order.ties = WH_TIES_LATER;
  give_reduced(call, wh_arg_first(call, x, axis, order), axis, wh_int_from(call, "keepdims", 1));
}

// TOSA said nothing of NaN before it had `nan_mode`.
static void tosa_arg(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  size_t axis = wh_axis_from(call, "axis", x->shape.rank, 0);
  wh_order_t order = row_order(call);
  order.nans = wh_choice_from(call, "nan_mode", WH_NAN_MODES) ? WH_NANS_LAST : WH_NANS_FIRST;
  if (!wh_has(call, "nan_mode")) order.nans = WH_NANS_OPEN;
  give_reduced(call, wh_arg_first(call, x, axis, order), axis, false);
}

// Without an axis it searches all the elements as one row.
static void aten_arg(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  size_t rank = x->shape.rank;
  bool keeps_axes = wh_int_from(call, "#2", 0);
  if (wh_has(call, "#1") && rank) {
    size_t axis = wh_axis_from(call, "#1", rank, 0);
    give_reduced(call, wh_arg_first(call, x, axis, row_order(call)), axis, keeps_axes);
    return;
  }
  wh_tensor_t *index = wh_arg_first(call, wh_flatten(call, x), 0, row_order(call));
  wh_give(call, wh_append_axes(call, wh_reshape(call, index, WH_SCALAR), keeps_axes ? rank : 0));
}

static const wh_function_t *extremum_of(wh_order_t order) {
  return order.is_descending ? &wh_fn_max : &wh_fn_min;
}

// The value is sure even where its index is not, so it is found apart.
static void value_and_index(wh_call_t *call) {
  bool keeps_axis = wh_int_from(call, "#2", 0) && wh_operand(call, 0)->shape.rank;
  wh_tensor_t *x = wh_at_least_rank(call, wh_operand(call, 0), 1);
  size_t axis = wh_axis_from(call, "#1", x->shape.rank, 0);
  WH_REQUIRE(call, x->shape.dims[axis], "searches an empty axis");
  wh_order_t order = row_order(call);
  give_reduced(call, wh_fold(call, extremum_of(order), x, WH_AXIS(axis), NULL), axis, keeps_axis);
  give_reduced(call, wh_arg_first(call, x, axis, order), axis, keeps_axis);
}

// Before opset 13, the axes from `axis` on count as one.
static void hardmax(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_shape_t shape = x->shape;
  bool is_old = wh_onnx_opset(call) < 13;
  size_t axis = wh_axis_from(call, "axis", shape.rank, is_old ? 1 : -1);
  if (is_old) {
    x = wh_as_matrix(call, x, axis);
    axis = 1;
  }
  wh_tensor_t *best = wh_arg_first(call, x, axis, (wh_order_t){true, WH_NANS_OPEN});
  wh_tensor_t *indices = wh_iota(call, x->shape.rank, axis, x->shape.dims[axis]);
  wh_give(call, wh_reshape(call, wh_cast(call, wh_equal(call, indices, best), x->element), shape));
}

// The extremum so far, and the index of its last occurrence. Once the choice has been in doubt,
// the index stays so until an element wins surely.
static void running_extremum(wh_call_t *call) {
  wh_shape_t shape = wh_operand(call, 0)->shape;
  wh_tensor_t *x = wh_at_least_rank(call, wh_operand(call, 0), 1);
  size_t last = x->shape.rank - 1;
  size_t axis = wh_axis_from(call, "#1", x->shape.rank, 0);
  x = wh_unpack(call, wh_move_axis(call, x, axis, last));
  const uint64_t *keys = wh_order_keys(call, x, row_order(call));
  wh_tensor_t *values = wh_tensor_blank(call, x->element, x->shape);
  wh_tensor_t *indices = wh_tensor_blank(call, WH_I64, x->shape);
  int64_t size = x->shape.dims[last];
  for (int64_t first = 0; first < x->count; first += size) {
    wh_doubt_t widest = 0;
    bool is_unsure = false;
    for (int64_t i = first, best = first; i < first + size; i++) {
      wh_doubt_t both = wh_doubt_join(widest, wh_doubt_at(x, i));
      bool is_close = i > first && both > 0 && wh_element_distance(x, i, x, best) <= both;
      if (keys[i] <= keys[best]) best = i;
      is_unsure = is_close || (is_unsure && best != i);
      widest = wh_doubt_wider(widest, wh_doubt_at(x, i));
      wh_element_copy(call, values, i, x, best);
      wh_doubt_raise(call, values, i, widest);
      indices->ints[i] = best - first;
      wh_doubt_raise(call, indices, i, widest < 0 ? widest : is_unsure ? (double)(i - first) : 0);
    }
  }
  wh_give(call, wh_reshape(call, wh_move_axis(call, values, last, axis), shape));
  wh_give(call, wh_reshape(call, wh_move_axis(call, indices, last, axis), shape));
}

// clang-format off
static const wh_op_argument_t onnx_arg_max_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"axis", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {"keepdims", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL, .is_optional = true},
    {"select_last_index", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t aten_argmax_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {"#2", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t tosa_argmax_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"axis", WH_ROLE_AXES, WH_KIND_INT},
    {"nan_mode", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_NAN_MODES},
    {0}};

const wh_op_row_t wh_arg_extremum_ops[] = {
    {"onnx.ArgMax", .kernel = onnx_arg, .variant.order = &greatest, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_REALS,
     .arguments = onnx_arg_max_arguments},
    {"onnx.ArgMin", .kernel = onnx_arg, .variant.order = &least, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_REALS,
     .arguments = onnx_arg_max_arguments},
    {"onnx.Hardmax", .kernel = hardmax, .variant.order = &greatest, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_onnx_axis_arguments},
    {"torch.aten.argmax", .kernel = aten_arg, .variant.order = &greatest,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS, .arguments = aten_argmax_arguments},
    {"torch.aten.argmin", .kernel = aten_arg, .variant.order = &least,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS, .arguments = aten_argmax_arguments},
    {"torch.aten.cummax", .kernel = running_extremum, .variant.order = &greatest,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_axis_arguments},
    {"torch.aten.cummin", .kernel = running_extremum, .variant.order = &least,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_axis_arguments},
    {"torch.aten.max.dim", .kernel = value_and_index, .variant.order = &greatest,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_aten_reduction_arguments},
    {"torch.aten.min.dim", .kernel = value_and_index, .variant.order = &least,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_aten_reduction_arguments},
    {"tosa.argmax", .kernel = tosa_arg, .variant.order = &greatest, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I8 | WH_OF_I16 | WH_OF_TOSA_FLOATS, .arguments = tosa_argmax_arguments},
    {"tosa.argmin", .kernel = tosa_arg, .variant.order = &least, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"axis", WH_ROLE_AXES})},
    {0},
};
// clang-format on
