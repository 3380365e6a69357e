// ir/data/shape.c: counts, compares and spells shapes.
#include "ir/data/shape.h"

#include <inttypes.h>
#include <string.h>

wh_shape_t wh_shape_of_type(const wh_shaped_t *type) {
  wh_shape_t shape = {type->rank};
  memcpy(shape.dims, type->dims, type->rank * sizeof *shape.dims);
  return shape;
}

int64_t wh_shape_count_along(wh_shape_t shape, wh_axes_t axes) {
  // Even an empty tensor's strides must fit.
  int64_t count = 1;
  bool is_empty = false;
  for (size_t axis = 0; axis < shape.rank; axis++) {
    int64_t size = shape.dims[axis];
    if (!(axes & WH_AXIS(axis))) continue;
    if (size < 0 || __builtin_mul_overflow(count, WH_MAX(size, 1), &count)) return -1;
    is_empty |= size == 0;
  }
  return is_empty ? 0 : count;
}

int64_t wh_shape_count(wh_shape_t shape) {
  return wh_shape_count_along(shape, WH_AXES(0, shape.rank));
}

size_t wh_shape_count_dynamic(wh_shape_t shape) {
  size_t count = 0;
  for (size_t axis = 0; axis < shape.rank; axis++) count += shape.dims[axis] == WH_DYNAMIC;
  return count;
}

bool wh_shape_equal(wh_shape_t a, wh_shape_t b) {
  return a.rank == b.rank && memcmp(a.dims, b.dims, a.rank * sizeof *a.dims) == 0;
}

bool wh_shape_fits(wh_shape_t shape, wh_shape_t declared) {
  for (size_t axis = 0; axis < declared.rank; axis++) {
    if (declared.dims[axis] == WH_DYNAMIC) declared.dims[axis] = shape.dims[axis];
  }
  return wh_shape_equal(shape, declared);
}

wh_shape_t wh_shape_without(wh_shape_t shape, wh_axes_t axes) {
  wh_shape_t kept = {0};
  for (size_t axis = 0; axis < shape.rank; axis++) {
    if (!(axes & WH_AXIS(axis))) kept.dims[kept.rank++] = shape.dims[axis];
  }
  return kept;
}

bool wh_shape_next(const wh_shape_t *shape, int64_t *index) {
  for (size_t axis = shape->rank; axis-- > 0;) {
    if (++index[axis] < shape->dims[axis]) return true;
    index[axis] = 0;
  }
  return false;
}

const char *wh_shape_spell(wh_arena_t *arena, wh_shape_t shape, const char *element) {
  wh_strings_t parts = {0};
  for (size_t axis = 0; axis < shape.rank; axis++) {
    int64_t size = shape.dims[axis];
    WH_PUSH(arena, parts, size == WH_DYNAMIC ? "?" : wh_string_format(arena, "%" PRId64, size));
  }
  if (element) WH_PUSH(arena, parts, element);
  return parts.count ? wh_strings_join(arena, parts, "x") : "a scalar";
}

const char *wh_shape_spell_index(wh_arena_t *arena, wh_shape_t shape, int64_t position) {
  wh_layout_t layout = wh_layout_row_major(shape);
  wh_strings_t parts = {0};
  for (size_t axis = 0; axis < shape.rank; axis++) {
    WH_PUSH(arena, parts, wh_string_format(arena, "%" PRId64, position / layout.strides[axis]));
    position %= layout.strides[axis];
  }
  return wh_string_format(arena, "[%s]", wh_strings_join(arena, parts, ", "));
}

wh_layout_t wh_layout_row_major(wh_shape_t shape) {
  wh_layout_t layout = {shape};
  uint64_t stride = 1;
  for (size_t axis = shape.rank; axis-- > 0;) {
    layout.strides[axis] = (int64_t)stride;
    stride *= (uint64_t)WH_MAX(shape.dims[axis], 1);
  }
  return layout;
}

bool wh_layout_is_row_major(const wh_layout_t *layout) {
  wh_layout_t plain = wh_layout_row_major(layout->shape);
  for (size_t axis = 0; axis < plain.shape.rank; axis++) {
    if (plain.shape.dims[axis] != 1 && plain.strides[axis] != layout->strides[axis]) return false;
  }
  return true;
}
