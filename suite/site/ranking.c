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
  cause->is_slowdown = cause->is_bug && verdict->stage == WH_STAGE_TIME;
  cause->counts = WH_NEW(board->arena, size_t, board->run_count);
  cause->hidden_counts = WH_NEW(board->arena, size_t, board->run_count);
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
                              const wh_suite_verdict_t *verdict, const wh_board_cause_t *hider) {
  if (!cause->example) return true;
  if (!hider != !cause->example_hider) return !hider;
  if (run == cause->example_run) return verdict->compile_seconds < cause->example->compile_seconds;
  return strcmp(run->facts->started, cause->example_run->facts->started) > 0;
}

static const wh_suite_verdict_t *copy_verdict(wh_arena_t *arena,
                                              const wh_suite_verdict_t *verdict) {
  wh_suite_verdict_t *copy = wh_arena_copy(arena, verdict, 1, sizeof *verdict);
  copy->survey = (wh_suite_survey_t){0};
  copy->speed = (wh_suite_speed_t){wh_timing_copy(arena, verdict->speed.timing)};
  const char **texts[] = {&copy->class, &copy->signature, &copy->cause, &copy->message,
                          &copy->op,    &copy->command,   &copy->origin};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++) {
    if (*texts[i]) *texts[i] = wh_string_copy(arena, wh_text_of(*texts[i]));
  }
  return copy;
}

static wh_board_cause_t *count_cause(wh_board_t *board, const wh_board_run_t *run,
                                     const wh_board_case_t *c, const wh_suite_verdict_t *verdict,
                                     const wh_board_cause_t *hider) {
  wh_board_cause_t *cause = wh_board_cause_of(board, verdict);
  if (!cause) cause = add_cause(board, verdict);
  cause->counts[run->number]++;
  if (hider) cause->hidden_counts[run->number]++;
  if (!cause->last_run || strcmp(run->facts->started, cause->last_run->facts->started) > 0)
    cause->last_run = run;
  if (is_better_example(cause, run, verdict, hider)) {
    cause->example = copy_verdict(board->arena, verdict);
    cause->example_hider = hider;
    cause->example_run = run;
    cause->example_name = c->name;
  }
  return cause;
}

static wh_suite_verdict_t as_if_first(const wh_suite_verdict_t *verdict,
                                      const wh_blocker_t *blocker) {
  return (wh_suite_verdict_t){.outcome = WH_CASE_FAILED,
                              .stage = blocker->stage,
                              .class = blocker->class,
                              .signature = blocker->signature,
                              .cause = blocker->cause,
                              .message = blocker->message,
                              .op = blocker->op,
                              .origin = blocker->origin,
                              .compile_seconds = verdict->compile_seconds,
                              .command = verdict->command};
}

const wh_board_cause_t *wh_ranking_count(wh_board_t *board, const wh_board_run_t *run,
                                         const wh_board_case_t *c,
                                         const wh_suite_verdict_t *verdict) {
  if (!has_cause(verdict)) return NULL;
  const wh_board_cause_t *first = count_cause(board, run, c, verdict, NULL);
  for (size_t i = 1; i < verdict->survey.blockers.count; i++) {
    wh_suite_verdict_t hidden = as_if_first(verdict, &verdict->survey.blockers.items[i]);
    count_cause(board, run, c, &hidden, first);
  }
  return first;
}

// The cases come in order, so a repeat can only be the last.
static void add_once(wh_arena_t *arena, wh_board_cases_t *cases, const wh_board_case_t *c) {
  if (!cases->count || cases->items[cases->count - 1] != c) WH_PUSH(arena, *cases, c);
}

static void list_blockers(wh_board_t *board, const wh_board_case_t *c,
                          const wh_suite_survey_t *survey) {
  board->has_surveys |= survey->was_made;
  if (!survey->is_complete) add_once(board->arena, &board->open, c);
  for (size_t i = 0; i < survey->blockers.count; i++)
    add_once(board->arena, &wh_board_cause_of_blocker(board, &survey->blockers.items[i])->cases, c);
}

