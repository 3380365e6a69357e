// oracle/ops/indexing/sort.c: sorts by value, and ops that take some ranks of the sorted elements.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/choice.h"
#include "oracle/ops/indexing/order.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"
#include "oracle/ops/reduction/rules.h"

// The first operand, with the axis that is sorted moved last.
typedef struct {
  wh_tensor_t *rows;
  size_t axis;
  int64_t size;
  bool is_scalar;
} rows_t;

static rows_t read_rows(wh_call_t *call, const char *place, int64_t absent) {
  wh_tensor_t *x = wh_at_least_rank(call, wh_operand(call, 0), 1);
  size_t axis = wh_axis_from(call, place, x->shape.rank, absent);
  return (rows_t){wh_move_axis(call, x, axis, x->shape.rank - 1), axis, x->shape.dims[axis],
                  wh_operand(call, 0)->shape.rank == 0};
}

static void give_rows(wh_call_t *call, rows_t rows, wh_tensor_t *x, bool keeps_axis) {
  x = wh_move_axis(call, x, x->shape.rank - 1, rows.axis);
  wh_give(call, keeps_axis && !rows.is_scalar ? x : wh_squeeze(call, x, WH_AXIS(rows.axis)));
}

static wh_order_t aten_order(bool is_descending, bool is_stable) {
  return (wh_order_t){is_descending, WH_NANS_GREATEST, is_stable ? WH_TIES_EARLIER : WH_TIES_OPEN};
}

typedef struct wh_sort_form {
  const char *descending_place;
  const char *stable_place;
  bool gives_values;
} sort_form_t;

static void sort(wh_call_t *call) {
  const sort_form_t *form = call->row->variant.sort;
  rows_t rows = read_rows(call, wh_place(call, WH_ROLE_AXES), 0);
  wh_order_t order = aten_order(wh_int_from(call, form->descending_place, 0),
                                form->stable_place && wh_int_from(call, form->stable_place, 0));
  wh_sorted_t sorted = wh_sort_rows(call, rows.rows, order);
  if (form->gives_values) give_rows(call, rows, sorted.values, true);
  give_rows(call, rows, sorted.indices, true);
}

static void give_top(wh_call_t *call, rows_t rows, wh_order_t order, int64_t k, bool is_sorted) {
  WH_REQUIRE(call, k >= 0 && k <= rows.size, "takes %lld of %lld elements", (long long)k,
             (long long)rows.size);
  wh_sorted_t sorted = wh_sort_rows(call, rows.rows, order);
  wh_tensor_t *results[] = {sorted.values, sorted.indices};
  for (size_t i = 0; i < WH_COUNT_OF(results); i++) {
    for (int64_t first = 0; !is_sorted && first < results[i]->count; first += rows.size)
      wh_doubt_order(call, results[i], first, k);
    wh_tensor_t *top = wh_slice(call, results[i], results[i]->shape.rank - 1, 0, k, 1);
    give_rows(call, (rows_t){.axis = rows.axis, .is_scalar = rows.is_scalar && k}, top, true);
  }
}

static void aten_top_k(wh_call_t *call) {
  give_top(call, read_rows(call, "#2", -1), aten_order(wh_int_from(call, "#3", 1), false),
           wh_int_from(call, "#1", 1), wh_int_from(call, "#4", 1));
}

static void onnx_top_k(wh_call_t *call) {
  wh_order_t order = {wh_int_from(call, "largest", 1), WH_NANS_OPEN};
  give_top(call, read_rows(call, "axis", -1), order, wh_int_from(call, "k|#1", -1),
           wh_int_from(call, "sorted", 1));
}

static void chlo_top_k(wh_call_t *call) {
  wh_order_t order = {true, WH_NANS_BY_SIGN};
  if (!wh_int_from(call, "is_stable", 1)) order.ties = WH_TIES_OPEN;
  if (!wh_int_from(call, "largest", 1)) order.is_descending = false;
  give_top(call, read_rows(call, wh_place(call, WH_ROLE_AXES), -1), order,
           wh_int_from(call, "k", -1), true);
}

