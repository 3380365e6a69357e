// bisect/history.h: the timeline of IREE's releases and nightlies.
#ifndef WH_BISECT_HISTORY_H
#define WH_BISECT_HISTORY_H

#include "bisect/timeline.h"

// The table's releases, and then those that the package index has added since.
wh_status_t wh_history_of_releases(wh_arena_t *arena, wh_points_t *out_timeline, wh_error_t *err);

// Gives the point for any form of `--iree`, and puts it in its place if it is not there yet. That
// may take fetching it, to learn its date.
wh_status_t wh_history_place(wh_arena_t *arena, wh_points_t *timeline, const char *choice,
                             const char *find_links, wh_point_t **out_point, wh_error_t *err);

// Adds the nightlies at `find_links` that were built after `older` and before `newer`.
wh_status_t wh_history_add_nightlies(wh_arena_t *arena, wh_points_t *timeline,
                                     const char *find_links, const wh_point_t *older,
                                     const wh_point_t *newer, wh_error_t *err);

#endif
