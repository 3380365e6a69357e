// suite/site/cause_page.c: the page of one cause, and the files of its reproducer.
#include "base/file.h"
#include "base/regex.h"
#include "cases/confine.h"
#include "suite/site/chart.h"
#include "suite/site/pages.h"
#include "suite/site/ranking.h"

enum { MOST_CASES = 50, LONGEST_LISTING = 16 << 10 };

// A source may be any text. Only these forms become links.
static const char *url_of_source(wh_arena_t *arena, const char *source) {
  if (!source) return NULL;
  if (wh_regex_test("\\Ahttps://[!-~]+\\z", source)) return source;
  if (!wh_regex_test("\\A[\\w.-]+/[\\w.-]+#\\d+\\z", source)) return NULL;
  return wh_string_format(arena, "https://github.com/%s",
                          wh_string_replace(arena, source, "#", "/issues/"));
}

// A name that a browser would take for a page or a script is listed, but not published.
static void offer_file(const wh_board_t *board, const wh_board_cause_t *cause, wh_cause_file_t file,
                       json_t *offered, wh_site_files_t *files) {
  const char *path = wh_string_format(board->arena, "reproducers/%s/%s", cause->id, file.name);
  bool is_published = wh_site_path_is_allowed(path);
  if (is_published) WH_PUSH(board->arena, *files, (wh_site_file_t){path, file.content});
  json_array_append_new(offered, json_pack("{s:o, s:s?}", "name", wh_json_string(file.name), "path",
                                           is_published ? path : NULL));
}

static wh_status_t describe_reproducer(const wh_board_t *board, const wh_board_cause_t *cause,
                                       json_t *page, wh_site_files_t *files, wh_error_t *err) {
  const wh_cause_t *known = cause->known;
  wh_cause_files_t attachments;
  WH_TRY(wh_db_attachments(board->arena, board->db, known->cause, &attachments, err));
  wh_text_t text = wh_text_of(known->reproducer);
  json_t *offered = json_array();
  offer_file(board, cause, (wh_cause_file_t){WH_REPRODUCER_NAME, text}, offered, files);
  for (size_t i = 0; i < attachments.count; i++) {
    if (!wh_string_equal(attachments.items[i].name, WH_REPRODUCER_NAME))
      offer_file(board, cause, attachments.items[i], offered, files);
  }
  json_t *json = json_pack("{s:o}", "files", offered);
  wh_json_set_string(json, "listing", wh_string_shorten(board->arena, text, LONGEST_LISTING));
  wh_json_set_string(json, "command",
                     known->command ? known->command : "whittle check " WH_REPRODUCER_NAME);
  wh_json_set_string(json, "reduced_from", known->case_name);
  json_object_set_new(page, "reproducer", json);
  return WH_OK;
}

// The site has its own copy of a known bug, since it cannot link into anyone's installation.
static wh_status_t offer_known_bug(wh_arena_t *arena, const char *corpus, const char *name,
                                   json_t *page, wh_site_files_t *files, wh_error_t *err) {
  wh_site_file_t file = {wh_string_format(arena, "minimized/%s.mlir", name)};
  if (!wh_site_path_is_allowed(file.path)) return WH_OK;
  const char *original = wh_path_join(arena, corpus, wh_path_name(file.path));
  if (!wh_file_is_regular(original) || !wh_path_confine(arena, corpus, original)) return WH_OK;
  WH_TRY(wh_file_read(arena, original, &file.content, err));
  WH_PUSH(arena, *files, file);
  wh_json_set_string(page, "known_path", file.path);
  return WH_OK;
}

static wh_status_t describe_known(const wh_board_t *board, const wh_board_cause_t *cause,
                                  const char *corpus, json_t *page, wh_site_files_t *files,
                                  wh_error_t *err) {
  const wh_cause_t *known = cause->known;
  wh_json_set_string(page, "source_url", url_of_source(board->arena, known->source));
  wh_json_set_string(page, "last_good", known->last_good);
  wh_json_set_string(page, "first_bad", known->first_bad);
  wh_json_set_string(page, "fixed_in", known->fixed_in);
  wh_json_set_string(page, "draft", known->draft);
  if (known->known_bug && corpus)
    WH_TRY(offer_known_bug(board->arena, corpus, known->known_bug, page, files, err));
  return known->reproducer ? describe_reproducer(board, cause, page, files, err) : WH_OK;
}

static json_t *describe_link(const wh_board_t *board, const wh_board_cause_t *cause) {
  return json_pack("{s:s, s:o}", "id", cause->id, "text",
                   wh_json_string(wh_ranking_text(board, cause)));
}

static wh_status_t describe_example(const wh_board_t *board, const wh_board_cause_t *cause,
                                    json_t *page, wh_error_t *err) {
  const wh_suite_verdict_t *verdict = cause->example;
  const char *log = NULL;
  WH_TRY(wh_db_log(board->arena, board->db, verdict->id, &log, err));
  json_t *json = json_object();
  wh_json_set_string(json, "case", cause->example_name);
  wh_json_set_string(json, "iree", cause->example_run->facts->iree);
  wh_json_set_string(json, "target", cause->example_run->facts->target);
  wh_json_set_string(json, "command", verdict->command);
  wh_json_set_string(json, "message", verdict->message);
  wh_json_set_string(json, "log", log);
  json_object_set_new(json, "losses", wh_site_describe_losses(board->arena, verdict->speed.timing));
  if (cause->example_hider)
    json_object_set_new(json, "hider", describe_link(board, cause->example_hider));
  json_object_set_new(page, "example", json);
  wh_json_set_string(page, "whole_text", verdict->cause);
  wh_json_set_string(page, "stage", wh_stage_name(verdict->stage));
  wh_json_set_string(page, "op", verdict->op);
  wh_json_set_string(page, "origin", verdict->origin);
  wh_json_set_string(page, "last_seen", cause->last_run->title);
  return WH_OK;
}

