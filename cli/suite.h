// cli/suite.h: what the verbs of `whittle suite` share.
#ifndef WH_CLI_SUITE_H
#define WH_CLI_SUITE_H

#include "cli/commands.h"
#include "suite/report/summary.h"
#include "suite/run/run.h"

// Has a cluster do what `suite run` would do here.
wh_status_t wh_suite_run_on_slurm(const wh_options_t *options, wh_suite_t *suite, wh_db_t *db,
                                  wh_config_runs_t config_runs, wh_error_t *err);

// Prints them, and writes the files that were asked for. `json` has more keys, or is NULL.
wh_status_t wh_report_summaries(wh_arena_t *arena, const wh_options_t *options,
                                wh_summaries_t summaries, json_t *json, wh_error_t *err);

#endif
