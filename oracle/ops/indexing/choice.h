// oracle/ops/indexing/choice.h: doubts about which of several elements an op chooses.
#ifndef WH_ORACLE_OPS_INDEXING_CHOICE_H
#define WH_ORACLE_OPS_INDEXING_CHOICE_H

#include "oracle/eval/kernel.h"

// The larger of two doubts, unless one is undefined.
static inline wh_doubt_t wh_doubt_wider(wh_doubt_t a, wh_doubt_t b) {
  return a < 0 ? a : b < 0 ? b : fmax(a, b);
}
// Raises the doubt of an element of a fresh tensor to at least `doubt`.
void wh_doubt_raise(wh_call_t *call, wh_tensor_t *fresh, int64_t position, wh_doubt_t doubt);
// Between elements of tensors of one kind. A NaN is infinitely far from all but another.
double wh_element_distance(const wh_tensor_t *a, int64_t in_a, const wh_tensor_t *b, int64_t in_b);
// Lets `count` elements from `first` on come in any order.
void wh_doubt_order(wh_call_t *call, wh_tensor_t *fresh, int64_t first, int64_t count);

#endif
