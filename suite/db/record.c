// suite/db/record.c: the statements that write to a suite's database.
#include "suite/db/record.h"

#include <stdlib.h>

#include "suite/db/sql.h"

#define NOW "strftime('%Y-%m-%dT%H:%M:%SZ', 'now')"

static void add_to_key(wh_sql_row_t *row, void *key) {
  wh_key_add_string(key, wh_sql_text(row));
}

wh_status_t wh_db_begin_run(wh_db_t *db, wh_key_t plan, wh_suite_run_t *run, wh_error_t *err) {
  wh_key_t key = plan;
  WH_TRY(wh_sql_query(db->arena, db,
                      "SELECT uid FROM runs WHERE suite = ? AND config = ? AND finished NOT NULL"
                      " ORDER BY uid",
                      WH_VALUES(WH_TEXT(run->suite), WH_TEXT(run->config)), add_to_key, &key, err));
  const char *uid = wh_key_name(db->arena, key);
  WH_TRY(wh_sql_run(
      db,
      "INSERT OR IGNORE INTO runs (uid, plan, suite, config, target, iree, iree_commit, iree_date,"
      " flags, label, case_count, config_file, started) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
      "?, " NOW ")",
      WH_VALUES(WH_TEXT(uid), WH_TEXT(wh_key_name(db->arena, plan)), WH_TEXT(run->suite),
                WH_TEXT(run->config), WH_TEXT(run->target), WH_TEXT(run->iree),
                WH_TEXT(run->iree_commit), WH_TEXT(run->iree_date), WH_TEXT(run->flags),
                WH_TEXT(run->label), WH_INT(run->case_count), WH_TEXT(run->config_file)),
      NULL, err));
  return wh_sql_run(db, "SELECT id FROM runs WHERE uid = ?", WH_VALUES(WH_TEXT(uid)), &run->id,
                    err);
}

wh_status_t wh_db_finish_run(wh_db_t *db, int64_t run, wh_error_t *err) {
  return wh_sql_run(db,
                    "UPDATE runs SET finished = " NOW
                    " WHERE id = ?1 AND finished IS NULL"
                    " AND case_count = (SELECT count(*) FROM results WHERE run_id = ?1)",
                    WH_VALUES(WH_INT(run)), NULL, err);
}

// Takes the reference. Gives NULL for `null`, or else a string to free.
static char *spell(json_t *json) {
  char *text = json_is_null(json) ? NULL : json_dumps(json, JSON_COMPACT);
  json_decref(json);
  return text;
}

wh_status_t wh_db_add_verdict(wh_db_t *db, const char *key, const char *rules,
                              wh_verdict_row_t *row, wh_error_t *err) {
  wh_suite_verdict_t *verdict = &row->verdict;
  // What was believed before no longer is.
  if (verdict->is_flaky)
    WH_TRY(wh_sql_run(db, "UPDATE verdicts SET key = NULL WHERE key = ?", WH_VALUES(WH_TEXT(key)),
                      NULL, err));
  char *survey = spell(wh_suite_survey_to_json(&verdict->survey));
  char *speed = spell(wh_suite_speed_to_json(&verdict->speed));
  wh_status_t status = wh_sql_run(
      db,
      "INSERT INTO verdicts (uid, key, outcome, stage, class, signature, cause, message, op,"
      " compile_seconds, is_flaky, evidence, log, rules, origin, survey, compile_cpu_seconds, "
      "speed)"
      " VALUES (hex(randomblob(12)), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      WH_VALUES(WH_TEXT(row->is_lasting ? key : NULL),
                WH_TEXT(wh_case_outcome_name(verdict->outcome)),
                WH_TEXT(wh_stage_name(verdict->stage)), WH_TEXT(verdict->class),
                WH_TEXT(verdict->signature), WH_TEXT(verdict->cause), WH_TEXT(verdict->message),
                WH_TEXT(verdict->op), WH_REAL(verdict->compile_seconds), WH_INT(verdict->is_flaky),
                WH_TEXT(row->evidence), WH_TEXT(row->log), WH_TEXT(rules), WH_TEXT(verdict->origin),
                WH_TEXT(survey), WH_REAL(verdict->compile_cpu_seconds), WH_TEXT(speed)),
      NULL, err);
  free(survey);
  free(speed);
  verdict->id = sqlite3_last_insert_rowid(db->handle);
  return status;
}

