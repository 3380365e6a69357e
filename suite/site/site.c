// suite/site/site.c: builds the site from its assets, data and pages.
#include "suite/site/site.h"

#include <string.h>

#include "base/key.h"
#include "suite/site/embedded.h"
#include "suite/site/pages.h"
#include "suite/site/template.h"

// Goes into the URLs of scripts and styles, so that no browser mixes two nights from its cache.
static const char *stamp_of(wh_arena_t *arena, wh_site_files_t files) {
  wh_key_t key = {0};
  for (size_t i = 0; i < files.count; i++) wh_key_add(&key, files.items[i].content);
  return wh_string_format(arena, "%.8s", wh_key_name(arena, key));
}

// What every page may use.
static json_t *describe_site(const wh_board_t *board, const char *stamp) {
  wh_arena_t *arena = board->arena;
  wh_strings_t suites = {0};
  wh_strings_t versions = {0};
  const char *started = "";
  for (size_t i = 0; i < board->series.count; i++) {
    const wh_suite_run_t *run = board->series.items[i].newest->facts;
    if (!wh_strings_contain(suites, run->suite)) WH_PUSH(arena, suites, run->suite);
    if (!wh_strings_contain(versions, run->iree)) WH_PUSH(arena, versions, run->iree);
    if (strcmp(run->started, started) > 0) started = run->started;
  }
  json_t *site = json_pack("{s:s, s:s}", "stamp", stamp, "whittle", WH_VERSION);
  wh_json_set_string(site, "suites", wh_strings_join(arena, suites, ", "));
  wh_json_set_string(site, "versions", wh_strings_join(arena, versions, ", "));
  wh_json_set_string(site, "time", wh_board_time(arena, started));
  wh_json_set_count(site, "series_count", board->series.count);
  json_object_set_new(site, "has_several_series", json_boolean(board->series.count > 1));
  json_object_set_new(site, "has_surveys", json_boolean(board->has_surveys));
  return wh_json_keep(arena, site);
}

// Takes the reference to `page`. A page is built in `buffer`, and then kept at its true size.
static wh_text_t render(wh_buffer_t *buffer, const char *name, const json_t *site, json_t *page) {
  json_object_set_new(page, wh_string_format(buffer->arena, "on_%s", name), json_true());
  buffer->size = 0;
  wh_template_fill(name, site, page, buffer);
  json_decref(page);
  return wh_text_of(wh_string_copy(buffer->arena, wh_buffer_text(buffer)));
}

wh_status_t wh_site_write(const wh_board_t *board, const char *corpus, const char *folder,
                          wh_error_t *err) {
  wh_arena_t *arena = board->arena;
  wh_site_files_t files = {0};
  for (const wh_embedded_t *file = wh_site_embedded; file->path; file++) {
    if (wh_string_starts_with(file->path, "assets/"))
      WH_PUSH(arena, files, (wh_site_file_t){file->path, wh_text_of(file->text)});
  }
  wh_site_data_add(board, &files);
  const json_t *site = describe_site(board, stamp_of(arena, files));

  wh_buffer_t buffer = {.arena = arena};
  for (size_t i = 0; i < board->causes.count; i++) {
    const wh_board_cause_t *cause = board->causes.items[i];
    json_t *page = json_pack("{s:s}", "root", "../");
    wh_status_t status = wh_site_describe_cause(board, cause, corpus, page, &files, err);
    wh_text_t html = render(&buffer, "cause", site, page);
    WH_TRY(status);
    WH_PUSH(arena, files,
            (wh_site_file_t){wh_string_format(arena, "causes/%s.html", cause->id), html});
  }
  static const char *const names[] = {"causes", "cases", "index"};
  for (size_t i = 0; i < WH_COUNT_OF(names); i++) {
    json_t *page =
        wh_string_equal(names[i], "index") ? wh_site_describe_overview(board) : json_object();
    wh_text_t html = render(&buffer, names[i], site, page);
    WH_PUSH(arena, files, (wh_site_file_t){wh_string_format(arena, "%s.html", names[i]), html});
  }
  return wh_site_folder_replace(folder, files, err);
}
