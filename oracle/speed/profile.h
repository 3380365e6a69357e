// oracle/speed/profile.h: how long each dispatch of a compiled module takes, in a real run of all
// of it.
#ifndef WH_ORACLE_SPEED_PROFILE_H
#define WH_ORACLE_SPEED_PROFILE_H

#include "oracle/speed/dispatches.h"
#include "oracle/subject.h"
#include "runners/device/benchmark.h"

// One of the two builds that a timing compares.
typedef struct {
  wh_subject_t subject;
  const char *compiled;
  wh_benchmark_t benchmark;
} wh_timed_build_t;

// `module` is the subject's, and `seconds` what one call takes. Gives no dispatches if the compiler
// does not list them, or the run cannot be sampled.
wh_status_t wh_profile_take(wh_arena_t *arena, const wh_timed_build_t *build, wh_module_t *module,
                            double seconds, wh_dispatches_t *out_dispatches, wh_error_t *err);

#endif
