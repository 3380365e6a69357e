// oracle/ops/reduction/softmax.c: softmax, its logarithm, and their gradients.
#include "oracle/ops/reduction/softmax.h"

#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/reduction/rules.h"
#include "oracle/ops/reduction/statistics.h"

static wh_tensor_t *shifted(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *peak) {
  return wh_stored(call, wh_sub(call, x, peak), 1);
}

static wh_tensor_t *powers_below(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *peak) {
  return wh_stored(call, wh_unary(call, exp, shifted(call, x, peak)), 1);
}

// The allowance is for multiplying by its reciprocal.
static wh_tensor_t *total_of(wh_call_t *call, wh_tensor_t *powers, wh_axes_t axes) {
  return wh_loosen(call, wh_stored(call, wh_sum(call, powers, axes), 1), 2);
}

static wh_tensor_t *softmax_along(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  wh_tensor_t *powers = powers_below(call, x, wh_largest(call, x, axes));
  return wh_div(call, powers, total_of(call, powers, axes));
}

wh_tensor_t *wh_safe_softmax(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  wh_tensor_t *peak = wh_largest(call, x, axes);
  wh_tensor_t *is_masked = wh_equal(call, peak, wh_number(call, x, -INFINITY));
  wh_tensor_t *one = wh_number(call, x, 1);
  wh_tensor_t *powers = powers_below(call, x, wh_select(call, is_masked, one, peak));
  return wh_div(call, powers, wh_select(call, is_masked, one, total_of(call, powers, axes)));
}

wh_tensor_t *wh_log_softmax(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  wh_tensor_t *peak = wh_largest(call, x, axes);
  wh_tensor_t *log_total = wh_unary(call, log, total_of(call, powers_below(call, x, peak), axes));
  // Some add the peak to the logarithm, and subtract both at once.
  return wh_sub(call, shifted(call, x, peak),
                wh_allow(call, wh_stored(call, log_total, 1), 1, peak));
}

static wh_axes_t softmax_axes(wh_call_t *call) {
  size_t rank = wh_operand_packed(call, 0)->shape.rank;
  // Until opset 13, ONNX flattened everything from the axis on.
  bool flattens = wh_is_onnx(call) && wh_onnx_opset(call) < 13;
  size_t axis = wh_axis_from(call, wh_place(call, WH_ROLE_AXES), rank, flattens ? 1 : -1);
  return WH_AXES(axis, flattens ? rank : WH_MIN(axis + 1, rank));
}

static void softmax(wh_call_t *call) {
  wh_give(call, softmax_along(call, wh_working_operand(call), softmax_axes(call)));
}

static void safe_softmax(wh_call_t *call) {
  wh_give(call, wh_safe_softmax(call, wh_working_operand(call), softmax_axes(call)));
}

static void log_softmax(wh_call_t *call) {
  wh_give(call, wh_log_softmax(call, wh_working_operand(call), softmax_axes(call)));
}

static void softmax_gradient(wh_call_t *call) {
  wh_tensor_t *output = wh_widen(call, wh_operand(call, 1));
  wh_tensor_t *weighted = wh_mul(call, wh_operand(call, 0), output);
  wh_tensor_t *total = wh_sum(call, weighted, softmax_axes(call));
  wh_give(call, wh_sub(call, weighted, wh_mul(call, output, total)));
}

static void log_softmax_gradient(wh_call_t *call) {
  wh_tensor_t *gradient = wh_widen(call, wh_operand(call, 0));
  wh_tensor_t *shares = wh_unary(call, exp, wh_widen(call, wh_operand(call, 1)));
  wh_tensor_t *total = wh_sum(call, gradient, softmax_axes(call));
  wh_give(call, wh_sub(call, gradient, wh_mul(call, shares, total)));
}

// clang-format off
static const wh_op_argument_t linalg_softmax_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DESTINATION, WH_KIND_TENSOR},
    {"dimension", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_internal_log_softmax_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_internal_log_softmax_backward_data_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {"#3", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE}, {0}};
static const wh_op_argument_t aten_internal_safe_softmax_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, {0}};

const wh_op_row_t wh_softmax_ops[] = {
    {"linalg.softmax", .kernel = softmax, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = linalg_softmax_arguments},
    {"onnx.LogSoftmax", .kernel = log_softmax, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_onnx_axis_arguments},
    {"onnx.Softmax", .kernel = softmax, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_onnx_axis_arguments},
    {"torch.aten._log_softmax", .kernel = log_softmax, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_internal_log_softmax_arguments},
    {"torch.aten._log_softmax_backward_data", .kernel = log_softmax_gradient,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_along_axes, .elements = WH_OF_FLOATS,
     .arguments = aten_internal_log_softmax_backward_data_arguments},
    {"torch.aten._safe_softmax", .kernel = safe_softmax, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED,
     .elements = WH_OF_FLOATS, .arguments = aten_internal_safe_softmax_arguments},
    {"torch.aten._softmax", .kernel = softmax, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_internal_log_softmax_arguments},
    {"torch.aten._softmax_backward_data", .kernel = softmax_gradient, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .elements = WH_OF_FLOATS,
     .arguments = aten_internal_log_softmax_backward_data_arguments},
    {"torch.aten.log_softmax.int", .kernel = log_softmax, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED,
     .elements = WH_OF_FLOATS, .arguments = aten_internal_safe_softmax_arguments},
    {"torch.aten.softmax.int", .kernel = softmax, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED,
     .elements = WH_OF_FLOATS, .arguments = aten_internal_safe_softmax_arguments},
    {0},
};
// clang-format on
