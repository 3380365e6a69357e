// oracle/ops/layout/span.h: evenly spaced places along one axis.
#ifndef WH_ORACLE_OPS_LAYOUT_SPAN_H
#define WH_ORACLE_OPS_LAYOUT_SPAN_H

#include "oracle/eval/kernel.h"

// `size` places along an axis.
typedef struct {
  int64_t start;
  int64_t size;
  int64_t step;
} wh_span_t;

// From `start` up to `end`, which count from the end if they are negative, and are then clamped.
wh_span_t wh_span_between(wh_call_t *call, int64_t start, int64_t end, int64_t step, int64_t limit);
// False if the span does not lie within the axis.
bool wh_layout_narrow(wh_layout_t *layout, size_t axis, wh_span_t span);

#endif
