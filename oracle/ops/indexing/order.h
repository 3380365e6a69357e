// oracle/ops/indexing/order.h: finds the first element of an order, and sorts by one.
//
// Where rounding or the specification leaves a choice open, the index is in doubt.
#ifndef WH_ORACLE_OPS_INDEXING_ORDER_H
#define WH_ORACLE_OPS_INDEXING_ORDER_H

#include "oracle/eval/kernel.h"

typedef enum {
  WH_NANS_FIRST,  // As when an extremum passes NaN on.
  WH_NANS_LAST,   // As when it ignores NaN.
  WH_NANS_GREATEST,
  WH_NANS_BY_SIGN,  // IEEE's total order, in which -0 is also below 0.
  WH_NANS_OPEN,
} wh_nans_t;

typedef enum { WH_TIES_EARLIER, WH_TIES_LATER, WH_TIES_OPEN } wh_ties_t;

typedef struct wh_order {
  bool is_descending;
  wh_nans_t nans;
  wh_ties_t ties;  // Which of two equal elements goes first.
} wh_order_t;

// The index along `axis`, which stays with size one, of the element that goes first.
wh_tensor_t *wh_arg_first(wh_call_t *call, wh_tensor_t *x, size_t axis, wh_order_t order);

typedef struct {
  wh_tensor_t *values;
  wh_tensor_t *indices;
} wh_sorted_t;

// Sorts along the last axis. Both results are fresh.
wh_sorted_t wh_sort_rows(wh_call_t *call, wh_tensor_t *x, wh_order_t order);

// A number for each element, lower for one that goes earlier. Rejects complex numbers.
const uint64_t *wh_order_keys(wh_call_t *call, const wh_tensor_t *x, wh_order_t order);
// Whether rounding could put two elements in either order.
bool wh_elements_overlap(const wh_tensor_t *x, int64_t a, int64_t b);

#endif
