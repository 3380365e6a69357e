// suite/site/overview.c: the first page. Every table on it is cut short, so its size is bounded.
#include <stdlib.h>

#include "base/file.h"
#include "suite/site/chart.h"
#include "suite/site/pages.h"
#include "suite/site/ranking.h"

enum { MOST_ROWS = 8, MOST_LESSER_ROWS = 3, MOST_NAMES = 3 };

// A row of a table, which is sorted by `weight` and then by `order`.
typedef struct {
  double weight;
  size_t order;
  const void *item;
  const wh_series_t *series;
} row_t;

typedef WH_LIST(row_t) rows_t;

static int heaviest_first(const void *first, const void *second) {
  const row_t *a = first;
  const row_t *b = second;
  if (a->weight != b->weight) return a->weight > b->weight ? -1 : 1;
  return (a->order > b->order) - (a->order < b->order);
}

static rows_t sorted(rows_t rows) {
  if (rows.count) qsort(rows.items, rows.count, sizeof *rows.items, heaviest_first);
  return rows;
}

static const char *name_some(wh_arena_t *arena, wh_board_cases_t cases) {
  wh_strings_t names = {0};
  for (size_t i = 0; i < WH_MIN(cases.count, MOST_NAMES); i++)
    WH_PUSH(arena, names, wh_path_name(cases.items[i]->name));
  if (cases.count > MOST_NAMES) WH_PUSH(arena, names, "…");
  return wh_strings_join(arena, names, ", ");
}

static rows_t causes_of_change(const wh_board_t *board, wh_change_kind_t kind) {
  rows_t rows = {0};
  for (size_t i = 0; i < board->causes.count; i++) {
    const wh_board_cause_t *cause = board->causes.items[i];
    size_t count = cause->changed[kind].count;
    if (count && cause->is_bug && !cause->is_slowdown)
      WH_PUSH(board->arena, rows, (row_t){(double)count, i, cause});
  }
  return sorted(rows);
}

// What broke comes first. Other changes share the rows that are left.
static void describe_changes(const wh_board_t *board, json_t *page) {
  static const wh_change_kind_t kinds[] = {WH_CHANGE_NEW, WH_CHANGE_CAUSE, WH_CHANGE_ADDED,
                                           WH_CHANGE_FIXED};
  json_t *table = json_array();
  for (size_t k = 0; k < WH_COUNT_OF(kinds); k++) {
    const char *kind = wh_change_kind_name(kinds[k]);
    rows_t rows = causes_of_change(board, kinds[k]);
    if (kinds[k] == WH_CHANGE_NEW) wh_json_set_count(page, "breaking_causes", rows.count);
    if (kinds[k] != WH_CHANGE_NEW) rows.count = WH_MIN(rows.count, MOST_LESSER_ROWS);
    for (size_t i = 0; i < rows.count && json_array_size(table) < MOST_ROWS; i++) {
      const wh_board_cause_t *cause = rows.items[i].item;
      json_t *row = wh_ranking_describe(board, cause);
      wh_json_set_string(row, "change", kind);
      json_object_set_new(row, wh_string_format(board->arena, "was_%s", kind), json_true());
      wh_json_set_count(row, "count", cause->changed[kinds[k]].count);
      wh_json_set_string(row, "names", name_some(board->arena, cause->changed[kinds[k]]));
      json_array_append_new(table, row);
    }
  }
  json_object_set_new(page, "changes", table);
  for (wh_change_kind_t kind = 0; kind < WH_CHANGE_KIND_COUNT; kind++) {
    const char *key = wh_string_format(board->arena, "%s_cases", wh_change_kind_name(kind));
    wh_json_set_count(page, key, board->changed[kind].count);
  }
}

static json_t *make_ranking(const wh_board_t *board, bool of_bugs, size_t cases) {
  json_t *rows = json_array();
  size_t count = 0;
  size_t most = 0;
  for (size_t i = 0; i < board->causes.count; i++) {
    const wh_board_cause_t *cause = board->causes.items[i];
    if (cause->is_bug != of_bugs || cause->is_slowdown || !cause->cases.count ||
        ++count > MOST_ROWS)
      continue;
    most = WH_MAX(most, cause->cases.count);
    json_t *row = wh_ranking_describe(board, cause);
    json_object_set_new(row, "share", json_real(wh_percent_of(cause->cases.count, most)));
    json_array_append_new(rows, row);
  }
  json_t *ranking = json_pack("{s:o, s:O?}", "rows", rows, "top", json_array_get(rows, 0));
  wh_json_set_count(ranking, "causes", count);
  wh_json_set_count(ranking, "cases", cases);
  json_object_set_new(ranking, "shows_fixes", json_boolean(of_bugs && board->has_surveys));
  return ranking;
}

static void describe_jumps(const wh_board_t *board, json_t *page) {
  rows_t rows = {0};
  for (size_t i = 0; i < board->cases.count; i++) {
    for (size_t s = 0; s < board->series.count; s++) {
      const wh_series_t *series = &board->series.items[s];
      const wh_standing_t *standing = &series->standings[board->cases.items[i]->number];
      if (standing->usual_seconds <= 0) continue;
      double lost = wh_board_compile_seconds(standing->verdict) - standing->usual_seconds;
      WH_PUSH(board->arena, rows, (row_t){lost, rows.count, board->cases.items[i], series});
    }
  }
  rows = sorted(rows);
  json_t *table = json_array();
  for (size_t i = 0; i < WH_MIN(rows.count, MOST_ROWS); i++) {
    const wh_board_case_t *c = rows.items[i].item;
    const wh_standing_t *standing = &rows.items[i].series->standings[c->number];
    double now = wh_board_compile_seconds(standing->verdict);
    json_array_append_new(
        table,
        json_pack("{s:o, s:o, s:f, s:f, s:f}", "case", wh_json_string(c->name), "name",
                  wh_json_string(rows.items[i].series->name), "usual", standing->usual_seconds,
                  "now", now, "ratio", now / standing->usual_seconds));
  }
  json_object_set_new(page, "jumps", table);
  wh_json_set_count(page, "jump_count", rows.count);
}

json_t *wh_site_describe_overview(const wh_board_t *board) {
  json_t *series = json_array();
  bool has_past = false;
  bool is_nightly = true;
  for (size_t i = 0; i < board->series.count; i++) {
    json_array_append_new(series, wh_site_describe_target(board, &board->series.items[i]));
    if (!board->series.items[i].previous) continue;
    has_past = true;
    is_nightly &= board->series.items[i].is_nightly;
  }
  json_t *retired = json_array();
  for (size_t i = 0; i < board->retired.count; i++) {
    const wh_suite_run_t *run = &board->retired.items[i];
    const char *text = wh_string_format(board->arena, "%s/%s, last run on %.10s", run->suite,
                                        run->config, run->started);
    json_array_append_new(retired, wh_json_string(text));
  }
  json_t *page =
      json_pack("{s:o, s:o, s:b, s:o, s:o}", "series", series, "retired", retired, "has_past",
                has_past, "bugs", make_ranking(board, true, board->failing.count), "doubts",
                make_ranking(board, false, board->unknown.count));
  json_object_set_new(page, "is_nightly", json_boolean(is_nightly));
  wh_json_set_count(page, "open_cases", board->open.count);
  describe_changes(board, page);
  describe_jumps(board, page);
  json_object_set_new(page, "slowdowns", wh_site_describe_slowdowns(board));
  return page;
}
