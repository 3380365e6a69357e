// reducer/search/others.h: sets aside the other failures that candidates show.
#ifndef WH_REDUCER_SEARCH_OTHERS_H
#define WH_REDUCER_SEARCH_OTHERS_H

#include "reducer/search/candidate.h"
#include "reducer/task.h"

typedef struct {
  const char *signature;
  const char *path;
  double compute_ops;
  bool is_crash;
  const char *pass;  // May be NULL.
} wh_other_t;

// Start one with `{arena}`.
typedef struct {
  wh_arena_t *arena;
  WH_LIST(wh_other_t) list;
} wh_others_t;

// Writes the candidate as a case file, unless one with as few compute ops has this failure.
wh_status_t wh_others_offer(wh_others_t *others, const wh_task_t *task,
                            const wh_candidate_t *candidate, const wh_finding_t *finding,
                            wh_error_t *err);

// Removes the crashes in that pass, which have turned out to be the failure under reduction.
void wh_others_forget_crashes(wh_others_t *others, const char *pass);

#endif