static void kth_value(wh_call_t *call) {
  rows_t rows = read_rows(call, "#2", -1);
  int64_t k = wh_int_from(call, "#1", 0);
  WH_REQUIRE(call, k >= 1 && k <= rows.size, "takes element %lld of %lld", (long long)k,
             (long long)rows.size);
  wh_sorted_t sorted = wh_sort_rows(call, rows.rows, aten_order(false, false));
  size_t last = rows.rows->shape.rank - 1;
  bool keeps_axis = wh_int_from(call, "#3", 0);
  give_rows(call, rows, wh_slice(call, sorted.values, last, k - 1, 1, 1), keeps_axis);
  give_rows(call, rows, wh_slice(call, sorted.indices, last, k - 1, 1, 1), keeps_axis);
}

// The lower of two middle elements. A NaN is the median, unless the op skips NaNs.
static void median(wh_call_t *call) {
  rows_t rows = {wh_flatten(call, wh_operand(call, 0)), .size = wh_operand(call, 0)->count};
  if (wh_has(call, "#1")) rows = read_rows(call, "#1", -1);
  if (rows.size == 0) wh_unsupported(call, "a median of no elements");
  wh_sorted_t sorted = wh_sort_rows(call, rows.rows, aten_order(false, false));
  wh_shape_t shape = sorted.values->shape;
  shape.dims[shape.rank - 1] = 1;
  wh_tensor_t *positions = wh_tensor_blank(call, WH_I64, shape);
  bool skips_nans = call->row->variant.skips_nans;
  for (int64_t row = 0; row < positions->count; row++) {
    int64_t first = row * rows.size;
    int64_t numbers = rows.size;
    while (numbers && isnan(wh_real_at(sorted.values, first + numbers - 1))) numbers--;
    positions->ints[row] =
        first + (numbers < rows.size && !skips_nans ? numbers : (numbers - 1) / 2);
  }
  bool keeps_axis = wh_int_from(call, "#2", 0);
  give_rows(call, rows, wh_take(call, sorted.values, positions, NULL), keeps_axis);
  give_rows(call, rows, wh_take(call, sorted.indices, positions, NULL), keeps_axis);
}

static const sort_form_t plain_sort = {"#2", NULL, true};
static const sort_form_t stable_sort = {"#3", "#1", true};
static const sort_form_t plain_argsort = {"#2", NULL, false};
static const sort_form_t stable_argsort = {"#3", "#1", false};

// clang-format off
static const wh_op_argument_t onnx_top_k_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COUNT, WH_KIND_INTS},
    {"axis", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {"largest", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true},
    {"sorted", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t aten_argsort_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_argsort_stable_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OPTION, WH_KIND_BOOL},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_kthvalue_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COUNT, WH_KIND_INT},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {"#3", WH_ROLE_KEEPS_AXES, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_sort_stable_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_topk_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COUNT, WH_KIND_INT},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL},
    {"#4", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};

const wh_op_row_t wh_sort_ops[] = {
    // It has no such attribute, and always takes the last axis.
    {"chlo.top_k", .kernel = chlo_top_k, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_other_axes, .retyping = WH_TYPES_FLOATS},
    {"mhlo.topk", .kernel = chlo_top_k, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_other_axes, .retyping = WH_TYPES_FLOATS},
    {"onnx.TopK", .kernel = onnx_top_k, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_other_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_REALS,
     .arguments = onnx_top_k_arguments},
    {"torch.aten.argsort", .kernel = sort, .variant.sort = &plain_argsort,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = aten_argsort_arguments},
    {"torch.aten.argsort.stable", .kernel = sort, .variant.sort = &stable_argsort,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = aten_argsort_stable_arguments},
    {"torch.aten.kthvalue", .kernel = kth_value, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_other_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_kthvalue_arguments},
    {"torch.aten.median", .kernel = median, .variant.skips_nans = false,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.median.dim", .kernel = median, .variant.skips_nans = false,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS, .arguments = wh_aten_reduction_arguments},
    {"torch.aten.msort", .kernel = sort, .variant.sort = &plain_sort,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.nanmedian", .kernel = median, .variant.skips_nans = true,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.nanmedian.dim", .kernel = median, .variant.skips_nans = true,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS, .arguments = wh_aten_reduction_arguments},
    {"torch.aten.sort", .kernel = sort, .variant.sort = &plain_sort,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = aten_argsort_arguments},
    {"torch.aten.sort.stable", .kernel = sort, .variant.sort = &stable_sort,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_REALS, .arguments = aten_sort_stable_arguments},
    {"torch.aten.topk", .kernel = aten_top_k, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_other_axes, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_topk_arguments},
    {0},
};
// clang-format on
