// oracle/ops/reduction/folds.c: sums, products, extremes, truth and variance along axes.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/elementwise/functions.h"
#include "oracle/ops/reduction/rules.h"
#include "oracle/ops/reduction/statistics.h"

typedef wh_tensor_t *fold_t(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes);

static void give_folded(wh_call_t *call, fold_t *fold, wh_tensor_t *x) {
  wh_reduced_axes_t reduction = wh_reduced_axes_read(call);
  wh_reduced_axes_give(call, reduction, fold(call, x, reduction.axes));
}

// ONNX takes roots and logarithms of integers too, and truncates the result.
static wh_tensor_t *inexact_operand(wh_call_t *call) {
  wh_tensor_t *x = wh_working_operand(call);
  return x->element->kind == WH_INTEGER ? wh_promote(call, x, &wh_f32) : x;
}

static wh_tensor_t *truth_operand(wh_call_t *call) {
  return wh_promote(call, wh_operand(call, 0), WH_BOOL);
}

static wh_tensor_t *sum_of(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  return wh_sum(call, x, axes);
}

static wh_tensor_t *product_of(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  return wh_fold(call, &wh_fn_mul, x, axes, wh_number(call, x, 1));
}

static wh_tensor_t *log_of_sum(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  return wh_unary(call, log, wh_stored(call, wh_sum(call, x, axes), 1));
}

static wh_tensor_t *sum_of_squares(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  return wh_stored(call, wh_sum(call, wh_mul(call, x, x), axes), 4);
}

static wh_tensor_t *length_of(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  return wh_unary(call, sqrt, sum_of_squares(call, x, axes));
}

static void sum(wh_call_t *call) {
  give_folded(call, sum_of, wh_working_operand(call));
}
static void product(wh_call_t *call) {
  give_folded(call, product_of, wh_working_operand(call));
}
static void mean(wh_call_t *call) {
  give_folded(call, wh_mean, wh_working_operand(call));
}
static void any(wh_call_t *call) {
  give_folded(call, wh_largest, truth_operand(call));
}
static void all(wh_call_t *call) {
  give_folded(call, wh_smallest, truth_operand(call));
}
static void log_sum(wh_call_t *call) {
  give_folded(call, log_of_sum, inexact_operand(call));
}
static void l2(wh_call_t *call) {
  give_folded(call, length_of, inexact_operand(call));
}

static void l1(wh_call_t *call) {
  give_folded(call, sum_of, wh_unary(call, abs, wh_working_operand(call)));
}

static void sum_square(wh_call_t *call) {
  give_folded(call, sum_of_squares, wh_working_operand(call));
}

static void log_sum_exp(wh_call_t *call) {
  give_folded(call, wh_log_sum_exp, inexact_operand(call));
}

static void count_nonzero(wh_call_t *call) {
  give_folded(call, sum_of, wh_promote(call, truth_operand(call), WH_I64));
}

// Unlike PyTorch's other reductions, `any.dims` and `all.dims` take an empty list at its word.
static bool lists_no_axes(wh_call_t *call) {
  return wh_has(call, "#1") && wh_ints_from(call, "#1").count == 0;
}

static void any_dims(wh_call_t *call) {
  lists_no_axes(call) ? wh_give(call, truth_operand(call)) : any(call);
}

static void all_dims(wh_call_t *call) {
  lists_no_axes(call) ? wh_give(call, truth_operand(call)) : all(call);
}

static void give_extreme(wh_call_t *call, fold_t *passing_nan, const wh_function_t *ignoring_nan) {
  wh_tensor_t *x = wh_operand(call, 0);
  bool ignores_nan = wh_choice_from(call, "nan_mode", WH_NAN_MODES);
  if (!ignores_nan || x->element->kind != WH_REAL || x->count == 0) {
    give_folded(call, passing_nan, x);
    return;
  }
  wh_reduced_axes_t reduction = wh_reduced_axes_read(call);
  wh_reduced_axes_give(call, reduction, wh_fold(call, ignoring_nan, x, reduction.axes, NULL));
}

static void largest(wh_call_t *call) {
  give_extreme(call, wh_largest, &wh_fn_max_number);
}

