// oracle/ops/reduction/folds.c: sums, products, extremes, truth and variance along axes.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/elementwise/functions.h"
#include "oracle/ops/reduction/rules.h"
#include "oracle/ops/reduction/statistics.h"

typedef wh_tensor_t *fold_t(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes);

static void give_folded(wh_call_t *call, fold_t *fold, wh_tensor_t *x) {
  wh_reduction_t reduction = wh_reduction_read(call);
  wh_reduction_give(call, reduction, fold(call, x, reduction.axes));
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
  bool ignores_nan = wh_choice_from(call, "nan_mode", "PROPAGATE|IGNORE");
  if (!ignores_nan || x->element->kind != WH_REAL || x->count == 0) {
    give_folded(call, passing_nan, x);
    return;
  }
  wh_reduction_t reduction = wh_reduction_read(call);
  wh_reduction_give(call, reduction, wh_fold(call, ignoring_nan, x, reduction.axes, NULL));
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
static wh_moments_t moments_along(wh_call_t *call, wh_reduction_t reduction) {
  double correction = wh_real_from(call, *call->detail ? "#2" : "#1", 1);
  return wh_moments(call, wh_widen(call, wh_operand(call, 0)), reduction.axes, correction);
}

static void variance(wh_call_t *call) {
  wh_reduction_t reduction = wh_reduction_read(call);
  wh_moments_t moments = moments_along(call, reduction);
  wh_reduction_give(call, reduction, moments.variance);
  wh_reduction_give(call, reduction, moments.mean);
}

static void deviation(wh_call_t *call) {
  wh_reduction_t reduction = wh_reduction_read(call);
  wh_moments_t moments = moments_along(call, reduction);
  wh_reduction_give(call, reduction, wh_unary(call, sqrt, moments.variance));
  wh_reduction_give(call, reduction, moments.mean);
}

// clang-format off
#define ROW(name, retyping, axes, kernel, model, keep) \
  {name, wh_rule_reduce, retyping, axes, kernel, model, keep}
#define ONNX(name, kernel, model) \
  ROW("onnx." name, WH_TYPES_FLOATS, "torch.onnx.axes|#1", kernel, model, "keepdims")
#define TOSA(name, kernel, model) ROW("tosa." name, WH_TYPES_FLOATS, "axis", kernel, model, NULL)
#define TORCH(name, axes, keep, kernel, model) \
  ROW("torch." name, WH_TYPES_FLOATS, axes, kernel, model, keep)
#define WITH_DTYPE(name, axes, keep, kernel, model) \
  ROW("torch." name, WH_TYPES_FLOATS_UNLESS_NAMED, axes, kernel, model, keep)

const wh_op_row_t wh_fold_ops[] = {
    ONNX("ReduceL1", l1, WH_DOT_PRODUCT),
    ONNX("ReduceL2", l2, WH_COMPOSITE),
    ONNX("ReduceLogSum", log_sum, WH_COMPOSITE),
    ONNX("ReduceLogSumExp", log_sum_exp, WH_COMPOSITE),
    ONNX("ReduceMax", largest, WH_EXACT),
    ONNX("ReduceMean", mean, WH_DOT_PRODUCT),
    ONNX("ReduceMin", smallest, WH_EXACT),
    ONNX("ReduceProd", product, WH_COMPOSITE),
    ONNX("ReduceSum", sum, WH_DOT_PRODUCT),
    ONNX("ReduceSumSquare", sum_square, WH_DOT_PRODUCT),
    TORCH("aten.all", "", NULL, all, WH_DISCONTINUOUS),
    TORCH("aten.all.dim", "#1", "#2", all, WH_DISCONTINUOUS),
    TORCH("aten.all.dims", "#1", "#2", all_dims, WH_DISCONTINUOUS),
    TORCH("aten.amax", "#1", "#2", largest, WH_EXACT),
    TORCH("aten.amin", "#1", "#2", smallest, WH_EXACT),
    TORCH("aten.aminmax", "#1", "#2", both_extremes, WH_EXACT),
    TORCH("aten.any", "", NULL, any, WH_DISCONTINUOUS),
    TORCH("aten.any.dim", "#1", "#2", any, WH_DISCONTINUOUS),
    TORCH("aten.any.dims", "#1", "#2", any_dims, WH_DISCONTINUOUS),
    TORCH("aten.count_nonzero", "#1", NULL, count_nonzero, WH_DISCONTINUOUS),
    TORCH("aten.count_nonzero.dim_IntList", "#1", NULL, count_nonzero, WH_DISCONTINUOUS),
    TORCH("aten.logsumexp", "#1", "#2", log_sum_exp, WH_COMPOSITE),
    TORCH("aten.max", "", NULL, largest, WH_EXACT),
    WITH_DTYPE("aten.mean", "", NULL, mean, WH_DOT_PRODUCT),
    WITH_DTYPE("aten.mean.dim", "#1", "#2", mean, WH_DOT_PRODUCT),
    TORCH("aten.min", "", NULL, smallest, WH_EXACT),
    WITH_DTYPE("aten.prod", "", NULL, product, WH_COMPOSITE),
    WITH_DTYPE("aten.prod.dim_int", "#1", "#2", product, WH_COMPOSITE),
    TORCH("aten.std", "", NULL, deviation, WH_COMPOSITE),
    TORCH("aten.std.correction", "#1", "#3", deviation, WH_COMPOSITE),
    TORCH("aten.std.dim", "#1", "#3", deviation, WH_COMPOSITE),
    TORCH("aten.std_mean.correction", "#1", "#3", deviation, WH_COMPOSITE),
    WITH_DTYPE("aten.sum", "", NULL, sum, WH_DOT_PRODUCT),
    WITH_DTYPE("aten.sum.dim_IntList", "#1", "#2", sum, WH_DOT_PRODUCT),
    TORCH("aten.var", "", NULL, variance, WH_COMPOSITE),
    TORCH("aten.var.correction", "#1", "#3", variance, WH_COMPOSITE),
    TORCH("aten.var.dim", "#1", "#3", variance, WH_COMPOSITE),
    TORCH("aten.var_mean", "", NULL, variance, WH_COMPOSITE),
    TORCH("aten.var_mean.correction", "#1", "#3", variance, WH_COMPOSITE),
    TORCH("aten.var_mean.dim", "#1", "#3", variance, WH_COMPOSITE),
    WITH_DTYPE("prims.prod", "#1", NULL, product, WH_COMPOSITE),
    WITH_DTYPE("prims.sum", "#1", NULL, sum, WH_DOT_PRODUCT),
    WITH_DTYPE("prims.var", "#1", NULL, variance, WH_COMPOSITE),
    TOSA("reduce_all", all, WH_EXACT),
    TOSA("reduce_any", any, WH_EXACT),
    TOSA("reduce_max", largest, WH_EXACT),
    TOSA("reduce_min", smallest, WH_EXACT),
    TOSA("reduce_prod", product, WH_COMPOSITE),
    TOSA("reduce_product", product, WH_COMPOSITE),
    TOSA("reduce_sum", sum, WH_DOT_PRODUCT),
    {0},
};
// clang-format on
