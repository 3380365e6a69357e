// suite/site/folder.c: the list in the folder that says which files are whittle's.
#include "suite/site/folder.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/job.h"
#include "base/map.h"
#include "base/regex.h"

#define LIST_NAME "whittle-site.txt"
#define LIST_FORMAT "whittle-site 1"

bool wh_site_path_is_allowed(const char *path) {
  return wh_regex_test(
      "\\A(((assets|causes|data)/)?[\\w-]+\\.(html|css|js|svg)|"
      "(minimized|reproducers/[0-9a-f]+)/\\w[\\w.-]{0,200}\\."
      "(mlir|mlirbc|npy|bin|irpa|safetensors|gguf))\\z",
      path);
}

// A list may have been edited, so it can only name what a site may have.
static wh_status_t read_list(wh_arena_t *arena, const char *path, wh_strings_t *out_paths,
                             wh_error_t *err) {
  *out_paths = (wh_strings_t){0};
  if (!wh_file_exists(path)) return WH_OK;
  wh_text_t rest;
  wh_text_t line;
  WH_TRY(wh_file_read(arena, path, &rest, err));
  if (!wh_text_next_line(&rest, &line) || !wh_text_equal(line, LIST_FORMAT)) {
    return wh_error_set(err, WH_INVALID, "'%s' is not a list that this whittle wrote", path);
  }
  while (wh_text_next_line(&rest, &line)) {
    const char *name = wh_string_copy(arena, line);
    if (wh_site_path_is_allowed(name)) WH_PUSH(arena, *out_paths, name);
  }
  return WH_OK;
}

static wh_status_t write_list(wh_arena_t *arena, const char *path, wh_strings_t paths,
                              wh_error_t *err) {
  const char *lines = wh_strings_join(arena, paths, "\n");
  return wh_file_write(path, wh_text_of(wh_string_format(arena, LIST_FORMAT "\n%s\n", lines)), err);
}

// The paths of `these` that are not in `those`.
static wh_strings_t difference(wh_arena_t *arena, wh_strings_t these, wh_strings_t those) {
  wh_map_t seen = {.arena = arena};
  for (size_t i = 0; i < those.count; i++) wh_map_put(&seen, wh_text_of(those.items[i]), &seen);
  wh_strings_t rest = {0};
  for (size_t i = 0; i < these.count; i++) {
    if (!wh_map_get(&seen, wh_text_of(these.items[i]))) WH_PUSH(arena, rest, these.items[i]);
  }
  return rest;
}

static wh_status_t check_free(wh_arena_t *arena, const char *folder, wh_strings_t paths,
                              wh_error_t *err) {
  for (size_t i = 0; i < paths.count; i++) {
    const char *path = wh_path_join(arena, folder, paths.items[i]);
    if (!wh_file_exists(path)) continue;
    return wh_error_set(err, WH_INVALID,
                        "whittle did not write '%s', and will not replace it; move it, or give "
                        "another folder with -o",
                        path);
  }
  return WH_OK;
}

static wh_status_t write_files(wh_arena_t *arena, const char *folder, wh_site_files_t files,
                               wh_error_t *err) {
  for (size_t i = 0; i < files.count; i++) {
    if (wh_jobs_caught_signal()) return wh_error_set(err, WH_INTERRUPTED, "interrupted");
    const char *path = wh_path_join(arena, folder, files.items[i].path);
    WH_TRY(wh_folder_make(wh_path_folder(arena, path), err));
    WH_TRY(wh_file_write(path, files.items[i].content, err));
  }
  return WH_OK;
}

static wh_status_t remove_files(wh_arena_t *arena, const char *folder, wh_strings_t paths,
                                wh_error_t *err) {
  for (size_t i = 0; i < paths.count; i++) {
    const char *path = wh_path_join(arena, folder, paths.items[i]);
    if (unlink(path) != 0 && errno != ENOENT)
      return wh_error_system(err, "cannot remove '%s'", path);
    // Its folders go too, but only once they are empty.
    for (const char *inner = paths.items[i]; strchr(inner, '/');) {
      inner = wh_path_folder(arena, inner);
      rmdir(wh_path_join(arena, folder, inner));
    }
  }
  return WH_OK;
}

wh_status_t wh_site_folder_replace(wh_arena_t *arena, const char *folder, wh_site_files_t files,
                                   wh_error_t *err) {
  const char *list = wh_path_join(arena, folder, LIST_NAME);
  wh_strings_t before;
  WH_TRY(read_list(arena, list, &before, err));
  wh_strings_t after = {0};
  for (size_t i = 0; i < files.count; i++) WH_PUSH(arena, after, files.items[i].path);
  WH_TRY(check_free(arena, folder, difference(arena, after, before), err));

  // Both sites are listed while both are there, so that the next report tidies up after a kill.
  wh_strings_t stale = difference(arena, before, after);
  wh_strings_t both = wh_strings_copy(arena, after);
  wh_strings_extend(arena, &both, stale);
  WH_TRY(wh_folder_make(folder, err));
  WH_TRY(write_list(arena, list, both, err));
  WH_TRY(write_files(arena, folder, files, err));
  WH_TRY(remove_files(arena, folder, stale, err));
  return write_list(arena, list, after, err);
}
