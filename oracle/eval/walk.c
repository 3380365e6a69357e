// oracle/eval/walk.c: walks through strided layouts, with axes merged to make its runs long.
#include "oracle/eval/walk.h"

wh_walk_t wh_walk_start(const wh_layout_t *layouts, size_t count) {
  wh_walk_t walk = {.length = wh_shape_count(layouts[0].shape) > 0};
  for (size_t i = 0; i < count; i++) walk.starts[i] = layouts[i].offset;
  for (size_t axis = 0; walk.length && axis < layouts[0].shape.rank; axis++) {
    int64_t size = layouts[0].shape.dims[axis];
    if (size == 1) continue;
    bool is_even = true;
    for (size_t i = 0; i < count; i++) is_even &= walk.steps[i] == layouts[i].strides[axis] * size;
    if (!is_even && walk.length > 1) {
      for (size_t i = 0; i < count; i++) walk.strides[walk.outer.rank][i] = walk.steps[i];
      walk.outer.dims[walk.outer.rank++] = walk.length;
      walk.length = 1;
    }
    walk.length *= size;
    for (size_t i = 0; i < count; i++) walk.steps[i] = layouts[i].strides[axis];
  }
  return walk;
}

void wh_walk_next(wh_walk_t *walk) {
  walk->done += walk->length;
  for (size_t axis = walk->outer.rank; axis-- > 0;) {
    bool wraps = ++walk->index[axis] == walk->outer.dims[axis];
    int64_t move = wraps ? 1 - walk->outer.dims[axis] : 1;
    for (size_t i = 0; i < WH_MOST_WALKED; i++) walk->starts[i] += move * walk->strides[axis][i];
    if (!wraps) return;
    walk->index[axis] = 0;
  }
  walk->length = 0;
}

wh_layout_t wh_layout_broadcast(wh_layout_t layout, wh_shape_t shape) {
  wh_layout_t wide = {shape, .offset = layout.offset};
  for (size_t axis = 0; axis < layout.shape.rank; axis++) {
    if (layout.shape.dims[axis] != 1)
      wide.strides[shape.rank - layout.shape.rank + axis] = layout.strides[axis];
  }
  return wide;
}
