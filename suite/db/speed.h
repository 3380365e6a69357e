// suite/db/speed.h: a case's timing, and what later runs hold it against, as the database keeps
// them.
#ifndef WH_SUITE_DB_SPEED_H
#define WH_SUITE_DB_SPEED_H

#include "oracle/speed/timing.h"

// The run in which a case was last as fast as it should be. All zeros if there is none.
typedef struct {
  const char *iree;
  bool is_release;  // So it can be fetched and timed again. A local build may have changed.
  double seconds;   // Zero if it was not timed then.
  const char *key;  // Of the case, its flags and the processor. `seconds` holds for no other.
} wh_suite_baseline_t;

typedef struct {
  const wh_timing_t *timing;  // NULL if it was not timed.
  wh_suite_baseline_t next;
} wh_suite_speed_t;

// A new reference: a verdict's `speed` key with `next` added, or `null`.
json_t *wh_suite_speed_to_json(const wh_suite_speed_t *speed);
wh_suite_speed_t wh_suite_speed_from_json(wh_arena_t *arena, const json_t *json);

#endif
