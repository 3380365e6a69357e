// suite/run/timing.h: holds a suite's case against its own history.
#ifndef WH_SUITE_RUN_TIMING_H
#define WH_SUITE_RUN_TIMING_H

#include "suite/run/case.h"
#include "suite/run/judge.h"

// Has the case timed. A release is timed again beside it. Otherwise the time that `baseline`
// records counts, if that holds here.
wh_status_t wh_suite_case_add_timing(wh_arena_t *arena, wh_suite_t *suite,
                                     wh_suite_baseline_t baseline, wh_suite_case_t *suite_case,
                                     wh_error_t *err);

// Gives the case's row what later runs will hold it against.
void wh_verdict_row_set_baseline(wh_arena_t *arena, const wh_suite_case_t *suite_case,
                                 wh_suite_baseline_t baseline, wh_verdict_row_t *row);

#endif
