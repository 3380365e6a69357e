// suite/report/summary.h: one run, with what changed since another, in each form that it is read
// in.
#ifndef WH_SUITE_REPORT_SUMMARY_H
#define WH_SUITE_REPORT_SUMMARY_H

#include "base/json.h"
#include "suite/report/changes.h"
#include "suite/report/fix.h"

typedef struct {
  const char *name;
  wh_fix_t fix;
} wh_blocked_case_t;

typedef WH_LIST(wh_blocked_case_t) wh_blocked_cases_t;

// The cases that one cause blocks.
typedef struct {
  const char *cause;
  wh_suite_results_t results;  // Those that stop at it. None if it is only ever hidden.
  const wh_cause_t *known;     // May be NULL.
  // All that have it, by what its fix would do to them, and then by name.
  wh_blocked_cases_t blocked[WH_FIX_EFFECT_COUNT];
  size_t count;
} wh_ranked_cause_t;

typedef struct {
  const wh_suite_run_t *run;
  const wh_suite_run_t *before;  // May be NULL.
  wh_suite_results_t results;
  wh_changes_t changes;
  size_t counts[WH_CASE_OUTCOME_COUNT];
  wh_suite_results_t unexpected;
  wh_suite_results_t slow;  // By the time lost. They count as failed too.
  WH_LIST(wh_ranked_cause_t)
  causes;  // By the cases that a fix would free, and then by those blocked.
  bool has_surveys;
} wh_summary_t;

typedef WH_LIST(wh_summary_t) wh_summaries_t;

// `before` may be NULL. No case counts as removed from, or added since, a run that is not finished.
wh_status_t wh_summary_make(wh_arena_t *arena, wh_db_t *db, const wh_suite_run_t *run,
                            const wh_suite_run_t *before, wh_summary_t *out_summary,
                            wh_error_t *err);

// Both are short enough to read, however many cases there are.
const char *wh_summaries_text(wh_arena_t *arena, wh_summaries_t summaries);
const char *wh_summaries_markdown(wh_arena_t *arena, wh_summaries_t summaries);

const char *wh_summaries_junit(wh_arena_t *arena, wh_summaries_t summaries);
// New references.
json_t *wh_suite_run_to_json(const wh_suite_run_t *run);
json_t *wh_summaries_to_json(wh_summaries_t summaries);

// `what` happened. If another failure was expected, adds which: ", but expected to fail to
// compile".
const char *wh_result_contrast(wh_arena_t *arena, const wh_suite_result_t *result,
                               const char *what);

#endif
