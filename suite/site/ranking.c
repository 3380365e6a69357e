// suite/site/ranking.c: ranks causes. A case counts once for a cause, on however many targets it
// has it.
#include "suite/site/ranking.h"

#include <stdlib.h>
#include <string.h>

#include "base/key.h"

enum { ID_DIGITS = 16, LONGEST_TEXT = 400 };

static bool has_cause(const wh_suite_verdict_t *verdict) {
  return verdict && (verdict->outcome == WH_CASE_FAILED || verdict->outcome == WH_CASE_UNKNOWN);
}

wh_board_cause_t *wh_board_cause_of(const wh_board_t *board, const wh_suite_verdict_t *verdict) {
  if (!has_cause(verdict)) return NULL;
  return wh_map_get(&board->causes_by_text[verdict->outcome == WH_CASE_FAILED],
                    wh_text_of(verdict->cause));
}

static wh_board_cause_t *add_cause(wh_board_t *board, const wh_suite_verdict_t *verdict) {
  wh_board_cause_t *cause = WH_NEW(board->arena, wh_board_cause_t, 1);
  cause->is_bug = verdict->outcome == WH_CASE_FAILED;
  cause->counts = WH_NEW(board->arena, size_t, board->run_count);
  wh_key_t key = {0};
  wh_key_add_string(&key, wh_case_outcome_name(verdict->outcome));
  wh_key_add_string(&key, verdict->cause);
  cause->id = wh_string_format(board->arena, "%.*s", ID_DIGITS, wh_key_name(board->arena, key));
  const char *text = wh_string_copy(board->arena, wh_text_of(verdict->cause));
  wh_map_put(&board->causes_by_text[cause->is_bug], wh_text_of(text), cause);
  WH_PUSH(board->arena, board->causes, cause);
  return cause;
}

static bool is_better_example(const wh_board_cause_t *cause, const wh_board_run_t *run,
                              const wh_suite_verdict_t *verdict) {
  if (!cause->example) return true;
  if (run == cause->example_run) return verdict->compile_seconds < cause->example->compile_seconds;
  return strcmp(run->facts->started, cause->example_run->facts->started) > 0;
}

static const wh_suite_verdict_t *copy_verdict(wh_arena_t *arena,
                                              const wh_suite_verdict_t *verdict) {
  wh_suite_verdict_t *copy = wh_arena_copy(arena, verdict, 1, sizeof *verdict);
  const char **texts[] = {&copy->class,   &copy->signature, &copy->cause,
                          &copy->message, &copy->op,        &copy->command};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++) {
    if (*texts[i]) *texts[i] = wh_string_copy(arena, wh_text_of(*texts[i]));
  }
  return copy;
}

const wh_board_cause_t *wh_ranking_count(wh_board_t *board, const wh_board_run_t *run,
                                         const wh_board_case_t *c,
                                         const wh_suite_verdict_t *verdict) {
  if (!has_cause(verdict)) return NULL;
  wh_board_cause_t *cause = wh_board_cause_of(board, verdict);
  if (!cause) cause = add_cause(board, verdict);
  cause->counts[run->number]++;
  if (is_better_example(cause, run, verdict)) {
    cause->example = copy_verdict(board->arena, verdict);
    cause->example_run = run;
    cause->example_name = c->name;
  }
  return cause;
}

// The cases come in order, so a repeat can only be the last.
static void add_once(wh_arena_t *arena, wh_board_cases_t *cases, const wh_board_case_t *c) {
  if (!cases->count || cases->items[cases->count - 1] != c) WH_PUSH(arena, *cases, c);
}

static void list_standing(wh_board_t *board, const wh_board_case_t *c,
                          const wh_standing_t *standing) {
  wh_board_cause_t *cause = wh_board_cause_of(board, standing->verdict);
  if (cause) {
    add_once(board->arena, &cause->cases, c);
    add_once(board->arena, cause->is_bug ? &board->failing : &board->unknown, c);
  }
  const wh_change_t *change = standing->change;
  if (!change) return;
  add_once(board->arena, &board->changed[change->kind], c);
  if (!change->after || !wh_string_equal(change->cause, change->after->cause))
    cause = wh_board_cause_of(board, change->before);
  if (cause) add_once(board->arena, &cause->changed[change->kind], c);
}

