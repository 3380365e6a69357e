// oracle/ops/reduction/softmax.h: softmax, for attention and losses.
#ifndef WH_ORACLE_OPS_REDUCTION_SOFTMAX_H
#define WH_ORACLE_OPS_REDUCTION_SOFTMAX_H

#include "oracle/eval/kernel.h"

// Gives zeros, not NaN, where every element is minus infinity.
wh_tensor_t *wh_safe_softmax(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes);
wh_tensor_t *wh_log_softmax(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes);

#endif
