// bisect/timeline.c: the search along a timeline. It gallops away from the failure until it ends,
// and then halves.
//
// Galloping keeps to the run that holds the origin, where a bug has come and gone more than once.
// It also spares the oldest releases, which mostly cannot tell.
#include "bisect/timeline.h"

// A stretch of broken nightlies can be months long.
enum { MOST_UNTELLING_NIGHTLIES = 8 };

wh_points_t wh_side_of(wh_arena_t *arena, wh_points_t timeline, const wh_point_t *origin,
                       bool is_later) {
  wh_points_t side = {0};
  for (size_t i = 0; i < timeline.count; i++) {
    wh_point_t *point = timeline.items[is_later ? i : timeline.count - 1 - i];
    if (point == origin || side.count) WH_PUSH(arena, side, point);
  }
  return side;
}

static bool has_shown(const wh_point_t *point, wh_outcome_t outcome) {
  return point->is_tried && point->outcome == outcome;
}

wh_edge_t wh_side_edge(wh_points_t side) {
  size_t bad = 0;
  size_t good = 1;
  for (; good < side.count && !has_shown(side.items[good], WH_PASSES); good++) {
    if (has_shown(side.items[good], WH_SAME)) bad = good;
  }
  return (wh_edge_t){side.items[bad],
                     good < side.count ? side.items[good] : NULL,
                     {side.items + bad + 1, good - bad - 1}};
}

// The one that says most: the nearest pass, or else the farthest failure, or else any.
static wh_point_t *best_remembered(wh_points_t gap) {
  wh_point_t *best = NULL;
  for (size_t i = 0; i < gap.count; i++) {
    wh_point_t *point = gap.items[i];
    if (point->is_tried || point->outcome == WH_UNKNOWN) continue;
    if (point->outcome == WH_PASSES) return point;
    if (!best || point->outcome == WH_SAME) best = point;
  }
  return best;
}

// Where in the gap the next probe would best be, if all were at hand.
static size_t ideal_position(wh_edge_t edge, size_t distance_of_bad) {
  if (edge.good) return (edge.gap.count - 1) / 2;
  for (size_t i = 0; i < edge.gap.count; i++) {
    // It could not tell, which may be because the failure has ended before it.
    if (edge.gap.items[i]->is_tried) return i / 2;
  }
  return WH_MIN(distance_of_bad, edge.gap.count - 1);
}

wh_point_t *wh_side_next(wh_points_t side) {
  wh_edge_t edge = wh_side_edge(side);
  wh_point_t *best = best_remembered(edge.gap);
  if (best || edge.gap.count == 0) return best;
  size_t ideal = ideal_position(edge, (size_t)(edge.gap.items - side.items) - 1);
  size_t least_cost = SIZE_MAX;
  size_t untelling = 0;
  for (size_t i = 0; i < edge.gap.count; i++) {
    wh_point_t *point = edge.gap.items[i];
    untelling += point->is_tried && point->is_nightly;
    // A download is worth a detour of up to a quarter of the way. More would cost probes.
    size_t cost = 4 * (i > ideal ? i - ideal : ideal - i) + (point->is_at_hand ? 0 : ideal + 1);
    if (point->is_tried || cost >= least_cost) continue;
    least_cost = cost;
    best = point;
  }
  return untelling < MOST_UNTELLING_NIGHTLIES ? best : NULL;
}
