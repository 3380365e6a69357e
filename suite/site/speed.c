// suite/site/speed.c: slowdowns by cause, and run times by run.
#include <math.h>
#include <stdlib.h>

#include "base/json.h"
#include "suite/site/chart.h"
#include "suite/site/pages.h"
#include "suite/site/ranking.h"

enum { MOST_ROWS = 8, MOST_LOSSES = 5 };

typedef struct {
  const wh_board_cause_t *cause;
  double lost_seconds;
  double worst_ratio;
  const char *worst_case;
} slowdown_t;

static slowdown_t add_up(const wh_board_t *board, const wh_board_cause_t *cause) {
  slowdown_t slowdown = {cause};
  for (size_t i = 0; i < cause->cases.count; i++) {
    const wh_board_case_t *c = cause->cases.items[i];
    for (size_t s = 0; s < board->series.count; s++) {
      const wh_suite_verdict_t *verdict = board->series.items[s].standings[c->number].verdict;
      if (wh_board_cause_of(board, verdict) != cause || !wh_suite_verdict_is_slow(verdict))
        continue;
      slowdown.lost_seconds += wh_suite_verdict_lost_seconds(verdict);
      if (verdict->speed.timing->ratio.ratio <= slowdown.worst_ratio) continue;
      slowdown.worst_ratio = verdict->speed.timing->ratio.ratio;
      slowdown.worst_case = c->name;
    }
  }
  return slowdown;
}

static int by_time_lost(const void *first, const void *second) {
  const slowdown_t *a = first, *b = second;
  if (a->lost_seconds != b->lost_seconds) return a->lost_seconds > b->lost_seconds ? -1 : 1;
  return a->cause->rank < b->cause->rank ? -1 : 1;
}

// Those that were held against a baseline.
static size_t count_compared(const wh_board_t *board) {
  size_t count = 0;
  for (size_t i = 0; i < board->cases.count; i++) {
    bool is_compared = false;
    for (size_t s = 0; s < board->series.count; s++) {
      const wh_suite_verdict_t *verdict = board->series.items[s].standings[i].verdict;
      is_compared |= verdict && verdict->outcome != WH_CASE_UNKNOWN && verdict->speed.timing &&
                     verdict->speed.timing->baseline;
    }
    count += is_compared;
  }
  return count;
}

json_t *wh_site_describe_slowdowns(const wh_board_t *board) {
  bool is_timed = false;
  for (size_t s = 0; s < board->series.count; s++)
    is_timed |= board->series.items[s].newest->has_timings;
  if (!is_timed) return json_null();
  WH_LIST(slowdown_t) slowdowns = {0};
  for (size_t i = 0; i < board->causes.count; i++) {
    const wh_board_cause_t *cause = board->causes.items[i];
    if (cause->is_slowdown && cause->cases.count)
      WH_PUSH(board->arena, slowdowns, add_up(board, cause));
  }
  if (slowdowns.count) qsort(slowdowns.items, slowdowns.count, sizeof(slowdown_t), by_time_lost);
  json_t *rows = json_array();
  double worst = 0;
  for (size_t i = 0; i < slowdowns.count; i++) {
    const slowdown_t *each = &slowdowns.items[i];
    worst = fmax(worst, each->worst_ratio);
    if (i >= MOST_ROWS) continue;
    json_t *row = wh_ranking_describe(board, each->cause);
    wh_json_set_string(row, "lost", wh_seconds_spell(board->arena, each->lost_seconds));
    wh_json_set_string(row, "ratio", wh_string_format(board->arena, "%.1f", each->worst_ratio));
    wh_json_set_string(row, "case", each->worst_case);
    json_array_append_new(rows, row);
  }
  json_t *json =
      json_pack("{s:o, s:s}", "rows", rows, "worst", wh_string_format(board->arena, "%.1f", worst));
  wh_json_set_count(json, "causes", slowdowns.count);
  wh_json_set_count(json, "cases", board->slow.count);
  wh_json_set_count(json, "compared", count_compared(board));
  return json;
}

// Cases come and go, so it goes back from the last timed run, by the cases that two neighbours
// share.
json_t *wh_site_describe_times(const wh_board_t *board, const wh_series_t *series,
                               wh_board_cases_t cases) {
  double *milliseconds = WH_NEW(board->arena, double, series->runs.count);
  const wh_board_run_t *later = NULL;
  size_t points = 0, timed = 0;
  double total = 0;
  for (size_t i = series->runs.count; i-- > 0;) {
    const wh_board_run_t *run = &series->runs.items[i];
    double own = 0, laters = 0;
    for (size_t c = 0; c < cases.count && run->has_timings; c++) {
      double seconds = wh_board_cell(run, cases.items[c]).run_seconds;
      double other = later ? wh_board_cell(later, cases.items[c]).run_seconds : seconds;
      if (seconds <= 0 || other <= 0) continue;
      own += seconds;
      laters += other;
      timed += !later;
    }
    milliseconds[i] = NAN;
    if (own == 0) continue;
    total = later ? total * own / laters : own;
    milliseconds[i] = total * 1e3;
    later = run;
    points++;
  }
  if (points < 2) return json_null();
  json_t *json = json_pack(
      "{s:o}", "chart", wh_chart_make(board->arena, series, milliseconds, WH_CHART_MILLISECONDS));
  wh_json_set_count(json, "timed", timed);
  return json;
}

json_t *wh_site_describe_losses(wh_arena_t *arena, const wh_timing_t *timing) {
  json_t *rows = json_array();
  for (size_t i = 0; timing && i < WH_MIN(timing->losses.count, MOST_LOSSES); i++) {
    const wh_loss_t *loss = &timing->losses.items[i];
    bool has_new_pipeline = !wh_string_equal(loss->now.pipeline, loss->before.pipeline);
    bool has_new_tiles = !wh_string_equal(loss->now.tiles, loss->before.tiles);
    const char *const texts[][2] = {{"share", wh_string_format(arena, "%.0f%%", 100 * loss->share)},
                                    {"op", loss->culprit.kind},
                                    {"origin", loss->origin},
                                    {"dispatch", loss->now.dispatch},
                                    {"now", wh_seconds_spell(arena, loss->now.seconds)},
                                    {"before", wh_seconds_spell(arena, loss->before.seconds)},
                                    {"pipeline", has_new_pipeline ? loss->now.pipeline : NULL},
                                    {"old_pipeline", loss->before.pipeline},
                                    {"tiles", has_new_tiles ? loss->now.tiles : NULL},
                                    {"old_tiles", loss->before.tiles}};
    json_t *row = json_object();
    for (size_t t = 0; t < WH_COUNT_OF(texts); t++)
      wh_json_set_string(row, texts[t][0], texts[t][1]);
    json_array_append_new(rows, row);
  }
  return rows;
}
