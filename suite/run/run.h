// suite/run/run.h: gives every case of a suite a result under each config.
#ifndef WH_SUITE_RUN_RUN_H
#define WH_SUITE_RUN_RUN_H

#include "suite/config/config.h"
#include "suite/suite.h"

typedef struct {
  const wh_config_t *config;
  const wh_config_list_t *places;  // Of the suite's entries.
  int64_t run;
  size_t judged;  // The others were remembered or skipped.
} wh_config_run_t;

typedef WH_LIST(wh_config_run_t) wh_config_runs_t;

// Gets the toolchains, checks the config against the suite, and opens the run. Judges nothing.
wh_status_t wh_suite_begin(wh_suite_t *suite, wh_db_t *db, wh_config_run_t *config_run,
                           wh_error_t *err);
// Does that for each, and records each result as it comes.
wh_status_t wh_suite_run(wh_suite_t *suite, wh_db_t *db, wh_config_runs_t config_runs,
                         wh_error_t *err);

#endif
