// suite/db/checksums.c: the database's checksums. A table's checksum is the XOR of its rows'
// hashes, so a write changes it in place.
//
// Triggers in the file count every program's edits, and temporary ones take whittle's off again.
#include "suite/db/checksums.h"

#include <xxhash.h>

// What defines the table and its triggers. Altering one fires none.
#define LAYOUT                                                                                    \
  "(SELECT group_concat(sql) FROM (SELECT sql FROM main.sqlite_master WHERE tbl_name = ?1 ORDER " \
  "BY name))"

static const char *const tables[] = {"runs",    "cases",  "verdicts",
                                     "results", "causes", "attachments"};

static const struct {
  const char *name;
  const char *rows;  // Those that leave the checksum or enter it.
} events[] = {{"INSERT", "NEW"}, {"UPDATE", "OLD NEW"}, {"DELETE", "OLD"}};

// The SQL function fold(CHECKSUM, COLUMN...), which adds a row or takes it out again.
static void fold(sqlite3_context *context, int count, sqlite3_value **values) {
  uint64_t hash = 0;
  for (int i = 1; i < count; i++) {
    int type = sqlite3_value_type(values[i]);
    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
      double number = sqlite3_value_double(values[i]);
      hash = XXH3_64bits_withSeed(&number, sizeof number, hash);
    } else {
      const void *bytes = sqlite3_value_blob(values[i]);
      hash = XXH3_64bits_withSeed(bytes, (size_t)sqlite3_value_bytes(values[i]), hash);
    }
  }
  sqlite3_result_int64(context, sqlite3_value_int64(values[0]) ^ (int64_t)hash);
}

static void define_fold(wh_db_t *db) {
  sqlite3_create_function(db->handle, "fold", -1, SQLITE_UTF8, NULL, fold, NULL, NULL);
}

static void take_text(wh_sql_row_t *row, void *text) {
  *(const char **)text = wh_sql_text(row);
}

// Gives a call of fold on `row`, which is the table's name, OLD or NEW.
static wh_status_t spell_fold(wh_db_t *db, const char *table, const char *row, const char *start,
                              const char **out_call, wh_error_t *err) {
  return wh_sql_query(db->arena, db,
                      "SELECT printf('fold(%s, %s)', ?, group_concat(printf('%s.\"%w\"', ?, name)))"
                      " FROM pragma_table_info(?)",
                      WH_VALUES(WH_TEXT(start), WH_TEXT(row), WH_TEXT(table)), take_text, out_call,
                      err);
}

static void take_hash(wh_sql_row_t *row, void *checksum) {
  *(int64_t *)checksum ^= wh_sql_integer(row);
}

static wh_status_t sum_up(wh_db_t *db, const char *table, int64_t *out_checksum, wh_error_t *err) {
  const char *call = NULL;
  WH_TRY(spell_fold(db, table, table, "0", &call, err));
  *out_checksum = 0;
  return wh_sql_query(db->arena, db, wh_string_format(db->arena, "SELECT %s FROM %s", call, table),
                      NULL, take_hash, out_checksum, err);
}

static wh_status_t is_current(wh_db_t *db, const char *table, int64_t *out_is_current,
                              wh_error_t *err) {
  return wh_sql_run(db,
                    "SELECT 1 FROM checksums WHERE name = ?1 AND edits = 0 AND layout = " LAYOUT,
                    WH_VALUES(WH_TEXT(table)), out_is_current, err);
}

wh_status_t wh_checksums_verify(wh_db_t *db, wh_error_t *err) {
  define_fold(db);
  int64_t has_any = 0;
  WH_TRY(
      wh_sql_run(db, "SELECT 1 FROM sqlite_master WHERE name = 'checksums'", NULL, &has_any, err));
  for (size_t i = 0; has_any && i < WH_COUNT_OF(tables); i++) {
    int64_t can_tell = 0, checksum = 0, stored = 0;
    WH_TRY(is_current(db, tables[i], &can_tell, err));
    if (!can_tell) continue;
    WH_TRY(sum_up(db, tables[i], &checksum, err));
    WH_TRY(wh_sql_run(db, "SELECT checksum FROM checksums WHERE name = ?",
                      WH_VALUES(WH_TEXT(tables[i])), &stored, err));
    if (checksum != stored)
      return wh_sql_damaged(
          db, wh_string_format(db->arena, "its table '%s' fails its checksum", tables[i]), err);
  }
  return WH_OK;
}

static wh_status_t add_triggers(wh_db_t *db, const char *table, wh_error_t *err) {
  for (size_t i = 0; i < WH_COUNT_OF(events); i++) {
    const char *event = events[i].name, *checksum = "checksum";
    wh_strings_t rows = wh_strings_split(db->arena, events[i].rows, " ");
    for (size_t j = 0; j < rows.count; j++)
      WH_TRY(spell_fold(db, table, rows.items[j], checksum, &checksum, err));
    const char *triggers = wh_string_replace(
        db->arena,
        wh_string_format(
            db->arena,
            "CREATE TRIGGER IF NOT EXISTS count_%s_@ AFTER %s ON @ BEGIN"
            " UPDATE checksums SET edits = edits + 1 WHERE name = '@'; END;"
            "CREATE TEMP TRIGGER sum_%s_@ AFTER %s ON main.@ BEGIN"
            " UPDATE checksums SET edits = edits - 1, checksum = %s WHERE name = '@'; END",
            event, event, event, event, checksum),
        "@", table);
    WH_TRY(wh_sql_script(db, triggers, err));
  }
  return WH_OK;
}

wh_status_t wh_checksums_keep(wh_db_t *db, wh_error_t *err) {
  define_fold(db);
  // Without the pragma, a row that REPLACE deletes fires no trigger.
  WH_TRY(wh_sql_script(db,
                       "PRAGMA recursive_triggers = ON; CREATE TABLE IF NOT EXISTS checksums"
                       " (name TEXT PRIMARY KEY, layout TEXT, edits INTEGER, checksum INTEGER)",
                       err));
  for (size_t i = 0; i < WH_COUNT_OF(tables); i++) {
    int64_t is_kept = 0, checksum = 0;
    // Before the triggers are back, since edits may have gone uncounted without them.
    WH_TRY(is_current(db, tables[i], &is_kept, err));
    WH_TRY(add_triggers(db, tables[i], err));
    if (is_kept) continue;
    WH_TRY(sum_up(db, tables[i], &checksum, err));
    WH_TRY(wh_sql_run(db, "INSERT OR REPLACE INTO checksums VALUES (?1, " LAYOUT ", 0, ?2)",
                      WH_VALUES(WH_TEXT(tables[i]), WH_INT(checksum)), NULL, err));
  }
  return WH_OK;
}
