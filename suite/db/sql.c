// suite/db/sql.c: binds and runs SQL statements, preparing each once.
#include "suite/db/sql.h"

#include <string.h>

#include "base/job.h"

const char *wh_sql_text(wh_sql_row_t *row) {
  const char *text = (const char *)sqlite3_column_text(row->statement, row->column++);
  return text ? wh_string_copy(row->arena, wh_text_of(text)) : NULL;
}

int64_t wh_sql_integer(wh_sql_row_t *row) {
  return sqlite3_column_int64(row->statement, row->column++);
}

double wh_sql_real(wh_sql_row_t *row) {
  return sqlite3_column_double(row->statement, row->column++);
}

wh_status_t wh_sql_damaged(const wh_db_t *db, const char *how, wh_error_t *err) {
  return wh_error_set(err, WH_INVALID,
                      "%s is damaged (%s), and was left as it is; restore a copy, or move it away "
                      "to start a new history",
                      db->path, how);
}

static wh_status_t fail(const wh_db_t *db, wh_error_t *err) {
  if (wh_jobs_caught_signal()) return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  int code = sqlite3_errcode(db->handle), number = sqlite3_system_errno(db->handle);
  const char *reason = sqlite3_errmsg(db->handle);
  const char *cure = "what it had is kept, so make room and repeat the command";
  if (code == SQLITE_NOTADB)
    return wh_error_set(err, WH_INVALID, "%s is not a database; --db names another file", db->path);
  if (code == SQLITE_CORRUPT) return wh_sql_damaged(db, reason, err);
  if (code != SQLITE_FULL) cure = "what it had is kept, and --db names another file";
  if (code == SQLITE_BUSY) cure = "end the program that holds it, and repeat the command";
  if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && number)
    reason = wh_string_format(db->arena, "%s (%s)", reason, strerror(number));
  return wh_error_set(err, WH_SYSTEM, "%s: %s; %s", db->path, reason, cure);
}

static void finalize(void *statement) {
  sqlite3_finalize(statement);
}

static sqlite3_stmt *prepare(wh_db_t *db, const char *sql) {
  sqlite3_stmt *statement = wh_map_get(&db->statements, wh_text_of(sql));
  if (statement) return statement;
  if (sqlite3_prepare_v2(db->handle, sql, -1, &statement, NULL) != SQLITE_OK) return NULL;
  wh_arena_defer(db->arena, finalize, statement);
  wh_map_put(&db->statements, wh_text_of(sql), statement);
  return statement;
}

static int bind(sqlite3_stmt *statement, int position, const wh_sql_value_t *value) {
  if (value->kind == WH_SQL_INTEGER) return sqlite3_bind_int64(statement, position, value->integer);
  if (value->kind == WH_SQL_REAL) return sqlite3_bind_double(statement, position, value->real);
  if (value->kind == WH_SQL_BLOB)
    return sqlite3_bind_blob64(statement, position, value->blob.size ? value->blob.data : "",
                               value->blob.size, SQLITE_STATIC);
  return sqlite3_bind_text(statement, position, value->text, -1, SQLITE_STATIC);
}

wh_status_t wh_sql_query(wh_arena_t *arena, wh_db_t *db, const char *sql,
                         const wh_sql_value_t *values,
                         void (*take)(wh_sql_row_t *row, void *context), void *context,
                         wh_error_t *err) {
  sqlite3_stmt *statement = prepare(db, sql);
  if (!statement) return fail(db, err);
  int code = SQLITE_OK;
  for (int i = 0; code == SQLITE_OK && values && values[i].kind != WH_SQL_END; i++)
    code = bind(statement, i + 1, &values[i]);
  while (code == SQLITE_OK || code == SQLITE_ROW) {
    code = sqlite3_step(statement);
    if (code == SQLITE_ROW) take(&(wh_sql_row_t){arena, statement}, context);
  }
  wh_status_t status = code == SQLITE_DONE ? WH_OK : fail(db, err);
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
  return status;
}

static void take_number(wh_sql_row_t *row, void *number) {
  *(int64_t *)number = wh_sql_integer(row);
}

wh_status_t wh_sql_run(wh_db_t *db, const char *sql, const wh_sql_value_t *values,
                       int64_t *out_number, wh_error_t *err) {
  int64_t number = 0;
  wh_status_t status = wh_sql_query(db->arena, db, sql, values, take_number, &number, err);
  if (out_number) *out_number = number;
  return status;
}

wh_status_t wh_sql_script(wh_db_t *db, const char *sql, wh_error_t *err) {
  return sqlite3_exec(db->handle, sql, NULL, NULL, NULL) == SQLITE_OK ? WH_OK : fail(db, err);
}

wh_status_t wh_sql_begin(wh_db_t *db, wh_error_t *err) {
  return wh_sql_script(db, "BEGIN IMMEDIATE", err);
}

wh_status_t wh_sql_end(wh_db_t *db, wh_status_t status, wh_error_t *err) {
  if (status == WH_OK) status = wh_sql_script(db, "COMMIT", err);
  if (status != WH_OK) sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
  return status;
}
