// oracle/ops/layout/common.c: reads and checks sizes and axes.
#include "oracle/ops/layout/common.h"

#include <inttypes.h>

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

static void require_place(wh_call_t *call, const char *place) {
  WH_REQUIRE(call, wh_has(call, place), "lacks '%s'", place);
}

int64_t wh_int_needed(wh_call_t *call, const char *place) {
  require_place(call, place);
  return wh_int_from(call, place, 0);
}

wh_shape_t wh_shape_from(wh_call_t *call, const char *place) {
  require_place(call, place);
  return wh_shape_of_ints(call, wh_ints_from(call, place));
}

wh_ints_t wh_ints_needed(wh_call_t *call, const char *place, size_t count) {
  wh_ints_t ints = wh_ints_from(call, place);
  WH_REQUIRE(call, ints.count == count, "has %zu number%s in '%s', not %zu", ints.count,
             wh_plural(ints.count), place, count);
  return ints;
}

size_t wh_axis_within(wh_call_t *call, const char *place, size_t rank, int64_t absent) {
  WH_REQUIRE(call, rank > 0, "names an axis of a scalar");
  return wh_axis_from(call, place, rank, absent);
}

int64_t wh_position_among(wh_call_t *call, int64_t position, int64_t count) {
  if (position < -count || position >= count)
    wh_trap(call, "asks for item %" PRId64 " of %" PRId64, position, count);
  return position < 0 ? position + count : position;
}

wh_ints_t wh_operand_ints(wh_call_t *call, size_t first, size_t count) {
  wh_ints_t ints = {0};
  for (size_t i = 0; i < count; i++)
    WH_PUSH(call->arena, ints, wh_int_of(call, wh_operand(call, first + i)));
  return ints;
}

wh_shape_t wh_sized_result_shape(wh_call_t *call) {
  wh_shape_t shape = wh_result_shape(call, 0);
  size_t next = call->op->operands.count;
  for (size_t axis = shape.rank; axis-- > 0;) {
    if (shape.dims[axis] != WH_DYNAMIC) continue;
    WH_REQUIRE(call, next > 0, "lacks a size for a dynamic dimension");
    shape.dims[axis] = wh_int_of(call, wh_operand(call, --next));
    if (shape.dims[axis] < 0) wh_trap(call, "is given a negative size");
  }
  return shape;
}

wh_shape_t wh_static_result_shape(wh_call_t *call) {
  wh_shape_t shape = wh_result_shape(call, 0);
  for (size_t axis = 0; axis < shape.rank; axis++)
    WH_REQUIRE(call, shape.dims[axis] != WH_DYNAMIC, "has a dynamic size that nothing gives");
  return shape;
}

wh_shape_t wh_shape_with(wh_call_t *call, wh_shape_t shape, size_t axis, int64_t size) {
  wh_shape_t wider = {0};
  for (size_t i = 0; i <= shape.rank; i++)
    wh_shape_append(call, &wider, i == axis ? size : shape.dims[i - (i > axis)]);
  return wider;
}

static int64_t clamp_place(int64_t place, int64_t limit, int64_t least, int64_t greatest) {
  if (place < 0) place += limit;
  return WH_MIN(WH_MAX(place, least), greatest);
}

wh_span_t wh_span_between(wh_call_t *call, int64_t start, int64_t end, int64_t step,
                          int64_t limit) {
  WH_REQUIRE(call, step != 0, "has a step of zero");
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

wh_tensor_t *wh_zero_of(wh_call_t *call, const wh_element_t *element) {
  return wh_tensor_new(call, element, WH_SCALAR);
}

wh_tensor_t *wh_scalar_of(wh_call_t *call, wh_tensor_t *x) {
  WH_REQUIRE(call, x && x->count == 1, "needs a value of one element");
  return wh_reshape(call, x, WH_SCALAR);
}

wh_tensor_t *wh_flattened(wh_call_t *call, wh_tensor_t *x) {
  return wh_reshape(call, x, WH_SHAPE(x->count));
}

wh_tensor_t *wh_at_least_rank(wh_call_t *call, wh_tensor_t *x, size_t rank) {
  WH_REQUIRE(call, rank <= WH_MAX_RANK, "has more than %d dimensions", WH_MAX_RANK);
  return rank > x->shape.rank ? wh_unsqueeze(call, x, WH_AXES(0, rank - x->shape.rank)) : x;
}

void wh_give_truth(wh_call_t *call, bool truth) {
  wh_give(call, wh_cast(call, wh_integer(call, truth), WH_BOOL));
}
