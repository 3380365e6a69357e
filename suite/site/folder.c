// suite/site/folder.c: the list in the folder that says which files are whittle's.
#include "suite/site/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/job.h"
#include "base/map.h"
#include "base/regex.h"

#define LIST_NAME "whittle-site.txt"
#define STAGE_NAME ".whittle-site.part"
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
    return wh_error_set(err, WH_INVALID,
                        "'%s' is not a list that this whittle wrote; if a newer one did, upgrade, "
                        "and otherwise give another folder with -o",
                        path);
  }
  while (wh_text_next_line(&rest, &line)) {
    const char *name = wh_string_copy(arena, line);
    if (wh_site_path_is_allowed(name)) WH_PUSH(arena, *out_paths, name);
  }
  return WH_OK;
}

static wh_site_file_t list_of(wh_arena_t *arena, wh_strings_t paths) {
  const char *lines = wh_strings_join(arena, paths, "\n");
  return (wh_site_file_t){LIST_NAME,
                          wh_text_of(wh_string_format(arena, LIST_FORMAT "\n%s\n", lines))};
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

static const char *staged_path(wh_arena_t *arena, const char *folder, size_t index) {
  return wh_string_format(arena, "%s/" STAGE_NAME "/%zu", folder, index);
}

// Does all that needs room on the disk, and changes no file of the site.
static wh_status_t stage_files(wh_arena_t *arena, const char *folder, wh_site_files_t files,
                               wh_error_t *err) {
  WH_TRY(wh_folder_make(wh_path_join(arena, folder, STAGE_NAME), err));
  for (size_t i = 0; i < files.count; i++) {
    if (wh_jobs_caught_signal()) return wh_error_set(err, WH_INTERRUPTED, "interrupted");
    WH_TRY(wh_file_write(staged_path(arena, folder, i), files.items[i].content, err));
  }
  for (size_t i = 0; i < files.count; i++)
    WH_TRY(wh_folder_make(wh_path_folder(arena, wh_path_join(arena, folder, files.items[i].path)),
                          err));
  return WH_OK;
}

static wh_status_t publish(wh_arena_t *arena, const char *folder, wh_site_files_t files,
                           size_t index, wh_error_t *err) {
  const char *path = wh_path_join(arena, folder, files.items[index].path);
  if (rename(staged_path(arena, folder, index), path) == 0) return WH_OK;
  return wh_error_system(err, "cannot write '%s'", path);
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

static wh_status_t replace(wh_arena_t *arena, const char *folder, wh_site_files_t files,
                           wh_error_t *err) {
  wh_strings_t before;
  WH_TRY(read_list(arena, wh_path_join(arena, folder, LIST_NAME), &before, err));
  wh_strings_t after = {0};
  for (size_t i = 0; i < files.count; i++) WH_PUSH(arena, after, files.items[i].path);
  WH_TRY(check_free(arena, folder, difference(arena, after, before), err));

  // Both sites are listed while both are there, so that the next report tidies up after a kill.
  wh_strings_t stale = difference(arena, before, after);
  wh_strings_t both = wh_strings_copy(arena, after);
  wh_strings_extend(arena, &both, stale);
  wh_site_files_t steps = {0};
  WH_PUSH(arena, steps, list_of(arena, both));
  for (size_t i = 0; i < files.count; i++) WH_PUSH(arena, steps, files.items[i]);
  WH_PUSH(arena, steps, list_of(arena, after));
  wh_status_t status = stage_files(arena, folder, steps, err);
  if (status != WH_OK) return wh_error_wrap(err, status, "left '%s' as it was", folder);
  for (size_t i = 0; i + 1 < steps.count; i++) WH_TRY(publish(arena, folder, steps, i, err));
  WH_TRY(remove_files(arena, folder, stale, err));
  return publish(arena, folder, steps, steps.count - 1, err);
}

wh_status_t wh_site_folder_replace(wh_arena_t *arena, const char *folder, wh_site_files_t files,
                                   wh_error_t *err) {
  WH_TRY(wh_folder_make(folder, err));
  int lock = open(folder, O_RDONLY | O_CLOEXEC);
  if (lock < 0) return wh_error_system(err, "cannot open '%s'", folder);
  // Reports take turns, except on a file system that has no locks on folders.
  if (flock(lock, LOCK_EX) != 0 && errno == EINTR) {
    close(lock);
    return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  }
  const char *stage = wh_path_join(arena, folder, STAGE_NAME);
  wh_folder_remove(stage);
  wh_status_t status = replace(arena, folder, files, err);
  wh_folder_remove(stage);
  close(lock);
  return status;
}
