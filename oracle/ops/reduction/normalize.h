// oracle/ops/reduction/normalize.h: what the normalisations by channel and by layer share.
#ifndef WH_ORACLE_OPS_REDUCTION_NORMALIZE_H
#define WH_ORACLE_OPS_REDUCTION_NORMALIZE_H

#include "oracle/ops/reduction/statistics.h"

typedef struct {
  wh_tensor_t *x;  // Of mean zero and variance one.
  wh_tensor_t *mean;
  wh_tensor_t *variance;
  wh_tensor_t *inverse_deviation;
} wh_normalized_t;

// 1 / sqrt(variance + epsilon).
wh_tensor_t *wh_inverse_deviation(wh_call_t *call, wh_tensor_t *variance, double epsilon);
wh_normalized_t wh_normalize(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes, double epsilon);
// x * scale + shift. Either may be NULL.
wh_tensor_t *wh_affine(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *scale, wh_tensor_t *shift);
// The first operand, in the type that ONNX's `stash_type` names.
wh_tensor_t *wh_stashed_operand(wh_call_t *call);
// The gradient of wh_normalize's input, from that of its output.
wh_tensor_t *wh_normalize_gradient(wh_call_t *call, wh_normalized_t normalized, wh_axes_t axes,
                                   wh_tensor_t *gradient);

#endif
