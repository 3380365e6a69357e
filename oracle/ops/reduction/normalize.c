// oracle/ops/reduction/normalize.c: what the normalisations by channel and by layer share.
#include "oracle/ops/reduction/normalize.h"

#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/reading.h"

wh_tensor_t *wh_inverse_deviation(wh_call_t *call, wh_tensor_t *variance, double epsilon) {
  variance = wh_working(call, variance);
  wh_tensor_t *deviation =
      wh_unary(call, sqrt, wh_add(call, variance, wh_number(call, variance, epsilon)));
  // The allowance is for an approximate rsqrt, and for multiplying by the scale in another order.
  wh_tensor_t *inverse = wh_loosen(call, wh_div(call, wh_number(call, deviation, 1), deviation), 6);
  return wh_stored(call, inverse, 12);
}

wh_normalized_t wh_normalize(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes, double epsilon) {
  wh_moments_t moments = wh_moments(call, x, axes, 0);
  wh_tensor_t *inverse = wh_inverse_deviation(call, moments.variance, epsilon);
  return (wh_normalized_t){wh_mul(call, moments.deviations, inverse), moments.mean,
                           moments.variance, inverse};
}

wh_tensor_t *wh_affine(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *scale, wh_tensor_t *shift) {
  // The shift is rounded twice where the mean is folded into it.
  return wh_add_optional(call, wh_mul_optional(call, x, scale),
                         shift ? wh_loosen(call, wh_working(call, shift), 1) : NULL);
}

wh_tensor_t *wh_stashed_operand(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  const wh_element_t *absent = wh_has(call, "stash_type") ? x->element : &wh_f32;
  return wh_promote(call, x, wh_onnx_float_from(call, "stash_type", absent));
}

wh_tensor_t *wh_normalize_gradient(wh_call_t *call, wh_normalized_t normalized, wh_axes_t axes,
                                   wh_tensor_t *gradient) {
  wh_tensor_t *through_mean = wh_mean(call, gradient, axes);
  wh_tensor_t *through_variance =
      wh_mul(call, normalized.x, wh_mean(call, wh_mul(call, gradient, normalized.x), axes));
  return wh_mul(call, wh_sub(call, wh_sub(call, gradient, through_mean), through_variance),
                normalized.inverse_deviation);
}
