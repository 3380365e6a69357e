// oracle/eval/rounding.h: how much error each step may make. docs/run.md has the rules.
#ifndef WH_ORACLE_EVAL_ROUNDING_H
#define WH_ORACLE_EVAL_ROUNDING_H

#include "oracle/eval/arithmetic.h"

// Whether steps add their own error to their results' doubts.
bool wh_tracks_rounding(const wh_call_t *call);
// The real type in which the compiler does arithmetic on `element`. NULL for an integer.
const wh_element_t *wh_working_type(const wh_call_t *call, const wh_element_t *element);

// The doubt of `value`, computed in `type` from operands whose doubts may move it by `spread`.
wh_doubt_t wh_step_doubt(const wh_element_t *type, const wh_accuracy_t *accuracy, double argument,
                         double value, double spread);

typedef struct {
  int64_t terms;
  double granule;  // Every term is a multiple of this power of two.
  double value;
  double weight;  // The sum of the terms' magnitudes.
  double spread;  // The sum of their doubts.
} wh_sum_t;

// For any order of summation.
wh_doubt_t wh_sum_doubt(const wh_call_t *call, const wh_element_t *element, wh_sum_t sum);
// The largest power of two that divides every element of a dense tensor.
double wh_granule(const wh_tensor_t *tensor);
double wh_magnitude_at(const wh_tensor_t *tensor, int64_t position);

// Ends a step: rounds its result if the op rounds steps, or turns doubts into random errors.
wh_tensor_t *wh_settle(wh_call_t *call, wh_tensor_t *fresh);
// Adds the error of holding the elements in their type, and settles.
wh_tensor_t *wh_account_for_type(wh_call_t *call, wh_tensor_t *fresh);
// With every float rounded to its type. It may be `tensor` itself.
wh_tensor_t *wh_rounded(wh_call_t *call, wh_tensor_t *tensor);

#endif
