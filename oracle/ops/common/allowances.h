// oracle/ops/common/allowances.h: room for the other ways in which an op may be computed.
#ifndef WH_ORACLE_OPS_COMMON_ALLOWANCES_H
#define WH_ORACLE_OPS_COMMON_ALLOWANCES_H

#include "oracle/eval/kernel.h"
#include "oracle/eval/rounding.h"

// Allows that many more ulps of `x` itself.
wh_tensor_t *wh_loosen(wh_call_t *call, wh_tensor_t *x, double ulps);
// An op on a half type sums in f32, but its decomposition keeps what lies between the steps in that
// type. Allows `x` that many such roundings, though not their overflow.
wh_tensor_t *wh_stored(wh_call_t *call, wh_tensor_t *x, double roundings);
// The error of a sum of `terms` numbers, in ulps of the sum of their magnitudes, for wh_allow.
double wh_summation_ulps(wh_call_t *call, const wh_tensor_t *like, int64_t terms);
// An ulp of `element` near `magnitude`, for a doubt. Zero unless the evaluation tracks rounding.
double wh_tracked_ulp(wh_call_t *call, const wh_element_t *element, double magnitude);
// Where `condition` holds, gives a zero that stands for any value.
wh_tensor_t *wh_open_where(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *condition);

#endif
