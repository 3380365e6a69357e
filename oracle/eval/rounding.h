// oracle/eval/rounding.h: how much rounding error each step may make. docs/run.md has the rules.
#ifndef WH_ORACLE_EVAL_ROUNDING_H
#define WH_ORACLE_EVAL_ROUNDING_H

#include "oracle/eval/arithmetic.h"
#include "oracle/eval/sums.h"

// Whether steps add their own error to their results' doubts.
bool wh_tracks_rounding(const wh_call_t *call);
// The real type in which the compiler does arithmetic on `element`. NULL for an integer.
const wh_element_t *wh_working_type(const wh_call_t *call, const wh_element_t *element);

// So many ulps of `type` or, for a rerun with random errors, what is typical of such a bound.
double wh_ulps_in(const wh_call_t *call, const wh_element_t *type, double ulps);
// The doubt of `value`, computed in `type` from operands whose doubts may move it by `spread`.
wh_doubt_t wh_step_doubt(const wh_call_t *call, const wh_element_t *type,
                         const wh_accuracy_t *accuracy, double argument, double value,
                         double spread);

// Puts the subnormals of a fresh tensor in doubt, as numbers of `type`.
void wh_allow_flush(wh_call_t *call, wh_tensor_t *fresh, const wh_element_t *type);
// Likewise, for any tensor, as numbers of its own type. A packed one stays as it is.
wh_tensor_t *wh_flushable(wh_call_t *call, wh_tensor_t *x);

double wh_magnitude_at(const wh_tensor_t *tensor, int64_t position);

// Ends a step: rounds its result if the op rounds steps, or turns doubts into random errors.
wh_tensor_t *wh_settle(wh_call_t *call, wh_tensor_t *fresh);
// Adds the error of holding the elements in their type, and settles.
wh_tensor_t *wh_account_for_type(wh_call_t *call, wh_tensor_t *fresh);
// With every float rounded to its type. It may be `tensor` itself.
wh_tensor_t *wh_rounded(wh_call_t *call, wh_tensor_t *tensor);

#endif
