// oracle/ops/common/sizes.h: works out sizes, axes and shapes, and rejects those that cannot be.
#ifndef WH_ORACLE_OPS_COMMON_SIZES_H
#define WH_ORACLE_OPS_COMMON_SIZES_H

#include "oracle/eval/kernel.h"

// These reject an overflow.
int64_t wh_size_add(wh_call_t *call, int64_t a, int64_t b);
int64_t wh_size_mul(wh_call_t *call, int64_t a, int64_t b);
// Rounds up. `size` is not negative, and a `divisor` below one is rejected.
int64_t wh_size_div_up(wh_call_t *call, int64_t size, int64_t divisor);

// `shape` with a new axis of `size` at `axis`.
wh_shape_t wh_shape_with(wh_call_t *call, wh_shape_t shape, size_t axis, int64_t size);
// A place among `count` items. A negative one counts from the end.
int64_t wh_position_among(wh_call_t *call, int64_t position, int64_t count);
// Rejects an axis that is negative, out of range or named twice.
wh_axes_t wh_distinct_axes(wh_call_t *call, wh_ints_t axes, size_t rank);

// These reject too low a rank.
void wh_require_rank(wh_call_t *call, wh_shape_t shape, size_t least);
wh_shape_t wh_last_axes(wh_call_t *call, wh_shape_t shape, size_t count);
// `shape`, with `last` in place of as many axes at its end.
wh_shape_t wh_with_last_axes(wh_call_t *call, wh_shape_t shape, wh_shape_t last);
// The size of the last axis but `back`.
int64_t wh_size_from_end(wh_call_t *call, const wh_tensor_t *x, size_t back);

#endif
