// suite/site/data.c: the scripts of data/. assets/cases.js and assets/causes.js read them.
//
//   catalog     the series with their runs, and how the cases are cut into pieces
//   causes      every cause, in the order of their ranks
//   cases-N     for each case its name, its history, and what the filters need
//   details-N   for the same cases, what only an opened row shows
#include <stdlib.h>

#include "suite/site/pages.h"
#include "suite/site/ranking.h"

enum { CASES_IN_A_PIECE = 1000 };

// Takes the reference. The text is ASCII, so it reads the same under any encoding.
static void add_script(wh_arena_t *arena, const char *name, json_t *value, wh_site_files_t *files) {
  char *json = json_dumps(value, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(4));
  const char *script = wh_string_format(arena, "whittleData[\"%s\"] = %s;\n", name, json);
  free(json);
  json_decref(value);
  const char *path = wh_string_format(arena, "data/%s.js", name);
  WH_PUSH(arena, *files, (wh_site_file_t){path, wh_text_of(script)});
}

static bool look_alike(wh_board_cell_t a, wh_board_cell_t b) {
  return a.is_there == b.is_there && a.outcome == b.outcome && a.cause == b.cause;
}

// The rank of its cause, else the name of its outcome, or null where the run lacks the case.
static json_t *make_result(wh_board_cell_t cell) {
  if (cell.cause) return json_integer((json_int_t)cell.cause->rank);
  return wh_json_string(cell.is_there ? wh_case_outcome_name(cell.outcome) : NULL);
}

// Pairs of a result and how many runs in a row had it, oldest first.
static json_t *make_history(const wh_series_t *series, const wh_board_case_t *c) {
  json_t *pairs = json_array();
  const wh_board_run_t *runs = series->runs.items;
  for (size_t i = 0, end = 0; i < series->runs.count; i = end) {
    wh_board_cell_t first = wh_board_cell(&runs[i], c);
    while (end < series->runs.count && look_alike(first, wh_board_cell(&runs[end], c))) end++;
    json_array_append_new(pairs, make_result(first));
    json_array_append_new(pairs, json_integer((json_int_t)(end - i)));
  }
  return pairs;
}

// The ranks of the causes behind the one that it stops at, or NULL if there are none.
static json_t *make_hidden(const wh_board_t *board, const wh_suite_verdict_t *verdict) {
  if (!verdict || verdict->survey.blockers.count < 2) return NULL;
  json_t *ranks = json_array();
  for (size_t i = 1; i < verdict->survey.blockers.count; i++) {
    const wh_board_cause_t *cause =
        wh_board_cause_of_blocker(board, &verdict->survey.blockers.items[i]);
    json_array_append_new(ranks, json_integer((json_int_t)cause->rank));
  }
  return ranks;
}

// By the id of each of the case's causes, what its fix would do. NULL if nothing is known.
static json_t *make_fixes(const wh_board_t *board, const wh_board_case_t *c) {
  json_t *fixes = NULL;
  for (size_t s = 0; s < board->series.count; s++) {
    const wh_suite_verdict_t *verdict = board->series.items[s].standings[c->number].verdict;
    if (!verdict || !verdict->survey.was_made) continue;
    if (!fixes) fixes = json_object();
    for (size_t i = 0; i < verdict->survey.blockers.count; i++) {
      const wh_board_cause_t *cause =
          wh_board_cause_of_blocker(board, &verdict->survey.blockers.items[i]);
      wh_json_set_string(fixes, cause->id,
                         wh_fix_effect_name(wh_board_fix_effect(board, cause, c)));
    }
  }
  return fixes;
}

static json_t *make_survey(const wh_board_t *board, const wh_suite_survey_t *survey) {
  json_t *blockers = json_array();
  for (const wh_blocker_t *each = survey->blockers.items; each < WH_END(survey->blockers); each++) {
    json_array_append_new(
        blockers, json_pack("{s:I, s:o, s:o, s:I}", "rank",
                            (json_int_t)wh_board_cause_of_blocker(board, each)->rank, "op",
                            wh_json_string(each->op), "origin", wh_json_string(each->origin),
                            "count", (json_int_t)each->count));
  }
  return json_pack("{s:o, s:b, s:o}", "blockers", blockers, "complete", survey->is_complete,
                   "obstacle", wh_json_string(survey->obstacle));
}

// Keys with nothing to say are left out.
static json_t *make_standing(const wh_board_t *board, const wh_series_t *series,
                             const wh_board_case_t *c) {
  const wh_standing_t *standing = &series->standings[c->number];
  bool has_stopped = wh_board_cause_of(board, standing->verdict);
  return json_pack("{s:o, s:s*, s:s*, s:o*, s:o*, s:o*, s:o*}", "history", make_history(series, c),
                   "stage",
                   has_stopped ? wh_stage_name(wh_board_stage_of(standing->verdict)) : NULL,
                   "change", standing->change ? wh_change_kind_name(standing->change->kind) : NULL,
                   "differs", standing->differs ? json_true() : NULL, "unexpected",
                   standing->is_unexpected ? json_true() : NULL, "slower",
                   standing->usual_seconds > 0 ? json_true() : NULL, "hidden",
                   make_hidden(board, standing->verdict));
}

