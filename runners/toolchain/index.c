// runners/toolchain/index.c: lists IREE's versions through pip.
#include "runners/toolchain/index.h"

#include <stdlib.h>

#include "base/cache.h"
#include "base/file.h"
#include "runners/sandbox/guest.h"
#include "runners/toolchain/pip.h"

#define COMPILER_PACKAGE "iree-base-compiler"

enum { SECONDS_IN_A_DAY = 24 * 60 * 60 };

// An entry has a version on each line.
static const wh_cache_table_t INDEX = {"index", 1};

// Another index may have other releases.
static wh_key_t key_of_index(void) {
  const char *variables[] = {"PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS",
                             "PIP_NO_INDEX"};
  wh_key_t key = {0};
  wh_key_add_string(&key, COMPILER_PACKAGE);
  for (size_t i = 0; i < WH_COUNT_OF(variables); i++) wh_key_add_string(&key, getenv(variables[i]));
  return key;
}

static bool is_recent(const char *path) {
  return path && wh_file_age(path) < SECONDS_IN_A_DAY;
}

wh_status_t wh_index_releases(wh_arena_t *arena, wh_strings_t *out_versions, wh_error_t *err) {
  if (wh_guest_is_entered()) return wh_guest_ask(arena, WH_GUEST_LISTS_RELEASES, out_versions, err);
  wh_key_t key = key_of_index();
  wh_text_t answer;
  if (is_recent(wh_cache_path(arena, INDEX, key)) && wh_cache_get(arena, INDEX, key, &answer)) {
    *out_versions = wh_strings_split(arena, wh_string_copy(arena, answer), "\n");
    return WH_OK;
  }
  *out_versions = (wh_strings_t){0};
  WH_TRY(wh_pip_list(arena, COMPILER_PACKAGE, NULL, out_versions, err));
  wh_cache_put(arena, INDEX, key, wh_text_of(wh_strings_join(arena, *out_versions, "\n")));
  return WH_OK;
}

wh_status_t wh_index_nightlies(wh_arena_t *arena, const char *find_links,
                               wh_strings_t *out_versions, wh_error_t *err) {
  *out_versions = (wh_strings_t){0};
  const char *packages[] = {"iree-compiler", COMPILER_PACKAGE};
  for (size_t i = 0; i < WH_COUNT_OF(packages); i++) {
    wh_status_t status = wh_pip_list(arena, packages[i], find_links, out_versions, err);
    if (status != WH_UNAVAILABLE) WH_TRY(status);
  }
  return out_versions->count
             ? WH_OK
             : wh_error_set(err, WH_UNAVAILABLE, "pip finds no wheel of IREE's compiler at '%s'",
                            find_links);
}