wh_status_t wh_db_add_result(wh_db_t *db, int64_t run, const wh_suite_result_t *result,
                             const char *command, wh_error_t *err) {
  if (!wh_string_equal(command, result->verdict->command))
    WH_TRY(wh_sql_run(db, "UPDATE verdicts SET command = ? WHERE id = ?",
                      WH_VALUES(WH_TEXT(command), WH_INT(result->verdict->id)), NULL, err));
  WH_TRY(wh_sql_run(db, "INSERT OR IGNORE INTO cases (name) VALUES (?)",
                    WH_VALUES(WH_TEXT(result->name)), NULL, err));
  return wh_sql_run(
      db,
      "INSERT OR REPLACE INTO results (run_id, case_id, verdict_id, expected, is_expected)"
      " SELECT ?, id, ?, ?, ? FROM cases WHERE name = ?",
      WH_VALUES(WH_INT(run), WH_INT(result->verdict->id), WH_TEXT(result->expected),
                WH_INT(result->is_expected), WH_TEXT(result->name)),
      NULL, err);
}

wh_status_t wh_db_reword(wh_db_t *db, const char *name, const char *rules,
                         const wh_suite_verdict_t *verdict, wh_error_t *err) {
  WH_TRY(wh_sql_run(
      db,
      "UPDATE verdicts SET key = NULL, rules = ?1, class = ?2, signature = ?3, cause = ?4, op = ?5"
      " WHERE id IN (SELECT verdict_id FROM runs CROSS JOIN results ON run_id = runs.id"
      "              AND case_id = (SELECT id FROM cases WHERE name = ?6))"
      " AND rules != ?1 AND cause != ?4 AND outcome = 'failed' AND message = ?7"
      " AND (op IS NULL OR ?5 IS NULL OR op = ?5 OR signature = ?8)",
      WH_VALUES(WH_TEXT(rules), WH_TEXT(verdict->class), WH_TEXT(verdict->signature),
                WH_TEXT(verdict->cause), WH_TEXT(verdict->op), WH_TEXT(name),
                WH_TEXT(verdict->message), WH_TEXT(verdict->former_signature)),
      NULL, err));
  if (sqlite3_changes(db->handle)) db->verdicts = (wh_map_t){db->arena};
  return WH_OK;
}

static wh_status_t add_cause(wh_db_t *db, const wh_cause_t *cause, wh_cause_files_t files,
                             wh_error_t *err) {
  WH_TRY(wh_sql_run(db, "INSERT OR IGNORE INTO causes (cause) VALUES (?)",
                    WH_VALUES(WH_TEXT(cause->cause)), NULL, err));
  WH_TRY(wh_sql_run(
      db,
      "UPDATE causes SET case_name = ifnull(?, case_name), reproducer = ifnull(?, reproducer),"
      " command = ifnull(?, command), last_good = ifnull(?, last_good),"
      " first_bad = ifnull(?, first_bad), fixed_in = ifnull(?, fixed_in), draft = ifnull(?, draft),"
      " known_bug = ifnull(?, known_bug), source = ifnull(?, source) WHERE cause = ?",
      WH_VALUES(WH_TEXT(cause->case_name), WH_TEXT(cause->reproducer), WH_TEXT(cause->command),
                WH_TEXT(cause->last_good), WH_TEXT(cause->first_bad), WH_TEXT(cause->fixed_in),
                WH_TEXT(cause->draft), WH_TEXT(cause->known_bug), WH_TEXT(cause->source),
                WH_TEXT(cause->cause)),
      NULL, err));
  for (size_t i = 0; i < files.count; i++)
    WH_TRY(wh_sql_run(db,
                      "INSERT OR REPLACE INTO attachments (cause, name, content) VALUES (?, ?, ?)",
                      WH_VALUES(WH_TEXT(cause->cause), WH_TEXT(files.items[i].name),
                                WH_BLOB(files.items[i].content)),
                      NULL, err));
  return WH_OK;
}

wh_status_t wh_db_add_cause(wh_db_t *db, const wh_cause_t *cause, wh_cause_files_t files,
                            wh_error_t *err) {
  WH_TRY(wh_sql_begin(db, err));
  return wh_sql_end(db, add_cause(db, cause, files, err), err);
}
