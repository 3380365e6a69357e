// bisect/timeline.h: builds in the order of history, and where to look next for a failure's edge.
#ifndef WH_BISECT_TIMELINE_H
#define WH_BISECT_TIMELINE_H

#include "oracle/goal.h"

// A release, a nightly, a local build or a commit. Strings but the first are NULL where unknown.
typedef struct {
  const char *name;
  const char *date;  // YYYY-MM-DD.
  const char *commit;
  bool is_nightly;
  bool is_at_hand;  // Trying it needs no download.

  // Both may be remembered from an earlier run, but they count only once it `is_tried`.
  wh_verdict_t verdict;
  wh_outcome_t outcome;
  bool is_tried;
  bool is_missing;  // It could not be had, so its verdict is only an excuse.
} wh_point_t;

typedef WH_LIST(wh_point_t *) wh_points_t;

// The points on one side of a failing one, which is the first. Nearest first.
wh_points_t wh_side_of(wh_arena_t *arena, wh_points_t timeline, const wh_point_t *origin,
                       bool is_later);

typedef struct {
  wh_point_t *bad;   // The farthest failing point before `good`.
  wh_point_t *good;  // The nearest passing point, or NULL.
  wh_points_t gap;   // Those between the two, or beyond `bad`. The edge is exact if there are none.
} wh_edge_t;

wh_edge_t wh_side_edge(wh_points_t side);
// The point to try next, or NULL once the edge is as exact as it can get.
wh_point_t *wh_side_next(wh_points_t side);

#endif
