// oracle/run/head_start.h: starts a model's traced build while its own compile is still going on.
//
// Each of the two keeps about one core busy, and together they are most of a verdict's time.
#ifndef WH_ORACLE_RUN_HEAD_START_H
#define WH_ORACLE_RUN_HEAD_START_H

#include "oracle/compare/tracing.h"
#include "oracle/verdict.h"

typedef struct wh_head_start wh_head_start_t;

// Gives NULL unless the build is sure to be needed if the subject compiles, and is worth it.
wh_status_t wh_head_start_take(wh_arena_t *arena, const wh_subject_t *subject,
                               const wh_module_t *module, wh_head_start_t **out_head_start,
                               wh_error_t *err);
// These accept NULL.
// A build with nothing set is one that has not been started.
wh_traced_build_t wh_head_start_build(const wh_head_start_t *head_start);
// Ends the compile, if it is still going on.
void wh_head_start_drop(wh_head_start_t *head_start);

#endif
