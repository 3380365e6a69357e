// runners/index.c: lists versions through pip.
#include "runners/index.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "base/file.h"
#include "base/key.h"
#include "runners/guest.h"
#include "runners/pip.h"

enum { SECONDS_IN_A_DAY = 24 * 60 * 60 };

// Another index may have other releases. NULL if there is no cache.
static const char *path_of_answer(wh_arena_t *arena) {
  const char *variables[] = {"PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS",
                             "PIP_NO_INDEX"};
  wh_key_t key = {0};
  for (size_t i = 0; i < WH_COUNT_OF(variables); i++) wh_key_add_string(&key, getenv(variables[i]));
  const char *folder = NULL;
  wh_error_t ignored;
  if (wh_folder_cache(arena, "index", &folder, &ignored) != WH_OK) return NULL;
  return wh_path_join(arena, folder, wh_key_name(arena, key));
}

wh_status_t wh_index_releases(wh_arena_t *arena, wh_strings_t *out_versions, wh_error_t *err) {
  if (wh_guest_is_entered()) return wh_guest_ask(arena, WH_GUEST_LISTS_RELEASES, out_versions, err);
  const char *path = path_of_answer(arena);
  struct stat about;
  wh_text_t answer;
  bool is_recent =
      path && stat(path, &about) == 0 && time(NULL) - about.st_mtime < SECONDS_IN_A_DAY;
  if (is_recent && wh_file_read(arena, path, &answer, err) == WH_OK) {
    *out_versions = wh_strings_split(arena, wh_string_copy(arena, answer), "\n");
    return WH_OK;
  }
  *out_versions = (wh_strings_t){0};
  WH_TRY(wh_pip_list(arena, "iree-base-compiler", NULL, out_versions, err));
  wh_error_t ignored;
  if (path) wh_file_write(path, wh_text_of(wh_strings_join(arena, *out_versions, "\n")), &ignored);
  return WH_OK;
}

wh_status_t wh_index_nightlies(wh_arena_t *arena, const char *find_links,
                               wh_strings_t *out_versions, wh_error_t *err) {
  *out_versions = (wh_strings_t){0};
  const char *packages[] = {"iree-compiler", "iree-base-compiler"};
  for (size_t i = 0; i < WH_COUNT_OF(packages); i++) {
    wh_status_t status = wh_pip_list(arena, packages[i], find_links, out_versions, err);
    if (status != WH_UNAVAILABLE) WH_TRY(status);
  }
  return out_versions->count
             ? WH_OK
             : wh_error_set(err, WH_UNAVAILABLE, "pip finds no wheel of IREE's compiler at '%s'",
                            find_links);
}