static void smallest(wh_call_t *call) {
  give_extreme(call, wh_smallest, &wh_fn_min_number);
}

static void both_extremes(wh_call_t *call) {
  smallest(call);
  largest(call);
}

// The correction, or the flag `unbiased` that stands for one, follows the axes.
static wh_moments_t moments_along(wh_call_t *call, wh_reduced_axes_t reduction) {
  double correction = wh_real_from(call, wh_place(call, WH_ROLE_AXES) ? "#2" : "#1", 1);
  return wh_moments(call, wh_widen(call, wh_operand(call, 0)), reduction.axes, correction);
}

static void variance(wh_call_t *call) {
  wh_reduced_axes_t reduction = wh_reduced_axes_read(call);
  wh_moments_t moments = moments_along(call, reduction);
  wh_reduced_axes_give(call, reduction, moments.variance);
  wh_reduced_axes_give(call, reduction, moments.mean);
}

static void deviation(wh_call_t *call) {
  wh_reduced_axes_t reduction = wh_reduced_axes_read(call);
  wh_moments_t moments = moments_along(call, reduction);
  wh_reduced_axes_give(call, reduction, wh_unary(call, sqrt, moments.variance));
  wh_reduced_axes_give(call, reduction, moments.mean);
}

// clang-format off
static const wh_op_argument_t onnx_reduce_l1_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"axes|#1", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {"keepdims", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL, .is_optional = true},
    {"noop_with_empty_axes", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t aten_all_dims_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {"#2", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_amax_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INTS},
    {"#2", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_aminmax_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {"#2", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_count_nonzero_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {0}};
static const wh_op_argument_t aten_mean_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, {0}};
static const wh_op_argument_t aten_mean_dim_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {"#2", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL},
    {"#3", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, {0}};
static const wh_op_argument_t aten_prod_dim_int_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL},
    {"#3", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, {0}};
static const wh_op_argument_t aten_std_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_std_correction_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {"#2", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER, .is_optional = true},
    {"#3", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_std_dim_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#3", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t tosa_reduce_all_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"axis", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t tosa_reduce_max_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"axis", WH_ROLE_AXES, WH_KIND_INT},
    {"nan_mode", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_NAN_MODES},
    {0}};

