// triage/read/parcel.c: tells the report from the modules, logs and inputs that are packed with it.
#include "triage/read/parcel.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/regex.h"

// A model's settings are JSON too.
static bool is_report(wh_arena_t *arena, wh_member_t file) {
  if (wh_regex_test("(?i)\\.(md|markdown)\\z", file.name)) return true;
  wh_thread_t thread;
  wh_error_t ignored;
  return wh_regex_test("(?i)\\.json\\z", file.name) &&
         wh_thread_read(arena, file.content, &thread, &ignored) == WH_OK;
}

static const char *shown(wh_arena_t *arena, wh_member_t file) {
  return wh_string_printable(arena, wh_text_of(file.name));
}

static wh_status_t sort_files(wh_arena_t *arena, wh_members_t files, wh_thread_t *out_thread,
                              wh_members_t *out_enclosed, wh_error_t *err) {
  const wh_member_t *report = NULL;
  for (const wh_member_t *file = files.items; file < WH_END(files); file++) {
    if (!is_report(arena, *file)) {
      WH_PUSH(arena, *out_enclosed, *file);
    } else if (report) {
      return wh_error_set(err, WH_INVALID,
                          "both '%s' and '%s' could be the report; pack only one of them",
                          shown(arena, *report), shown(arena, *file));
    } else {
      report = file;
    }
  }
  *out_thread = (wh_thread_t){"", .posts = wh_strings_copy(arena, WH_STRINGS(""))};
  wh_status_t status = report ? wh_thread_read(arena, report->content, out_thread, err) : WH_OK;
  return status == WH_OK ? WH_OK : wh_error_wrap(err, status, "%s", shown(arena, *report));
}

static wh_status_t unpack(wh_arena_t *arena, wh_member_t parcel, size_t most_bytes,
                          wh_thread_t *out_thread, wh_members_t *out_enclosed, wh_error_t *err) {
  wh_members_t all;
  WH_TRY(wh_archive_read(arena, parcel, most_bytes, &all, err));
  wh_members_t files = {0};
  for (size_t i = 0; i < all.count; i++) {
    // macOS packs a twin of each file, with its attributes.
    if (all.count == 1 || !wh_regex_test("(\\A|/)\\.(_|DS_Store)", all.items[i].name))
      WH_PUSH(arena, files, all.items[i]);
  }
  if (files.count > 1) return sort_files(arena, files, out_thread, out_enclosed, err);
  return wh_thread_read(arena, files.count ? files.items[0].content : wh_text_of(""), out_thread,
                        err);
}

wh_status_t wh_parcel_open(wh_arena_t *arena, const char *path, size_t most_bytes,
                           wh_thread_t *out_thread, wh_members_t *out_enclosed, wh_error_t *err) {
  *out_enclosed = (wh_members_t){0};
  bool is_piped = wh_string_equal(path, "-");
  wh_member_t parcel = {path};
  WH_TRY(wh_file_read(arena, is_piped ? "/dev/stdin" : path, &parcel.content, err));
  wh_status_t status = unpack(arena, parcel, most_bytes, out_thread, out_enclosed, err);
  if (status == WH_OK) return WH_OK;
  return wh_error_wrap(err, status, "%s", is_piped ? "standard input" : path);
}
