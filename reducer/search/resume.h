// reducer/search/resume.h: finds the journal that an earlier run of the same task left, and
// checks that it still holds.
#ifndef WH_REDUCER_SEARCH_RESUME_H
#define WH_REDUCER_SEARCH_RESUME_H

#include "reducer/search/confirm.h"

// Says if it resumes.
wh_journal_t *wh_resume(wh_arena_t *arena, const wh_task_t *task);

typedef enum {
  WH_JOURNAL_SOUND,
  WH_JOURNAL_DOUBTED,  // It has answers from an earlier run of a program that may have changed.
  WH_JOURNAL_STALE,
} wh_journal_trust_t;

wh_journal_trust_t wh_resume_trust(const wh_task_t *task, const wh_journal_t *journal);

// A doubted journal may steer the search, but the program as it is now must bear out the best
// candidate. Fails with WH_LIMIT if it does not. `has_run` says whether `steadiness` is from this
// run.
wh_status_t wh_resume_vet(wh_trials_t *trials, const wh_tester_t *tester,
                          wh_steadiness_t steadiness, bool has_run, wh_journal_trust_t *trust,
                          wh_error_t *err);

#endif
