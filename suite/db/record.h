// suite/db/record.h: writes to a suite's database.
#ifndef WH_SUITE_DB_RECORD_H
#define WH_SUITE_DB_RECORD_H

#include "suite/run/judge.h"

// Sets the run's id. The shards of a run, and a killed run and its sequel, all get the same one:
// they have the same `plan`, and follow the same finished run.
wh_status_t wh_db_begin_run(wh_db_t *db, wh_key_t plan, wh_suite_run_t *run, wh_error_t *err);
// Does nothing while a result is missing.
wh_status_t wh_db_finish_run(wh_db_t *db, int64_t run, wh_error_t *err);

// Sets the verdict's id. `rules` names those that made its signature.
wh_status_t wh_db_add_verdict(wh_db_t *db, const char *key, const char *rules,
                              wh_verdict_row_t *row, wh_error_t *err);
// `command` takes the place of the verdict's, since the suite may have moved.
wh_status_t wh_db_add_result(wh_db_t *db, int64_t run, const wh_suite_result_t *result,
                             const char *command, wh_error_t *err);

// Gives the case's earlier verdicts the wording of this one, where the evidence is the same and
// only the rules differ. Otherwise a new whittle would look like a new bug.
wh_status_t wh_db_reword(wh_db_t *db, const char *name, const char *rules,
                         const wh_suite_verdict_t *verdict, wh_error_t *err);

// What is NULL in `cause` stays as it was.
wh_status_t wh_db_add_cause(wh_db_t *db, const wh_cause_t *cause, wh_cause_files_t files,
                            wh_error_t *err);

// Adds all that the database at `path` has. Doing that twice changes nothing.
wh_status_t wh_db_merge(wh_db_t *db, const char *path, wh_error_t *err);

#endif
