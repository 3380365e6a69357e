// reducer/search/tester.h: asks the real program whether a candidate is to be kept.
#ifndef WH_REDUCER_SEARCH_TESTER_H
#define WH_REDUCER_SEARCH_TESTER_H

#include "reducer/search/others.h"
#include "reducer/search/trials.h"
#include "reducer/search/witness.h"
#include "reducer/task.h"

// How a candidate is run.
typedef struct {
  // As the user will run it: in the result's syntax, and in a process of its own.
  bool is_exact;
  double seconds;
  size_t chances;           // How many runs it gets to meet the goal.
  size_t required_repeats;  // How many more in a row must then meet it too.
  const char *stop_after;   // The phase that fails, or NULL.
} wh_test_mode_t;

typedef struct {
  const wh_task_t *task;
  const wh_program_t *program;  // The task's, or a guard.
  wh_goal_t goal;
  bool wants_pass;     // In the place of the goal.
  wh_programs_t good;  // Each must then pass it.
  wh_test_mode_t mode;
  bool wants_dump;
  double least_slowdown;  // The ratio that a candidate must keep. With zero, none is timed.
  // A worker takes longer to start than one process, so only this candidate's flags get one.
  const wh_candidate_t *const *best;
  wh_journal_t *journal;
  size_t *embedded_runs;      // Counts them.
  wh_others_t *others;        // NULL sets none aside.
  wh_witnesses_t *witnesses;  // NULL unless the failure needs a run.
} wh_tester_t;

// A copy that runs candidates as the user will, and sets none aside.
wh_tester_t wh_tester_exact(const wh_tester_t *tester, size_t chances);

// `name` tells this test's answers in the journal from those of other testers and modes.
wh_test_t wh_tester_test(wh_tester_t *tester, const char *name);

// What the program said, and how long it took, when `candidate` met the goal in an exact run.
bool wh_tester_recall(wh_arena_t *arena, const wh_tester_t *tester, const wh_candidate_t *candidate,
                      wh_verdict_t *out_verdict);

// Gives `heir`, which is `winner` or what MLIR reads back of it, the inputs and answers with which
// that met the goal. Leaves it with no calls if it does not meet the goal again.
wh_status_t wh_tester_inherit_inputs(wh_tester_t *tester, wh_trials_t *trials,
                                     const wh_candidate_t *winner, wh_candidate_t *heir,
                                     wh_error_t *err);

// Gets ready to test the task's module and what is made from it, without waiting.
wh_status_t wh_tester_warm_up(const wh_tester_t *tester, wh_error_t *err);

#endif
