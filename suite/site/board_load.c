// suite/site/board_load.c: picks the runs that the dashboard shows, and reads them.
#include "suite/site/board_load.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/event.h"
#include "base/file.h"
#include "base/job.h"
#include "suite/site/ranking.h"
#include "suite/site/standings.h"

enum { MOST_RUNS = 60, RETIRED_AFTER_DAYS = 14, DAY_SECONDS = 24 * 60 * 60 };

static time_t day_of(const wh_suite_run_t *run) {
  struct tm date = {0};
  strptime(run->started, "%Y-%m-%d", &date);
  return timegm(&date) / DAY_SECONDS;
}

typedef enum { BY_DAY, BY_VERSION, BY_TIME } title_form_t;

static const char *title_of(wh_arena_t *arena, const wh_suite_run_t *run, title_form_t form) {
  if (form == BY_DAY) return wh_string_format(arena, "%.10s", run->started);
  if (form == BY_VERSION) return run->iree;
  return wh_board_time(arena, run->started);
}

// Takes the first form that tells all the runs apart.
static void give_titles(wh_arena_t *arena, wh_series_t *series) {
  wh_strings_t distinct = {0};
  for (title_form_t form = series->previous ? BY_DAY : BY_VERSION;
       form <= BY_TIME && distinct.count < series->runs.count; form++) {
    distinct.count = 0;
    for (size_t i = 0; i < series->runs.count; i++) {
      wh_board_run_t *run = &series->runs.items[i];
      run->title = title_of(arena, run->facts, form);
      if (!wh_strings_contain(distinct, run->title)) WH_PUSH(arena, distinct, run->title);
    }
  }
}

// The series that ends in `last`. A run that lacks results would look like a drop in every chart.
static wh_series_t make_series(wh_board_t *board, wh_suite_runs_t runs,
                               const wh_suite_run_t *last) {
  wh_series_t series = {.name = last->config, .unfinished = last->finished ? NULL : last};
  const wh_suite_run_t *newest = last->finished ? last : wh_suite_run_before(runs, last);
  const wh_suite_run_t *backwards[MOST_RUNS];
  size_t count = 0;
  for (const wh_suite_run_t *run = newest ? newest : last; run && count < MOST_RUNS;
       run = wh_suite_run_before(runs, run)) {
    backwards[count++] = run;
  }
  while (count-- > 0) {
    WH_PUSH(board->arena, series.runs,
            (wh_board_run_t){.facts = backwards[count], .number = board->run_count++});
  }
  series.newest = &series.runs.items[series.runs.count - 1];
  series.previous = series.runs.count > 1 ? series.newest - 1 : NULL;

  give_titles(board->arena, &series);
  return series;
}

static int by_series(const void *first, const void *second) {
  const wh_suite_run_t *a = *(const wh_suite_run_t *const *)first;
  const wh_suite_run_t *b = *(const wh_suite_run_t *const *)second;
  int order = strcmp(a->suite, b->suite);
  return order ? order : strcmp(a->config, b->config);
}

static void choose_series(wh_board_t *board, wh_suite_runs_t runs) {
  WH_LIST(const wh_suite_run_t *) lasts = {0};
  for (size_t i = runs.count; i-- > 0;) {
    const wh_suite_run_t *run = &runs.items[i];
    size_t seen = 0;
    while (seen < lasts.count && !wh_suite_runs_share_series(lasts.items[seen], run)) seen++;
    if (seen == lasts.count) WH_PUSH(board->arena, lasts, run);
  }
  if (lasts.count == 0) return;
  time_t today = day_of(lasts.items[0]);
  qsort(lasts.items, lasts.count, sizeof *lasts.items, by_series);
  for (size_t i = 0; i < lasts.count; i++) {
    if (today - day_of(lasts.items[i]) > RETIRED_AFTER_DAYS) {
      WH_PUSH(board->arena, board->retired, *lasts.items[i]);
      continue;
    }
    wh_series_t series = make_series(board, runs, lasts.items[i]);
    series.is_nightly = series.previous && day_of(series.newest->facts) == today &&
                        day_of(series.previous->facts) == today - 1;
    WH_PUSH(board->arena, board->series, series);
  }
}

typedef struct {
  wh_board_t *board;
  wh_map_t cases_by_name;
  bool has_several_suites;  // Then names start with their suite's.
} reader_t;

static const wh_board_case_t *find_case(reader_t *reader, wh_arena_t *scratch,
                                        const wh_board_run_t *run, const char *name) {
  if (reader->has_several_suites)
    name = wh_string_format(scratch, "%s/%s", run->facts->suite, name);
  wh_board_case_t *c = wh_map_get(&reader->cases_by_name, wh_text_of(name));
  if (c) return c;
  wh_board_t *board = reader->board;
  c = WH_NEW(board->arena, wh_board_case_t, 1);
  *c = (wh_board_case_t){wh_string_copy(board->arena, wh_text_of(name)), board->cases.count};
  wh_map_put(&reader->cases_by_name, wh_text_of(c->name), c);
  WH_PUSH(board->arena, board->cases, c);
  return c;
}

