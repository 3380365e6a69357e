// cases/confine.h: keeps the paths that a stranger's file names inside its folder.
#ifndef WH_CASES_CONFINE_H
#define WH_CASES_CONFINE_H

#include "base/arena.h"

// The real path of `path`, or NULL unless it lies in `folder`. What is in a `.git` does not, since
// a checkout keeps its token there.
const char *wh_path_confine(wh_arena_t *arena, const char *folder, const char *path);

#endif
