// reducer/task.h: what the user asks of one reduction.
#ifndef WH_REDUCER_TASK_H
#define WH_REDUCER_TASK_H

#include "oracle/goal.h"
#include "oracle/subject.h"

typedef struct {
  wh_subject_t subject;
  // What a candidate must do in order to be kept.
  wh_goal_t goal;
  wh_strings_t kept;     // Text that must stay in the module.
  wh_strings_t lacking;  // Text that must not.
  wh_programs_t good;    // Each must pass it.
  bool is_good_named;    // By the user, so the cached releases are no guards.

  wh_printer_t printer;  // Its program is NULL where generic text goes straight to a script.
  wh_syntax_t syntax;    // Of the result, and of what a script gets.
  const char *output;
  wh_strings_t chosen_passes;  // Empty for all.
  wh_strings_t skipped_passes;
  size_t jobs;
  size_t repeats;   // How often a candidate may be run before it counts as not failing.
  double started;   // By wh_clock_now.
  double deadline;  // Likewise.
  bool is_fresh;    // Discard the journal of an earlier run.
  bool wants_triggers;
  bool stops_at_cut;            // Only remove things, and try no guard and no stock commands.
  bool skips_others;            // Set no other failure aside.
  bool confirms_once;           // Make no further runs to see whether the failure is flaky.
  const wh_verdict_t *verdict;  // The subject's, if the caller has it already. Else NULL.
} wh_task_t;

// Starts the clock. The goal is the subject's first failure, and zero `seconds` is no limit.
wh_task_t wh_task_make(const wh_subject_t *subject, const char *output, size_t jobs,
                       double seconds);

// Makes what the user named with `--good` the task's one guard.
wh_status_t wh_task_name_good(wh_arena_t *arena, const char *choice, wh_task_t *task,
                              wh_error_t *err);

// Changes with all that decides whether a candidate is kept.
wh_key_t wh_task_key(const wh_task_t *task);

#endif