static int by_rank(const void *first, const void *second) {
  const wh_board_cause_t *a = *(wh_board_cause_t *const *)first;
  const wh_board_cause_t *b = *(wh_board_cause_t *const *)second;
  if (a->is_bug != b->is_bug) return a->is_bug ? -1 : 1;
  if (a->cases.count != b->cases.count) return a->cases.count > b->cases.count ? -1 : 1;
  return strcmp(a->example->cause, b->example->cause);
}

wh_status_t wh_ranking_rank(wh_board_t *board, wh_error_t *err) {
  for (size_t i = 0; i < board->cases.count; i++) {
    const wh_board_case_t *c = board->cases.items[i];
    for (size_t s = 0; s < board->series.count; s++)
      list_standing(board, c, &board->series.items[s].standings[c->number]);
  }
  if (board->causes.count == 0) return WH_OK;
  qsort(board->causes.items, board->causes.count, sizeof *board->causes.items, by_rank);
  for (size_t i = 0; i < board->causes.count; i++) board->causes.items[i]->rank = i;

  wh_causes_t known;
  WH_TRY(wh_db_causes(board->arena, board->db, &known, err));
  for (size_t i = 0; i < known.count; i++) {
    wh_board_cause_t *cause =
        wh_map_get(&board->causes_by_text[true], wh_text_of(known.items[i].cause));
    if (cause) cause->known = &known.items[i];
  }
  return WH_OK;
}

// Where the cause's present spell in a series began. NULL if the newest run is free of it.
static const wh_board_run_t *find_spell(const wh_board_cause_t *cause, const wh_series_t *series) {
  const wh_board_run_t *first = NULL;
  for (size_t i = series->runs.count; i-- > 0 && cause->counts[series->runs.items[i].number];)
    first = &series->runs.items[i];
  return first;
}

// An old release may have been run for one target after a newer one for another.
static bool is_earlier(const wh_suite_run_t *a, const wh_suite_run_t *b) {
  int by_build = a->iree_date && b->iree_date ? strcmp(a->iree_date, b->iree_date) : 0;
  return (by_build ? by_build : strcmp(a->started, b->started)) < 0;
}

// The earliest start of its spells. One that reaches the oldest run may have begun before.
static void describe_age(const wh_board_t *board, const wh_board_cause_t *cause, json_t *json) {
  const wh_board_run_t *earliest = NULL;
  bool is_open = false;
  bool is_new = cause->is_bug &&
                (cause->changed[WH_CHANGE_NEW].count || cause->changed[WH_CHANGE_CAUSE].count ||
                 cause->changed[WH_CHANGE_ADDED].count);
  for (size_t i = 0; i < board->series.count; i++) {
    const wh_series_t *series = &board->series.items[i];
    if (series->previous && cause->counts[series->previous->number]) is_new = false;
    const wh_board_run_t *since = find_spell(cause, series);
    if (!since || (earliest && !is_earlier(since->facts, earliest->facts))) continue;
    earliest = since;
    is_open = since == series->runs.items;
  }
  wh_json_set_string(
      json, "since",
      earliest ? wh_string_format(board->arena, "%s%s", is_open ? "≤ " : "", earliest->title) : "");
  json_object_set_new(json, "is_new", json_boolean(is_new));
}

json_t *wh_ranking_describe(const wh_board_t *board, const wh_board_cause_t *cause) {
  json_t *targets = json_array();
  for (size_t i = 0; i < board->series.count; i++) {
    const wh_series_t *series = &board->series.items[i];
    size_t count = cause->counts[series->newest->number];
    if (!count) continue;
    json_array_append_new(targets, json_pack("{s:o, s:I}", "name", wh_json_string(series->name),
                                             "count", (json_int_t)count));
  }
  json_t *json =
      json_pack("{s:s, s:b, s:o}", "id", cause->id, "is_bug", cause->is_bug, "targets", targets);
  wh_json_set_string(
      json, "text",
      wh_string_shorten(board->arena, wh_text_of(cause->example->cause), LONGEST_TEXT));
  wh_json_set_string(json, "class", cause->example->class);
  wh_json_set_count(json, "count", cause->cases.count);
  wh_json_set_string(json, "known_bug", cause->known ? cause->known->known_bug : NULL);
  wh_json_set_string(json, "source", cause->known ? cause->known->source : NULL);
  json_object_set_new(json, "has_reproducer",
                      json_boolean(cause->known && cause->known->reproducer));
  describe_age(board, cause, json);
  return json;
}
