// oracle/eval/sums.h: how far a sum may be from the true one, whatever the order of its terms.
#ifndef WH_ORACLE_EVAL_SUMS_H
#define WH_ORACLE_EVAL_SUMS_H

#include "oracle/eval/call.h"

typedef struct {
  int64_t terms;   // Those that are exactly zero need not count.
  double granule;  // Every term is a multiple of this power of two.
  double value;    // The sum's magnitude.
  double weight;   // The sum of the terms' magnitudes.
  double spread;   // The sum of their doubts.
} wh_sum_t;

// The type in which a running sum or product of `element` may be kept. NULL for an integer.
const wh_element_t *wh_accumulator_type(const wh_call_t *call, const wh_element_t *element);

wh_doubt_t wh_sum_doubt(const wh_call_t *call, const wh_element_t *element, wh_sum_t sum);
// Gives that doubt to the element of `fresh` that holds the sum. If the bound is lopsided, the
// element moves to the middle of it.
void wh_sum_account(wh_call_t *call, wh_tensor_t *fresh, int64_t position, wh_sum_t sum);
// The largest power of two that divides every element of a dense tensor.
double wh_granule(const wh_tensor_t *tensor);

#endif
