// oracle/compare/tracing.h: a build of a module that also returns what each of its ops gives.
#ifndef WH_ORACLE_COMPARE_TRACING_H
#define WH_ORACLE_COMPARE_TRACING_H

#include "oracle/compare/inquiry.h"

typedef struct {
  const wh_subject_t *subject;
  wh_module_t *module;   // NULL if there is nothing more to return, so that the module itself does.
  wh_run_t compile;      // Its job is set while nobody has waited for it.
  const char *compiled;  // NULL if there is no such build.
  const bool *is_traced;  // By function: whether the ops of its outermost block are.
  wh_indices_t *added;    // By function: the values that it now returns too, as they are computed.
} wh_traced_build_t;

// Does not wait for the compile. The inquiry need not have been run.
wh_status_t wh_traced_build_start(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                                  wh_traced_build_t *out_build, wh_error_t *err);

// What a run has shown of a module's values.
typedef struct {
  wh_arrays_t results;  // The module's own.
  wh_arrays_t *values;  // By value: its content each time that it was computed. NULL if no run was.
} wh_sighting_t;

// Runs the build on the inquiry's calls.
wh_status_t wh_traced_build_run(wh_arena_t *arena, wh_traced_build_t *build,
                                const wh_inquiry_t *inquiry, wh_sighting_t *out_sighting,
                                wh_error_t *err);
// The values that the inquiry's own run returned.
wh_sighting_t wh_sighting_of(wh_arena_t *arena, const wh_inquiry_t *inquiry);

#endif
