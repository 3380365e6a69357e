// suite/db/sql.h: SQLite statements that bind their arguments and report their errors in whittle's
// way.
#ifndef WH_SUITE_DB_SQL_H
#define WH_SUITE_DB_SQL_H

#include <sqlite3.h>

#include "base/map.h"

typedef struct wh_db {
  wh_arena_t *arena;
  const char *path;  // For messages.
  const char *file;  // Absolute. It is another file where an old one was migrated in a copy.
  sqlite3 *handle;
  wh_map_t statements;  // By their text.
  wh_map_t verdicts;    // Those that were read, by their ids.
} wh_db_t;

// One row of a query. Its strings are copied into `arena`.
typedef struct {
  wh_arena_t *arena;
  sqlite3_stmt *statement;
  int column;  // The next to be taken.
} wh_sql_row_t;

// Each takes the row's next column.
const char *wh_sql_text(wh_sql_row_t *row);
int64_t wh_sql_integer(wh_sql_row_t *row);
double wh_sql_real(wh_sql_row_t *row);

typedef struct {
  enum { WH_SQL_END, WH_SQL_TEXT, WH_SQL_INTEGER, WH_SQL_REAL, WH_SQL_BLOB } kind;
  const char *text;  // May be NULL.
  int64_t integer;
  double real;
  wh_text_t blob;
} wh_sql_value_t;

#define WH_TEXT(value) ((wh_sql_value_t){WH_SQL_TEXT, .text = (value)})
#define WH_INT(value) ((wh_sql_value_t){WH_SQL_INTEGER, .integer = (int64_t)(value)})
#define WH_REAL(value) ((wh_sql_value_t){WH_SQL_REAL, .real = (value)})
#define WH_BLOB(value) ((wh_sql_value_t){WH_SQL_BLOB, .blob = (value)})
#define WH_VALUES(...) ((const wh_sql_value_t[]){__VA_ARGS__, {WH_SQL_END}})

// Calls `take` for each row. `sql` is one statement, and lives as long as `db`. `values` may be
// NULL.
wh_status_t wh_sql_query(wh_arena_t *arena, wh_db_t *db, const char *sql,
                         const wh_sql_value_t *values,
                         void (*take)(wh_sql_row_t *row, void *context), void *context,
                         wh_error_t *err);
// Gives the first column of the last row, or zero. `out_number` may be NULL.
wh_status_t wh_sql_run(wh_db_t *db, const char *sql, const wh_sql_value_t *values,
                       int64_t *out_number, wh_error_t *err);
// Any number of statements.
wh_status_t wh_sql_script(wh_db_t *db, const char *sql, wh_error_t *err);

// Says that the file is damaged, and what to do about it.
wh_status_t wh_sql_damaged(const wh_db_t *db, const char *how, wh_error_t *err);

// Waits for other writers.
wh_status_t wh_sql_begin(wh_db_t *db, wh_error_t *err);
// Commits if `status` is WH_OK, and otherwise rolls back and returns it.
wh_status_t wh_sql_end(wh_db_t *db, wh_status_t status, wh_error_t *err);

#endif