static void list_standing(wh_board_t *board, const wh_board_case_t *c,
                          const wh_standing_t *standing) {
  wh_board_cause_t *cause = wh_board_cause_of(board, standing->verdict);
  if (cause) {
    add_once(board->arena, &cause->cases, c);
    add_once(board->arena,
             cause->is_slowdown ? &board->slow
             : cause->is_bug    ? &board->failing
                                : &board->unknown,
             c);
    cause->stops_a_case = true;
    if (cause->is_bug && !cause->is_slowdown) list_blockers(board, c, &standing->verdict->survey);
  }
  const wh_change_t *change = standing->change;
  if (!change) return;
  // The first page has those apart.
  bool is_slow_now = cause && cause->is_slowdown;
  if (!is_slow_now || change->kind != WH_CHANGE_NEW)
    add_once(board->arena, &board->changed[change->kind], c);
  if (!change->after || !wh_string_equal(change->cause, change->after->cause))
    cause = wh_board_cause_of(board, change->before);
  if (cause) add_once(board->arena, &cause->changed[change->kind], c);
}

static void count_fixes(const wh_board_t *board, wh_board_cause_t *cause) {
  for (size_t i = 0; cause->is_bug && i < cause->cases.count; i++)
    cause->fixes[wh_board_fix_effect(board, cause, cause->cases.items[i])]++;
}

static int by_rank(const void *first, const void *second) {
  const wh_board_cause_t *a = *(wh_board_cause_t *const *)first;
  const wh_board_cause_t *b = *(wh_board_cause_t *const *)second;
  if (a->is_bug != b->is_bug) return a->is_bug ? -1 : 1;
  if (a->is_slowdown != b->is_slowdown) return a->is_slowdown ? 1 : -1;
  size_t a_frees = a->fixes[WH_FIX_FREES], b_frees = b->fixes[WH_FIX_FREES];
  if (a_frees != b_frees) return a_frees > b_frees ? -1 : 1;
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
  for (size_t i = 0; i < board->causes.count; i++) count_fixes(board, board->causes.items[i]);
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

// A spell may have begun before the oldest run, or while nothing looked for hidden causes.
static bool may_be_older(const wh_board_cause_t *cause, const wh_series_t *series,
                         const wh_board_run_t *since) {
  return since == series->runs.items ||
         (cause->hidden_counts[since->number] && since[-1].may_hide_causes);
}

// The earliest start of its spells.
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
    is_open = may_be_older(cause, series, since);
  }
  wh_json_set_string(
      json, "since",
      earliest ? wh_string_format(board->arena, "%s%s", is_open ? "≤ " : "", earliest->title) : "");
  json_object_set_new(json, "is_new", json_boolean(is_new));
}

const char *wh_ranking_text(const wh_board_t *board, const wh_board_cause_t *cause) {
  return wh_string_shorten(board->arena, wh_text_of(cause->example->cause), LONGEST_TEXT);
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
  json_object_set_new(json, "is_slowdown", json_boolean(cause->is_slowdown));
  wh_json_set_string(json, "text", wh_ranking_text(board, cause));
  wh_json_set_string(json, "class", cause->example->class);
  wh_json_set_count(json, "count", cause->cases.count);
  for (wh_fix_effect_t effect = 0; effect < WH_FIX_EFFECT_COUNT; effect++)
    wh_json_set_count(json, wh_fix_effect_name(effect), cause->fixes[effect]);
  json_object_set_new(json, "is_only_hidden",
                      json_boolean(cause->cases.count && !cause->stops_a_case));
  wh_json_set_string(json, "known_bug", cause->known ? cause->known->known_bug : NULL);
  wh_json_set_string(json, "source", cause->known ? cause->known->source : NULL);
  json_object_set_new(json, "has_reproducer",
                      json_boolean(cause->known && cause->known->reproducer));
  describe_age(board, cause, json);
  return json;
}
