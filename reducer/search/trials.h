// reducer/search/trials.h: tests a series of candidates, several at a time.
#ifndef WH_REDUCER_SEARCH_TRIALS_H
#define WH_REDUCER_SEARCH_TRIALS_H

#include "base/clock.h"
#include "base/job.h"
#include "reducer/search/candidate.h"
#include "reducer/search/journal.h"

typedef struct {
  wh_arena_t *arena;  // For the test's files and jobs.
  wh_candidate_t *candidate;
  bool answer;
  bool is_disturbed;  // It met something that does not last, so a no may not hold next time.
  bool is_spoiled;    // By the machine, so neither answer may.
} wh_trial_t;

// A yes-or-no question about candidates.
typedef struct {
  // Gives the trial its answer. It runs as a coroutine, so it overlaps others whenever it waits.
  wh_status_t (*run)(void *context, wh_trial_t *trial, wh_error_t *err);
  void *context;
  wh_key_t key;        // Tells its answers in the journal from those to other questions.
  wh_key_t laxer_key;  // Of a question that asks no more, so that a no to it is a no to this.
} wh_test_t;

typedef struct {
  wh_journal_t *journal;
  size_t jobs;
  double deadline;  // By wh_clock_now. Past it, trials fail with WH_LIMIT.
  size_t count;     // Of the trials that ran to their end.
} wh_trials_t;

// Candidates are made only when there is room to test them, so a series may be long.
typedef struct {
  // Gives a sealed candidate for the caller to destroy, or NULL, whose answer is no.
  wh_candidate_t *(*make)(void *context, size_t index);
  void *context;
  size_t count;
  bool stops_at_yes;  // Then every answer after the first yes is no.
} wh_candidates_t;

// Fills in an answer for each of the series. They do not depend on the number of jobs.
wh_status_t wh_trials_run(wh_trials_t *trials, const wh_test_t *test,
                          const wh_candidates_t *candidates, bool *out_answers, wh_error_t *err);

// Makes it a new question, for when more is wanted of a run than the journal remembers.
void wh_test_ask_anew(wh_test_t *test);

// Tests one sealed candidate, which stays the caller's.
wh_status_t wh_trials_run_one(wh_trials_t *trials, const wh_test_t *test,
                              const wh_candidate_t *candidate, bool *out_answer, wh_error_t *err);

#endif
