// oracle/speed/timing.h: what a timing found, for people and as JSON.
#ifndef WH_ORACLE_SPEED_TIMING_H
#define WH_ORACLE_SPEED_TIMING_H

#include <jansson.h>

#include "oracle/classify/finding.h"
#include "oracle/speed/ratio.h"

// How one side compiled an op. The strings are NULL where the compiler does not say.
typedef struct {
  const char *dispatch;  // Of those that are made from the op, the one that takes longest.
  const char *pipeline;
  const char *tiles;
  double seconds;  // Of them all, in one call.
} wh_lowering_t;

// Time that was lost in all the ops of one kind, on the same types.
typedef struct {
  wh_culprit_t
      culprit;  // The first of them. It has no kind for the time outside any op's dispatch.
  const char *origin;
  size_t count;
  double share;  // Of all the time that was lost, from zero to one.
  wh_lowering_t now;
  wh_lowering_t before;
} wh_loss_t;

// The largest first.
typedef WH_LIST(wh_loss_t) wh_losses_t;

typedef struct {
  wh_ratio_t ratio;      // With no baseline, only its `seconds` and `rounds` mean anything.
  const char *baseline;  // For people, as in "IREE 3.6.0". NULL if there was none.
  double threshold;
  bool is_cpu_time;
  wh_losses_t losses;  // Empty unless it is slow, and they were sought and found.
} wh_timing_t;

// As in "1.39 ms".
const char *wh_seconds_spell(wh_arena_t *arena, double seconds);
// As in "9.1 times as long as with IREE 3.6.0 (8.9 to 9.3): 12.7 ms against 1.39 ms".
const char *wh_timing_describe(wh_arena_t *arena, const wh_timing_t *timing);

// Sets `slowdown` and `speed`, which are null if `timing` is NULL.
void wh_json_add_timing(json_t *json, const wh_timing_t *timing);
// The value of `speed`, as a new reference, and back. What is no such value gives NULL.
json_t *wh_timing_to_json(const wh_timing_t *timing);
wh_timing_t *wh_timing_from_json(wh_arena_t *arena, const json_t *json);

// NULL gives NULL.
wh_timing_t *wh_timing_copy(wh_arena_t *arena, const wh_timing_t *timing);

#endif
