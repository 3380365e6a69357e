// suite/run/minimize.h: reduces and bisects one case for each cause that is neither known nor
// drafted.
#ifndef WH_SUITE_RUN_MINIMIZE_H
#define WH_SUITE_RUN_MINIMIZE_H

#include "suite/report/summary.h"
#include "suite/run/run.h"

typedef struct {
  wh_suite_t *suite;
  wh_db_t *db;
  const wh_config_run_t *config_run;
  const wh_summary_t *summary;
  const char *folder;  // Gets a folder for each cause, with the same files as the database.
  double seconds;      // For each reduction.
} wh_minimizer_t;

wh_status_t wh_minimize(wh_arena_t *arena, const wh_minimizer_t *minimizer, wh_error_t *err);

#endif
