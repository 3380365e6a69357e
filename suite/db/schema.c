// suite/db/schema.c: the database's tables, and how a file is opened, checked and brought up to
// date.
#include <sys/stat.h>
#include <unistd.h>

#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/job.h"
#include "suite/db/checksums.h"
#include "suite/db/history.h"
#include "suite/db/sql.h"

enum { APPLICATION_ID = 0x77687474, STEPS_BETWEEN_SIGNAL_CHECKS = 100000 };
// For another program's lock: a pause of 10 ms, a note after 5 s, and an error after 2 minutes.
enum { PAUSE_MS = 10, PAUSES_BEFORE_NOTE = 500, MOST_PAUSES = 12000 };

// The one at index N takes a file from version N to the next. Never change one: add another.
static const char *const migrations[] = {
    "CREATE TABLE runs (id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, plan TEXT NOT NULL,"
    "  suite TEXT NOT NULL, config TEXT NOT NULL, target TEXT NOT NULL, iree TEXT NOT NULL,"
    "  iree_commit TEXT, iree_date TEXT, flags TEXT NOT NULL, label TEXT,"
    "  case_count INTEGER NOT NULL, started TEXT NOT NULL, finished TEXT);"
    "CREATE TABLE cases (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);"
    "CREATE TABLE verdicts (id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, key TEXT,"
    "  outcome TEXT NOT NULL, stage TEXT, class TEXT NOT NULL, signature TEXT NOT NULL,"
    "  cause TEXT NOT NULL, message TEXT NOT NULL, op TEXT, compile_seconds REAL NOT NULL,"
    "  is_flaky INTEGER NOT NULL, command TEXT, evidence TEXT, log TEXT, rules TEXT);"
    "CREATE INDEX verdicts_by_key ON verdicts (key);"
    "CREATE TABLE results (run_id INTEGER NOT NULL REFERENCES runs,"
    "  case_id INTEGER NOT NULL REFERENCES cases, verdict_id INTEGER NOT NULL REFERENCES verdicts,"
    "  expected TEXT, is_expected INTEGER NOT NULL, PRIMARY KEY (run_id, case_id)) WITHOUT ROWID;"
    "CREATE TABLE causes (cause TEXT PRIMARY KEY, case_name TEXT, reproducer TEXT, command TEXT,"
    "  last_good TEXT, first_bad TEXT, fixed_in TEXT, draft TEXT, known_bug TEXT, source TEXT);"
    "CREATE TABLE attachments (cause TEXT NOT NULL, name TEXT NOT NULL, content BLOB NOT NULL,"
    "  PRIMARY KEY (cause, name));",

    // The survey is JSON, as suite/db/blockers.h spells it.
    "ALTER TABLE verdicts ADD COLUMN origin TEXT;"
    "ALTER TABLE verdicts ADD COLUMN survey TEXT;",

    // The speed is JSON, as suite/db/speed.h spells it.
    "ALTER TABLE verdicts ADD COLUMN compile_cpu_seconds REAL;"
    "ALTER TABLE verdicts ADD COLUMN speed TEXT;"
    "ALTER TABLE runs ADD COLUMN config_file TEXT;",
};

// Zero for a file with nothing in it.
static wh_status_t read_version(wh_db_t *db, int64_t *out_version, wh_error_t *err) {
  WH_TRY(wh_sql_run(db,
                    "SELECT CASE WHEN application_id = ? AND user_version > 0 THEN user_version"
                    " WHEN application_id OR user_version OR EXISTS (SELECT 1 FROM sqlite_master)"
                    " THEN -1 ELSE 0 END FROM pragma_application_id, pragma_user_version",
                    WH_VALUES(WH_INT(APPLICATION_ID)), out_version, err));
  if (*out_version < 0)
    return wh_error_set(err, WH_INVALID,
                        "%s is not a database of whittle's; --db names another file", db->path);
  if (*out_version > (int64_t)WH_COUNT_OF(migrations))
    return wh_error_set(err, WH_INVALID,
                        "%s is of version %lld, and this whittle reads up to %zu; upgrade whittle",
                        db->path, (long long)*out_version, WH_COUNT_OF(migrations));
  return WH_OK;
}

static wh_status_t migrate(wh_db_t *db, wh_error_t *err) {
  int64_t version = 0;
  WH_TRY(read_version(db, &version, err));
  for (size_t i = (size_t)version; i < WH_COUNT_OF(migrations); i++)
    WH_TRY(wh_sql_script(db, migrations[i], err));
  return wh_sql_script(
      db,
      wh_string_format(db->arena, "PRAGMA application_id = %d; PRAGMA user_version = %zu",
                       APPLICATION_ID, WH_COUNT_OF(migrations)),
      err);
}