const wh_op_row_t wh_fold_ops[] = {
    {"onnx.ReduceL1", .kernel = l1, .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_U32 | WH_OF_U64 | WH_OF_FLOATS,
     .arguments = onnx_reduce_l1_arguments},
    {"onnx.ReduceL2", .kernel = l2, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_U32 | WH_OF_U64 | WH_OF_FLOATS,
     .arguments = onnx_reduce_l1_arguments},
    {"onnx.ReduceLogSum", .kernel = log_sum, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_reduce_l1_arguments},
    {"onnx.ReduceLogSumExp", .kernel = log_sum_exp, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_reduce_l1_arguments},
    {"onnx.ReduceMax", .kernel = largest, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_I8 | WH_OF_I32 | WH_OF_I64 | WH_OF_U8 | WH_OF_U32 |
                 WH_OF_U64 | WH_OF_FLOATS, .arguments = onnx_reduce_l1_arguments},
    {"onnx.ReduceMean", .kernel = mean, .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_U32 | WH_OF_U64 | WH_OF_FLOATS,
     .arguments = onnx_reduce_l1_arguments},
    {"onnx.ReduceMin", .kernel = smallest, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_I8 | WH_OF_I32 | WH_OF_I64 | WH_OF_U8 | WH_OF_U32 |
                 WH_OF_U64 | WH_OF_FLOATS, .arguments = onnx_reduce_l1_arguments},
    {"onnx.ReduceProd", .kernel = product, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_U32 | WH_OF_U64 | WH_OF_FLOATS,
     .arguments = onnx_reduce_l1_arguments},
    {"onnx.ReduceSum", .kernel = sum, .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_U32 | WH_OF_U64 | WH_OF_FLOATS,
     .arguments = onnx_reduce_l1_arguments},
    {"onnx.ReduceSumSquare", .kernel = sum_square, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_U32 | WH_OF_U64 | WH_OF_FLOATS,
     .arguments = onnx_reduce_l1_arguments},
    {"torch.aten.all", .kernel = all, .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.all.dim", .kernel = all, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_aten_reduction_arguments},
    {"torch.aten.all.dims", .kernel = all_dims, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_all_dims_arguments},
    {"torch.aten.amax", .kernel = largest, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = aten_amax_arguments},
    {"torch.aten.amin", .kernel = smallest, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = aten_amax_arguments},
    {"torch.aten.aminmax", .kernel = both_extremes, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_TORCH_REALS,
     .arguments = aten_aminmax_arguments},
    {"torch.aten.any", .kernel = any, .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.any.dim", .kernel = any, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_aten_reduction_arguments},
    {"torch.aten.any.dims", .kernel = any_dims, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_all_dims_arguments},
    {"torch.aten.count_nonzero", .kernel = count_nonzero, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_count_nonzero_arguments},
    {"torch.aten.count_nonzero.dim_IntList", .kernel = count_nonzero,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_axes_arguments},
    {"torch.aten.logsumexp", .kernel = log_sum_exp, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_amax_arguments},
    {"torch.aten.max", .kernel = largest, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.mean", .kernel = mean, .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS_UNLESS_NAMED, .elements = WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = aten_mean_arguments},
    {"torch.aten.mean.dim", .kernel = mean, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_mean_dim_arguments},
    {"torch.aten.min", .kernel = smallest, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_TORCH_REALS,
     .arguments = wh_unary_arguments},
    {"torch.aten.prod", .kernel = product, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED, .elements = WH_OF_ALL,
     .arguments = aten_mean_arguments},
    {"torch.aten.prod.dim_int", .kernel = product, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED, .elements = WH_OF_ALL,
     .arguments = aten_prod_dim_int_arguments},
    {"torch.aten.std", .kernel = deviation, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_std_arguments},
    {"torch.aten.std.correction", .kernel = deviation, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_std_correction_arguments},
    {"torch.aten.std.dim", .kernel = deviation, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_std_dim_arguments},
    {"torch.aten.std_mean.correction", .kernel = deviation, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_std_correction_arguments},
    {"torch.aten.sum", .kernel = sum, .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS_UNLESS_NAMED, .elements = WH_OF_ALL,
     .arguments = aten_mean_arguments},
    {"torch.aten.sum.dim_IntList", .kernel = sum, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED, .elements = WH_OF_ALL,
     .arguments = aten_mean_dim_arguments},
    {"torch.aten.var", .kernel = variance, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_std_arguments},
    {"torch.aten.var.correction", .kernel = variance, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_std_correction_arguments},
    {"torch.aten.var.dim", .kernel = variance, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_std_dim_arguments},
    {"torch.aten.var_mean", .kernel = variance, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_std_arguments},
    {"torch.aten.var_mean.correction", .kernel = variance, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_std_correction_arguments},
    {"torch.aten.var_mean.dim", .kernel = variance, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_std_dim_arguments},
    {"torch.prims.prod", .kernel = product, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_AXES})},
    {"torch.prims.sum", .kernel = sum, .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS_UNLESS_NAMED, .arguments = WH_ARGUMENTS({"#1", WH_ROLE_AXES})},
    {"torch.prims.var", .kernel = variance, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_AXES})},
    {"tosa.reduce_all", .kernel = all, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL, .arguments = tosa_reduce_all_arguments},
    {"tosa.reduce_any", .kernel = any, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL, .arguments = tosa_reduce_all_arguments},
    {"tosa.reduce_max", .kernel = largest, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = tosa_reduce_max_arguments},
    {"tosa.reduce_min", .kernel = smallest, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = tosa_reduce_max_arguments},
    {"tosa.reduce_prod", .kernel = product, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"axis", WH_ROLE_AXES})},
    {"tosa.reduce_product", .kernel = product, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TOSA_FLOATS,
     .arguments = tosa_reduce_all_arguments},
    {"tosa.reduce_sum", .kernel = sum, .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_reduce,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_I32 | WH_OF_TOSA_FLOATS,
     .arguments = tosa_reduce_all_arguments},
    {0},
};
// clang-format on
