// suite/db/merge.c: adds one database to another, going by the ids that hold across files.
#include "base/file.h"
#include "base/job.h"
#include "suite/db/record.h"
#include "suite/db/sql.h"

#define RUN_COLUMNS                                                                                \
  "plan, suite, config, target, iree, iree_commit, iree_date, flags, label, case_count, started, " \
  "finished, config_file"
#define VERDICT_COLUMNS                                                                        \
  "uid, key, outcome, stage, class, signature, cause, message, op, compile_seconds, is_flaky," \
  " command, evidence, log, rules, origin, survey, compile_cpu_seconds, speed"

typedef struct {
  int64_t id;
  const char *uid;
  const char *started;
} source_t;

typedef WH_LIST(source_t) sources_t;

static void take_source(wh_sql_row_t *row, void *sources) {
  source_t source = {wh_sql_integer(row)};
  source.uid = wh_sql_text(row);
  source.started = wh_sql_text(row);
  WH_PUSH(row->arena, *(sources_t *)sources, source);
}

// Shards that start from no history give the same uid each night that nothing changes. One that
// started after that run had finished belongs to the next.
static wh_status_t choose_uid(wh_db_t *db, source_t *source, wh_error_t *err) {
  for (;;) {
    int64_t is_over = 0;
    WH_TRY(wh_sql_run(db, "SELECT finished < ? FROM main.runs WHERE uid = ?",
                      WH_VALUES(WH_TEXT(source->started), WH_TEXT(source->uid)), &is_over, err));
    if (!is_over) return WH_OK;
    wh_key_t next = {0};
    wh_key_add_string(&next, source->uid);
    source->uid = wh_key_name(db->arena, next);
  }
}

static wh_status_t merge_run(wh_db_t *db, source_t source, wh_error_t *err) {
  WH_TRY(choose_uid(db, &source, err));
  int64_t run = 0;
  WH_TRY(wh_sql_run(db,
                    "INSERT OR IGNORE INTO main.runs (uid, " RUN_COLUMNS ") SELECT ?, " RUN_COLUMNS
                    " FROM other.runs WHERE id = ?",
                    WH_VALUES(WH_TEXT(source.uid), WH_INT(source.id)), NULL, err));
  // Most runs in a shard's file are the history that it started from.
  WH_TRY(wh_sql_run(db,
                    "SELECT id FROM main.runs WHERE uid = ? AND (finished IS NULL OR NOT EXISTS"
                    " (SELECT 1 FROM main.results WHERE run_id = runs.id))",
                    WH_VALUES(WH_TEXT(source.uid)), &run, err));
  if (!run) return WH_OK;
  WH_TRY(wh_sql_run(
      db,
      "INSERT OR REPLACE INTO main.results (run_id, case_id, verdict_id, expected, is_expected)"
      " SELECT ?1, c.id, v.id, r.expected, r.is_expected FROM other.results r"
      " JOIN other.cases oc ON oc.id = r.case_id JOIN main.cases c ON c.name = oc.name"
      " JOIN other.verdicts ov ON ov.id = r.verdict_id JOIN main.verdicts v ON v.uid = ov.uid"
      " WHERE r.run_id = ?2 AND v.id >= ifnull((SELECT verdict_id FROM main.results"
      "                                         WHERE run_id = ?1 AND case_id = c.id), 0)",
      WH_VALUES(WH_INT(run), WH_INT(source.id)), NULL, err));
  return wh_db_finish_run(db, run, err);
}

static wh_status_t merge_attached(wh_db_t *db, wh_error_t *err) {
  WH_TRY(wh_sql_script(
      db,
      "INSERT OR IGNORE INTO main.cases (name) SELECT name FROM other.cases ORDER BY id;"
      "INSERT OR IGNORE INTO main.verdicts (" VERDICT_COLUMNS ") SELECT " VERDICT_COLUMNS
      " FROM other.verdicts ORDER BY id;"
      // A shard may have reworded a verdict, or stopped trusting it.
      "UPDATE main.verdicts SET (key, rules, class, signature, cause, op) ="
      " (SELECT key, rules, class, signature, cause, op FROM other.verdicts o WHERE o.uid = "
      "verdicts.uid)"
      " WHERE key NOT NULL AND uid IN (SELECT uid FROM other.verdicts WHERE key IS NULL);"
      "DELETE FROM main.causes WHERE draft IS NULL AND cause IN (SELECT cause FROM other.causes);"
      "INSERT OR IGNORE INTO main.causes SELECT * FROM other.causes;"
      "INSERT OR IGNORE INTO main.attachments SELECT * FROM other.attachments;",
      err));
  sources_t sources = {0};
  WH_TRY(wh_sql_query(db->arena, db, "SELECT id, uid, started FROM other.runs ORDER BY started, id",
                      NULL, take_source, &sources, err));
  for (size_t i = 0; i < sources.count; i++) WH_TRY(merge_run(db, sources.items[i], err));
  return WH_OK;
}

static wh_status_t merge_file(wh_arena_t *arena, wh_db_t *db, const char *path, wh_error_t *err) {
  // Opening it checks its version, and brings it up to date.
  wh_db_t *other = NULL;
  WH_TRY(wh_db_open(arena, path, false, &other, err));
  WH_TRY(wh_sql_run(db, "ATTACH ? AS other", WH_VALUES(WH_TEXT(other->file)), NULL, err));
  wh_status_t status = wh_sql_begin(db, err);
  if (status == WH_OK) status = wh_sql_end(db, merge_attached(db, err), err);
  db->verdicts = (wh_map_t){db->arena};
  wh_status_t detached =
      wh_sql_script(db, "DETACH other", status == WH_OK ? err : &(wh_error_t){0});
  if (status == WH_INVALID)
    return wh_error_set(err, status,
                        "%s or %s is damaged, and neither was changed; 'PRAGMA integrity_check' in "
                        "sqlite3 tells which",
                        path, db->path);
  return status == WH_OK ? detached : wh_error_wrap(err, status, "merging %s", path);
}

wh_status_t wh_db_merge(wh_db_t *db, const char *path, wh_error_t *err) {
  if (wh_jobs_caught_signal()) return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  if (wh_file_is_same(path, db->path)) return WH_OK;
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = merge_file(arena, db, path, err);
  wh_arena_destroy(arena);
  return status;
}
