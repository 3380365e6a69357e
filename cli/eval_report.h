// cli/eval_report.h: what `whittle eval` prints.
#ifndef WH_CLI_EVAL_REPORT_H
#define WH_CLI_EVAL_REPORT_H

#include "base/clock.h"
#include "cli/setup.h"
#include "oracle/eval/evaluate.h"

typedef struct {
  const wh_options_t *options;
  const wh_setup_t *setup;
  wh_evaluation_t evaluation;
  const char *lowered_because;  // NULL if the module was evaluated as it is.
  wh_strings_t sizes;           // The dynamic ones that were drawn.
  bool may_be_rounding;         // The checks that failed are within what rounding allows.
  double started;               // By wh_clock_now.
  double parsed;
  double evaluated;
} wh_eval_report_t;

// Returns the exit code.
int wh_report_evaluation(wh_arena_t *arena, const wh_eval_report_t *report);
void wh_report_ops(wh_arena_t *arena, bool wants_json);

#endif
