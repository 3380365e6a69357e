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
  json_object_set_new(page, "example", json);
  wh_json_set_string(page, "whole_text", verdict->cause);
  wh_json_set_string(page, "stage", wh_stage_name(verdict->stage));
  wh_json_set_string(page, "op", verdict->op);
  wh_json_set_string(page, "last_seen", cause->example_run->title);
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
    json_array_append_new(histories,
                          json_pack("{s:o, s:o}", "name", wh_json_string(series->name), "chart",
                                    wh_chart_make(board->arena, series, counts, WH_CHART_COUNT)));
  }
  return histories;
}

static json_t *describe_case(const wh_board_t *board, const wh_board_cause_t *cause,
                             const wh_board_case_t *c) {
  json_t *row = json_pack("{s:o}", "case", wh_json_string(c->name));
  wh_strings_t targets = {0};
  for (size_t i = 0; i < board->series.count; i++) {
    const wh_standing_t *standing = &board->series.items[i].standings[c->number];
    if (wh_board_cause_of(board, standing->verdict) != cause) continue;
    WH_PUSH(board->arena, targets, board->series.items[i].name);
    if (!wh_string_equal(standing->verdict->message, cause->example->message))
      wh_json_set_string(row, "message", standing->verdict->message);
    if (!standing->change) continue;
    const char *kind = wh_change_kind_name(standing->change->kind);
    json_object_set_new(row, wh_string_format(board->arena, "was_%s", kind), json_true());
  }
  wh_json_set_string(row, "on", wh_strings_join(board->arena, targets, ", "));
  return row;
}

wh_status_t wh_site_describe_cause(const wh_board_t *board, const wh_board_cause_t *cause,
                                   const char *corpus, json_t *page, wh_site_files_t *files,
                                   wh_error_t *err) {
  json_object_update_new(page, wh_ranking_describe(board, cause));
  json_t *cases = json_array();
  for (size_t i = 0; i < WH_MIN(cause->cases.count, MOST_CASES); i++)
    json_array_append_new(cases, describe_case(board, cause, cause->cases.items[i]));
  json_object_set_new(page, "cases", cases);
  json_object_set_new(page, "histories", make_histories(board, cause));
  wh_json_set_count(page, "rank", cause->rank + 1);
  wh_json_set_count(page, "fixed_cases", cause->changed[WH_CHANGE_FIXED].count);
  WH_TRY(describe_example(board, cause, page, err));
  return cause->known ? describe_known(board, cause, corpus, page, files, err) : WH_OK;
}