static json_t *make_detail(const wh_board_t *board, const wh_standing_t *standing) {
  const wh_suite_verdict_t *verdict = standing->verdict;
  if (!verdict) return json_object();
  json_t *detail = json_pack("{s:f}", "seconds", wh_board_compile_seconds(verdict));
  if (verdict->speed.timing)
    wh_json_set_string(detail, "takes", wh_timing_describe(board->arena, verdict->speed.timing));
  if (standing->expected) wh_json_set_string(detail, "expected", standing->expected);
  if (standing->usual_seconds > 0)
    json_object_set_new(detail, "usual", json_real(standing->usual_seconds));
  if (wh_board_cause_of(board, verdict)) wh_json_set_string(detail, "message", verdict->message);
  if (verdict->op) wh_json_set_string(detail, "op", verdict->op);
  if (verdict->origin) wh_json_set_string(detail, "origin", verdict->origin);
  if (verdict->survey.was_made)
    json_object_set_new(detail, "survey", make_survey(board, &verdict->survey));
  if (verdict->command) wh_json_set_string(detail, "command", verdict->command);
  return detail;
}

// Its run time in each run, with zero where it has none. NULL if it has fewer than two.
static json_t *make_times(const wh_series_t *series, const wh_board_case_t *c) {
  size_t count = 0;
  for (size_t i = 0; i < series->runs.count; i++)
    count += wh_board_cell(&series->runs.items[i], c).run_seconds > 0;
  json_t *times = count > 1 ? json_array() : NULL;
  for (size_t i = 0; times && i < series->runs.count; i++)
    json_array_append_new(times, json_real(wh_board_cell(&series->runs.items[i], c).run_seconds));
  return times;
}

static void add_piece(const wh_board_t *board, size_t piece, wh_site_files_t *files) {
  json_t *rows = json_array();
  json_t *details = json_array();
  size_t end = WH_MIN((piece + 1) * CASES_IN_A_PIECE, board->cases.count);
  for (size_t i = piece * CASES_IN_A_PIECE; i < end; i++) {
    const wh_board_case_t *c = board->cases.items[i];
    json_t *standings = json_array();
    json_t *detail = json_array();
    for (size_t s = 0; s < board->series.count; s++) {
      const wh_series_t *series = &board->series.items[s];
      json_array_append_new(standings, make_standing(board, series, c));
      json_array_append_new(detail, make_detail(board, &series->standings[c->number]));
      json_t *times = make_times(series, c);
      if (times) json_object_set_new(json_array_get(detail, s), "times", times);
    }
    json_array_append_new(
        rows, json_pack("{s:o, s:I, s:o, s:o*}", "name", wh_json_string(c->name), "index",
                        (json_int_t)i, "standings", standings, "fixes", make_fixes(board, c)));
    json_array_append_new(details, detail);
  }
  add_script(board->arena, wh_string_format(board->arena, "cases-%zu", piece), rows, files);
  add_script(board->arena, wh_string_format(board->arena, "details-%zu", piece), details, files);
}

static json_t *describe_series(const wh_series_t *series) {
  json_t *runs = json_array();
  for (size_t i = 0; i < series->runs.count; i++) {
    const wh_board_run_t *run = &series->runs.items[i];
    json_array_append_new(runs, json_pack("{s:o, s:o, s:o}", "title", wh_json_string(run->title),
                                          "iree", wh_json_string(run->facts->iree), "built",
                                          wh_json_string(run->facts->iree_date)));
  }
  return json_pack("{s:o, s:o}", "name", wh_json_string(series->name), "runs", runs);
}

void wh_site_data_add(const wh_board_t *board, wh_site_files_t *files) {
  for (size_t piece = 0; piece * CASES_IN_A_PIECE < board->cases.count; piece++)
    add_piece(board, piece, files);

  json_t *causes = json_array();
  for (size_t i = 0; i < board->causes.count; i++)
    json_array_append_new(causes, wh_ranking_describe(board, board->causes.items[i]));
  add_script(board->arena, "causes", causes, files);

  json_t *series = json_array();
  for (size_t i = 0; i < board->series.count; i++)
    json_array_append_new(series, describe_series(&board->series.items[i]));
  add_script(board->arena, "catalog",
             json_pack("{s:o, s:I, s:i, s:b}", "series", series, "case_count",
                       (json_int_t)board->cases.count, "piece_size", CASES_IN_A_PIECE,
                       "has_surveys", board->has_surveys),
             files);
}
