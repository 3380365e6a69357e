// oracle/ops/layout/span.c: evenly spaced places along one axis.
#include "oracle/ops/layout/span.h"

static int64_t clamp_place(int64_t place, int64_t limit, int64_t least, int64_t greatest) {
  if (place < 0) place += limit;
  return WH_MIN(WH_MAX(place, least), greatest);
}

wh_span_t wh_span_between(wh_call_t *call, int64_t start, int64_t end, int64_t step,
                          int64_t limit) {
  if (step == 0) wh_reject_for(call, WH_REASON_ZERO, "has a step of zero");
  bool is_backward = step < 0;
  start = clamp_place(start, limit, 0, limit - is_backward);
  end = clamp_place(end, limit, is_backward ? -1 : 0, limit - is_backward);
  if (is_backward ? start <= end : start >= end) return (wh_span_t){0, 0, 1};
  int64_t size = (end - start + (is_backward ? 1 : -1)) / step + 1;
  return (wh_span_t){start, size, size > 1 ? step : 1};
}

bool wh_layout_narrow(wh_layout_t *layout, size_t axis, wh_span_t span) {
  int64_t limit = layout->shape.dims[axis];
  layout->shape.dims[axis] = span.size;
  if (span.size <= 0) return span.size == 0;
  int64_t last;
  if (__builtin_mul_overflow(span.size - 1, span.step, &last) ||
      __builtin_add_overflow(last, span.start, &last) || WH_MIN(span.start, last) < 0 ||
      WH_MAX(span.start, last) >= limit)
    return false;
  layout->offset += span.start * layout->strides[axis];
  if (span.size > 1) layout->strides[axis] *= span.step;
  return true;
}
