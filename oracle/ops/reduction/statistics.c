// oracle/ops/reduction/statistics.c: sums, extremes and moments along axes.
#include "oracle/ops/reduction/statistics.h"

#include "oracle/ops/common/allowances.h"

wh_tensor_t *wh_working(wh_call_t *call, wh_tensor_t *x) {
  return call->is_torch ? wh_widen(call, x) : x;
}

wh_tensor_t *wh_working_operand(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  const wh_element_t *element = wh_result_element(call, 0);
  return wh_working(call, x->element == element ? x : wh_cast(call, x, element));
}

wh_tensor_t *wh_scale(wh_call_t *call, wh_tensor_t *x, double factor) {
  return factor == 1 ? x : wh_mul(call, x, wh_number(call, x, factor));
}

wh_tensor_t *wh_add_optional(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *term) {
  return term ? wh_add(call, x, term) : x;
}

wh_tensor_t *wh_mul_optional(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *factor) {
  return factor ? wh_mul(call, x, factor) : x;
}

static wh_tensor_t *extreme(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes, bool is_largest) {
  wh_tensor_t *first = NULL;
  if (x->count == 0 && x->element->kind == WH_INTEGER) {
    first = wh_tensor_new(call, x->element, WH_SCALAR);
    first->ints[0] = is_largest ? wh_int_least(x->element) : wh_int_greatest(x->element);
  } else if (x->count == 0) {
    first = wh_number(call, x, is_largest ? -INFINITY : INFINITY);
  }
  return wh_fold(call, is_largest ? &wh_fn_max : &wh_fn_min, x, axes, first);
}

wh_tensor_t *wh_largest(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  return extreme(call, x, axes, true);
}

wh_tensor_t *wh_smallest(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  return extreme(call, x, axes, false);
}

wh_tensor_t *wh_mean(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  int64_t count = wh_shape_count_along(x->shape, axes);
  wh_tensor_t *sum = wh_sum(call, x, axes);
  if (x->element->kind == WH_INTEGER)
    return wh_div(call, wh_promote(call, sum, WH_I64), wh_integer(call, count));
  wh_tensor_t *mean = wh_stored(call, wh_div(call, sum, wh_number(call, sum, (double)count)), 4);
  // Some multiply by the count's reciprocal, which is exact only for a power of two.
  return count & (count - 1) ? wh_loosen(call, mean, 1) : mean;
}

wh_tensor_t *wh_log_sum_exp(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  wh_tensor_t *real = x->element->part ? wh_promote(call, x, x->element->part) : x;
  wh_tensor_t *peak = wh_largest(call, real, axes);
  wh_tensor_t *is_finite =
      wh_less(call, wh_unary(call, abs, peak), wh_number(call, peak, INFINITY));
  peak = wh_promote(call, wh_select(call, is_finite, peak, wh_number(call, peak, 0)), x->element);
  wh_tensor_t *powers = wh_unary(call, exp, wh_stored(call, wh_sub(call, x, peak), 1));
  wh_tensor_t *sum = wh_stored(call, wh_sum(call, powers, axes), 4);
  return wh_add(call, wh_stored(call, wh_unary(call, log, sum), 1), peak);
}

wh_tensor_t *wh_vector_norm(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes, double order) {
  wh_tensor_t *sizes = wh_unary(call, abs, x);
  if (order == INFINITY) return wh_fold(call, &wh_fn_max, sizes, axes, wh_number(call, sizes, 0));
  if (order == -INFINITY) return wh_smallest(call, sizes, axes);
  if (order == 0)
    return wh_sum(call, wh_promote(call, wh_promote(call, sizes, WH_BOOL), sizes->element), axes);
  wh_tensor_t *power = wh_number(call, sizes, order);
  wh_tensor_t *sum =
      wh_stored(call, wh_sum(call, wh_apply(call, &wh_fn_pow, sizes, power), axes), 4);
  return wh_apply(call, &wh_fn_pow, sum, wh_div(call, wh_number(call, sum, 1), power));
}

static wh_tensor_t *squared_magnitude(wh_call_t *call, wh_tensor_t *x) {
  if (x->element->kind == WH_COMPLEX) x = wh_unary(call, abs, x);
  return wh_mul(call, x, x);
}

wh_moments_t wh_moments(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes, double correction) {
  int64_t count = wh_shape_count_along(x->shape, axes);
  // An implementation may scale the element and the mean before it subtracts them.
  wh_tensor_t *mean = wh_loosen(call, wh_mean(call, x, axes), 4);
  wh_tensor_t *deviations = wh_sub(call, x, mean);
  wh_tensor_t *spread = wh_sum(call, squared_magnitude(call, deviations), axes);
  // It may also take E[x^2] - E[x]^2. The first term then errs as the sum of squares does, and the
  // second by twice that.
  wh_tensor_t *squares =
      wh_add(call, spread, wh_scale(call, squared_magnitude(call, mean), (double)count));
  spread = wh_allow(call, spread, 3 * wh_summation_ulps(call, x, count) + 4, squares);
  spread = wh_unary(call, abs, spread);  // A random error must not make it negative.
  wh_tensor_t *freedom = wh_number(call, spread, fmax(0, (double)count - correction));
  return (wh_moments_t){mean, deviations, wh_div(call, spread, freedom)};
}

wh_reduced_axes_t wh_reduced_axes_read(wh_call_t *call) {
  size_t rank = wh_operand_packed(call, 0)->shape.rank;
  wh_axes_t axes = wh_axes_from(call, wh_place(call, WH_ROLE_AXES), rank);
  bool none_means_all = !wh_int_from(call, "noop_with_empty_axes", 0);
  if (!axes && none_means_all) axes = WH_AXES(0, rank);
  // Without a flag, TOSA keeps the axes and PyTorch drops them.
  const char *flag = wh_place(call, WH_ROLE_KEEPS_AXES);
  return (wh_reduced_axes_t){axes, flag ? wh_int_from(call, flag, 1) : !call->is_torch};
}

void wh_reduced_axes_give(wh_call_t *call, wh_reduced_axes_t reduction, wh_tensor_t *result) {
  wh_give(call, reduction.keeps_axes ? result : wh_squeeze(call, result, reduction.axes));
}