static void add_result(wh_board_t *board, wh_board_run_t *run, const wh_board_case_t *c,
                       const wh_suite_verdict_t *verdict) {
  wh_stage_t stage = wh_board_stage_of(verdict);
  while (run->cells.count <= c->number) WH_PUSH(board->arena, run->cells, (wh_board_cell_t){0});
  run->cells.items[c->number] =
      (wh_board_cell_t){wh_ranking_count(board, run, c, verdict),
                        stage > WH_STAGE_COMPILE ? (float)wh_board_compile_seconds(verdict) : 0,
                        verdict->speed.timing ? (float)verdict->speed.timing->ratio.seconds : 0,
                        verdict->compile_cpu_seconds > 0,
                        (uint8_t)verdict->outcome,
                        true};
  run->has_timings |= verdict->speed.timing != NULL;
  run->outcomes[verdict->outcome]++;
  run->may_hide_causes |= verdict->outcome == WH_CASE_FAILED && !verdict->survey.is_complete;
  if (verdict->outcome == WH_CASE_SKIPPED) return;
  run->judged++;
  run->stops[stage][verdict->outcome]++;
}

// A connection keeps every verdict that it has read, so each run gets its own, in `arena`.
static wh_status_t read_run(reader_t *reader, wh_arena_t *arena, wh_board_run_t *run,
                            wh_suite_results_t *out_results, wh_error_t *err) {
  if (wh_jobs_caught_signal()) return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  wh_event_step("reading %s of %s", run->facts->config, run->title);
  wh_db_t *db = NULL;
  WH_TRY(wh_db_open_again(arena, reader->board->db, &db, err));
  WH_TRY(wh_db_results(arena, db, run->facts->id, out_results, err));
  wh_board_t *board = reader->board;
  run->cells.capacity = WH_MAX(board->cases.count, out_results->count);
  run->cells.items = WH_NEW(board->arena, wh_board_cell_t, run->cells.capacity);
  for (size_t i = 0; i < out_results->count; i++) {
    const wh_suite_result_t *result = &out_results->items[i];
    add_result(board, run, find_case(reader, arena, run, result->name), result->verdict);
  }
  return WH_OK;
}

typedef struct {
  wh_suite_results_t before;
  wh_suite_results_t now;
} last_two_t;

// Newest first, so that a cause's example is seldom replaced. Only the last two are kept whole.
static wh_status_t read_series(reader_t *reader, wh_series_t *series, last_two_t *out_last,
                               wh_error_t *err) {
  wh_board_run_t *runs = series->runs.items;
  size_t left = series->runs.count;
  WH_TRY(read_run(reader, reader->board->arena, &runs[--left], &out_last->now, err));
  if (left) WH_TRY(read_run(reader, reader->board->arena, &runs[--left], &out_last->before, err));
  wh_status_t status = WH_OK;
  while (left && status == WH_OK) {
    wh_arena_t *scratch = wh_arena_create();
    wh_suite_results_t results;
    status = read_run(reader, scratch, &runs[--left], &results, err);
    wh_arena_destroy(scratch);
  }
  return status;
}

static void fill_standings(reader_t *reader, wh_series_t *series, last_two_t last) {
  wh_arena_t *arena = reader->board->arena;
  series->standings = WH_NEW(arena, wh_standing_t, reader->board->cases.count);
  bool expects_any = false;
  for (size_t i = 0; i < last.now.count; i++) expects_any |= last.now.items[i].expected != NULL;
  for (size_t i = 0; i < last.now.count; i++) {
    const wh_suite_result_t *result = &last.now.items[i];
    series->standings[find_case(reader, arena, series->newest, result->name)->number] =
        (wh_standing_t){.verdict = result->verdict,
                        .expected = result->expected,
                        .is_unexpected = expects_any && !result->is_expected};
  }
  if (!series->previous) return;
  wh_changes_t changes = wh_changes_between(arena, last.before, last.now);
  for (size_t i = 0; i < changes.count; i++) {
    const wh_board_case_t *c = find_case(reader, arena, series->newest, changes.items[i].name);
    series->standings[c->number].change = &changes.items[i];
  }
}

static int by_name(const void *first, const void *second) {
  return strcmp((*(const wh_board_case_t *const *)first)->name,
                (*(const wh_board_case_t *const *)second)->name);
}

wh_status_t wh_board_load(wh_arena_t *arena, const char *database, wh_board_t *out_board,
                          wh_error_t *err) {
  wh_board_t *board = out_board;
  *board = (wh_board_t){arena, .causes_by_text = {{arena}, {arena}}};
  wh_suite_runs_t runs;
  WH_TRY(wh_db_open(arena, database, false, &board->db, err));
  WH_TRY(wh_db_runs(arena, board->db, &runs, err));
  choose_series(board, runs);
  size_t count = board->series.count;
  if (count == 0) return WH_OK;

  wh_series_t *series = board->series.items;
  reader_t reader = {board, {arena}};
  reader.has_several_suites =
      !wh_string_equal(series[0].newest->facts->suite, series[count - 1].newest->facts->suite);
  last_two_t *last = WH_NEW(arena, last_two_t, count);
  for (size_t i = 0; i < count; i++) {
    if (reader.has_several_suites)
      series[i].name = wh_path_join(arena, series[i].newest->facts->suite, series[i].name);
    WH_TRY(read_series(&reader, &series[i], &last[i], err));
  }
  for (size_t i = 0; i < count; i++) fill_standings(&reader, &series[i], last[i]);
  if (board->cases.count)
    qsort(board->cases.items, board->cases.count, sizeof *board->cases.items, by_name);
  wh_standings_compare(board);
  return wh_ranking_rank(board, err);
}
