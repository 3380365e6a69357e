// reducer/task.h: what the user asks of one reduction.
#ifndef WH_REDUCER_TASK_H
#define WH_REDUCER_TASK_H

#include "cases/case.h"
#include "oracle/verdict.h"
#include "reducer/goal.h"

typedef struct {
  const wh_case_t *source;
  wh_subject_t subject;  // With a script, the flags are its arguments.
  wh_goal_t goal;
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
  bool wants_explanation;
} wh_task_t;

#endif
