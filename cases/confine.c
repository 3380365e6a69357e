// cases/confine.c: confines a path to a folder, after following its links.
#include "cases/confine.h"

#include <string.h>

#include "base/file.h"
#include "base/regex.h"

const char *wh_path_confine(wh_arena_t *arena, const char *folder, const char *path) {
  const char *real = wh_path_real(arena, path);
  const char *root = wh_path_real(arena, folder);
  if (!real || !root) return NULL;
  const char *inside = wh_path_join(arena, root, "");
  if (!wh_string_starts_with(real, inside)) return wh_string_equal(real, root) ? real : NULL;
  return wh_regex_test("(\\A|/)\\.git(/|\\z)", real + strlen(inside)) ? NULL : real;
}
