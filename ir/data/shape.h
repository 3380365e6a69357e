// ir/data/shape.h: static shapes, and the places of a tensor's elements in memory.
#ifndef WH_IR_DATA_SHAPE_H
#define WH_IR_DATA_SHAPE_H

#include "ir/type.h"

typedef struct {
  size_t rank;
  int64_t dims[WH_MAX_RANK];
} wh_shape_t;

#define WH_SHAPE(...) \
  ((wh_shape_t){sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t), {__VA_ARGS__}})
#define WH_SCALAR ((wh_shape_t){0})

// A set of axes, a bit each.
typedef uint32_t wh_axes_t;
#define WH_AXIS(axis) ((wh_axes_t)1 << (axis))
// The axes from `first` up to, but without, `end`.
#define WH_AXES(first, end) (WH_AXIS(end) - WH_AXIS(first))

// Dynamic dimensions stay WH_DYNAMIC.
wh_shape_t wh_shape_of_type(const wh_shaped_t *type);
// Negative if a dimension is, or if the product overflows.
int64_t wh_shape_count(wh_shape_t shape);
// The product of the sizes of `axes`.
int64_t wh_shape_count_along(wh_shape_t shape, wh_axes_t axes);
size_t wh_shape_count_dynamic(wh_shape_t shape);
bool wh_shape_equal(wh_shape_t a, wh_shape_t b);
// Whether `shape` is one that `declared`, which may be dynamic, allows.
bool wh_shape_fits(wh_shape_t shape, wh_shape_t declared);
wh_shape_t wh_shape_without(wh_shape_t shape, wh_axes_t axes);
// Steps `index`, which starts as zeros, in row-major order. False after the last.
bool wh_shape_next(const wh_shape_t *shape, int64_t *index);
// As in `2x?x3xf32`, or `2x3` if `element` is NULL.
const char *wh_shape_spell(wh_arena_t *arena, wh_shape_t shape, const char *element);
// As in `[1, 0, 2]`, for the element at a row-major position.
const char *wh_shape_spell_index(wh_arena_t *arena, wh_shape_t shape, int64_t position);

// The element at an index lies at `offset` plus the index times `strides`.
typedef struct {
  wh_shape_t shape;
  int64_t strides[WH_MAX_RANK];
  int64_t offset;
} wh_layout_t;

wh_layout_t wh_layout_row_major(wh_shape_t shape);
bool wh_layout_is_row_major(const wh_layout_t *layout);

#endif
