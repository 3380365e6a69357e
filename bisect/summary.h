// bisect/summary.h: what a bisection found, for people and as JSON.
#ifndef WH_BISECT_SUMMARY_H
#define WH_BISECT_SUMMARY_H

#include "base/json.h"
#include "bisect/bisection.h"

char wh_outcome_mark(wh_outcome_t outcome);
// A mark for each point.
const char *wh_timeline_row(wh_arena_t *arena, wh_points_t timeline);
// A hash is cut short.
const char *wh_point_short_name(wh_arena_t *arena, const wh_point_t *point);

// Such as "first bad in 3.0.0, fixed in 3.1.0".
const char *wh_bisection_describe(wh_arena_t *arena, const wh_bisection_t *bisection);
// The releases between the edges that are only presumed to fail.
wh_strings_t wh_bisection_untried(wh_arena_t *arena, const wh_bisection_t *bisection);

// Adds the keys that docs/commands.md lists for `bisect`, but for those of commits, to an object.
void wh_bisection_add_keys(const wh_prober_t *prober, const wh_bisection_t *bisection,
                           wh_points_t probes, json_t *json);

#endif
