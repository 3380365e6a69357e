// suite/site/target.c: one series on the first page: its rate over time, and its funnel.
#include <strings.h>

#include "suite/site/chart.h"
#include "suite/site/pages.h"

static size_t count_past(const wh_board_run_t *run, wh_stage_t stage) {
  size_t count = 0;
  for (wh_stage_t later = stage + 1; later <= WH_STAGE_END; later++) {
    for (size_t i = 0; i < WH_CASE_OUTCOME_COUNT; i++) count += run->stops[later][i];
  }
  return count;
}

static bool only_compiles(const wh_board_run_t *run) {
  size_t compiled = run->outcomes[WH_CASE_COMPILED];
  return compiled && count_past(run, WH_STAGE_COMPILE) == compiled;
}

static json_t *make_funnel(const wh_board_run_t *run, wh_stage_t last) {
  static const char *const labels[] = {[WH_STAGE_IMPORT] = "Imported",
                                       [WH_STAGE_COMPILE] = "Compiled",
                                       [WH_STAGE_RUN] = "Ran",
                                       [WH_STAGE_COMPARE] = "Correct",
                                       [WH_STAGE_TIME] = "Not slow"};
  json_t *rows = json_array();
  for (wh_stage_t stage = WH_STAGE_IMPORT; stage <= last; stage++) {
    size_t past = count_past(run, stage);
    // Most suites have nothing to import.
    if (stage == WH_STAGE_IMPORT && past == run->judged) continue;
    json_t *row = json_pack("{s:s, s:s, s:f}", "label", labels[stage], "stage",
                            wh_stage_name(stage), "share", wh_percent_of(past, run->judged));
    wh_json_set_count(row, "past", past);
    wh_json_set_count(row, "failed", run->stops[stage][WH_CASE_FAILED]);
    wh_json_set_count(row, "unknown", run->stops[stage][WH_CASE_UNKNOWN]);
    json_array_append_new(rows, row);
  }
  return rows;
}

static void describe_rate(wh_arena_t *arena, const wh_series_t *series, wh_stage_t goal,
                          json_t *json) {
  size_t count = series->runs.count;
  double *rates = WH_NEW(arena, double, count);
  for (size_t i = 0; i < count; i++) {
    const wh_board_run_t *run = &series->runs.items[i];
    rates[i] = wh_percent_of(count_past(run, goal), run->judged);
  }
  wh_json_set_string(json, "rate", wh_percent_text(arena, rates[count - 1]));
  if (count > 1) wh_json_set_string(json, "rate_before", wh_percent_text(arena, rates[count - 2]));
  json_object_set_new(json, "chart", wh_chart_make(arena, series, rates, WH_CHART_PERCENT));
}

static void describe_standings(const wh_board_t *board, const wh_series_t *series, json_t *json) {
  size_t differing = 0;
  size_t unexpected = 0;
  for (size_t i = 0; i < board->cases.count; i++) {
    differing += series->standings[i].differs;
    unexpected += series->standings[i].is_unexpected;
  }
  wh_json_set_count(json, "differing", differing);
  wh_json_set_count(json, "unexpected", unexpected);
}

json_t *wh_site_describe_target(const wh_board_t *board, const wh_series_t *series) {
  const wh_board_run_t *run = series->newest;
  wh_stage_t goal = only_compiles(run) ? WH_STAGE_COMPILE
                    : run->has_timings ? WH_STAGE_TIME
                                       : WH_STAGE_COMPARE;
  json_t *json = json_pack("{s:b, s:o, s:f}", "only_compiles", goal == WH_STAGE_COMPILE, "funnel",
                           make_funnel(run, goal), "drift", series->drift);
  json_object_set_new(json, "jump_ratio", json_real(series->jump_ratio));
  wh_json_set_string(json, "name", series->name);
  wh_json_set_string(json, "target", run->facts->target);
  json_object_set_new(json, "has_own_name",
                      json_boolean(strcasecmp(series->name, run->facts->target)));
  wh_json_set_string(json, "iree", run->facts->iree);
  wh_json_set_string(json, "label", run->facts->label);
  wh_json_set_string(json, "flags", run->facts->flags);
  wh_json_set_string(json, "run", run->title);
  wh_json_set_string(json, "previous", series->previous ? series->previous->title : NULL);
  wh_json_set_count(json, "judged", run->judged);
  wh_json_set_count(json, "compiled", run->outcomes[WH_CASE_COMPILED]);
  wh_json_set_count(json, "skipped", run->outcomes[WH_CASE_SKIPPED]);
  if (series->unfinished) {
    json_object_set_new(
        json, "unfinished",
        json_pack("{s:o, s:b}", "started",
                  wh_json_string(wh_board_time(board->arena, series->unfinished->started)),
                  "is_shown", series->unfinished == run->facts));
  }
  describe_rate(board->arena, series, goal, json);
  describe_standings(board, series, json);
  json_object_set_new(json, "times", wh_site_describe_times(board, series, board->cases));
  return json;
}
