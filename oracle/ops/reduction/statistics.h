// oracle/ops/reduction/statistics.h: sums, extremes and moments, which keep their axes at size one.
#ifndef WH_ORACLE_OPS_REDUCTION_STATISTICS_H
#define WH_ORACLE_OPS_REDUCTION_STATISTICS_H

#include "oracle/eval/kernel.h"

// `x` in the type that the op's dialect computes in.
wh_tensor_t *wh_working(wh_call_t *call, wh_tensor_t *x);
// The first operand, cast to the first result's type as a `dtype` asks, and then as above.
wh_tensor_t *wh_working_operand(wh_call_t *call);
// `x` times a constant of a formula.
wh_tensor_t *wh_scale(wh_call_t *call, wh_tensor_t *x, double factor);
// These two give `x` itself if the other is NULL.
wh_tensor_t *wh_add_optional(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *term);
wh_tensor_t *wh_mul_optional(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *factor);

// Of no elements, these are the least and the greatest value of the type.
wh_tensor_t *wh_largest(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes);
wh_tensor_t *wh_smallest(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes);
wh_tensor_t *wh_mean(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes);
wh_tensor_t *wh_log_sum_exp(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes);
// Order 0 counts what is not zero, and the infinite orders take the extreme magnitudes.
wh_tensor_t *wh_vector_norm(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes, double order);

typedef struct {
  wh_tensor_t *mean;
  wh_tensor_t *deviations;  // Of each element, from the mean.
  wh_tensor_t *variance;
} wh_moments_t;

// The variance divides by the number of elements less `correction`.
wh_moments_t wh_moments(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes, double correction);

// An op that reduces its first operand.
typedef struct {
  wh_axes_t axes;
  bool keeps_axes;
} wh_reduced_axes_t;

wh_reduced_axes_t wh_reduced_axes_read(wh_call_t *call);
void wh_reduced_axes_give(wh_call_t *call, wh_reduced_axes_t reduction, wh_tensor_t *result);

#endif
