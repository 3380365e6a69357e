// oracle/speed/speed.h: the last stage of a verdict: times a module whose results are right.
#ifndef WH_ORACLE_SPEED_SPEED_H
#define WH_ORACLE_SPEED_SPEED_H

#include "oracle/subject.h"
#include "oracle/verdict.h"

#define WH_DEFAULT_SLOW_RATIO 1.5

// Has every probe of the subject, which is then run, judge its time too.
wh_status_t wh_subject_add_timing(wh_arena_t *arena, wh_speed_plan_t plan, wh_subject_t *subject,
                                  wh_error_t *err);

// For wh_probe. `verdict` is a pass of a run, and may become `slow` or `inconclusive`.
wh_status_t wh_verdict_time(wh_arena_t *arena, const wh_subject_t *subject, wh_verdict_t *verdict,
                            wh_error_t *err);

#endif
