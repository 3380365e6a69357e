// suite/schema.c: the database's tables, and how a file is brought up to date.
#include "base/file.h"
#include "suite/history.h"
#include "suite/sql.h"

enum { APPLICATION_ID = 0x77687474, WAIT_FOR_WRITERS_MS = 120 * 1000 };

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
};

static wh_status_t read_version(wh_db_t *db, int64_t *out_version, wh_error_t *err) {
  // One statement, since another run may be making the tables.
  WH_TRY(
      wh_sql_run(db,
                 "SELECT CASE WHEN application_id = ? OR NOT EXISTS (SELECT 1 FROM sqlite_master)"
                 " THEN user_version ELSE -1 END FROM pragma_application_id, pragma_user_version",
                 WH_VALUES(WH_INT(APPLICATION_ID)), out_version, err));
  if (*out_version < 0)
    return wh_error_set(err, WH_INVALID, "%s is not a database of whittle's", db->path);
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

static void close_handle(void *handle) {
  sqlite3_close_v2(handle);
}

// It keeps SQLite's default journal, since a write-ahead log cannot lie on a network file system.
wh_status_t wh_db_open(wh_arena_t *arena, const char *path, bool may_create, wh_db_t **out_db,
                       wh_error_t *err) {
  if (!may_create && !wh_file_exists(path))
    return wh_error_set(err, WH_INVALID, "there is no database %s; 'whittle suite run' makes one",
                        path);
  if (may_create) WH_TRY(wh_folder_make(wh_path_folder(arena, path), err));
  wh_db_t *db = *out_db = WH_NEW(arena, wh_db_t, 1);
  *db = (wh_db_t){arena, path, NULL, {arena}, {arena}};
  int code = sqlite3_open_v2(wh_path_absolute(arena, path), &db->handle,
                             SQLITE_OPEN_READWRITE | (may_create ? SQLITE_OPEN_CREATE : 0), NULL);
  wh_arena_defer(arena, close_handle, db->handle);
  if (code != SQLITE_OK)
    return wh_error_set(err, WH_INVALID, "cannot open %s: %s", path, sqlite3_errstr(code));
  sqlite3_busy_timeout(db->handle, WAIT_FOR_WRITERS_MS);
  int64_t version = 0;
  WH_TRY(read_version(db, &version, err));
  if (version == (int64_t)WH_COUNT_OF(migrations)) return WH_OK;
  WH_TRY(wh_sql_begin(db, err));
  return wh_sql_end(db, migrate(db, err), err);
}
