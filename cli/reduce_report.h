// cli/reduce_report.h: what `whittle reduce` prints.
#ifndef WH_CLI_REDUCE_REPORT_H
#define WH_CLI_REDUCE_REPORT_H

#include "cli/setup.h"
#include "reducer/output/model_file.h"
#include "reducer/output/to_pass.h"
#include "study/guilty_pass.h"

typedef struct {
  const wh_options_t *options;
  const wh_setup_t *setup;
  const wh_task_t *task;
  const wh_reduction_t *reduction;
  const wh_model_file_t *model;
  wh_pass_form_t pass_form;
  wh_guilty_pass_t guilty;  // In its place, for a wrong result.
} wh_reduce_report_t;

// Returns the exit code.
int wh_report_reduction(wh_arena_t *arena, const wh_reduce_report_t *report);
void wh_report_passes(bool wants_json);

#endif
