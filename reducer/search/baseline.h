// reducer/search/baseline.h: what the untouched file does, which is what a reduction holds on to.
#ifndef WH_REDUCER_SEARCH_BASELINE_H
#define WH_REDUCER_SEARCH_BASELINE_H

#include "reducer/search/journal.h"
#include "reducer/task.h"

typedef struct {
  wh_verdict_t verdict;         // With its module, if there is a `finding`.
  const wh_finding_t *finding;  // The one that meets the goal, or NULL.
  bool is_flaky;                // It took more than one run to show it.
  bool accepts_nothing;         // The script finds an empty module interesting too.
} wh_baseline_t;

// Takes the verdict from the journal if it is there, and otherwise puts it there.
wh_status_t wh_baseline_take(wh_arena_t *arena, const wh_task_t *task, wh_journal_t *journal,
                             wh_baseline_t *out_baseline, wh_error_t *err);

#endif
