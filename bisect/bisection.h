// bisect/bisection.h: finds the releases and nightlies that have a failure.
#ifndef WH_BISECT_BISECTION_H
#define WH_BISECT_BISECTION_H

#include "bisect/prober.h"

typedef struct {
  const char *bad;      // Where to start: any form of `--iree`.
  const char *good;     // NULL, or one that should pass.
  bool is_good_a_hint;  // The user did not name it, so it is no error if it does not pass.
  bool stays_between;   // Search only from `bad` towards `good`.
  bool tries_all;
  bool tries_cached;  // Besides those that the search needs, try all that need no download.
} wh_bounds_t;

enum { WH_EARLIER, WH_LATER };

typedef struct {
  wh_points_t timeline;
  wh_point_t *origin;  // There is no failure to bisect unless its outcome is WH_SAME.
  wh_edge_t edges[2];
  wh_edge_t release_edges[2];  // As they were before the nightlies.
  bool is_searched[2];
} wh_bisection_t;

wh_status_t wh_bisect(wh_prober_t *prober, wh_bounds_t bounds, wh_bisection_t *out_bisection,
                      wh_error_t *err);

// Fails with a message unless the two tried points are as the user called them. A `bad` that does
// not fail is no error unless `good` does.
wh_status_t wh_bounds_check(const wh_prober_t *prober, const wh_point_t *good,
                            const wh_point_t *bad, wh_error_t *err);

#endif
