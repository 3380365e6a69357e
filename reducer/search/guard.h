// reducer/search/guard.h: keeps a reduction on its bug, by means of the releases that do not have
// it.
//
// A much smaller module can meet another bug with the same signature. A release that passes the
// input and not the result shows that this has happened.
#ifndef WH_REDUCER_SEARCH_GUARD_H
#define WH_REDUCER_SEARCH_GUARD_H

#include "reducer/search/baseline.h"
#include "reducer/search/tester.h"

typedef struct {
  wh_arena_t *arena;
  wh_trials_t *trials;
  const wh_tester_t *tester;
  const wh_baseline_t *baseline;
  const wh_candidate_t *original;
  wh_strings_t releases;  // Those that may pass the input, and are not in the goal yet.
  const char *name;       // Of a guard that passes the result, or NULL.
} wh_guard_t;

// Takes the cached releases that are newer than the task's, unless the user has named a guard.
wh_guard_t wh_guard_start(wh_arena_t *arena, wh_trials_t *trials, const wh_tester_t *tester,
                          const wh_baseline_t *baseline, const wh_candidate_t *original);

// Gives the program of a release that passes the input and not `result`, or NULL. The input may be
// a whole model, so it is only tried where the result has failed.
wh_status_t wh_guard_find_objector(wh_guard_t *guard, const wh_candidate_t *result,
                                   const wh_program_t **out_program, wh_error_t *err);

wh_status_t wh_guard_ask(const wh_guard_t *guard, const wh_program_t *program,
                         const wh_candidate_t *candidate, bool *out_passes, wh_error_t *err);

#endif