static json_t *make_histories(const wh_board_t *board, const wh_board_cause_t *cause) {
  json_t *histories = json_array();
  for (size_t s = 0; s < board->series.count; s++) {
    const wh_series_t *series = &board->series.items[s];
    double *counts = WH_NEW(board->arena, double, series->runs.count);
    double total = 0;
    for (size_t i = 0; i < series->runs.count; i++)
      total += counts[i] = (double)cause->counts[series->runs.items[i].number];
    if (total == 0 || !series->previous) continue;
    json_array_append_new(
        histories,
        json_pack(
            "{s:o, s:o, s:o}", "name", wh_json_string(series->name), "times",
            cause->is_slowdown ? wh_site_describe_times(board, series, cause->cases) : json_null(),
            "chart", wh_chart_make(board->arena, series, counts, WH_CHART_COUNT)));
  }
  return histories;
}

// Targets on which a fix would do the same share a line.
static void add_fix(const wh_board_t *board, const wh_series_t *series,
                    const wh_suite_survey_t *survey, wh_fix_t fix, json_t *lines) {
  json_t *what = json_pack(
      "{s:b}", wh_string_format(board->arena, "is_%s", wh_fix_effect_name(fix.effect)), true);
  if (fix.next)
    json_object_set_new(what, "next",
                        describe_link(board, wh_board_cause_of_blocker(board, fix.next)));
  if (fix.effect == WH_FIX_CANNOT_TELL) wh_json_set_string(what, "obstacle", survey->obstacle);
  size_t at = 0;
  while (at < json_array_size(lines) &&
         !json_equal(json_object_get(json_array_get(lines, at), "what"), what))
    at++;
  if (at == json_array_size(lines))
    json_array_append_new(lines, json_pack("{s:O, s:[]}", "what", what, "names"));
  json_array_append_new(json_object_get(json_array_get(lines, at), "names"),
                        wh_json_string(series->name));
  json_decref(what);
}

static void add_place(const wh_board_cause_t *cause, const wh_blocker_t *blocker, json_t *row) {
  if (!wh_string_equal(blocker->message, cause->example->message))
    wh_json_set_string(row, "message", blocker->message);
  if (blocker->origin) wh_json_set_string(row, "place", blocker->origin);
  if (blocker->count) wh_json_set_count(row, "op_count", blocker->count);
}

static json_t *describe_case(const wh_board_t *board, const wh_board_cause_t *cause,
                             const wh_board_case_t *c) {
  json_t *lines = json_array();
  json_t *row = json_pack("{s:o, s:o}", "case", wh_json_string(c->name), "lines", lines);
  wh_strings_t targets = {0};
  for (const wh_series_t *series = board->series.items; series < WH_END(board->series); series++) {
    const wh_standing_t *standing = &series->standings[c->number];
    bool stops_here = wh_board_cause_of(board, standing->verdict) == cause;
    wh_fix_t fix = cause->is_bug ? wh_standing_fix(standing, cause) : (wh_fix_t){0};
    if (!stops_here && !fix.blocker) continue;
    WH_PUSH(board->arena, targets, series->name);
    wh_blocker_t blocker = fix.blocker ? *fix.blocker : wh_suite_verdict_blocker(standing->verdict);
    add_place(cause, &blocker, row);
    if (fix.blocker && board->has_surveys)
      add_fix(board, series, &standing->verdict->survey, fix, lines);
    if (!stops_here || !standing->change) continue;
    const char *kind = wh_change_kind_name(standing->change->kind);
    json_object_set_new(row, wh_string_format(board->arena, "was_%s", kind), json_true());
  }
  wh_json_set_string(row, "on", wh_strings_join(board->arena, targets, ", "));
  json_object_set_new(row, "differs", json_boolean(json_array_size(lines) > 1));
  return row;
}

// Those that a fix would free come first.
static json_t *list_cases(const wh_board_t *board, const wh_board_cause_t *cause) {
  json_t *rows = json_array();
  for (wh_fix_effect_t effect = 0; effect < WH_FIX_EFFECT_COUNT; effect++) {
    for (size_t i = 0; i < cause->cases.count && json_array_size(rows) < MOST_CASES; i++) {
      const wh_board_case_t *c = cause->cases.items[i];
      if (effect == (cause->is_bug ? wh_board_fix_effect(board, cause, c) : WH_FIX_CANNOT_TELL))
        json_array_append_new(rows, describe_case(board, cause, c));
    }
  }
  return rows;
}

wh_status_t wh_site_describe_cause(const wh_board_t *board, const wh_board_cause_t *cause,
                                   const char *corpus, json_t *page, wh_site_files_t *files,
                                   wh_error_t *err) {
  json_object_update_new(page, wh_ranking_describe(board, cause));
  json_object_set_new(page, "cases", list_cases(board, cause));
  json_object_set_new(page, "histories", make_histories(board, cause));
  wh_json_set_count(page, "rank", cause->rank + 1);
  wh_json_set_count(page, "fixed_cases", cause->changed[WH_CHANGE_FIXED].count);
  WH_TRY(describe_example(board, cause, page, err));
  return cause->known ? describe_known(board, cause, corpus, page, files, err) : WH_OK;
}
