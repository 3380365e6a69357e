// reducer/search/tester.h: asks the real program whether a candidate meets a goal.
#ifndef WH_REDUCER_SEARCH_TESTER_H
#define WH_REDUCER_SEARCH_TESTER_H

#include "reducer/search/others.h"
#include "reducer/search/trials.h"

// How a candidate is run.
typedef struct {
  // As the user will run it: in the result's syntax, and in a process of its own.
  bool is_exact;
  double seconds;
  size_t repeats;  // How many runs it gets to meet the goal.
  size_t encores;  // How many more must then meet it too.
} wh_manner_t;

typedef struct wh_run_tester wh_run_tester_t;

typedef struct {
  const wh_task_t *task;
  wh_goal_t goal;
  wh_manner_t manner;
  const char *stop_after;  // The phase that fails, or NULL.
  bool wants_dump;
  // A worker takes longer to start than one process, so only this candidate's flags get one.
  const wh_candidate_t *const *best;
  wh_journal_t *journal;
  size_t *embedded_runs;  // Counts them.
  wh_others_t *others;    // NULL sets none aside.
  wh_run_tester_t *runs;  // NULL unless the failure needs a run.
} wh_tester_t;

// `name` tells this test's answers in the journal from those of other testers and manners.
wh_test_t wh_tester_test(wh_tester_t *tester, const char *name);

// What the program said, and how long it took, when `candidate` met the goal in an exact run.
bool wh_tester_recall(wh_arena_t *arena, const wh_tester_t *tester, const wh_candidate_t *candidate,
                      wh_verdict_t *out_verdict);

// For the steps of a trial.
void wh_tester_remember(const wh_tester_t *tester, const wh_candidate_t *candidate,
                        wh_finding_t finding, double seconds);
bool wh_tester_may_embed(const wh_tester_t *tester, const wh_candidate_t *candidate);
// Whether the candidate's text suits --keep and --lacks.
wh_status_t wh_tester_allows_text(const wh_tester_t *tester, const wh_trial_t *trial,
                                  bool *out_allows, wh_error_t *err);

// Gets ready to test `best` and what is made from it, without waiting.
wh_status_t wh_tester_warm_up(const wh_tester_t *tester, wh_strings_t flags, wh_error_t *err);

#endif
