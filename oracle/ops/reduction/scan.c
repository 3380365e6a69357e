// oracle/ops/reduction/scan.c: running sums, products and other scans, which go in order.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/reduction/rules.h"
#include "oracle/ops/reduction/statistics.h"

typedef wh_tensor_t *step_t(wh_call_t *call, wh_tensor_t *so_far, wh_tensor_t *next);

// Without `first` the scan is inclusive. With it, each result leaves its own element out.
static wh_tensor_t *scan(wh_call_t *call, step_t *step, wh_tensor_t *x, size_t axis,
                         wh_tensor_t *first) {
  if (x->count == 0) return x;
  if (x->shape.rank == 0) return first ? first : x;
  wh_tensor_t *so_far = wh_slice(call, x, axis, 0, 1, 1);
  wh_shape_t shape = so_far->shape;
  if (first) so_far = wh_broadcast(call, first, shape);
  wh_tensors_t results = {0};
  WH_PUSH(call->arena, results, so_far);
  for (int64_t i = 1; i < x->shape.dims[axis]; i++) {
    size_t scope = wh_scope_open(call);
    wh_tensor_t *next = wh_slice(call, x, axis, first ? i - 1 : i, 1, 1);
    so_far = wh_broadcast(call, step(call, so_far, next), shape);
    wh_scope_close(call, scope, WH_TENSORS(so_far));
    WH_PUSH(call->arena, results, so_far);
  }
  return wh_concat(call, results, axis);
}

static wh_tensor_t *add(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *b) {
  return wh_add(call, a, b);
}

static wh_tensor_t *multiply(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *b) {
  return wh_mul(call, a, b);
}

static wh_tensor_t *log_add_exp(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *b) {
  wh_shape_t row = WH_SHAPE(1, a->count);
  wh_tensor_t *pair =
      wh_concat(call, WH_TENSORS(wh_reshape(call, a, row), wh_reshape(call, b, row)), 0);
  return wh_reshape(call, wh_log_sum_exp(call, pair, WH_AXIS(0)), a->shape);
}

static wh_tensor_t *run_body(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *b) {
  return wh_run_body(call, WH_TENSORS(a, b));
}

// The attributes are ONNX's.
static wh_tensor_t *running(wh_call_t *call, step_t *step, double identity) {
  wh_tensor_t *x = wh_working_operand(call);
  size_t axis = wh_axis_from(call, wh_place(call, WH_ROLE_AXES), x->shape.rank, 0);
  wh_tensor_t *first = wh_int_from(call, "exclusive", 0) ? wh_number(call, x, identity) : NULL;
  if (!wh_int_from(call, "reverse", 0)) return scan(call, step, x, axis, first);
  return wh_flip(call, scan(call, step, wh_flip(call, x, WH_AXIS(axis)), axis, first),
                 WH_AXIS(axis));
}

static void running_sum(wh_call_t *call) {
  wh_give(call, running(call, add, 0));
}
static void running_product(wh_call_t *call) {
  wh_give(call, running(call, multiply, 1));
}

// Others take the logarithm of an exponential even for the first element, which the scan copies.
static void running_log_sum_exp(wh_call_t *call) {
  wh_tensor_t *sums = wh_stored(call, wh_loosen(call, running(call, log_add_exp, -INFINITY), 4), 2);
  wh_give(call, wh_allow(call, sums, 4, wh_number(call, sums, 1)));
}

// The accumulator starts an exclusive scan, and is overwritten by each step after the first.
static void scan_with_body(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  WH_REQUIRE(call, x->shape.rank > 0, "has no axis to scan");
  size_t axis = wh_axis_from(call, "dimension", x->shape.rank, 0);
  wh_tensor_t *last = wh_unsqueeze(call, wh_operand(call, 2), WH_AXIS(axis));
  wh_tensor_t *result =
      scan(call, run_body, x, axis, wh_int_from(call, "inclusive", 0) ? NULL : last);
  int64_t length = x->shape.dims[axis];
  if (length > 1) last = wh_slice(call, result, axis, length - 1, 1, 1);
  wh_give(call, result);
  wh_give(call, wh_squeeze(call, last, WH_AXIS(axis)));
}

static void scan_rule(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_t accumulator = wh_site_operand(site, 2);
  wh_dim_t scanned = wh_site_spell_axis(site, "dimension", input, 0);
  wh_dims_equal(site, input, wh_site_operand(site, 1));
  wh_dims_equal(site, input, wh_site_result(site, 0));
  wh_dims_equal(site, accumulator, wh_site_result(site, 1));
  wh_dims_equal_but(site, input, (wh_indices_t){&scanned, 1}, accumulator);
}

// clang-format off
static const wh_op_argument_t onnx_cum_prod_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"exclusive", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true},
    {"reverse", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t aten_cumprod_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, {0}};

const wh_op_row_t wh_scan_ops[] = {
    {"iree_linalg_ext.scan", .kernel = scan_with_body, .error_model = WH_COMPOSITE,
     .shape_rule = scan_rule, .retyping = WH_TYPES_ANY},
    {"onnx.CumProd", .kernel = running_product, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_U32 | WH_OF_U64 | WH_OF_FLOATS,
     .arguments = onnx_cum_prod_arguments},
    {"onnx.CumSum", .kernel = running_sum, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_I64 | WH_OF_U32 | WH_OF_U64 | WH_OF_FLOATS,
     .arguments = onnx_cum_prod_arguments},
    {"onnx.LogCumSumExp", .kernel = running_log_sum_exp, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_onnx_axis_arguments},
    {"tm_tensor.scan", .kernel = scan_with_body, .error_model = WH_COMPOSITE,
     .shape_rule = scan_rule, .retyping = WH_TYPES_ANY},
    {"torch.aten.cumprod", .kernel = running_product, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED,
     .elements = WH_OF_ALL, .arguments = aten_cumprod_arguments},
    {"torch.aten.cumsum", .kernel = running_sum, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS_UNLESS_NAMED,
     .elements = WH_OF_ALL, .arguments = aten_cumprod_arguments},
    {"torch.aten.logcumsumexp", .kernel = running_log_sum_exp, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = wh_axis_arguments},
    {0},
};
// clang-format on
