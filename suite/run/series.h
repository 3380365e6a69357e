// suite/run/series.h: decides which series of the history each config goes on with.
#ifndef WH_SUITE_RUN_SERIES_H
#define WH_SUITE_RUN_SERIES_H

#include "suite/run/run.h"

// A series has its config's name, or `name` unless that is NULL. Several of IREE's own configs
// share one, so a file that finds its name taken by another file goes by the name of the file
// instead.
wh_status_t wh_series_name(const wh_suite_t *suite, wh_db_t *db, const char *name,
                           wh_config_runs_t config_runs, wh_error_t *err);

#endif
