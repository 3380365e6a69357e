// cli/suite.h: the verbs of `whittle suite`. Their operands come without the verb.
#ifndef WH_CLI_SUITE_H
#define WH_CLI_SUITE_H

#include "cli/commands.h"
#include "suite/run.h"
#include "suite/summary.h"

wh_status_t wh_command_suite_run(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                 wh_error_t *err);
wh_status_t wh_command_suite_changes(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                     wh_error_t *err);
wh_status_t wh_command_suite_runs(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                  wh_error_t *err);
wh_status_t wh_command_suite_merge(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                   wh_error_t *err);

// Has a cluster do what `suite run` would do here.
wh_status_t wh_suite_run_on_slurm(const wh_options_t *options, wh_suite_t *suite, wh_db_t *db,
                                  wh_sittings_t sittings, wh_error_t *err);

// Prints them, and writes the files that were asked for. `json` has more keys, or is NULL.
wh_status_t wh_report_summaries(wh_arena_t *arena, const wh_options_t *options,
                                wh_summaries_t summaries, json_t *json, wh_error_t *err);

#endif
