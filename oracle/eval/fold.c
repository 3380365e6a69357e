// oracle/eval/fold.c: reductions. Each works on rows, which hold what is combined into one element.
#include <math.h>

#include "oracle/eval/machine.h"
#include "oracle/eval/movement.h"
#include "oracle/eval/rounding.h"

static wh_tensor_t *as_rows(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  int64_t sources[WH_MAX_RANK];
  size_t count = 0;
  for (unsigned is_folded = 0; is_folded <= 1; is_folded++) {
    for (size_t axis = 0; axis < x->shape.rank; axis++) {
      if ((axes >> axis & 1) == is_folded) sources[count++] = (int64_t)axis;
    }
  }
  wh_shape_t rows =
      WH_SHAPE(wh_shape_count_along(x->shape, ~axes), wh_shape_count_along(x->shape, axes));
  return wh_reshape(call, wh_unpack(call, wh_permute(call, x, (wh_ints_t){sources, count})), rows);
}

static wh_sum_t describe_row(const wh_tensor_t *rows, int64_t row, wh_sum_t sum) {
  int64_t length = rows->shape.dims[1];
  for (int64_t i = row * length; i < (row + 1) * length; i++) {
    double magnitude = wh_magnitude_at(rows, i);
    sum.terms += magnitude != 0 || wh_doubt_at(rows, i) != 0;
    sum.weight += magnitude;
    sum.spread = wh_doubt_join(sum.spread, wh_doubt_at(rows, i));
  }
  return sum;
}

static wh_tensor_t *sum_floats(wh_call_t *call, const wh_tensor_t *rows) {
  int64_t length = rows->shape.dims[1];
  int64_t parts = wh_element_parts(rows->element);
  wh_tensor_t *sums = wh_tensor_blank(call, rows->element, WH_SHAPE(rows->shape.dims[0], 1));
  for (int64_t i = 0; i < sums->count * parts; i++) {
    const double *terms = rows->reals + i / parts * length * parts + i % parts;
    double sum = length ? terms[0] : 0;
    for (int64_t k = 1; k < length; k++) sum += terms[k * parts];
    sums->reals[i] = sum;
  }
  if (!rows->doubts && !wh_tracks_rounding(call)) return sums;
  double granule = wh_granule(rows);
  for (int64_t row = 0; row < sums->count; row++) {
    wh_sum_t sum = describe_row(rows, row, (wh_sum_t){0, granule, wh_magnitude_at(sums, row)});
    if (sum.spread < 0) {
      wh_doubt_add(call, sums, row, sum.spread);
    } else {
      wh_sum_account(call, sums, row, sum);
    }
  }
  return wh_settle(call, sums);
}

static wh_tensor_t *fold_plain_reals(wh_call_t *call, const wh_function_t *function,
                                     const wh_tensor_t *rows) {
  int64_t length = rows->shape.dims[1];
  wh_tensor_t *result = wh_tensor_blank(call, rows->element, WH_SHAPE(rows->shape.dims[0], 1));
  for (int64_t row = 0; row < result->count; row++) {
    const double *terms = rows->reals + row * length;
    double value = terms[0];
    for (int64_t k = 1; k < length; k++) {
      value = function->reals(value, terms[k]);
      if (call->rounds_steps) value = wh_real_round(rows->element, value);
    }
    result->reals[row] = value;
  }
  return result;
}

// Combines a part of each row with the next, until one column is left: halves if the order is free,
// and else single columns.
static wh_tensor_t *fold_by_parts(wh_call_t *call, const wh_function_t *function, wh_tensor_t *rows,
                                  bool is_in_order) {
  size_t scope = wh_scope_open(call);
  int64_t length = rows->shape.dims[1];
  if (is_in_order) {
    wh_tensor_t *result = wh_slice(call, rows, 1, 0, 1, 1);
    for (int64_t k = 1; k < length; k++) {
      result = wh_apply(call, function, result, wh_slice(call, rows, 1, k, 1, 1));
      wh_scope_close(call, scope, WH_TENSORS(result));
    }
    return result;
  }
  for (; length > 1; length = rows->shape.dims[1]) {
    int64_t half = length / 2;
    wh_tensor_t *pairs = wh_apply(call, function, wh_slice(call, rows, 1, 0, half, 2),
                                  wh_slice(call, rows, 1, 1, half, 2));
    rows = length % 2
               ? wh_concat(call, WH_TENSORS(pairs, wh_slice(call, rows, 1, length - 1, 1, 1)), 1)
               : pairs;
    wh_scope_close(call, scope, WH_TENSORS(rows));
  }
  return rows;
}

static wh_tensor_t *fold_rows(wh_call_t *call, const wh_function_t *function, wh_tensor_t *rows) {
  bool is_float = rows->element->kind != WH_INTEGER;
  if (function == &wh_fn_add && is_float && !call->rounds_steps)
    return sum_floats(call, wh_flushable(call, rows));
  if (rows->element->kind == WH_REAL && function->reals && !rows->doubts &&
      !wh_tracks_rounding(call))
    return fold_plain_reals(call, function, rows);
  return fold_by_parts(call, function, rows, is_float && call->rounds_steps);
}

wh_tensor_t *wh_fold(wh_call_t *call, const wh_function_t *function, wh_tensor_t *x, wh_axes_t axes,
                     wh_tensor_t *first) {
  size_t scope = wh_scope_open(call);
  if (call->is_torch && (function == &wh_fn_add || function == &wh_fn_mul)) x = wh_widen(call, x);
  wh_shape_t shape = x->shape;
  for (size_t axis = 0; axis < shape.rank; axis++) {
    if (axes & WH_AXIS(axis)) shape.dims[axis] = 1;
  }
  wh_tensor_t *rows = as_rows(call, x, axes);
  if (!first && rows->shape.dims[1] == 0) {
    WH_REQUIRE(call, function == &wh_fn_add || wh_shape_count(shape) == 0, "reduces an empty axis");
    first = wh_number(call, x, 0);
  }
  if (first) {
    first = wh_reshape(call, wh_broadcast(call, first, shape), WH_SHAPE(rows->shape.dims[0], 1));
    rows = wh_concat(call, WH_TENSORS(first, rows), 1);
  }
  wh_tensor_t *result = wh_reshape(call, fold_rows(call, function, rows), shape);
  wh_scope_close(call, scope, WH_TENSORS(result));
  return result;
}