// SQLite finds damage only in the pages that it reads, and would write to the others. It also takes
// what is missing of a last page for zeros.
static wh_status_t inspect(wh_db_t *db, int64_t *out_version, wh_error_t *err) {
  WH_TRY(read_version(db, out_version, err));
  int64_t page_size = 0, is_sound = 0;
  struct stat about;
  WH_TRY(wh_sql_run(db, "PRAGMA page_size", NULL, &page_size, err));
  if (stat(db->path, &about) == 0 && about.st_size % page_size)
    return wh_sql_damaged(db, "it is cut short", err);
  WH_TRY(
      wh_sql_run(db, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)", NULL, &is_sound, err));
  if (!is_sound) return wh_sql_damaged(db, "it fails SQLite's quick_check", err);
  return wh_checksums_verify(db, err);
}

static wh_status_t prepare_to_write(wh_db_t *db, bool is_old, wh_error_t *err) {
  WH_TRY(wh_sql_begin(db, err));
  wh_status_t status = is_old ? migrate(db, err) : WH_OK;
  return wh_sql_end(db, status == WH_OK ? wh_checksums_keep(db, err) : status, err);
}

static void close_handle(void *handle) {
  sqlite3_close_v2(handle);
}

static int is_interrupted(void *unused) {
  (void)unused;
  return wh_jobs_caught_signal();
}

static int wait_for_lock(void *db, int pauses) {
  if (pauses == PAUSES_BEFORE_NOTE)
    wh_event_note("waiting for another program to unlock %s", ((wh_db_t *)db)->path);
  sqlite3_sleep(PAUSE_MS);
  return pauses < MOST_PAUSES && !wh_jobs_caught_signal();
}

// It keeps SQLite's default journal, since a write-ahead log cannot lie on a network file system.
// Even a reader asks to write, so that it can roll back what a killed run had begun.
static wh_status_t connect_to(wh_arena_t *arena, const char *path, const char *file,
                              bool may_create, wh_db_t **out_db, wh_error_t *err) {
  wh_db_t *db = *out_db = WH_NEW(arena, wh_db_t, 1);
  *db = (wh_db_t){arena, path, file, NULL, {arena}, {arena}};
  int code = sqlite3_open_v2(file, &db->handle,
                             SQLITE_OPEN_READWRITE | (may_create ? SQLITE_OPEN_CREATE : 0), NULL);
  wh_arena_defer(arena, close_handle, db->handle);
  if (code != SQLITE_OK)
    return wh_error_set(err, WH_SYSTEM,
                        "cannot open or create the database %s; --db names another file", path);
  sqlite3_busy_handler(db->handle, wait_for_lock, db);
  sqlite3_progress_handler(db->handle, STEPS_BETWEEN_SIGNAL_CHECKS, is_interrupted, NULL);
  return WH_OK;
}

// SQLite's journal goes beside the file.
static bool is_writable(const wh_db_t *db) {
  return !sqlite3_db_readonly(db->handle, "main") &&
         access(wh_path_folder(db->arena, db->file), W_OK) == 0;
}

static wh_status_t connect_to_copy(wh_db_t *db, wh_db_t **out_copy, wh_error_t *err) {
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(db->arena, &folder, err));
  const char *file = wh_path_join(db->arena, folder, WH_DEFAULT_DB);
  WH_TRY(wh_sql_run(db, "VACUUM INTO ?", WH_VALUES(WH_TEXT(file)), NULL, err));
  return connect_to(db->arena, db->path, file, false, out_copy, err);
}

wh_status_t wh_db_open(wh_arena_t *arena, const char *path, bool will_write, wh_db_t **out_db,
                       wh_error_t *err) {
  if (!will_write && !wh_file_exists(path))
    return wh_error_set(err, WH_INVALID, "there is no database %s; 'whittle suite run' makes one",
                        path);
  if (will_write) WH_TRY(wh_folder_make(wh_path_folder(arena, path), err));
  WH_TRY(connect_to(arena, path, wh_path_absolute(arena, path), will_write, out_db, err));
  wh_db_t *db = *out_db;
  if (will_write && sqlite3_db_readonly(db->handle, "main"))
    return wh_error_set(err, WH_SYSTEM, "%s is read-only; copy it, and name the copy with --db",
                        path);
  int64_t version = 0;
  // One transaction, since another run may be writing.
  WH_TRY(wh_sql_script(db, "BEGIN", err));
  WH_TRY(wh_sql_end(db, inspect(db, &version, err), err));
  bool is_old = version < (int64_t)WH_COUNT_OF(migrations);
  if (!is_old && !will_write) return WH_OK;
  if (!version && !will_write)
    return wh_error_set(err, WH_INVALID,
                        "%s is empty; restore a copy, or let 'whittle suite run' start a history",
                        path);
  if (!will_write && !is_writable(db)) WH_TRY(connect_to_copy(db, out_db, err));
  return prepare_to_write(*out_db, is_old, err);
}

wh_status_t wh_db_open_again(wh_arena_t *arena, const wh_db_t *db, wh_db_t **out_db,
                             wh_error_t *err) {
  return connect_to(arena, db->path, db->file, false, out_db, err);
}
