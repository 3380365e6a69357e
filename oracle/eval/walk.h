// oracle/eval/walk.h: goes through up to three layouts of one shape together, a run at a time.
//
//   for (wh_walk_t walk = wh_walk_start(layouts, 2); walk.length; wh_walk_next(&walk))
//     for (int64_t i = 0; i < walk.length; i++) out[walk.done + i] = a[wh_walk_at(&walk, 0, i)] ...
#ifndef WH_ORACLE_EVAL_WALK_H
#define WH_ORACLE_EVAL_WALK_H

#include "ir/data/shape.h"

enum { WH_MOST_WALKED = 3 };

typedef struct {
  int64_t length;  // Of this run. Zero after the last.
  int64_t done;    // The elements before it.
  int64_t starts[WH_MOST_WALKED];
  int64_t steps[WH_MOST_WALKED];

  wh_shape_t outer;
  int64_t index[WH_MAX_RANK];
  int64_t strides[WH_MAX_RANK][WH_MOST_WALKED];
} wh_walk_t;

wh_walk_t wh_walk_start(const wh_layout_t *layouts, size_t count);
void wh_walk_next(wh_walk_t *walk);

static inline int64_t wh_walk_at(const wh_walk_t *walk, size_t layout, int64_t i) {
  return walk->starts[layout] + i * walk->steps[layout];
}

// Aligns the axes at their ends, and repeats those of size one. The shapes must allow that.
wh_layout_t wh_layout_broadcast(wh_layout_t layout, wh_shape_t shape);

#endif
