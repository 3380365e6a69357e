// oracle/ops/common/sizes.c: works out sizes, axes and shapes, and rejects those that cannot be.
#include "oracle/ops/common/sizes.h"

#include <inttypes.h>
#include <string.h>

int64_t wh_size_add(wh_call_t *call, int64_t a, int64_t b) {
  int64_t sum;
  WH_REQUIRE(call, !__builtin_add_overflow(a, b, &sum), "has a size that overflows");
  return sum;
}

int64_t wh_size_mul(wh_call_t *call, int64_t a, int64_t b) {
  int64_t product;
  WH_REQUIRE(call, !__builtin_mul_overflow(a, b, &product), "has a size that overflows");
  return product;
}

int64_t wh_size_div_up(wh_call_t *call, int64_t size, int64_t divisor) {
  WH_REQUIRE(call, divisor > 0, "divides a size by %" PRId64, divisor);
  return size / divisor + (size % divisor != 0);
}

wh_shape_t wh_shape_with(wh_call_t *call, wh_shape_t shape, size_t axis, int64_t size) {
  wh_shape_t wider = {0};
  for (size_t i = 0; i <= shape.rank; i++)
    wh_shape_append(call, &wider, i == axis ? size : shape.dims[i - (i > axis)]);
  return wider;
}

int64_t wh_position_among(wh_call_t *call, int64_t position, int64_t count) {
  if (position < -count || position >= count)
    wh_trap(call, "asks for item %" PRId64 " of %" PRId64, position, count);
  return position < 0 ? position + count : position;
}

wh_axes_t wh_distinct_axes(wh_call_t *call, wh_ints_t axes, size_t rank) {
  wh_axes_t set = 0;
  for (size_t i = 0; i < axes.count; i++) {
    int64_t axis = axes.items[i];
    WH_REQUIRE(call, axis >= 0 && axis < (int64_t)rank && !(set & WH_AXIS(axis)),
               "names axis %lld of %zu twice or out of range", (long long)axis, rank);
    set |= WH_AXIS(axis);
  }
  return set;
}

void wh_require_rank(wh_call_t *call, wh_shape_t shape, size_t least) {
  WH_REQUIRE(call, shape.rank >= least, "has a tensor of rank %zu where it needs %zu axes",
             shape.rank, least);
}

wh_shape_t wh_last_axes(wh_call_t *call, wh_shape_t shape, size_t count) {
  wh_require_rank(call, shape, count);
  return wh_shape_without(shape, WH_AXES(0, shape.rank - count));
}

wh_shape_t wh_with_last_axes(wh_call_t *call, wh_shape_t shape, wh_shape_t last) {
  wh_require_rank(call, shape, last.rank);
  memcpy(shape.dims + shape.rank - last.rank, last.dims, last.rank * sizeof *last.dims);
  return shape;
}

int64_t wh_size_from_end(wh_call_t *call, const wh_tensor_t *x, size_t back) {
  return wh_last_axes(call, x->shape, back + 1).dims[0];
}
